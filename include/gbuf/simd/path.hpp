// The instruction sets that frame loops run on, and which of them this CPU has.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <cstdint>
#include <gbuf/math/record.hpp>

#if defined(GBUF_X86) && defined(GBUF_GNU)
#include <cpuid.h>
#elif defined(GBUF_X86)
#include <intrin.h>
#endif

namespace gbuf {

/// Every path gives the same bits. A later one is faster than an earlier one.
enum class Path : std::uint8_t { scalar, sse41, avx2, avx512, neon };

inline constexpr std::array all_paths{Path::scalar, Path::sse41, Path::avx2, Path::avx512, Path::neon};

GBUF_INLINE constexpr std::string_view name_of(Path path) {
  return Names{"scalar, sse4.1, avx2, avx512, neon"}[static_cast<std::size_t>(path)];
}

inline namespace GBUF_ABI {

#ifdef GBUF_X86
struct X86Features {
  std::array<std::uint32_t, 4> basic{}, extended{};
  std::uint64_t saved_state = 0;  ///< The registers that the operating system preserves.

  X86Features() {
    constexpr std::uint32_t has_xgetbv = 1U << 27U;
#ifdef GBUF_GNU
    __get_cpuid(1, basic.data(), &basic[1], &basic[2], &basic[3]);
    __get_cpuid_count(7, 0, extended.data(), &extended[1], &extended[2], &extended[3]);
    std::uint32_t low = 0;
    if ((basic[2] & has_xgetbv) != 0) __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    saved_state = low;
#else
    __cpuid(reinterpret_cast<int*>(basic.data()), 1);
    __cpuidex(reinterpret_cast<int*>(extended.data()), 7, 0);
    if ((basic[2] & has_xgetbv) != 0) saved_state = _xgetbv(0);
#endif
  }

  [[nodiscard]] Path best() const {
    const auto has = [](std::uint64_t word, std::uint64_t bits) { return (word & bits) == bits; };
    if (!has(basic[2], 1U << 19U)) return Path::scalar;
    // FMA, AVX and F16C; AVX2.
    if (!has(basic[2], 0x30001000) || !has(extended[1], 0x20) || !has(saved_state, 0x6)) return Path::sse41;
    // AVX-512 F, DQ, BW and VL.
    return has(extended[1], 0xC0030000) && has(saved_state, 0xE6) ? Path::avx512 : Path::avx2;
  }
};
#endif

/// The path that frame loops take unless `Options::path` forces another.
inline Path best_path() {
#if defined(GBUF_X86_EMULATED)
  return Path::avx512;
#elif defined(GBUF_X86)
  static const Path best = X86Features().best();
  return best;
#elif defined(GBUF_ARM)
  return Path::neon;
#else
  return Path::scalar;
#endif
}

inline bool is_supported(Path path) {
  return path == Path::scalar || path == best_path() || (path < best_path() && best_path() != Path::neon);
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
