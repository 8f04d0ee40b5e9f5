// The OpenGL side of the effects example. A pass that is left out in a frame has no effect in it.
#pragma once

#include "town.hpp"

#include <eyepoint/shader.hpp>

class Passes {
public:
    static constexpr int cascades = 3, shadow_size = 2048;

    explicit Passes(const glm::vec3& sunlight);

    // Reverse-Z needs glClipControl, which macOS lacks.
    static bool supports_reverse_z() { return epoxy_has_gl_extension("GL_ARB_clip_control"); }

    // Call them in this order. This one is false while there is nothing to draw into.
    bool begin_frame(const glm::ivec2& framebuffer, bool is_reverse_z);
    void draw_shadow_map(int cascade, const eyepoint::CameraUniforms& light, const glm::mat4& texture_matrix,
                         const std::vector<Block>& casters);
    void draw_reflection(const eyepoint::CameraUniforms& mirror, const glm::mat4& texture_matrix,
                         const std::vector<Block>& blocks);
    void draw_view(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks);
    // With `uses_taa`, the frame is blended with the earlier ones, through the block of draw_view().
    void present(bool uses_taa);

private:
    void use_lit_program(GLuint program) const;
    void draw_town(const eyepoint::CameraUniforms& camera, const std::vector<Block>& blocks) const;

    GLuint caster_, sky_, block_, water_, resolve_;
    GLuint shadow_maps_ = 0, shadow_framebuffer_ = 0;
    RenderTarget reflection_, view_, history_[2];
    glm::vec3 sun_;
    glm::ivec2 size_{0, 0};
    glm::mat4 shadow_matrices_[cascades] = {}, reflection_matrix_{1};
    int shadow_count_ = 0;
    bool has_reflection_ = false, has_history_ = false;
};
