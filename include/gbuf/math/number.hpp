// What a number type is, and the functions that have one definition for all of them.
//
// A number type has + - * / < <=, sqrt, abs, floor, select, truncate and from_uint, with a `UInt` and a `Mask` of
// its own. Scalars and SIMD lanes add bit casts, min_or_second and gather, lanes also `lesser` on integers, and get
// the rest from here. The interval and the tracer override what a GPU treats as one operation.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/scalar.hpp>

namespace gbuf {

template <class T>
concept Real = requires {
  typename T::UInt;
  typename T::Mask;
};

/// A number type that holds actual values: a scalar or SIMD lanes.
template <class T>
concept Numeric = Real<T> && requires { T::width; };

namespace detail {
template <class T>
struct IntegerOf {
  using Type = typename T::UInt;
};
template <Plain T>
struct IntegerOf<T> {
  using Type = std::uint32_t;
};
}  // namespace detail

template <class T>
using UInt = typename detail::IntegerOf<T>::Type;
template <Real T>
using Mask = typename T::Mask;
/// A parameter that converts to T without taking part in deducing it, so that lanes mix with uniform floats.
template <class T>
using Same = std::type_identity_t<T>;

template <class T>
concept Wide = Numeric<T> && (T::width > 1);

template <Wide T>
GBUF_INLINE Mask<T> is_nan(const T& x) {
  if constexpr (GBUF_FAST_MATH) return UInt<T>(0x7F800000U) < (to_bits(x) & 0x7FFFFFFFU);
  else return is_unordered(x);
}

/// Bit i is set where lane i of the mask is.
GBUF_INLINE constexpr std::uint32_t lane_bits(bool mask) { return mask ? 1 : 0; }

template <class M>
GBUF_INLINE constexpr bool any(const M& mask) {
  return lane_bits(mask) != 0;
}

template <Real T>
GBUF_INLINE constexpr Mask<T> operator>(const T& a, const Same<T>& b) {
  return b < a;
}
template <Real T>
GBUF_INLINE constexpr Mask<T> operator>=(const T& a, const Same<T>& b) {
  return b <= a;
}

/// As in Direct3D, min and max give the operand that is not NaN. Of two zeros they give the second.
template <Numeric T>
GBUF_INLINE constexpr T min(const T& a, const T& b) {
  return select(is_nan(b), a, min_or_second(a, b));
}
template <Numeric T>
GBUF_INLINE constexpr T max(const T& a, const T& b) {
  return select(is_nan(b), a, max_or_second(a, b));
}
template <Numeric T>
GBUF_INLINE constexpr T min(const T& a, float b) {
  return detail::is_nan(b) ? a : min_or_second(a, T(b));
}
template <Numeric T>
GBUF_INLINE constexpr T max(const T& a, float b) {
  return detail::is_nan(b) ? a : max_or_second(a, T(b));
}

/// `min` and `max` for a second operand that cannot be NaN. Lanes save the test.
template <Real T>
  requires(!Numeric<T>)
GBUF_INLINE constexpr T min_or_second(const T& a, const T& b) {
  return min(a, b);
}
template <Real T>
  requires(!Numeric<T>)
GBUF_INLINE constexpr T max_or_second(const T& a, const T& b) {
  return max(a, b);
}

namespace detail {
/// Positive floats order like their bits, and more of a core's units take the lesser of integers than of floats.
template <Real T>
GBUF_INLINE constexpr T clamp_from_zero(const T& x, float largest) {
  if constexpr (Wide<T>) return T::from_bits(lesser(to_bits(max(x, 0.0f)), to_bits(T(largest))));
  else return min(max(x, 0.0f), largest);
}
}  // namespace detail

/// Clamps to [0, 1]; NaN gives 0.
template <Real T>
GBUF_INLINE constexpr T saturate(const T& x) {
  return detail::clamp_from_zero(x, 1.0f);
}
template <Real T>
GBUF_INLINE constexpr T rsqrt(const T& x) {
  return 1.0f / sqrt(x);
}
template <Real T>
GBUF_INLINE constexpr T frac(const T& x) {
  return x - floor(x);
}
template <Real T>
GBUF_INLINE constexpr T lerp(const Same<T>& from, const Same<T>& to, const T& share) {
  return from + share * (to - from);
}

/// Toward zero, saturating at `largest`, which must be under 2^31; NaN and negative values give 0.
template <Real T>
GBUF_INLINE constexpr UInt<T> to_uint(const T& x, float largest = 0x1.fffffep30f) {
  return truncate(detail::clamp_from_zero(x, largest));
}

/// `select`, but skips `make()` when no lane wants it.
template <class M, class Make, class Value>
GBUF_INLINE constexpr Value select_lazily(const M& mask, const Make& make, const Value& otherwise) {
  if (!any(mask)) return otherwise;
  return select(mask, make(), otherwise);
}

/// The value itself. In generated shaders it becomes a local of this name.
template <class Value>
GBUF_INLINE constexpr Value named(const char* name, const Value& value) {
  if constexpr (requires { with_name(name, value); }) return with_name(name, value);
  else return value;
}

// The same functions on plain float and double, with the same bits.
template <Plain F>
GBUF_INLINE constexpr F min(F a, F b) {
  return min(Scalar<F>(a), Scalar<F>(b)).value;
}
template <Plain F>
GBUF_INLINE constexpr F max(F a, F b) {
  return max(Scalar<F>(a), Scalar<F>(b)).value;
}
template <Plain F>
GBUF_INLINE constexpr F abs(F x) {
  return abs(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F floor(F x) {
  return floor(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F sqrt(F x) {
  return sqrt(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F rsqrt(F x) {
  return rsqrt(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F saturate(F x) {
  return saturate(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F frac(F x) {
  return frac(Scalar<F>(x)).value;
}
template <Plain F>
GBUF_INLINE constexpr F lerp(F from, F to, F share) {
  return lerp(from, to, Scalar<F>(share)).value;
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
