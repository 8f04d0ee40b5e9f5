// Changes of a camera's lens that several headers share.
#pragma once

#include "clip_planes.hpp"
#include "setters.hpp"

namespace eyepoint::detail {

// A lens of the same projection type, with another Lens::height().
template <class T> Lens<T> resize_lens(const Lens<T>& lens, double height) {
    return lens.is_orthographic() ? lens.with_height(T(height)) : lens.with_fov(height_to_fov(height));
}

// A lens of the same projection type and planes, with these intrinsics for an image of `image_size` pixels.
template <class T> Lens<T> make_pinhole_lens(const Lens<T>& lens, const glm::dvec2& focal_length,
                                             const glm::dvec2& principal_point, const glm::dvec2& image_size) {
    Lens<T> result = resize_lens(lens, image_size.y / focal_length.y);
    result.shift = Vec2Of<T>(1 - 2 * principal_point.x / image_size.x, 2 * principal_point.y / image_size.y - 1);
    result.pixel_aspect = T(focal_length.y / focal_length.x);
    result.frame_aspect = T(image_size.x / image_size.y);
    return result;
}

// Moves the image right and down by `pixels` of the viewport, through the lens shift.
template <class T> Result shift_image(Camera<T>& camera, const glm::dvec2& pixels) {
    Lens<T> lens = camera.lens();
    const double height = double(camera.focal_length().y) * double(lens.height());
    const double width = lens.frame_aspect ? height * double(*lens.frame_aspect) : double(camera.viewport().x);
    lens.shift += Vec2Of<T>(-2 * pixels.x / width, 2 * pixels.y / height);
    return camera.set_lens(lens);
}

// With a scene, an orthographic view can zoom in beyond the depth from which a perspective one still sorts that scene.
template <class T> double get_min_perspective_depth(const Camera<T>& camera) {
    const std::optional<Sphere<T>> scene = camera.scene();
    if (!scene) return 0;
    return glm::min<double>(get_min_distance(*scene, camera.clip_space()),
                            get_min_distance(camera.focus().value_or(*scene), camera.clip_space()));
}

// Sets `lens`, and moves the camera so that `focus` keeps its pixel and its size on the screen.
// An orthographic lens gets the height for that size, and has the focus at `orthographic_depth`.
template <class T> Result set_lens_keeping_focus(Camera<T>& camera, const Lens<T>& lens, const glm::dvec3& focus,
                                                 double orthographic_depth = 0) {
    const glm::dvec3 view_position = world_to_view(camera, focus);
    const double pixel_size = get_pixel_size(camera, view_position.z);
    Camera<T> next = camera;
    if (const Result result = next.set_lens(lens); !result) return result;

    // From the new image plane to world units at the focus. If perspective, that is the focus's depth.
    double scale = pixel_size * double(next.focal_length().y);
    if (camera.lens().is_orthographic() && !lens.is_orthographic())
        scale = glm::max<double>(scale, get_min_perspective_depth(camera));
    const glm::dvec2 right_up = pixel_to_image_plane(next, view_to_pixel(camera, view_position)) * scale;
    const glm::dvec3 new_view_position(right_up, lens.is_orthographic() ? orthographic_depth : scale);

    Result result = set_position(next, view_to_world(camera, view_position - new_view_position));
    if (result && lens.is_orthographic()) result = next.set_lens(resize_lens(lens, double(lens.height()) * scale));
    if (result) result = set_focus_point(next, focus);
    if (result) result = make_planes_automatic_if_clipping(next, focus);
    if (result) camera = next;
    return result;
}

} // namespace eyepoint::detail
