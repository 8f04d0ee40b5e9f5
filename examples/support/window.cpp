#include "window.hpp"

#include <algorithm>
#include <cstdlib>
#include <print>
#include <utility>

Window::Window(int argc, char** argv) : screenshot_path_(find_screenshot_path(argc, argv)) {
    glfwSetErrorCallback([](int /*code*/, const char* message) { std::println(stderr, "GLFW: {}", message); });
    if (glfwInit() == GLFW_FALSE) std::exit(1);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    handle_ = glfwCreateWindow(1120, 630, "eyepoint", nullptr, nullptr);
    if (handle_ == nullptr) std::exit(1);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
        if (action == GLFW_PRESS) static_cast<Window*>(glfwGetWindowUserPointer(window))->pressed_keys_.push_back(key);
    });
}

bool Window::advance_frame() {
    if (screenshot_path_ != nullptr && frame_count_ == 20) std::exit(save_screenshot(screenshot_path_, framebuffer_));
    if (frame_count_++ > 0) glfwSwapBuffers(handle_);
    pressed_keys_.clear();
    if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) != 0) glfwWaitEventsTimeout(0.1);
    else glfwPollEvents();
    glfwGetFramebufferSize(handle_, &framebuffer_.x, &framebuffer_.y);
    glViewport(0, 0, framebuffer_.x, framebuffer_.y);
    const double now = glfwGetTime();
    dt_ = std::min(now - std::exchange(time_, now), 0.1); // the loop may stall while the window is dragged
    return glfwWindowShouldClose(handle_) == GLFW_FALSE && !is_pressed(GLFW_KEY_ESCAPE);
}

bool Window::is_pressed(int key) const { return std::ranges::contains(pressed_keys_, key); }

void Window::show_title(std::string_view format, std::format_args values) const {
    glfwSetWindowTitle(handle_, std::format("{} | frames {}", std::vformat(format, values), frame_count_).c_str());
}

glm::ivec2 Window::size() const {
    glm::ivec2 size(0);
    glfwGetWindowSize(handle_, &size.x, &size.y);
    return size;
}
