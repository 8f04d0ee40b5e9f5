// Driving a camera or an orbit with a frame of input. This header includes Input, InputCollector, Pane and Bindings.
#pragma once

#include "camera.hpp"
#include "detail/input/orbit_driver.hpp"
#include "input/bindings.hpp"
#include "input/collector.hpp"
#include "input/frame.hpp"
#include "input/pane.hpp"
#include "orbit.hpp"

namespace eyepoint {

/// Runs one frame of a fly camera, set_viewport and update included. The keys move; a captured mouse, a right drag or
/// one finger rotates; and the wheel or a pinch zooms. `fast` multiplies the speed while the fast key is held.
template <class T> Result drive(Camera<T>& camera, const Input& input, double dt, double fast = 4);

/// Runs one frame of an orbit, set_viewport and update included. `surface` is the point of the scene under the cursor,
/// if known: a drag rotates about the one at its start, and the wheel zooms toward it.
template <class T> Result drive(Orbit<T>& orbit, Camera<T>& camera, const Input& input, double dt,
                                const Bindings& bindings = Bindings::viewer(), std::optional<Vec3Of<T>> surface = {});

// ---- Definitions

template <class T> Result drive(Camera<T>& camera, const Input& input, double dt, double fast) {
    if (!detail::is_non_negative(fast)) return Result::refused("fast must be finite and not negative");
    const detail::Gesture gesture = detail::recognize_gesture(input);
    const glm::dvec2 mouse_look = input.captured ? input.motion : input.right.drag;
    const glm::dvec2 look = gesture.finger_count == 1 ? gesture.motion : mouse_look;
    const double pinch_notches =
        detail::scale_to_notches(gesture.pinch_scale * input.pinch, double(camera.controls.zoom_step));
    const glm::dvec3 axes = input.keys.axes();
    const T speed = camera.controls.speed * (input.keys.fast ? T(fast) : 1);

    Camera<T> next = camera;
    Result result = detail::apply_viewport(next, input.viewport);
    if (result) result = next.move_axes(axes.x, axes.y, axes.z);
    if (result) result = next.rotate(look.x, look.y);
    if (result) result = next.zoom(detail::get_wheel_notches(input) + pinch_notches);
    if (result) result = next.update(dt, speed);
    if (result) camera = next;
    return result;
}

template <class T> Result drive(Orbit<T>& orbit, Camera<T>& camera, const Input& input, double dt,
                                const Bindings& bindings, std::optional<Vec3Of<T>> surface) {
    auto actions = detail::map_input(input, bindings, orbit.controls);
    if (!actions) return actions.error();
    if (surface) actions->grab_point = actions->zoom_point = glm::dvec3(*surface);
    return detail::drive_orbit(orbit, camera, *actions, input.viewport, dt, orbit.controls);
}

} // namespace eyepoint
