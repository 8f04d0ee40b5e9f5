// Animated camera moves: a transition, or blend, from one view to another.
#pragma once

#include "camera.hpp"
#include "detail/animation/transition_path.hpp"
#include "detail/math/validation.hpp"

namespace eyepoint {

/// Interpolates between two cameras, lens included. It turns the short way, and keeps a level horizon level.
/// The camera moves in a straight line, or orbits `pivot`. It zooms by equal ratios; between two fields of view, or
/// between perspective and orthographic, it is a dolly zoom.
/// `t` is clamped to 0..1, and NaN counts as 0. World up, clip space and controls are those of `to` once t > 0.
template <class T>
Camera<T> interpolate(const Camera<T>& from, const Camera<T>& to, ScalarOf<T> t, std::optional<Vec3Of<T>> pivot = {});

/// Plays interpolate() over time, with ease-in and ease-out.
template <class T = float> class Transition {
public:
    /// A transition that is already done.
    Transition() = default;
    /// From `from` to `to` in `seconds`, orbiting `pivot` if there is one. An invalid pivot counts as none.
    Transition(const Camera<T>& from, const Camera<T>& to, double seconds, std::optional<Vec3Of<T>> pivot = {});

    /// Advances by `dt`, and sets the camera's pose and lens. It keeps its viewport, clip space, controls and scene.
    /// Changes to its lens, focus or scene since the last update stay, at the goal too.
    /// The last step gives exactly the goal. After it, the camera is left alone.
    Result update(Camera<T>& camera, double dt);

    /// Moves the goal, as for a blend to a live camera. Call it before each update. The rotation keeps its direction.
    void set_goal(const Camera<T>& goal);
    /// Sets the goal and a moving `pivot`, such as the player. The start view moves with it. An invalid one is ignored.
    void set_goal(const Camera<T>& goal, Vec3Of<T> pivot);

    /// Ends the transition where it is, with the clip planes of the nearer end. The image stays, except between
    /// projection types: then the camera gets the lens of that end, with the focus at the same size.
    Result cancel(Camera<T>& camera);

    /// Ends the transition where it is, but with the lens of the goal, and the focus at the same size.
    Result finish_lens(Camera<T>& camera);

    /// Merges the changes to the camera since the last update, as update(camera, 0) does, but also keeps a changed
    /// pose: that ends the transition, as finish_lens() does.
    void merge_changes(Camera<T>& camera);

    /// Whether the transition has arrived or was ended.
    bool done() const { return is_done_; }
    /// The camera that it ends on.
    const Camera<T>& goal() const { return to_; }

private:
    double get_progress() const;
    detail::TransitionPath get_path() const;
    void apply_edits_to_endpoints(const Camera<T>& camera);
    Result apply_lens(Camera<T>& camera, const Camera<T>& end) const;
    Result apply_planes(Camera<T>& camera, const Camera<T>& end) const;

    Camera<T> from_, to_;
    std::optional<glm::vec<3, T>> pivot_;
    std::optional<detail::TransitionPath> retargeted_path_; // after set_goal, the ends no longer determine the path
    std::optional<Camera<T>> last_state_; // the result of the last update, to detect the user's changes
    double duration_seconds_ = 0;
    double elapsed_seconds_ = 0;
    bool is_done_ = true;
};

using Transitionf = Transition<float>;
using Transitiond = Transition<double>;

// ---- Definitions

namespace detail {

// Compares the stored angles: under -ffast-math, equal cameras may compute bases that differ in the last bit.
template <class T> bool have_same_orientation(const Camera<T>& a, const Camera<T>& b) {
    return a.yaw() == b.yaw() && a.pitch() == b.pitch() && a.roll() == b.roll() && a.world_up() == b.world_up();
}

// Whether two lenses differ at most in their clip planes and their orthographic height.
template <class T> bool have_same_intrinsics(const Lens<T>& a, const Lens<T>& b) {
    return a.fov_y() == b.fov_y() && a.shift == b.shift && a.pixel_aspect == b.pixel_aspect &&
           a.frame_aspect == b.frame_aspect;
}

// Applies to `target` each difference in the lens, the focus and the scene from `before` to `after`.
template <class T> void apply_differences(const Camera<T>& before, const Camera<T>& after, Camera<T>& target) {
    if (after.scene_bounds() != before.scene_bounds()) target.set_scene_bounds(after.scene_bounds());
    if (after.focus() != before.focus()) target.set_focus(after.focus());

    const Lens<T>& old_lens = before.lens();
    const Lens<T>& new_lens = after.lens();
    Lens<T> lens = target.lens();
    if (new_lens.fov_y() != old_lens.fov_y() || new_lens.height() != old_lens.height())
        lens = new_lens.is_orthographic() ? lens.with_height(new_lens.height()) : lens.with_fov(new_lens.fov_y());
    if (new_lens.shift != old_lens.shift) lens.shift = new_lens.shift;
    if (new_lens.pixel_aspect != old_lens.pixel_aspect) lens.pixel_aspect = new_lens.pixel_aspect;
    if (new_lens.frame_aspect != old_lens.frame_aspect) lens.frame_aspect = new_lens.frame_aspect;
    if (new_lens.plane_settings() != old_lens.plane_settings()) lens = lens.with_planes(new_lens.plane_settings());
    (void)target.set_lens(lens); // if the combination is invalid, the target keeps its lens
}

} // namespace detail

template <class T>
Camera<T> interpolate(const Camera<T>& from, const Camera<T>& to, ScalarOf<T> t, std::optional<Vec3Of<T>> pivot) {
    if (pivot && !detail::is_in_range(*pivot)) pivot.reset();
    const detail::TransitionPath path = detail::make_transition_path(from, to, pivot);
    return detail::evaluate_path_clamped(from, to, path, pivot, detail::is_nan(t) ? 0 : double(t));
}

template <class T>
Transition<T>::Transition(const Camera<T>& from, const Camera<T>& to, double seconds, std::optional<Vec3Of<T>> pivot)
    : from_(from), to_(to), duration_seconds_(seconds), is_done_(!detail::is_non_negative(seconds)) {
    if (pivot && detail::is_in_range(*pivot)) pivot_ = pivot;
}

template <class T> Result Transition<T>::update(Camera<T>& camera, double dt) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    if (!detail::is_non_negative(duration_seconds_)) return Result::refused("seconds must be finite and not negative");
    if (is_done_) return {};
    apply_edits_to_endpoints(camera);
    if (const Result result = from_.set_viewport(camera.viewport()); !result) return result;
    if (const Result result = to_.set_viewport(camera.viewport()); !result) return result;

    elapsed_seconds_ += dt;
    is_done_ = elapsed_seconds_ >= duration_seconds_ * (1 - 1e-6); // 60 times 1 / 60 may be just under 1
    const Camera<T> view = detail::evaluate_path_clamped(from_, to_, get_path(), pivot_, is_done_ ? 1 : get_progress());
    const Result result = detail::apply_view(camera, view);
    last_state_ = camera;
    return result;
}

template <class T> void Transition<T>::set_goal(const Camera<T>& goal) {
    Camera<T> new_goal = goal;
    new_goal.set_viewport(to_.viewport());
    retargeted_path_ = detail::retarget_path(get_path(), from_, to_, new_goal);
    to_ = new_goal;
}

template <class T> void Transition<T>::set_goal(const Camera<T>& goal, Vec3Of<T> pivot) {
    set_goal(goal);
    if (!detail::is_in_range(pivot)) return;
    const glm::dvec3 motion = glm::dvec3(pivot) - glm::dvec3(pivot_.value_or(pivot));
    (void)detail::set_position(from_, glm::dvec3(from_.position()) + motion); // out of range, the start view stays
    pivot_ = pivot;
    retargeted_path_->zoom_target = detail::find_zoom_target(from_, to_, pivot_);
}

template <class T> Result Transition<T>::cancel(Camera<T>& camera) {
    const bool is_running = !is_done_ && elapsed_seconds_ > 0;
    is_done_ = true;
    if (!is_running) return {};
    apply_edits_to_endpoints(camera);
    const Camera<T>& nearer_end = get_progress() < 0.5 ? from_ : to_;
    return detail::changes_projection_type(from_, to_) ? apply_lens(camera, nearer_end)
                                                       : apply_planes(camera, nearer_end);
}

template <class T> Result Transition<T>::finish_lens(Camera<T>& camera) {
    if (is_done_) return {};
    is_done_ = true;
    apply_edits_to_endpoints(camera);
    return detail::have_same_intrinsics(camera.lens(), to_.lens()) ? apply_planes(camera, to_)
                                                                   : apply_lens(camera, to_);
}

template <class T> void Transition<T>::merge_changes(Camera<T>& camera) {
    if (is_done_ || !last_state_ || camera == *last_state_) return;
    const Camera<T> edited = camera;
    const bool is_moved = edited.position() != last_state_->position();
    const bool is_rotated = !detail::have_same_orientation(edited, *last_state_);
    update(camera, 0);
    if (!is_moved && !is_rotated) return;

    finish_lens(camera); // this may move the camera, to keep the size of the focus
    detail::copy_orientation(camera, edited);
    if (is_moved) camera.set_position(edited.position());
}

template <class T> double Transition<T>::get_progress() const {
    return elapsed_seconds_ > 0 ? detail::ease_in_out(elapsed_seconds_ / duration_seconds_) : 0;
}

template <class T> detail::TransitionPath Transition<T>::get_path() const {
    return retargeted_path_ ? *retargeted_path_ : detail::make_transition_path(from_, to_, pivot_);
}

template <class T> void Transition<T>::apply_edits_to_endpoints(const Camera<T>& camera) {
    if (!last_state_) return;
    detail::apply_differences(*last_state_, camera, from_);
    detail::apply_differences(*last_state_, camera, to_);
}

// `end` is from_ or to_. Without a zoom target in front of the camera, there is no size to keep.
template <class T> Result Transition<T>::apply_lens(Camera<T>& camera, const Camera<T>& end) const {
    const std::optional<detail::ZoomTarget> target = get_path().zoom_target;
    if (!target) return camera.set_lens(end.lens());
    const glm::dvec3 point = target->interpolate_point(get_progress());
    if (!detail::is_projectable(camera, detail::get_view_depth(camera, point))) return camera.set_lens(end.lens());
    const double depth_at_end = &end == &to_ ? target->end.depth : target->start.depth;
    return detail::set_lens_keeping_focus(camera, end.lens(), point, depth_at_end);
}

template <class T> Result Transition<T>::apply_planes(Camera<T>& camera, const Camera<T>& end) const {
    Lens<T> lens = camera.lens().with_planes(end.lens().plane_settings());
    lens.perspective_fov_y = end.lens().perspective_fov_y;
    lens.perspective_planes = end.lens().perspective_planes;
    const bool changes_planes = camera.lens().plane_settings() != lens.plane_settings();
    Camera<T> next = camera;
    Result result = next.set_lens(lens);
    if (result && changes_planes && next.is_focus_current())
        result = detail::make_planes_automatic_if_clipping(next, detail::get_focus_point(next));
    if (result) camera = next;
    return result;
}

} // namespace eyepoint
