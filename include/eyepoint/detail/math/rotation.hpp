// Rotation vectors between orientations. A rotation vector is an axis in view space times an angle in radians.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

// The shortest rotation that takes `from` to `to`.
inline glm::dvec3 compute_rotation_between(const EulerAngles& from, const EulerAngles& to) {
    const glm::dquat rotation = glm::quat_cast(glm::transpose(euler_to_matrix(from)) * euler_to_matrix(to));
    const glm::dvec3 axis = glm::dvec3(rotation.x, rotation.y, rotation.z) * (rotation.w < 0 ? -1.0 : 1.0);
    const double angle = 2 * std::atan2(glm::length(axis), std::abs(rotation.w));
    return try_normalize(axis).value_or(glm::dvec3(0)) * angle;
}

// `shortest`, or the same rotation the long way round, whichever is nearer to `reference`.
inline glm::dvec3 select_nearest_rotation(const glm::dvec3& shortest, const glm::dvec3& reference) {
    const glm::dvec3 longest = shortest - try_normalize(shortest).value_or(glm::dvec3(0)) * (2 * std::numbers::pi);
    return glm::distance(shortest, reference) <= glm::distance(longest, reference) ? shortest : longest;
}

// The orientation after `rotation`. A zero rotation keeps the angles exactly.
inline EulerAngles rotate_local(const EulerAngles& from, const glm::dvec3& rotation) {
    if (rotation == glm::dvec3(0)) return from;
    const glm::dmat3 matrix = rotation_vector_to_matrix(rad(rotation.x), rad(rotation.y), rad(rotation.z));
    return matrix_to_euler(euler_to_matrix(from) * matrix);
}

} // namespace eyepoint::detail
