// The GLSL functions on OpenGL and on OpenGL ES.
#include "function_backend.hpp"
#include "gl_context.hpp"

#include <doctest/doctest.h>

#include <cstddef>

using eyepoint::CameraUniforms;

namespace {
GLuint link_function_program(bool is_es) {
    return link_program("layout(location = 0) in vec4 position; void main() { gl_Position = position; }",
                        std::string(eyepoint::glsl_source) + read_manual_block("shaders/shaders.glsl") +
                            read_file(FUNCTIONS_GLSL) + R"(
        uniform vec4 arguments;
        out vec4 pixel;
        void main() { pixel = vec4(evaluate(gl_FragCoord.xy, gl_FragCoord.z, arguments.x), 1.0); })",
                        get_version_line(is_es));
}

std::vector<glm::vec4> draw_functions(std::span<const FunctionDraw> draws, bool is_es) {
    const ScopedContext context(is_es);
    const FloatTarget target({function_image_width, function_image_height});
    glUseProgram(link_function_program(is_es));
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, bind_new_buffer(GL_UNIFORM_BUFFER));
    bind_new_vertex_array();
    bind_new_buffer(GL_ARRAY_BUFFER);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);

    std::vector<glm::vec4> pixels;
    for (const FunctionDraw& draw : draws) {
        if (!is_es) glClipControl(GL_LOWER_LEFT, draw.arguments.y == 1 ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
        glBufferData(GL_UNIFORM_BUFFER, sizeof(draw.uniforms), &draw.uniforms, GL_STREAM_DRAW);
        glBufferData(GL_ARRAY_BUFFER, sizeof(draw.vertices), draw.vertices.data(), GL_STREAM_DRAW);
        set_uniform("arguments", draw.arguments);
        target.bind_and_clear();
        glDrawArrays(GL_TRIANGLES, 0, 6);
        pixels.append_range(target.read_pixels());
    }
    return pixels;
}
} // namespace

std::vector<FunctionBackend> get_function_backends() {
    using DepthRange = FunctionBackend::DepthRange;
    return {{"GLSL on OpenGL", DepthRange::both, -1, [](auto draws) { return draw_functions(draws, false); }},
            {"GLSL on OpenGL ES", DepthRange::minus_one_to_one, -1,
             [](auto draws) { return draw_functions(draws, true); }}};
}

TEST_CASE("the driver gives each member of the block its offset in CameraUniforms") {
    const std::pair<const char*, std::size_t> members[] = {
        {"camera.view", offsetof(CameraUniforms, view)},
        {"camera.projection", offsetof(CameraUniforms, projection)},
        {"camera.view_projection", offsetof(CameraUniforms, view_projection)},
        {"camera.inverse_view", offsetof(CameraUniforms, inverse_view)},
        {"camera.inverse_projection", offsetof(CameraUniforms, inverse_projection)},
        {"camera.inverse_view_projection", offsetof(CameraUniforms, inverse_view_projection)},
        {"camera.previous_view_projection", offsetof(CameraUniforms, previous_view_projection)},
        {"camera.position", offsetof(CameraUniforms, position)},
        {"camera.frustum_planes[0]", offsetof(CameraUniforms, frustum_planes)},
        {"camera.viewport", offsetof(CameraUniforms, viewport)},
        {"camera.clip_planes", offsetof(CameraUniforms, clip_planes)},
        {"camera.depth_mapping", offsetof(CameraUniforms, depth_mapping)},
        {"camera.previous_clip_from_view", offsetof(CameraUniforms, previous_clip_from_view)},
        {"camera.framebuffer", offsetof(CameraUniforms, framebuffer)},
        {"camera.ndc_mapping", offsetof(CameraUniforms, ndc_mapping)}};
    const GLuint program = link_function_program(false);
    for (const auto& [name, expected_offset] : members) {
        GLuint index = GL_INVALID_INDEX;
        GLint offset = -1;
        glGetUniformIndices(program, 1, &name, &index);
        glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_OFFSET, &offset);
        CHECK(offset == GLint(expected_offset));
    }
    GLint size = 0, member_count = 0;
    glGetActiveUniformBlockiv(program, 0, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    glGetActiveUniformBlockiv(program, 0, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS, &member_count);
    CHECK(size == GLint(sizeof(CameraUniforms)));
    CHECK(member_count == GLint(std::size(members)));
}
