// What PickKernel searches for. A query has a conservative SIMD filter, and an exact test for the items that pass it:
// filter_items() sets the mask of the items that are certainly no hit, or one beyond `nearest`.
#pragma once

#include "oriented_bounds.hpp"
#include "points.hpp"

namespace eyepoint::detail {

template <class T, class Bounds> struct RayFilter;

// The slab method, with each slab widened by the rounding error.
template <class T> struct RayFilter<T, Box<T>> {
    explicit RayFilter(const Ray<T>& ray) {
        constexpr T tiny = 1 / max_magnitude<T>, margin = 4 * epsilon<T>;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const T origin = ray.origin[int(axis)], direction = ray.direction[int(axis)], sign = direction < 0 ? -1 : 1;
            const T inverse = sign / glm::max<T>(std::abs(direction), tiny * tiny); // finite for a parallel ray too
            const T padding = sign * (std::abs(origin) * margin + tiny);
            const std::size_t low = axis, high = axis + vec3_fields<T>;
            enter[axis] = {direction < 0 ? high : low, origin + padding, inverse * (1 - margin)};
            leave[axis] = {direction < 0 ? low : high, origin - padding, inverse * (1 + margin)};
        }
    }

    template <class Real, class Bits>
    EYEPOINT_INLINE void test_items(const Real (&fields)[field_count<Box<T>>][1], T nearest, Bits& missed) const {
        Real entry_distance{}, exit_distance = nearest - Real{};
        EYEPOINT_UNROLL for (std::size_t axis = 0; axis < 3; ++axis) {
            update_max<Real>(entry_distance, (fields[enter[axis].field][0] - enter[axis].origin) * enter[axis].inverse);
            update_min<Real>(exit_distance, (fields[leave[axis].field][0] - leave[axis].origin) * leave[axis].inverse);
        }
        set_if_negative(exit_distance - entry_distance, missed);
    }

    // The ray crosses a face at (its field - origin) * inverse.
    struct Face {
        std::size_t field;
        T origin, inverse;
    };
    Face enter[3] = {}, leave[3] = {};
};

template <class T> struct RayFilter<T, Sphere<T>> {
    explicit RayFilter(const Ray<T>& ray) : origin(ray.origin), direction(ray.direction) {}

    template <class Real, class Bits>
    EYEPOINT_INLINE void test_items(const Real (&fields)[field_count<Sphere<T>>][1], T nearest, Bits& missed) const {
        const Real x = fields[0][0] - origin.x, y = fields[1][0] - origin.y, z = fields[2][0] - origin.z;
        const Real closest = x * direction.x + y * direction.y + z * direction.z;
        const Real miss_x = x - closest * direction.x, miss_y = y - closest * direction.y,
                   miss_z = z - closest * direction.z;
        constexpr T margin = 16 * epsilon<T>;
        Real radius; // increased by the rounding error
        compute_abs<T>(closest, radius);
        radius = radius * margin + fields[vec3_fields<T>][0] * (1 + margin);
        set_if_negative(radius * radius - (miss_x * miss_x + miss_y * miss_y + miss_z * miss_z), missed);
        set_if_negative(closest + radius, missed);
        set_if_negative(nearest - closest + radius, missed);
    }

    glm::vec<3, T> origin, direction;
};

// Boxes or spheres in world space.
template <class T, class Bounds> struct WorldQuery {
    static constexpr std::size_t scalar_tail = 0;

    WorldQuery(const Ray<T>& world_ray, Strided<Bounds> items) : ray(world_ray), filter(ray), bounds(items) {}

    bool is_packed() const { return bounds.stride == sizeof(Bounds); }
    std::optional<T> find_distance(std::size_t i) const { return intersect(ray, bounds[i]); }

    template <class L, bool Packed>
    EYEPOINT_INLINE void filter_items(std::size_t first, T nearest, typename L::Bits& missed) const {
        const Strided<Bounds> items{bounds.first, Packed ? sizeof(Bounds) : bounds.stride};
        typename L::Real fields[field_count<Bounds>][1];
        L::load_fields(items.get_address(first), items.stride, fields, 0);
        filter.test_items(fields, nearest, missed);
    }

    const Ray<T>& ray;
    RayFilter<T, Bounds> filter;
    Strided<Bounds> bounds;
};

// The distance along `ray` to the oriented box or the ellipsoid, by intersect() in model space. Empty for a matrix that
// is singular or not finite.
template <class T, class Bounds>
std::optional<T> intersect_model(const Ray<T>& ray, const Bounds& bounds, const glm::mat<4, 4, T>& matrix) {
    constexpr double min_volume = 1e-14; // of the unit columns: about the rounding error of their determinant
    if (!is_finite(matrix)) return {};
    const glm::dmat3 linear{glm::dmat4(matrix)};
    const double max_volume = glm::length(linear[0]) * glm::length(linear[1]) * glm::length(linear[2]);
    if (!is_positive(std::abs(glm::determinant(linear)) - min_volume * max_volume)) return {};

    const glm::dmat3 inverse = glm::inverse(linear);
    const glm::dvec3 step = inverse * glm::dvec3(ray.direction); // for each world unit along the ray
    const double scale = 1 / glm::length(step);
    const Ray<double> model_ray{inverse * (glm::dvec3(ray.origin) - glm::dvec3(matrix[3])), step * scale};
    const std::optional<double> distance = intersect(model_ray, decltype(with_scalar<double>(bounds))(bounds));
    return distance ? std::optional(T(*distance * scale)) : std::nullopt;
}

// Boxes or spheres under model matrices. The filter tests the ray against a sphere around each.
template <class T, class Bounds> struct ModelQuery {
    using Mat4 = glm::mat<4, 4, T>;
    static constexpr std::size_t scalar_tail = 0;
    static constexpr bool is_box = std::is_same_v<Bounds, Box<T>>;

    ModelQuery(const Ray<T>& world_ray, Strided<Bounds> items, Strided<Mat4> models)
        : ray(world_ray), filter(ray), bounds(items), matrices(models) {}

    bool is_packed() const { return bounds.stride == sizeof(Bounds) && matrices.stride == sizeof(Mat4); }
    std::optional<T> find_distance(std::size_t i) const { return intersect_model(ray, bounds[i], matrices[i]); }

    template <class L, bool Packed>
    EYEPOINT_INLINE void filter_items(std::size_t first, T nearest, typename L::Bits& missed) const {
        using Real = L::Real;
        const Strided<Bounds> items{bounds.first, Packed ? sizeof(Bounds) : bounds.stride};
        const Strided<Mat4> models{matrices.first, Packed ? sizeof(Mat4) : matrices.stride};
        const OrientedBounds<T, Bounds, L> oriented(items, models, first);
        Real sphere[field_count<Sphere<T>>][1];
        EYEPOINT_UNROLL for (std::size_t axis = 0; axis < 3; ++axis) sphere[axis][0] = oriented.center[axis];
        sphere[vec3_fields<T>][0] = oriented.radius + oriented.tolerance + origin_tolerance;
        filter.test_items(sphere, nearest, missed);
        clear_if_non_finite<T>(oriented.tolerance * oriented.tolerance, missed); // as for an endless box
    }

    const Ray<T>& ray;
    RayFilter<T, Sphere<T>> filter;
    Strided<Bounds> bounds;
    Strided<Mat4> matrices;
    T origin_tolerance = 8 * epsilon<T> * T(get_max_abs(glm::dvec3(ray.origin))); // for adding a translation near it
};

// A circle on the screen.
template <class T> struct PickCircle {
    const Camera<T>& camera;
    Vec2Of<T> center;
    T radius;
};

// The points within a circle on the screen, and between the clip planes. A point's distance is its view depth.
template <class T> struct PointQuery {
    using Vec3 = glm::vec<3, T>;
    // A row of a vector has a value more than a point in float, which the last point does not have after it.
    static constexpr std::size_t scalar_tail = 1;
    static constexpr std::size_t field_count = sizeof(T) == 4 ? 4 : 3;

    PointQuery(const PickCircle<T>& pick_circle, Strided<Vec3> items)
        : circle(pick_circle), transform(circle.camera), points(items) {
        constexpr T pixel_tolerance = T(0.01);
        // Measure x and y from the circle's centre. Like its radius, they are then in pixels times clip-space w.
        const Vec2Of<T> offset = circle.camera.principal_point() - circle.center;
        transform.right += transform.front * (offset.x * transform.w.y);
        transform.down += transform.front * (offset.y * transform.w.y);
        origin = offset * transform.w.x;
        radius = transform.w * (circle.radius + pixel_tolerance);
    }

    bool is_packed() const { return points.stride == sizeof(Vec3); }

    std::optional<T> find_distance(std::size_t i) const {
        const Camera<T>& camera = circle.camera;
        const std::optional<Vec3> projected = camera.project(points[i]);
        if (!projected || glm::distance(Vec2Of<T>(*projected), circle.center) > circle.radius) return {};
        const T depth = glm::dot(camera.front(), points[i] - camera.position());
        if (depth < camera.z_near() || double(depth) > get_far_distance(camera)) return {};
        return depth;
    }

    template <class L, bool Packed>
    EYEPOINT_INLINE void filter_items(std::size_t first, T nearest, typename L::Bits& missed) const {
        using Real = L::Real;
        const Strided<Vec3> items{points.first, Packed ? sizeof(Vec3) : points.stride};
        Real fields[field_count][1], view[3];
        L::load_fields(items.get_address(first), items.stride, fields, 0);
        transform.apply_to(fields[0][0], fields[1][0], fields[2][0], view);
        const Real x = view[0] + origin.x, y = view[1] + origin.y, max_offset = radius.x + radius.y * view[2];
        set_if_negative(max_offset * max_offset - x * x - y * y, missed);
        set_if_negative(nearest - view[2], missed);
    }

    const PickCircle<T>& circle;
    PixelTransform<T> transform;
    Strided<Vec3> points;
    Vec2Of<T> origin{0}; // x and y of the camera's position
    Vec2Of<T> radius{0}; // x + y * view depth
};

} // namespace eyepoint::detail
