// From a run-time Path to a kernel compiled for it.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/scalar.hpp>
#include <gbuf/simd/path.hpp>

#if defined(GBUF_X86)
#include <gbuf/simd/avx2.hpp>
#include <gbuf/simd/avx512.hpp>
#include <gbuf/simd/sse41.hpp>
#elif defined(GBUF_ARM)
#include <gbuf/simd/neon.hpp>
#endif

namespace gbuf::inline GBUF_ABI {

/// The most lanes that any path has.
inline constexpr std::size_t widest_lanes = 16;

namespace scalar {
template <class Kernel, class... Args>
GBUF_FLATTEN void run(Args... args) {
  Kernel::template run<Scalar<float>>(args...);
}
}  // namespace scalar

/// `Kernel::run<T>(Args...)` with T the number type of `path`. All that it calls must be GBUF_INLINE.
template <class Kernel, class... Args>
auto kernel_for(Path path) -> void (*)(Args...) {
  switch (path) {
#if defined(GBUF_X86)
    case Path::sse41: return sse41::run<Kernel, Args...>;
    case Path::avx2: return avx2::run<Kernel, Args...>;
    case Path::avx512: return avx512::run<Kernel, Args...>;
#elif defined(GBUF_ARM)
    case Path::neon: return neon::run<Kernel, Args...>;
#endif
    default: return scalar::run<Kernel, Args...>;
  }
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
