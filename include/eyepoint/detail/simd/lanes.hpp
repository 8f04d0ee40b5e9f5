// SIMD vectors with one item per lane, and their loads and stores.
// Vectors are passed by reference: by value, their ABI would depend on the instruction set.
#pragma once

#include "compiler.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace eyepoint::detail {

template <class T> using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// Stores three vectors that already have the layout of packed triples.
template <std::size_t Width, class Real, class T> EYEPOINT_INLINE void store_packed(const Real (&parts)[3], T* items) {
    EYEPOINT_UNROLL for (std::size_t i = 0; i < 3; ++i) std::memcpy(items + i * Width, &parts[i], sizeof(Real));
}

// A vector of `Width` values of T.
// load_fields() turns `Width` items of `Fields` values each into one vector a field, in an order that only
// pack_mask_bits() knows. load_triples() does the same for packed items of three values, in an order that
// store_triples() undoes. To work on such items in place, triplicate_lanes() repeats each value three times, and
// repeat_triple() one triple for each item.
template <class T, std::size_t Width> struct Lanes;

template <class T> struct Lanes<T, 1> {
    using Real = T;
    using Bits = Word<T>;
    static constexpr std::size_t width = 1, row = 1;

    template <std::size_t Fields, std::size_t Groups> static void
    load_fields(const char* items, std::size_t /*stride*/, Real (&fields)[Fields][Groups], std::size_t group) {
        EYEPOINT_UNROLL for (std::size_t i = 0; i < Fields; ++i)
            std::memcpy(&fields[i][group], items + i * sizeof(T), sizeof(T));
    }
    static void load_triples(const T* items, Real (&fields)[3]) {
        EYEPOINT_UNROLL for (std::size_t i = 0; i < 3; ++i) fields[i] = items[i];
    }
    static void store_triples(const Real (&fields)[3], T* items) {
        EYEPOINT_UNROLL for (std::size_t i = 0; i < 3; ++i) items[i] = fields[i];
    }
    static void triplicate_lanes(const Real& values, Real (&parts)[3]) { parts[0] = parts[1] = parts[2] = values; }
    static void repeat_triple(const T* triple, Real (&parts)[3]) { load_triples(triple, parts); }
    static std::uint32_t pack_mask_bits(const Bits& bits) { return std::uint32_t(bits); }
};

#ifdef EYEPOINT_VECTORS
template <class T, std::size_t Width> struct Lanes {
    // NOLINTBEGIN(modernize-use-using): GCC drops the attribute from a dependent alias
    typedef T Real __attribute__((vector_size(Width * sizeof(T))));
    typedef Word<T> Bits __attribute__((vector_size(Width * sizeof(T))));
    // NOLINTEND(modernize-use-using)
    static constexpr std::size_t width = Width, row = 16 / sizeof(T);

    // Reads rows of 16 bytes, and shuffles only within a row: in-lane shuffles are fast on every instruction set.
    // A last row that would read past the item overlaps the one before it.
    template <std::size_t Fields, std::size_t Groups> EYEPOINT_INLINE static void
    load_fields(const char* items, std::size_t stride, Real (&fields)[Fields][Groups], std::size_t group) {
        EYEPOINT_UNROLL for (std::size_t start = 0; start < Fields; start += row) {
            const std::size_t first = start + row > Fields ? Fields - row : start;
            Real rows[row];
            EYEPOINT_UNROLL for (std::size_t i = 0; i < row; ++i)
                load_rows(items + i * (Width / row) * stride + first * sizeof(T), stride, rows[i]);
            transpose_rows(rows, all);
            EYEPOINT_UNROLL for (std::size_t i = start - first; i < row; ++i) fields[first + i][group] = rows[i];
        }
    }

    // In three vectors of triples, each lane holds each field once: two blends collect a field. The items of the
    // second and the third field are then one and two lanes after those of the first, so a rotation aligns them.
    EYEPOINT_INLINE static void load_triples(const T* items, Real (&fields)[3]) {
        Real mixed[3];
        EYEPOINT_UNROLL for (std::size_t i = 0; i < 3; ++i) std::memcpy(&mixed[i], items + i * Width, sizeof(Real));
        gather_field<0>(mixed, fields[0], all);
        gather_field<1>(mixed, fields[1], all);
        gather_field<2>(mixed, fields[2], all);
    }
    EYEPOINT_INLINE static void store_triples(const Real (&fields)[3], T* items) {
        Real scattered[3], mixed[3];
        scatter_field<0>(fields[0], scattered[0], all);
        scatter_field<1>(fields[1], scattered[1], all);
        scatter_field<2>(fields[2], scattered[2], all);
        interleave_fields(scattered, mixed, all);
        store_packed<Width>(mixed, items);
    }

    EYEPOINT_INLINE static void triplicate_lanes(const Real& values, Real (&parts)[3]) {
        triplicate_lanes(values, parts, all);
    }
    EYEPOINT_INLINE static void repeat_triple(const T* triple, Real (&parts)[3]) {
        // The sources of a shuffle, since GCC would build a wide vector lane by lane.
        Real source{}, overflow{};
        source[0] = triple[0];
        source[1] = triple[1];
        if constexpr (Width > 2) source[2] = triple[2];
        else overflow[0] = triple[2];
        repeat_triple(source, overflow, parts, all);
    }

    // The OR of all lanes, each shifted left by the index of the item that load_fields() put there.
    EYEPOINT_INLINE static std::uint32_t pack_mask_bits(const Bits& bits) { return pack_mask_bits(bits, all); }

    EYEPOINT_INLINE static void load_rows(const char* first, std::size_t stride, Real& rows) {
        if (Width == row || (__builtin_constant_p(stride) != 0 && stride == 16)) {
            std::memcpy(&rows, first, sizeof(rows));
        } else if constexpr (Width > row) {
            typename Lanes<T, Width / 2>::Real low, high;
            Lanes<T, Width / 2>::load_rows(first, stride, low);
            Lanes<T, Width / 2>::load_rows(first + Width / 2 / row * stride, stride, high);
            concatenate_vectors(low, high, rows, all);
        }
    }

private:
    template <std::size_t... I> using Sequence = std::index_sequence<I...>;
    static constexpr auto all = std::make_index_sequence<Width>();

    template <std::size_t... I> EYEPOINT_INLINE static std::uint32_t pack_mask_bits(const Bits& bits, Sequence<I...>) {
        Bits sum = bits << Bits{(I % row * (Width / row) + I / row)...};
        if constexpr (Width > 8) sum |= __builtin_shufflevector(sum, sum, (I ^ 8)...);
        if constexpr (Width > 4) sum |= __builtin_shufflevector(sum, sum, (I ^ 4)...);
        if constexpr (Width > 2) sum |= __builtin_shufflevector(sum, sum, (I ^ 2)...);
        sum |= __builtin_shufflevector(sum, sum, (I ^ 1)...);
        return std::uint32_t(sum[0]);
    }

    template <std::size_t... I>
    EYEPOINT_INLINE static void triplicate_lanes(const Real& values, Real (&parts)[3], Sequence<I...>) {
        parts[0] = __builtin_shufflevector(values, values, (I / 3)...);
        parts[1] = __builtin_shufflevector(values, values, ((Width + I) / 3)...);
        parts[2] = __builtin_shufflevector(values, values, ((2 * Width + I) / 3)...);
    }

    template <std::size_t... I> EYEPOINT_INLINE static void repeat_triple(const Real& source, const Real& overflow,
                                                                          Real (&parts)[3], Sequence<I...>) {
        parts[0] = __builtin_shufflevector(source, overflow, (I % 3)...);
        parts[1] = __builtin_shufflevector(source, overflow, ((Width + I) % 3)...);
        parts[2] = __builtin_shufflevector(source, overflow, ((2 * Width + I) % 3)...);
    }

    template <class Half, std::size_t... I>
    EYEPOINT_INLINE static void concatenate_vectors(const Half& low, const Half& high, Real& whole, Sequence<I...>) {
        whole = __builtin_shufflevector(low, high, I...);
    }

    // Interleaving the first half of the rows with the second, once for each factor of two, transposes them.
    template <std::size_t... I> EYEPOINT_INLINE static void transpose_rows(Real (&rows)[row], Sequence<I...>) {
        EYEPOINT_UNROLL for (std::size_t done = 1; done < row; done *= 2) {
            Real interleaved[row];
            EYEPOINT_UNROLL for (std::size_t i = 0; i < row / 2; ++i) {
                interleaved[2 * i] = __builtin_shufflevector(rows[i], rows[i + row / 2], get_interleave_index(I)...);
                interleaved[2 * i + 1] =
                    __builtin_shufflevector(rows[i], rows[i + row / 2], (get_interleave_index(I) + row / 2)...);
            }
            EYEPOINT_UNROLL for (std::size_t i = 0; i < row; ++i) rows[i] = interleaved[i];
        }
    }
    static constexpr std::size_t get_interleave_index(std::size_t lane) {
        return lane - lane % row + lane % row / 2 + lane % 2 * Width;
    }

    // Which of three vectors of triples has a field in a lane.
    static constexpr std::size_t get_source_index(std::size_t field, std::size_t lane) {
        return lane % 3 == field ? 0 : (Width + lane) % 3 == field ? 1 : 2;
    }
    // Each lane comes from the vector that `From` names.
    template <std::size_t... From, std::size_t... I>
    EYEPOINT_INLINE static void blend_lanes(const Real (&from)[3], Real& to, Sequence<I...>) {
        to = __builtin_shufflevector(from[0], from[1], (From == 1 ? Width + I : I)...);
        to = __builtin_shufflevector(to, from[2], (From == 2 ? Width + I : I)...);
    }
    template <std::size_t Field, std::size_t... I>
    EYEPOINT_INLINE static void gather_field(const Real (&mixed)[3], Real& field, Sequence<I...>) {
        blend_lanes<get_source_index(Field, I)...>(mixed, field, all);
        prevent_shuffle_merging(field);
        field = __builtin_shufflevector(field, field, ((I + Field) % Width)...);
    }
    template <std::size_t Field, std::size_t... I>
    EYEPOINT_INLINE static void scatter_field(const Real& field, Real& scattered, Sequence<I...>) {
        scattered = __builtin_shufflevector(field, field, ((I + Width - Field) % Width)...);
        prevent_shuffle_merging(scattered);
    }
    // GCC would merge a blend and a rotation into one shuffle, which AVX2 has to do with two slow ones.
    EYEPOINT_INLINE static void prevent_shuffle_merging([[maybe_unused]] Real& value) {
#if EYEPOINT_HAS_BUILTIN(__builtin_assoc_barrier)
        if constexpr (sizeof(Real) == 32) value = __builtin_assoc_barrier(value);
#endif
    }
    template <std::size_t... I>
    EYEPOINT_INLINE static void interleave_fields(const Real (&fields)[3], Real (&mixed)[3], Sequence<I...>) {
        blend_lanes<(I % 3)...>(fields, mixed[0], all);
        blend_lanes<((Width + I) % 3)...>(fields, mixed[1], all);
        blend_lanes<((2 * Width + I) % 3)...>(fields, mixed[2], all);
    }
};
#endif

} // namespace eyepoint::detail
