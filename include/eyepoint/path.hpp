// A fly-through or a cut scene: a smooth spline through keyframes.
#pragma once

#include "camera.hpp"
#include "detail/animation/spline.hpp"
#include "detail/animation/transition_path.hpp"

#include <algorithm>
#include <span>

namespace eyepoint {

/// A view that a path passes through.
template <class T = float> struct Keyframe {
    /// In seconds.
    double time;
    /// The pose, lens and focus at that time.
    Camera<T> camera;
};

using Keyframef = Keyframe<float>;
using Keyframed = Keyframe<double>;

/// Sets the camera's pose and lens to the path's at `time`. It keeps its viewport, clip space, controls and scene.
/// The path meets each keyframe with continuous velocity and no overshoot. It stays close to the lines between them,
/// keeps looking at their focus if that is in view, turns the short way, and keeps a level horizon level.
/// It is at rest at the first keyframe, at the last, and between equal ones. To or from straight above a focus, or to
/// its other side, it orbits that focus from rest to rest. The times must ascend; a call validates those that it uses.
template <class T> Result play(Camera<T>& camera, std::span<const Keyframe<ScalarOf<T>>> keyframes, double time);

/// Plays the path as an endless loop, with continuous velocity at the seam. The last keyframe must repeat the first.
template <class T> Result play_loop(Camera<T>& camera, std::span<const Keyframe<ScalarOf<T>>> keyframes, double time);

// ---- Definitions

namespace detail {

template <class T> struct KeyframePath {
    std::span<const Keyframe<T>> keyframes;
    bool is_loop;

    Segment<T> get_segment(std::size_t index) const {
        const Keyframe<T>& first = keyframes[index];
        const Keyframe<T>& second = keyframes[index + 1];
        return {first.camera, second.camera, second.time - first.time};
    }

    // The velocities at the start and at the end of `segment`, which has this `index`.
    std::array<PathVelocity, 2> compute_velocities(const Segment<T>& segment, std::size_t index) const {
        const std::size_t count = keyframes.size() - 1;
        const Vec3Of<T> world_up = segment.to.world_up();
        std::array<PathVelocity, 2> velocities;
        if (is_loop || index > 0)
            velocities[0] = compute_keyframe_velocity(get_segment((index + count - 1) % count), segment, world_up);
        if (is_loop || index + 1 < count)
            velocities[1] = compute_keyframe_velocity(segment, get_segment((index + 1) % count), world_up);
        return velocities;
    }

    // The index of the last keyframe at or before `time`, or 0.
    std::size_t find_keyframe(double time) const {
        const auto next = std::ranges::upper_bound(keyframes.subspan(1), time, {}, &Keyframe<T>::time);
        return std::size_t(std::to_address(next) - keyframes.data()) - 1;
    }

    // Validates the segments that determine the path after the keyframe at `index`, and the first and the last.
    Result validate_times(std::size_t index) const {
        const std::size_t last = keyframes.size() - 1;
        for (const std::size_t i : {std::size_t(0), std::size_t(1), index, index + 1, index + 2, last}) {
            if (i > last) continue;
            const double time = keyframes[i].time;
            const bool is_ascending = i == 0 || (is_in_range(keyframes[i - 1].time) && time > keyframes[i - 1].time &&
                                                 time > keyframes[0].time);
            if (!is_in_range(time) || !is_ascending)
                return Result::refused("the keyframes' times must be finite and ascend");
        }
        return {};
    }

    Result evaluate_at(Camera<T>& camera, double time) const;
};

// Computed keyframes, as around a circle, repeat only within rounding.
template <class T> bool is_closed_loop(std::span<const Keyframe<T>> keyframes) {
    const Camera<T>& first = keyframes.front().camera;
    const Camera<T>& last = keyframes.back().camera;
    const auto get_distance = [&](std::size_t index) {
        return glm::distance(glm::dvec3(first.position()), glm::dvec3(keyframes[index].camera.position()));
    };
    const std::size_t count = keyframes.size();
    double extent = 0; // from a sample, since a loop may start or end with a pause
    for (const std::size_t index : {count / 4, count / 2, count * 3 / 4})
        extent = glm::max<double>(extent, get_distance(index));

    constexpr double tolerance = 1e-3;
    return get_distance(count - 1) <= tolerance * extent &&
           glm::length(compute_rotation_between(get_angles_about(first, last.world_up()), get_angles(last))) <=
               tolerance &&
           !changes_projection_type(first, last) &&
           std::abs(double(last.lens().height() / first.lens().height()) - 1) <= tolerance &&
           double(glm::distance(first.lens().shift, last.lens().shift)) <= tolerance;
}

// The view at `t` on the straight line, or on a transition's path. Empty if it leaves the range of T.
template <class T> std::optional<Camera<T>> interpolate_keyframes(const Segment<T>& segment, const Camera<T>& from,
                                                                  const Camera<T>& to, double t) {
    if (segment.type == SegmentType::changes_projection)
        return evaluate_path(from, to, make_transition_path(from, to, {}), {}, t);
    if (segment.type == SegmentType::orbits_focus) {
        const TransitionPath path{compute_orientation_delta(from, to),
                                  make_zoom_target(from, to, get_focus_point(from), get_focus_point(to))};
        return evaluate_path(from, to, path, from.focus()->center, t);
    }
    const glm::dvec3 start(from.position());
    const Anchor position{start + (glm::dvec3(to.position()) - start) * t, glm::dvec3(0)};
    Camera<T> camera = to;
    if (!set_interpolated_projection(camera, from, to, t)) return {};
    if (!set_interpolated_pose(camera, from, compute_orientation_delta(from, to), t, position)) return {};
    set_interpolated_focus(camera, from, to, t);
    return camera;
}

// A cubic Hermite spline: an eased interpolation between two keyframes, plus a term for the velocity at each.
template <class T> Result KeyframePath<T>::evaluate_at(Camera<T>& camera, double time) const {
    const std::size_t index = find_keyframe(time);
    if (const Result result = validate_times(index); !result) return result;
    const Keyframe<T>& first = keyframes[index];
    if (index + 1 == keyframes.size() || time <= first.time || first.camera == keyframes[index + 1].camera)
        return apply_view(camera, first.camera);

    const Segment<T> segment = get_segment(index);
    const double t = (time - first.time) / segment.duration_seconds;
    Camera<T> from = camera, to = camera; // the two keyframes in the camera's viewport
    if (const Result result = apply_view(from, segment.from); !result) return result;
    if (const Result result = apply_view(to, segment.to); !result) return result;
    std::optional<Camera<T>> view = interpolate_keyframes(segment, from, to, ease_in_out(t));
    if (!view) return Result::refused("the path must keep the camera in range: within 1e18 (1e150 for double)");
    const bool is_focus_current = view->is_focus_current();

    const auto [start_velocity, end_velocity] = compute_velocities(segment, index);
    const double start_weight = segment.duration_seconds * t * (1 - t) * (1 - t);
    const double end_weight = -segment.duration_seconds * t * t * (1 - t);
    start_velocity.apply_to(*view, start_weight);
    end_velocity.apply_to(*view, end_weight);

    glm::dvec3 focus = get_focus_point(*view);
    if (segment.tracks_focus()) {
        focus = glm::mix(get_focus_point(from), get_focus_point(to), ease_in_out(t)) +
                start_velocity.focus * start_weight + end_velocity.focus * end_weight;
        segment.aim_at_focus(*view, focus, ease_in_out(t));
    }
    if (is_focus_current) set_focus_point(*view, focus);
    return apply_view(camera, *view);
}

} // namespace detail

template <class T> Result play(Camera<T>& camera, std::span<const Keyframe<ScalarOf<T>>> keyframes, double time) {
    if (keyframes.empty()) return Result::refused("keyframes must not be empty");
    if (!detail::is_finite(time)) return Result::refused("time must be finite");
    return detail::KeyframePath<T>{.keyframes = keyframes, .is_loop = false}.evaluate_at(camera, time);
}

template <class T> Result play_loop(Camera<T>& camera, std::span<const Keyframe<ScalarOf<T>>> keyframes, double time) {
    if (keyframes.size() < 2) return Result::refused("a loop needs at least two keyframes");
    if (!detail::is_finite(time)) return Result::refused("time must be finite");
    const detail::KeyframePath<T> path{.keyframes = keyframes, .is_loop = true};
    if (const Result result = path.validate_times(0); !result) return result;
    if (!detail::is_closed_loop(keyframes))
        return Result::refused("the last keyframe of a loop must repeat the pose and the lens of the first");

    const double start_time = keyframes.front().time;
    const double period = keyframes.back().time - start_time;
    const double phase = std::fmod(time - start_time, period);
    return path.evaluate_at(camera, start_time + (phase < 0 ? phase + period : phase));
}

} // namespace eyepoint
