// A rectangle of a window that has its own camera: a panel, one of four panes, or half of a split screen.
#pragma once

#include "frame.hpp"

namespace eyepoint {

/// Routes a window's input to one rectangle. It remembers which drags began there, so keep one for each rectangle.
class Pane {
public:
    /// The part of `window` that belongs to the rectangle at `origin` with `size`, in its coordinates. Call it each
    /// frame. A drag, a finger or a captured mouse stays with the pane where it began. The wheel and the keys go with
    /// those, and otherwise to the pane under the cursor. Pass `hovered` false while something covers the rectangle.
    Input route(const Input& window, glm::dvec2 origin, glm::dvec2 size, bool hovered = true);

private:
    // A button or a finger.
    struct Pointer {
        bool was_down = false;
        bool began_inside = false;
    };
    struct Area {
        glm::dvec2 origin, size;
        bool is_hovered;

        bool contains(const glm::dvec2& point) const {
            const glm::dvec2 offset = point - origin;
            return is_hovered && offset.x >= 0 && offset.y >= 0 && offset.x < size.x && offset.y < size.y;
        }
    };

    Input::Button route_button(Pointer& pointer, Input::Button button, const Input& window, const Area& area) const;
    static Input::Finger route_finger(Pointer& pointer, Input::Finger finger, const Area& area);
    // While the mouse is captured the cursor means nothing, and the active pane stays so.
    bool has_pointer_capture(const Input& window) const { return window.captured && has_routed_; }

    std::array<Pointer, 3> buttons_{};
    std::array<Pointer, 2> fingers_{};
    bool is_active_ = false; // it receives the wheel and the keys
    bool has_routed_ = false;
};

// ---- Definitions

inline Input Pane::route(const Input& window, glm::dvec2 origin, glm::dvec2 size, bool hovered) {
    const Area area{origin, size, hovered};
    Input input;
    const bool is_minimised = window.viewport.x <= 0 || window.viewport.y <= 0;
    if (!is_minimised && size.x > 0 && size.y > 0) {
        // Round each edge and not the size, so that adjacent panes meet without a gap.
        const glm::dvec2 scale = glm::dvec2(window.framebuffer) / window.viewport;
        const glm::dvec2 pixels = glm::round((origin + size) * scale) - glm::round(origin * scale);
        input.viewport = size;
        input.framebuffer = glm::ivec2(glm::clamp(pixels, 0.0, 1e9));
    }
    input.left = route_button(buttons_[0], window.left, window, area);
    input.right = route_button(buttons_[1], window.right, window, area);
    input.middle = route_button(buttons_[2], window.middle, window, area);
    for (std::size_t i = 0; i < 2; ++i) input.fingers[i] = route_finger(fingers_[i], window.fingers[i], area);

    const auto is_dragging = [](const Input& frame) {
        return frame.left.held || frame.right.held || frame.middle.held;
    };
    if (!has_pointer_capture(window))
        is_active_ = is_dragging(window) ? is_dragging(input) : area.contains(window.cursor);
    has_routed_ = true;
    input.captured = window.captured && is_active_;
    input.cursor = input.captured ? input.viewport / 2.0 : window.cursor - origin;
    input.modifiers = window.modifiers;
    if (!is_active_) return input;

    input.motion = window.motion;
    input.wheel = window.wheel;
    input.wheel_x = window.wheel_x;
    input.pinch = window.pinch;
    input.keys = window.keys;
    return input;
}

inline Input::Button Pane::route_button(Pointer& pointer, Input::Button button, const Input& window,
                                        const Area& area) const {
    const bool is_in_use = button.held || button.clicked || button.released || button.drag != glm::dvec2(0);
    if (button.pressed || (is_in_use && !pointer.was_down)) {
        const glm::dvec2 start = button.pressed ? button.start : window.cursor - button.drag;
        pointer.began_inside = has_pointer_capture(window) ? is_active_ : area.contains(start);
    }
    pointer.was_down = button.held;
    if (!is_in_use || !pointer.began_inside) return {};
    button.start -= area.origin;
    return button;
}

inline Input::Finger Pane::route_finger(Pointer& pointer, Input::Finger finger, const Area& area) {
    if (finger.pressed || !pointer.was_down) pointer.began_inside = area.contains(finger.position - finger.motion);
    pointer.was_down = finger.down;
    if (!finger.down || !pointer.began_inside) return {};
    finger.position -= area.origin;
    return finger;
}

} // namespace eyepoint
