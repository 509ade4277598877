// The primitives on one float or double. Formulas never compute on a bare float: the compiler could fuse its
// products, and constant evaluation would reject an Inf or NaN even in the arm that `select` drops.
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

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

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

template <Plain F>
GBUF_INLINE F opaque(F x) {
  GBUF_OPAQUE(x);
  return x;
}

template <Plain F>
GBUF_INLINE F opaque_if_fast_math(F x) {
  GBUF_OPAQUE_IF_FAST_MATH(x);
  return x;
}

}  // namespace detail

/// One float or double, as a number type for formulas.
template <Plain F>
struct Scalar {
  using UInt = std::uint32_t;
  using Mask = bool;
  static constexpr std::size_t width = 1;

  F value;

  Scalar() = default;
  GBUF_INLINE constexpr Scalar(F x) : value(x) {}

  friend GBUF_INLINE constexpr Scalar operator+(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::add(a.value, b.value));
    return detail::opaque_if_fast_math(a.value + b.value);
  }
  friend GBUF_INLINE constexpr Scalar operator-(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::add(a.value, -b.value));
    return detail::opaque_if_fast_math(a.value - b.value);
  }
  friend GBUF_INLINE constexpr Scalar operator*(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::multiply(a.value, b.value));
    return detail::opaque(a.value * b.value);
  }
  friend GBUF_INLINE constexpr Scalar operator/(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::divide(a.value, b.value));
    return detail::opaque_if_fast_math(a.value / detail::opaque_if_fast_math(b.value));
  }
  friend GBUF_INLINE constexpr Scalar operator-(Scalar a) { return -a.value; }

  friend GBUF_INLINE constexpr bool operator<(Scalar a, Scalar b) { return ordered(a, b) && a.value < b.value; }
  friend GBUF_INLINE constexpr bool operator<=(Scalar a, Scalar b) { return ordered(a, b) && a.value <= b.value; }
  friend GBUF_INLINE constexpr bool is_nan(Scalar a) { return detail::is_nan(a.value); }
  friend GBUF_INLINE constexpr Scalar select(bool mask, Scalar a, Scalar b) { return mask ? a.value : b.value; }
  friend GBUF_INLINE constexpr Scalar min_or_second(Scalar a, Scalar b) {
    hide_if_alone(a, b);
    return a < b ? a.value : b.value;
  }
  friend GBUF_INLINE constexpr Scalar max_or_second(Scalar a, Scalar b) {
    hide_if_alone(a, b);
    return b < a ? a.value : b.value;
  }

  friend GBUF_INLINE constexpr Scalar sqrt(Scalar a) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::sqrt(a.value));
    if constexpr (std::is_same_v<F, float>) return detail::opaque_if_fast_math(GBUF_SQRT_FLOAT(a.value));
    else return detail::opaque_if_fast_math(GBUF_SQRT_DOUBLE(a.value));
  }
  friend GBUF_INLINE constexpr Scalar abs(Scalar a) { return GBUF_BIT_CAST(F, detail::magnitude_key(a.value) >> 1U); }
  friend GBUF_INLINE constexpr Scalar floor(Scalar a) {
    if (!(abs(a) < F{0x1p52}) || a.value == 0) return a;
    const auto whole = static_cast<F>(static_cast<std::int64_t>(a.value));
    return whole - static_cast<F>(whole > a.value);
  }

  /// The conversions take values in [0, 2^31).
  friend GBUF_INLINE constexpr UInt truncate(Scalar a) { return static_cast<UInt>(static_cast<std::int32_t>(a.value)); }
  static GBUF_INLINE constexpr Scalar from_uint(UInt u) { return static_cast<F>(static_cast<std::int32_t>(u)); }

  friend GBUF_INLINE constexpr UInt to_bits(Scalar a) { return GBUF_BIT_CAST(UInt, static_cast<float>(a.value)); }
  static GBUF_INLINE constexpr Scalar from_bits(UInt u) { return GBUF_BIT_CAST(float, u); }

  static GBUF_INLINE constexpr Scalar gather(const float* table, UInt index) { return table[index]; }

 private:
  /// GCC turns a clamp to a constant into a branch, to fold what follows, and real data then mispredicts.
  static GBUF_INLINE constexpr void hide_if_alone(Scalar& a, Scalar& b) {
    if (GBUF_CONSTANT_EVALUATED() || (GBUF_KNOWN(a.value) && GBUF_KNOWN(b.value))) return;
    if (GBUF_KNOWN(a.value)) a.value = detail::opaque(a.value);
    else if (GBUF_KNOWN(b.value)) b.value = detail::opaque(b.value);
  }

  static GBUF_INLINE constexpr bool ordered(Scalar a, Scalar b) {
    return !(GBUF_FAST_MATH || GBUF_CONSTANT_EVALUATED()) || !(detail::is_nan(a.value) || detail::is_nan(b.value));
  }
};

// A scalar's integers and masks are the built-in ones.
GBUF_INLINE constexpr std::uint32_t select(bool mask, std::uint32_t a, std::uint32_t b) { return mask ? a : b; }

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
