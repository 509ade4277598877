// One 64-bit texel in the vector register that every CPU of ours has, with no dispatch.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/vector.hpp>

namespace gbuf::detail {

/// Four 16-bit integers, each over `divisor`, correctly rounded. One move and one division replace four of each.
GBUF_INLINE float4 divide_quarters(std::uint64_t quarters, float divisor) {
#if defined(GBUF_GNU) && !GBUF_FAST_MATH && (defined(__clang__) || __GNUC__ >= 12)
  using Quarters [[gnu::vector_size(16)]] = std::uint16_t;
  using Wholes [[gnu::vector_size(16)]] = std::uint64_t;
  using Integers [[gnu::vector_size(16)]] = std::int32_t;
  using Floats [[gnu::vector_size(16)]] = float;
  const auto wide = __builtin_shufflevector(
      GBUF_BIT_CAST(Quarters, (Wholes{quarters, 0})), Quarters{}, 0, 8, 1, 9, 2, 10, 3, 11);
  const Floats value = __builtin_convertvector(GBUF_BIT_CAST(Integers, wide), Floats) / divisor;
  return {value[0], value[1], value[2], value[3]};
#else
  return make_vec<4>([&](auto c) GBUF_LAMBDA { return static_cast<float>((quarters >> (16 * c)) & 0xFFFFU); }) /
         divisor;
#endif
}

}  // namespace gbuf::detail

#include <gbuf/macros_on.hpp>
