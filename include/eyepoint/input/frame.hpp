// One frame of input as a plain value. An InputCollector fills it from events.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <optional>

namespace eyepoint {

/// One frame of input. All but `framebuffer` is in the cursor's units, which on a HiDPI screen may exceed a pixel.
struct Input {
    /// The movement keys that are held, or were tapped within this frame.
    struct Keys {
        /// By default W, S, A, D, E and Q, at their positions on a US keyboard.
        bool forward = false, backward = false, left = false, right = false, up = false, down = false;
        /// By default Shift.
        bool fast = false;

        /// Right, up and forward, each -1, 0 or 1.
        glm::dvec3 axes() const { return {int(right) - int(left), int(up) - int(down), int(forward) - int(backward)}; }
    };
    /// The modifier keys that are held.
    struct Modifiers {
        bool shift = false, ctrl = false, alt = false;
    };
    /// A mouse button.
    struct Button {
        /// It is down at the end of this frame.
        bool held = false;
        /// It was released in this frame, within the drag threshold of its press.
        bool clicked = false;
        /// The cursor's motion in this frame while it was down. It is 0 in a click. In the frame in which the travel
        /// passes the drag threshold, it is all the motion since the press.
        glm::dvec2 drag{0, 0};
        /// It went down in this frame.
        bool pressed = false;
        /// It went up in this frame, after a click or a drag.
        bool released = false;
        /// The cursor's position at the press.
        glm::dvec2 start{0, 0};
        /// The modifiers at the press. If empty, the frame's modifiers apply.
        std::optional<Modifiers> modifiers{};
    };
    /// A finger on a touch screen.
    struct Finger {
        /// It touched the screen at any time in this frame.
        bool down = false;
        /// Its last position.
        glm::dvec2 position{0, 0};
        /// Its motion in this frame, ending at `position`. As with Button::drag, a tap has none.
        glm::dvec2 motion{0, 0};
        /// It came down in this frame.
        bool pressed = false;
        /// It was lifted in this frame.
        bool released = false;
    };

    /// The size for Camera::set_viewport; 0 x 0 while minimised.
    glm::dvec2 viewport{0, 0};
    /// The size in pixels, for the graphics API; 0 x 0 while minimised.
    glm::ivec2 framebuffer{0, 0};
    /// The cursor's position. It is the viewport's centre while captured, and the fingers' centre during a touch.
    glm::dvec2 cursor{0, 0};
    /// The mouse's motion in this frame.
    glm::dvec2 motion{0, 0};
    /// The notches of scrolling up, possibly fractional.
    double wheel = 0;
    /// The cursor is hidden, and the mouse's motion is for mouse look.
    bool captured = false;
    /// The movement keys.
    Keys keys{};
    /// The mouse buttons.
    Button left{}, right{}, middle{};
    /// The notches of scrolling right.
    double wheel_x = 0;
    /// The modifier keys.
    Modifiers modifiers{};
    /// A finger keeps its index while it is down.
    std::array<Finger, 2> fingers{};
    /// The scale factor of a touchpad's pinch in this frame; above 1 as the fingers spread.
    double pinch = 1;
};

/// The input that a user interface consumes in this frame.
struct UiWants {
    /// As Dear ImGui's WantCaptureMouse.
    bool mouse = false;
    /// As Dear ImGui's WantCaptureKeyboard.
    bool keyboard = false;
};

/// Maps a window library's keys to Input::Keys.
template <class Key> struct KeyMap {
    /// One or two keys for each member of Input::Keys.
    std::array<Key, 2> forward, backward, left, right, up, down, fast;

    /// Calls is_held(key) for the mapped keys, and returns the result.
    template <class IsHeld> Input::Keys read(const IsHeld& is_held) const {
        const auto is_any_held = [&](const std::array<Key, 2>& keys) { return is_held(keys[0]) || is_held(keys[1]); };
        return {is_any_held(forward), is_any_held(backward), is_any_held(left), is_any_held(right),
                is_any_held(up),      is_any_held(down),     is_any_held(fast)};
    }
};

} // namespace eyepoint
