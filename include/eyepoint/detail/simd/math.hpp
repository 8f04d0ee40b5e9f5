// Masks, minimum, maximum and rsqrt, for scalars and SIMD vectors.
// A mask is a sign bit, not the result of a comparison, so it is also correct for NaN under -ffast-math.
#pragma once

#include "arrays.hpp"
#include "lanes.hpp"

namespace eyepoint::detail {

template <class T> constexpr T min_normal = T(sizeof(T) == 4 ? double(FLT_MIN) : DBL_MIN);
template <class T> constexpr unsigned sign_shift = 8 * sizeof(T) - 1;
template <class T, class Real> using BitsOf = Lanes<T, sizeof(Real) / sizeof(T)>::Bits;

// Bounds and matrices as arrays of T. With aligned glm types, a vec3 takes four.
template <class T> constexpr std::size_t vec3_fields = sizeof(glm::vec<3, T>) / sizeof(T);
template <class Bounds> constexpr std::size_t field_count = 0;
template <class T> inline constexpr std::size_t field_count<Box<T>> = vec3_fields<T> + 3;
template <class T> inline constexpr std::size_t field_count<Sphere<T>> = vec3_fields<T> + 1;

// GCC gets std::bit_cast of a vector wrong at -O0.
template <class From, class To> EYEPOINT_INLINE void copy_bits(const From& from, To& to) {
    static_assert(sizeof(From) == sizeof(To));
    std::memcpy(&to, &from, sizeof(To));
}

// Sets the sign bit of `mask` where the value is negative, and leaves it elsewhere.
template <class Real, class Bits> EYEPOINT_INLINE void set_if_negative(const Real& value, Bits& mask) {
    Bits sign;
    copy_bits(value, sign);
    mask |= sign;
}

// Clears the sign bit of `mask` where the value is not finite, and leaves it elsewhere.
template <class T, class Real, class Bits> EYEPOINT_INLINE void clear_if_non_finite(const Real& value, Bits& mask) {
    const Word<T> exponent = prevent_finite_assumption(Word<T>(sizeof(T) == 4 ? 0x7f800000 : 0x7ff0000000000000));
    Bits pattern;
    copy_bits(value, pattern);
    mask &= (pattern & exponent) - exponent;
}

// Clears the sign bit of `mask` where the value is NaN or outside low..high. Positive values sort as their bits do.
template <class T, class Real, class Bits>
EYEPOINT_INLINE void clear_if_outside(const Real& value, T positive_low, T high, Bits& mask) {
    Bits pattern;
    copy_bits(value, pattern);
    mask &= ~((pattern - to_bits(positive_low)) | (to_bits(high) - pattern));
}

template <class Real> EYEPOINT_INLINE void update_min(Real& minimum, const Real& value) {
    minimum = minimum < value ? minimum : value;
}
template <class Real> EYEPOINT_INLINE void update_max(Real& maximum, const Real& value) {
    maximum = maximum > value ? maximum : value;
}

// GCC compares 64 bytes lane by lane, unless the function itself has AVX-512.
#ifdef EYEPOINT_WIDE_VECTORS
template <class Real>
    requires(sizeof(Real) == 64)
__attribute__((target("avx512f"))) inline void update_min(Real& minimum, const Real& value) {
    minimum = minimum < value ? minimum : value;
}
template <class Real>
    requires(sizeof(Real) == 64)
__attribute__((target("avx512f"))) inline void update_max(Real& maximum, const Real& value) {
    maximum = maximum > value ? maximum : value;
}
#endif

template <class T, class Real> EYEPOINT_INLINE void compute_abs(const Real& value, Real& result) {
    if constexpr (std::is_same_v<Real, T>) {
        result = std::abs(value);
    } else {
        BitsOf<T, Real> pattern;
        copy_bits(value, pattern);
        copy_bits(pattern & (~Word<T>(0) >> 1), result);
    }
}

// Replaces the value by `other` where the sign bit of `mask` is clear.
template <class T, class Real, class Bits>
EYEPOINT_INLINE void replace_unless_set(Real& value, const Bits& mask, T other) {
    const Bits keep = 0 - (mask >> sign_shift<T>);
    Bits pattern;
    copy_bits(value, pattern);
    copy_bits((pattern & keep) | (std::bit_cast<Word<T>>(other) & ~keep), value);
}

// Packs the masks of up to 32 items, in the lane order of Lanes::load_fields(), into one bit per item.
template <class T, class L> class ItemMask {
public:
    EYEPOINT_INLINE void add_lanes(const typename L::Bits& mask, std::size_t first_item) {
#if defined(EYEPOINT_VECTORS) && defined(__x86_64__)
        if constexpr (is_one_instruction) {
            typename L::Real signs;
            copy_bits(mask, signs);
            bits_ |= std::uint32_t(__builtin_ia32_movmskps(signs)) << first_item;
            return;
        }
#endif
        by_lane_ |= mask >> sign_shift<T> << Word<T>(first_item);
    }
    EYEPOINT_INLINE std::uint32_t bits() const { return bits_ | L::pack_mask_bits(by_lane_); }

private:
    static constexpr bool is_one_instruction = std::is_same_v<L, Lanes<float, 4>>; // on x86
    typename L::Bits by_lane_{};
    std::uint32_t bits_ = 0;
};

// Whether the sign bit of `mask` is set in any lane.
template <class T, class L> EYEPOINT_INLINE bool is_any_set(const typename L::Bits& mask) {
    ItemMask<T, L> items;
    items.add_lanes(mask, 0);
    return items.bits() != 0;
}

// Replaces each value, which must be at least 1, by 1 / sqrt of it.
template <class T, class Real> EYEPOINT_INLINE void apply_rsqrt(Real& value) {
    if constexpr (std::is_same_v<Real, T>) {
        value = 1 / std::sqrt(value);
#if EYEPOINT_HAS_BUILTIN(__builtin_elementwise_sqrt)
    } else if constexpr (sizeof(Real) < 64) {
        value = 1 / __builtin_elementwise_sqrt(value);
#endif
    } else {
        // Halving and negating the exponent is right within 4%, and each of Newton's steps doubles the correct digits.
        const Real half = T(0.5) * value;
        BitsOf<T, Real> guess;
        copy_bits(value, guess);
        copy_bits(Word<T>(sizeof(T) == 4 ? 0x5f375a86 : 0x5fe6eb50c7b537a9) - (guess >> 1), value);
        EYEPOINT_UNROLL for (std::size_t round = 0; round < (sizeof(T) == 4 ? 3 : 4); ++round) {
            value *= T(1.5) - (half * value) * value;
        }
    }
}

// Without the builtin above, x86's sqrt instruction is faster than Newton's steps at these widths.
#if defined(EYEPOINT_VECTORS) && defined(__x86_64__) && !EYEPOINT_HAS_BUILTIN(__builtin_elementwise_sqrt)
template <class> inline void apply_rsqrt(Lanes<float, 4>::Real& value) { value = 1 / __builtin_ia32_sqrtps(value); }
template <class> inline void apply_rsqrt(Lanes<double, 2>::Real& value) { value = 1 / __builtin_ia32_sqrtpd(value); }
#ifdef EYEPOINT_WIDE_VECTORS
template <class> __attribute__((target("avx"))) inline void apply_rsqrt(Lanes<float, 8>::Real& value) {
    value = 1 / __builtin_ia32_sqrtps256(value);
}
template <class> __attribute__((target("avx"))) inline void apply_rsqrt(Lanes<double, 4>::Real& value) {
    value = 1 / __builtin_ia32_sqrtpd256(value);
}
#endif
#endif

} // namespace eyepoint::detail
