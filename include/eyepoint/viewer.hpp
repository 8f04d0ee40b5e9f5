// A model viewer's or an editor's whole camera: orbit controls, zoom to fit, bookmarks and animated view changes.
//
//     eyepoint::Viewer viewer;
//     viewer.show(model_bounds);
//     viewer.update(glfw.poll(), dt); // each frame
//     draw(viewer.camera.view_projection());
#pragma once

#include "framing.hpp"
#include "input.hpp"
#include "transition.hpp"

#include <variant>

namespace eyepoint {

/// Combines a Camera, an Orbit and a Transition. A command during a transition starts from its goal, so commands
/// compose. Input ends a transition where it is, with the lens of its goal. Before the first update, commands take
/// effect at once. The orbit's pivot and the goal's focus are one point: setting either sets the other.
template <class T = float> class Viewer {
public:
    using Vec2 = glm::vec<2, T>;
    using Vec3 = glm::vec<3, T>;

    /// May be changed at any time. A new pose ends a transition, and any other change is kept by it.
    Camera<T> camera;
    /// The pivot and the orbit's controls. May be changed at any time.
    Orbit<T> orbit;
    /// What the mouse, the keys and fingers do.
    Bindings bindings;
    /// The duration of a command's transition.
    double flight_seconds = 0.5;

    /// What panels cover of the viewport. show() and fit() use the rest, or all of it if nothing is left.
    Padding padding;

    /// Fits a new model at once. It replaces the camera's scene and the orbit's `zoom_bounds`.
    /// A fit is repeated when the viewport or the padding changes, until any input, edit or other command.
    Result show(const Box<T>& bounds) { return show_bounds(bounds); }
    /// The same for a sphere.
    Result show(const Sphere<T>& bounds) { return show_bounds(bounds); }

    /// Starts a transition that fits a part. Its centre becomes the pivot.
    Result fit(const Box<T>& bounds) { return fit_bounds(bounds, flight_seconds); }
    /// The same for a sphere.
    Result fit(const Sphere<T>& bounds) { return fit_bounds(bounds, flight_seconds); }

    /// Starts a transition to the pose and lens of a bookmark or an imported camera. Its focus becomes the pivot.
    Result fly_to(const Camera<T>& view);
    /// Starts a transition to `position`, facing `target`, which becomes the pivot. The lens stays.
    Result look_at(Vec3 position, Vec3 target);
    /// Starts a transition after which the rectangle between two pixels of the present camera fills the viewport.
    /// It lies at the depth of `surface`, or else of the pivot. Its centre becomes the pivot.
    Result zoom_to_rectangle(Vec2 corner, Vec2 opposite_corner, std::optional<Vec3> surface = {});
    /// Starts a transition about the pivot to these angles, as for a front, top or side view.
    Result turn_to(Angle yaw, Angle pitch);
    /// Starts a transition to that projection type. The perspective lens comes back as it was.
    Result set_orthographic(bool orthographic);

    /// Runs one frame. `surface` is the point of the model under the cursor, if known: a drag rotates about the one at
    /// its start, and the wheel zooms toward it.
    Result update(const Input& input, double dt, std::optional<Vec3> surface = {});

    /// Whether the next frame would differ without new events. In the first frame after it was false, `dt` counts as
    /// at most 1/60 s, so a program that draws on demand may sleep for any time.
    bool moving() const { return !transition_.done() || orbit.moving() || are_keys_moving_; }

    /// Whether a command's transition is running.
    bool is_transitioning() const { return !transition_.done(); }

    /// The camera as it will be at the end of the transition, or as it is if there is none. It includes the changes
    /// to `camera` and to the pivot since the last update.
    const Camera<T> goal() const;

private:
    using Bounds = std::variant<Box<T>, Sphere<T>>;

    // The last fit, while it still determines the view.
    struct ActiveFit {
        Bounds bounds;
        Padding padding;
        Camera<T> result;
    };

    const Camera<T>& get_goal() const { return transition_.done() ? camera : transition_.goal(); }
    template <class Command> Result run_command(double seconds, const Command& command);
    Result fit_bounds(const Bounds& bounds, double seconds);
    Result show_bounds(const Bounds& bounds);
    Result interrupt_and_drive(const detail::OrbitActions& actions, const glm::dvec2& viewport, double dt,
                               std::optional<Vec3> surface);
    template <class Command> Result run_view_command(const Command& command);
    Result fit_camera(Camera<T>& view, const Bounds& bounds) const;
    void repeat_fit();
    void merge_changes();
    void record_perspective_fov(Camera<T>& view);

    Transition<T> transition_;
    std::optional<ActiveFit> active_fit_;
    Angle last_fov_y_ = camera.fov_y(); // for an orthographic lens that arrives without a perspective_fov_y
    bool has_updated_ = false;
    bool was_moving_ = false;
    bool are_keys_moving_ = false; // a held key sends no events
};

using Viewerf = Viewer<float>;
using Viewerd = Viewer<double>;

// ---- Definitions

namespace detail {

// The pivot if it is in the viewport, and otherwise the point on the view axis at the same distance.
template <class T> Vec3Of<T> find_visible_pivot(const Camera<T>& camera, const Vec3Of<T>& pivot) {
    const glm::dvec3 view_position = world_to_view(camera, glm::dvec3(pivot));
    if (is_in_viewport(camera, view_position)) return pivot;
    const double distance = view_position != glm::dvec3(0) ? glm::length(view_position) : 1;
    return camera.position() + camera.front() * T(camera.lens().is_orthographic() ? view_position.z : distance);
}

template <class T> void move_pivot_into_viewport(Orbit<T>& orbit, const Camera<T>& camera) {
    orbit.set_pivot(find_visible_pivot(camera, orbit.pivot()));
}

// Makes `point` the pivot, centres it, and zooms until the viewport is `view_height` high there, or to the orbit's
// limit.
template <class T>
Result zoom_to_point(Orbit<T>& orbit, Camera<T>& camera, const glm::dvec3& point, double view_height) {
    // Start at the present distance, from which the limits apply.
    const glm::dvec3 offset = world_to_view(camera, point);
    const double depth = camera.lens().is_orthographic() ? offset.z : glm::length(offset);
    const glm::dvec3 view_position = pixel_to_view(camera, glm::dvec2(camera.viewport()) / 2.0, depth);
    if (const Result result = set_position(camera, point - get_basis(camera) * view_position); !result) return result;

    const double scale = view_height / get_view_height(camera, depth);
    Result result = orbit.set_pivot(Vec3Of<T>(point));
    if (result) result = orbit.set_distance(T(PivotFrame(camera, point, false).get_zoom_distance() * scale));
    if (result) result = orbit.update(camera, DBL_MAX);
    return result;
}

// Whether the two frame the same things, apart from their viewports and clip planes.
template <class T> bool have_same_framing(const Camera<T>& a, const Camera<T>& b) {
    return a.position() == b.position() && have_same_orientation(a, b) && have_same_image(a.lens(), b.lens()) &&
           a.lens().height() == b.lens().height() && a.focus() == b.focus();
}

template <class T> Box<T> to_box(const Box<T>& box) { return box; }
template <class T> Box<T> to_box(const Sphere<T>& sphere) {
    return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}
template <class T> Box<T> to_box(const std::variant<Box<T>, Sphere<T>>& bounds) {
    return std::visit([](const auto& shape) { return to_box(shape); }, bounds);
}

} // namespace detail

// ---- Each frame

template <class T> Result Viewer<T>::update(const Input& input, double dt, std::optional<Vec3> surface) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    const auto actions = detail::map_input(input, bindings, double(orbit.controls.zoom_step));
    if (!actions) return actions.error();
    if (!was_moving_) dt = glm::min<double>(dt, 1.0 / 60);
    merge_changes();

    const bool has_motion = actions->has_motion() || orbit.moving();
    const bool should_interrupt = is_transitioning() && has_motion;
    Result result = should_interrupt ? interrupt_and_drive(*actions, input.viewport, dt, surface)
                                     : detail::drive_orbit(orbit, camera, *actions, input.viewport, dt, surface);
    if (!result) return result;
    if (has_motion) active_fit_.reset();
    if (active_fit_ && (active_fit_->result.viewport() != camera.viewport() || active_fit_->padding != padding))
        repeat_fit();
    result = transition_.update(camera, dt);

    if (transition_.done()) orbit.sync_focus(camera);
    has_updated_ = true;
    are_keys_moving_ = actions->has_key_motion();
    was_moving_ = moving();
    return result;
}

// Ends the transition and runs the frame. After an error, the transition continues.
template <class T> Result Viewer<T>::interrupt_and_drive(const detail::OrbitActions& actions,
                                                         const glm::dvec2& viewport, double dt,
                                                         std::optional<Vec3> surface) {
    if (camera.fov_y() != get_goal().fov_y()) surface.reset(); // with the goal's lens, it is no longer under the cursor
    Viewer next = *this;
    next.transition_.finish_lens(next.camera);
    if (const Vec3 pivot = detail::find_visible_pivot(next.camera, orbit.pivot()); pivot != orbit.pivot())
        next.orbit.set_pivot(pivot);
    const Result result = detail::drive_orbit(next.orbit, next.camera, actions, viewport, dt, surface);
    if (result) *this = next;
    return result;
}

// Fits the goal to the present viewport and padding. A running transition continues toward the new goal.
template <class T> void Viewer<T>::repeat_fit() {
    Camera<T> goal = get_goal();
    if (!goal.set_viewport(camera.viewport()) || !fit_camera(goal, active_fit_->bounds)) return;
    if (is_transitioning()) transition_.set_goal(goal);
    else camera = goal;
    active_fit_ = {active_fit_->bounds, padding, goal};
}

template <class T> Result Viewer<T>::fit_camera(Camera<T>& view, const Bounds& bounds) const {
    const bool covers_viewport =
        detail::is_valid_padding(padding) && !detail::has_free_space(glm::dvec2(view.viewport()), padding);
    const Padding used_padding = covers_viewport ? Padding() : padding;
    return std::visit([&](const auto& shape) { return eyepoint::fit(view, shape, used_padding); }, bounds);
}

// Takes in what the user has changed in `camera` and `orbit` since the last call.
template <class T> void Viewer<T>::merge_changes() {
    if (!transition_.done()) {
        transition_.merge_changes(camera);
        Camera<T> goal = transition_.goal();
        orbit.sync_focus(goal);
        if (goal.focus() != transition_.goal().focus()) transition_.set_goal(goal);
        // If a new pose has ended the transition, the pivot replaces the camera's intermediate focus.
        if (transition_.done()) orbit.set_pivot(orbit.pivot());
    }
    if (transition_.done()) {
        orbit.sync_focus(camera);
        record_perspective_fov(camera);
    }
    if (active_fit_ && !detail::have_same_framing(get_goal(), active_fit_->result)) active_fit_.reset();
}

template <class T> const Camera<T> Viewer<T>::goal() const {
    Viewer merged = *this;
    merged.merge_changes();
    return merged.get_goal();
}

// Gives an orthographic lens that has no perspective_fov_y the field of view of the previous lens.
template <class T> void Viewer<T>::record_perspective_fov(Camera<T>& view) {
    const Lens<T>& lens = view.lens();
    last_fov_y_ = lens.is_orthographic() ? lens.perspective_fov_y.value_or(last_fov_y_) : lens.fov_y();
    if (!lens.is_orthographic() || lens.perspective_fov_y) return;
    Lens<T> completed = lens;
    completed.perspective_fov_y = last_fov_y_;
    (void)view.set_lens(completed); // cannot fail: both parts were valid
}

// ---- Commands

// Calls command(orbit, goal) on copies, and starts the transition to the result.
template <class T> template <class Command> Result Viewer<T>::run_command(double seconds, const Command& command) {
    if (!detail::is_non_negative(seconds)) return Result::refused("flight_seconds must be finite and not negative");
    merge_changes();
    Camera<T> next_goal = get_goal();
    record_perspective_fov(next_goal);
    Orbit<T> next_orbit = orbit;
    next_orbit.stop();
    if (const Result result = command(next_orbit, next_goal); !result) return result;

    next_orbit.sync_focus(next_goal);
    record_perspective_fov(next_goal);
    active_fit_.reset();
    orbit = next_orbit;
    transition_ = Transition(camera, next_goal, has_updated_ ? seconds : 0, orbit.pivot());
    return transition_.update(camera, 0);
}

// A command that changes only the direction or the projection type. Before the first update it keeps a fit, so that a
// program can set up its first view in any order.
template <class T> template <class Command> Result Viewer<T>::run_view_command(const Command& command) {
    merge_changes();
    const std::optional<ActiveFit> previous_fit = active_fit_;
    if (const Result result = run_command(flight_seconds, command); !result) return result;
    if (has_updated_ || !previous_fit) return {};
    active_fit_ = previous_fit;
    repeat_fit();
    return {};
}

template <class T> Result Viewer<T>::fit_bounds(const Bounds& bounds, double seconds) {
    const Result result = run_command(seconds, [&](Orbit<T>& next_orbit, Camera<T>& next_goal) {
        if (const Result fitted = fit_camera(next_goal, bounds); !fitted) return fitted;
        return next_orbit.set_pivot(next_goal.focus()->center);
    });
    if (!result) return result;
    if (orbit.controls.zoom_bounds) orbit.controls.zoom_bounds->grow(detail::to_box(bounds));
    active_fit_ = {bounds, padding, get_goal()};
    return {};
}

template <class T> Result Viewer<T>::show_bounds(const Bounds& bounds) {
    if (const Result result = fit_bounds(bounds, 0); !result) return result;
    const Box<T> box = detail::to_box(bounds);
    orbit.controls.zoom_bounds = box;
    return camera.set_scene_bounds({*camera.focus(), box.min, box.max});
}

template <class T> Result Viewer<T>::fly_to(const Camera<T>& view) {
    return run_command(flight_seconds, [&](Orbit<T>& next_orbit, Camera<T>& next_goal) {
        if (const Result applied = detail::apply_view(next_goal, view); !applied) return applied;
        if (view.focus()) next_orbit.set_pivot(view.focus()->center);
        detail::move_pivot_into_viewport(next_orbit, next_goal);
        return Result();
    });
}

template <class T> Result Viewer<T>::look_at(Vec3 position, Vec3 target) {
    return run_command(flight_seconds, [&](Orbit<T>& /*next_orbit*/, Camera<T>& next_goal) {
        Result result = next_goal.set_position(position);
        if (result) result = next_goal.look_at(target);
        if (result) result = detail::set_focus_point(next_goal, glm::dvec3(target)); // the pivot follows the focus
        return result;
    });
}

template <class T> Result Viewer<T>::zoom_to_rectangle(Vec2 corner, Vec2 opposite_corner, std::optional<Vec3> surface) {
    if (!detail::is_in_range(corner.x, corner.y, opposite_corner.x, opposite_corner.y) || corner == opposite_corner)
        return Result::refused("corner and opposite_corner must be finite and differ");
    if (surface && !(detail::is_in_range(*surface) &&
                     detail::is_projectable(camera, detail::get_view_depth(camera, glm::dvec3(*surface)))))
        return Result::refused("surface must be finite and in front of the camera");

    return run_command(flight_seconds, [&](Orbit<T>& next_orbit, Camera<T>& next_goal) {
        const Vec3 depth_point = surface.value_or(detail::find_visible_pivot(camera, next_orbit.pivot()));
        const double depth = detail::get_view_depth(camera, glm::dvec3(depth_point));
        const glm::dvec2 center_pixel = (glm::dvec2(corner) + glm::dvec2(opposite_corner)) / 2.0;
        const glm::dvec3 center = detail::view_to_world(camera, detail::pixel_to_view(camera, center_pixel, depth));
        const glm::dvec2 fractions = glm::abs(glm::dvec2(opposite_corner - corner)) / glm::dvec2(camera.viewport());
        const double view_height = detail::get_view_height(camera, depth) * glm::max<double>(fractions.x, fractions.y);
        detail::copy_orientation(next_goal, camera);
        return detail::zoom_to_point(next_orbit, next_goal, center, view_height);
    });
}

template <class T> Result Viewer<T>::turn_to(Angle yaw, Angle pitch) {
    return run_view_command([&](Orbit<T>& next_orbit, Camera<T>& next_goal) {
        detail::move_pivot_into_viewport(next_orbit, next_goal);
        if (const Result result = next_orbit.turn_to(yaw, pitch); !result) return result;
        return next_orbit.update(next_goal, DBL_MAX);
    });
}

template <class T> Result Viewer<T>::set_orthographic(bool orthographic) {
    merge_changes();
    if (get_goal().lens().is_orthographic() == orthographic) return {};
    return run_view_command([&](Orbit<T>& next_orbit, Camera<T>& next_goal) {
        detail::move_pivot_into_viewport(next_orbit, next_goal);
        if (orthographic) return make_orthographic(next_goal, next_orbit.pivot());
        return make_perspective(next_goal, next_orbit.pivot(), *next_goal.lens().perspective_fov_y);
    });
}

} // namespace eyepoint
