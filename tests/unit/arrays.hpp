// Arrays for the tests of batch.hpp.
// Every array is a heap block of its exact size, so AddressSanitizer sees any step outside it.
#pragma once

#include "oracles.hpp"

#include <eyepoint/batch.hpp>

using detail::VectorSize;

// Calls check(size, count) for each vector size that this machine runs, and each count around every width and tile.
template <class Check> void for_each_size_and_count(const Check& check) {
    for (int size = 0; size <= int(detail::get_max_vector_size()); ++size) {
        CAPTURE(size);
        for (std::size_t count = 0; count < 560; count += count < 67 || count >= 508 ? 1 : 63) {
            CAPTURE(count);
            check(VectorSize(size), count);
        }
    }
}

template <class T> void randomize_bounds(Random& random, Box<T>& box) {
    const V3<T> center(random.next_point(15)), half(glm::abs(random.next_point(4)));
    box = {center - half, center + half};
}
template <class T> void randomize_bounds(Random& random, Sphere<T>& sphere) {
    sphere = {V3<T>(random.next_point(15)), T(random.next_number(0, 4))};
}

template <class T> T& get_field(Box<T>& box, int i) { return (i % 6 < 3 ? box.min : box.max)[i % 3]; }
template <class T> T& get_field(Sphere<T>& sphere, int i) { return i % 4 < 3 ? sphere.center[i % 4] : sphere.radius; }

// Items in a heap block that ends with the last one: packed, inside larger structs, or one for all.
template <class Item> class Spread {
public:
    Spread(Random& random, std::size_t count)
        : offset_(random.next_index(4) * alignof(Item)),
          stride_(random.next_bool(0.1)
                      ? 0
                      : sizeof(Item) + (random.next_bool(0.5) ? 0 : random.next_index(9) * alignof(Item))),
          bytes_(offset_ + (count == 0 ? 0 : (count - 1) * stride_ + sizeof(Item))) {}

    Item& operator[](std::size_t i) { return *reinterpret_cast<Item*>(&bytes_[offset_ + i * stride_]); }
    detail::Strided<Item> view() const { return {reinterpret_cast<const Item*>(bytes_.data() + offset_), stride_}; }

private:
    std::size_t offset_, stride_;
    std::vector<char> bytes_;
};

template <class T, class Bounds> Spread<Bounds> make_random_bounds(Random& random, std::size_t count) {
    Spread<Bounds> bounds(random, count);
    for (std::size_t i = 0; i < count; ++i) {
        randomize_bounds(random, bounds[i]);
        if (random.next_bool(0.05))
            get_field(bounds[i], int(random.next_index(12))) = make_non_finite_values<T>()[random.next_index(4)];
    }
    return bounds;
}
