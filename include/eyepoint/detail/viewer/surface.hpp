// The caller's surface under the cursor is a hint: it may be the background, or ground far from the model.
#pragma once

#include "../input/mapping.hpp"
#include "../orbit/pivot_frame.hpp"
#include "subject.hpp"

#include <utility>

namespace eyepoint::detail {

// How deep a surface outside the scene may be, in depths of the pivot. One notch then covers under a fifth of the way
// to the pivot, and a pan moves the model at most 4 times as far as the cursor.
constexpr double max_zoom_depth_ratio = 2;
constexpr double max_pan_depth_ratio = 4;

// Whether `surface` is within 1% of the far plane, as a point from a cleared depth buffer is.
template <class T> bool is_background(const Camera<T>& camera, const glm::dvec3& surface) {
    const double z_far = get_far_distance(camera);
    return get_view_depth(camera, surface) >= z_far - (z_far - double(camera.z_near())) / 100;
}

// Whether `surface` is in the scene's box, within the error of a point from a depth buffer. True without a scene.
template <class T> bool is_on_model(const Camera<T>& camera, const glm::dvec3& surface) {
    const std::optional<Box<double>> box = get_scene_box(camera);
    if (!box) return true;
    const double tolerance =
        double(camera.scene()->radius) / 100 + get_pixel_size(camera, get_view_depth(camera, surface));
    return glm::distance(surface, glm::clamp(surface, box->min, box->max)) <= tolerance;
}

// `surface`, or the point on its line of sight at `max_ratio` times the depth of the model at `pivot`.
// On a map, where the pivot plane is the ground itself, a deeper surface counts as none.
template <class T> std::optional<glm::dvec3> limit_depth(const Camera<T>& camera, const glm::dvec3& surface,
                                                         const glm::dvec3& pivot, double max_ratio, bool pan_level) {
    const glm::dvec3 view_position = world_to_view(camera, surface);
    const double max_depth = max_ratio * get_view_depth(camera, find_scene_pivot(camera, pivot));
    if (view_position.z <= max_depth) return surface;
    if (pan_level) return {};
    return view_to_world(camera, view_position * (max_depth / view_position.z));
}

// The point that a new drag grabs outside the model.
template <class T> std::optional<glm::dvec3> select_ground_grab(const Camera<T>& camera, const glm::dvec3& surface,
                                                                const glm::dvec3& pivot, const OrbitActions& actions) {
    if (actions.begins_rotation) return {};
    const std::optional<glm::dvec3> point = limit_depth(camera, surface, pivot, max_pan_depth_ratio, actions.pan_level);
    if (!point) return {};
    // A pan needs only the depth, so the pivot keeps its pixel for the next rotation.
    const PivotFrame frame(camera, pivot, actions.pan_level);
    return pivot + frame.compute_translation_to_depth(world_to_view(camera, *point));
}

// Gives `actions` the points that a drag grabs and that the wheel zooms toward.
template <class T>
void add_surface(OrbitActions& actions, const Camera<T>& camera, const glm::dvec3& pivot, const glm::dvec3& surface) {
    const bool is_valid = is_in_range(Vec3Of<T>(surface)); // the orbit reports an invalid one
    if (is_valid && is_background(camera, surface)) return;
    if (!is_valid || is_on_model(camera, surface)) {
        actions.grab_point = actions.zoom_point = surface;
    } else if (!camera.lens().is_orthographic()) { // an orthographic pan or zoom needs no depth
        actions.grab_point = select_ground_grab(camera, surface, pivot, actions);
        actions.zoom_point = limit_depth(camera, surface, pivot, max_zoom_depth_ratio, actions.pan_level);
    }
}

// The point of the model that `actions` zooms in on. As the pivot, it stays in view through a turn.
template <class T> std::optional<glm::dvec3> find_zoomed_detail(const OrbitActions& actions, const Camera<T>& camera) {
    const std::optional<glm::dvec3>& point = actions.zoom_point;
    const bool is_detail = actions.cursor_notches > 0 && point && is_finite(*point) && is_on_model(camera, *point);
    return is_detail ? point : std::nullopt;
}

// Directs a zoom that has no cursor at `pixel`, since a drag may have left the pivot anywhere on the screen.
inline void aim_zoom_at_pixel(OrbitActions& actions, const glm::dvec2& pixel) {
    if (actions.pivot_notches == 0 || actions.cursor_notches != 0) return;
    actions.cursor_notches = std::exchange(actions.pivot_notches, 0);
    actions.cursor = pixel;
    actions.zoom_point.reset();
}

// Where the line of sight through `pixel` enters the scene's box. Empty from inside the box.
template <class T> std::optional<glm::dvec3> find_scene_entry(const Camera<T>& camera, const glm::dvec2& pixel) {
    const std::optional<Box<double>> box = get_scene_box(camera);
    const double start_depth = camera.lens().is_orthographic() ? double(camera.z_near()) : 0;
    const glm::dvec3 origin = view_to_world(camera, pixel_to_view(camera, pixel, start_depth));
    if (!box || contains_point(*box, origin)) return {};
    const glm::dvec3 step = pixel_to_view(camera, pixel, 1) - pixel_to_view(camera, pixel, 0);
    const Ray<double> ray{origin, glm::normalize(get_basis(camera) * step)};
    return intersect(ray, *box).transform([&](double distance) { return ray.get_point(distance); });
}

} // namespace eyepoint::detail
