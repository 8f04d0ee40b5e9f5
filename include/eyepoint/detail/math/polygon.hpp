// Clipping segments and polygons with planes. Inside a plane, dot(plane, vec4(point, 1)) >= 0.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

// Scales a plane so that its normal has length 1. Empty for a normal that is zero or not finite.
inline std::optional<glm::dvec4> try_normalize_plane(const glm::dvec4& plane) {
    const double squared_length = glm::dot(glm::dvec3(plane), glm::dvec3(plane));
    if (!can_normalize(squared_length)) return {};
    return plane / std::sqrt(squared_length);
}

inline double get_signed_distance(const glm::dvec4& plane, const glm::dvec3& point) {
    return glm::dot(plane, glm::dvec4(point, 1));
}

// `a` and `b` must lie on different sides of the plane.
inline glm::dvec3 intersect_segment(const glm::dvec4& plane, const glm::dvec3& a, const glm::dvec3& b) {
    const double distance_a = get_signed_distance(plane, a);
    const double distance_b = get_signed_distance(plane, b);
    return a + (b - a) * (distance_a / (distance_a - distance_b));
}

// A convex polygon of fixed capacity.
struct Polygon {
    std::array<glm::dvec3, 16> vertices; // a quad gains one from each of six planes, and rounding may add more
    std::size_t vertex_count = 0;

    void add_vertex(const glm::dvec3& vertex) {
        if (vertex_count < vertices.size()) vertices[vertex_count++] = vertex;
    }
};

// The part of `polygon` inside `plane`, by the Sutherland-Hodgman algorithm.
inline Polygon clip_polygon(const Polygon& polygon, const glm::dvec4& plane) {
    Polygon clipped{};
    for (std::size_t i = 0; i < polygon.vertex_count; ++i) {
        const glm::dvec3 from = polygon.vertices[i];
        const glm::dvec3 to = polygon.vertices[(i + 1) % polygon.vertex_count];
        const bool is_from_inside = get_signed_distance(plane, from) >= 0;
        const bool is_to_inside = get_signed_distance(plane, to) >= 0;
        if (is_from_inside) clipped.add_vertex(from);
        if (is_from_inside != is_to_inside) clipped.add_vertex(intersect_segment(plane, from, to));
    }
    return clipped;
}

// The part of a box's face, 0 to 5, that is inside all `planes`.
template <class Box, class U>
Polygon clip_box_face(const Box& box, std::size_t face, const std::array<glm::vec<4, U>, 6>& planes) {
    constexpr int corners[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    Polygon polygon{};
    for (const int corner : corners[face]) polygon.add_vertex(glm::dvec3(box.corner(corner)));
    for (const glm::vec<4, U>& plane : planes) polygon = clip_polygon(polygon, glm::dvec4(plane));
    return polygon;
}

} // namespace eyepoint::detail
