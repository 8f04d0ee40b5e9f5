// An orbit's pivot relative to the camera. It converts pixels of input to distances in the world.
#pragma once

#include "../../bounds.hpp"
#include "../camera/view_space.hpp"

namespace eyepoint::detail {

// A camera that looks this close to the horizon has no ground plane in view.
template <class T> bool is_looking_horizontally(const Camera<T>& camera) {
    return std::abs(double(glm::dot(camera.front(), camera.world_up()))) < pole_tolerance.radians();
}

template <class T> glm::dvec3 project_to_ground_plane(const Camera<T>& camera, const glm::dvec3& vector) {
    const glm::dvec3 world_up(camera.world_up());
    return vector - world_up * glm::dot(vector, world_up);
}

// Pans and zooms work in the pivot plane, which passes through the pivot. It is horizontal if `uses_ground_plane`, and
// otherwise faces the camera. A frame refers to its camera, and is valid until that changes.
template <class T> struct PivotFrame {
    PivotFrame(const Camera<T>& viewing_camera, const glm::dvec3& pivot, bool pan_level)
        : camera(viewing_camera), is_orthographic(camera.lens().is_orthographic()),
          uses_ground_plane(pan_level && !is_looking_horizontally(camera)) {
        set_pivot(pivot);
    }

    const Camera<T>& camera;
    bool is_orthographic;
    bool uses_ground_plane;
    glm::dvec3 view_position{0}; // of the pivot
    double tolerance = 0; // below this distance, the rounding of the position would show in the direction to the pivot

    void set_pivot(const glm::dvec3& pivot) {
        view_position = world_to_view(camera, pivot);
        tolerance = get_tolerance(get_max_abs(pivot));
    }

    static double get_tolerance(double magnitude) { return 64 * double(epsilon<T>) * magnitude + 1e-12; }

    glm::dmat3 basis() const { return get_basis(camera); }

    // The quantity that a zoom scales: the distance to the pivot, or an orthographic lens's height.
    double get_zoom_distance() const {
        return is_orthographic ? double(camera.lens().height()) : glm::length(view_position);
    }

    // The least zoom distance that `min_distance` allows, and at which the pivot is still rendered precisely.
    double get_min_zoom_distance(T min_distance) const {
        return glm::max<double>(double(min_distance), get_min_precise_distance());
    }

    double get_min_precise_distance() const {
        const Sphere<T> focus = camera.focus().value_or(Sphere<T>{Vec3Of<T>(0), 0});
        // Orthographic planes enclose a scene at any zoom. Its vertices are rounded too, also for a pivot at 0.
        if (is_orthographic && camera.scene()) return glm::max<double>(tolerance, get_tolerance(double(focus.radius)));
        if (camera.lens().has_automatic_near())
            return glm::max<double>(tolerance,
                                    get_min_distance(focus, is_orthographic ? ClipSpace() : camera.clip_space()));
        // A zoom may pass a fixed near plane, since fit_clip_planes can fix a new one in each frame.
        if (is_orthographic) return tolerance;
        return glm::max<double>(tolerance, glm::min<double>(double(camera.z_near()), default_near) / 20);
    }

    bool is_camera_at_pivot() const { return !is_orthographic && get_zoom_distance() < tolerance / 16; }

    // Whether the pivot is behind a perspective camera, or beside it and outside the viewport.
    bool is_pivot_out_of_view() const {
        return !is_orthographic && !is_camera_at_pivot() && view_position.z <= get_zoom_distance() / 4 &&
               !is_in_viewport(camera, view_position);
    }

    bool is_pivot_in_front() const {
        return !is_camera_at_pivot() && !is_pivot_out_of_view() && is_projectable(camera, view_position.z);
    }

    // The world offset from the pivot to where the ray through `pixel` meets the pivot plane. Empty above the horizon,
    // and for ground at more than four times the pivot's distance, where one pixel spans too much of it.
    std::optional<glm::dvec3> intersect_pivot_plane(const glm::dvec2& pixel) const {
        if (!is_projectable(camera, view_position.z)) return {};
        const glm::dvec3 at_pivot_depth = pixel_to_view(camera, pixel, view_position.z) - view_position;
        if (!uses_ground_plane) return basis() * at_pivot_depth;

        // The ray in view coordinates, relative to the pivot.
        const glm::dvec3 origin = is_orthographic ? at_pivot_depth : -view_position;
        const glm::dvec3 direction = is_orthographic ? glm::dvec3(0, 0, 1) : pixel_to_view(camera, pixel, 1);
        const glm::dvec3 world_up = glm::dvec3(camera.world_up()) * basis();
        const double height = glm::dot(origin, world_up);
        const double descent_rate = -glm::dot(direction, world_up);
        const bool is_too_far = std::abs(height) >= 4 * get_zoom_distance() * std::abs(descent_rate);
        if (!is_orthographic && (height * descent_rate <= 0 || is_too_far)) return {};
        return project_to_ground_plane(camera, basis() * (origin + direction * (height / descent_rate)));
    }

    // The translation of the pivot that makes the pivot plane follow a `drag` which ended at `cursor`.
    glm::dvec3 compute_pan_translation(const glm::dvec2& drag, const std::optional<glm::dvec2>& cursor) const {
        if (uses_ground_plane && is_projectable(camera, view_position.z)) {
            const glm::dvec2 end = cursor.value_or(view_to_pixel(camera, view_position) + drag);
            const std::optional<glm::dvec3> from = intersect_pivot_plane(end - drag);
            const std::optional<glm::dvec3> to = intersect_pivot_plane(end);
            if (from && to) return *from - *to;
        }
        // Otherwise use the size of a pixel at the pivot's depth, or at its distance if it is not in front.
        const bool has_depth = view_position.z > 0 && !is_camera_at_pivot();
        const double depth =
            has_depth ? view_position.z : glm::max<double>(get_zoom_distance(), double(camera.z_near()));
        const glm::dvec2 right_up =
            glm::dvec2(-drag.x, drag.y) / glm::dvec2(camera.focal_length()) * get_perspective_scale(camera, depth);
        if (!uses_ground_plane) return basis() * glm::dvec3(right_up, 0);
        const glm::dvec3 right = project_to_ground_plane(camera, basis()[0]);
        return right * right_up.x + glm::cross(glm::dvec3(camera.world_up()), right) * right_up.y;
    }

    // The translation of the pivot along its line of sight that puts the pivot plane through the point at `target`, in
    // view coordinates. A pivot that has no usable line of sight moves to the view axis.
    glm::dvec3 compute_translation_to_depth(const glm::dvec3& target) const {
        if (is_pivot_out_of_view() || is_camera_at_pivot())
            return basis() * (glm::dvec3(0, 0, target.z) - view_position);
        const glm::dvec3 line_of_sight = is_orthographic ? glm::dvec3(0, 0, 1) : view_position / view_position.z;
        const glm::dvec3 world_up = glm::dvec3(camera.world_up()) * basis();
        double depth_change = target.z - view_position.z;
        if (uses_ground_plane && std::abs(glm::dot(line_of_sight, world_up)) > 0.01) {
            const double to_same_height =
                glm::dot(target - view_position, world_up) / glm::dot(line_of_sight, world_up);
            if (is_projectable(camera, view_position.z + to_same_height)) depth_change = to_same_height;
        }
        return basis() * line_of_sight * depth_change;
    }

    // The zoom distance that the pivot would have on the view axis: at its present height if the axis meets the ground
    // plane, and otherwise its present one.
    double get_axial_zoom_distance() const {
        const glm::dvec3 world_up = glm::dvec3(camera.world_up()) * basis();
        const double height = glm::dot(view_position, world_up);
        const bool meets_ground = uses_ground_plane && !is_orthographic && height * world_up.z > 0;
        return meets_ground ? height / world_up.z : get_zoom_distance();
    }

    // The point in `bounds` for a zoom toward `pixel`. Empty if the pivot plane at that pixel is already in `bounds`.
    std::optional<glm::dvec3> find_zoom_point(const Box<double>& bounds, const glm::dvec2& pixel) const {
        if (!is_projectable(camera, view_position.z)) return {};
        const glm::dvec3 pivot = view_to_world(camera, view_position);
        const std::optional<glm::dvec3> offset = intersect_pivot_plane(pixel);
        if (offset && contains_point(bounds, pivot + *offset)) return {};

        // Try the pixel's line of sight, then the pivot's, then the point that is nearest to the pivot.
        for (const glm::dvec3& start : {view_to_world(camera, pixel_to_view(camera, pixel, view_position.z)), pivot})
            if (const std::optional<glm::dvec3> point = find_on_line_of_sight(bounds, start)) return point;
        const glm::dvec3 nearest = glm::clamp(pivot, bounds.min, bounds.max);
        return is_in_viewport(camera, world_to_view(camera, nearest)) ? std::optional(nearest) : std::nullopt;
    }

    // The point in `bounds` that is nearest to `start` on its line of sight, and in front of the camera.
    std::optional<glm::dvec3> find_on_line_of_sight(const Box<double>& bounds, const glm::dvec3& start) const {
        if (contains_point(bounds, start)) return start;
        const glm::dvec3 forward = is_orthographic ? basis()[2] : glm::normalize(start - glm::dvec3(camera.position()));
        for (const Ray<double>& ray : {Ray<double>{start, forward}, Ray<double>{start, -forward}}) {
            const std::optional<double> distance = intersect(ray, bounds);
            // For a camera in the plane of flat bounds, the only intersection is the camera's own position.
            if (distance && is_projectable(camera, get_view_depth(camera, ray.get_point(*distance)) - tolerance))
                return ray.get_point(*distance);
        }
        return {};
    }
};

// The part of the zoom factor `scale` that keeps the zoom distance within the limits.
template <class T, class Controls>
double clamp_zoom_scale(const PivotFrame<T>& frame, double scale, const Controls& controls) {
    if (scale == 1 || frame.is_camera_at_pivot()) return 1;
    const double distance = frame.get_zoom_distance();
    const double min_distance = frame.get_min_zoom_distance(controls.min_distance);
    const double max_distance = double(glm::min<T>(controls.max_distance, max_magnitude<T> / 1000)); // for a far plane
    return clamp_change(distance, distance * scale, min_distance, max_distance) / distance;
}

} // namespace eyepoint::detail
