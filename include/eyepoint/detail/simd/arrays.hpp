// Strided access to the bounds, matrices and points in a user's array, for batch.hpp.
#pragma once

#include "../../bounds.hpp"

#include <span>

namespace eyepoint::detail {

// Any contiguous range.
template <class Items>
concept Array = requires(const Items& items) { std::span(items); };

// A box or a sphere, or a struct that is derived from one.
template <class Bounds, class T>
concept BoundsOf = std::derived_from<Bounds, Box<T>> || std::derived_from<Bounds, Sphere<T>>;

// Names a part of an item: a pointer to a member, or WholeItem for an item that is its own bounds.
struct WholeItem {};
template <class Member>
concept Selector = std::same_as<Member, WholeItem> || std::is_member_object_pointer_v<Member>;

// An array with `stride` bytes from one item to the next.
template <class Item> struct Strided {
    const Item* first;
    std::size_t stride;

    const char* get_address(std::size_t i) const { return reinterpret_cast<const char*>(first) + i * stride; }
    const Item& operator[](std::size_t i) const { return *reinterpret_cast<const Item*>(get_address(i)); }
};

template <class T> Strided<Box<T>> make_strided(const Box<T>* first, std::size_t stride) { return {first, stride}; }
template <class T> Strided<Sphere<T>> make_strided(const Sphere<T>* first, std::size_t stride) {
    return {first, stride};
}
template <class T> Strided<glm::mat<4, 4, T>> make_strided(const glm::mat<4, 4, T>* first, std::size_t stride) {
    return {first, stride};
}

template <class T> Strided<glm::vec<3, T>> make_strided(const glm::vec<3, T>* first, std::size_t stride) {
    return {first, stride};
}

// The selected part of each item. The stride is the size of the whole item.
template <Array Items, Selector Member> auto make_strided(const Items& items, Member member) {
    const std::span all(items);
    if constexpr (std::same_as<Member, WholeItem>) return make_strided(all.data(), sizeof(all[0]));
    else return make_strided(all.empty() ? nullptr : &(all[0].*member), sizeof(all[0]));
}

// Declared only, for decltype: an item's type with the scalar T.
template <class T, class U> Box<T> with_scalar(const Box<U>&);
template <class T, class U> Sphere<T> with_scalar(const Sphere<U>&);
template <class T, class U> glm::vec<3, T> with_scalar(const glm::vec<3, U>&);
template <class T, class U> glm::mat<4, 4, T> with_scalar(const glm::mat<4, 4, U>&);

constexpr std::size_t converted_block_size = 128; // this many matrices and boxes in double fit in the L1 cache

// A range of items with the scalar T: in place, or up to `converted_block_size` of them converted from float.
template <class T, class Item> class Block {
public:
    using Converted = decltype(with_scalar<T>(std::declval<Item>()));
    static_assert(sizeof(Converted) >= sizeof(Item), "items in double need a Camerad, a Frustumd or a Rayd");
    static constexpr bool converts = !std::same_as<Converted, Item>;

    Block(Strided<Item> all, std::size_t first, std::size_t count) : source_{&all[first], all.stride} {
        if constexpr (converts)
            for (std::size_t i = 0; i < count; ++i) converted_[i] = Converted(source_[i]);
    }

    Strided<Converted> items() const {
        if constexpr (converts) return {converted_, sizeof(Converted)};
        else return source_;
    }

private:
    Strided<Item> source_;
    Converted converted_[converts ? converted_block_size : 1];
};

// Whether two buffers of this size share some of their bytes, but not all.
inline bool is_partial_overlap(const void* a, const void* b, std::size_t bytes) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(a) - reinterpret_cast<std::uintptr_t>(b);
    return offset != 0 && (offset < bytes || 0 - offset < bytes);
}

} // namespace eyepoint::detail
