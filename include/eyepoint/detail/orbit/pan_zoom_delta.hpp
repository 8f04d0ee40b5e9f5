// The pan and the zoom that an orbit has not yet applied.
#pragma once

#include "limits.hpp"
#include "pivot_frame.hpp"

namespace eyepoint::detail {

// Where a pivot is on the screen.
struct ScreenPivot {
    glm::dvec2 pixel{0};
    double pixel_size = 0; // in world units at the pivot's depth
};

// Empty for a pivot at or behind a perspective camera.
template <class T> std::optional<ScreenPivot> project_pivot(const Camera<T>& camera, const glm::dvec3& view_position) {
    if (!is_projectable(camera, view_position.z)) return {};
    return ScreenPivot{view_to_pixel(camera, view_position), get_pixel_size(camera, view_position.z)};
}

// Together they translate the pivot, and scale the zoom distance. New input counts from the view at which they will
// end, so that fast and slow input arrive at the same view.
struct PanZoomDelta {
    glm::dvec3 world_translation{0}; // of Orbit::translate; the other two stand for distances on the screen
    glm::dvec3 pan_translation{0};
    glm::dvec3 zoom_translation{0}; // keeps the zoom's centre on its pixel
    double scale = 1;

    glm::dvec3 get_translation() const { return world_translation + pan_translation + zoom_translation; }

    void clear_screen_translation() {
        pan_translation = glm::dvec3(0);
        zoom_translation = glm::dvec3(0);
    }

    // Keeps the end of the motion inside `bounds`, for a pivot that starts at `pivot`.
    template <class T> void clamp_translation(const glm::dvec3& pivot, const std::optional<Box<T>>& bounds) {
        if (!bounds) return;
        const auto get_excess = [&](const glm::dvec3& end) { return end - clamp_pivot(pivot, end, bounds); };
        world_translation -= get_excess(pivot + world_translation);
        pan_translation -= get_excess(pivot + get_translation());
    }

    // Continues the zoom to `new_scale`, about the pixel that shows the point at `offset` from the pivot.
    void zoom_about_pixel(const glm::dvec3& offset, double new_scale) {
        zoom_translation += offset * (scale - new_scale);
        scale = new_scale;
    }

    // Continues the zoom to `new_scale`, and makes the point at `offset` from the pivot the centre of all of it.
    void zoom_about_point(const glm::dvec3& offset, double new_scale) {
        pan_translation *= new_scale / scale;
        zoom_translation = offset * (1 - new_scale);
        scale = new_scale;
    }

    // Keeps the pending motion on the screen as it was, after the pivot `before` has been replaced.
    template <class T> void rebase_to_pivot(const std::optional<ScreenPivot>& before, const PivotFrame<T>& frame) {
        if (pan_translation + zoom_translation == glm::dvec3(0)) return;
        const std::optional<ScreenPivot> after = project_pivot(frame.camera, frame.view_position);
        if (!before || !after) return clear_screen_translation();
        const double ratio = after->pixel_size / before->pixel_size;
        const glm::dvec3 lateral =
            pixel_to_view(frame.camera, before->pixel, frame.view_position.z) - frame.view_position;
        pan_translation *= ratio;
        zoom_translation = zoom_translation * ratio + frame.basis() * lateral * (1 - scale);
    }

    // Removes `fraction` of the pending motion, and returns that part.
    PanZoomDelta consume_fraction(double fraction) {
        const double step_scale = fraction == 1 || scale == 1 ? scale : std::pow(scale, fraction);
        // The translation progresses with the scale, which keeps the zoom's centre on its pixel in every frame.
        const double progress = std::abs(1 - scale) > 1e-9 ? (1 - step_scale) / (1 - scale) : fraction;
        const PanZoomDelta step{world_translation * progress, pan_translation * progress, zoom_translation * progress,
                                step_scale};
        world_translation -= step.world_translation;
        pan_translation -= step.pan_translation;
        zoom_translation -= step.zoom_translation;
        scale /= step.scale;
        return step;
    }
};

} // namespace eyepoint::detail
