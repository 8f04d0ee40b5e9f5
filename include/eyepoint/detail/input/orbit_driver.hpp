// Runs one frame of an orbit from the actions of map_input().
#pragma once

#include "../../orbit.hpp"
#include "mapping.hpp"

namespace eyepoint::detail {

// A minimised window is not an error: the camera keeps its last size.
template <class T> Result apply_viewport(Camera<T>& camera, const glm::dvec2& size) {
    const bool is_minimised = is_non_negative(size.x) && is_non_negative(size.y) && (size.x == 0 || size.y == 0);
    return is_minimised ? Result() : camera.set_viewport(size);
}

// Mouse look about the camera's position. The pivot keeps its view coordinates.
template <class T> Result apply_look(Orbit<T>& orbit, Camera<T>& camera, const glm::dvec2& look) {
    if (look == glm::dvec2(0)) return {};
    if (camera.lens().is_orthographic()) return orbit.rotate(look.x, look.y); // its position is arbitrary
    const glm::dvec3 view_position = world_to_view(camera, glm::dvec3(orbit.pivot()));
    if (const Result result = camera.rotate(look.x, look.y); !result) return result;
    return orbit.set_pivot(Vec3Of<T>(view_to_world(camera, view_position)));
}

template <class T> Result apply_keys(Orbit<T>& orbit, const Camera<T>& camera, const OrbitActions& actions, double dt) {
    if (!actions.has_key_motion()) return {};
    const glm::dvec3 right(camera.right());
    const glm::dvec3 world_up(camera.world_up());
    glm::dmat3 axes(project_to_ground_plane(camera, right), world_up, glm::cross(world_up, right));
    if (actions.is_flying) axes = {right, world_up, glm::dvec3(camera.front())};
    else if (is_looking_horizontally(camera)) axes = {right, world_up, glm::dvec3(camera.up())};

    const glm::dvec3 direction = try_normalize(axes * actions.key_axes).value_or(glm::dvec3(0));
    // Over the ground, the speed must not depend on where on the screen a drag has left the pivot.
    const double distance = PivotFrame(camera, glm::dvec3(orbit.pivot()), !actions.is_flying).get_axial_zoom_distance();
    return orbit.translate(Vec3Of<T>(direction * (distance * actions.key_speed * dt)));
}

template <class T> Result apply_zoom(Orbit<T>& orbit, const OrbitActions& actions) {
    if (const Result result = orbit.zoom(actions.pivot_notches); !result) return result;
    if (actions.cursor_notches == 0) return {};
    if (actions.zoom_point) return orbit.zoom_toward(actions.cursor_notches, Vec3Of<T>(*actions.zoom_point));
    if (actions.cursor) return orbit.zoom(actions.cursor_notches, Vec2Of<T>(*actions.cursor));
    return orbit.zoom(actions.cursor_notches);
}

// Makes the orbit's calls for `actions`. After an error, both `orbit` and `camera` must be discarded.
template <class T> Result apply_actions(Orbit<T>& orbit, Camera<T>& camera, const OrbitActions& actions, double dt) {
    const glm::dvec2& pan = actions.pan;
    const Vec2Of<T> touch_center(actions.touch_center);
    Result result = actions.begins_drag ? orbit.grab(std::optional<Vec3Of<T>>(actions.grab_point)) : Result();
    if (result) result = orbit.rotate(actions.rotate.x, actions.rotate.y);
    if (result)
        result = actions.pan_cursor ? orbit.pan(pan.x, pan.y, Vec2Of<T>(*actions.pan_cursor)) : orbit.pan(pan.x, pan.y);
    if (result) result = apply_look(orbit, camera, actions.look);
    if (result) result = apply_keys(orbit, camera, actions, dt);
    if (result) result = apply_zoom(orbit, actions);
    if (result) result = orbit.zoom(actions.pinch_notches, touch_center);
    if (result && actions.twist != Angle()) result = orbit.twist(actions.twist, touch_center);

    if (actions.drag_end == OrbitActions::DragEnd::release) orbit.release();
    if (actions.drag_end == OrbitActions::DragEnd::click) orbit.grab(); // a click does not start inertia
    return result;
}

// An error changes nothing, except that motion which leaves the range is discarded, as in Orbit::update.
template <class T> Result drive_orbit(Orbit<T>& orbit, Camera<T>& camera, const OrbitActions& actions,
                                      const glm::dvec2& viewport, double dt, typename Orbit<T>::Controls controls) {
    Camera<T> next_camera = camera;
    Orbit<T> next_orbit = orbit;
    Result result = validate_dt(dt);
    if (result) result = apply_viewport(next_camera, viewport);
    if (result) result = apply_actions(next_orbit, next_camera, actions, dt);
    if (!result) return result;

    controls.pan_level = actions.pan_level;
    if (actions.is_touch_pan) {
        controls.half_life = 0;
        controls.zoom_bounds.reset();
    }
    result = next_orbit.update(next_camera, dt, controls);
    if (!result) {
        if (!next_orbit.moving()) orbit.stop();
        return result;
    }
    orbit = next_orbit;
    camera = next_camera;
    return {};
}

} // namespace eyepoint::detail
