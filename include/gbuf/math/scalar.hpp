// The primitives on one float or double. Formulas never compute on a bare float: the compiler could fuse its
// products, and constant evaluation would reject an Inf or NaN even in the arm that `select` drops.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/ieee.hpp>

namespace gbuf {

/// The base of number types that are declared in other namespaces. Through it, argument-dependent lookup finds
/// gbuf's functions for them.
struct Operand {};

namespace detail {

template <Plain F>
GBUF_INLINE F opaque(F x) {
  GBUF_OPAQUE(x);
  return x;
}

/// a·b, in a form that the compiler cannot fuse into a later sum. Adding -0 changes no product, and unlike a hidden
/// product it leaves a loop free to vectorise. GCC has such a form only where the unit's flags allow FMA.
template <Plain F>
GBUF_INLINE F product(F a, F b) {
#if defined(GBUF_GCC) && defined(GBUF_SCALAR_FMA)
  if constexpr (std::is_same_v<F, float>) return __builtin_fmaf(a, b, -0.0f);
  else return __builtin_fma(a, b, -0.0);
#elif defined(__clang__) && !GBUF_FAST_MATH
  return a * b + opaque(F{-0.0});
#else
  return opaque(a * b);
#endif
}

/// The product of two floats is exact in double. Rounding the sum twice is wrong only if the first rounding lands
/// halfway between two floats, or among their denormals.
GBUF_INLINE float fused_multiply_add(float a, float b, float c) {
#ifdef GBUF_SCALAR_FMA
  return __builtin_fmaf(a, b, c);
#else
  const double exact = double{a} * double{b};
  const double sum = exact + double{c};
  const bool doubtful = (GBUF_BIT_CAST(std::uint64_t, sum) & 0x1FFFFFFFU) == 0x10000000U ||
                        magnitude_key(sum) - 1 < magnitude_key(0x1p-126);
  if (doubtful) [[unlikely]]
    return static_cast<float>(rounded_to_odd(exact, c));
  return static_cast<float>(sum);
#endif
}

}  // namespace detail

#if GBUF_FAST_MATH
#define GBUF_AS_WRITTEN(value) detail::opaque(value)
#else
#define GBUF_AS_WRITTEN(value) (value)
#endif

// GCC turns a clamp to a constant into a branch, to fold what follows. Real data then mispredicts, and the loop does
// not vectorise. So it is not shown the constant, or where the unit's flags let it vectorise, it gets a `select`.
#if defined(GBUF_GCC) && GBUF_OPTIMISING && defined(GBUF_SCALAR_FMA)
#define GBUF_KEEP_BRANCH_FREE(first, a, b) \
  if (GBUF_KNOWN((a).value) || GBUF_KNOWN((b).value)) return select(first, a, b)
#elif defined(GBUF_GCC) && GBUF_OPTIMISING
#define GBUF_KEEP_BRANCH_FREE(first, a, b)                                          \
  if (!GBUF_CONSTANT_EVALUATED() && GBUF_KNOWN((a).value) != GBUF_KNOWN((b).value)) \
  (GBUF_KNOWN((a).value) ? a : b).value = detail::opaque((GBUF_KNOWN((a).value) ? a : b).value)
#else
#define GBUF_KEEP_BRANCH_FREE(first, a, b) static_cast<void>(0)
#endif

inline namespace GBUF_ABI {

/// One float or double, as a number type for formulas. Its integers and masks are the built-in ones. Results are
/// made by a bit cast, which costs nothing at -O0 where a constructor would.
template <Plain F>
struct Scalar {
  using UInt = std::uint32_t;
  using Mask = bool;
  using Bits = detail::BitsOf<F>;
  static constexpr std::size_t width = 1;

  F value;

  Scalar() = default;
  GBUF_INLINE constexpr Scalar(F x) : value(x) {}

  friend GBUF_INLINE constexpr Scalar operator+(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::add(a.value, b.value));
    return GBUF_BIT_CAST(Scalar, GBUF_AS_WRITTEN(a.value + b.value));
  }
  friend GBUF_INLINE constexpr Scalar operator-(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::add(a.value, -b.value));
    return GBUF_BIT_CAST(Scalar, GBUF_AS_WRITTEN(a.value - b.value));
  }
  friend GBUF_INLINE constexpr Scalar operator*(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::multiply(a.value, b.value));
#ifdef __OPTIMIZE__
    return detail::product(a.value, b.value);
#else
    return GBUF_BIT_CAST(Scalar, a.value * b.value);
#endif
  }
  friend GBUF_INLINE constexpr Scalar operator/(Scalar a, Scalar b) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::divide(a.value, b.value));
    return GBUF_BIT_CAST(Scalar, GBUF_AS_WRITTEN(a.value / GBUF_AS_WRITTEN(b.value)));
  }
  friend GBUF_INLINE constexpr Scalar operator-(Scalar a) {
#if defined(GBUF_GCC) && defined(GBUF_SCALAR_FMA)  // it would fold -(a·b + c) to -a·b - c, whose zero has another sign
    return GBUF_BIT_CAST(Scalar, GBUF_BIT_CAST(Bits, a.value) ^ ~(~Bits{0} >> 1U));
#else
    return -a.value;
#endif
  }

  /// In double it rounds twice, which is still far finer than a float.
  friend GBUF_GENERIC constexpr Scalar mad(Scalar a, Scalar b, Scalar c) {
    if constexpr (std::is_same_v<F, float>) {
      if (!GBUF_CONSTANT_EVALUATED()) return GBUF_AS_WRITTEN(detail::fused_multiply_add(a.value, b.value, c.value));
      const double exact = detail::folded::multiply(a.value, b.value);
      const double sum = detail::folded::add(exact, c.value);
      return detail::folded::narrow<F>(detail::is_finite(sum) ? detail::rounded_to_odd(exact, c.value) : sum);
    } else {
      return a * b + c;
    }
  }

#define GBUF_COMPARISON(op)                                                                      \
  friend GBUF_INLINE constexpr bool operator op(Scalar a, Scalar b) {                            \
    if (GBUF_FAST_MATH || GBUF_CONSTANT_EVALUATED()) return ordered(a, b) && a.value op b.value; \
    return a.value op b.value;                                                                   \
  }
  GBUF_COMPARISON(<)
  GBUF_COMPARISON(<=)
  GBUF_COMPARISON(==)
#undef GBUF_COMPARISON
  friend GBUF_INLINE constexpr bool is_nan(Scalar a) { return detail::is_nan(a.value); }
  /// On the bits, because GCC makes a choice between floats a branch, which real data mispredicts.
  friend GBUF_INLINE constexpr Scalar select(bool mask, Scalar a, Scalar b) {
    const Bits first = GBUF_BIT_CAST(Bits, a.value), second = GBUF_BIT_CAST(Bits, b.value);
    return GBUF_BIT_CAST(Scalar, second ^ ((first ^ second) & (Bits{0} - mask)));
  }

  /// As x86 has them: the second operand if either is NaN, or if both are zero.
  friend GBUF_INLINE constexpr Scalar min_or_second(Scalar a, Scalar b) {
    GBUF_KEEP_BRANCH_FREE(a < b, a, b);
    return GBUF_BIT_CAST(Scalar, a < b ? a.value : b.value);
  }
  friend GBUF_INLINE constexpr Scalar max_or_second(Scalar a, Scalar b) {
    GBUF_KEEP_BRANCH_FREE(b < a, a, b);
    return GBUF_BIT_CAST(Scalar, b < a ? a.value : b.value);
  }

  friend GBUF_INLINE constexpr Scalar sqrt(Scalar a) {
    if (GBUF_CONSTANT_EVALUATED()) return detail::folded::narrow<F>(detail::folded::sqrt(a.value));
    if constexpr (std::is_same_v<F, float>) return GBUF_AS_WRITTEN(GBUF_SQRT_FLOAT(a.value));
    else return GBUF_AS_WRITTEN(GBUF_SQRT_DOUBLE(a.value));
  }
  friend GBUF_INLINE constexpr Scalar abs(Scalar a) {
#ifdef GBUF_GNU
    if constexpr (std::is_same_v<F, float>) return GBUF_BIT_CAST(Scalar, __builtin_fabsf(a.value));
#endif
    return GBUF_BIT_CAST(Scalar, GBUF_BIT_CAST(Bits, a.value) & (~Bits{0} >> 1U));
  }
  friend GBUF_INLINE constexpr Scalar floor(Scalar a) {
    // From this size up a number is whole already. The test also leaves out zeros, whose sign must stay, and NaN.
    constexpr auto first_whole = detail::magnitude_key(std::is_same_v<F, float> ? F{0x1p23} : F{0x1p52});
    const bool fractional = (GBUF_BIT_CAST(Bits, a.value) << 1U) - 1 < first_whole;
#ifdef GBUF_SCALAR_FMA  // such a unit can vectorise a loop that has no branch
    const F x = select(fractional, a, Scalar(F{0})).value;
#else
    const F x = a.value;
    if (GBUF_BIT_CAST(Bits, x) < first_whole / 2)
      return GBUF_BIT_CAST(Scalar, static_cast<F>(static_cast<std::make_signed_t<Bits>>(x)));  // positive
    if (!fractional) return a;
#endif
    const auto whole = static_cast<std::make_signed_t<Bits>>(x);
    return select(fractional, GBUF_BIT_CAST(Scalar, static_cast<F>(whole - (static_cast<F>(whole) > x ? 1 : 0))), a);
  }

  /// For a value whose size is under 2^31.
  friend GBUF_INLINE constexpr UInt to_int_unchecked(Scalar a) {
    return static_cast<UInt>(static_cast<std::int32_t>(a.value));
  }
  static GBUF_INLINE constexpr Scalar from_int(UInt u) {
    return GBUF_BIT_CAST(Scalar, static_cast<F>(static_cast<std::int32_t>(u)));
  }
  static GBUF_INLINE constexpr Scalar from_uint(UInt u) { return GBUF_BIT_CAST(Scalar, static_cast<F>(u)); }

  friend GBUF_INLINE constexpr UInt to_bits(Scalar a) { return GBUF_BIT_CAST(UInt, static_cast<float>(a.value)); }
  static GBUF_INLINE constexpr Scalar from_bits(UInt u) { return GBUF_BIT_CAST(float, u); }

  static GBUF_INLINE constexpr Scalar gather(const float* table, UInt index) {
    return GBUF_BIT_CAST(Scalar, F{table[index]});
  }

 private:
  static GBUF_INLINE constexpr bool ordered(Scalar a, Scalar b) {
    return !detail::is_nan(a.value) && !detail::is_nan(b.value);
  }
};

}  // namespace GBUF_ABI
}  // namespace gbuf

#undef GBUF_AS_WRITTEN
#undef GBUF_KEEP_BRANCH_FREE

#include <gbuf/macros_on.hpp>
