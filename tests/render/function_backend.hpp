// What function_cases.cpp asks of a real driver, for one shading language.
#pragma once

#include <eyepoint/shader.hpp>

#include <functional>
#include <span>
#include <vector>

constexpr int function_image_width = 48, function_image_height = 32;

// One quad, which functions.glsl shades.
struct FunctionDraw {
    eyepoint::CameraUniforms uniforms;
    std::array<glm::vec4, 6> vertices; // in the driver's own clip space, with either winding
    glm::vec4 arguments;               // the depth of a cleared buffer; and 1 if the driver's depth is 0..1
};

struct FunctionBackend {
    enum class DepthRange { minus_one_to_one, zero_to_one, both };

    const char* name;
    DepthRange depth_range;
    double row_0_ndc_y; // from the API's specification
    // Returns the images one after another, each from row 0. A pixel that is not drawn has w = 0.
    std::function<std::vector<glm::vec4>(std::span<const FunctionDraw>)> draw;
};

std::vector<FunctionBackend> get_function_backends();
