// The clip planes of a saved view of format 1, and their migration to a focus, a scene and fixed planes.
#pragma once

#include "../camera/view_space.hpp"
#include "tokenizer.hpp"

namespace eyepoint::detail {

// Format 1 stored the planes that the user requested, and a subject and a scene that adjusted them.
template <class T> struct Format1Planes {
    PlaneSettings<T> requested;        // both are fixed unless both have their default
    PlaneSettings<T> held;             // those that the user edited afterwards
    Sphere<double> subject{}, scene{}; // a radius is 0 if nothing was fitted
    double subject_distance = 0;       // from the camera, when the subject was set

    DepthRange get_requested_range() const {
        return {double(requested.z_near), requested.z_far ? double(*requested.z_far) : infinite_far};
    }
};

// The planes that release 0.2 derived from them. This rule is frozen with the format.
template <class T> DepthRange compute_format_1_range(const Camera<T>& camera, const Format1Planes<T>& stored) {
    const DepthRange requested = stored.get_requested_range();
    const double focal_length = double(camera.focal_length().y);
    const double scene_radius = stored.scene.radius;
    const glm::dvec3 subject = world_to_view(camera, stored.subject.center);
    const glm::dvec3 scene = scene_radius > 0 ? world_to_view(camera, stored.scene.center) : subject;
    const auto is_in_focus = [](const glm::dvec3& view_position, double reference_distance) {
        return glm::length(view_position) <= (view_position.z > 0 ? 100 : 2) * reference_distance;
    };

    if (camera.lens().is_orthographic()) {
        const double requested_margin = glm::max<double>(std::abs(requested.z_near), std::abs(requested.z_far));
        const double margin = glm::clamp(requested_margin, 1024 / focal_length, depth_step_count / 2 / focal_length) +
                              std::abs(subject.z) / 1e5;
        const double center = is_in_focus(subject, stored.subject_distance) ? subject.z : 0;
        return {glm::min<double>(glm::min<double>(subject.z, center) - margin, scene.z - 1.1 * scene_radius),
                glm::max<double>(glm::max<double>(subject.z, center) + margin, scene.z + 1.1 * scene_radius)};
    }

    const double distance = glm::length(subject);
    const double scene_distance = glm::length(scene);
    const bool uses_reverse_z = is_reversed(camera.clip_space());
    const double requested_near = requested.z_near > 0 ? requested.z_near : 0.1;
    const double fitted_near =
        stored.subject.radius > 0 ? glm::min<double>(requested_near, stored.subject.radius / 10) : requested_near;
    const double min_near = glm::min<double>(uses_reverse_z ? 1e-15 : fitted_near / 100, stored.subject_distance / 5);
    double z_near = glm::min<double>(requested_near, glm::min<double>(distance, scene_distance) / 10);
    z_near = glm::max<double>(z_near, min_near);

    const auto increase_near_for = [&](const glm::dvec3& view_position, double reference_distance) {
        if (uses_reverse_z || !is_in_focus(view_position, reference_distance)) return;
        const double precise_near =
            glm::min<double>(glm::length(view_position), 2 * reference_distance) * focal_length / depth_step_count;
        z_near = glm::max<double>(z_near, glm::min<double>(precise_near, distance / 2));
    };
    increase_near_for(subject, stored.subject_distance);
    if (scene_distance > scene_radius) increase_near_for(scene, 2 * scene_radius);
    const double max_distance = glm::max<double>(distance, scene_distance + scene_radius);
    return {z_near, glm::max<double>(requested.z_far, 2 * glm::max<double>(max_distance, z_near))};
}

// The same with the held planes, which took precedence.
template <class T> DepthRange compute_displayed_range(const Camera<T>& camera, const Format1Planes<T>& stored) {
    const PlaneSettings<T>& held = stored.held;
    DepthRange range = compute_format_1_range(camera, stored);
    if (held.is_near_set) range.z_near = double(held.z_near);
    if (held.is_far_set) range.z_far = held.z_far ? double(*held.z_far) : infinite_far;
    if (!camera.lens().is_orthographic() && range.z_far <= range.z_near) {
        if (!held.is_near_set) range.z_near = range.z_far / 2;
        else if (!held.is_far_set) range.z_far = 2 * range.z_near;
    }
    return range;
}

// The subject becomes the focus. A plane is fixed if it was held, if it was at a value that the user had requested, or
// if an automatic one would show less.
template <class T> Result migrate_format_1(Camera<T>& camera, Lens<T> lens, const Format1Planes<T>& stored) {
    const auto scene = stored.scene.radius > 0 ? std::optional(stored.scene) : std::nullopt;
    Result result = camera.set_lens(lens);
    if (result) result = camera.set_scene(convert_scalar<T>(scene));
    if (result) result = camera.set_focus(convert_scalar<T>(std::optional(stored.subject)));
    if (!result) return result;
    const glm::dvec3 position(camera.position());
    const double distance = glm::distance(position, stored.subject.center);
    if (std::abs(distance - stored.subject_distance) > 1e-3 * distance) camera.expire_focus();

    // Outside the scene, a perspective near plane hides nothing up to half of the distance to it.
    const DepthRange displayed = compute_displayed_range(camera, stored);
    double max_near = displayed.z_near;
    if (scene && !lens.is_orthographic())
        max_near = glm::max<double>(max_near, (glm::distance(position, scene->center) - scene->radius) / 2);

    const auto is_clearly_less = [](double a, double b) { return a < b - 1e-4 * std::abs(b); };
    const PlaneSettings<T>& requested = stored.requested;
    const DepthRange requested_range = stored.get_requested_range();
    const bool is_near_requested = requested.z_near != T(default_near) && displayed.z_near == requested_range.z_near;
    const bool is_far_requested = requested.z_far != T(default_far) && displayed.z_far == requested_range.z_far;
    const bool automatic_near_clips = is_clearly_less(max_near, double(camera.z_near()));
    const bool automatic_far_clips = is_clearly_less(get_far_distance(camera), displayed.z_far);
    if (lens.is_orthographic() && requested.z_near > 0) lens.perspective_planes = requested;
    return camera.set_lens(lens.with_planes(
        {.z_near = T(displayed.z_near),
         .z_far = displayed.z_far < double(max_finite<T>) ? std::optional(T(displayed.z_far)) : std::nullopt,
         .is_near_set = stored.held.is_near_set || is_near_requested || automatic_near_clips,
         .is_far_set = stored.held.is_far_set || is_far_requested || automatic_far_clips}));
}

// Reads the lines from "planes" on, and gives the camera `lens` with those planes. The default planes become automatic.
template <class T> Result read_format_1(Tokenizer& tokens, Camera<T>& camera, const Lens<T>& lens) {
    Format1Planes<T> stored;
    PlaneSettings<T>& requested = stored.requested;
    tokens.begin_line("planes", "expected 'planes', a number, and a number or 'none'");
    requested.z_near = T(tokens.read_number());
    requested.z_far = tokens.read_number_or_none<T>();
    requested.is_near_set = requested.z_near != T(default_near) || requested.z_far != T(default_far);
    requested.is_far_set = requested.is_near_set;
    if (requested.z_far && is_plus_infinity(*requested.z_far)) requested.z_far.reset(); // beyond the range of T

    if (!tokens.begin_optional_line("subject", "expected five numbers after 'subject'")) {
        camera.set_scene({});
        camera.set_focus({});
        if (lens.is_orthographic()) return camera.set_lens(lens.with_planes(requested.z_near, requested.z_far));
        return camera.set_lens(lens.with_planes(requested));
    }
    stored.subject = tokens.read_sphere();
    stored.subject_distance = tokens.read_number();
    tokens.begin_line("scene", "expected 'scene' and four numbers");
    stored.scene = tokens.read_sphere();
    const auto [z_near, z_far] = stored.get_requested_range();
    if (!is_finite(z_near) || !is_finite(z_far) || z_far <= z_near)
        tokens.report_error("z_far must be greater than z_near, and both in range");
    if (stored.subject_distance < 0 || stored.scene.radius < 0)
        tokens.report_error("the subject's distance and the scene's radius must not be negative");

    PlaneSettings<T>& held = stored.held;
    held.is_near_set = tokens.begin_optional_line("held_near", "expected a number after 'held_near'");
    if (held.is_near_set) held.z_near = T(tokens.read_number());
    held.is_far_set = tokens.begin_optional_line("held_far", "expected a number or 'none' after 'held_far'");
    if (held.is_far_set) held.z_far = tokens.read_number_or_none<T>();
    return migrate_format_1(camera, lens, stored);
}

} // namespace eyepoint::detail
