// A simulated depth buffer: 24 bits, or float under reverse-Z. It works from a camera's matrices alone.
#pragma once

#include "support.hpp"

// The stored value for a point, scaled so that nearer is less. Empty if the point is clipped, or if it would fail the
// depth test against a cleared buffer. The transformation is in `Precision`: float, as in a shader, or double.
template <class Precision = float, class T>
std::optional<double> store_depth(const Camera<T>& camera, const dvec3& point) {
    using Matrix = glm::mat<4, 4, Precision>;
    const Matrix clip_from_world = Matrix(camera.projection()) * Matrix(camera.view());
    const glm::vec<4, Precision> clip = clip_from_world * glm::vec<4, Precision>(point, 1);
    if (clip.w <= 0) return {};
    const ClipSpace::Depth range = camera.clip_space().depth;
    const Precision ndc_z = clip.z / clip.w;
    const double depth = double(range == ClipSpace::Depth::minus_one_to_one ? ndc_z / 2 + Precision(0.5) : ndc_z);
    if (depth < 0 || depth > 1) return {};

    constexpr double max_value = (1 << 24) - 1;
    const bool is_reversed = range == ClipSpace::Depth::one_to_zero;
    const double stored = is_reversed ? -double(float(depth)) : std::round(depth * max_value);
    const double cleared = is_reversed ? 0 : max_value;
    return stored < cleared ? std::optional(stored) : std::nullopt;
}

// Whether both points are drawn, and `front` passes the depth test against `back`.
template <class Precision = float, class T>
bool are_sorted(const Camera<T>& camera, const dvec3& front, const dvec3& back) {
    const std::optional<double> front_depth = store_depth<Precision>(camera, front);
    const std::optional<double> back_depth = store_depth<Precision>(camera, back);
    return front_depth && back_depth && *front_depth < *back_depth;
}

// The line of sight through a pixel, in double. Its parameter is the view depth.
struct SightLine {
    dvec3 origin, step;

    dvec3 get_point(double depth) const { return origin + step * depth; }
    dvec3 intersect_height(double y) const { return get_point((y - origin.y) / step.y); }
};

template <class T> SightLine make_sight_line(const Camera<T>& camera, const dvec2& pixel) {
    const dvec2 right_down = (pixel - dvec2(camera.principal_point())) / dvec2(camera.focal_length());
    const dvec3 offset = dvec3(camera.right()) * right_down.x - dvec3(camera.up()) * right_down.y;
    const dvec3 position(camera.position()), front(camera.front());
    return camera.lens().is_orthographic() ? SightLine{position + offset, front} : SightLine{position, front + offset};
}

// The lines through a grid of `count` x `count` pixels, which includes the viewport's corners.
template <class T> std::vector<SightLine> make_sight_lines(const Camera<T>& camera, int count) {
    std::vector<SightLine> lines;
    for (int row = 0; row < count; ++row)
        for (int column = 0; column < count; ++column)
            lines.push_back(make_sight_line(camera, dvec2(column, row) / double(count - 1) * dvec2(camera.viewport())));
    return lines;
}
