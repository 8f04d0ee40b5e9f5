// Runs a kernel on the widest vectors that the processor has.
#pragma once

#include "lanes.hpp"

namespace eyepoint::detail {

enum class VectorSize { scalar, bytes_16, bytes_32, bytes_64 };

inline VectorSize get_max_vector_size() {
#ifdef EYEPOINT_WIDE_VECTORS
    if (__builtin_cpu_supports("avx512f")) return VectorSize::bytes_64;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return VectorSize::bytes_32;
#endif
#ifdef EYEPOINT_VECTORS
    return VectorSize::bytes_16;
#else
    return VectorSize::scalar;
#endif
}

#ifdef EYEPOINT_WIDE_VECTORS
template <class T, class Kernel> __attribute__((target("avx512f"))) auto dispatch_64_bytes(const Kernel& kernel) {
    return kernel.template process_items<Lanes<T, 64 / sizeof(T)>>();
}
template <class T, class Kernel> __attribute__((target("avx2,fma"))) auto dispatch_32_bytes(const Kernel& kernel) {
    return kernel.template process_items<Lanes<T, 32 / sizeof(T)>>();
}
#endif

// Calls kernel.process_items<Lanes>(). The size must be no wider than get_max_vector_size().
template <class T, class Kernel> auto dispatch_kernel(const Kernel& kernel, [[maybe_unused]] VectorSize size) {
#ifdef EYEPOINT_WIDE_VECTORS
    if (size == VectorSize::bytes_64) return dispatch_64_bytes<T>(kernel);
    if (size == VectorSize::bytes_32) return dispatch_32_bytes<T>(kernel);
#endif
#ifdef EYEPOINT_VECTORS
    if (size == VectorSize::bytes_16) return kernel.template process_items<Lanes<T, 16 / sizeof(T)>>();
#endif
    return kernel.template process_items<Lanes<T, 1>>();
}

} // namespace eyepoint::detail
