// Zoom to fit, switching between perspective and orthographic, and keeping a 2D view inside its level.
// A fit or a switch sets the camera's focus. A fixed clip plane that would clip it becomes automatic.
#pragma once

#include "bounds.hpp"
#include "detail/camera/projection.hpp"

namespace eyepoint {

/// Zooms to fit: keeps the orientation, centres `box`, and moves the camera until it fills the viewport.
/// `margin` is the fraction of each half of the viewport that stays free: at least 0 and less than 1.
/// A single point is framed as a sphere of radius 1.
template <class T> Result fit(Camera<T>& camera, const Box<ScalarOf<T>>& box, ScalarOf<T> margin = T(0.05));
/// Centres a sphere, and moves in until it fills the view but for `margin`.
template <class T> Result fit(Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, ScalarOf<T> margin = T(0.05));

/// What panels cover of each side of the viewport, in its units.
struct Padding {
    double left = 0, right = 0, top = 0, bottom = 0;

    /// Compares all four sides.
    bool operator==(const Padding&) const = default;
};

/// Fits `box` into the part of the viewport that `padding` leaves free. An error if it leaves none.
template <class T>
Result fit(Camera<T>& camera, const Box<ScalarOf<T>>& box, const Padding& padding, ScalarOf<T> margin = T(0.05));
/// Fits a sphere into the part of the viewport that `padding` leaves free.
template <class T>
Result fit(Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, const Padding& padding, ScalarOf<T> margin = T(0.05));

/// Fixes the tightest clip planes that show all of `scene` from the present pose. Call it after each move.
/// From inside the box, the near plane is at 1 / 10,000 of the far plane, and no farther than an automatic one.
/// An error if all of it is behind a perspective camera.
template <class T> Result fit_clip_planes(Camera<T>& camera, const Box<ScalarOf<T>>& scene);

/// Switches to an orthographic lens with automatic planes. `focus` keeps its pixel and its size on the screen.
/// It must be in front of the camera.
template <class T> Result make_orthographic(Camera<T>& camera, Vec3Of<T> focus);

/// Switches to a perspective lens, and moves along front() so that `focus` keeps its pixel and its size.
/// From an orthographic view of a scene, it stays as far away as an orbit's zoom would, for depth precision.
/// On a perspective camera this is a dolly zoom.
template <class T> Result make_perspective(Camera<T>& camera, Vec3Of<T> focus, Angle fov_y);

/// Keeps a 2D view inside `level` by the smallest translation. A level that is smaller than the view is centred.
/// The view is measured on the plane through the box's centre, parallel to the face with the largest projected area.
/// An error if the view reaches that plane's horizon.
template <class T> Result confine(Camera<T>& camera, const Box<ScalarOf<T>>& level);

// ---- Definitions

namespace detail {

// The Minkowski sum of a box and a sphere, which represents either kind of bounds.
struct RoundedBox {
    glm::dvec3 center, half_size;
    double radius;

    double get_bounding_radius() const { return glm::length(half_size) + radius; }
    // The support function: the largest dot(direction, point - center) of any point.
    double get_extent(const glm::dvec3& direction) const {
        return glm::dot(glm::abs(direction), half_size) + radius * glm::length(direction);
    }
    // A lower bound on each extent, for a thin box that is seen end on.
    double get_min_extent() const { return get_bounding_radius() / 1000; }

    template <class T> Box<T> to_box() const {
        return {Vec3Of<T>(center - (half_size + radius)), Vec3Of<T>(center + (half_size + radius))};
    }
};

template <class T> RoundedBox to_rounded_box(const Box<T>& box) {
    const glm::dvec3 low(box.min), high(box.max);
    return {(low + high) / 2.0, (high - low) / 2.0, 0};
}
template <class T> RoundedBox to_rounded_box(const Sphere<T>& sphere) {
    return {glm::dvec3(sphere.center), glm::dvec3(0), double(sphere.radius)};
}

// The rectangle that a fit fills, in the coordinates of pixel_to_image_plane().
struct FitRegion {
    glm::dvec2 center, half_size;
};

inline glm::dvec2 get_free_size(const glm::dvec2& viewport, const Padding& padding) {
    return viewport - glm::dvec2(padding.left + padding.right, padding.top + padding.bottom);
}

inline glm::dvec2 get_free_center(const glm::dvec2& viewport, const Padding& padding) {
    return glm::dvec2(padding.left, padding.top) + get_free_size(viewport, padding) / 2.0;
}

inline bool is_valid_padding(const Padding& padding) {
    return is_non_negative(padding.left) && is_non_negative(padding.right) && is_non_negative(padding.top) &&
           is_non_negative(padding.bottom);
}

inline bool has_free_space(const glm::dvec2& viewport, const Padding& padding) {
    return glm::all(glm::greaterThan(get_free_size(viewport, padding), glm::dvec2(0)));
}

// The view depth of the centre at which `bounds` fills `region`.
template <class T>
double compute_perspective_fit_depth(const Camera<T>& camera, const RoundedBox& bounds, const FitRegion& region) {
    const glm::dmat3 basis = get_basis(camera);
    const double depth_extent = bounds.get_extent(basis[2]);

    // Keep all of it beyond the near plane. A fixed plane that is too far for that becomes automatic, and an automatic
    // one is at most a tenth of the distance to the centre.
    const double automatic_near = glm::max<double>(default_near, depth_extent / 100);
    const double z_near = camera.lens().has_automatic_near() ? automatic_near : double(camera.z_near());
    const double near_fraction = glm::min<double>(glm::length(glm::dvec3(region.center, 1)) / 9, 0.9);
    const double max_near = depth_extent * near_fraction / (1 - near_fraction);
    double depth = depth_extent + bounds.get_min_extent() + glm::min<double>(z_near, max_near);

    // Keep it inside each of the four side planes.
    for (int axis = 0; axis < 2; ++axis) {
        const double half_size = region.half_size[axis];
        for (const double edge : {region.center[axis] - half_size, region.center[axis] + half_size})
            depth = glm::max<double>(depth, bounds.get_extent(basis[axis] - basis[2] * edge) / half_size);
    }
    return depth;
}

// Between fixed planes the depth changes as little as lets the bounds rotate unclipped, so other layers stay visible.
template <class T> double compute_orthographic_fit_depth(const Camera<T>& camera, const RoundedBox& bounds) {
    const PlaneSettings<T> planes = camera.lens().plane_settings();
    const double radius = bounds.get_bounding_radius();
    const auto get_clearance = [&](double plane) { return radius + std::abs(plane) * rounding_per_depth; };
    const double z_near = double(camera.z_near()), z_far = get_far_distance(camera);
    const double min_depth = planes.is_near_set ? z_near + get_clearance(z_near) : -DBL_MAX;
    const double max_depth = planes.is_far_set ? z_far - get_clearance(z_far) : DBL_MAX;
    if ((!planes.is_near_set && !planes.is_far_set) || min_depth > max_depth) return 4 * radius;
    return glm::clamp(get_view_depth(camera, bounds.center), min_depth, max_depth);
}

template <class T> Result fit_rounded_box(Camera<T>& camera, RoundedBox bounds, const Padding& padding, T margin) {
    const glm::dvec2 viewport(camera.viewport());
    if (!is_valid_padding(padding)) return Result::refused("each side of padding must be finite and not negative");
    if (!has_free_space(viewport, padding)) return Result::refused("padding must leave part of the viewport free");
    if (!is_non_negative(margin) || margin >= 1) return Result::refused("margin must be at least 0 and less than 1");
    if (get_max_abs(bounds.half_size) + bounds.radius < 1e-12) bounds.radius = 1; // a point has no size to fit
    const Box<T> box = bounds.to_box<T>();
    bounds.radius += 2 * double(epsilon<T>) * get_max_abs(bounds.center); // for the rounding of the position

    const glm::dvec2 free_size = get_free_size(viewport, padding);
    const FitRegion region{.center = pixel_to_image_plane(camera, get_free_center(viewport, padding)),
                           .half_size = free_size / glm::dvec2(camera.focal_length()) * ((1 - double(margin)) / 2)};
    const glm::dmat3 basis = get_basis(camera);
    Lens<T> lens = camera.lens();
    glm::dvec3 view_position(0); // of the centre, after the fit
    if (lens.is_orthographic()) {
        const glm::dvec2 extents(bounds.get_extent(basis[0]), bounds.get_extent(basis[1]));
        const glm::dvec2 scales = glm::max<2, double>(extents, bounds.get_min_extent()) / region.half_size;
        const double scale = glm::max<double>(scales.x, scales.y);
        lens = resize_lens(lens, double(lens.height()) * scale);
        view_position = glm::dvec3(region.center * scale, compute_orthographic_fit_depth(camera, bounds));
    } else {
        view_position = glm::dvec3(region.center, 1) * compute_perspective_fit_depth(camera, bounds, region);
    }

    const Sphere<T> focus{Vec3Of<T>(bounds.center), T(bounds.get_bounding_radius())};
    const std::optional scene = SceneBounds<T>{focus, box.min, box.max};
    const double front_extent = bounds.get_extent(basis[2]);
    const double back_extent = lens.is_orthographic() ? front_extent : bounds.get_bounding_radius();
    Camera<T> next = camera;
    Result result = set_position(next, bounds.center - basis * view_position);
    if (result) result = next.set_lens(lens);
    if (result) result = next.set_focus(focus);
    if (result) result = grow_scene(next, scene);
    if (result) result = make_planes_automatic_if_clipping(next, bounds.center, front_extent, back_extent);
    if (result) camera = next;
    return result;
}

template <class T> Result validate_box(const Box<T>& box) {
    if (!has_nan(box.min) && !has_nan(box.max) && glm::all(glm::greaterThan(box.min, box.max)))
        return Result::refused("the box is empty");
    return validate_corners(box.min, box.max);
}

template <class T> Result validate_focus(const Camera<T>& camera, const Vec3Of<T>& focus) {
    if (!is_in_range(focus))
        return Result::refused("focus must be finite, with each coordinate within 1e18 (1e150 for double)");
    if (is_projectable(camera, get_view_depth(camera, glm::dvec3(focus)))) return {};
    return Result::refused("focus must lie in front of the camera");
}

} // namespace detail

template <class T> Result fit(Camera<T>& camera, const Box<ScalarOf<T>>& box, ScalarOf<T> margin) {
    return fit(camera, box, Padding(), margin);
}

template <class T> Result fit(Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, ScalarOf<T> margin) {
    return fit(camera, sphere, Padding(), margin);
}

template <class T>
Result fit(Camera<T>& camera, const Box<ScalarOf<T>>& box, const Padding& padding, ScalarOf<T> margin) {
    if (const Result result = detail::validate_box(box); !result) return result;
    return detail::fit_rounded_box(camera, detail::to_rounded_box(box), padding, margin);
}

template <class T>
Result fit(Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, const Padding& padding, ScalarOf<T> margin) {
    if (const Result result = detail::validate_sphere(sphere); !result) return result;
    return detail::fit_rounded_box(camera, detail::to_rounded_box(sphere), padding, margin);
}

template <class T> Result fit_clip_planes(Camera<T>& camera, const Box<ScalarOf<T>>& scene) {
    if (const Result result = detail::validate_box(scene); !result) return result;
    const glm::dvec3 position(camera.position()), front(camera.front()), low(scene.min), high(scene.max);
    const double depth = glm::dot((low + high) / 2.0 - position, front);
    const double extent = glm::dot(high - low, glm::abs(front)) / 2;
    // For rounding in a shader, for a scene with no thickness, and for the rounding of the position.
    const double margin = (std::abs(depth) + glm::distance(low, high)) / 1e4 + 1e-12 +
                          4 * double(detail::epsilon<T>) * detail::get_max_abs(position);
    const double min_depth = depth - extent - margin;
    const double z_far = depth + extent + margin;
    if (camera.lens().is_orthographic()) return camera.set_clip_planes(T(min_depth), T(z_far));
    if (depth + extent <= 0) return Result::refused("scene must not lie entirely behind the camera");

    const double distance = glm::distance(position, glm::clamp(position, low, high));
    if (distance == 0) {
        const double automatic_near = detail::compute_automatic_perspective_planes(camera).z_near;
        return camera.set_clip_planes(T(glm::min<double>(z_far / 1e4, automatic_near)), T(z_far));
    }
    // A box that extends behind the camera is still no nearer than `distance` along any ray.
    const double min_visible_depth = 0.99 * distance / detail::get_max_corner_distance(camera);
    const double z_near = glm::max<double>(glm::max<double>(min_depth, min_visible_depth), z_far / 1e6);
    return camera.set_clip_planes(T(z_near), T(z_far));
}

template <class T> Result make_orthographic(Camera<T>& camera, Vec3Of<T> focus) {
    if (const Result result = detail::validate_focus(camera, focus); !result) return result;
    if (camera.lens().is_orthographic()) return {};
    const double height = double(camera.lens().height()) * detail::get_view_depth(camera, glm::dvec3(focus));
    const Lens<T> lens = camera.lens().with_height(T(height)).with_planes(PlaneSettings<T>());
    if (const Result result = camera.set_lens(lens); !result) return result;
    return detail::set_focus_point(camera, glm::dvec3(focus));
}

template <class T> Result make_perspective(Camera<T>& camera, Vec3Of<T> focus, Angle fov_y) {
    if (const Result result = detail::validate_focus(camera, focus); !result) return result;
    return detail::set_lens_keeping_focus(camera, camera.lens().with_fov(fov_y), glm::dvec3(focus));
}

template <class T> Result confine(Camera<T>& camera, const Box<ScalarOf<T>>& level) {
    if (const Result result = detail::validate_box(level); !result) return result;
    const glm::dmat3 basis = detail::get_basis(camera);
    const glm::dvec3 low(level.min), high(level.max);
    const glm::dvec3 size = high - low + 1e-9; // so that a line has faces too
    const glm::dvec3 areas = glm::abs(basis[2]) * glm::dvec3(size.y * size.z, size.z * size.x, size.x * size.y);
    const int normal_axis = areas.x > areas.y && areas.x > areas.z ? 0 : areas.y > areas.z ? 1 : 2;
    const double plane_coordinate = (low[normal_axis] + high[normal_axis]) / 2;

    // Intersect the viewport's four corner rays with the plane.
    glm::dvec3 position(camera.position());
    const bool is_orthographic = camera.lens().is_orthographic();
    Box<double> visible = Box<double>::empty();
    for (const glm::dvec2& corner : detail::get_image_plane_corners(camera)) {
        const glm::dvec3 offset = basis * glm::dvec3(corner, 0);
        const glm::dvec3 origin = is_orthographic ? position + offset : position;
        const glm::dvec3 direction = is_orthographic ? basis[2] : basis[2] + offset;
        const double depth = (plane_coordinate - origin[normal_axis]) / direction[normal_axis];
        if (!detail::is_in_range(depth) || !detail::is_projectable(camera, depth))
            return Result::refused("each corner of the viewport must intersect the level's plane");
        visible.grow(origin + direction * depth);
    }
    for (const int axis : {(normal_axis + 1) % 3, (normal_axis + 2) % 3}) {
        const double min_offset = low[axis] - visible.min[axis];
        const double max_offset = high[axis] - visible.max[axis];
        const bool is_too_small = min_offset > max_offset;
        position[axis] += is_too_small ? (min_offset + max_offset) / 2 : glm::clamp(0.0, min_offset, max_offset);
    }
    return detail::set_position(camera, position);
}

} // namespace eyepoint
