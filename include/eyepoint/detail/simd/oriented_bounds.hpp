// Boxes or spheres under model matrices, with one item per lane.
#pragma once

#include "math.hpp"

namespace eyepoint::detail {

template <class T, class Bounds, class L> struct OrientedBounds {
    using Real = L::Real;
    static constexpr bool is_box = std::is_same_v<Bounds, Box<T>>;

    // Loads the items from index `first` on.
    EYEPOINT_INLINE OrientedBounds(const Strided<Bounds>& bounds, const Strided<glm::mat<4, 4, T>>& matrices,
                                   std::size_t first) {
        Real fields[field_count<Bounds>][1];
        L::load_fields(bounds.get_address(first), bounds.stride, fields, 0);
        L::load_fields(matrices.get_address(first), matrices.stride, m, 0);
        EYEPOINT_UNROLL for (std::size_t row = 0; row < 3; ++row) center[row] = m[12 + row][0];
        EYEPOINT_UNROLL for (std::size_t axis = 0; axis < 3; ++axis) {
            const Real &low = fields[axis][0], &high = fields[vec3_fields<T> + (is_box ? axis : 0)][0];
            const Real middle = is_box ? (low + high) * T(0.5) : low;
            half[axis] = is_box ? (high - low) * T(0.5) : high;
            Real size[3], offset;
            EYEPOINT_UNROLL for (std::size_t row = 0; row < 3; ++row) {
                center[row] += m[4 * axis + row][0] * middle;
                compute_abs<T>(m[4 * axis + row][0], size[row]);
            }
            compute_abs<T>(middle, offset);
            radius += (size[0] + size[1] + size[2]) * half[axis];
            magnitude += (size[0] + size[1] + size[2]) * (offset + half[axis]);
        }
        tolerance = magnitude * (8 * epsilon<T>);
    }

    Real m[16][1];    // the matrix, column by column
    Real half[3];     // the half size along each of the model's axes
    Real center[3];   // in world space
    Real radius{};    // of a sphere about `center` that contains the bounds
    Real magnitude{}; // of the terms of a corner's position, apart from the translation
    Real tolerance;   // a bound on the rounding error of those terms
};

} // namespace eyepoint::detail
