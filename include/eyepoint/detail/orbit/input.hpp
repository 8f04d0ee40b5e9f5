// Step 1 of an orbit's update: the calls since the last update, accumulated without reference to a camera.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

struct RotationInput {
    std::optional<EulerAngles> target; // of turn_to; the other members count from there
    glm::dvec2 drag{0};                // in pixels
    Angle yaw, pitch;

    bool has_motion() const { return target || drag != glm::dvec2(0) || yaw != Angle() || pitch != Angle(); }
};

struct TwistInput {
    Angle angle;
    glm::dvec2 cursor{0};
};

struct PanInput {
    glm::dvec2 drag{0};               // in pixels
    std::optional<glm::dvec2> cursor; // where the drag ended
    glm::dvec3 translation{0};        // in world space

    bool has_motion() const { return drag != glm::dvec2(0) || translation != glm::dvec3(0); }
};

struct ZoomInput {
    std::optional<double> distance; // of set_distance; the notches count from there
    double notches = 0;
    double cursor_notches = 0;       // the part of `notches` that came with a cursor
    glm::dvec2 weighted_cursors{0};  // the sum of each such cursor times its notches
    std::optional<glm::dvec3> point; // of zoom_toward

    bool has_motion() const { return distance || notches != 0; }
    glm::dvec2 get_mean_cursor() const { return weighted_cursors / cursor_notches; }
};

struct PivotInput {
    std::optional<glm::dvec3> follow_target;
    std::optional<glm::dvec3> dragged_point;  // a grabbed point that has been dragged: the candidate for the pivot
    std::optional<glm::dvec3> replaced_pivot; // the pivot before set_pivot, to which the pending pan and zoom refer
};

struct OrbitInput {
    RotationInput rotation;
    TwistInput twist;
    PanInput pan;
    ZoomInput zoom;
    PivotInput pivot;
    bool ends_drag = false;

    bool has_motion() const {
        return rotation.has_motion() || twist.angle != Angle() || pan.has_motion() || zoom.has_motion();
    }
};

} // namespace eyepoint::detail
