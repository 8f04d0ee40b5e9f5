// Collision of a third-person camera's boom: sideways to the shoulder, back from there, and along the line of sight.
#pragma once

#include "../camera/view_space.hpp"

namespace eyepoint::detail {

// The fraction of one part of the boom that is in use.
struct BoomExtension {
    double fraction = 1;
    double blocked_seconds = 0; // how long obstacles have allowed less than `fraction`
    bool is_blocked = false;    // they allow less now, and the retraction is delayed
};

struct BoomState {
    BoomExtension side{}, back{}, sight{};
    glm::dvec3 position{0}; // of the camera

    bool is_blocked() const { return side.is_blocked || back.is_blocked || sight.is_blocked; }
};

struct BoomTiming {
    double dt;
    double return_factor; // the damping factor for `dt`
    double retraction_delay;
};

// Retracts to `max_fraction` at once after the delay, and extends with damping.
inline BoomExtension advance_extension(const BoomExtension& extension, double max_fraction, const BoomTiming& timing) {
    if (max_fraction >= extension.fraction)
        return {.fraction = glm::mix(extension.fraction, max_fraction, timing.return_factor)};
    const double seconds = extension.blocked_seconds + timing.dt;
    const bool is_delayed = seconds < timing.retraction_delay;
    return {is_delayed ? extension.fraction : max_fraction, seconds, is_delayed};
}

// The fraction of the offset `side` that keeps the target within 90% of the way to the viewport's edge, when the camera
// is only `depth` behind it. A target that is farther out at `free_depth` keeps that pixel.
template <class T>
double compute_visible_side_fraction(const Camera<T>& camera, const glm::dvec2& side, double depth, double free_depth) {
    const std::array<glm::dvec2, 4> corners = get_image_plane_corners(camera);
    double fraction = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const double edge = side[axis] > 0 ? -corners[0][axis] : corners[2][axis];
        const double max_side = 0.9 * glm::max<double>(edge, 0) * depth;
        if (std::abs(side[axis]) > max_side) fraction = glm::min<double>(fraction, max_side / std::abs(side[axis]));
    }
    return glm::max<double>(fraction, depth / free_depth);
}

// The camera may rest in contact with an obstacle, which a cast that starts there may or may not report. So the cast
// along its own path uses this fraction of the radius.
constexpr double path_radius_fraction = 0.98;

// One frame's boom. `Cast` takes an origin, a unit direction, a radius and a length, and returns the optional distance
// at which that sphere first touches an obstacle.
template <class T, class Cast> struct Boom {
    const Camera<T>& camera; // at the end of the unobstructed boom
    glm::dvec3 target;
    double radius;
    double min_length; // keeps the camera off the target
    Cast cast;

    // Makes at most three casts.
    BoomState advance(BoomState state, const BoomTiming& timing) const {
        const glm::dmat3 basis = get_basis(camera);
        const glm::dvec3 offset = -world_to_view(camera, target);
        const glm::dvec3 side = basis * glm::dvec3(offset.x, offset.y, 0);
        const glm::dvec3 back = glm::dvec3(camera.position()) - target - side;

        // The shoulder keeps a second radius of clearance, so that a wall at a slight angle leaves the boom its length.
        state.side = advance_extension(state.side, find_free_fraction(target, side, radius, 0), timing);
        const glm::dvec3 shoulder = target + side * state.side.fraction;
        state.back = advance_extension(state.back, find_free_fraction(shoulder, back, 0, min_length), timing);

        // Moving along front() keeps the aim. The offset shrinks further only to keep the target in view.
        double side_fraction = state.side.fraction;
        if (const double depth = -offset.z; depth > 0)
            side_fraction *= compute_visible_side_fraction(camera, glm::dvec2(offset) * side_fraction,
                                                           depth * state.back.fraction, depth);

        // Moving along the line of sight keeps the target's pixel.
        const glm::dvec3 sight = side * side_fraction + back * state.back.fraction;
        state.sight = advance_extension(state.sight, find_free_fraction(target, sight, 0, min_length), timing);
        state.position = target + sight * state.sight.fraction;
        return state;
    }

    // Whether the camera can move between two positions without a contact.
    bool is_segment_unobstructed(const glm::dvec3& from, const glm::dvec3& to) const {
        const double length = glm::distance(from, to);
        const glm::dvec3 direction = try_normalize(to - from).value_or(glm::dvec3(camera.front()));
        const std::optional<double> hit = cast(from, direction, radius * path_radius_fraction, length);
        return !hit || *hit > length;
    }

    // The fraction of `offset` that ends `margin` before the first contact, but is at least `min_distance` long.
    double find_free_fraction(const glm::dvec3& origin, const glm::dvec3& offset, double margin,
                              double min_distance) const {
        const double length = glm::length(offset);
        if (length <= min_length) return 1;
        const std::optional<double> hit = cast(origin, offset / length, radius, length + margin);
        return hit ? glm::clamp(*hit - margin, min_distance, length) / length : 1;
    }
};

} // namespace eyepoint::detail
