#include "opengl.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cstdio>
#include <cstdlib>
#include <print>

namespace {
void attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    char log[1000] = "";
    glGetShaderInfoLog(shader, sizeof(log), nullptr, log);
    std::fputs(log, stderr);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLint get_uniform_location(const char* name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation(GLuint(program), name);
}
} // namespace

GLuint link_program(const std::string& vertex_source, const std::string& fragment_source, const std::string& header) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, header + vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, header + fragment_source);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != 0) return program;
    char log[1000] = "";
    glGetProgramInfoLog(program, sizeof(log), nullptr, log);
    std::println(stderr, "Cannot link the shaders: {}", std::string_view(log));
    std::exit(1);
}

void set_uniform(const char* name, const glm::mat4& value) {
    glUniformMatrix4fv(get_uniform_location(name), 1, GL_FALSE, glm::value_ptr(value));
}
void set_uniform(const char* name, const glm::vec4& value) {
    glUniform4fv(get_uniform_location(name), 1, glm::value_ptr(value));
}
void set_uniform(const char* name, int value) { glUniform1i(get_uniform_location(name), value); }

void draw_full_screen() {
    static GLuint array = 0; // an empty one
    if (glIsVertexArray(array) == GL_FALSE) glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void RenderTarget::bind(const glm::ivec2& size) {
    if (framebuffer_ == 0) {
        glGenFramebuffers(1, &framebuffer_);
        glGenTextures(2, textures_);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    if (size == size_) return;
    size_ = size;
    const auto attach_texture = [&](GLuint texture, GLint storage, GLenum format, GLenum attachment) {
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, size.x, size.y, 0, format, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    };
    attach_texture(colour(), GL_RGB10_A2, GL_RGBA, GL_COLOR_ATTACHMENT0);
    attach_texture(depth(), GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_DEPTH_ATTACHMENT);
}
