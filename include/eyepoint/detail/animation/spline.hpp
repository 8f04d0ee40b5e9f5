// The segments of a keyframe path, and its velocity at the keyframes.
#pragma once

#include "interpolation.hpp"

namespace eyepoint::detail {

// The yaw and the pitch with which a camera of the same world up would face along `direction`.
template <class T> EulerAngles get_direction_angles(Camera<T> camera, const glm::dvec3& direction) {
    camera.set_angles({}, {});
    const glm::dvec3 right_up_front = try_normalize(direction).value_or(glm::dvec3(0)) * get_basis(camera);
    return direction_to_euler({right_up_front.x, right_up_front.y, -right_up_front.z}, {}, 0);
}

template <class T> glm::dvec3 get_focus_offset(const Camera<T>& camera) {
    return get_focus_point(camera) - glm::dvec3(camera.position());
}

template <class T> EulerAngles get_focus_angles(const Camera<T>& camera) {
    return get_direction_angles(camera, get_focus_offset(camera));
}

enum class SegmentType {
    spline,            // the position and the orientation each follow a spline
    tracks_focus,      // the position does, and the camera aims at the focus
    orbits_focus,      // a transition around the focus: passing straight above it, or through it, would spin the camera
    changes_projection // a transition between perspective and orthographic
};

template <class T> bool is_focus_in_view(const Camera<T>& camera) {
    const glm::dvec3 view_position = world_to_view(camera, get_focus_point(camera));
    return view_position.z > 0 && is_in_viewport(camera, view_position);
}

template <class T> SegmentType classify_segment(const Camera<T>& from, const Camera<T>& to) {
    if (changes_projection_type(from, to)) return SegmentType::changes_projection;
    if (from.world_up() != to.world_up() || !is_focus_in_view(from) || !is_focus_in_view(to))
        return SegmentType::spline;

    const EulerAngles start = get_focus_angles(from);
    const EulerAngles end = get_focus_angles(to);
    const bool is_near_pole = abs(start.pitch) >= deg(85) || abs(end.pitch) >= deg(85);
    const bool crosses_focus = abs(wrap_angle(end.yaw - start.yaw)) >= deg(150);
    if (!is_near_pole && !crosses_focus) return SegmentType::tracks_focus;
    const bool turns = glm::dot(glm::dvec3(from.front()), glm::dvec3(to.front())) < std::cos(deg(5).radians());
    return turns ? SegmentType::orbits_focus : SegmentType::spline;
}

// The part of a path from one keyframe to the next.
template <class T> struct Segment {
    const Camera<T>& from;
    const Camera<T>& to;
    double duration_seconds;
    SegmentType type = classify_segment(from, to);

    // A transition starts and ends at rest.
    bool is_transition() const { return type == SegmentType::changes_projection || type == SegmentType::orbits_focus; }
    bool tracks_focus() const { return type == SegmentType::tracks_focus; }

    // Turns `view` toward `focus`, with the keyframes' angular offsets from their focus interpolated at `t`.
    void aim_at_focus(Camera<T>& view, const glm::dvec3& focus, double t) const {
        const EulerAngles start = get_focus_angles(from);
        const EulerAngles end = get_focus_angles(to);
        const EulerAngles aim = get_direction_angles(view, focus - glm::dvec3(view.position()));
        const auto interpolate_angle = [t](Angle a, Angle b) { return a + wrap_angle(b - a) * t; };
        view.set_angles(aim.yaw + interpolate_angle(from.yaw() - start.yaw, to.yaw() - end.yaw),
                        aim.pitch + interpolate_angle(from.pitch() - start.pitch, to.pitch() - end.pitch),
                        interpolate_angle(from.roll(), to.roll()));
    }
};

// The rates of all that a path changes.
struct PathVelocity {
    glm::dvec3 position{0};
    glm::dvec3 focus{0};
    OrientationDelta angular;
    double zoom = 0; // of the logarithm of the lens's height

    // Advances `view` at this velocity for `seconds`, which may be negative.
    template <class T> void apply_to(Camera<T>& view, double seconds) const {
        set_angles(view, angular.apply_to(get_angles(view), seconds));
        view.translate(Vec3Of<T>(position * seconds));
        if (zoom == 0) return;
        const double height = double(view.lens().height()) * std::exp(zoom * seconds);
        (void)view.set_lens(resize_lens(view.lens(), height)); // an invalid lens leaves the last one
    }
};

template <class T> PathVelocity compute_mean_velocity(const Segment<T>& segment, const Vec3Of<T>& world_up) {
    const auto& [from, to, seconds, type] = segment;
    const OrientationDelta rotation =
        compute_orientation_delta(get_angles_about(from, world_up), get_angles_about(to, world_up));
    return {.position = (glm::dvec3(to.position()) - glm::dvec3(from.position())) / seconds,
            .focus = (get_focus_point(to) - get_focus_point(from)) / seconds,
            .angular = {rotation.yaw / seconds, rotation.local / seconds},
            .zoom = std::log(double(to.lens().height()) / double(from.lens().height())) / seconds};
}

// The harmonic mean is at most twice the slower of two velocities, and 0 where the motion stops or reverses.
// A cubic with this tangent does not overshoot.
inline glm::dvec3 compute_harmonic_mean(const glm::dvec3& before, const glm::dvec3& after) {
    const double speed_before = glm::length(before);
    const double speed_after = glm::length(after);
    if (speed_before == 0 || speed_after == 0) return glm::dvec3(0);
    return (before * speed_after + after * speed_before) / (speed_before + speed_after);
}
inline double compute_harmonic_mean(double before, double after) {
    return compute_harmonic_mean(glm::dvec3(before, 0, 0), glm::dvec3(after, 0, 0)).x;
}

// Reduces the part of `velocity` that is perpendicular to `chord`, so that the cubic deviates by `max_deviation` at
// most.
inline glm::dvec3 limit_deviation(const glm::dvec3& velocity, const glm::dvec3& chord, double seconds,
                                  double max_deviation) {
    const glm::dvec3 direction = try_normalize(chord).value_or(glm::dvec3(0));
    const glm::dvec3 perpendicular = velocity - direction * glm::dot(velocity, direction);
    const double deviation = glm::length(perpendicular) * seconds * 4 / 27; // the maximum of t (1 - t)^2
    return deviation > max_deviation ? velocity - perpendicular * (1 - max_deviation / deviation) : velocity;
}

// Combines a point's mean velocities before and after a keyframe. The vertical part is separate, so that a climb that
// ends does not overshoot.
struct Corner {
    double seconds_before, seconds_after;
    glm::dvec3 world_up;

    glm::dvec3 compute_tangent(const glm::dvec3& before, const glm::dvec3& after) const {
        const double climb_before = glm::dot(before, world_up);
        const double climb_after = glm::dot(after, world_up);
        const glm::dvec3 level_before = before - world_up * climb_before;
        const glm::dvec3 level_after = after - world_up * climb_after;

        // Round the corner by at most a fifth of its shorter segment.
        const double max_deviation =
            glm::min<double>(glm::length(level_before) * seconds_before, glm::length(level_after) * seconds_after) / 5;
        glm::dvec3 level = compute_harmonic_mean(level_before, level_after);
        level = limit_deviation(level, level_before, seconds_before, max_deviation);
        level = limit_deviation(level, level_after, seconds_after, max_deviation);
        return level + world_up * compute_harmonic_mean(climb_before, climb_after);
    }
};

// Sets the velocity of the focus at a keyframe. A focus that rests in one of the segments must rest at the keyframe,
// and so must a `line_of_sight` that keeps its direction. Where the two conflict, the camera slows down.
inline void set_focus_velocity(PathVelocity& velocity, const PathVelocity& before, const PathVelocity& after,
                               const Corner& corner, const glm::dvec3& line_of_sight) {
    const glm::dvec3 sight_before = before.focus - before.position;
    const glm::dvec3 sight_after = after.focus - after.position;
    const glm::dvec3 for_smooth_focus = corner.compute_tangent(before.focus, after.focus);
    const glm::dvec3 for_smooth_sight = velocity.position + corner.compute_tangent(sight_before, sight_after);

    // Each takes a part of the difference, in proportion to its speed in its slower segment.
    const glm::dvec3 direction = try_normalize(line_of_sight).value_or(glm::dvec3(0));
    const double focus_speed = glm::min<double>(glm::length(before.focus), glm::length(after.focus));
    const double turn_speed = glm::min<double>(glm::length(glm::cross(sight_before, direction)),
                                               glm::length(glm::cross(sight_after, direction)));
    const double weight = focus_speed > 0 ? focus_speed / (focus_speed + turn_speed) : 0;
    velocity.focus = glm::mix(for_smooth_focus, for_smooth_sight, weight);

    const double difference = glm::distance(for_smooth_focus, for_smooth_sight);
    const double max_difference = 2 * (focus_speed + turn_speed) + 1e-4 * glm::length(velocity.position);
    if (difference <= max_difference) return;
    velocity.position *= max_difference / difference;
    velocity.focus *= max_difference / difference;
}

// The angular velocity with which `camera` keeps looking at its focus, by a finite difference.
template <class T> OrientationDelta compute_tracking_rate(const Camera<T>& camera, const PathVelocity& velocity) {
    constexpr double step_seconds = 1e-6;
    const glm::dvec3 relative_velocity = velocity.focus - velocity.position;
    const EulerAngles current = get_focus_angles(camera);
    const EulerAngles next = get_direction_angles(camera, get_focus_offset(camera) + relative_velocity * step_seconds);
    const double yaw_rate = wrap_angle(next.yaw - current.yaw).radians() / step_seconds;
    const double pitch_rate = (next.pitch - current.pitch).radians() / step_seconds;
    const double roll = camera.roll().radians();
    return {yaw_rate, {pitch_rate * std::cos(roll), -pitch_rate * std::sin(roll), 0}};
}

// The velocity at the keyframe between two segments.
template <class T> PathVelocity compute_keyframe_velocity(const Segment<T>& incoming, const Segment<T>& outgoing,
                                                          const Vec3Of<T>& world_up) {
    if (incoming.is_transition() || outgoing.is_transition()) return {};
    const PathVelocity before = compute_mean_velocity(incoming, world_up);
    const PathVelocity after = compute_mean_velocity(outgoing, world_up);
    const Corner corner{incoming.duration_seconds, outgoing.duration_seconds, glm::dvec3(world_up)};
    PathVelocity velocity;
    velocity.position = corner.compute_tangent(before.position, after.position);
    velocity.zoom = compute_harmonic_mean(before.zoom, after.zoom);
    velocity.angular.yaw = compute_harmonic_mean(before.angular.yaw, after.angular.yaw);
    for (int axis = 0; axis < 3; ++axis)
        velocity.angular.local[axis] = compute_harmonic_mean(before.angular.local[axis], after.angular.local[axis]);

    const bool tracks_before = incoming.tracks_focus();
    const bool tracks_after = outgoing.tracks_focus();
    if (tracks_before || tracks_after)
        set_focus_velocity(velocity, tracks_before ? before : after, tracks_after ? after : before, corner,
                           get_focus_offset(outgoing.from));
    // Where tracking starts or ends, the other segment must match its angular velocity.
    if (tracks_before != tracks_after) velocity.angular = compute_tracking_rate(outgoing.from, velocity);
    return velocity;
}

} // namespace eyepoint::detail
