// An orbit's yaw and pitch limits, as a viewer's commands and drags obey them.
#pragma once

#include "../input/mapping.hpp"
#include "orbit_access.hpp"

namespace eyepoint::detail {

// The greatest pitch for a rotation about `pivot`. A negative limit is meant to keep the camera above the ground, so it
// also applies to the line of sight to a pivot that is above the view axis.
template <class T> Angle get_max_pitch(const Camera<T>& camera, const glm::dvec3& pivot, const AngleRange& limits) {
    const glm::dvec3 view_position = world_to_view(camera, pivot);
    const bool is_above_axis = view_position.y > 0 && is_in_viewport(camera, view_position);
    if (limits.high >= Angle() || camera.lens().is_orthographic() || !is_above_axis) return limits.high;
    const Angle max_pitch = limits.high - atan2(view_position.y, view_position.z);
    return max_pitch > limits.low ? max_pitch : limits.low;
}

// Rotates the camera about `pivot` to `angles`, or to the nearest that `limits` allows. The pivot keeps its pixel, and
// becomes the focus.
template <class T>
Result turn_about(Camera<T>& camera, const glm::dvec3& pivot, EulerAngles angles, RotationLimits limits) {
    if (const Result result = validate_limits(limits); !result) return result;
    limits.pitch.high = get_max_pitch(camera, pivot, limits.pitch);
    angles.yaw = limits.yaw.clamp_angle(angles.yaw);
    angles.pitch = limits.pitch.clamp_angle(angles.pitch);
    if (angles.yaw != camera.yaw() || angles.pitch != camera.pitch() || angles.roll != camera.roll()) {
        const glm::dvec3 view_position = world_to_view(camera, pivot);
        set_angles(camera, angles);
        if (const Result result = set_position(camera, pivot - get_basis(camera) * view_position); !result)
            return result;
    }
    return set_focus_point(camera, pivot);
}

// Rotates the camera about `pivot` as little as puts it within `limits`.
template <class T> Result turn_into_limits(Camera<T>& camera, const glm::dvec3& pivot, const RotationLimits& limits) {
    return turn_about(camera, pivot, get_angles(camera), limits);
}

// The orbit's controls for one frame, with the pitch limit for each point that may be the pivot in it.
template <class T>
typename Orbit<T>::Controls limit_drag(const Orbit<T>& orbit, const Camera<T>& camera, const OrbitActions& actions) {
    typename Orbit<T>::Controls controls = orbit.controls;
    const AngleRange limits = get_rotation_limits(controls).pitch;
    if (!limits.is_valid() || limits.high >= Angle()) return controls;
    const std::optional<glm::dvec3> grabbed_point =
        actions.begins_drag ? actions.grab_point : OrbitAccess::get_grabbed_point(orbit);
    for (const std::optional<glm::dvec3>& pivot : {std::optional(glm::dvec3(orbit.pivot())), grabbed_point}) {
        const Angle max_pitch = pivot && is_finite(*pivot) ? get_max_pitch(camera, *pivot, limits) : limits.high;
        if (max_pitch < controls.max_pitch) controls.max_pitch = max_pitch;
    }
    return controls;
}

// The limits for a viewer's commands. A trackball has none.
template <class Controls> RotationLimits get_command_limits(const Controls& controls) {
    constexpr AngleRange unlimited{deg(-180), deg(180)};
    return controls.trackball ? RotationLimits{unlimited, unlimited} : get_rotation_limits(controls);
}

} // namespace eyepoint::detail
