// The view frustum: frustum culling, and exact tests for selection.
#pragma once

#include "bounds.hpp"
#include "detail/camera/view_space.hpp"
#include "detail/math/polygon.hpp"

namespace eyepoint {

namespace detail {
struct FrustumAccess;
} // namespace detail

/// The volume that a view shows. It does not follow the camera: make a new one each frame.
/// intersects() is conservative: true for all that is visible, and possibly for hidden bounds near an edge.
/// To it, bounds or a matrix that are not finite count as visible.
template <class T = float> class Frustum {
public:
    using Vec3 = glm::vec<3, T>;
    using Vec4 = glm::vec<4, T>;
    using Mat4 = glm::mat<4, 4, T>;

    /// The frustum of `camera`.
    explicit Frustum(const Camera<T>& camera) : Frustum(camera, glm::dvec2(0)) {}
    /// From any projection times a view: oblique, mirrored or infinite. A matrix that is not finite culls nothing.
    Frustum(const Mat4& clip_from_world, ClipSpace clip_space);

    /// Whether `point` is visible.
    bool contains(const Vec3& point) const { return intersects(Sphere<T>{point, 0}); }
    /// Whether `box` may be visible.
    bool intersects(const Box<T>& box) const;
    /// Whether `sphere` may be visible.
    bool intersects(const Sphere<T>& sphere) const;
    /// Whether `box` may be visible under an affine model matrix. It tests the oriented box (OBB) itself.
    bool intersects(const Box<T>& box, const Mat4& world_from_box) const;
    /// Whether `sphere` may be visible under an affine model matrix. It tests the ellipsoid itself.
    bool intersects(const Sphere<T>& sphere, const Mat4& world_from_sphere) const;

    /// Exact, for selection: whether all of `box` is inside.
    bool contains(const Box<T>& box) const;
    /// Exact, for selection: whether any part of `box` is inside.
    bool overlaps(const Box<T>& box) const;

    /// Left, right, bottom, top, near and far, as on the screen. Each is a unit normal that points inward and an
    /// offset: dot(plane, vec4(point, 1)) >= 0 inside. An infinite far plane has a huge, finite offset.
    const std::array<Vec4, 6>& planes() const { return planes_; }

    /// The corners of the slice between two distances along front(): bottom left, bottom right, top right and top left
    /// at `z_near`, then the same at `z_far`. Infinity counts as very far, and NaN as 0.
    /// An orthographic matrix has no camera position, so its distances are from its near plane.
    std::array<Vec3, 8> corners(T z_near, T z_far) const;

private:
    friend struct detail::FrustumAccess;

    // Exceeds the relative error of rounding a plane to T and of testing against it.
    static constexpr double tolerance = 6 * double(detail::epsilon<T>);
    static constexpr double infinite_offset = double(detail::max_finite<T>) / 4;

    // One of the four lines that the corners lie on.
    struct Edge {
        glm::dvec3 origin{0};
        glm::dvec3 step{0}; // per unit of view depth
    };

    Frustum(const Camera<T>& camera, const glm::dvec2& image_offset);
    void round_planes_outward(const glm::dvec3& front, double start_depth);
    static Plane<double> to_model_space(const Vec4& plane, const glm::dmat4& world_from_model);

    std::array<Vec4, 6> planes_;
    std::array<glm::dvec4, 6> exact_planes_;
    std::array<Edge, 4> edges_;
    glm::dvec3 inside_point_{0}; // any point of the frustum
};

using Frustumf = Frustum<float>;
using Frustumd = Frustum<double>;

// ---- Definitions

namespace detail {

struct FrustumAccess {
    // The frustum of an image that is moved right and down by `image_offset`, in the viewport's units.
    template <class T> static Frustum<T> make_jittered(const Camera<T>& camera, const glm::dvec2& image_offset) {
        return {camera, image_offset};
    }
};

} // namespace detail

template <class T> Frustum<T>::Frustum(const Camera<T>& camera, const glm::dvec2& image_offset) {
    const bool is_orthographic = camera.lens().is_orthographic();
    const glm::dvec3 position(camera.position()), right(camera.right()), up(camera.up()), front(camera.front());
    const std::array<glm::dvec2, 4> image_corners = detail::get_image_plane_corners(camera, image_offset);
    for (std::size_t i = 0; i < 4; ++i) {
        const glm::dvec3 offset = right * image_corners[i].x + up * image_corners[i].y;
        edges_[i] = is_orthographic ? Edge{position + offset, front} : Edge{position, front + offset};
    }

    const auto make_plane = [&](const glm::dvec3& normal, double camera_distance) {
        return glm::dvec4(normal, camera_distance - glm::dot(normal, position));
    };
    const auto make_side = [&](const glm::dvec3& inward, double extent) {
        return is_orthographic ? make_plane(inward, extent) : make_plane(glm::normalize(inward + front * extent), 0);
    };
    const glm::dvec2 bottom_left = image_corners[0], top_right = image_corners[2];
    const double z_near = double(camera.z_near());
    const double z_far = glm::min<double>(detail::get_far_distance(camera), infinite_offset);
    exact_planes_ = {make_side(right, -bottom_left.x), make_side(-right, top_right.x), make_side(up, -bottom_left.y),
                     make_side(-up, top_right.y),      make_plane(front, -z_near),     make_plane(-front, z_far)};
    inside_point_ = edges_[0].origin + edges_[0].step * z_near;
    round_planes_outward(front, is_orthographic ? z_near : 0);
}

// Gribb and Hartmann's method: each plane is a sum of two rows of the matrix.
template <class T> Frustum<T>::Frustum(const Mat4& clip_from_world, ClipSpace clip_space) {
    const glm::dmat4 matrix = detail::is_finite(clip_from_world) ? glm::dmat4(clip_from_world) : glm::dmat4(0);
    const glm::dmat4 rows = glm::transpose(matrix);
    const glm::dvec4 x = rows[0], y = rows[1] * detail::get_ndc_y_sign(clip_space), z = rows[2], w = rows[3];
    const glm::dvec4 min_z = z - w * detail::get_min_ndc_z(clip_space), max_z = w - z;
    const bool is_reversed = detail::is_reversed(clip_space);
    // A degenerate plane, such as an infinite far plane, becomes one that culls nothing.
    const auto normalize_plane = [](const glm::dvec4& plane) {
        const std::optional<glm::dvec4> normalized = detail::try_normalize_plane(plane);
        const bool is_valid = normalized && detail::is_within(normalized->w, infinite_offset);
        return is_valid ? *normalized : glm::dvec4(0, 0, 1, infinite_offset);
    };
    exact_planes_ = {w + x, w - x, w + y, w - y, is_reversed ? max_z : min_z, is_reversed ? min_z : max_z};
    for (glm::dvec4& plane : exact_planes_) plane = normalize_plane(plane);

    // An edge is the intersection of two sides. Its origin lies on the plane that depths are measured from.
    const glm::dvec4 zero_depth = glm::dvec3(w) != glm::dvec3(0) ? normalize_plane(w) : exact_planes_[4];
    for (std::size_t i = 0; i < 4; ++i) {
        const glm::dvec4 left_or_right = exact_planes_[i == 1 || i == 2 ? 1 : 0];
        const glm::dvec4 bottom_or_top = exact_planes_[i < 2 ? 2 : 3];
        const glm::dmat3 normals{glm::dvec3(left_or_right), glm::dvec3(bottom_or_top), glm::dvec3(zero_depth)};
        const glm::dmat3 inverse = glm::inverse(glm::transpose(normals));
        const Edge edge{inverse * -glm::dvec3(left_or_right.w, bottom_or_top.w, zero_depth.w), inverse[2]};
        if (detail::is_in_range(Vec3(edge.origin)) && detail::is_in_range(Vec3(edge.step))) edges_[i] = edge;
    }
    const double near_ndc_z = is_reversed ? 1 : detail::get_min_ndc_z(clip_space);
    const glm::dvec4 near_center = glm::inverse(matrix) * glm::dvec4(0, 0, near_ndc_z, 1);
    inside_point_ = detail::is_positive(near_center.w) ? glm::dvec3(near_center) / near_center.w : edges_[0].origin;
    round_planes_outward(glm::dvec3(zero_depth), 0);
}

// Rounds the planes to T so that no visible point is culled. A test's error grows with the point's distance from the
// origin and from the frustum's start, so each plane is moved and tilted. A shorter normal covers a huge radius.
template <class T> void Frustum<T>::round_planes_outward(const glm::dvec3& front, double start_depth) {
    const glm::dvec3 apex = (edges_[0].origin + edges_[2].origin) / 2.0 + edges_[0].step * start_depth;
    const double width = glm::distance(edges_[0].origin, edges_[2].origin);
    const double width_per_depth = glm::length(edges_[0].step - front) + glm::length(edges_[2].step - front);
    const glm::dvec3 tilt = front * glm::min<double>(tolerance * (1 + width_per_depth), 1e-3);
    for (std::size_t i = 0; i < 6; ++i) {
        const glm::dvec3 normal = (glm::dvec3(exact_planes_[i]) + tilt) * (1 - tolerance);
        const double distance = detail::get_signed_distance(exact_planes_[i], apex);
        const double margin = tolerance * (glm::dot(glm::abs(normal), glm::abs(apex)) + std::abs(distance) + width);
        planes_[i] = Vec4(normal, distance * (1 - tolerance) + margin - glm::dot(normal, apex));
    }
}

template <class T> bool Frustum<T>::intersects(const Box<T>& box) const {
    bool is_culled = false;
    for (const Vec4& plane : planes_) {
        const Vec3 innermost_corner(plane.x > 0 ? box.max.x : box.min.x, plane.y > 0 ? box.max.y : box.min.y,
                                    plane.z > 0 ? box.max.z : box.min.z);
        is_culled |= glm::dot(Vec3(plane), innermost_corner) + plane.w < 0;
    }
    return !is_culled || !detail::is_finite(box.min + box.max);
}

template <class T> bool Frustum<T>::intersects(const Sphere<T>& sphere) const {
    bool is_culled = false;
    for (const Vec4& plane : planes_) is_culled |= glm::dot(Vec3(plane), sphere.center) + plane.w < -sphere.radius;
    return !is_culled || !detail::is_finite(Vec4(sphere.center, sphere.radius));
}

// In double, so that a model far from its own origin loses no precision.
template <class T>
inline Plane<double> Frustum<T>::to_model_space(const Vec4& plane, const glm::dmat4& world_from_model) {
    return {glm::dvec3(plane) * glm::dmat3(world_from_model),
            detail::get_signed_distance(glm::dvec4(plane), glm::dvec3(world_from_model[3]))};
}

template <class T> bool Frustum<T>::intersects(const Box<T>& box, const Mat4& world_from_box) const {
    const glm::dmat4 matrix(world_from_box);
    const glm::dvec3 low(box.min), high(box.max);
    bool is_culled = false;
    for (const Vec4& plane : planes_) {
        const auto [normal, offset] = to_model_space(plane, matrix);
        is_culled |= offset + (glm::dot(normal, low + high) + glm::dot(glm::abs(normal), high - low)) / 2 < 0;
    }
    return !is_culled || !detail::is_finite(low + high) || !detail::is_finite(matrix);
}

template <class T> bool Frustum<T>::intersects(const Sphere<T>& sphere, const Mat4& world_from_sphere) const {
    const glm::dmat4 matrix(world_from_sphere);
    const glm::dvec3 center(sphere.center);
    bool is_culled = false;
    for (const Vec4& plane : planes_) {
        const auto [normal, offset] = to_model_space(plane, matrix);
        is_culled |= offset + glm::dot(normal, center) + glm::length(normal) * std::abs(double(sphere.radius)) < 0;
    }
    return !is_culled || !detail::is_finite(Vec4(sphere.center, sphere.radius)) || !detail::is_finite(matrix);
}

template <class T> bool Frustum<T>::contains(const Box<T>& box) const {
    if (!detail::is_in_range(box) || box.is_empty()) return false;
    for (const glm::dvec4& plane : exact_planes_)
        for (int i = 0; i < 8; ++i)
            if (detail::get_signed_distance(plane, glm::dvec3(box.corner(i))) < 0) return false;
    return true;
}

// The two overlap if part of a face of the box is inside the frustum, or if the box contains the whole frustum.
template <class T> bool Frustum<T>::overlaps(const Box<T>& box) const {
    if (!detail::is_in_range(box)) return intersects(box);
    if (box.is_empty() || !intersects(box)) return false;
    if (contains(box)) return true;
    for (std::size_t face = 0; face < 6; ++face)
        if (detail::clip_box_face(box, face, exact_planes_).vertex_count > 0) return true;
    return detail::contains_point(Box<double>(box), inside_point_);
}

template <class T> auto Frustum<T>::corners(T z_near, T z_far) const -> std::array<Vec3, 8> {
    constexpr T max_depth = detail::max_magnitude<T> / 1000;
    std::array<Vec3, 8> result;
    for (std::size_t i = 0; i < 8; ++i) {
        T depth = i < 4 ? z_near : z_far;
        if (!detail::is_within(depth, max_depth)) depth = detail::is_nan(depth) ? 0 : std::copysign(max_depth, depth);
        result[i] = Vec3(edges_[i % 4].origin + edges_[i % 4].step * double(depth));
    }
    return result;
}

} // namespace eyepoint
