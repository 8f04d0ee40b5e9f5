// Frustum culling of arrays. A test computes a mask of the culled items, and CullKernel writes the others' indices.
#pragma once

#include "../../frustum.hpp"
#include "oriented_bounds.hpp"

namespace eyepoint::detail {

// Boxes or spheres in world space.
template <class T, class Bounds> struct WorldTest {
    static constexpr bool is_box = std::is_same_v<Bounds, Box<T>>;

    WorldTest(const Frustum<T>& view, Strided<Bounds> items) : frustum(view), bounds(items) {}

    bool is_packed() const { return bounds.stride == sizeof(Bounds); }
    bool is_visible(std::size_t i) const { return frustum.intersects(bounds[i]); }

    // Boxes go in several groups at once, to share the choice of each plane's corner. Spheres stay in registers.
    template <class L, std::size_t Size> static constexpr std::size_t groups =
        is_box || L::width == 1 ? Size / L::width : 1;

    // The index of a coordinate of a sphere's centre, or of the corner of a box that is farthest along a normal.
    EYEPOINT_INLINE std::size_t select_field(std::size_t axis, T normal_component) const {
        const std::size_t is_positive = ~std::bit_cast<Word<T>>(normal_component) >> sign_shift<T>;
        return is_box ? axis + is_positive * max_field : axis;
    }

    template <class L, bool Packed, std::size_t Groups>
    EYEPOINT_INLINE void test_items(std::size_t first, typename L::Bits (&culled)[Groups]) const {
        using Real = L::Real;
        const Strided<Bounds> items{bounds.first, Packed ? sizeof(Bounds) : bounds.stride};
        Real fields[field_count<Bounds>][Groups];
        EYEPOINT_UNROLL for (std::size_t k = 0; k < Groups; ++k) {
            L::load_fields(items.get_address(first + k * L::width), items.stride, fields, k);
        }
        Real distance[Groups]; // the greatest signed distance of any point of the item from a plane
        EYEPOINT_UNROLL for (const glm::vec<4, T>& plane : frustum.planes()) {
            const Real* const x = fields[select_field(0, plane.x)];
            const Real* const y = fields[select_field(1, plane.y)];
            const Real* const z = fields[select_field(2, plane.z)];
            EYEPOINT_UNROLL for (std::size_t k = 0; k < Groups; ++k) {
                distance[k] = plane.w + plane.x * x[k] + plane.y * y[k] + plane.z * z[k];
                if constexpr (!is_box) distance[k] += fields[vec3_fields<T>][k]; // the radius
                set_if_negative(distance[k], culled[k]);
            }
        }
        EYEPOINT_UNROLL for (std::size_t k = 0; k < Groups; ++k) {
            // Non-finite items stay visible. A distance includes all of a sphere's fields, but only half of a box's.
            if constexpr (is_box) {
                constexpr std::size_t high = vec3_fields<T>;
                const Real field_sum = (fields[0][k] + fields[1][k] + fields[2][k]) +
                                       (fields[high][k] + fields[high + 1][k] + fields[high + 2][k]);
                clear_if_non_finite<T>(field_sum, culled[k]);
            } else {
                clear_if_non_finite<T>(distance[k], culled[k]);
            }
        }
    }

    const Frustum<T>& frustum;
    Strided<Bounds> bounds;
    // The first field of a box's `max`. With a constant, Clang would load both corners and branch between them.
    std::size_t max_field = apply_optimization_barrier(vec3_fields<T>);
};

// Boxes or spheres under model matrices.
template <class T, class Bounds> struct ModelTest {
    static constexpr bool is_box = std::is_same_v<Bounds, Box<T>>;
    using Mat4 = glm::mat<4, 4, T>;

    ModelTest(const Frustum<T>& view, Strided<Bounds> items, Strided<Mat4> models)
        : frustum(view), bounds(items), matrices(models) {}

    bool is_packed() const { return bounds.stride == sizeof(Bounds) && matrices.stride == sizeof(Mat4); }
    bool is_visible(std::size_t i) const { return frustum.intersects(bounds[i], matrices[i]); }

    template <class, std::size_t> static constexpr std::size_t groups = 1;

    // Most items have their centre inside the frustum or their bounding sphere outside, and need no exact test.
    template <class L, bool Packed>
    EYEPOINT_INLINE void test_items(std::size_t first, typename L::Bits (&culled)[1]) const {
        using Real = L::Real;
        const OrientedBounds<T, Bounds, L> oriented({bounds.first, Packed ? sizeof(Bounds) : bounds.stride},
                                                    {matrices.first, Packed ? sizeof(Mat4) : matrices.stride}, first);
        const auto& [m, half, center, radius, magnitude, tolerance] = oriented;
        Real distances[6]; // of the centre from each plane
        EYEPOINT_UNROLL for (std::size_t i = 0; i < 6; ++i) {
            const glm::vec<4, T>& plane = frustum.planes()[i];
            distances[i] = plane.w + plane.x * center[0] + plane.y * center[1] + plane.z * center[2];
        }
        Real least_distance = distances[0];
        EYEPOINT_UNROLL for (std::size_t i = 1; i < 6; ++i) update_min<Real>(least_distance, distances[i]);

        typename L::Bits is_undecided{};
        set_if_negative(least_distance + (radius + tolerance), culled[0]);
        set_if_negative(least_distance, is_undecided);
        is_undecided &= ~culled[0];
        EYEPOINT_UNROLL for (const Real& size : half) set_if_negative(size, is_undecided); // inverted bounds
        if (is_any_set<T, L>(is_undecided)) test_extents<L>(oriented, distances, culled[0]);

        const Real bottom_row = m[3][0] + m[7][0] + m[11][0] + m[15][0];
        const Real largest_term = is_box ? magnitude : magnitude * magnitude;
        clear_if_non_finite<T>(largest_term + bottom_row + center[0] + center[1] + center[2], culled[0]);
    }

    // Replaces `culled` by the exact test: the extent along each plane's normal against the centre's distance.
    template <class L> EYEPOINT_INLINE void test_extents(const OrientedBounds<T, Bounds, L>& oriented,
                                                         const typename L::Real (&distances)[6],
                                                         typename L::Bits& culled) const {
        using Real = L::Real;
        const auto& [m, half, center, radius, magnitude, tolerance] = oriented;
        culled = typename L::Bits{};
        EYEPOINT_UNROLL for (std::size_t i = 0; i < 6; ++i) {
            const glm::vec<4, T>& plane = frustum.planes()[i];
            Real distance = distances[i] + tolerance, size;
            if constexpr (!is_box) { // an ellipsoid's extent is a square root, so the distance is squared instead
                compute_abs<T>(distance, size);
                distance *= size;
            }
            EYEPOINT_UNROLL for (std::size_t axis = 0; axis < 3; ++axis) {
                const Real direction =
                    plane.x * m[4 * axis][0] + plane.y * m[4 * axis + 1][0] + plane.z * m[4 * axis + 2][0];
                compute_abs<T>(direction, size);
                distance += is_box ? size * half[axis] : (direction * half[axis]) * (direction * half[axis]);
            }
            set_if_negative(distance, culled);
        }
    }

    const Frustum<T>& frustum;
    Strided<Bounds> bounds;
    Strided<Mat4> matrices;
};

// For each 8-bit mask, the indices and the count of its zero bits.
struct CompactionTable {
    std::uint32_t indices[256][8] = {};
    std::uint8_t count[256] = {};

    constexpr CompactionTable() {
        for (std::uint32_t byte = 0; byte < 256; ++byte)
            for (std::uint32_t bit = 0; bit < 8; ++bit)
                if ((byte >> bit & 1) == 0) indices[byte][count[byte]++] = bit;
    }
};
alignas(32) inline constexpr CompactionTable compaction_table;

template <class T, class Bounds, template <class, class> class TestTemplate> struct CullKernel {
    using Test = TestTemplate<T, Bounds>;
    const TestTemplate<T, Bounds>& test;
    std::size_t count, first_index; // the test's first item is listed as first_index
    std::uint32_t* visible;

    // A constant stride saves the registers of an address for each lane.
    template <class L> EYEPOINT_INLINE std::size_t process_items() const {
        return test.is_packed() ? write_visible_indices<L, true>() : write_visible_indices<L, false>();
    }

    template <class L, bool Packed> EYEPOINT_INLINE std::size_t write_visible_indices() const {
        std::uint32_t* next = visible;
        std::size_t i = 0;
        const std::size_t end = count, base = first_index;

        // Separate loops for the masks and the indices have no dependency stalls, and are 1.5 times as fast.
        while (end - i >= 32) {
            std::uint32_t masks[16];
            const std::size_t mask_count = glm::min<std::size_t>((end - i) / 32, 16);
            for (std::size_t k = 0; k < mask_count; ++k) masks[k] = compute_culled_mask<L, Packed, 32>(i + k * 32);
            for (std::size_t k = 0; k < mask_count; ++k) append_indices<L, 32>(masks[k], base + i + k * 32, next);
            i += mask_count * 32;
        }
        constexpr std::size_t batch_size = L::width > 8 ? L::width : 8;
        while (i < end && end >= batch_size) {
            const std::size_t first = glm::min<std::size_t>(i, end - batch_size); // the last batch may overlap
            const std::uint32_t culled = compute_culled_mask<L, Packed, batch_size>(first);
            if (first == i) append_indices<L, batch_size>(culled, base + i, next);
            else
                for (; i < end; ++i) append_index((culled >> (i - first) & 1) == 0, base + i, next);
            i = first + batch_size;
        }
        for (; i < end; ++i) append_index(test.is_visible(i), base + i, next);
        return std::size_t(next - visible);
    }

    // One bit for each of `Size` items, set if it is culled.
    template <class L, bool Packed, std::size_t Size>
    EYEPOINT_INLINE std::uint32_t compute_culled_mask(std::size_t first) const {
        constexpr std::size_t groups = Test::template groups<L, Size>;
        ItemMask<T, L> mask;
        EYEPOINT_NO_UNROLL for (std::size_t done = 0; done < Size; done += groups * L::width) {
            typename L::Bits culled[groups] = {};
            test.template test_items<L, Packed>(first + done, culled);
            EYEPOINT_UNROLL for (std::size_t k = 0; k < groups; ++k) { mask.add_lanes(culled[k], done + k * L::width); }
        }
        return mask.bits();
    }

    EYEPOINT_INLINE static void append_index(bool is_visible, std::size_t index, std::uint32_t*& next) {
        *next = std::uint32_t(index);
        next += is_visible ? 1 : 0;
    }

    // Appends the visible items without a branch. Eight indices are written for each byte of the mask, which is safe
    // because `next` never runs ahead of the items.
    template <class L, std::size_t Size>
    EYEPOINT_INLINE static void append_indices(std::uint32_t culled, std::size_t first, std::uint32_t*& next) {
        constexpr std::size_t width = L::width == 1 ? 1 : L::width == L::row ? 4 : 8;
        EYEPOINT_UNROLL for (std::size_t i = 0; i < Size; i += 8) {
            const std::uint32_t byte = culled >> i & 0xff;
            EYEPOINT_UNROLL for (std::size_t k = 0; k < 8; k += width) {
                typename Lanes<float, width>::Bits indices;
                std::memcpy(&indices, compaction_table.indices[byte] + k, sizeof(indices));
                indices += std::uint32_t(first + i);
                std::memcpy(next + k, &indices, sizeof(indices));
            }
            next += compaction_table.count[byte];
        }
    }
};

} // namespace eyepoint::detail
