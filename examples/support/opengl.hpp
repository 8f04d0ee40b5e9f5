// OpenGL boilerplate. Each call needs a current context.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif
#include <glm/glm.hpp>

#include <string>

#ifdef __EMSCRIPTEN__
inline constexpr const char* default_glsl_header = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
#else
inline constexpr const char* default_glsl_header = "#version 330 core\n";
#endif

// Compiles each source after `header`. Exits with the compiler's log if that fails.
GLuint link_program(const std::string& vertex_source, const std::string& fragment_source,
                    const std::string& header = default_glsl_header);

// Sets a uniform of the program that is in use.
void set_uniform(const char* name, const glm::mat4& value);
void set_uniform(const char* name, const glm::vec4& value);
void set_uniform(const char* name, int value);

// A vertex shader for draw_full_screen(). Its `screen` runs from -1 to 1.
inline constexpr const char* full_screen_vertex_source = R"(
out vec2 screen;
void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 0, 1);
})";

// Covers the viewport, with the program that is in use and no depth test.
void draw_full_screen();

// A colour texture and a depth texture to draw into. They live as long as the context.
class RenderTarget {
public:
    // Makes it the target, at that size.
    void bind(const glm::ivec2& size);

    GLuint colour() const { return textures_[0]; }
    GLuint depth() const { return textures_[1]; }
    glm::ivec2 size() const { return size_; }

private:
    GLuint framebuffer_ = 0, textures_[2] = {};
    glm::ivec2 size_{0, 0};
};

// The FILE of `example ... --screenshot FILE`, or null.
const char* find_screenshot_path(int argc, char** argv);

// Saves the back buffer as a PNG, and returns an exit code.
int save_screenshot(const char* path, const glm::ivec2& size);
