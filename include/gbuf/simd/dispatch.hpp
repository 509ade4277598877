// From a run-time Path to a kernel compiled for it.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/scalar.hpp>
#include <gbuf/simd/path.hpp>

#if GBUF_COMPILED_PATHS & GBUF_PATH_SSE41
#include <gbuf/simd/sse41.hpp>
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_AVX2
#include <gbuf/simd/avx2.hpp>
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_AVX512
#include <gbuf/simd/avx512.hpp>
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_NEON
#include <gbuf/simd/neon.hpp>
#endif

namespace gbuf::inline GBUF_ABI {

/// The most SIMD lanes that any path has.
inline constexpr std::size_t widest_lanes = 16;

constexpr std::size_t width_of(Path path) {
  return path == Path::scalar ? 1 : path == Path::avx2 ? 8 : path == Path::avx512 ? 16 : 4;
}

namespace scalar {
template <class Kernel, class... Args>
GBUF_KERNEL void run(Args... args) {
  Kernel::template run<Scalar<float>>(args...);
}
}  // namespace scalar

/// `Kernel::run<T>(Args...)` with T the number type of `path`, or null if the unit does not compile that path.
/// Whatever the kernel calls with a T must be GBUF_GENERIC or GBUF_INLINE.
template <class Kernel, class... Args>
auto kernel_for(Path path) -> void (*)(Args...) {
#if GBUF_COMPILED_PATHS & GBUF_PATH_SCALAR
  if (path == Path::scalar) return scalar::run<Kernel, Args...>;
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_SSE41
  if (path == Path::sse41) return sse41::run<Kernel, Args...>;
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_AVX2
  if (path == Path::avx2) return avx2::run<Kernel, Args...>;
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_AVX512
  if (path == Path::avx512) return avx512::run<Kernel, Args...>;
#endif
#if GBUF_COMPILED_PATHS & GBUF_PATH_NEON
  if (path == Path::neon) return neon::run<Kernel, Args...>;
#endif
  return nullptr;
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
