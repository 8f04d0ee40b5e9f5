// Step 3 of an orbit's update: moving the camera by the damped part of the pending motion.
#pragma once

#include "../camera/projection.hpp"
#include "state.hpp"

#include <utility>

namespace eyepoint::detail {

// Advances `state` by `dt`. On an error the camera is unchanged, and `state` must be discarded.
template <class T, class Controls>
Result apply_motion(OrbitState& state, Camera<T>& camera, double dt, const Controls& controls) {
    const bool has_delta = state.delta.has_value(); // otherwise only the follow lag moves the camera
    OrbitDelta& delta = has_delta ? *state.delta : state.delta.emplace();
    PivotFrame frame(camera, state.get_pivot(), controls.pan_level);
    const glm::dvec3 old_pivot_offset = frame.basis() * frame.view_position;
    if (delta.start_depth != 0) frame.view_position = {0, 0, std::exchange(delta.start_depth, 0)};

    // Take this frame's part of each motion.
    const double factor = compute_damping_factor(dt, double(controls.half_life), delta.elapsed_seconds);
    const EulerAngles angles =
        delta.rotation.consume_fraction(get_angles(camera), factor, get_rotation_limits(controls));
    const PanZoomDelta step = delta.pan_zoom.consume_fraction(factor);
    const double scale = clamp_zoom_scale(frame, step.scale, controls);
    delta.elapsed_seconds += dt;

    const glm::dvec3 old_lag = state.follow_lag.get_offset();
    state.follow_lag.advance_time(dt, double(controls.follow_half_life));
    state.target_pivot += step.get_translation();
    const glm::dvec3 pivot_step = (old_lag - state.follow_lag.get_offset()) + step.get_translation();
    const glm::dvec3 pivot = state.get_pivot();

    // The pivot keeps its pixel, so its view coordinates only scale. An orthographic camera approaches it too, since a
    // distant position is too coarse for a small view; but not if that would move the scene through a fixed plane.
    const bool keeps_depth = frame.is_orthographic && camera.lens().plane_settings() != PlaneSettings<T>();
    const glm::dvec3 view_position = frame.view_position * glm::dvec3(scale, scale, keeps_depth ? 1 : scale);
    const double distance = glm::length(view_position);
    if (!is_finite(pivot) || !is_within(get_max_abs(pivot) + distance, double(max_magnitude<T>) / 2))
        return Result::refused("the motion must keep the camera in range: within 5e17 (5e149 for double)");
    if (frame.is_orthographic && scale != 1) {
        const Result result = camera.set_lens(resize_lens(camera.lens(), frame.get_zoom_distance() * scale));
        if (!result) return result;
    }

    const bool is_pivot_in_front = frame.is_pivot_in_front();
    set_angles(camera, angles);
    const glm::dvec3 pivot_offset = get_basis(camera) * view_position;
    // A small step is added, so that rounding errors accumulate. For a large one that would lose a short distance.
    const glm::dvec3 camera_step = pivot_step + (old_pivot_offset - pivot_offset);
    if (get_max_abs(camera_step) < distance / 8) camera.translate(Vec3Of<T>(camera_step));
    else camera.set_position(Vec3Of<T>(pivot - pivot_offset));
    if (is_pivot_in_front) set_focus_point(camera, pivot);

    delta.screen_pivot = project_pivot(camera, view_position);
    if (!has_delta || factor == 1) state.delta.reset();
    return {};
}

} // namespace eyepoint::detail
