// Bounding boxes, bounding spheres and planes: raycasts against them, and transforming them.
#pragma once

#include "camera.hpp"
#include "detail/math/validation.hpp"

namespace eyepoint {

/// An axis-aligned bounding box (AABB).
template <class T = float> struct Box {
    using Vec3 = glm::vec<3, T>;
    /// The corner with the least coordinates.
    Vec3 min;
    /// The corner with the greatest coordinates.
    Vec3 max;

    /// A box that contains nothing, as the start for grow().
    static Box empty() { return {Vec3(detail::max_magnitude<T>), Vec3(-detail::max_magnitude<T>)}; }
    /// Whether `min` exceeds `max` on any axis.
    bool is_empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    /// The midpoint of `min` and `max`.
    const Vec3 center() const { return (min + max) / T(2); }
    /// One of the eight corners: bits 0, 1 and 2 of `index` select `max` for x, y and z.
    const Vec3 corner(int index) const;
    /// Extends the box to include `point`.
    void grow(const Vec3& point) { grow(Box{point, point}); }
    /// Extends the box to include `other`.
    void grow(const Box& other);
    /// Converts from float to double.
    template <detail::WiderThan<T> U> operator Box<U>() const { return {glm::vec<3, U>(min), glm::vec<3, U>(max)}; }
};

/// The points where dot(normal, point) + offset is 0.
template <class T = float> struct Plane {
    /// Of any length but 0.
    glm::vec<3, T> normal;
    /// The signed distance of the origin, times the length of `normal`.
    T offset;

    /// The plane through `point` that is perpendicular to `normal`.
    static Plane through(const glm::vec<3, T>& point, const glm::vec<3, T>& normal) {
        return {normal, -glm::dot(normal, point)};
    }
    /// Converts from float to double.
    template <detail::WiderThan<T> U> operator Plane<U>() const { return {glm::vec<3, U>(normal), U(offset)}; }
};
template <class T, class Offset> Plane(glm::vec<3, T>, Offset) -> Plane<T>;

using Boxf = Box<float>;
using Boxd = Box<double>;
using Planef = Plane<float>;
using Planed = Plane<double>;

/// The distance along `ray` to the box; from inside, to the exit point. Empty for a miss, an empty box or NaN.
template <class T> std::optional<T> intersect(const Ray<T>& ray, const Box<ScalarOf<T>>& box);
/// The distance along `ray` to the sphere; from inside, to the exit point. Empty for a miss, a negative radius or NaN.
template <class T> std::optional<T> intersect(const Ray<T>& ray, const Sphere<ScalarOf<T>>& sphere);
/// The distance along `ray` to the plane, from either side. Empty for a miss or NaN.
template <class T> std::optional<T> intersect(const Ray<T>& ray, const Plane<ScalarOf<T>>& plane);

/// The bounding box of `box` under the affine `matrix`. An empty box stays empty.
template <class T> Box<T> transformed(const Box<T>& box, const Mat4Of<T>& matrix);
/// A bounding sphere of `sphere` under the affine `matrix`.
template <class T> Sphere<T> transformed(const Sphere<T>& sphere, const Mat4Of<T>& matrix);

// ---- Definitions

namespace detail {

template <class T> bool is_in_range(const Box<T>& box) { return is_in_range(box.min) && is_in_range(box.max); }

template <class T> bool contains_point(const Box<T>& box, const glm::vec<3, T>& point) {
    return point == glm::clamp(point, box.min, box.max);
}

} // namespace detail

template <class T> auto Box<T>::corner(int index) const -> const Vec3 {
    return {(index & 1) != 0 ? max.x : min.x, (index & 2) != 0 ? max.y : min.y, (index & 4) != 0 ? max.z : min.z};
}

template <class T> void Box<T>::grow(const Box& other) {
    if (other.is_empty()) return;
    if (is_empty()) *this = empty();
    min = glm::min<3, T>(min, other.min);
    max = glm::max<3, T>(max, other.max);
}

// The slab method.
template <class T> std::optional<T> intersect(const Ray<T>& ray, const Box<ScalarOf<T>>& box) {
    T entry = -detail::max_finite<T>;
    T exit = detail::max_finite<T>;
    for (int axis = 0; axis < 3; ++axis) {
        const T low = box.min[axis] - ray.origin[axis];
        const T high = box.max[axis] - ray.origin[axis];
        const T direction = ray.direction[axis];
        if (detail::is_nan(low) || detail::is_nan(high) || !detail::is_finite(direction) || low > high) return {};
        if (direction == 0) { // a ray parallel to the slab is inside it everywhere or nowhere
            if (low > 0 || high < 0) return {};
            continue;
        }
        entry = glm::max<T>(entry, glm::min<T>(low / direction, high / direction));
        exit = glm::min<T>(exit, glm::max<T>(low / direction, high / direction));
    }
    const T distance = entry >= 0 ? entry : exit;
    if (entry > exit || distance < 0 || !detail::is_within(distance, detail::max_finite<T> / 2)) return {};
    return distance;
}

// Works from the ray's closest point to the centre. The quadratic's discriminant would cancel for a small, far sphere.
template <class T> std::optional<T> intersect(const Ray<T>& ray, const Sphere<ScalarOf<T>>& sphere) {
    const glm::vec<3, T> offset = sphere.center - ray.origin;
    const T closest_distance = glm::dot(offset, ray.direction);
    const glm::vec<3, T> perpendicular = offset - closest_distance * ray.direction;
    const T half_chord_squared = sphere.radius * sphere.radius - glm::dot(perpendicular, perpendicular);
    if (half_chord_squared < 0 || sphere.radius < 0) return {};
    const T half_chord = std::sqrt(half_chord_squared);
    const T distance = closest_distance >= half_chord ? closest_distance - half_chord : closest_distance + half_chord;
    if (!detail::is_non_negative(distance)) return {};
    return distance;
}

template <class T> std::optional<T> intersect(const Ray<T>& ray, const Plane<ScalarOf<T>>& plane) {
    const glm::dvec3 normal(plane.normal);
    const double approach_rate = -glm::dot(normal, glm::dvec3(ray.direction));
    if (approach_rate == 0) return {};
    const T distance = T((glm::dot(normal, glm::dvec3(ray.origin)) + double(plane.offset)) / approach_rate);
    if (!detail::is_non_negative(distance)) return {};
    return distance;
}

// Arvo's method: each axis of the box adds its minimum and its maximum to each axis of the result.
template <class T> Box<T> transformed(const Box<T>& box, const Mat4Of<T>& matrix) {
    if (box.is_empty()) return Box<T>::empty();
    Box<T> result{Vec3Of<T>(matrix[3]), Vec3Of<T>(matrix[3])};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3Of<T> low = Vec3Of<T>(matrix[axis]) * box.min[axis];
        const Vec3Of<T> high = Vec3Of<T>(matrix[axis]) * box.max[axis];
        result.min += glm::min<3, T>(low, high);
        result.max += glm::max<3, T>(high, low); // in the other order, so that a NaN in either propagates
    }
    return result;
}

// Gershgorin's bound on the largest scale factor. It is exact for a scale and then a rotation, and safe under shear.
template <class T> Sphere<T> transformed(const Sphere<T>& sphere, const Mat4Of<T>& matrix) {
    const glm::mat<3, 3, T> linear(matrix);
    const glm::mat<3, 3, T> gram = glm::transpose(linear) * linear;
    const Vec3Of<T> row_sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
    const double max_scale = std::sqrt(detail::get_max_abs(glm::dvec3(row_sums)));
    return {linear * sphere.center + Vec3Of<T>(matrix[3]), sphere.radius * T(max_scale)};
}

} // namespace eyepoint
