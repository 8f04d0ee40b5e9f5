// Validating and decomposing the matrices of other programs.
#pragma once

#include "validation.hpp"

namespace eyepoint::detail {

// Accepts a matrix that is invertible and keeps handedness, at any scale.
inline Result validate_linear(const glm::dmat3& matrix) {
    if (!is_in_range(matrix[0]) || !is_in_range(matrix[1]) || !is_in_range(matrix[2]))
        return Result::refused("the matrix must be finite, with each entry within 1e150");
    const auto normalize_column = [&](int column) { return try_normalize(matrix[column]).value_or(glm::dvec3(0)); };
    const double determinant =
        glm::determinant(glm::dmat3(normalize_column(0), normalize_column(1), normalize_column(2)));
    if (std::abs(determinant) < 1e-7) return Result::refused("the matrix is singular");
    return determinant < 0 ? Result::refused("the matrix is mirrored: its determinant must be positive") : Result();
}

inline Result validate_affine(const glm::dmat4& matrix) {
    if (!is_finite(matrix)) return Result::refused("the matrix must be finite");
    if (glm::distance(glm::transpose(matrix)[3], glm::dvec4(0, 0, 0, 1)) > 1e-3)
        return Result::refused("the matrix's bottom row must be 0 0 0 1: is it transposed?");
    return validate_linear(glm::dmat3(matrix));
}

inline double get_max_abs_entry(const glm::dmat3& matrix) {
    return get_max_abs({get_max_abs(matrix[0]), get_max_abs(matrix[1]), get_max_abs(matrix[2])});
}

// The rotation of a matrix with scale on either side: its polar decomposition, by Newton's iteration.
inline glm::dmat3 extract_rotation(glm::dmat3 matrix) {
    const auto normalize_scale = [](glm::dmat3 m) {
        m /= get_max_abs_entry(m); // keeps the squares in range
        return m * std::sqrt(3 / (glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2])));
    };
    for (int iteration = 0; iteration < 12; ++iteration) { // with both terms normalized, this converges at any scale
        matrix = normalize_scale(matrix);
        // The inverse transpose, without the division by a determinant that may underflow.
        const glm::dmat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                                   glm::cross(matrix[0], matrix[1]));
        matrix = (matrix + normalize_scale(cofactors)) * 0.5;
    }
    return matrix;
}

// Scales `projection` so that clip w is the view depth or 1. An error if no Lens can represent it.
inline Result normalize_projection(glm::dmat4& projection) {
    glm::dmat4& p = projection;
    if (!is_finite(p)) return Result::refused("the matrix must be finite");
    const bool is_perspective = std::abs(p[2][3]) > std::abs(p[3][3]);
    const double scale = is_perspective ? -p[2][3] : p[3][3];
    if (scale <= 0)
        return Result::refused(
            "the projection is left-handed or singular: it must look down -Z, or +Z with Axes::opencv or pytorch3d");
    p /= scale;

    const auto is_negligible = [](double a, double b, double reference) {
        return std::hypot(a, b) <= 1e-6 * std::abs(reference);
    };
    const int unused_column = is_perspective ? 3 : 2; // the other of these two holds the lens shift
    if (!is_negligible(p[0][3], p[1][3], 1) || !is_negligible(p[unused_column][3], 0, 1))
        return Result::refused(
            "the matrix is not a projection: is it transposed, or multiplied by a view? For that, or "
            "for a tilted lens, pass its rows for pixel x, y and w to set_camera_matrix");
    if (!is_negligible(p[1][0], p[unused_column][0], p[0][0]) || !is_negligible(p[0][1], p[unused_column][1], p[1][1]))
        return Result::refused("the projection is skewed, sheared or rotated");
    if (!is_negligible(p[0][2], p[1][2], 1)) return Result::refused("the projection has an oblique near plane");
    return {};
}

// Gives `lens` the clip planes of a normalized projection of the same type. It inverts update_depth_projection().
template <class T> Result extract_clip_planes(Lens<T>& lens, const glm::dmat4& projection, ClipSpace clip_space) {
    const bool is_orthographic = lens.is_orthographic();
    const double slope = is_orthographic ? -projection[2][2] : projection[3][2];
    const double offset = is_orthographic ? projection[3][2] : -projection[2][2];
    if (slope == 0) return Result::refused("the projection is singular");

    // The depths of the two planes if orthographic, and else their inverse depths.
    const double at_near = ((is_reversed(clip_space) ? 1 : get_min_ndc_z(clip_space)) - offset) / slope;
    const double at_far = ((is_reversed(clip_space) ? 0 : 1) - offset) / slope;
    // Some infinite projections put the far plane slightly beyond infinity, against rounding.
    const bool is_ordered = is_orthographic ? at_near < at_far : at_near > at_far && at_far >= -1e-3 * at_near;
    if (!is_ordered) return Result::refused("the projection's depth does not run from near to far as clip_space says");

    if (is_orthographic) lens = lens.with_planes(T(at_near), T(at_far));
    else lens = lens.with_planes(T(1 / at_near), at_far > 0 ? std::optional(T(1 / at_far)) : std::nullopt);
    return {};
}

} // namespace eyepoint::detail
