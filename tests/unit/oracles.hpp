// What a camera sees, by brute force from its matrices in double. It shares no code with Frustum or the batch calls.
#pragma once

#include "support.hpp"

#include <eyepoint/bounds.hpp>

// The planes of the clip volume in the world. An infinite far plane is left out.
template <class T> std::vector<dvec4> extract_planes(const Camera<T>& camera) {
    const glm::dmat4 view =
        glm::translate(glm::dmat4(camera.view_relative_to(camera.position())), -dvec3(camera.position()));
    const glm::dmat4 rows = glm::transpose(glm::dmat4(camera.projection()) * view);
    std::vector<dvec4> planes;
    for (const dvec4& plane :
         {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2],
          camera.clip_space() == ClipSpace::opengl() ? rows[3] + rows[2] : rows[2]})
        if (const double length = glm::length(dvec3(plane)); length > 1e-6) planes.push_back(plane / length);
    return planes;
}

// How far the best point of the bounds is inside the worst plane. Huge where a number is not finite.
template <class T>
double get_clearance(const std::vector<dvec4>& planes, const Box<T>& box, const glm::dmat4& model = glm::dmat4(1)) {
    if (get_max_error(box.min, box.max) + get_max_error(model, model) >= huge_error) return huge_error;
    double least = huge_error;
    for (const dvec4& plane : planes) {
        double most = -huge_error;
        for (int i = 0; i < 8; ++i)
            most = glm::max<double>(most, glm::dot(plane, model * dvec4(get_corner(box, i), 1)));
        least = glm::min<double>(least, most);
    }
    return least;
}
template <class T> double get_clearance(const std::vector<dvec4>& planes, const Sphere<T>& sphere,
                                        const glm::dmat4& model = glm::dmat4(1)) {
    if (get_max_error(sphere.center, dvec3(double(sphere.radius))) + get_max_error(model, model) >= huge_error)
        return huge_error;
    double least = huge_error;
    for (const dvec4& plane : planes) {
        const dvec3 outward = glm::normalize(dvec3(plane * model) + 1e-100);
        least = glm::min<double>(
            least, glm::dot(plane, model * dvec4(dvec3(sphere.center) + outward * double(sphere.radius), 1)));
    }
    return least;
}

// The points of both the view and a box that is swollen by `margin`, where three of their planes cross.
template <class T>
std::vector<dvec3> get_intersection_vertices(const Camera<T>& camera, const Box<T>& box, double margin) {
    std::vector<dvec4> planes = extract_planes(camera);
    for (int axis = 0; axis < 3; ++axis) {
        planes.emplace_back(glm::dmat3(1)[axis], margin - double(box.min[axis]));
        planes.emplace_back(glm::dmat3(-1)[axis], margin + double(box.max[axis]));
    }
    std::vector<dvec3> vertices;
    const auto add_if_inside = [&](const dvec4& a, const dvec4& b, const dvec4& c) {
        const glm::dmat3 normals = glm::transpose(glm::dmat3(dvec3(a), dvec3(b), dvec3(c)));
        if (std::abs(glm::determinant(normals)) < 1e-6) return;
        const dvec4 point(glm::inverse(normals) * -dvec3(a.w, b.w, c.w), 1);
        if (std::ranges::all_of(planes, [&](const dvec4& plane) { return glm::dot(plane, point) > -1e-6; }))
            vertices.emplace_back(point);
    };
    for (std::size_t a = 0; a < planes.size(); ++a)
        for (std::size_t b = 0; b < a; ++b)
            for (std::size_t c = 0; c < b; ++c) add_if_inside(planes[a], planes[b], planes[c]);
    return vertices;
}
template <class T> bool have_common_point(const Camera<T>& camera, const Box<T>& box, double margin) {
    return !get_intersection_vertices(camera, box, margin).empty();
}

template <class T> dvec4 to_clip_space(const Camera<T>& camera, const glm::dmat4& projection, const dvec3& world) {
    return projection *
           (glm::dmat4(camera.view_relative_to(camera.position())) * dvec4(world - dvec3(camera.position()), 1));
}

// What a depth buffer would hold for a point.
template <class T> double get_buffer_depth(const Camera<T>& camera, const glm::dmat4& projection, const dvec3& world) {
    const dvec4 clip = to_clip_space(camera, projection, world);
    return camera.clip_space().depth == ClipSpace::Depth::minus_one_to_one ? (clip.z / clip.w + 1) / 2
                                                                           : clip.z / clip.w;
}
template <class T> double get_buffer_depth(const Camera<T>& camera, const dvec3& world) {
    return get_buffer_depth(camera, glm::dmat4(camera.projection()), world);
}
