#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "glfw_app.hpp"

#include "adapter_cases.hpp"

TEST_CASE("the application's user pointer and callbacks keep working, and fractions of a notch arrive") {
    App app;
    static int scrolls, presses, moves;
    static GLFWscrollfun ours;
    glfwSetWindowUserPointer(app.window, &app);
    glfwSetScrollCallback(app.window, [](GLFWwindow*, double, double) { ++scrolls; });
    glfwSetMouseButtonCallback(app.window, [](GLFWwindow*, int, int action, int) { presses += action; });
    glfwSetCursorPosCallback(app.window, [](GLFWwindow*, double, double) { ++moves; });
    activate_window(app);
    ours = glfwSetScrollCallback(app.window, [](GLFWwindow* window, double x, double y) { ours(window, x, y / 4); });
    CHECK(send_input(app, "click 4 click 1").wheel == 0.25);
    CHECK(scrolls == 1);
    CHECK(presses == 1);
    CHECK(moves > 0);
    CHECK(glfwGetWindowUserPointer(app.window) == &app);

    app.input = GlfwInput(app.window); // a second one, on the same window
    app.input.poll();
    CHECK(send_input(app, "click 4").wheel == 0.25);
    CHECK(scrolls == 2);
}

TEST_CASE("a release that GLFW sends from inside the press callback reaches both the application and the input") {
    App app;
    static int releases;
    glfwSetMouseButtonCallback(app.window, [](GLFWwindow* window, int /*button*/, int action, int /*modifiers*/) {
        if (action == GLFW_RELEASE) {
            ++releases;
            return;
        }
        // As a modal dialog does: it takes the focus, and runs the event loop until it is closed.
        const std::string other_window = std::to_string(App::open_other_window());
        run_xdotool("windowfocus --sync " + other_window);
        glfwPollEvents();
        run_xdotool("windowfocus --sync " + std::to_string(glfwGetX11Window(window)));
    });
    activate_window(app);
    const Input input = send_input(app, "mousedown 1");
    CHECK(releases == 1);
    CHECK_FALSE(input.left.held);
    send_input(app, "mouseup 1");
}
