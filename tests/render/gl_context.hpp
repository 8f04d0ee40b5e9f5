// Hidden OpenGL contexts, and the manual's shader blocks.
#pragma once

#include "../../examples/support/opengl.hpp"

#include <GLFW/glfw3.h>

#include <fstream>
#include <iterator>
#include <vector>

// OpenGL 4.5, or OpenGL ES 3.0. Null if the machine has none.
inline GLFWwindow* open_context(bool is_es) {
    if (glfwInit() == GLFW_FALSE) return nullptr;
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, is_es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, is_es ? 3 : 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, is_es ? 0 : 5);
    if (!is_es) glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    return glfwCreateWindow(64, 64, "test", nullptr, nullptr);
}

// Makes a new context current for its lifetime.
class ScopedContext {
public:
    explicit ScopedContext(bool is_es) : previous_(glfwGetCurrentContext()), window_(open_context(is_es)) {
        glfwMakeContextCurrent(window_);
    }
    ~ScopedContext() {
        glfwMakeContextCurrent(previous_);
        glfwDestroyWindow(window_);
    }
    ScopedContext(const ScopedContext&) = delete;
    ScopedContext& operator=(const ScopedContext&) = delete;

private:
    GLFWwindow *previous_, *window_;
};

inline const char* get_version_line(bool is_es) { return is_es ? "#version 300 es\n" : "#version 330 core\n"; }

inline std::string read_file(const std::string& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string read_manual_block(const std::string& name) { return read_file(MANUAL_DIRECTORY "/" + name); }

inline GLuint bind_new_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    return buffer;
}

inline void bind_new_vertex_array() {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
}

// A texture that is sampled without filtering.
inline GLuint bind_new_texture(GLenum target, GLenum format, const glm::ivec2& size) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexStorage2D(target, 1, format, size.x, size.y);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

// A float colour texture and a depth texture to draw into.
struct FloatTarget {
    glm::ivec2 size;
    GLuint colour, depth, framebuffer = 0;

    explicit FloatTarget(const glm::ivec2& pixel_count, GLenum depth_format = GL_DEPTH_COMPONENT32F)
        : size(pixel_count), colour(bind_new_texture(GL_TEXTURE_2D, GL_RGBA32F, size)),
          depth(bind_new_texture(GL_TEXTURE_2D, depth_format, size)) {
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour, 0);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
    }

    void bind_and_clear() const {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, size.x, size.y);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    // From row 0.
    std::vector<glm::vec4> read_pixels() const {
        std::vector<glm::vec4> pixels(std::size_t(size.x) * std::size_t(size.y));
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_FLOAT, pixels.data());
        return pixels;
    }
};
