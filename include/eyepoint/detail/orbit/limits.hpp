// The limits in an orbit's controls. A value that is already outside one may stay there, but not move farther out.
#pragma once

#include "../../bounds.hpp"

namespace eyepoint::detail {

// The limits of one angle. A range of 360 degrees or more is no limit.
struct AngleRange {
    Angle low, high;

    bool is_valid() const { return is_in_input_range(low.degrees(), high.degrees()) && low <= high; }
    bool is_unlimited() const { return high - low >= deg(360); }

    // The equivalent of `angle`, modulo 360 degrees, that is nearest to the range.
    Angle unwrap_angle(Angle angle) const { return (low + high) / 2 + wrap_angle(angle - (low + high) / 2); }

    // The angle in the range that is nearest to `angle`.
    Angle clamp_angle(Angle angle) const {
        const Angle unwrapped = unwrap_angle(angle);
        if (is_unlimited() || (unwrapped >= low && unwrapped <= high)) return angle;
        return unwrapped < low ? low : high;
    }

    // The part of `delta` that keeps an angle at `from` within the range.
    Angle clamp_delta(Angle from, Angle delta) const {
        if (is_unlimited()) return delta;
        const Angle start = unwrap_angle(from);
        return clamp_change(start, start + delta, low, high) - start;
    }

    // The change from `from` to `target`: the short way, unless that leaves the range.
    Angle compute_delta(Angle from, Angle target) const {
        return is_unlimited() ? wrap_angle(target - from)
                              : clamp_delta(from, unwrap_angle(target) - unwrap_angle(from));
    }
};

struct RotationLimits {
    AngleRange yaw, pitch;
};

inline Result validate_limits(const RotationLimits& limits) {
    if (!limits.yaw.is_valid()) return Result::refused("controls.min_yaw and max_yaw must be finite and in order");
    if (!limits.pitch.is_valid())
        return Result::refused("controls.min_pitch and max_pitch must be finite and in order");
    return {};
}

template <class Controls> RotationLimits get_rotation_limits(const Controls& controls) {
    return {{controls.min_yaw, controls.max_yaw}, {controls.min_pitch, controls.max_pitch}};
}

// `to`, or the nearest point to it that `bounds` allows for a pivot that starts at `from`.
template <class T> glm::dvec3 clamp_pivot(const glm::dvec3& from, glm::dvec3 to, const std::optional<Box<T>>& bounds) {
    if (!bounds) return to;
    for (int axis = 0; axis < 3; ++axis)
        to[axis] = clamp_change(from[axis], to[axis], double(bounds->min[axis]), double(bounds->max[axis]));
    return to;
}

} // namespace eyepoint::detail
