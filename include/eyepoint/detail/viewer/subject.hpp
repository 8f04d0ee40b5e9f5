// What a viewer's command works about: the subject of an overview, or the pivot of a close-up.
#pragma once

#include "../../framing.hpp"

namespace eyepoint::detail {

template <class T> std::optional<Box<double>> get_scene_box(const Camera<T>& camera) {
    const std::optional<SceneBounds<T>> scene = camera.scene_bounds();
    if (!scene) return {};
    return Box<double>{glm::dvec3(scene->min), glm::dvec3(scene->max)};
}

template <class T> bool is_inside_scene(const Camera<T>& camera) {
    const std::optional<Box<double>> box = get_scene_box(camera);
    return box && contains_point(*box, glm::dvec3(camera.position()));
}

// ---- An overview

// Whether `bounds` spans a quarter of the viewport, with its centre inside it and its corners within twice its size.
template <class T> bool is_overview_of(const Camera<T>& camera, const RoundedBox& bounds) {
    const glm::dvec3 view_center = world_to_view(camera, bounds.center);
    if (!is_in_viewport(camera, view_center)) return false;

    const Box<double> signs{glm::dvec3(-1), glm::dvec3(1)};
    Box<double> projected = Box<double>::empty(); // in viewport sizes from its centre
    for (int i = 0; i < 8; ++i) {
        // A sphere counts as its inscribed cube, aligned with the view.
        const glm::dvec3 corner = view_center + (signs.corner(i) * bounds.half_size) * get_basis(camera) +
                                  signs.corner(i) * (bounds.radius * std::numbers::inv_sqrt3);
        if (!is_projectable(camera, corner.z)) return false;
        projected.grow(glm::dvec3(view_to_pixel(camera, corner) / glm::dvec2(camera.viewport()) - 0.5, 0));
    }
    return get_max_abs(projected.max - projected.min) >= 0.25 && get_max_abs(projected.min) <= 1 &&
           get_max_abs(projected.max) <= 1;
}

// The part that was last fitted on the way to this view. The focus keeps that part's radius, so another radius than
// that of `last_fit` means a restored view, of whose part only the focus is known.
template <class T>
std::optional<RoundedBox> get_fitted_part(const Camera<T>& camera, const std::optional<RoundedBox>& last_fit) {
    const std::optional<Sphere<T>> focus = camera.focus();
    if (!focus || focus->radius == 0) return last_fit;
    const auto has_radius = [&](double radius) { return std::abs(radius / double(focus->radius) - 1) < 0.01; };
    if (last_fit && has_radius(last_fit->get_bounding_radius())) return last_fit;
    if (camera.scene() && has_radius(double(camera.scene()->radius))) return {};
    return to_rounded_box(*focus);
}

// The fitted part, or else the scene's box, if the camera has an overview of it.
template <class T>
std::optional<RoundedBox> find_subject(const Camera<T>& camera, const std::optional<RoundedBox>& last_fit) {
    const std::optional<RoundedBox> part = get_fitted_part(camera, last_fit);
    if (part && is_overview_of(camera, *part)) return part;
    const std::optional<Box<double>> box = get_scene_box(camera);
    if (box && is_overview_of(camera, to_rounded_box(*box))) return to_rounded_box(*box);
    return {};
}

// ---- A close-up

// `pivot` if it is in the viewport, and otherwise the point on the view axis at the same distance.
template <class T> glm::dvec3 find_visible_pivot(const Camera<T>& camera, const glm::dvec3& pivot) {
    const glm::dvec3 view_position = world_to_view(camera, pivot);
    if (is_in_viewport(camera, view_position)) return pivot;
    const double distance = view_position != glm::dvec3(0) ? glm::length(view_position) : 1;
    return view_to_world(camera, {0, 0, camera.lens().is_orthographic() ? view_position.z : distance});
}

// The point of the scene's box that is nearest to `pivot` if that is in the viewport, and otherwise a visible pivot.
template <class T> glm::dvec3 find_scene_pivot(const Camera<T>& camera, const glm::dvec3& pivot) {
    if (const std::optional<Box<double>> box = get_scene_box(camera)) {
        const glm::dvec3 nearest = glm::clamp(pivot, box->min, box->max);
        if (is_in_viewport(camera, world_to_view(camera, nearest))) return nearest;
    }
    return find_visible_pivot(camera, pivot);
}

// Moves a perspective camera that is inside the scene's box away from `pivot`: to the box's surface, and then by its
// distance to the pivot. The pivot keeps its pixel, and becomes the focus.
template <class T> Result move_out_of_scene(Camera<T>& camera, const glm::dvec3& pivot) {
    const glm::dvec3 position(camera.position());
    const std::optional<glm::dvec3> backward = try_normalize(position - pivot);
    if (camera.lens().is_orthographic() || !is_inside_scene(camera) || !backward) return {};
    const double exit_distance = intersect(Ray<double>{position, *backward}, *get_scene_box(camera)).value_or(0);
    const Result result = set_position(camera, position + *backward * exit_distance + (position - pivot));
    return result ? set_focus_point(camera, pivot) : result;
}

} // namespace eyepoint::detail
