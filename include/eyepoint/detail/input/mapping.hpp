// The pure mapping from one frame of Input, under some Bindings, to the actions of an orbit.
#pragma once

#include "../../input/bindings.hpp"
#include "../math/validation.hpp"
#include "gesture.hpp"

#include <expected>

namespace eyepoint::detail {

// While Shift is held, macOS reports a mouse's wheel as horizontal scrolling.
inline double get_wheel_notches(const Input& input) {
    return input.modifiers.shift && is_zero(input.wheel) ? -input.wheel_x : input.wheel;
}

// The wheel notches that magnify by `scale`.
inline double scale_to_notches(double scale, double zoom_step) {
    return is_zero(scale - 1) || zoom_step == 1 ? 0 : std::log(scale) / std::log(zoom_step);
}

// Dear ImGui reports an unknown cursor position as -FLT_MAX.
inline std::optional<glm::dvec2> get_valid_cursor(const glm::dvec2& cursor) {
    return is_in_input_range(cursor) ? std::optional(cursor) : std::nullopt;
}

struct OrbitActions {
    enum class DragEnd { none, click, release };
    bool begins_drag = false;
    bool begins_rotation = false; // that drag rotates
    DragEnd drag_end = DragEnd::none;

    // The points of the scene that a new drag grabs, and that the wheel zooms toward. The caller adds them.
    std::optional<glm::dvec3> grab_point, zoom_point;

    // Drags, in pixels
    glm::dvec2 rotate{0}, pan{0}, look{0};
    std::optional<glm::dvec2> pan_cursor;

    // Zooms, in notches
    double pivot_notches = 0;
    double cursor_notches = 0; // toward `zoom_point` if that is known, and otherwise toward `cursor`
    std::optional<glm::dvec2> cursor;

    // Two fingers
    double pinch_notches = 0;
    Angle twist;
    glm::dvec2 touch_center{0};
    bool is_touch_pan = false; // the scene must stay under the fingers

    // Keys
    glm::dvec3 key_axes{0}; // right, up and forward
    double key_speed = 0;   // in zoom distances per second
    bool is_flying = false; // they move along the view direction, and not over the ground

    bool pan_level = false;

    bool has_motion() const {
        const glm::dvec2 none(0);
        return rotate != none || pan != none || look != none || pivot_notches != 0 || cursor_notches != 0 ||
               pinch_notches != 0 || twist != Angle() || has_key_motion();
    }
    bool has_key_motion() const { return key_axes != glm::dvec3(0) && key_speed != 0; }
};

inline void add_drag(OrbitActions& actions, Bindings::Action action, const glm::dvec2& motion, const glm::dvec2& cursor,
                     const Bindings& bindings) {
    switch (action) {
    case Bindings::Action::rotate: actions.rotate += motion; break;
    case Bindings::Action::zoom: actions.pivot_notches += glm::dot(motion, bindings.drag_zoom); break;
    case Bindings::Action::fly: actions.look += motion; break;
    case Bindings::Action::pan:
        actions.pan += motion;
        if (motion != glm::dvec2(0)) actions.pan_cursor = get_valid_cursor(cursor);
        break;
    case Bindings::Action::none: break;
    }
}

inline void map_buttons(OrbitActions& actions, const Input& input, const Bindings& bindings) {
    using Mouse = Bindings::Mouse;
    std::array<bool, 5> has_moved{}; // indexed by Action: two buttons with the same action count once
    for (const auto& [button, binding] : {std::pair(&input.left, &Mouse::left), std::pair(&input.right, &Mouse::right),
                                          std::pair(&input.middle, &Mouse::middle)}) {
        const Bindings::Action action = bindings.action(binding, button->modifiers.value_or(input.modifiers));
        actions.is_flying |= action == Bindings::Action::fly && button->held;
        if (action == Bindings::Action::none || has_moved[std::size_t(action)]) continue;
        has_moved[std::size_t(action)] = button->drag != glm::dvec2(0);

        actions.begins_drag |= button->pressed;
        actions.begins_rotation |= button->pressed && action == Bindings::Action::rotate;
        add_drag(actions, action, button->drag, input.cursor, bindings);
        if (button->released && !button->held)
            actions.drag_end = button->clicked ? OrbitActions::DragEnd::click : OrbitActions::DragEnd::release;
    }
}

inline void map_wheel(OrbitActions& actions, const Input& input, const Bindings& bindings, double zoom_step) {
    double notches = scale_to_notches(input.pinch, zoom_step);
    const Bindings::Action action = bindings.action(&Bindings::Mouse::wheel, input.modifiers);
    if (action == Bindings::Action::zoom) notches += get_wheel_notches(input);
    else
        add_drag(actions, action, glm::dvec2(-input.wheel_x, input.wheel) * bindings.pixels_per_notch, input.cursor,
                 bindings);

    if (bindings.zoom_to_cursor) actions.cursor_notches += notches;
    else actions.pivot_notches += notches;
    actions.cursor = get_valid_cursor(input.cursor);
}

inline void map_touch(OrbitActions& actions, const Input& input, const Bindings& bindings, double zoom_step) {
    const Gesture gesture = recognize_gesture(input);
    const Bindings::Action action = gesture.finger_count == 1 ? bindings.one_finger : Bindings::Action::pan;
    if (gesture.finger_count == 0 || action == Bindings::Action::none) return;

    actions.begins_drag |= gesture.begins;
    actions.begins_rotation |= gesture.begins && action == Bindings::Action::rotate;
    add_drag(actions, action, gesture.motion, gesture.center, bindings);
    actions.pinch_notches = scale_to_notches(gesture.pinch_scale, zoom_step);
    actions.twist = bindings.twist ? gesture.twist : Angle();
    actions.touch_center = gesture.center;
    actions.is_touch_pan = action == Bindings::Action::pan;
    if (gesture.ends)
        actions.drag_end = input.left.clicked ? OrbitActions::DragEnd::click : OrbitActions::DragEnd::release;
}

template <class Controls>
std::expected<OrbitActions, Result> map_input(const Input& input, const Bindings& bindings, const Controls& controls) {
    const double zoom_step = double(controls.zoom_step);
    OrbitActions actions;
    actions.pan_level = bindings.pan_level || controls.pan_level;
    map_buttons(actions, input, bindings);
    map_wheel(actions, input, bindings, zoom_step);
    map_touch(actions, input, bindings, zoom_step);
    if (!is_finite(actions.rotate + actions.pan + actions.look))
        return std::unexpected(Result::refused("the drag of each button and finger must be finite"));
    if (!is_finite(actions.pivot_notches + actions.cursor_notches + actions.pinch_notches))
        return std::unexpected(Result::refused("the notches of the wheel, a pinch or a drag must be finite"));
    if (!actions.is_flying && !actions.pan_level) return actions;

    if (!is_non_negative(bindings.key_speed) || !is_non_negative(bindings.fast))
        return std::unexpected(Result::refused("bindings.key_speed and fast must be finite and not negative"));
    actions.key_axes = input.keys.axes() * glm::dvec3(1, actions.is_flying ? 1 : 0, 1);
    actions.key_speed = bindings.key_speed * (input.keys.fast ? bindings.fast : 1);
    return actions;
}

} // namespace eyepoint::detail
