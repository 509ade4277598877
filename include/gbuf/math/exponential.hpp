// exp2, log2 and pow. They are ours so that no libm can change the bits.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/number.hpp>

namespace gbuf {

namespace detail {
/// c0 + c1 x + c2 x² + ..., by Horner's rule.
template <Real T, class... Rest>
GBUF_INLINE constexpr T polynomial(const T& x, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) return constant;
  else return polynomial(x, rest...) * x + constant;
}
inline constexpr double ln2 = 0.693147180559945309417;
}  // namespace detail

/// 2^x, to a relative 2^-23. Like a GPU, it gives 0 in place of a denormal.
template <Numeric T>
GBUF_INLINE constexpr T exp2(const T& x) {
  const T clamped = min(max(x, -126.0f), 128.0f);
  const T shifted = clamped + 0x1.8p23f;  // leaves the nearest whole number in the low bits
  const T rest = clamped - (shifted - 0x1.8p23f);
  const T square = rest * rest;  // odd and even terms apart, which halves the chain of dependent operations
  const T power = 1.0f + (rest * detail::polynomial(square, 0.69314720286f, 0.055503324604f, 0.0013398878895f) +
                             square * detail::polynomial(square, 0.24022647913f, 0.0096184373553f, 0.00015353373342f));
  const T scaled = T::from_bits(to_bits(power) + (to_bits(shifted) << 23));
  return select(x >= -126.0f, scaled, select(is_nan(x), x, T(0.0f)));
}

/// log2 x, to a relative 2^-22, also near 1. Like a GPU, it takes a denormal for 0.
template <Numeric T>
GBUF_INLINE constexpr T log2(const T& x) {
  constexpr std::uint32_t root_half = 0x3F3504F3;
  constexpr auto infinity = static_cast<float>(detail::infinity);
  constexpr float smallest = std::numeric_limits<float>::min();
  const UInt<T> shifted = to_bits(x) + (0x3F800000 - root_half);
  const T exponent = T::from_uint(shifted >> 23) - 127.0f;
  const T mantissa = T::from_bits((shifted & 0x007FFFFFU) + root_half);  // in [√½, √2)
  const T s = (mantissa - 1.0f) / (mantissa + 1.0f);
  const T result = exponent + s * detail::polynomial(s * s, 2.8853900798f, 0.9617988546f, 0.5767137365f, 0.4317509751f);
  const auto special = [&]() GBUF_LAMBDA {
    return select(x >= smallest, x, select(x > -smallest, T(-infinity), T(static_cast<float>(detail::not_a_number))));
  };
  return select_lazily(!(x >= smallest && x < infinity), special, result);
}

GBUF_INLINE constexpr Scalar<double> exp2(const Scalar<double>& x) {
  if (is_nan(x)) return x;
  if (x < -1022.0) return 0.0;
  if (x >= 1024.0) return detail::infinity;
  const Scalar<double> whole = floor(x);
  const Scalar<double> rest = (x - whole) * detail::ln2;
  Scalar<double> series = 1.0;
  for (int term = 17; term > 0; --term) series = 1.0 + series * rest * (1.0 / term);
  return series * GBUF_BIT_CAST(double, static_cast<std::uint64_t>(whole.value + 1023) << 52U);
}

GBUF_INLINE constexpr Scalar<double> log2(const Scalar<double>& x) {
  if (abs(x) < std::numeric_limits<double>::min()) return -detail::infinity;
  if (!(x > 0.0)) return detail::not_a_number;
  if (!detail::is_finite(x.value)) return x;
  constexpr std::uint64_t root_half = 0x3FE6A09E667F3BCD;
  const std::uint64_t shifted = GBUF_BIT_CAST(std::uint64_t, x.value) + (0x3FF0000000000000 - root_half);
  const Scalar<double> mantissa = GBUF_BIT_CAST(double, (shifted & 0x000FFFFFFFFFFFFFU) + root_half);
  const Scalar<double> s = (mantissa - 1.0) / (mantissa + 1.0);
  Scalar<double> series = 0.0;
  for (int power = 21; power > 0; power -= 2) series = 1.0 / power + series * (s * s);
  return (static_cast<double>(shifted >> 52U) - 1023) + s * series * (2 / detail::ln2);
}

namespace detail {
/// `pow` in two halves, for work in steps. The interval and the tracer keep it whole, as a GPU does.
template <Real T>
GBUF_INLINE constexpr T start_pow(const T& base, const Same<T>& exponent) {
  if constexpr (Numeric<T>) return exponent * log2(base);
  else return pow(base, exponent);
}
template <Real T>
GBUF_INLINE constexpr T finish_pow(const T& started) {
  if constexpr (Numeric<T>) return exp2(started);
  else return started;
}
}  // namespace detail

/// As shader compilers lower it, so pow(0, 0) is NaN.
template <Real T>
GBUF_INLINE constexpr T pow(const T& base, const Same<T>& exponent) {
  if constexpr (Numeric<T>) return detail::finish_pow(detail::start_pow(base, exponent));
  else return exp2(exponent * log2(base));
}

template <Plain F>
GBUF_INLINE constexpr F exp2(F x) {
  return exp2(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F log2(F x) {
  return log2(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F pow(F base, F exponent) {
  return pow(Scalar<F>(base), exponent).value;
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
