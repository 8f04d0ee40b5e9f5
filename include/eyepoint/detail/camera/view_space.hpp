// Conversions between world space, view coordinates and pixels, in double.
// View coordinates are right, up and forward from the camera, so z is the view depth: positive in front.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

// Columns: right, up and front. `basis * v` takes a direction to world space, and `v * basis` to view coordinates.
template <class T> inline glm::dmat3 get_basis(const Camera<T>& camera) {
    return {glm::dvec3(camera.right()), glm::dvec3(camera.up()), glm::dvec3(camera.front())};
}

template <class T> EulerAngles get_angles(const Camera<T>& camera) {
    return {camera.yaw(), camera.pitch(), camera.roll()};
}

template <class T> inline glm::dvec3 world_to_view(const Camera<T>& camera, const glm::dvec3& point) {
    return (point - glm::dvec3(camera.position())) * get_basis(camera);
}

template <class T> inline glm::dvec3 view_to_world(const Camera<T>& camera, const glm::dvec3& view_position) {
    return glm::dvec3(camera.position()) + get_basis(camera) * view_position;
}

template <class T> inline double get_view_depth(const Camera<T>& camera, const glm::dvec3& point) {
    return world_to_view(camera, point).z;
}

// The change of a render target's texture coordinate v for each unit of NDC y: 0.5 or -0.5.
constexpr double get_v_per_ndc_y(ClipSpace space) {
    return get_ndc_y_sign(space) * (space.texture_origin == ClipSpace::TextureOrigin::bottom ? 0.5 : -0.5);
}

// Whether a point at `depth` has a pixel. Only a perspective lens needs it in front of the camera.
template <class T> bool is_projectable(const Camera<T>& camera, double depth) {
    return camera.lens().is_orthographic() || depth > 0;
}

// The factor from pixel_to_image_plane() to world units at `depth`.
template <class T> double get_perspective_scale(const Camera<T>& camera, double depth) {
    return camera.lens().is_orthographic() ? 1 : depth;
}

// The height of one pixel in world units at `depth`.
template <class T> double get_pixel_size(const Camera<T>& camera, double depth) {
    return get_perspective_scale(camera, depth) / double(camera.focal_length().y);
}

template <class T> glm::dvec2 view_to_pixel(const Camera<T>& camera, const glm::dvec3& view_position) {
    const double scale = get_perspective_scale(camera, view_position.z);
    const glm::dvec2 right_down = glm::dvec2(view_position.x, -view_position.y) / scale;
    return glm::dvec2(camera.principal_point()) + glm::dvec2(camera.focal_length()) * right_down;
}

template <class T> glm::dvec3 pixel_to_view(const Camera<T>& camera, const glm::dvec2& pixel, double depth) {
    return {pixel_to_image_plane(camera, pixel) * get_perspective_scale(camera, depth), depth};
}

// Whether a point projects into the viewport, ignoring the clip planes.
template <class T> bool is_in_viewport(const Camera<T>& camera, const glm::dvec3& view_position) {
    if (!is_projectable(camera, view_position.z)) return false;
    const glm::dvec2 pixel = view_to_pixel(camera, view_position);
    return pixel == glm::clamp(pixel, glm::dvec2(0), glm::dvec2(camera.viewport()));
}

// pixel_to_image_plane() of the viewport's corners: bottom left, bottom right, top right, top left.
// `image_offset` moves the image right and down, in the viewport's units.
template <class T>
std::array<glm::dvec2, 4> get_image_plane_corners(const Camera<T>& camera, const glm::dvec2& image_offset = {0, 0}) {
    const glm::dvec2 top_left = pixel_to_image_plane(camera, -image_offset);
    const glm::dvec2 bottom_right = pixel_to_image_plane(camera, glm::dvec2(camera.viewport()) - image_offset);
    return {glm::dvec2(top_left.x, bottom_right.y), bottom_right, glm::dvec2(bottom_right.x, top_left.y), top_left};
}

} // namespace eyepoint::detail
