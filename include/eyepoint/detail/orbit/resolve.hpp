// Step 2 of an orbit's update: resolving its input against the camera, to a new pivot and a delta.
#pragma once

#include "input.hpp"
#include "state.hpp"

namespace eyepoint::detail {

// A grabbed point may be invisible by now: a transition may have moved the camera since the press, and a raycast from
// inside a box returns the camera's position.
template <class T> bool can_become_pivot(const Camera<T>& camera, const glm::dvec3& point) {
    const glm::dvec3 view_position = world_to_view(camera, point);
    return view_position.z >= double(camera.z_near()) && is_in_viewport(camera, view_position);
}

// Moves the pivot to a followed or a dragged point, and keeps the pending pan and zoom valid for a replaced pivot.
template <class T, class Controls>
void resolve_pivot(OrbitState& state, const PivotInput& input, const Camera<T>& camera, const Controls& controls) {
    const glm::dvec3 old_pivot = input.replaced_pivot.value_or(state.get_pivot());
    if (input.follow_target) {
        const glm::dvec3 target = clamp_pivot(state.target_pivot, *input.follow_target, controls.pivot_bounds);
        state.follow_lag.add_step(target - state.target_pivot);
        state.target_pivot = target;
        return; // the pending translation is discarded
    }
    if (input.dragged_point && can_become_pivot(camera, *input.dragged_point)) {
        state.target_pivot = *input.dragged_point;
        state.follow_lag.clear_offset();
    }
    if (state.delta && state.get_pivot() != old_pivot)
        state.delta->pan_zoom.rebase_to_pivot(state.delta->screen_pivot,
                                              PivotFrame(camera, state.get_pivot(), controls.pan_level));
}

// The point in the world that the notches zoom toward, if the caller gave one or controls.zoom_bounds requires one.
template <class T, class Controls> std::optional<glm::dvec3>
select_zoom_point(const ZoomInput& input, const PivotFrame<T>& frame, const Controls& controls) {
    if (input.notches == 0) return {};
    std::optional<glm::dvec3> point = input.point;
    if (!point && controls.zoom_bounds && input.cursor_notches > 0)
        point = frame.find_zoom_point(Box<double>(*controls.zoom_bounds), input.get_mean_cursor());
    if (point && !is_projectable(frame.camera, get_view_depth(frame.camera, *point) - frame.tolerance)) return {};
    return point;
}

// Moves the pivot, in `state` and `frame`, to the depth of the zoom point, or into view if the input needs it there.
template <class T, class Controls> void adjust_pivot_depth(OrbitState& state, const OrbitInput& input,
                                                           const std::optional<glm::dvec3>& zoom_point,
                                                           PivotFrame<T>& frame, const Controls& controls) {
    if (zoom_point) {
        glm::dvec3 translation = frame.compute_translation_to_depth(world_to_view(frame.camera, *zoom_point));
        if (controls.infinite_dolly && !frame.is_orthographic) { // the pivot stays beyond a surface that is nearer
            const glm::dvec3 offset = frame.basis() * frame.view_position + translation;
            const double shortfall = frame.get_min_zoom_distance(controls.min_distance) - glm::length(offset);
            if (shortfall > 0) translation += try_normalize(offset).value_or(frame.basis()[2]) * shortfall;
        }
        state.target_pivot = clamp_pivot(state.target_pivot, state.target_pivot + translation, controls.pivot_bounds);
        frame.set_pivot(state.get_pivot());
    } else if ((input.zoom.notches != 0 || input.rotation.has_motion()) && frame.is_pivot_out_of_view()) {
        state.target_pivot += frame.compute_translation_to_depth({0, 0, frame.get_axial_zoom_distance()});
        frame.set_pivot(state.get_pivot());
        if (state.delta) state.delta->pan_zoom.clear_screen_translation();
    }
}

// `drag` is in pixels, and includes inertia.
template <class Controls> void resolve_rotation(RotationDelta& delta, const RotationInput& input,
                                                const glm::dvec2& drag, const EulerAngles& current,
                                                const Controls& controls) {
    const RotationLimits limits = get_rotation_limits(controls);
    if (input.target) delta.set_target(current, input.target->yaw, input.target->pitch, limits);
    const Angle left = input.yaw - controls.sensitivity * drag.x;
    const Angle up = input.pitch - controls.sensitivity * drag.y;
    if (left == Angle() && up == Angle()) return;
    if (controls.trackball) delta.add_local(current, left, up, {});
    else delta.add_yaw_pitch(current, left, up, limits);
}

// From the pivot to the centre of a zoom to the cursor. The notches without a cursor zoom about the pivot, at offset 0.
template <class T> glm::dvec3 compute_cursor_offset(const ZoomInput& input, const PivotFrame<T>& frame) {
    if (input.cursor_notches == 0) return glm::dvec3(0);
    const std::optional<glm::dvec3> offset = frame.intersect_pivot_plane(input.get_mean_cursor());
    return offset.value_or(glm::dvec3(0)) * (input.cursor_notches / input.notches);
}

// `zoom_offset` is from the pivot to the zoom point, if there is one.
template <class T, class Controls> void resolve_zoom(OrbitDelta& delta, const ZoomInput& input,
                                                     const std::optional<glm::dvec3>& zoom_offset, PivotFrame<T> frame,
                                                     const Controls& controls) {
    // A factor of e^200 spans any two distances that matter, and cannot overflow.
    const double log_scale = glm::clamp(-input.notches * std::log(double(controls.zoom_step)), -200.0, 200.0);

    // A camera at the pivot has no distance to scale, so a zoom out starts from the near plane's distance.
    if (frame.is_camera_at_pivot() && (log_scale > 0 || input.distance)) {
        delta.start_depth = glm::max<double>(double(frame.camera.z_near()), frame.get_min_precise_distance());
        frame.view_position = {0, 0, delta.start_depth};
    }
    PanZoomDelta& pan_zoom = delta.pan_zoom;
    if (input.distance) pan_zoom.scale = clamp_zoom_scale(frame, *input.distance / frame.get_zoom_distance(), controls);
    if (input.notches == 0) return;

    const double requested_scale = pan_zoom.scale * std::exp(log_scale);
    const double scale = clamp_zoom_scale(frame, requested_scale, controls);
    const glm::dvec3 center_offset = zoom_offset ? *zoom_offset : compute_cursor_offset(input, frame);
    if (zoom_offset) pan_zoom.zoom_about_point(center_offset, scale);
    else pan_zoom.zoom_about_pixel(center_offset, scale);

    // The part of the zoom beyond min_distance becomes a translation, at the speed that the zoom had there.
    if (controls.infinite_dolly && !frame.is_orthographic && requested_scale < scale) {
        const glm::dvec3 direction =
            try_normalize(frame.basis() * frame.view_position + center_offset).value_or(frame.basis()[2]);
        const double distance = frame.get_min_zoom_distance(controls.min_distance) * std::log(scale / requested_scale);
        pan_zoom.pan_translation += direction * distance;
    }
}

// A twist is about world up on a ground plane, and otherwise about the view axis.
template <class T, class Controls>
void resolve_twist(OrbitDelta& delta, const TwistInput& input, const PivotFrame<T>& frame, const Controls& controls) {
    const EulerAngles current = get_angles(frame.camera);
    const glm::dmat3 before = euler_to_matrix(delta.rotation.get_angles_at(current, 1));
    if (frame.uses_ground_plane) {
        const bool is_looking_down = glm::dot(frame.camera.front(), frame.camera.world_up()) < 0;
        delta.rotation.add_yaw_pitch(current, is_looking_down ? -input.angle : input.angle, {},
                                     get_rotation_limits(controls));
    } else {
        delta.rotation.add_local(current, {}, {}, -input.angle);
    }
    const glm::dmat3 after = euler_to_matrix(delta.rotation.get_angles_at(current, 1));

    // That rotation is about the pivot. Add the translation that keeps the point under the cursor on its pixel.
    const glm::dmat3 view_to_world(frame.basis()[0], frame.basis()[1], -frame.basis()[2]);
    const glm::dmat3 rotation = view_to_world * glm::transpose(before) * after * glm::transpose(view_to_world);
    const glm::dvec3 offset = frame.intersect_pivot_plane(input.cursor).value_or(glm::dvec3(0)) * delta.pan_zoom.scale;
    delta.pan_zoom.pan_translation += offset - rotation * offset;
}

// Adds `input` to `state`.
template <class T, class Controls> void resolve_input(OrbitState& state, const OrbitInput& input,
                                                      const Camera<T>& camera, double dt, const Controls& controls) {
    // The pivot. A followed point is the pivot at any depth.
    const bool is_following = input.pivot.follow_target.has_value();
    resolve_pivot(state, input.pivot, camera, controls);
    PivotFrame frame(camera, state.get_pivot(), controls.pan_level);
    const std::optional<glm::dvec3> zoom_point = select_zoom_point(input.zoom, frame, controls);
    if (!is_following) adjust_pivot_depth(state, input, zoom_point, frame, controls);

    // The drag, with inertia. New input stops the inertia.
    DragDelta drag{.rotation = input.rotation.drag};
    if (input.pan.drag != glm::dvec2(0)) {
        const double pending_scale = state.delta ? state.delta->pan_zoom.scale : 1;
        drag.translation = frame.compute_pan_translation(input.pan.drag, input.pan.cursor) * pending_scale;
    }
    if (input.has_motion()) state.inertia.clear_velocity();
    if (controls.coast_half_life > 0 || state.inertia.is_active())
        drag = drag + state.inertia.advance_frame(drag, input.ends_drag, dt, double(controls.coast_half_life));

    // The delta.
    if (input.has_motion() || drag != DragDelta()) {
        OrbitDelta& delta = state.delta ? *state.delta : state.delta.emplace();
        const glm::dvec3 pivot = state.target_pivot;
        delta.pan_zoom.world_translation += input.pan.translation;
        delta.pan_zoom.pan_translation += drag.translation;
        resolve_rotation(delta.rotation, input.rotation, drag.rotation, get_angles(camera), controls);
        if (input.zoom.has_motion())
            resolve_zoom(delta, input.zoom, zoom_point ? std::optional(*zoom_point - pivot) : std::nullopt, frame,
                         controls);
        if (input.twist.angle != Angle()) resolve_twist(delta, input.twist, frame, controls);
        delta.elapsed_seconds = 0;
    }
    if (!state.delta) return;
    PanZoomDelta& pan_zoom = state.delta->pan_zoom;
    if (is_following) pan_zoom = {.scale = pan_zoom.scale};
    pan_zoom.clamp_translation(state.target_pivot, controls.pivot_bounds);
}

} // namespace eyepoint::detail
