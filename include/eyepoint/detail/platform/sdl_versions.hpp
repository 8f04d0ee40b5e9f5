// One interface over the differences between SDL2 and SDL3, for sdl.hpp.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

#ifndef SDL_MAJOR_VERSION
#if __has_include(<SDL.h>)
#include <SDL.h>
#elif __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#else
#include <SDL2/SDL.h>
#endif
#endif

namespace eyepoint::detail::sdl {

struct Pinch {
    Uint32 window;
    double scale; // relative to the previous event, or to the start of the gesture: see has_cumulative_pinch_scale
    bool is_start;
};

#if SDL_VERSION_ATLEAST(3, 4, 0)
inline std::optional<Pinch> get_pinch(const SDL_Event& event) {
    if (event.type == SDL_EVENT_PINCH_BEGIN) return Pinch{event.pinch.windowID, 1, true};
    if (event.type == SDL_EVENT_PINCH_UPDATE) return Pinch{event.pinch.windowID, double(event.pinch.scale), false};
    return {};
}
#else
inline std::optional<Pinch> get_pinch(const SDL_Event& /*event*/) { return {}; }
#endif

// SDL documents the scale as relative to the previous event, but these drivers pass on the window system's total.
inline bool has_cumulative_pinch_scale() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver == "x11" || driver == "wayland";
}

#if SDL_MAJOR_VERSION >= 3

constexpr Uint32 motion_event = SDL_EVENT_MOUSE_MOTION, wheel_event = SDL_EVENT_MOUSE_WHEEL,
                 key_down_event = SDL_EVENT_KEY_DOWN;
constexpr Uint32 press_event = SDL_EVENT_MOUSE_BUTTON_DOWN, release_event = SDL_EVENT_MOUSE_BUTTON_UP;
constexpr Uint32 finger_down_event = SDL_EVENT_FINGER_DOWN, finger_motion_event = SDL_EVENT_FINGER_MOTION;
constexpr Uint32 finger_up_event = SDL_EVENT_FINGER_UP;
constexpr std::size_t scancode_count = SDL_SCANCODE_COUNT;
using GlobalCoordinate = float;

inline bool is_finger_cancelled(const SDL_Event& event) { return event.type == SDL_EVENT_FINGER_CANCELED; }
inline bool is_window_move(const SDL_Event& event) { return event.type == SDL_EVENT_WINDOW_MOVED; }
inline glm::dvec2 get_notches(const SDL_MouseWheelEvent& event) { return {event.x, event.y}; }
inline SDL_Scancode get_scancode(const SDL_KeyboardEvent& event) { return event.scancode; }
inline SDL_TouchID get_device_id(const SDL_TouchFingerEvent& event) { return event.touchID; }
inline bool is_synthetic(SDL_TouchID device) { return device == SDL_MOUSE_TOUCHID || device == SDL_PEN_TOUCHID; }
inline std::int64_t get_finger_id(const SDL_TouchFingerEvent& event) { return std::int64_t(event.fingerID); }
inline bool is_captured(SDL_Window* window) { return SDL_GetWindowRelativeMouseMode(window); }
inline void set_captured(SDL_Window* window, bool captured) { SDL_SetWindowRelativeMouseMode(window, captured); }

// SDL3 leaves events in the window's units.
inline std::optional<glm::ivec2> get_logical_size(SDL_Window* /*window*/) { return {}; }
inline glm::dvec2 to_logical(SDL_Window* /*window*/, const glm::dvec2& point) { return point; }

#else

constexpr Uint32 motion_event = SDL_MOUSEMOTION, wheel_event = SDL_MOUSEWHEEL, key_down_event = SDL_KEYDOWN;
constexpr Uint32 press_event = SDL_MOUSEBUTTONDOWN, release_event = SDL_MOUSEBUTTONUP;
constexpr Uint32 finger_down_event = SDL_FINGERDOWN, finger_motion_event = SDL_FINGERMOTION,
                 finger_up_event = SDL_FINGERUP;
constexpr std::size_t scancode_count = SDL_NUM_SCANCODES;
using GlobalCoordinate = int;

inline bool is_finger_cancelled(const SDL_Event& /*event*/) { return false; }
inline bool is_window_move(const SDL_Event& event) {
    return event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_MOVED;
}
inline glm::dvec2 get_notches(const SDL_MouseWheelEvent& event) { return {event.preciseX, event.preciseY}; }
inline SDL_Scancode get_scancode(const SDL_KeyboardEvent& event) { return event.keysym.scancode; }
inline SDL_TouchID get_device_id(const SDL_TouchFingerEvent& event) { return event.touchId; }
inline bool is_synthetic(SDL_TouchID device) { return device == SDL_MOUSE_TOUCHID; }
inline std::int64_t get_finger_id(const SDL_TouchFingerEvent& event) { return event.fingerId; }
inline bool is_captured(SDL_Window* /*window*/) { return SDL_GetRelativeMouseMode() == SDL_TRUE; }
inline void set_captured(SDL_Window* /*window*/, bool captured) {
    SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

// An SDL2 renderer with a logical size rescales the window's events to that.
inline std::optional<glm::ivec2> get_logical_size(SDL_Window* window) {
    glm::ivec2 size(0);
    if (SDL_Renderer* const renderer = SDL_GetRenderer(window)) SDL_RenderGetLogicalSize(renderer, &size.x, &size.y);
    return size.x > 0 ? std::optional(size) : std::nullopt;
}
inline glm::dvec2 to_logical(SDL_Window* window, const glm::dvec2& point) {
    if (!get_logical_size(window)) return point;
    glm::vec2 logical(0);
    SDL_RenderWindowToLogical(SDL_GetRenderer(window), int(point.x), int(point.y), &logical.x, &logical.y);
    return glm::floor(glm::dvec2(logical)); // as the events are
}

#endif

} // namespace eyepoint::detail::sdl
