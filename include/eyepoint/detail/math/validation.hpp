// Tests of numbers, vectors and matrices. Like those in camera.hpp, they also work under -ffast-math.
#pragma once

#include "../../camera.hpp"

namespace eyepoint::detail {

template <class T> bool is_nan(T value) { return to_bits(value) << 1 > (to_bits(max_finite<T>) + 1) << 1; }

template <class T> bool has_nan(const glm::vec<3, T>& v) { return is_nan(v.x) || is_nan(v.y) || is_nan(v.z); }

// Whether `value` is 0; false for NaN.
inline bool is_zero(double value) { return is_within(value, 0.0); }

template <glm::length_t Length, class T> bool is_finite(const glm::vec<Length, T>& vector) {
    for (glm::length_t i = 0; i < Length; ++i)
        if (!is_finite(vector[i])) return false;
    return true;
}

template <class T> bool is_finite(const glm::mat<4, 4, T>& matrix) {
    return is_finite(matrix[0]) && is_finite(matrix[1]) && is_finite(matrix[2]) && is_finite(matrix[3]);
}

// The bound on pixels, notches and degrees of input, so that their sums and products stay finite.
template <class... Doubles> bool is_in_input_range(Doubles... values) { return (is_within(values, 1e18) && ...); }
inline bool is_in_input_range(const glm::dvec2& vector) { return is_in_input_range(vector.x, vector.y); }

inline double get_max_abs(const glm::dvec3& v) {
    return glm::max<double>(std::abs(v.x), glm::max<double>(std::abs(v.y), std::abs(v.z)));
}

} // namespace eyepoint::detail
