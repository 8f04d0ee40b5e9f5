// A GLFW window with an OpenGL 3.3 core context, and its frame loop.
#pragma once

#include "opengl.hpp"

#include <GLFW/glfw3.h>

#include <format>
#include <vector>

class Window {
public:
    // With `--screenshot FILE`, the program saves its 20th frame, when all motion has ended, and exits.
    Window(int argc, char** argv);
    ~Window() { glfwTerminate(); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    // Presents the last frame and polls the events for the next. False once the window is closed or Esc is pressed.
    bool advance_frame();

    GLFWwindow* handle() const { return handle_; }
    double dt() const { return dt_; } // at most 0.1 s
    glm::ivec2 size() const;          // in the cursor's units
    bool is_held(int key) const { return glfwGetKey(handle_, key) == GLFW_PRESS; }

    bool is_pressed(int key) const; // since the last frame
    glm::ivec2 framebuffer() const { return framebuffer_; }

    template <class... Values>
    void set_title(std::format_string<const Values&...> format, const Values&... values) const {
        show_title(format.get(), std::make_format_args(values...));
    }

private:
    void show_title(std::string_view format, std::format_args values) const;

    const char* screenshot_path_;
    GLFWwindow* handle_ = nullptr;
    glm::ivec2 framebuffer_{0, 0};
    double time_ = 0, dt_ = 0;
    int frame_count_ = 0;
    std::vector<int> pressed_keys_;
};
