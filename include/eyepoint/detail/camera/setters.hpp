// Setting a camera's pose from values in double, and copying its controls.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

template <class T> Result set_position(Camera<T>& camera, const glm::dvec3& position) {
    if (camera.set_position(Vec3Of<T>(position))) return {};
    return Result::refused("the resulting position must be finite and in range: within 1e18 (1e150 for double)");
}

template <class T> void set_angles(Camera<T>& camera, const EulerAngles& angles) {
    camera.set_angles(angles.yaw, angles.pitch, angles.roll);
}

// `right_up_back` must be a rotation.
template <class T> Result set_pose(Camera<T>& camera, const glm::dmat3& right_up_back, const glm::dvec3& position) {
    if (const Result result = set_position(camera, position); !result) return result;
    return camera.set_orientation(glm::qua<T>(glm::quat_cast(right_up_back)));
}

// Copies world up and the angles, bit for bit.
template <class T> void copy_orientation(Camera<T>& destination, const Camera<T>& source) {
    destination.set_world_up(source.world_up());
    destination.set_angles(source.yaw(), source.pitch(), source.roll());
}

// Copies what belongs to the user's input and not to the view: the controls and the held moves.
template <class T> void copy_controls(Camera<T>& destination, const Camera<T>& source) {
    destination.controls = source.controls;
    for (int i = 0; i < 6; ++i) destination.set_move_held(Direction(i), source.is_move_held(Direction(i)));
}

} // namespace eyepoint::detail
