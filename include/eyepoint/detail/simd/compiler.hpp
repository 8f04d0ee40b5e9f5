// The compiler's SIMD extensions. Without the extensions of GCC and Clang, kernels run on one lane.
#pragma once

#if defined(__GNUC__) || defined(__clang__) // clang-cl defines only the second
#define EYEPOINT_VECTORS
// A kernel gets the instruction set of the function that it is inlined into.
#define EYEPOINT_INLINE __attribute__((always_inline)) inline
#define EYEPOINT_UNROLL _Pragma("GCC unroll 16")
#define EYEPOINT_NO_UNROLL _Pragma("GCC unroll 1") // where unrolling would spill registers
// Wider vectors need a stack that GCC cannot align on Windows.
#if defined(__x86_64__) && !defined(_WIN32)
#define EYEPOINT_WIDE_VECTORS
#endif
#else
#define EYEPOINT_INLINE inline
#define EYEPOINT_UNROLL
#define EYEPOINT_NO_UNROLL
#endif

#ifdef EYEPOINT_VECTORS
#define EYEPOINT_HAS_BUILTIN(name) __has_builtin(name)
#else
#define EYEPOINT_HAS_BUILTIN(name) 0
#endif
