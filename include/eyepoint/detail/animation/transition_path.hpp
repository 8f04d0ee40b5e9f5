// The path of a transition between two cameras: how it rotates, and which point it zooms on.
#pragma once

#include "interpolation.hpp"

namespace eyepoint::detail {

// The fraction of the distance from `from` to `to` that interpolate_geometric() has covered at `t`.
// During a zoom, a translation with this progress has a constant speed on the screen.
inline double compute_geometric_progress(double from, double to, double t) {
    if (std::abs(to - from) <= 1e-6 * std::abs(from)) return t;
    return (interpolate_geometric(from, to, t) - from) / (to - from);
}

// The height of the viewport at `depth`, in world units.
template <class T> double get_view_height(const Camera<T>& camera, double depth) {
    return get_perspective_scale(camera, depth) * double(camera.viewport().y) / double(camera.focal_length().y);
}

// The point whose size on the screen changes geometrically. It may differ between the two ends.
struct ZoomTarget {
    struct End {
        glm::dvec3 point{0};
        double depth = 0;
        double view_height = 0; // at that depth
    };
    End start, end;

    double compute_progress(double t) const {
        return compute_geometric_progress(start.view_height, end.view_height, t);
    }
    glm::dvec3 interpolate_point(double t) const {
        return start.point + (end.point - start.point) * compute_progress(t);
    }
};

// Empty unless both points are projectable.
template <class T> std::optional<ZoomTarget> make_zoom_target(const Camera<T>& from, const Camera<T>& to,
                                                              const glm::dvec3& start, const glm::dvec3& end) {
    const auto make_end = [](const Camera<T>& camera, const glm::dvec3& point) {
        const double depth = get_view_depth(camera, point);
        return ZoomTarget::End{point, depth, get_view_height(camera, depth)};
    };
    const ZoomTarget target{make_end(from, start), make_end(to, end)};
    if (target.start.view_height > 0 && target.end.view_height > 0) return target;
    return {};
}

// The points on the two view axes at which both viewports have the same height in world units, as in a dolly zoom.
template <class T> std::optional<ZoomTarget> find_dolly_zoom_target(const Camera<T>& from, const Camera<T>& to) {
    const auto get_axis_point = [](const Camera<T>& camera, double depth) {
        return view_to_world(camera, {0, 0, depth});
    };
    const double from_height = get_view_height(from, 1);
    const double to_height = get_view_height(to, 1);
    double from_depth = 0;
    double to_depth = 0;
    if (from.lens().is_orthographic()) {
        to_depth = from_height / to_height;
        from_depth = get_view_depth(from, get_axis_point(to, to_depth));
    } else if (to.lens().is_orthographic()) {
        from_depth = to_height / from_height;
        to_depth = get_view_depth(to, get_axis_point(from, from_depth));
    } else {
        // The fov must widen as the camera moves forward, or narrow as it moves back.
        const double forward_distance = get_view_depth(from, glm::dvec3(to.position()));
        const double height_change = to_height - from_height;
        if (forward_distance * height_change <= 0 || std::abs(height_change) < 1e-3 * from_height) return {};
        from_depth = forward_distance * to_height / height_change;
        to_depth = forward_distance * from_height / height_change;
    }
    return make_zoom_target(from, to, get_axis_point(from, from_depth), get_axis_point(to, to_depth));
}

// The first candidate that both ends can project: the pivot, the focus of `to`, that of `from`, or a dolly zoom's.
template <class T> std::optional<ZoomTarget> find_zoom_target(const Camera<T>& from, const Camera<T>& to,
                                                              const std::optional<Vec3Of<T>>& pivot) {
    const auto get_center = [](const Sphere<T>& sphere) { return sphere.center; };
    for (const std::optional<Vec3Of<T>>& point :
         {pivot, to.focus().transform(get_center), from.focus().transform(get_center)}) {
        if (!point) continue;
        if (const auto target = make_zoom_target(from, to, glm::dvec3(*point), glm::dvec3(*point))) return target;
    }
    return find_dolly_zoom_target(from, to);
}

struct TransitionPath {
    OrientationDelta rotation;
    std::optional<ZoomTarget> zoom_target;
};

template <class T>
TransitionPath make_transition_path(const Camera<T>& from, const Camera<T>& to, const std::optional<Vec3Of<T>>& pivot) {
    return {compute_orientation_delta(from, to), find_zoom_target(from, to, pivot)};
}

// Adapts `path` to a goal that has moved. The zoom target moves with the goal, and the rotation keeps its direction
// even past 180 degrees.
template <class T> TransitionPath retarget_path(const TransitionPath& path, const Camera<T>& from,
                                                const Camera<T>& old_goal, const Camera<T>& new_goal) {
    // Headings about different world ups cannot be compared.
    const auto get_camera_heading = [&](const Camera<T>& camera) {
        return get_heading(euler_to_matrix(get_angles_about(camera, new_goal.world_up())));
    };
    const EulerAngles start = get_angles_about(from, new_goal.world_up());
    const Angle yaw = rad(path.rotation.yaw) + wrap_angle(get_camera_heading(new_goal) - get_camera_heading(old_goal));
    const glm::dvec3 shortest =
        compute_rotation_between({start.yaw + yaw, start.pitch, start.roll}, get_angles(new_goal));
    const OrientationDelta rotation{yaw.radians(), select_nearest_rotation(shortest, path.rotation.local)};
    if (!path.zoom_target) return {rotation, {}};

    const glm::dvec3 end = view_to_world(new_goal, world_to_view(old_goal, path.zoom_target->end.point));
    return {rotation, make_zoom_target(from, new_goal, path.zoom_target->start.point, end)};
}

// The depth of `point` from which a perspective camera shows all that `camera` shows in front of it; 0 if unknown.
template <class T> double get_unclipped_depth(const Camera<T>& camera, const glm::dvec3& point) {
    if (!camera.lens().is_orthographic()) return get_view_depth(camera, point);
    const std::optional<Sphere<T>> scene = camera.scene();
    return scene ? 1.1 * (glm::distance(point, glm::dvec3(scene->center)) + double(scene->radius)) : 0;
}

// Returns the depth at which the zoom target has its size for `t`, under the perspective lens of `camera`.
// Between projection types it first narrows that lens, as far as keeps the camera from entering the scene.
template <class T> double apply_dolly_zoom(Camera<T>& camera, const Camera<T>& from, const Camera<T>& to,
                                           const ZoomTarget& target, double t) {
    const double view_height = interpolate_geometric(target.start.view_height, target.end.view_height, t);
    const double depth = view_height / get_view_height(camera, 1);
    if (!changes_projection_type(from, to)) return depth;

    const double start = get_unclipped_depth(from, target.start.point);
    const double end = get_unclipped_depth(to, target.end.point);
    const double min_depth = start > 0 && end > 0 ? interpolate_geometric(start, end, t) : 0;
    if (depth >= min_depth) return depth;
    const Lens<T> narrower = resize_lens(camera.lens(), double(camera.lens().height()) * depth / min_depth);
    return camera.set_lens(narrower) ? min_depth : depth;
}

// The view at 0 < t < 1. Empty if the path leaves the range of T.
template <class T> std::optional<Camera<T>> evaluate_path(const Camera<T>& from, const Camera<T>& to,
                                                          const TransitionPath& path,
                                                          const std::optional<Vec3Of<T>>& pivot, double t) {
    Camera<T> camera = to;
    if (!set_interpolated_projection(camera, from, to, t)) return {};

    // Select the anchor point: the zoom target if it is the pivot or the projection type changes, otherwise the pivot,
    // otherwise the camera position.
    const std::optional<ZoomTarget>& target = path.zoom_target;
    const bool is_anchored_on_target =
        target && (changes_projection_type(from, to) || (pivot && target->start.point == glm::dvec3(*pivot)));
    const glm::dvec3 start = is_anchored_on_target ? target->start.point : glm::dvec3(pivot.value_or(from.position()));
    const glm::dvec3 end = is_anchored_on_target ? target->end.point : glm::dvec3(pivot.value_or(to.position()));

    // Translate at the rate of the zoom: by the target's size, or by its depth where only the position can zoom.
    double progress = t;
    if (target && (is_anchored_on_target || to.lens().is_orthographic())) progress = target->compute_progress(t);
    else if (target) progress = compute_geometric_progress(target->start.depth, target->end.depth, t);

    Anchor anchor{.point = start + (end - start) * progress,
                  .view_position = glm::mix(world_to_view(from, start), world_to_view(to, end), progress)};
    if (is_anchored_on_target && !camera.lens().is_orthographic())
        anchor.view_position.z = apply_dolly_zoom(camera, from, to, *target, t);
    if (!set_interpolated_pose(camera, from, path.rotation, t, anchor)) return {};
    set_interpolated_focus(camera, from, to, progress);
    if (is_anchored_on_target) set_focus_point(camera, anchor.point);
    return camera;
}

// The view at any `t`. Outside 0..1, and where the path leaves the range of T, it is that of the nearer end.
template <class T> Camera<T> evaluate_path_clamped(const Camera<T>& from, const Camera<T>& to,
                                                   const TransitionPath& path, const std::optional<Vec3Of<T>>& pivot,
                                                   double t) {
    if (t > 0 && t < 1)
        if (const std::optional<Camera<T>> view = evaluate_path(from, to, path, pivot, t)) return *view;
    return t < 0.5 ? from : to;
}

} // namespace eyepoint::detail
