// A third-person or side-scrolling camera: a boom (spring arm) with a shoulder offset, lag, a dead zone and collision.
#pragma once

#include "camera.hpp"
#include "detail/camera/setters.hpp"
#include "detail/camera/view_space.hpp"
#include "detail/follow/boom.hpp"
#include "detail/math/damping.hpp"
#include "detail/math/validation.hpp"

namespace eyepoint {

namespace detail {
template <class V> constexpr bool can_damp = std::floating_point<V> || std::same_as<V, Angle>;
template <glm::length_t Length, std::floating_point T, glm::qualifier Q>
inline constexpr bool can_damp<glm::vec<Length, T, Q>> = true;
template <std::floating_point T, glm::qualifier Q> inline constexpr bool can_damp<glm::qua<T, Q>> = true;
} // namespace detail

/// Exponential damping: moves a value from `from` toward `to`, halfway in each `half_life`, at any frame rate. It takes
/// a floating-point number or glm vector, or an Angle or a unit quaternion, which take the shortest arc.
/// A half-life of 0 gives `to`, and an invalid one or `dt` gives `from`.
template <class V>
    requires detail::can_damp<V> // an integer would stall short of its target, and a matrix would shear
V damp(V from, std::type_identity_t<V> to, double half_life, double dt);

/// Positions the camera behind a target. The camera owns the orientation, so Camera::rotate is the mouse look.
template <class T = float> class Follow {
public:
    using Vec2 = glm::vec<2, T>;
    using Vec3 = glm::vec<3, T>;

    /// Distances are in world units, and half-lives in seconds.
    struct Controls {
        /// The distance of the camera behind the target.
        T distance = 4;
        /// The shoulder offset, along the camera's right and up.
        Vec2 offset{0, 0};
        /// The clearance between the camera and obstacles. It is increased to cover the near plane's corners.
        T radius = T(0.2);
        /// The damping of the lag behind the target. 0 for a rigid boom.
        T half_life = T(0.1);
        /// The damping of the return after a collision, and of a new distance or offset.
        T return_half_life = T(0.2);
        /// The largest lag. If empty, half of what the offset and the dead zone leave of the way to the viewport's
        /// edge.
        std::optional<T> max_lag{};
        /// The half sizes of a box along the world's axes, within which the target moves without the camera.
        Vec3 dead_zone{0, 0, 0};
        /// The time for which an obstacle may hide the target while the camera itself is clear, as a thin pole does.
        T occlusion_delay = 0;
    };
    /// May be changed at any time. An invalid value is an error in update().
    Controls controls;

    /// Runs one frame, after the target and the orientation are up to date. `target` becomes the camera's focus,
    /// or a point ahead does if the camera is too close to it, as in a first-person view.
    Result update(Camera<T>& camera, Vec3 target, double dt);

    /// Runs one frame with collision: the camera moves in at once, and returns with damping. A wall at the side reduces
    /// the offset, and one behind moves the camera along front(), which keeps the aim. cast(ray, radius, max_distance)
    /// is your sphere cast, and returns the optional distance to the first contact. A frame calls it up to 3 times, or
    /// 7 with an occlusion_delay, and not at all for an orthographic lens.
    template <class Cast> Result update(Camera<T>& camera, Vec3 target, double dt, Cast&& cast);

    /// Moves its state by `world_offset`, when you move the whole world by that to shift its origin. The lag stays.
    Result translate(Vec3 world_offset);

    /// Makes the next update jump, with no lag or damping, as after a respawn.
    void cut() { state_.reset(); }

private:
    struct State {
        glm::dvec3 zone_center; // of the dead zone, in world space
        glm::dvec3 lag;         // from there to the base of the boom
        glm::dvec3 boom;        // from that base to the camera, in view coordinates
        detail::BoomState collision{};
    };

    Result validate_controls() const;
    void update_focus(Camera<T>& camera, const Vec3& target) const;
    State compute_next_state(const Camera<T>& camera, const glm::dvec3& target, double dt) const;
    template <class Cast> std::optional<detail::BoomState>
    resolve_collision(const Camera<T>& camera, const Vec3& target, double dt, Cast& cast) const;

    std::optional<State> state_;
};

using Followf = Follow<float>;
using Followd = Follow<double>;

// ---- Definitions

template <class V>
    requires detail::can_damp<V>
V damp(V from, std::type_identity_t<V> to, double half_life, double dt) {
    if (!detail::is_non_negative(half_life) || !detail::is_non_negative(dt)) return from;
    const double factor = detail::compute_damping_factor(dt, half_life);
    if (factor == 1) return to;
    if constexpr (std::is_same_v<V, Angle>) return from + detail::wrap_angle(to - from) * factor;
    else if constexpr (std::is_floating_point_v<V>) return from + (to - from) * V(factor);
    else if constexpr (requires { glm::slerp(from, to, from.w); })
        return glm::normalize(glm::slerp(from, to, typename V::value_type(factor)));
    else return from + (to - from) * typename V::value_type(factor);
}

template <class T> Result Follow<T>::translate(Vec3 world_offset) {
    if (!detail::is_in_range(world_offset))
        return Result::refused("world_offset must be finite, with each coordinate within 1e18 (1e150 for double)");
    if (!state_) return {};
    state_->zone_center += glm::dvec3(world_offset);
    state_->collision.position += glm::dvec3(world_offset);
    return {};
}

template <class T> Result Follow<T>::update(Camera<T>& camera, Vec3 target, double dt) {
    return update(camera, target, dt, [](const Ray<T>&, T, T) { return std::optional<T>(); });
}

template <class T> template <class Cast>
Result Follow<T>::update(Camera<T>& camera, Vec3 target, double dt, Cast&& cast) {
    if (const Result result = detail::validate_dt(dt); !result) return result;
    if (const Result result = validate_controls(); !result) return result;
    if (!detail::is_in_range(target))
        return Result::refused("target must be finite, with each coordinate within 1e18 (1e150 for double)");
    State state = compute_next_state(camera, glm::dvec3(target), dt);
    const glm::dvec3 free_position = state.zone_center + state.lag + detail::get_basis(camera) * state.boom;
    Camera<T> next = camera;
    if (const Result result = detail::set_position(next, free_position); !result) return result;
    update_focus(next, target);

    const std::optional<detail::BoomState> collision = resolve_collision(next, target, dt, cast);
    if (!collision) return Result::refused("cast must not return NaN");
    state.collision = *collision;
    if (const Vec3 position(collision->position); position != next.position()) {
        next.set_position(position);
        update_focus(next, target);
    }
    camera = next;
    state_ = state;
    return {};
}

// An automatic near plane is at a tenth of the focus's distance, so a focus at the camera would leave no depth
// precision.
template <class T> void Follow<T>::update_focus(Camera<T>& camera, const Vec3& target) const {
    constexpr T max_clearance = T(0.11);       // keeps the near plane at 0.01, with 10% for rounding
    constexpr T radius_per_distance = T(0.05); // as in the default controls, for a radius of 0
    const T radius = controls.radius > 0 ? controls.radius : controls.distance * radius_per_distance;
    const T clearance = radius > 0 ? glm::min<T>(radius, max_clearance) : max_clearance;
    const bool is_too_close = !camera.lens().is_orthographic() && glm::distance(camera.position(), target) < clearance;
    camera.set_focus({is_too_close ? camera.position() + camera.front() * clearance : target, 0});
}

// `camera` is at the end of the unobstructed boom. Empty if a cast returns NaN.
template <class T> template <class Cast> std::optional<detail::BoomState>
Follow<T>::resolve_collision(const Camera<T>& camera, const Vec3& target, double dt, Cast& cast) const {
    if (camera.lens().is_orthographic()) return detail::BoomState{.position = glm::dvec3(camera.position())};
    const double near_corner_distance = detail::get_max_corner_distance(camera) * double(camera.z_near());
    const double radius =
        glm::max<double>(double(controls.radius), near_corner_distance / detail::path_radius_fraction);
    bool has_nan = false;
    const auto cast_sphere = [&](const glm::dvec3& origin, const glm::dvec3& direction, double sphere_radius,
                                 double length) {
        const std::optional<double> hit = detail::convert_scalar<double>(
            std::optional(cast(Ray<T>{Vec3(origin), Vec3(direction)}, T(sphere_radius), T(length))));
        has_nan |= hit && detail::is_nan(*hit);
        return has_nan ? std::nullopt : hit;
    };
    const detail::Boom<T, decltype(cast_sphere)> boom{camera, glm::dvec3(target), radius, near_corner_distance / 10,
                                                      cast_sphere};

    const detail::BoomState previous = state_ ? state_->collision : detail::BoomState();
    const double factor = detail::compute_damping_factor(dt, double(controls.return_half_life));
    detail::BoomState next = boom.advance(previous, {dt, factor, state_ ? double(controls.occlusion_delay) : 0});
    // The delay applies only while the camera itself passes through no obstacle.
    if (next.is_blocked() && !boom.is_segment_unobstructed(previous.position, next.position))
        next = boom.advance(previous, {dt, factor, 0});
    return has_nan ? std::nullopt : std::optional(next);
}

template <class T> Result Follow<T>::validate_controls() const {
    const auto is_valid_length = [](T value) { return detail::is_in_range(value) && value >= 0; };
    if (!is_valid_length(controls.distance) || !is_valid_length(controls.radius) ||
        !is_valid_length(controls.max_lag.value_or(0)))
        return Result::refused(
            "controls.distance, radius and max_lag must be finite, from 0 to 1e18 (1e150 for double)");
    if (!detail::is_in_range(controls.offset.x, controls.offset.y))
        return Result::refused("controls.offset must be finite and within 1e18 (1e150 for double)");
    if (!detail::is_non_negative(controls.half_life) || !detail::is_non_negative(controls.return_half_life))
        return Result::refused("controls.half_life and return_half_life must be finite and not negative");
    if (!detail::is_non_negative(controls.occlusion_delay))
        return Result::refused("controls.occlusion_delay must be finite and not negative");
    for (int axis = 0; axis < 3; ++axis)
        if (!is_valid_length(controls.dead_zone[axis]))
            return Result::refused("controls.dead_zone must be finite, from 0 to 1e18 (1e150 for double)");
    return {};
}

// The state after `dt`, without collision.
template <class T>
auto Follow<T>::compute_next_state(const Camera<T>& camera, const glm::dvec3& target, double dt) const -> State {
    const glm::dvec3 boom(controls.offset, -controls.distance);
    if (!state_) return {.zone_center = target, .lag = glm::dvec3(0), .boom = boom};

    State next = *state_;
    const double half_life = double(controls.half_life);
    const glm::dvec3 dead_zone(controls.dead_zone);
    next.boom = damp(next.boom, boom, double(controls.return_half_life), dt);
    next.zone_center = glm::clamp(next.zone_center, target - dead_zone, target + dead_zone);
    next.lag = damp(next.lag, glm::dvec3(0), half_life, dt);
    next.lag -= (next.zone_center - state_->zone_center) * detail::compute_lag_factor(dt, half_life);

    // The lag may also point toward the camera, so the distance to the edge uses the sine of half the fov.
    const glm::dvec2 half_size = glm::dvec2(camera.viewport()) / glm::dvec2(camera.focal_length()) / 2.0;
    const double min_half_size = glm::min<double>(half_size.x, half_size.y);
    const double edge_distance = camera.lens().is_orthographic()
                                     ? min_half_size
                                     : -next.boom.z * min_half_size / glm::length(glm::dvec2(1, min_half_size));
    const glm::dvec3 offset = detail::get_basis(camera) * glm::dvec3(next.boom.x, next.boom.y, 0);
    const double free_distance = glm::max<double>(edge_distance - glm::distance(next.zone_center + offset, target), 0);
    const double max_lag = controls.max_lag ? double(*controls.max_lag) : free_distance / 2;
    const double lag = glm::length(next.lag);
    if (lag > max_lag) next.lag *= max_lag / lag;
    return next;
}

} // namespace eyepoint
