// Fills an Input from a GLFW window. Include your OpenGL loader first, as for <GLFW/glfw3.h>.
#pragma once

#include "detail/platform/glfw_callback.hpp"
#include "detail/platform/window_state.hpp"
#include "input.hpp"

#include <bitset>

namespace eyepoint {

/// Listens to the window's callbacks, and forwards every event to those that the application or Dear ImGui set, before
/// or after. It does not use the window's user pointer. Like GLFW's own input, it is for the main thread.
class GlfwInput {
public:
    /// The movement keys. GLFW names keys by their position on a US keyboard.
    KeyMap<int> keys{{GLFW_KEY_W},
                     {GLFW_KEY_S},
                     {GLFW_KEY_A},
                     {GLFW_KEY_D},
                     {GLFW_KEY_E},
                     {GLFW_KEY_Q},
                     {GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT}};

    /// Keep one for each window.
    explicit GlfwInput(GLFWwindow* window) : window_(window) {}

    /// Returns the frame's input. Call it once per frame, after glfwPollEvents().
    Input poll(UiWants ui = {});

    /// Hides the cursor for mouse look, with raw motion where the system supports it; or releases it.
    void capture(bool captured);

private:
    struct Events {
        InputCollector collector;
        std::bitset<GLFW_KEY_LAST + 1> pressed_keys; // the keys that went down since the last poll
    };

    static Events& get_events(GLFWwindow* window) {
        static std::map<GLFWwindow*, Events> events_by_window;
        return events_by_window[window];
    }
    static bool is_valid_key(int key) { return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_LAST; }
    static bool is_captured(GLFWwindow* window) {
        return glfwGetInputMode(window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
    }
    static void query_cursor(GLFWwindow* window);

    static void on_cursor(GLFWwindow* window, double x, double y);
    static void on_enter(GLFWwindow* window, int entered);
    static void on_button(GLFWwindow* window, int button, int action, int modifiers);
    static void on_scroll(GLFWwindow* window, double x, double y) { get_events(window).collector.scroll(-x, y); }
    static void on_key(GLFWwindow* window, int key, int scancode, int action, int modifiers);
    static void on_window_moved(GLFWwindow* window, int /*x*/, int /*y*/) {
        get_events(window).collector.lose_cursor();
    }

    GLFWwindow* window_;
    bool has_polled_ = false, had_focus_ = false;
};

// ---- Definitions

inline Input GlfwInput::poll(UiWants ui) {
    Events& events = get_events(window_);
    if (!has_polled_) events = {}; // a destroyed window may have had the same address
    has_polled_ = true;
    detail::GlfwCallbackHook<on_cursor>::ensure_installed(window_, glfwSetCursorPosCallback);
    detail::GlfwCallbackHook<on_enter>::ensure_installed(window_, glfwSetCursorEnterCallback);
    detail::GlfwCallbackHook<on_button>::ensure_installed(window_, glfwSetMouseButtonCallback);
    detail::GlfwCallbackHook<on_scroll>::ensure_installed(window_, glfwSetScrollCallback);
    detail::GlfwCallbackHook<on_key>::ensure_installed(window_, glfwSetKeyCallback);
    detail::GlfwCallbackHook<on_window_moved>::ensure_installed(window_, glfwSetWindowPosCallback);
    query_cursor(window_);

    detail::WindowState state;
    glfwGetWindowSize(window_, &state.size.x, &state.size.y);
    glfwGetFramebufferSize(window_, &state.framebuffer.x, &state.framebuffer.y);
    state.is_minimised = glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
    state.has_focus = glfwGetWindowAttrib(window_, GLFW_FOCUSED) != 0;
    // GLFW releases all keys when the focus is lost.
    const auto is_held = [&](int key) {
        return is_valid_key(key) && (glfwGetKey(window_, key) == GLFW_PRESS || events.pressed_keys[std::size_t(key)]);
    };
    events.collector.keys = keys.read(is_held);
    events.collector.modifiers = {is_held(GLFW_KEY_LEFT_SHIFT) || is_held(GLFW_KEY_RIGHT_SHIFT),
                                  is_held(GLFW_KEY_LEFT_CONTROL) || is_held(GLFW_KEY_RIGHT_CONTROL),
                                  is_held(GLFW_KEY_LEFT_ALT) || is_held(GLFW_KEY_RIGHT_ALT)};
    events.pressed_keys.reset();
    const Input input = detail::collect_frame(events.collector, state, had_focus_, ui);
    had_focus_ = state.has_focus;
    return input;
}

inline void GlfwInput::capture(bool captured) {
    if (glfwRawMouseMotionSupported() != 0) glfwSetInputMode(window_, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    glfwSetInputMode(window_, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    get_events(window_).collector.set_captured(captured);
}

// Only if the cursor is unknown: GLFW returns its present position, which may be ahead of the events.
inline void GlfwInput::query_cursor(GLFWwindow* window) {
    InputCollector& collector = get_events(window).collector;
    collector.set_captured(is_captured(window));
    if (collector.knows_cursor() || is_captured(window)) return;
    glm::dvec2 cursor(0);
    glfwGetCursorPos(window, &cursor.x, &cursor.y);
    collector.move(cursor);
}

inline void GlfwInput::on_cursor(GLFWwindow* window, double x, double y) {
    InputCollector& collector = get_events(window).collector;
    collector.set_captured(is_captured(window));
    collector.move({x, y});
}

// On X11, a captured cursor enters the window again when that is resized or restored, and reports its real position.
inline void GlfwInput::on_enter(GLFWwindow* window, int entered) {
    if (entered != 0 && is_captured(window)) get_events(window).collector.lose_cursor();
}

inline void GlfwInput::on_button(GLFWwindow* window, int button, int action, int modifiers) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    const auto mouse_button = static_cast<MouseButton>(button); // GLFW has the same order
    if (action == GLFW_RELEASE) return get_events(window).collector.release(mouse_button);
    query_cursor(window);
    InputCollector& collector = get_events(window).collector;
    collector.modifiers = {(modifiers & GLFW_MOD_SHIFT) != 0, (modifiers & GLFW_MOD_CONTROL) != 0,
                           (modifiers & GLFW_MOD_ALT) != 0};
    collector.press(mouse_button);
}

inline void GlfwInput::on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (action == GLFW_PRESS && is_valid_key(key)) get_events(window).pressed_keys.set(std::size_t(key));
}

} // namespace eyepoint
