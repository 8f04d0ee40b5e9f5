// What the tests ask of a real renderer. opengl.cpp and vulkan.cpp each implement it, and share cases.hpp.
#pragma once

#include "../unit/support.hpp"

#include <eyepoint/views.hpp>

constexpr int skipped = 77;

struct Vertex {
    glm::vec4 position, vertex_color;
};
using Triangles = std::vector<Vertex>;

// It tests and writes depth, and culls back faces.
struct Pass {
    glm::mat4 matrix;
    ClipSpace clip_space;
    glm::ivec2 size;
    glm::vec4 depth_coefficients;
    bool clockwise = false;    // which faces are the front ones
    bool depth_24_bit = false; // or else float; OpenGL only

    explicit Pass(const Cameraf& camera)
        : matrix(camera.view_projection()), clip_space(camera.clip_space()), size(camera.viewport()),
          depth_coefficients(eyepoint::depth_coefficients(camera)) {}

    bool is_reversed() const { return clip_space.depth == ClipSpace::Depth::one_to_zero; }
};

// What was read back, with rows from the top.
struct Image {
    glm::ivec2 size;
    std::vector<glm::vec4> pixels; // x is the vertex colour's x, and y the distance that the shader made of its depth
    std::vector<float> depths;

    explicit Image(const glm::ivec2& pixel_count)
        : size(pixel_count), pixels(std::size_t(size.x) * std::size_t(size.y)), depths(pixels.size()) {}
    std::size_t index(int x, int y) const { return std::size_t(y) * std::size_t(size.x) + std::size_t(x); }
    float get_vertex_color(int x, int y) const { return pixels[index(x, y)].x; }
};

std::vector<ClipSpace> get_native_clip_spaces();
std::vector<CubeLayout> get_native_cube_layouts();
Image draw(const Pass& pass, const Triangles& triangles);

// Draws the scene into the faces of a cube map, and then the probes, whose vertex colour is a direction to sample that
// in.
Image sample_cube(const std::vector<Pass>& faces, CubeLayout layout, const Triangles& scene, const Pass& pass,
                  const Triangles& probes);
