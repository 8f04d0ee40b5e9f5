// A GLFW window to send input to.
#pragma once

#include "real_input.hpp"

#include <eyepoint/glfw.hpp>

#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3native.h>

struct App {
    static constexpr int up_key = GLFW_KEY_UP;
    static GLFWwindow* open(int width, int height) {
        glfwInit();
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        return glfwCreateWindow(width, height, "test", nullptr, nullptr);
    }
    ~App() { glfwTerminate(); }

    static void poll_events() { glfwPollEvents(); }
    unsigned long id() const { return glfwGetX11Window(window); }
    static unsigned long open_other_window() { return glfwGetX11Window(open(50, 50)); }

    GLFWwindow* window = open(640, 480);
    GlfwInput input{window};
};
