// Orbit controls, as a turntable or an arcball: rotate about a pivot, pan, and zoom to the cursor.
#pragma once

#include "bounds.hpp"
#include "detail/orbit/apply.hpp"
#include "detail/orbit/resolve.hpp"
#include "framing.hpp"

#include <utility>

namespace eyepoint {

namespace detail {
struct OrbitAccess;
} // namespace detail

/// Holds a pivot and pending motion. The camera owns the pose, so orbiting and flying mix freely.
/// The calls accumulate input, and update() moves the camera, with damping.
template <class T = float> class Orbit {
public:
    using Vec2 = glm::vec<2, T>;
    using Vec3 = glm::vec<3, T>;

    /// Half-lives are in seconds, and 0 turns the effect off. A limit never snaps a value into range.
    struct Controls {
        /// The rotation per pixel of a drag.
        Angle sensitivity = deg(0.3);
        /// Damping: the time in which half of the pending motion is applied.
        T half_life = T(0.05);
        /// The magnification per wheel notch.
        T zoom_step = T(1.1);
        /// The least distance to the pivot, or the least height of an orthographic lens.
        T min_distance = 0;
        /// The greatest distance to the pivot, or the greatest height of an orthographic lens.
        T max_distance = detail::max_finite<T>;
        /// The range of the yaw. 360 degrees or more is no limit, and a range across 180 is written as 135..225.
        Angle min_yaw = deg(-180), max_yaw = deg(180);
        /// The range of the camera's pitch, which is negative when it looks down.
        Angle min_pitch = deg(-90), max_pitch = deg(90);
        /// An arcball: rotates about the camera's own axes, with no world up and no limits.
        bool trackball = false;
        /// Pans and zooms in the horizontal plane through the pivot, as on a map.
        bool pan_level = false;
        /// The pivot stays inside this box.
        std::optional<Box<T>> pivot_bounds{};
        /// The time in which the camera gets halfway to a point given to follow().
        T follow_half_life = 0;
        /// Inertia: the time in which a released drag loses half of its speed.
        T coast_half_life = 0;
        /// Zooming in to the cursor goes toward a point inside this box.
        std::optional<Box<T>> zoom_bounds{};
        /// Perspective only: at `min_distance`, zooming in moves the pivot ahead, and the camera with it.
        bool infinite_dolly = false;
    };
    /// May be changed at any time. An invalid value is an error in update().
    Controls controls;

    /// With the pivot at the origin.
    Orbit() = default;
    /// An invalid `pivot` leaves the origin.
    explicit Orbit(Vec3 pivot) { set_pivot(pivot); }

    // ---- Rotation. The pivot keeps its pixel. One that is behind or beside the camera first moves ahead of it.

    /// Rotates so that the scene follows a drag of `dx` and `dy` pixels.
    Result rotate(double dx, double dy);
    /// Turns the camera left by `yaw` and up by `pitch`, as for a stick.
    Result turn(Angle yaw, Angle pitch);
    /// Rotates the short way to these angles and zero roll, as for a view cube. It replaces the pending rotation.
    Result turn_to(Angle yaw, Angle pitch);
    /// Rotates the scene counter-clockwise about the point under `cursor`, which keeps its pixel instead.
    Result twist(Angle angle, Vec2 cursor);

    // ---- Panning. The pivot moves with the camera.

    /// Pans so that points at the pivot's depth follow a drag of `dx` and `dy` pixels.
    Result pan(double dx, double dy);
    /// Pans by a drag that ended at `cursor`. With `pan_level`, the ground there follows it.
    Result pan(double dx, double dy, Vec2 cursor);
    /// Moves the pivot and the camera by `world_offset`.
    Result translate(Vec3 world_offset);

    // ---- Zooming magnifies by `controls.zoom_step` for each notch.

    /// Zooms toward the pivot.
    Result zoom(double notches);
    /// Zooms toward the point under `cursor`, at the pivot's depth.
    Result zoom(double notches, Vec2 cursor);
    /// Zooms toward a picked `point`. The pivot moves along its line of sight to that depth.
    Result zoom_toward(double notches, Vec3 point);
    /// Animates the distance to the pivot to `distance`, in world units. For an orthographic lens, sets the view
    /// height.
    Result set_distance(T distance);

    // ---- Drags and the pivot

    /// Begins a drag, and stops any inertia. Once the drag rotates, pans, twists or zooms to a cursor, `point` becomes
    /// the pivot, unless it is out of view by then or the orbit follows a point.
    Result grab(std::optional<Vec3> point = {});
    /// Ends a drag. With a `coast_half_life`, it continues at its mean velocity of the last 0.1 s, unless it had
    /// stopped.
    void release();
    /// Sets the pivot. The camera does not move.
    Result set_pivot(Vec3 point);
    /// Makes the next update move the pivot to `point` and the camera with it, to track a moving part. Call it each
    /// frame: pans and zooms then leave the pivot on its pixel.
    Result follow(Vec3 point);

    /// Makes the pivot and the centre of the camera's focus one point. A pivot that has changed since the last call
    /// becomes the focus, and otherwise the focus becomes the pivot.
    void sync_focus(Camera<T>& camera);

    // ---- Each frame

    /// Moves the camera for `dt` seconds. Without pending motion it leaves the camera alone.
    /// Motion that would take the camera out of range is an error, and is discarded.
    Result update(Camera<T>& camera, double dt);
    /// Runs one frame with `frame_controls` instead of `controls`.
    Result update(Camera<T>& camera, double dt, const Controls& frame_controls);
    /// Discards all pending motion.
    void stop();

    /// The point that the camera orbits. With a `follow_half_life`, it lags behind the followed point.
    const Vec3 pivot() const { return Vec3(state_.get_pivot()); }
    /// Whether there is pending motion.
    bool moving() const;

private:
    friend struct detail::OrbitAccess;

    static Result validate_controls(const Controls& values);
    Result add_drag(glm::dvec2& sum, double dx, double dy);
    void commit_pivot_candidate();
    void stop_at(const glm::dvec3& pivot);

    detail::OrbitInput input_; // since the last update
    detail::OrbitState state_;
    std::optional<glm::dvec3> grabbed_point_; // until the drag first moves
    bool has_pivot_changed_ = false;          // since the last sync_focus
};

using Orbitf = Orbit<float>;
using Orbitd = Orbit<double>;

/// Fits `box` as in framing.hpp. The orbit stops, and takes the centre as its pivot.
template <class T>
Result fit(Orbit<T>& orbit, Camera<T>& camera, const Box<ScalarOf<T>>& box, ScalarOf<T> margin = T(0.05));
/// Fits a sphere, and makes its centre the pivot.
template <class T>
Result fit(Orbit<T>& orbit, Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, ScalarOf<T> margin = T(0.05));

// ---- Definitions

template <class T> Result Orbit<T>::update(Camera<T>& camera, double dt) { return update(camera, dt, controls); }

template <class T> Result Orbit<T>::update(Camera<T>& camera, double dt, const Controls& frame_controls) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    if (const Result result = validate_controls(frame_controls); !result) return result;
    if (!moving()) {
        input_ = {};
        state_.follow_lag = {};
        return {};
    }

    const glm::dvec3 old_pivot = state_.get_pivot();
    detail::resolve_input(state_, input_, camera, dt, frame_controls);
    input_ = {};
    const Result result = detail::apply_motion(state_, camera, dt, frame_controls);
    if (result) has_pivot_changed_ = true;
    else stop_at(old_pivot);
    return result;
}

template <class T> void Orbit<T>::sync_focus(Camera<T>& camera) {
    const std::optional<Sphere<T>> focus = camera.focus();
    const bool is_in_sync = focus && focus->center == pivot();
    if (!is_in_sync && has_pivot_changed_) {
        const bool is_in_front = detail::PivotFrame(camera, state_.get_pivot(), false).is_pivot_in_front();
        detail::set_focus_point(camera, state_.get_pivot());
        if (!is_in_front) camera.expire_focus(); // the near plane must not move toward it
    } else if (!is_in_sync && focus) {
        set_pivot(focus->center);
    }
    has_pivot_changed_ = false;
}

template <class T> void Orbit<T>::stop() { stop_at(state_.get_pivot()); }

template <class T> void Orbit<T>::stop_at(const glm::dvec3& pivot) {
    input_ = {};
    state_ = {};
    state_.target_pivot = pivot;
    grabbed_point_.reset();
}

template <class T> bool Orbit<T>::moving() const {
    const std::optional<glm::dvec3>& follow_target = input_.pivot.follow_target;
    return input_.has_motion() || state_.has_motion() || (follow_target && *follow_target != state_.target_pivot);
}

template <class T> Result Orbit<T>::validate_controls(const Controls& values) {
    if (!detail::is_in_input_range(values.sensitivity.degrees()))
        return Result::refused("controls.sensitivity must be finite and within 1e18 degrees");
    if (!detail::is_non_negative(values.half_life) || !detail::is_non_negative(values.follow_half_life) ||
        !detail::is_non_negative(values.coast_half_life))
        return Result::refused(
            "controls.half_life, follow_half_life and coast_half_life must be finite and not negative");
    if (!detail::is_positive(values.zoom_step))
        return Result::refused("controls.zoom_step must be finite and greater than 0");
    if (!detail::is_non_negative(values.min_distance) || detail::is_nan(values.max_distance) ||
        values.max_distance < values.min_distance)
        return Result::refused("controls.min_distance must be finite, and from 0 to max_distance");
    if (const Result result = detail::validate_limits(detail::get_rotation_limits(values)); !result) return result;
    for (const std::optional<Box<T>>& box : {values.pivot_bounds, values.zoom_bounds})
        if (box && (detail::has_nan(box->min) || detail::has_nan(box->max) || box->is_empty()))
            return Result::refused("controls.pivot_bounds and zoom_bounds must not be empty or contain NaN");
    return {};
}

// ---- Accumulating input

namespace detail {

inline Result validate_cursor(const glm::dvec2& cursor) {
    return is_in_input_range(cursor) ? Result() : Result::refused("cursor must be finite and within 1e18");
}

template <class T> Result validate_point(const glm::vec<3, T>& point) {
    if (is_in_range(point)) return {};
    return Result::refused("point must be finite, with each coordinate within 1e18 (1e150 for double)");
}

} // namespace detail

template <class T> Result Orbit<T>::add_drag(glm::dvec2& sum, double dx, double dy) {
    if (!detail::is_in_input_range(sum + glm::dvec2(dx, dy)))
        return Result::refused("dx and dy must be finite, with their sums in range: within 1e18");
    sum += glm::dvec2(dx, dy);
    if (dx != 0 || dy != 0) commit_pivot_candidate();
    return {};
}

template <class T> void Orbit<T>::commit_pivot_candidate() {
    if (grabbed_point_) input_.pivot.dragged_point = grabbed_point_;
    grabbed_point_.reset();
}

template <class T> Result Orbit<T>::rotate(double dx, double dy) { return add_drag(input_.rotation.drag, dx, dy); }

template <class T> Result Orbit<T>::turn(Angle yaw, Angle pitch) {
    detail::RotationInput& rotation = input_.rotation;
    if (!detail::is_in_input_range((rotation.yaw + yaw).degrees(), (rotation.pitch + pitch).degrees()))
        return Result::refused("yaw and pitch must be finite and within 1e18 degrees");
    rotation.yaw += yaw;
    rotation.pitch += pitch;
    return {};
}

template <class T> Result Orbit<T>::turn_to(Angle yaw, Angle pitch) {
    if (!detail::is_finite(yaw) || !detail::is_finite(pitch)) return Result::refused("yaw and pitch must be finite");
    input_.rotation = {};
    input_.rotation.target = detail::EulerAngles{detail::wrap_angle(yaw), detail::wrap_angle(pitch), {}};
    return {};
}

template <class T> Result Orbit<T>::twist(Angle angle, Vec2 cursor) {
    if (const Result result = detail::validate_cursor(glm::dvec2(cursor)); !result) return result;
    const Angle sum = input_.twist.angle + angle;
    if (!detail::is_in_input_range(sum.degrees()))
        return Result::refused("angle must be finite and within 1e18 degrees");
    input_.twist = {sum, glm::dvec2(cursor)};
    if (angle != Angle()) commit_pivot_candidate();
    return {};
}

template <class T> Result Orbit<T>::pan(double dx, double dy) { return add_drag(input_.pan.drag, dx, dy); }

template <class T> Result Orbit<T>::pan(double dx, double dy, Vec2 cursor) {
    if (const Result result = detail::validate_cursor(glm::dvec2(cursor)); !result) return result;
    if (const Result result = pan(dx, dy); !result) return result;
    if (dx != 0 || dy != 0) input_.pan.cursor = glm::dvec2(cursor);
    return {};
}

template <class T> Result Orbit<T>::translate(Vec3 world_offset) {
    const glm::dvec3 sum = input_.pan.translation + glm::dvec3(world_offset);
    if (!detail::is_in_range(Vec3(sum)))
        return Result::refused("world_offset must be finite, with each coordinate within 1e18 (1e150 for double)");
    input_.pan.translation = sum;
    return {};
}

template <class T> Result Orbit<T>::zoom(double notches) {
    if (!detail::is_in_input_range(input_.zoom.notches + notches))
        return Result::refused("notches must be finite, with their sum in range: within 1e18");
    input_.zoom.notches += notches;
    return {};
}

template <class T> Result Orbit<T>::zoom(double notches, Vec2 cursor) {
    if (const Result result = detail::validate_cursor(glm::dvec2(cursor)); !result) return result;
    if (const Result result = zoom(notches); !result) return result;
    input_.zoom.cursor_notches += notches;
    input_.zoom.weighted_cursors += glm::dvec2(cursor) * notches;
    if (notches != 0) commit_pivot_candidate();
    return {};
}

template <class T> Result Orbit<T>::zoom_toward(double notches, Vec3 point) {
    if (const Result result = detail::validate_point(point); !result) return result;
    if (const Result result = zoom(notches); !result) return result;
    if (notches != 0) input_.zoom.point = glm::dvec3(point);
    return {};
}

template <class T> Result Orbit<T>::set_distance(T distance) {
    if (!detail::is_in_range(distance) || distance <= 0)
        return Result::refused("distance must be finite, greater than 0 and at most 1e18 (1e150 for double)");
    input_.zoom = {};
    input_.zoom.distance = double(distance);
    return {};
}

template <class T> Result Orbit<T>::grab(std::optional<Vec3> point) {
    if (const Result result = point ? detail::validate_point(*point) : Result(); !result) return result;
    grabbed_point_ = point ? std::optional(glm::dvec3(*point)) : std::nullopt;
    if (state_.inertia.has_velocity()) state_.delta.reset(); // the damping still holds some of that motion
    state_.inertia = {};
    input_.ends_drag = false;
    return {};
}

template <class T> void Orbit<T>::release() {
    grabbed_point_.reset();
    input_.ends_drag = true;
}

template <class T> Result Orbit<T>::set_pivot(Vec3 point) {
    if (const Result result = detail::validate_point(point); !result) return result;
    const glm::dvec3 replaced_pivot = input_.pivot.replaced_pivot.value_or(state_.get_pivot());
    input_.pivot = {};
    input_.pivot.replaced_pivot = replaced_pivot;
    state_.target_pivot = glm::dvec3(point);
    state_.follow_lag.clear_offset();
    has_pivot_changed_ = true;
    return {};
}

template <class T> Result Orbit<T>::follow(Vec3 point) {
    if (const Result result = detail::validate_point(point); !result) return result;
    input_.pivot.follow_target = glm::dvec3(point);
    return {};
}

// ---- Fitting

template <class T> Result fit(Orbit<T>& orbit, Camera<T>& camera, const Box<ScalarOf<T>>& box, ScalarOf<T> margin) {
    if (const Result result = fit(camera, box, margin); !result) return result;
    orbit.stop();
    return orbit.set_pivot(camera.focus()->center);
}

template <class T>
Result fit(Orbit<T>& orbit, Camera<T>& camera, const Sphere<ScalarOf<T>>& sphere, ScalarOf<T> margin) {
    if (const Result result = fit(camera, sphere, margin); !result) return result;
    orbit.stop();
    return orbit.set_pivot(camera.focus()->center);
}

} // namespace eyepoint
