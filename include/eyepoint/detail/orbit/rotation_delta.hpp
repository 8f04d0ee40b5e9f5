// The rotation that an orbit has not yet applied.
#pragma once

#include "../math/rotation.hpp"
#include "limits.hpp"

namespace eyepoint::detail {

// Each `current` is the camera's orientation. New input counts from the orientation at which the pending rotation will
// end, so that fast and slow input arrive at the same view.
class RotationDelta {
public:
    // Turntable rotation: `left` and `up` on the screen, within `limits`.
    void add_yaw_pitch(const EulerAngles& current, Angle left, Angle up, const RotationLimits& limits) {
        if (has_zero_roll(current)) {
            yaw_ = limits.yaw.clamp_delta(current.yaw, yaw_ + (is_past_pole(current.pitch) ? -left : left));
            pitch_ = limits.pitch.clamp_delta(current.pitch, pitch_ + up);
            return;
        }
        const EulerAngles end = get_angles_at(current, 1);
        const glm::dmat3 basis = euler_to_matrix(end);
        const Angle heading = get_heading(basis);
        const auto [min_pitch, max_pitch] =
            limits.pitch.is_unlimited() ? AngleRange{deg(-DBL_MAX), deg(DBL_MAX)} : limits.pitch;
        const RolledTurntable turntable(basis);
        if (turntable.exceeds_roll_limit()) {
            set_shortest_rotation(
                current, rotate_yaw_pitch(end, limits.yaw.clamp_delta(heading, left), up, min_pitch, max_pitch));
            return;
        }
        const Angle heading_change = limits.yaw.clamp_delta(heading, turntable.compute_heading_change(left));
        yaw_ += heading_change;
        pitch_ += turntable.compute_tilt_change(heading_change, up, min_pitch, max_pitch);
    }

    // Trackball rotation: about the camera's own axes, with no limits.
    void add_local(const EulerAngles& current, Angle left, Angle up, Angle roll) {
        const glm::dvec3 rotation(up.radians(), left.radians(), roll.radians());
        set_shortest_rotation(current, rotate_local(get_angles_at(current, 1), rotation));
    }

    // Replaces the pending rotation with one that ends at `yaw` and `pitch` with zero roll, or at their limits.
    void set_target(const EulerAngles& current, Angle yaw, Angle pitch, const RotationLimits& limits) {
        const Angle yaw_delta = limits.yaw.compute_delta(current.yaw, yaw);
        const Angle pitch_delta = limits.pitch.compute_delta(current.pitch, pitch);
        const auto remove_rounding = [](Angle clamped, Angle requested) {
            return abs(wrap_angle(requested - clamped)) < deg(1e-9) ? requested : clamped;
        };
        const EulerAngles target{
            remove_rounding(current.yaw + yaw_delta, yaw), remove_rounding(current.pitch + pitch_delta, pitch), {}};
        if (current.roll != Angle()) return set_shortest_rotation(current, target);
        yaw_ = yaw_delta;
        pitch_ = pitch_delta;
        local_ = glm::dvec3(0);
        target_ = target;
    }

    // Removes `fraction` of the pending rotation, and returns the orientation after it.
    EulerAngles consume_fraction(const EulerAngles& current, double fraction, const RotationLimits& limits) {
        if (has_zero_roll(current)) { // the camera or the limits may have changed since the input
            yaw_ = limits.yaw.clamp_delta(current.yaw, yaw_);
            pitch_ = limits.pitch.clamp_delta(current.pitch, pitch_);
        }
        EulerAngles next = get_angles_at(current, fraction);
        yaw_ *= 1 - fraction;
        pitch_ *= 1 - fraction;
        local_ *= 1 - fraction;
        // The steps sum to the target only within rounding, and a standard view must be exact.
        if (fraction == 1 && target_ && glm::length(compute_rotation_between(next, *target_)) < 1e-9) next = *target_;
        return next;
    }

    // The orientation after `fraction` of the pending rotation.
    EulerAngles get_angles_at(const EulerAngles& current, double fraction) const {
        const Angle yaw = current.yaw + yaw_ * fraction;
        if (has_zero_roll(current)) return {yaw, current.pitch + pitch_ * fraction, {}};
        const EulerAngles before_pitch = rotate_local({yaw, current.pitch, current.roll}, local_ * fraction);
        return rotate_local(before_pitch, {(pitch_ * fraction).radians(), 0, 0});
    }

private:
    // Whether the roll is 0 throughout the pending rotation, so that the Euler angles simply add.
    bool has_zero_roll(const EulerAngles& current) const { return current.roll == Angle() && local_ == glm::dvec3(0); }

    void set_shortest_rotation(const EulerAngles& current, const EulerAngles& target) {
        yaw_ = {};
        pitch_ = {};
        local_ = compute_rotation_between(current, target);
        target_ = target;
    }

    Angle yaw_;           // about world up
    glm::dvec3 local_{0}; // a rotation vector, applied after the yaw
    Angle pitch_;         // about the right axis, applied last
    std::optional<EulerAngles> target_;
};

} // namespace eyepoint::detail
