// Fills an Input from a window of SDL 2.26 or later, or of SDL3. If both are installed, include yours first.
#pragma once

#include "detail/platform/sdl_versions.hpp"
#include "detail/platform/window_state.hpp"
#include "input.hpp"

#include <bitset>
#include <string_view>

namespace eyepoint {

/// The application keeps its event loop, and passes each event to handle().
class SdlInput {
public:
    /// The movement keys. Scancodes name keys by their position on a US keyboard.
    KeyMap<SDL_Scancode> keys{{SDL_SCANCODE_W},
                              {SDL_SCANCODE_S},
                              {SDL_SCANCODE_A},
                              {SDL_SCANCODE_D},
                              {SDL_SCANCODE_E},
                              {SDL_SCANCODE_Q},
                              {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT}};

    /// Keep one for each window.
    explicit SdlInput(SDL_Window* window) : window_(window), id_(SDL_GetWindowID(window)) {}

    /// Takes one event. It ignores those of other windows, and synthetic ones: a mouse for a finger, or a finger for a
    /// mouse or a pen.
    void handle(const SDL_Event& event);

    /// Returns the frame's input. Call it once per frame, after the events.
    Input poll(UiWants ui = {});

    /// Hides the cursor for mouse look, or releases it.
    void capture(bool captured);

private:
    static bool is_valid_key(SDL_Scancode key) { return key > 0 && std::size_t(key) < detail::sdl::scancode_count; }
    bool is_own_window(Uint32 window) const { return window == id_ || window == 0; } // evdev names no window
    template <class Event> bool is_own_mouse_event(const Event& event) const {
        return is_own_window(event.windowID) && event.which != SDL_TOUCH_MOUSEID;
    }
    glm::ivec2 get_size() const;
    void query_cursor();
    void on_motion(const SDL_MouseMotionEvent& event);
    void on_button(const SDL_MouseButtonEvent& event, bool down);
    void on_finger(const SDL_Event& event);
    void on_pinch(const detail::sdl::Pinch& pinch);

    SDL_Window* window_;
    Uint32 id_;
    InputCollector collector_;
    bool had_focus_ = false;
    double last_pinch_scale_ = 1;
    std::bitset<detail::sdl::scancode_count> pressed_keys_; // the keys that went down since the last poll
};

// ---- Definitions

inline void SdlInput::handle(const SDL_Event& event) {
    namespace sdl = detail::sdl;
    if (event.type == sdl::motion_event) {
        if (is_own_mouse_event(event.motion)) on_motion(event.motion);
    } else if (event.type == sdl::press_event || event.type == sdl::release_event) {
        if (is_own_mouse_event(event.button)) on_button(event.button, event.type == sdl::press_event);
    } else if (event.type == sdl::wheel_event) {
        if (is_own_mouse_event(event.wheel))
            collector_.scroll(sdl::get_notches(event.wheel).x, sdl::get_notches(event.wheel).y);
    } else if (event.type == sdl::key_down_event) {
        const bool is_new = is_own_window(event.key.windowID) && !bool(event.key.repeat);
        if (is_new && is_valid_key(sdl::get_scancode(event.key))) pressed_keys_.set(sdl::get_scancode(event.key));
    } else if (sdl::is_window_move(event)) {
        if (event.window.windowID == id_) collector_.lose_cursor();
    } else if (event.type == sdl::finger_down_event || event.type == sdl::finger_motion_event ||
               event.type == sdl::finger_up_event || sdl::is_finger_cancelled(event)) {
        if (is_own_window(event.tfinger.windowID)) on_finger(event);
    } else if (const auto pinch = sdl::get_pinch(event)) {
        on_pinch(*pinch);
    }
}

inline Input SdlInput::poll(UiWants ui) {
    query_cursor();
    detail::WindowState state;
    state.size = get_size();
    SDL_GetWindowSizeInPixels(window_, &state.framebuffer.x, &state.framebuffer.y);
    state.is_minimised = (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
    state.has_focus = SDL_GetKeyboardFocus() == window_;
    // The keyboard's state is that of whichever window has the focus.
    const auto* const keyboard = SDL_GetKeyboardState(nullptr);
    const auto is_held = [&](SDL_Scancode key) {
        return is_valid_key(key) && ((state.has_focus && bool(keyboard[key])) || pressed_keys_[key]);
    };
    collector_.keys = keys.read(is_held);
    collector_.modifiers = {is_held(SDL_SCANCODE_LSHIFT) || is_held(SDL_SCANCODE_RSHIFT),
                            is_held(SDL_SCANCODE_LCTRL) || is_held(SDL_SCANCODE_RCTRL),
                            is_held(SDL_SCANCODE_LALT) || is_held(SDL_SCANCODE_RALT)};
    pressed_keys_.reset();
    const Input input = detail::collect_frame(collector_, state, had_focus_, ui);
    had_focus_ = state.has_focus;
    return input;
}

inline void SdlInput::capture(bool captured) {
    detail::sdl::set_captured(window_, captured);
    collector_.set_captured(detail::sdl::is_captured(window_));
}

// In the units of the events.
inline glm::ivec2 SdlInput::get_size() const {
    glm::ivec2 size(0);
    SDL_GetWindowSize(window_, &size.x, &size.y);
    return detail::sdl::get_logical_size(window_).value_or(size);
}

// SDL's cached position is stale too, so query the desktop's, where the video driver has one.
inline void SdlInput::query_cursor() {
    collector_.set_captured(detail::sdl::is_captured(window_));
    if (collector_.knows_cursor() || detail::sdl::is_captured(window_)) return;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    glm::vec<2, detail::sdl::GlobalCoordinate> cursor(0);
    glm::ivec2 origin(0);
    if (driver == "x11" || driver == "windows" || driver == "cocoa") {
        SDL_GetGlobalMouseState(&cursor.x, &cursor.y);
        SDL_GetWindowPosition(window_, &origin.x, &origin.y);
    } else {
        SDL_GetMouseState(&cursor.x, &cursor.y);
    }
    collector_.move(detail::sdl::to_logical(window_, glm::dvec2(cursor) - glm::dvec2(origin)));
}

// The relative motion of a free cursor would include the jump of a window that has moved.
inline void SdlInput::on_motion(const SDL_MouseMotionEvent& event) {
    const bool captured = detail::sdl::is_captured(window_);
    const glm::dvec2 cursor(event.x, event.y);
    collector_.set_captured(captured);
    if (captured) collector_.move(cursor, {event.xrel, event.yrel});
    else collector_.move(cursor);
}

inline void SdlInput::on_button(const SDL_MouseButtonEvent& event, bool down) {
    constexpr MouseButton buttons[] = {MouseButton::left, MouseButton::middle, MouseButton::right};
    if (event.button < SDL_BUTTON_LEFT || event.button > SDL_BUTTON_RIGHT) return;
    if (!down) return collector_.release(buttons[event.button - SDL_BUTTON_LEFT]);
    query_cursor();
    collector_.modifiers = {}; // they are the last frame's; poll() supplies this frame's
    collector_.press(buttons[event.button - SDL_BUTTON_LEFT]);
}

// A touchpad's fingers are not on the screen: they move the cursor and scroll.
inline void SdlInput::on_finger(const SDL_Event& event) {
    namespace sdl = detail::sdl;
    const SDL_TouchID device = sdl::get_device_id(event.tfinger);
    if (sdl::is_synthetic(device) || SDL_GetTouchDeviceType(device) > SDL_TOUCH_DEVICE_DIRECT) return;
    const std::int64_t finger = sdl::get_finger_id(event.tfinger);
    const glm::dvec2 position = glm::dvec2(event.tfinger.x, event.tfinger.y) * glm::dvec2(get_size());
    if (event.type == sdl::finger_down_event) return collector_.finger_down(finger, position);
    collector_.finger_move(finger, position);
    if (event.type == sdl::finger_up_event) collector_.finger_up(finger);
    if (sdl::is_finger_cancelled(event)) collector_.finger_cancel(finger);
}

// On macOS a pinch names no window, and belongs to the one under the cursor.
inline void SdlInput::on_pinch(const detail::sdl::Pinch& pinch) {
    const bool is_own = pinch.window == 0 ? SDL_GetMouseFocus() == window_ : pinch.window == id_;
    if (!is_own || !detail::is_positive(pinch.scale)) return;
    const bool is_cumulative = detail::sdl::has_cumulative_pinch_scale() && !pinch.is_start;
    collector_.pinch(is_cumulative ? pinch.scale / last_pinch_scale_ : pinch.scale);
    last_pinch_scale_ = pinch.scale;
}

} // namespace eyepoint
