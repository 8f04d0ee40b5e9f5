// The focus, the scene, and keeping a subject between fixed clip planes. The automatic planes are in camera.hpp.
#pragma once

#include "view_space.hpp"

namespace eyepoint::detail {

// The smallest sphere around both.
template <class T> Sphere<T> merge_spheres(const Sphere<T>& a, const Sphere<T>& b) {
    const glm::dvec3 center_a(a.center), center_b(b.center);
    const double radius_a = double(a.radius), radius_b = double(b.radius);
    const double distance = glm::distance(center_a, center_b);
    constexpr double tolerance = 1e-5; // without it, merging the same sphere repeatedly would grow the result
    if (distance + radius_b <= radius_a * (1 + tolerance)) return a;
    if (distance + radius_a <= radius_b) return b;

    // The centre is rounded to T first, and the radius measured from there.
    const double exact_radius = (distance + radius_a + radius_b) / 2;
    const Vec3Of<T> center(glm::mix(center_a, center_b, (exact_radius - radius_a) / distance));
    const double radius = glm::max<double>(glm::distance(glm::dvec3(center), center_a) + radius_a,
                                           glm::distance(glm::dvec3(center), center_b) + radius_b);
    return {center, T(radius)};
}

// Bounds around both scenes.
template <class T> std::optional<SceneBounds<T>> merge_scenes(const std::optional<SceneBounds<T>>& a,
                                                              const std::optional<SceneBounds<T>>& b) {
    if (!a || !b) return a ? a : b;
    return SceneBounds<T>{merge_spheres(a->sphere, b->sphere), glm::min<3, T>(a->min, b->min),
                          glm::max<3, T>(a->max, b->max)};
}

// Extends the camera's scene to include `bounds`.
template <class T> Result grow_scene(Camera<T>& camera, const std::optional<SceneBounds<T>>& bounds) {
    return camera.set_scene_bounds(merge_scenes(camera.scene_bounds(), bounds));
}

// The centre of the focus, or the position if there is none.
template <class T> glm::dvec3 get_focus_point(const Camera<T>& camera) {
    return glm::dvec3(camera.focus() ? camera.focus()->center : camera.position());
}

// Makes `point` the current focus. It keeps the radius of the last fit, on which get_min_distance() depends.
template <class T> Result set_focus_point(Camera<T>& camera, const glm::dvec3& point) {
    return camera.set_focus({Vec3Of<T>(point), camera.focus() ? camera.focus()->radius : 0});
}

// Makes each fixed plane automatic if it clips the depths from `front_extent` before `point` to `back_extent` behind.
template <class T> Result make_planes_automatic_if_clipping(Camera<T>& camera, const glm::dvec3& point,
                                                            double front_extent = 0, double back_extent = 0) {
    const Lens<T>& lens = camera.lens();
    PlaneSettings<T> planes = lens.plane_settings();
    const double depth = get_view_depth(camera, point);
    const bool near_clips = planes.is_near_set && depth - front_extent < double(camera.z_near());
    const bool far_clips = planes.is_far_set && depth + back_extent > get_far_distance(camera);
    if (!near_clips && !far_clips) return {};

    // A subject beyond the far plane may also be too far for the near plane: a 24-bit step would exceed a pixel.
    const double min_precise_near = depth * double(camera.focal_length().y) / (4 * depth_step_count);
    const bool near_causes_z_fighting =
        far_clips && !lens.is_orthographic() && double(camera.z_near()) < min_precise_near;
    if (near_clips || near_causes_z_fighting) planes.is_near_set = false;
    if (far_clips) planes.is_far_set = false;
    return camera.set_lens(lens.with_planes(planes));
}

// Fixes both planes where they are, for a derived view that must share its depth values with the original.
template <class T> Result freeze_clip_planes(Camera<T>& camera) {
    return camera.set_clip_planes(camera.z_near(), camera.z_far());
}

} // namespace eyepoint::detail
