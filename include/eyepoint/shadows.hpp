// Cascaded shadow maps (CSM) for a directional light.
#pragma once

#include "bounds.hpp"
#include "detail/camera/setters.hpp"
#include "detail/camera/view_space.hpp"

namespace eyepoint {

/// The depth at which cascade `index` of `count` starts: index 0 gives `z_near`, and `count` gives `z_far`.
/// `blend` goes from uniform splits at 0 to logarithmic ones at 1. If `z_near` is not above 0, they are uniform.
template <class T> T cascade_split(T z_near, ScalarOf<T> z_far, int index, int count, ScalarOf<T> blend = T(0.75));

/// Makes `light` the orthographic camera of a shadow map, `size` texels wide, for the slice of `view` between the
/// depths `from` and `to`. It keeps its clip space, and its near plane includes the box around all `casters`.
/// Shadows do not shimmer: as the view moves and turns, the map keeps its size and moves by whole texels.
template <class T> Result fit_cascade(Camera<T>& light, const Camera<T>& view, ScalarOf<T> from, ScalarOf<T> to,
                                      Vec3Of<T> light_direction, int size, const Box<ScalarOf<T>>& casters);

// ---- Definitions

template <class T> T cascade_split(T z_near, ScalarOf<T> z_far, int index, int count, ScalarOf<T> blend) {
    if (index <= 0) return z_near;
    if (index >= count) return z_far;
    const T fraction = T(index) / T(count);
    const T uniform = glm::mix(z_near, z_far, fraction);
    return z_near > 0 && z_far > 0 ? glm::mix(uniform, z_near * std::pow(z_far / z_near, fraction), blend) : uniform;
}

namespace detail {

// The bounding sphere of a slice of the frustum, in view coordinates. It does not depend on the pose.
template <class T> Sphere<double> compute_slice_bounds(const Camera<T>& view, double from, double to) {
    const std::array<glm::dvec2, 4> corners = get_image_plane_corners(view);
    const glm::dvec2 image_center = (corners[0] + corners[2]) / 2.0;
    const glm::dvec2 half_extent = corners[2] - image_center;
    const auto get_point = [&](const glm::dvec2& image_point, double depth) {
        return glm::dvec3(image_point * get_perspective_scale(view, depth), depth);
    };

    // The near and the far corners are equidistant from the centre, unless that would put it beyond the slice.
    const double squared_slope = view.lens().is_orthographic() ? 0 : glm::dot(half_extent, half_extent);
    const double center_depth = glm::min<double>((from + to) / 2 * (1 + squared_slope), to);
    Sphere<double> sphere{get_point(image_center, center_depth), 0};
    for (const glm::dvec2& corner : corners)
        for (const double depth : {from, to})
            sphere.radius = glm::max<double>(sphere.radius, glm::distance(sphere.center, get_point(corner, depth)));

    // Round the radius up to six significant bits, so that jitter does not change it.
    int exponent = 0;
    const double mantissa = std::frexp(sphere.radius, &exponent);
    sphere.radius = std::ldexp(std::floor(mantissa * 64 + 1.3) / 64, exponent);
    return sphere;
}

} // namespace detail

template <class T> Result fit_cascade(Camera<T>& light, const Camera<T>& view, ScalarOf<T> from, ScalarOf<T> to,
                                      Vec3Of<T> light_direction, int size, const Box<ScalarOf<T>>& casters) {
    if (!detail::is_in_range(from, to) || from > to) return Result::refused("from and to must be finite and in order");
    if (from < 0 && !view.lens().is_orthographic())
        return Result::refused("from must be at least 0: the slice must lie in front of a perspective camera");
    if (!detail::try_normalize(light_direction)) return Result::refused("light_direction must be finite and not zero");
    if (size < 2) return Result::refused("size must be at least 2");
    if (!casters.is_empty() && !detail::is_in_range(casters))
        return Result::refused("casters must be finite and within 1e18 (1e150 for double)");

    const Sphere<double> slice = detail::compute_slice_bounds(view, double(from), double(to));
    const glm::dvec3 center = detail::view_to_world(view, slice.center);
    Camera<T> next(Vec3Of<T>(0), light_direction, view.world_up());
    if (const Result result = detail::set_position(next, center); !result) return result;
    detail::copy_controls(next, light);
    next.set_clip_space(light.clip_space());

    const double center_depth = detail::get_view_depth(next, center);
    double z_near = center_depth - slice.radius;
    for (int i = 0; i < 8 && !casters.is_empty(); ++i)
        z_near = glm::min<double>(z_near, detail::get_view_depth(next, glm::dvec3(casters.corner(i))));
    const double z_far = center_depth + slice.radius;
    const double margin = (z_far - z_near) / 1000;

    // One spare texel lets the map snap to a grid that is fixed in the world. The lens shift does the snapping,
    // since far from the origin the position is too coarse for it.
    const double height = 2 * slice.radius * size / (size - 1);
    Lens<T> lens = Lens<T>::orthographic(T(height), T(z_near - margin), T(z_far + margin));
    const double texel_size = double(lens.height()) / size;
    const glm::dmat3 light_basis = detail::get_basis(next);
    const glm::dvec2 snapped_center = glm::round(glm::dvec2(center * light_basis) / texel_size) * texel_size;
    const glm::dvec2 position(glm::dvec3(next.position()) * light_basis);
    lens.shift = Vec2Of<T>((snapped_center - position) * 2.0 / double(lens.height()));

    Result result = next.set_viewport(size, size);
    if (result) result = next.set_lens(lens);
    if (result) light = next;
    return result;
}

} // namespace eyepoint
