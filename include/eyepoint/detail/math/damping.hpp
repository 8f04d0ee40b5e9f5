// Exponential damping that is independent of the frame rate.
#pragma once

#include <cmath>
#include <numbers>

namespace eyepoint::detail {

// The fraction of the remaining distance to a target that is covered in `dt`.
inline double compute_damping_factor(double dt, double half_life) {
    return half_life > 0 ? -std::expm1(-dt / half_life * std::numbers::ln2) : 1;
}

// The same for a motion that must end. After 16 half-lives only 1 / 65,536 remains, and the factor becomes 1.
inline double compute_damping_factor(double dt, double half_life, double elapsed_seconds) {
    return elapsed_seconds + dt >= 16 * half_life ? 1 : compute_damping_factor(dt, half_life);
}

// The fraction of a target's displacement that remains as lag after `dt`, if it moved at constant velocity in that
// time.
inline double compute_lag_factor(double dt, double half_life) {
    const double factor = compute_damping_factor(dt, half_life);
    return half_life > 0 && factor > 1e-9 ? factor * half_life / (dt * std::numbers::ln2) : 1 - factor;
}

} // namespace eyepoint::detail
