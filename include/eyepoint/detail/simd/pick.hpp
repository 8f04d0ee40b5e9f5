// The nearest hit in an array. A conservative SIMD filter rejects most items, and intersect() tests the rest.
#pragma once

#include "math.hpp"

namespace eyepoint::detail {

// A filter sets the mask of the items that the ray certainly misses, or hits only beyond `nearest`.
template <class T, class Bounds> struct MissFilter;

// The slab method, with each slab widened by the rounding error.
template <class T> struct MissFilter<T, Box<T>> {
    explicit MissFilter(const Ray<T>& ray) {
        constexpr T tiny = 1 / max_magnitude<T>, margin = 4 * epsilon<T>;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const T origin = ray.origin[int(axis)], direction = ray.direction[int(axis)], sign = direction < 0 ? -1 : 1;
            const T inverse = sign / glm::max<T>(std::abs(direction), tiny * tiny); // finite for a parallel ray too
            const T padding = sign * (std::abs(origin) * margin + tiny);
            const std::size_t low = axis, high = axis + vec3_fields<T>;
            enter[axis] = {direction < 0 ? high : low, origin + padding, inverse * (1 - margin)};
            leave[axis] = {direction < 0 ? low : high, origin - padding, inverse * (1 + margin)};
        }
    }

    template <class Real, class Bits>
    EYEPOINT_INLINE void test_items(const Real (&fields)[field_count<Box<T>>][1], T nearest, Bits& missed) const {
        Real entry_distance{}, exit_distance = nearest - Real{};
        EYEPOINT_UNROLL for (std::size_t axis = 0; axis < 3; ++axis) {
            update_max<Real>(entry_distance, (fields[enter[axis].field][0] - enter[axis].origin) * enter[axis].inverse);
            update_min<Real>(exit_distance, (fields[leave[axis].field][0] - leave[axis].origin) * leave[axis].inverse);
        }
        set_if_negative(exit_distance - entry_distance, missed);
    }

    // The ray crosses a face at (its field - origin) * inverse.
    struct Face {
        std::size_t field;
        T origin, inverse;
    };
    Face enter[3] = {}, leave[3] = {};
};

template <class T> struct MissFilter<T, Sphere<T>> {
    explicit MissFilter(const Ray<T>& ray) : origin(ray.origin), direction(ray.direction) {}

    template <class Real, class Bits>
    EYEPOINT_INLINE void test_items(const Real (&fields)[field_count<Sphere<T>>][1], T nearest, Bits& missed) const {
        const Real x = fields[0][0] - origin.x, y = fields[1][0] - origin.y, z = fields[2][0] - origin.z;
        const Real closest = x * direction.x + y * direction.y + z * direction.z;
        const Real miss_x = x - closest * direction.x, miss_y = y - closest * direction.y,
                   miss_z = z - closest * direction.z;
        constexpr T margin = 16 * epsilon<T>;
        Real radius; // increased by the rounding error
        compute_abs<T>(closest, radius);
        radius = radius * margin + fields[vec3_fields<T>][0] * (1 + margin);
        set_if_negative(radius * radius - (miss_x * miss_x + miss_y * miss_y + miss_z * miss_z), missed);
        set_if_negative(closest + radius, missed);
        set_if_negative(nearest - closest + radius, missed);
    }

    glm::vec<3, T> origin, direction;
};

template <class T, class Bounds> struct PickKernel {
    const Ray<T>& ray;
    Strided<Bounds> bounds;
    std::size_t count;

    struct Nearest {
        std::size_t index = 0;
        T distance = max_finite<T>;
    };

    template <class L> EYEPOINT_INLINE Nearest run() const {
        return bounds.stride == sizeof(Bounds) ? search<L>({bounds.first, sizeof(Bounds)}) : search<L>(bounds);
    }

    template <class L> EYEPOINT_INLINE Nearest search(const Strided<Bounds>& items) const {
        const MissFilter<T, Bounds> filter(ray);
        Nearest nearest;
        std::size_t i = 0;
        for (; count - i >= 32; i += 32) search_block<L, 32>(filter, items, i, nearest);
        for (; i < count && count >= L::width; i += L::width) // the last vector may overlap
            search_block<L, L::width>(filter, items, glm::min<std::size_t>(i, count - L::width), nearest);
        for (; i < count; ++i) test_exactly(i, nearest);
        return nearest;
    }

    template <class L, std::size_t Size> EYEPOINT_INLINE void search_block(const MissFilter<T, Bounds>& filter,
                                                                           const Strided<Bounds>& items,
                                                                           std::size_t first, Nearest& nearest) const {
        ItemMask<T, L> mask;
        EYEPOINT_NO_UNROLL for (std::size_t done = 0; done < Size; done += L::width) {
            typename L::Real fields[field_count<Bounds>][1];
            typename L::Bits missed{};
            L::load(items.get_address(first + done), items.stride, fields, 0);
            filter.test_items(fields, nearest.distance, missed);
            mask.add(~missed, done);
        }
        for (std::uint32_t candidates = mask.bits(); candidates != 0; candidates &= candidates - 1)
            test_exactly(first + std::size_t(std::countr_zero(candidates)), nearest);
    }

    void test_exactly(std::size_t i, Nearest& nearest) const {
        const std::optional<T> distance = intersect(ray, bounds[i]);
        if (distance && *distance < nearest.distance) nearest = {i, *distance};
    }
};

} // namespace eyepoint::detail
