// Interpolating the orientation, the lens and the focus between two cameras.
#pragma once

#include "../camera/projection.hpp"
#include "../math/rotation.hpp"

namespace eyepoint::detail {

// For values above 0: equal steps of `t` give equal ratios.
inline double interpolate_geometric(double from, double to, double t) { return from * std::pow(to / from, t); }

inline double ease_in_out(double t) { return glm::smoothstep(0.0, 1.0, t); }

// The angles that `camera` would have under another world up.
template <class T> EulerAngles get_angles_about(Camera<T> camera, const Vec3Of<T>& world_up) {
    if (camera.world_up() == world_up) return get_angles(camera);
    const glm::qua<T> orientation = camera.orientation();
    camera.set_world_up(world_up);
    camera.set_orientation(orientation);
    return get_angles(camera);
}

// A change of orientation, or its rate: a yaw about world up, and a rotation vector in view space. In radians.
struct OrientationDelta {
    double yaw = 0;
    glm::dvec3 local{0};

    // The orientation after `fraction` of the change. A pure pitch keeps a roll of exactly 0.
    EulerAngles apply_to(const EulerAngles& from, double fraction) const {
        const EulerAngles yawed{from.yaw + rad(yaw * fraction), from.pitch, from.roll};
        const bool is_pure_pitch = from.roll == Angle() && std::hypot(local.y, local.z) < 1e-12;
        if (is_pure_pitch) return {yawed.yaw, from.pitch + rad(local.x * fraction), {}};
        return rotate_local(yawed, local * fraction);
    }
};

// Turns by yaw and pitch where that keeps the horizon's angle, and otherwise by the shortest rotation.
inline OrientationDelta compute_orientation_delta(const EulerAngles& from, const EulerAngles& to) {
    const glm::dmat3 from_basis = euler_to_matrix(from);
    const glm::dmat3 to_basis = euler_to_matrix(to);
    const auto is_upright = [](const glm::dmat3& basis) {
        const double tolerance = pole_tolerance.radians();
        return std::abs(basis[0].y) < tolerance && basis[1].y > -tolerance;
    };
    const bool is_from_level = from.roll == Angle() || is_upright(from_basis);
    const bool is_to_level = to.roll == Angle() || is_upright(to_basis);
    Angle yaw;
    if (is_from_level && is_to_level) yaw = wrap_angle(get_heading(to_basis) - get_heading(from_basis));
    else if (abs(wrap_angle(to.roll - from.roll)) <= deg(10)) yaw = wrap_angle(to.yaw - from.yaw);
    const glm::dvec3 shortest = compute_rotation_between({from.yaw + yaw, from.pitch, from.roll}, to);
    if (!is_upright(from_basis) || !is_upright(to_basis)) return {yaw.radians(), shortest};

    // From pole to pole, both directions are equally short. Take the one that passes the horizon upright.
    const double pitch_direction = glm::sign(from_basis[2].y - to_basis[2].y);
    return {yaw.radians(), select_nearest_rotation(shortest, {pitch_direction * std::numbers::pi / 2, 0, 0})};
}

// The same between two cameras, about the world up of `to`.
template <class T> OrientationDelta compute_orientation_delta(const Camera<T>& from, const Camera<T>& to) {
    return compute_orientation_delta(get_angles_about(from, to.world_up()), get_angles(to));
}

template <class T> bool changes_projection_type(const Camera<T>& from, const Camera<T>& to) {
    return from.lens().is_orthographic() != to.lens().is_orthographic();
}

// A plane that is fixed at either end is fixed in between, so that it does not jump at that end.
// A change of projection type takes the camera far away, and needs automatic planes.
template <class T> PlaneSettings<T> interpolate_planes(const Camera<T>& from, const Camera<T>& to, double t) {
    if (changes_projection_type(from, to)) return {};
    const auto interpolate_linear = [t](T start, T end) {
        return T(double(start) + (double(end) - double(start)) * t);
    };

    // A geometric near plane and a linear far plane enclose any depth that they enclose at both ends.
    PlaneSettings<T> planes;
    planes.z_near = from.lens().is_orthographic()
                        ? interpolate_linear(from.z_near(), to.z_near())
                        : T(interpolate_geometric(double(from.z_near()), double(to.z_near()), t));
    planes.z_far.reset();
    if (has_far_plane(from) && has_far_plane(to)) planes.z_far = interpolate_linear(from.z_far(), to.z_far());
    planes.is_near_set = !from.lens().has_automatic_near() || !to.lens().has_automatic_near();
    planes.is_far_set = !from.lens().has_automatic_far() || !to.lens().has_automatic_far();
    return planes;
}

// Between the two projection types, the result is a perspective lens whose fov approaches 0 at the orthographic end.
template <class T> Lens<T> interpolate_lens(const Camera<T>& from, const Camera<T>& to, double t) {
    const Lens<T>& a = from.lens();
    const Lens<T>& b = to.lens();
    const auto interpolate_ratio = [t](T start, T end) { return interpolate_geometric(double(start), double(end), t); };
    Lens<T> lens = b;
    if (changes_projection_type(from, to)) {
        // At a thousandth of the fov, the remaining perspective is under a pixel.
        const Lens<T>& perspective = a.is_orthographic() ? b : a;
        const double perspective_weight = glm::max<double>(a.is_orthographic() ? t : 1 - t, 1e-3);
        lens = resize_lens(perspective, double(perspective.height()) * perspective_weight);
    } else if (a.height() != b.height()) {
        lens = resize_lens(b, interpolate_ratio(a.height(), b.height()));
    }
    lens.shift = a.shift + (b.shift - a.shift) * T(t);
    lens.pixel_aspect = T(interpolate_ratio(a.pixel_aspect, b.pixel_aspect));
    if (a.frame_aspect || b.frame_aspect)
        lens.frame_aspect =
            T(interpolate_ratio(a.frame_aspect.value_or(from.aspect()), b.frame_aspect.value_or(to.aspect())));
    return lens.with_planes(interpolate_planes(from, to, t));
}

// Gives `camera` the viewport and the lens at `t`, and a scene that covers both ends.
template <class T>
Result set_interpolated_projection(Camera<T>& camera, const Camera<T>& from, const Camera<T>& to, double t) {
    Result result = camera.set_viewport(glm::mix(glm::dvec2(from.viewport()), glm::dvec2(to.viewport()), t));
    if (result) result = camera.set_lens(interpolate_lens(from, to, t));
    if (result) result = camera.set_scene_bounds(merge_scenes(from.scene_bounds(), to.scene_bounds()));
    return result;
}

// Determines the camera's position for any orientation: `point` must have the view coordinates `view_position`.
struct Anchor {
    glm::dvec3 point, view_position;
};

// Gives `camera` the orientation at the fraction `t` of `delta`, and the position that satisfies `anchor`.
template <class T> Result set_interpolated_pose(Camera<T>& camera, const Camera<T>& from, const OrientationDelta& delta,
                                                double t, const Anchor& anchor) {
    set_angles(camera, delta.apply_to(get_angles_about(from, camera.world_up()), t));
    return set_position(camera, anchor.point - get_basis(camera) * anchor.view_position);
}

// The focus is interpolated, and current, only if it is current at both ends.
template <class T>
void set_interpolated_focus(Camera<T>& camera, const Camera<T>& from, const Camera<T>& to, double t) {
    camera.set_focus(to.focus() ? to.focus() : from.focus());
    if (from.is_focus_current() && to.is_focus_current())
        set_focus_point(camera, glm::mix(get_focus_point(from), get_focus_point(to), t));
    else camera.expire_focus();
}

// Camera::set_view, with a scene that grows to include that of `view`.
template <class T> Result apply_view(Camera<T>& camera, const Camera<T>& view) {
    if (const Result result = camera.set_view(view); !result) return result;
    grow_scene(camera, view.scene_bounds()); // if that is out of range, the scene stays
    return {};
}

} // namespace eyepoint::detail
