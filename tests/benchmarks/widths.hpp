// Registers the narrower vectors that other processors get as contenders too.
#pragma once

#include "registration.hpp"

#include <eyepoint/batch.hpp>

using eyepoint::detail::VectorSize;

// For long arrays, registers step(n, vector size) for each size below the widest.
template <class Step> void register_vector_sizes(const std::string& job, std::size_t size, const Step& step) {
    const char* const names[] = {"1 lane", "SSE2", "AVX2"};
    for (int width = 0; size >= 100000 && width < int(eyepoint::detail::get_max_vector_size()); ++width)
        register_contender(job, names[width], [=](std::size_t n) { return step(n, VectorSize(width)); }, size);
}
