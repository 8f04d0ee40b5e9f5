// A model viewer's or an editor's whole camera: orbit controls, zoom to fit, bookmarks and animated view changes.
//
//     eyepoint::Viewer viewer;
//     viewer.show(model_bounds);
//     viewer.update(glfw.poll(), dt); // each frame
//     draw(viewer.camera.view_projection());
#pragma once

#include "detail/viewer/changes.hpp"
#include "detail/viewer/commands.hpp"
#include "framing.hpp"
#include "input.hpp"
#include "transition.hpp"

namespace eyepoint {

/// Combines a Camera, an Orbit and a Transition. A command during a transition starts from its goal, so commands
/// compose. Input ends a transition where it is, with the lens of its goal. Before the first update, commands take
/// effect at once. The orbit's pivot and the goal's focus are one point: setting either sets the other.
template <class T = float> class Viewer {
public:
    using Vec2 = glm::vec<2, T>;
    using Vec3 = glm::vec<3, T>;

    /// May be changed at any time. A new pose ends a transition, and any other change is kept by it. A view that is
    /// loaded or assigned also ends damping and inertia, and its scene is added to the present one.
    Camera<T> camera;
    /// The pivot and the orbit's controls. May be changed at any time.
    Orbit<T> orbit;
    /// What the mouse, the keys and fingers do.
    Bindings bindings;
    /// The duration of a command's transition.
    double flight_seconds = 0.5;

    /// What panels cover of the viewport. show() and fit() use the rest, or all of it if nothing is left.
    Padding padding;

    /// Fits a new model at once. It replaces the camera's scene and the orbit's `zoom_bounds`. A fit is repeated when
    /// the viewport, the padding, the standard view or the projection type changes, until any other input or edit.
    Result show(const Box<T>& bounds);
    /// Fits a new model's bounding sphere at once.
    Result show(const Sphere<T>& bounds);

    /// Starts a transition that fits a part's box. Its centre becomes the pivot.
    Result fit(const Box<T>& bounds);
    /// Starts a transition that fits a part's sphere. Its centre becomes the pivot.
    Result fit(const Sphere<T>& bounds);

    /// A float camera is too coarse for georeferenced coordinates.
    void show(detail::BoundsThatNeedViewerd)
        requires std::same_as<T, float>
    = delete; // use a Viewerd, or convert
    void fit(detail::BoundsThatNeedViewerd)
        requires std::same_as<T, float>
    = delete; // use a Viewerd, or convert

    /// Starts a transition to the pose and lens of a bookmark or an imported camera. Its focus becomes the pivot.
    Result fly_to(const Camera<T>& view);
    /// Starts a transition to `position`, facing `target`, which becomes the pivot. The lens stays.
    Result look_at(Vec3 position, Vec3 target);
    /// Starts a transition after which the rectangle between two pixels of the present camera fills the viewport.
    /// It lies at the depth of `surface`, or else of the model's box or the pivot. Its centre becomes the pivot.
    Result zoom_to_rectangle(Vec2 corner, Vec2 opposite_corner, std::optional<Vec3> surface = {});
    /// Starts a transition to these angles, as for a front, top or side view. An overview turns about the model's
    /// centre, and keeps it in view. A close-up turns about the pivot, and stays outside the model.
    Result turn_to(Angle yaw, Angle pitch);
    /// Starts a transition to that projection type, about the same point as turn_to(). The perspective lens comes back
    /// as it was.
    Result set_orthographic(bool orthographic);

    /// Runs one frame. `surface` is the point of the model under the cursor, if known: a drag rotates about the one at
    /// its start, and the wheel zooms toward it. It may also be a point of the ground or of the far plane.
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
    struct Fit {
        detail::RoundedBox bounds;
        bool is_active = true; // it still determines the view, which was fitted to this padding and viewport
        Padding padding;
        Vec2 viewport;
    };

    const Camera<T>& get_goal() const { return transition_.done() ? camera : transition_.goal(); }
    bool has_active_fit() const { return last_fit_ && last_fit_->is_active; }
    Result run_frame(detail::OrbitActions actions, const glm::dvec2& viewport, double dt, std::optional<Vec3> surface);
    void merge_changes();
    void set_goal(const Camera<T>& goal);
    void record_goal();
    void repeat_fit();
    Result start_transition(Camera<T> goal, double seconds);
    Result fit_bounds(Camera<T> goal, const detail::RoundedBox& bounds, double seconds);
    Result show_bounds(const detail::RoundedBox& bounds);
    Result change_view(std::optional<detail::EulerAngles> angles, bool is_orthographic);

    Transition<T> transition_;
    std::optional<Fit> last_fit_;
    Camera<T> last_goal_ = camera;       // after the last call, to detect the user's changes
    std::optional<Camera<T>> base_view_; // before the present series of turn_to and set_orthographic
    Angle last_fov_y_ = camera.fov_y();  // for an orthographic lens that arrives without a perspective_fov_y
    bool has_updated_ = false;
    bool was_moving_ = false;
    bool are_keys_moving_ = false; // a held key sends no events
};

using Viewerf = Viewer<float>;
using Viewerd = Viewer<double>;

// ---- Each frame

template <class T> Result Viewer<T>::update(const Input& input, double dt, std::optional<Vec3> surface) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    const auto actions = detail::map_input(input, bindings, orbit.controls);
    if (!actions) return actions.error();
    if (!was_moving_) dt = glm::min<double>(dt, 1.0 / 60);
    merge_changes();

    Viewer next = *this;
    const Result result = next.run_frame(*actions, input.viewport, dt, surface);
    if (result) *this = next;
    else if (orbit.moving() && !next.orbit.moving()) orbit.stop(); // Orbit::update discards motion that is out of range
    return result;
}

// After an error, the viewer must be discarded.
template <class T> Result Viewer<T>::run_frame(detail::OrbitActions actions, const glm::dvec2& viewport, double dt,
                                               std::optional<Vec3> surface) {
    if (const Result result = detail::apply_viewport(camera, viewport); !result) return result;
    if (has_active_fit() && (last_fit_->viewport != camera.viewport() || last_fit_->padding != padding)) repeat_fit();

    const bool has_motion = actions.has_motion() || orbit.moving();
    if (has_motion && last_fit_) last_fit_->is_active = false;
    if (has_motion && is_transitioning()) {
        if (camera.fov_y() != get_goal().fov_y()) surface.reset(); // with the goal's lens it is not under the cursor
        transition_.finish_lens(camera);
        const Vec3 pivot(detail::find_visible_pivot(camera, glm::dvec3(orbit.pivot())));
        if (pivot != orbit.pivot()) orbit.set_pivot(pivot);
    }

    if (surface) detail::add_surface(actions, camera, glm::dvec3(orbit.pivot()), glm::dvec3(*surface));
    if (const auto detail_point = detail::find_zoomed_detail(actions, camera))
        detail::OrbitAccess::propose_pivot(orbit, *detail_point);
    detail::aim_zoom_at_pixel(actions, detail::get_view_center(camera, padding));
    Result result =
        detail::drive_orbit(orbit, camera, actions, viewport, dt, detail::limit_drag(orbit, camera, actions));
    if (result) result = transition_.update(camera, dt);
    if (transition_.done()) orbit.sync_focus(camera);

    record_goal();
    has_updated_ = true;
    are_keys_moving_ = actions.has_key_motion();
    was_moving_ = moving();
    return result;
}

// Merges external changes of `camera` and `orbit` into the goal.
template <class T> void Viewer<T>::merge_changes() {
    const bool was_transitioning = is_transitioning();
    transition_.merge_changes(camera);
    if (was_transitioning &&
        transition_.done()) { // a new pose has ended it, and the camera's focus is an intermediate one
        Camera<T> old_goal = transition_.goal();
        orbit.sync_focus(old_goal);
        orbit.set_pivot(orbit.pivot());
    }
    Camera<T> goal = get_goal();
    if (detail::is_view_replaced(last_goal_, goal)) {
        detail::OrbitAccess::end_damping_and_inertia(orbit);
        detail::grow_scene(goal, last_goal_.scene_bounds());
    }
    orbit.sync_focus(goal);
    set_goal(goal);

    // Before the first update, a program may set its lens and its angles after its fit.
    if (has_active_fit() && !detail::have_same_framing(last_goal_, goal)) {
        if (!has_updated_ && detail::have_same_position_and_focus(last_goal_, goal)) repeat_fit();
        else last_fit_->is_active = false;
    }
    record_goal();
}

template <class T> void Viewer<T>::record_goal() {
    if (get_goal() == last_goal_) return;
    last_goal_ = get_goal();
    base_view_.reset();
    const Lens<T>& lens = last_goal_.lens();
    last_fov_y_ = lens.is_orthographic() ? lens.perspective_fov_y.value_or(last_fov_y_) : lens.fov_y();
}

// A running transition continues toward `goal`.
template <class T> void Viewer<T>::set_goal(const Camera<T>& goal) {
    if (transition_.done()) camera = goal;
    else if (goal != transition_.goal()) transition_.set_goal(goal);
}

template <class T> void Viewer<T>::repeat_fit() {
    Camera<T> goal = get_goal();
    if (!goal.set_viewport(camera.viewport())) return;
    if (!detail::fit_within_limits(goal, last_fit_->bounds, padding, detail::get_command_limits(orbit.controls)))
        return;
    set_goal(goal);
    last_fit_ = Fit{.bounds = last_fit_->bounds, .padding = padding, .viewport = goal.viewport()};
}

template <class T> const Camera<T> Viewer<T>::goal() const {
    Viewer merged = *this;
    merged.merge_changes();
    return merged.get_goal();
}

// ---- Commands. Each changes a copy of the goal, whose focus becomes the pivot.

template <class T> Result Viewer<T>::start_transition(Camera<T> goal, double seconds) {
    if (!detail::is_non_negative(seconds)) return Result::refused("flight_seconds must be finite and not negative");
    merge_changes();
    orbit.stop();
    orbit.set_pivot(goal.focus()->center);
    orbit.sync_focus(goal); // so that a later change of the focus moves the pivot
    if (last_fit_) last_fit_->is_active = false;
    transition_ = Transition(camera, goal, has_updated_ ? seconds : 0,
                             detail::select_transition_pivot(camera, goal, orbit.pivot()));
    const Result result = transition_.update(camera, 0);
    record_goal();
    return result;
}

template <class T> Result Viewer<T>::fit_bounds(Camera<T> goal, const detail::RoundedBox& bounds, double seconds) {
    Result result = detail::fit_within_limits(goal, bounds, padding, detail::get_command_limits(orbit.controls));
    if (result) result = start_transition(goal, seconds);
    if (!result) return result;
    if (orbit.controls.zoom_bounds) orbit.controls.zoom_bounds->grow(bounds.to_box<T>());
    last_fit_ = Fit{.bounds = bounds, .padding = padding, .viewport = goal.viewport()};
    return {};
}

template <class T> Result Viewer<T>::fit(const Box<T>& bounds) {
    const Result result = detail::validate_box(bounds);
    return result ? fit_bounds(goal(), detail::to_rounded_box(bounds), flight_seconds) : result;
}

template <class T> Result Viewer<T>::fit(const Sphere<T>& bounds) {
    const Result result = detail::validate_sphere(bounds);
    return result ? fit_bounds(goal(), detail::to_rounded_box(bounds), flight_seconds) : result;
}

template <class T> Result Viewer<T>::show(const Box<T>& bounds) {
    const Result result = detail::validate_box(bounds);
    return result ? show_bounds(detail::to_rounded_box(bounds)) : result;
}

template <class T> Result Viewer<T>::show(const Sphere<T>& bounds) {
    const Result result = detail::validate_sphere(bounds);
    return result ? show_bounds(detail::to_rounded_box(bounds)) : result;
}

template <class T> Result Viewer<T>::show_bounds(const detail::RoundedBox& bounds) {
    if (const Result result = fit_bounds(goal(), bounds, 0); !result) return result;
    const Box<T> box = bounds.to_box<T>();
    orbit.controls.zoom_bounds = box;
    camera.set_scene_bounds({*camera.focus(), box.min, box.max});
    record_goal();
    return {};
}

template <class T> Result Viewer<T>::fly_to(const Camera<T>& view) {
    merge_changes();
    Camera<T> next_goal = get_goal();
    const glm::dvec3 pivot(view.focus() ? view.focus()->center : orbit.pivot());
    if (const Result result = detail::apply_view(next_goal, view); !result) return result;
    const Vec3 visible_pivot(detail::find_visible_pivot(next_goal, pivot));
    if (!view.focus() || visible_pivot != view.focus()->center)
        detail::set_focus_point(next_goal, glm::dvec3(visible_pivot));
    return start_transition(next_goal, flight_seconds);
}

template <class T> Result Viewer<T>::look_at(Vec3 position, Vec3 target) {
    Camera<T> next_goal = goal();
    Result result = next_goal.set_position(position);
    if (result) result = next_goal.look_at(target);
    if (result) result = detail::set_focus_point(next_goal, glm::dvec3(target));
    return result ? start_transition(next_goal, flight_seconds) : result;
}

template <class T> Result Viewer<T>::zoom_to_rectangle(Vec2 corner, Vec2 opposite_corner, std::optional<Vec3> surface) {
    merge_changes();
    Camera<T> next_goal = get_goal();
    const Result result = detail::zoom_to_rectangle(next_goal, camera, {corner, opposite_corner}, surface, orbit);
    return result ? start_transition(next_goal, flight_seconds) : result;
}

// Each of a series of these commands starts from the view before the first, so that it can be reversed.
template <class T> Result Viewer<T>::change_view(std::optional<detail::EulerAngles> angles, bool is_orthographic) {
    merge_changes();
    const Camera<T> base_view = base_view_.value_or(get_goal());
    const detail::ViewChange change{.angles = angles.value_or(detail::get_angles(get_goal())),
                                    .is_orthographic = is_orthographic,
                                    .default_fov_y = last_fov_y_,
                                    .padding = padding,
                                    .limits = detail::get_command_limits(orbit.controls)};
    const std::optional<detail::RoundedBox> last_bounds = last_fit_ ? std::optional(last_fit_->bounds) : std::nullopt;
    Camera<T> next_goal = base_view;
    if (has_active_fit()) {
        const Result result = detail::change_view_about(next_goal, last_bounds->center, change);
        return result ? fit_bounds(next_goal, *last_bounds, flight_seconds) : result;
    }
    Result result = detail::change_view(
        next_goal, base_view.focus() ? detail::get_focus_point(base_view) : glm::dvec3(orbit.pivot()), last_bounds,
        change);
    if (result) result = start_transition(next_goal, flight_seconds);
    if (result) base_view_ = base_view;
    return result;
}

template <class T> Result Viewer<T>::turn_to(Angle yaw, Angle pitch) {
    if (!detail::is_finite(yaw) || !detail::is_finite(pitch)) return Result::refused("yaw and pitch must be finite");
    return change_view(detail::EulerAngles{yaw, pitch, {}}, goal().lens().is_orthographic());
}

template <class T> Result Viewer<T>::set_orthographic(bool orthographic) {
    return goal().lens().is_orthographic() == orthographic ? Result() : change_view({}, orthographic);
}

} // namespace eyepoint
