// The nearest hit in an array. A query's SIMD filter rejects most items, and its exact test decides on the rest.
#pragma once

#include "pick_queries.hpp"

namespace eyepoint::detail {

template <class T> struct NearestItem {
    std::size_t index = 0;
    T distance = max_finite<T>;
};

template <class T, class Query> struct PickKernel {
    const Query& query;
    std::size_t count;

    // A constant stride saves the registers of an address for each lane.
    template <class L> EYEPOINT_INLINE NearestItem<T> process_items() const {
        return query.is_packed() ? find_nearest<L, true>() : find_nearest<L, false>();
    }

    template <class L, bool Packed> EYEPOINT_INLINE NearestItem<T> find_nearest() const {
        const std::size_t end = count > Query::scalar_tail ? count - Query::scalar_tail : 0;
        NearestItem<T> nearest;
        std::size_t i = 0;
        for (; end - i >= 32; i += 32) search_block<L, Packed, 32>(i, nearest);
        for (; i < end && end >= L::width; i = glm::min<std::size_t>(i + L::width, end)) // the last vector may overlap
            search_block<L, Packed, L::width>(glm::min<std::size_t>(i, end - L::width), nearest);
        for (; i < count; ++i) test_item(i, nearest);
        return nearest;
    }

    template <class L, bool Packed, std::size_t Size>
    EYEPOINT_INLINE void search_block(std::size_t first, NearestItem<T>& nearest) const {
        ItemMask<T, L> mask;
        EYEPOINT_NO_UNROLL for (std::size_t done = 0; done < Size; done += L::width) {
            typename L::Bits missed{};
            query.template filter_items<L, Packed>(first + done, nearest.distance, missed);
            mask.add_lanes(~missed, done);
        }
        for (std::uint32_t candidates = mask.bits(); candidates != 0; candidates &= candidates - 1)
            test_item(first + std::size_t(std::countr_zero(candidates)), nearest);
    }

    void test_item(std::size_t i, NearestItem<T>& nearest) const {
        const std::optional<T> distance = query.find_distance(i);
        if (distance && *distance < nearest.distance) nearest = {i, *distance};
    }
};

} // namespace eyepoint::detail
