// The version, and everything that depends on the compiler. The MSVC branches have never been compiled.
#pragma once

#define GBUF_VERSION "1.0.0"

#if defined(__x86_64__) || defined(_M_X64)
#define GBUF_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define GBUF_ARM 1
#endif

// Units built with different -m flags must not share a function: the linker would keep one copy, and a baseline
// caller could land in AVX code. So a function is either always inlined or lives in this inline namespace. Types
// stay outside it, so that such units can pass them to each other.
#if defined(__AVX512F__)
#define GBUF_ABI for_avx512
#elif defined(__FMA__) || defined(__AVX2__)
#define GBUF_ABI for_avx2
#elif defined(__AVX__)
#define GBUF_ABI for_avx
#elif defined(__SSE3__)
#define GBUF_ABI for_sse4
#else
#define GBUF_ABI for_baseline
#endif

#define GBUF_CONSTANT_EVALUATED() __builtin_is_constant_evaluated()
#define GBUF_BIT_CAST(Type, value) __builtin_bit_cast(Type, value)

#if defined(__GNUC__) || defined(__clang__)
#define GBUF_GNU 1
#define GBUF_INLINE __attribute__((always_inline)) inline
#define GBUF_LAMBDA __attribute__((always_inline))
#define GBUF_FLATTEN __attribute__((flatten))
#define GBUF_COLD __attribute__((cold, noinline))
#define GBUF_TARGET(features) __attribute__((target(features)))
#define GBUF_UNAVAILABLE(reason) __attribute__((unavailable(reason)))
#define GBUF_PREFETCH(address) __builtin_prefetch(address)
#define GBUF_KNOWN(value) __builtin_constant_p(value)
#define GBUF_SQRT_FLOAT __builtin_sqrtf
#define GBUF_SQRT_DOUBLE __builtin_sqrt
#else
#include <cmath>
#define GBUF_INLINE __forceinline
#define GBUF_LAMBDA [[msvc::forceinline]]
#define GBUF_FLATTEN [[msvc::flatten]]
#define GBUF_COLD __declspec(noinline)
#define GBUF_TARGET(features)
#define GBUF_UNAVAILABLE(reason) [[deprecated(reason)]]
#define GBUF_PREFETCH(address) static_cast<void>(address)
#define GBUF_KNOWN(value) false
#define GBUF_SQRT_FLOAT std::sqrt
#define GBUF_SQRT_DOUBLE std::sqrt
#endif

// Hides a value from the optimiser, at no cost in instructions. On a product, this stops GCC from fusing it into
// the next sum, which would change the bits. MSVC fuses only under /fp:contract or /fp:fast.
#if defined(GBUF_GNU) && defined(GBUF_X86)
#define GBUF_OPAQUE(value) __asm__("" : "+v"(value))
#elif defined(GBUF_GNU) && defined(GBUF_ARM)
#define GBUF_OPAQUE(value) __asm__("" : "+w"(value))
#elif defined(GBUF_GNU)
#define GBUF_OPAQUE(value) __asm__("" : "+m"(value))
#else
#define GBUF_OPAQUE(value) static_cast<void>(value)
#endif

// Under -ffast-math the optimiser also reorders sums, estimates quotients and assumes that nothing is NaN.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#define GBUF_FAST_MATH 1
#define GBUF_OPAQUE_IF_FAST_MATH(value) GBUF_OPAQUE(value)
#else
#define GBUF_FAST_MATH 0
#define GBUF_OPAQUE_IF_FAST_MATH(value) static_cast<void>(value)
#endif
