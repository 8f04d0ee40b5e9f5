// The views at which a viewer's commands end. Each function leaves the new pivot as the camera's focus.
// After an error, the camera must be discarded.
#pragma once

#include "../../orbit.hpp"
#include "../../transition.hpp"
#include "limits.hpp"
#include "surface.hpp"

namespace eyepoint::detail {

// `padding`, or none if it leaves nothing of the viewport free.
template <class T> Padding get_usable_padding(const Camera<T>& camera, const Padding& padding) {
    const bool covers_viewport = is_valid_padding(padding) && !has_free_space(glm::dvec2(camera.viewport()), padding);
    return covers_viewport ? Padding() : padding;
}

// The pixel at which a fit puts the centre. Invalid padding counts as none.
template <class T> glm::dvec2 get_view_center(const Camera<T>& camera, const Padding& padding) {
    const Padding used_padding = is_valid_padding(padding) ? get_usable_padding(camera, padding) : Padding();
    return get_free_center(glm::dvec2(camera.viewport()), used_padding);
}

template <class T> Result fit_within_limits(Camera<T>& camera, const RoundedBox& bounds, const Padding& padding,
                                            const RotationLimits& limits) {
    const auto fit_bounds = [&] {
        return fit_rounded_box(camera, bounds, get_usable_padding(camera, padding), T(0.05));
    };
    // The first fit gives the centre its pixel, on which the pitch limit depends.
    Result result = fit_bounds();
    if (result) result = turn_into_limits(camera, get_focus_point(camera), limits);
    return result ? fit_bounds() : result;
}

// Switches the projection type about `pivot`. `default_fov_y` is for a lens that has no perspective_fov_y.
template <class T> Result switch_projection(Camera<T>& camera, const glm::dvec3& pivot, Angle default_fov_y) {
    Lens<T> lens = camera.lens();
    if (!lens.is_orthographic()) return make_orthographic(camera, Vec3Of<T>(pivot));
    lens.perspective_fov_y = lens.perspective_fov_y.value_or(default_fov_y);
    const Result result = camera.set_lens(lens);
    return result ? make_perspective(camera, Vec3Of<T>(pivot), *lens.perspective_fov_y) : result;
}

// A standard view or a projection switch.
struct ViewChange {
    EulerAngles angles;
    bool is_orthographic;
    Angle default_fov_y;
    Padding padding;
    RotationLimits limits;
};

template <class T> Result change_view_about(Camera<T>& camera, const glm::dvec3& pivot, const ViewChange& change) {
    if (camera.lens().is_orthographic() != change.is_orthographic)
        if (const Result result = switch_projection(camera, pivot, change.default_fov_y); !result) return result;
    return turn_about(camera, pivot, change.angles, change.limits);
}

// An overview changes about its subject's centre, and stays an overview. A close-up changes about `pivot`, and stays
// outside the scene if it showed that from outside, as an orthographic view does from any position.
template <class T> Result change_view(Camera<T>& camera, const glm::dvec3& pivot,
                                      const std::optional<RoundedBox>& last_fit, const ViewChange& change) {
    if (const std::optional<RoundedBox> subject = find_subject(camera, last_fit)) {
        const Result result = change_view_about(camera, subject->center, change);
        if (!result || is_overview_of(camera, *subject)) return result;
        return fit_within_limits(camera, *subject, change.padding, change.limits);
    }
    const bool was_inside = !camera.lens().is_orthographic() && is_inside_scene(camera);
    const glm::dvec3 scene_pivot = find_scene_pivot(camera, pivot);
    const Result result = change_view_about(camera, scene_pivot, change);
    return result && !was_inside ? move_out_of_scene(camera, scene_pivot) : result;
}

// Centres `point`, and zooms until the viewport is `view_height` high there, or to the limits in `controls`.
template <class T> Result zoom_to_point(Camera<T>& camera, const glm::dvec3& point, double view_height,
                                        const typename Orbit<T>::Controls& controls) {
    // Start at the present distance, from which the limits apply.
    const glm::dvec3 offset = world_to_view(camera, point);
    const double depth = camera.lens().is_orthographic() ? offset.z : glm::length(offset);
    const glm::dvec3 view_position = pixel_to_view(camera, glm::dvec2(camera.viewport()) / 2.0, depth);
    if (const Result result = set_position(camera, point - get_basis(camera) * view_position); !result) return result;

    const double scale = view_height / get_view_height(camera, depth);
    Orbit<T> orbit;
    Result result = orbit.set_pivot(Vec3Of<T>(point));
    if (result) result = orbit.set_distance(T(PivotFrame(camera, point, false).get_zoom_distance() * scale));
    if (result) result = orbit.update(camera, DBL_MAX, controls);
    if (result) result = turn_into_limits(camera, glm::dvec3(orbit.pivot()), get_command_limits(controls));
    return result;
}

// Makes the rectangle between two pixels of `camera` fill the viewport of `goal`. It lies at the depth of `hint`, or
// else of the scene's box or the pivot.
template <class T> Result zoom_to_rectangle(Camera<T>& goal, const Camera<T>& camera,
                                            const std::array<Vec2Of<T>, 2>& corners,
                                            const std::optional<Vec3Of<T>>& hint, const Orbit<T>& orbit) {
    if (!is_in_range(corners[0].x, corners[0].y, corners[1].x, corners[1].y) || corners[0] == corners[1])
        return Result::refused("corner and opposite_corner must be finite and differ");
    if (hint && !(is_in_range(*hint) && is_projectable(camera, get_view_depth(camera, glm::dvec3(*hint)))))
        return Result::refused("surface must be finite and in front of the camera");
    std::optional<glm::dvec3> surface(hint);
    if (surface && is_background(camera, *surface)) surface.reset();

    const glm::dvec2 center_pixel = (glm::dvec2(corners[0]) + glm::dvec2(corners[1])) / 2.0;
    const std::optional<glm::dvec3> entry = surface ? std::nullopt : find_scene_entry(camera, center_pixel);
    const glm::dvec3 depth_point =
        surface.value_or(entry.value_or(find_scene_pivot(camera, glm::dvec3(orbit.pivot()))));
    const double depth = get_view_depth(camera, depth_point);
    const glm::dvec3 center = view_to_world(camera, pixel_to_view(camera, center_pixel, depth));
    const glm::dvec2 fractions = glm::abs(glm::dvec2(corners[1] - corners[0])) / glm::dvec2(camera.viewport());
    const double view_height = get_view_height(camera, depth) * glm::max<double>(fractions.x, fractions.y);

    copy_orientation(goal, camera);
    const Result result = zoom_to_point(goal, center, view_height, orbit.controls);
    return result && entry ? move_out_of_scene(goal, center) : result;
}

// `pivot`, unless orbiting it would take the camera far from the line between the two views, as for a turn on the
// spot. A half circle deviates by half of that line's length.
template <class T>
std::optional<Vec3Of<T>> select_transition_pivot(const Camera<T>& from, const Camera<T>& to, const Vec3Of<T>& pivot) {
    constexpr double max_deviation = 0.75;
    if (changes_projection_type(from, to)) return pivot; // a dolly zoom goes far away on purpose
    const glm::dvec3 start(from.position());
    const glm::dvec3 line = glm::dvec3(to.position()) - start;
    const glm::dvec3 midpoint = glm::dvec3(interpolate(from, to, T(0.5), pivot).position()) - start;
    const glm::dvec3 direction = try_normalize(line).value_or(glm::dvec3(0));
    const glm::dvec3 nearest = direction * glm::clamp(glm::dot(midpoint, direction), 0.0, glm::length(line));
    if (glm::distance(midpoint, nearest) > max_deviation * glm::length(line)) return {};
    return pivot;
}

// Bounds in double, which a float viewer would narrow without notice if they are in braces.
struct BoundsThatNeedViewerd {
    template <std::same_as<glm::dvec3> Point, class Size> BoundsThatNeedViewerd(const Point&, const Size&);
    template <class Bounds>
        requires std::same_as<Bounds, Box<double>> || std::same_as<Bounds, Sphere<double>>
    BoundsThatNeedViewerd(const Bounds&);
};

} // namespace eyepoint::detail
