// What an orbit keeps from one update to the next: its pivot, and the motion that it has not yet applied.
#pragma once

#include "follow_lag.hpp"
#include "inertia.hpp"
#include "pan_zoom_delta.hpp"
#include "rotation_delta.hpp"

namespace eyepoint::detail {

// The input so far, resolved to angles and distances. Each update applies a damped fraction of it.
struct OrbitDelta {
    RotationDelta rotation;
    PanZoomDelta pan_zoom;
    std::optional<ScreenPivot> screen_pivot; // after the last update: `pan_zoom` refers to it
    double start_depth = 0;     // if not 0: a camera that is at the pivot first jumps back to this distance
    double elapsed_seconds = 0; // since the last input
};

struct OrbitState {
    glm::dvec3 target_pivot{0}; // without the follow lag; in double, so that slow pans far from the origin accumulate
    FollowLag follow_lag;
    std::optional<OrbitDelta> delta; // empty once all input has been applied
    Inertia inertia;

    // The point that the camera orbits now.
    glm::dvec3 get_pivot() const { return target_pivot - follow_lag.get_offset(); }

    bool has_motion() const { return delta || inertia.is_active() || follow_lag.get_offset() != glm::dvec3(0); }
};

} // namespace eyepoint::detail
