// IEEE 754 by hand: tests on a float's bits, and arithmetic for constant evaluation.
#pragma once
#include <gbuf/macros_off.hpp>

#include <cstddef>
#include <cstdint>
#include <gbuf/config.hpp>
#include <limits>
#include <type_traits>

namespace gbuf {

template <class T>
concept Plain = std::is_same_v<T, float> || std::is_same_v<T, double>;

namespace detail {

inline constexpr double infinity = GBUF_BIT_CAST(double, std::uint64_t{0x7FF0} << 48U);  // by its bits, for -ffast-math
inline constexpr double not_a_number = GBUF_BIT_CAST(double, std::uint64_t{0x7FF8} << 48U);

template <Plain F>
using BitsOf = std::conditional_t<std::is_same_v<F, float>, std::uint32_t, std::uint64_t>;

template <Plain F>
GBUF_INLINE constexpr bool sign_bit(F x) {
  return (GBUF_BIT_CAST(BitsOf<F>, x) >> (8 * sizeof(F) - 1)) != 0;
}

/// The bits of |x|, doubled. They order like |x|, with NaN above Inf, whatever -ffast-math assumes.
template <Plain F>
GBUF_INLINE constexpr BitsOf<F> magnitude_key(F x) {
  return GBUF_BIT_CAST(BitsOf<F>, x) << 1U;
}

template <Plain F>
inline constexpr BitsOf<F> infinity_key = magnitude_key(static_cast<F>(infinity));

template <Plain F>
GBUF_INLINE constexpr bool is_nan(F x) {
  if (GBUF_FAST_MATH || GBUF_CONSTANT_EVALUATED()) return magnitude_key(x) > infinity_key<F>;
  return x != x;  // NOLINT(misc-redundant-expression)
}

template <Plain F>
GBUF_INLINE constexpr bool is_finite(F x) {
  return magnitude_key(x) < infinity_key<F>;
}

// IEEE 754 for constant evaluation, which has no Inf or NaN results of its own. A float operation goes through
// double, whose second rounding never changes a sum, product, quotient or root.
namespace folded {

GBUF_INLINE constexpr double signed_like(double magnitude, double a, double b) {
  return sign_bit(a) == sign_bit(b) ? magnitude : -magnitude;
}

template <Plain F>
GBUF_INLINE constexpr F narrow(double x) {
  constexpr double overflow = 0x1.ffffffp127;
  if (is_nan(x)) return static_cast<F>(not_a_number);
  if (std::is_same_v<F, float> && (x >= overflow || x <= -overflow)) return static_cast<F>(signed_like(infinity, x, 1));
  return static_cast<F>(x);
}

GBUF_INLINE constexpr double add(double a, double b) {
  if (is_finite(a) && is_finite(b)) return a + b;
  if (is_nan(a) || is_nan(b) || a == -b) return not_a_number;
  return is_finite(a) ? b : a;
}

GBUF_INLINE constexpr double multiply(double a, double b) {
  if (is_finite(a) && is_finite(b)) return a * b;
  return is_nan(a) || is_nan(b) || a == 0 || b == 0 ? not_a_number : signed_like(infinity, a, b);
}

GBUF_INLINE constexpr double divide(double a, double b) {
  if (is_nan(a) || is_nan(b) || (a == 0 && b == 0) || (!is_finite(a) && !is_finite(b))) return not_a_number;
  if (b == 0 || !is_finite(a)) return signed_like(infinity, a, b);
  return is_finite(b) ? a / b : signed_like(0, a, b);
}

/// The correctly rounded root, found one bit at a time.
GBUF_INLINE constexpr double sqrt(double x) {
  if (is_nan(x) || x < 0) return not_a_number;
  if (x == 0 || !is_finite(x)) return x;
  double scale = 0x1p-52;
  for (; x >= 4; scale *= 2) x /= 4;
  for (; x < 1; scale /= 2) x *= 4;
  auto remainder = static_cast<std::uint64_t>(x * 0x1p53);
  std::uint64_t root = 0;
  for (std::uint64_t bit = 1ULL << 53U; bit != 0; bit >>= 1U, remainder <<= 1U) {
    if (remainder < 2 * root + bit) continue;
    remainder -= 2 * root + bit;
    root += bit;
  }
  const std::uint64_t rounded = (root + 1) / 2;
  return static_cast<double>(rounded) * scale;
}

}  // namespace folded

/// A sum, rounded to a double whose last bit is set if anything was lost. Rounding that to float rounds once.
GBUF_INLINE constexpr double rounded_to_odd(double product, double addend) {
  const double sum = product + addend;
  const double part = sum - product;
  const double lost = (product - (sum - part)) + (addend - part);
  if (lost == 0) return sum;
  return GBUF_BIT_CAST(double, (GBUF_BIT_CAST(std::uint64_t, sum) - (sign_bit(lost) != sign_bit(sum) ? 1 : 0)) | 1U);
}

}  // namespace detail
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
