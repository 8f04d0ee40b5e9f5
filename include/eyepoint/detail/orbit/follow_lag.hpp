// How far an orbit's camera lags behind a point that it follows.
#pragma once

#include "../../camera.hpp"
#include "../math/damping.hpp"

namespace eyepoint::detail {

class FollowLag {
public:
    // From the pivot that the camera orbits to the followed point.
    glm::dvec3 get_offset() const { return older_lag_ + new_step_; }

    // Adds the followed point's displacement in this frame.
    void add_step(const glm::dvec3& step) { new_step_ += step; }

    // For a new pivot, which the camera does not lag behind.
    void clear_offset() { older_lag_ = glm::dvec3(0); }

    void advance_time(double dt, double half_life) {
        const bool is_moving = new_step_ != glm::dvec3(0);
        if (is_moving) seconds_since_step_ = 0;
        const double remaining = 1 - compute_damping_factor(dt, half_life, seconds_since_step_);
        // A point that also moved in the last frame has a constant velocity during this one. Any other has jumped.
        older_lag_ = older_lag_ * remaining + new_step_ * (was_moving_ ? compute_lag_factor(dt, half_life) : remaining);
        new_step_ = glm::dvec3(0);
        seconds_since_step_ += dt;
        was_moving_ = is_moving;
    }

private:
    glm::dvec3 new_step_{0};
    glm::dvec3 older_lag_{0};
    double seconds_since_step_ = 0;
    bool was_moving_ = false;
};

} // namespace eyepoint::detail
