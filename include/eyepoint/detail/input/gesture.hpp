// The combined motion of the fingers in one frame.
#pragma once

#include "../../camera.hpp"
#include "../../input/frame.hpp"

namespace eyepoint::detail {

struct Gesture {
    int finger_count = 0;
    glm::dvec2 center{0};   // the fingers' mean position
    glm::dvec2 motion{0};   // of that centre
    double pinch_scale = 1; // the distance between the fingers, over that in the last frame
    Angle twist;            // counter-clockwise
    bool begins = false;    // a finger came down
    bool ends = false;      // the last finger was lifted
};

inline Gesture recognize_gesture(const Input& input) {
    const auto& [a, b] = input.fingers;
    Gesture gesture;
    gesture.finger_count = int(a.down) + int(b.down);
    if (gesture.finger_count == 0) return gesture;

    // A single finger is both `first` and `second`.
    const Input::Finger& first = a.down ? a : b;
    const Input::Finger& second = b.down ? b : a;
    gesture.center = (first.position + second.position) / 2.0;
    gesture.motion = (first.motion + second.motion) / 2.0;
    gesture.begins = first.pressed || second.pressed;
    gesture.ends = first.released && second.released;

    const glm::dvec2 span = second.position - first.position;
    const glm::dvec2 old_span = span - (second.motion - first.motion);
    if (glm::length(span) < 1 || glm::length(old_span) < 1) return gesture;
    gesture.pinch_scale = glm::length(span) / glm::length(old_span);
    gesture.twist = atan2(old_span.y * span.x - old_span.x * span.y, glm::dot(old_span, span)); // y points down
    return gesture;
}

} // namespace eyepoint::detail
