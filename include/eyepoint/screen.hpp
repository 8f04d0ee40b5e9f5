// Boxes and lines in screen space: for overlays, gizmos, level of detail and shadow cascades.
#pragma once

#include "frustum.hpp"

namespace eyepoint {

/// A rectangle in pixels.
template <class T = float> struct Rect {
    /// The top left corner.
    glm::vec<2, T> min;
    /// The bottom right corner.
    glm::vec<2, T> max;
};

using Rectf = Rect<float>;
using Rectd = Rect<double>;

/// Clips the segment from `a` to `b` at the near plane, and projects its ends as Camera::project does.
/// They may lie outside the viewport. Empty if all of it is clipped, or for a number that is not finite.
template <class T>
std::optional<std::array<Vec3Of<T>, 2>> project_segment(const Camera<T>& camera, Vec3Of<T> a, Vec3Of<T> b);

/// Clips `box` at the near plane, and returns its bounding rectangle, which may extend outside the viewport.
/// Empty if all of it is clipped, or for a number that is not finite.
template <class T> std::optional<Rect<T>> screen_bounds(const Camera<T>& camera, const Box<ScalarOf<T>>& box);

/// The least and the greatest view depth of the visible part of `box`, as for shadow cascades.
/// Empty if no part is visible, or for a number that is not finite.
template <class T> std::optional<std::array<T, 2>> depth_range(const Camera<T>& camera, const Box<ScalarOf<T>>& box);

/// The height of one pixel in world units, at the depth of `point`. It is never 0: a point behind a perspective camera
/// counts as being as far in front, and one that is nearer than the near plane, or not finite, as being on it.
template <class T> T pixel_size(const Camera<T>& camera, Vec3Of<T> point);

// ---- Definitions

template <class T>
std::optional<std::array<Vec3Of<T>, 2>> project_segment(const Camera<T>& camera, Vec3Of<T> a, Vec3Of<T> b) {
    if (!detail::is_in_range(a) || !detail::is_in_range(b)) return {};
    const double z_near = double(camera.z_near());
    const glm::dvec3 from = detail::world_to_view(camera, glm::dvec3(a));
    const glm::dvec3 to = detail::world_to_view(camera, glm::dvec3(b));
    if (from.z < z_near && to.z < z_near) return {};

    const detail::DepthMapping<double> mapping = detail::compute_depth_mapping(camera);
    const auto project_end = [&](glm::dvec3 end) {
        if (end.z < z_near) end = {glm::dvec2(detail::intersect_segment({0, 0, 1, -z_near}, from, to)), z_near};
        const double depth = detail::project_depth(mapping, end.z, camera.lens().is_orthographic());
        return Vec3Of<T>(detail::view_to_pixel(camera, end), depth);
    };
    const std::array<Vec3Of<T>, 2> ends{project_end(from), project_end(to)};
    if (!detail::is_finite(ends[0]) || !detail::is_finite(ends[1])) return {};
    return ends;
}

template <class T> std::optional<Rect<T>> screen_bounds(const Camera<T>& camera, const Box<ScalarOf<T>>& box) {
    if (!detail::is_in_range(box) || box.is_empty()) return {};
    Box<T> projected = Box<T>::empty();
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axis_bit : {1, 2, 4}) {
            if ((corner & axis_bit) != 0) continue; // visit each edge once, from its lower end
            if (const auto ends = project_segment(camera, box.corner(corner), box.corner(corner | axis_bit)))
                for (const Vec3Of<T>& end : *ends) projected.grow(end);
        }
    }
    if (projected.is_empty()) return {};
    return Rect<T>{Vec2Of<T>(projected.min), Vec2Of<T>(projected.max)};
}

// Each vertex of the visible part lies on a face of the box, or is a corner of the frustum.
template <class T> std::optional<std::array<T, 2>> depth_range(const Camera<T>& camera, const Box<ScalarOf<T>>& box) {
    if (!detail::is_in_range(box) || box.is_empty()) return {};
    const Frustum<T> frustum(camera);
    Box<double> visible = Box<double>::empty(); // in view coordinates
    for (std::size_t face = 0; face < 6; ++face) {
        const detail::Polygon polygon = detail::clip_box_face(box, face, frustum.planes());
        for (std::size_t i = 0; i < polygon.vertex_count; ++i)
            visible.grow(detail::world_to_view(camera, polygon.vertices[i]));
    }
    const T z_near = camera.z_near();
    const T z_far = detail::has_far_plane(camera) ? camera.z_far() : detail::max_finite<T>;
    for (const Vec3Of<T>& corner : frustum.corners(z_near, z_far))
        if (detail::contains_point(box, corner)) visible.grow(detail::world_to_view(camera, glm::dvec3(corner)));
    if (visible.is_empty()) return {};
    return std::array{glm::clamp(T(visible.min.z), z_near, z_far), glm::clamp(T(visible.max.z), z_near, z_far)};
}

template <class T> T pixel_size(const Camera<T>& camera, Vec3Of<T> point) {
    const double depth = detail::is_in_range(point) ? std::abs(detail::get_view_depth(camera, glm::dvec3(point))) : 0;
    const double scale = detail::get_perspective_scale(camera, glm::max<double>(depth, double(camera.z_near())));
    return T(scale) / camera.focal_length().y;
}

} // namespace eyepoint
