// What the mouse, the keys and fingers do to an orbit.
#pragma once

#include "frame.hpp"

#include <optional>

namespace eyepoint {

/// Maps input to the actions of an orbit. It is a plain value: start from a preset, and edit it.
struct Bindings {
    /// What a drag or the wheel does. `fly` is mouse look about the camera's position, while the keys move it.
    enum class Action { none, rotate, pan, zoom, fly };

    /// The actions of the three buttons and the wheel. Under a modifier, an empty one falls back to `plain`.
    struct Mouse {
        std::optional<Action> left{}, right{}, middle{}, wheel{};
    };
    /// The actions without a modifier.
    Mouse plain{Action::rotate, Action::pan, Action::pan, Action::zoom};
    /// The actions under a modifier. Alt takes precedence over Ctrl, and Ctrl over Shift.
    Mouse shift{}, ctrl{}, alt{};
    /// The action of one finger. Two fingers always pan and pinch.
    Action one_finger = Action::rotate;

    /// If false, the wheel zooms toward the pivot, or in a Viewer toward the centre of the view.
    bool zoom_to_cursor = true;
    /// For a drag that zooms: the notches per pixel to the right, and per pixel down.
    glm::dvec2 drag_zoom{0.05, 0.05};
    /// For a wheel that pans or rotates: the pixels per notch.
    double pixels_per_notch = 40;
    /// Turns on Orbit::Controls::pan_level. With either, the keys scroll over the ground.
    bool pan_level = false;
    /// The speed of the keys, in distances to the pivot per second.
    double key_speed = 1;
    /// The factor on that speed while the fast key is held.
    double fast = 4;
    /// Whether two fingers also rotate the scene.
    bool twist = false;

    /// Left rotates; right and middle pan.
    static Bindings viewer() { return {}; }
    /// Middle rotates; with Shift it pans, and with Ctrl it zooms.
    static Bindings blender();
    /// With Alt: left rotates, middle pans and right zooms.
    static Bindings maya();
    /// As maya(), and without Alt middle pans and right flies.
    static Bindings unity();
    /// Left and middle pan over the ground, right rotates, and the keys scroll.
    static Bindings map();

    /// The action of one `member` of Mouse under the modifiers `held`.
    Action action(std::optional<Action> Mouse::* member, const Input::Modifiers& held) const;
};

inline Bindings Bindings::blender() {
    Bindings bindings;
    bindings.plain = {Action::none, Action::none, Action::rotate, Action::zoom};
    bindings.shift.middle = Action::pan;
    bindings.ctrl.middle = Action::zoom;
    bindings.zoom_to_cursor = false;
    bindings.drag_zoom = {0, -0.05};
    return bindings;
}

inline Bindings Bindings::maya() {
    Bindings bindings;
    bindings.plain = {Action::none, Action::none, Action::none, Action::zoom};
    bindings.alt = {Action::rotate, Action::zoom, Action::pan, {}};
    bindings.zoom_to_cursor = false;
    return bindings;
}

inline Bindings Bindings::unity() {
    Bindings bindings = maya();
    bindings.plain.right = Action::fly;
    bindings.plain.middle = Action::pan;
    return bindings;
}

inline Bindings Bindings::map() {
    Bindings bindings;
    bindings.plain = {Action::pan, Action::rotate, Action::pan, Action::zoom};
    bindings.one_finger = Action::pan;
    bindings.pan_level = true;
    bindings.twist = true;
    return bindings;
}

inline Bindings::Action Bindings::action(std::optional<Action> Mouse::* member, const Input::Modifiers& held) const {
    if (held.alt && alt.*member) return *(alt.*member);
    if (held.ctrl && ctrl.*member) return *(ctrl.*member);
    if (held.shift && shift.*member) return *(shift.*member);
    return (plain.*member).value_or(Action::none);
}

} // namespace eyepoint
