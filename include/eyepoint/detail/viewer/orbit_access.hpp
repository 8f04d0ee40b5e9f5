// What a viewer needs of an orbit's private state.
#pragma once

#include "../../orbit.hpp"

namespace eyepoint::detail {

struct OrbitAccess {
    // Unlike Orbit::stop, this keeps the calls since the last update.
    template <class T> static void end_damping_and_inertia(Orbit<T>& orbit) {
        orbit.state_.delta.reset();
        orbit.state_.inertia = {};
    }

    // Makes `point` the pivot in the next update, as a drag that has grabbed it does.
    template <class T> static void propose_pivot(Orbit<T>& orbit, const glm::dvec3& point) {
        orbit.input_.pivot.dragged_point = point;
    }

    // The point that becomes the pivot when the drag first moves.
    template <class T> static std::optional<glm::dvec3> get_grabbed_point(const Orbit<T>& orbit) {
        return orbit.grabbed_point_;
    }
};

} // namespace eyepoint::detail
