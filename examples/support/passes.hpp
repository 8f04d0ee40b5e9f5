// The OpenGL side of the effects example. A pass that is left out in a frame has no effect in it.
#pragma once

#include "town.hpp"

#include <eyepoint/shader.hpp>

#include <optional>

class Passes {
public:
    static constexpr int cascades = 3, shadow_size = 2048;

    explicit Passes(const glm::vec3& sunlight);

    // Call them in this order. This one is false while there is nothing to draw into.
    bool begin_frame(const glm::ivec2& framebuffer);
    void draw_shadow_map(int cascade, const eyepoint::CameraUniforms& light, const std::vector<Block>& casters);
    void draw_reflection(const eyepoint::CameraUniforms& mirror, const std::vector<Block>& blocks);
    void draw_view(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks);
    // With a `taa_camera`, which has no jitter, the frame is blended with the earlier ones.
    void present(const std::optional<eyepoint::CameraUniforms>& taa_camera);

private:
    void use_lit_program(GLuint program) const;
    void draw_town(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks) const;

    GLuint caster_, sky_, block_, water_, resolve_;
    GLuint shadow_maps_ = 0, shadow_framebuffer_ = 0;
    RenderTarget reflection_, view_, history_[2];
    glm::vec3 sun_;
    glm::ivec2 size_{0, 0};
    glm::mat4 shadow_matrices_[cascades] = {};
    int shadow_count_ = 0;
    bool has_reflection_ = false, has_history_ = false;
};
