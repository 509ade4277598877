// The interval number type: every value that Direct3D or Vulkan allows a GPU to have at this point of a shader.
//
// It covers the shader as written, with any product fused into a sum, a chain of products or a dot product in any
// order, a division done as a reciprocal and a multiply, and denormals flushed or kept. It does not cover every
// rewrite that a driver may make, such as factoring, or reordering a chain of sums.
#pragma once
#include <gbuf/macros_off.hpp>

#include <cmath>
#include <gbuf/math/formula.hpp>
#include <gbuf/verify/undecided.hpp>

namespace gbuf::inline GBUF_ABI {

/// Its operations are not inlined: a copy of each in every formula would take most of the time to compile a catalogue.
template <Rules R>
struct Interval {
  using UInt = IntegerInterval<Interval>;
  using Mask = Undecided;

  /// Both ends are floats, held as doubles so that their sums and products are exact.
  double low = 0;
  double high = 0;

  Interval() = default;
  GBUF_NOINLINE Interval(float exact) : low(exact), high(exact) {
    const auto key = detail::magnitude_key(exact);
    if (key != 0 && (key < detail::magnitude_key(std::numeric_limits<float>::min()) || !detail::is_finite(exact)))
      *this = detail::is_finite(exact) ? rounded(exact, exact) : unbounded();
  }
  GBUF_INLINE Interval(double lowest, double highest) : low(lowest), high(highest) {}

  /// Any value, Inf and NaN included.
  static GBUF_INLINE Interval unbounded() { return {-beyond, beyond}; }
  [[nodiscard]] GBUF_INLINE bool bounded() const { return low >= -largest && high <= largest; }
  [[nodiscard]] bool contains(double value) const {
    return !bounded() || (detail::is_finite(value) && low <= value && value <= high);
  }

  /// The floats around [lowest, highest], and zero if a denormal is among them.
  static GBUF_NOINLINE Interval rounded(double lowest, double highest) {
    if (lowest >= smallest && highest <= largest) return {toward_zero(lowest), away_from_zero(highest)};
    const Interval result{-round_up(-lowest), round_up(highest)};
    return result.bounded() ? result : unbounded();
  }

  /// An unbounded operand gives an unbounded sum, since a low end is never near +beyond, nor a high end near -beyond.
  friend GBUF_NOINLINE Interval operator+(const Interval& a, const Interval& b) {
    return rounded(-sum_up(-a.low, -b.low), sum_up(a.high, b.high));
  }
  friend Interval operator-(const Interval& a, const Interval& b) { return a + -b; }
  friend GBUF_INLINE Interval operator-(const Interval& a) { return {-a.high, -a.low}; }
  friend GBUF_NOINLINE Interval operator*(const Interval& a, const Interval& b) {
    const Interval ends{a.low * b.low, a.high * b.high};
    if (a.low > 0 && ends.low >= 2 * smallest &&
        ends.high <= largest / 2) {  // most products: positive, and far from trouble
      return {toward_zero(inexact(ends.low) ? ends.low * (1 - rounding) : ends.low),
          away_from_zero(inexact(ends.high) ? ends.high * (1 + rounding) : ends.high)};
    }
    if (!both_bounded(a, b)) return unbounded();
    const Interval exact = product(a, b);
    return rounded(-with_rounding_error(-exact.low), with_rounding_error(exact.high));
  }
  friend GBUF_NOINLINE Interval operator/(const Interval& a, const Interval& b) {
    const Interval size = abs(b);
    if (!a.bounded() || size.low <= 0 || size.high > 0x1p126) return unbounded();
    return widened(product(a, {1 / b.high, 1 / b.low}), vulkan ? 2.5 * ulp : ulp);
  }
  friend GBUF_INLINE Interval mad(const Interval& a, const Interval& b, const Interval& c) { return a * b + c; }
  friend GBUF_NOINLINE Interval sqrt(const Interval& a) {
    if (a.low < 0 || !a.bounded()) return unbounded();
    return widened({std::sqrt(a.low), std::sqrt(a.high)}, vulkan ? 4.5 * ulp : ulp);
  }
  friend GBUF_NOINLINE Interval rsqrt(const Interval& a) {
    if (a.low <= 0 || !a.bounded()) return unbounded();
    return widened({1 / std::sqrt(a.high), 1 / std::sqrt(a.low)}, vulkan ? 2 * ulp : 0x1p-21);
  }
  friend GBUF_NOINLINE Interval exp2(const Interval& a) {
    if (a.high >= 128 || !a.bounded()) return unbounded();
    const Interval x{greater(a.low, -160), greater(a.high, -160)};
    const Interval exact{std::exp2(x.low), std::exp2(x.high)};
    return widened(exact, vulkan ? (3 + 2 * abs(x).high) * ulp : 0x1p-21);
  }
  friend GBUF_NOINLINE Interval log2(const Interval& a) {
    if (a.low <= 0 || !a.bounded()) return unbounded();
    const auto error = [](double result) { return greater(0x1p-21, std::abs(result) * (vulkan ? 3 * ulp : 0x1p-21)); };
    const Interval exact{std::log2(a.low), std::log2(a.high)};
    return rounded(exact.low - error(exact.low), exact.high + error(exact.high));
  }
  friend GBUF_NOINLINE Interval pow(const Interval& base, const Interval& exponent) {
    if (base.low != 0 || exponent.low <= 0 || !exponent.bounded()) return exp2(exponent * log2(base));
    return base.high == 0 ? base : hull(0.0f, exp2(exponent * log2(Interval{base.high, base.high})));
  }
  /// Vulkan defines mix by the second form. The first is what our CPU paths, and many GPUs, compute.
  static GBUF_NOINLINE Interval mix(const Interval& from, const Interval& to, const Interval& share) {
    const Interval stepped = from + share * (to - from);
    return vulkan ? hull(stepped, from * (1.0f - share) + to * share) : stepped;
  }

  friend GBUF_NOINLINE Interval abs(const Interval& a) {
    return a.bounded() ? Interval{greater(0, greater(a.low, -a.high)), greater(a.high, -a.low)} : unbounded();
  }
  friend Interval floor(const Interval& a) { return {std::floor(a.low), std::floor(a.high)}; }
  friend GBUF_NOINLINE Interval frac(const Interval& a) {
    if (!a.bounded()) return unbounded();
    const Interval whole = floor(a);
    return whole.low == whole.high ? a - whole : Interval{0, 1};
  }
  /// Vulkan leaves min and max of a NaN undefined; Direct3D gives the other operand.
  friend GBUF_NOINLINE Interval max(const Interval& a, const Interval& b) {
    if (vulkan && !both_bounded(a, b)) return unbounded();
    return {greater(a.low, b.low), greater(a.high, b.high)};
  }
  friend GBUF_INLINE Interval min(const Interval& a, const Interval& b) { return -max(-a, -b); }
  friend GBUF_INLINE Interval hull(const Interval& a, const Interval& b) {
    return {lesser(a.low, b.low), greater(a.high, b.high)};
  }

  friend GBUF_INLINE Mask operator<(const Interval& a, const Interval& b) { return {a.low < b.high, a.high >= b.low}; }
  friend GBUF_INLINE Mask operator<=(const Interval& a, const Interval& b) { return {a.low <= b.high, a.high > b.low}; }
  friend GBUF_INLINE Mask operator==(const Interval& a, const Interval& b) { return a <= b && b <= a; }
  GBUF_UNEQUAL(friend GBUF_INLINE, Interval)
  friend GBUF_INLINE Mask is_nan(const Interval& a) { return {!a.bounded(), true}; }
  friend GBUF_NOINLINE Interval select(Mask mask, const Interval& a, const Interval& b) {
    if (mask.can_be_true && mask.can_be_false) return hull(a, b);
    return mask.can_be_true ? a : b;
  }

  friend GBUF_NOINLINE UInt to_int_unchecked(const Interval& a) {
    const auto whole = [](double x) { return static_cast<std::uint32_t>(lesser(greater(x, 0), 0x1p32 - 1)); };
    return {whole(a.low), whole(a.high)};
  }
  static Interval from_uint(const UInt& u) { return rounded(u.low, u.high); }
  static Interval from_int(const UInt& u) {
    if ((u.low ^ u.high) >= sign) return {-0x1p31, 0x1p31};
    return rounded(static_cast<std::int32_t>(u.low), static_cast<std::int32_t>(u.high));
  }

  /// A range that holds zero may have either sign.
  friend UInt to_bits(const Interval& a) {
    const auto bits = [](double x) { return GBUF_BIT_CAST(std::uint32_t, static_cast<float>(x)); };
    if (!a.bounded() || (a.low <= 0 && a.high >= 0)) return UInt::all();
    return a.low > 0 ? UInt{bits(a.low), bits(a.high)} : UInt{bits(a.high), bits(a.low)};
  }
  static Interval from_bits(const UInt& u) {
    if ((u.low ^ u.high) >= sign) return unbounded();
    return hull(Interval(GBUF_BIT_CAST(float, u.low)), Interval(GBUF_BIT_CAST(float, u.high)));
  }

  /// Each product may be rounded or not, and each partial sum, in any order, is rounded once.
  template <std::size_t N>
  friend GBUF_NOINLINE Interval dot(const Vec<Interval, N>& a, const Vec<Interval, N>& b) {
    Interval sum;
    Interval reach;  // of any partial sum
    bool finite = true;
    unroll<N>([&](auto i) {
      finite = finite && both_bounded(field(a, i), field(b, i));
      const Interval exact = product(field(a, i), field(b, i));
      const Interval term{-round_up(-exact.low), round_up(exact.high)};
      sum = {sum.low + term.low, sum.high + term.high};
      reach = {reach.low + lesser(term.low, 0), reach.high + greater(term.high, 0)};
    });
    if (!finite || !reach.bounded()) return unbounded();
    const double size = greater(reach.high, -reach.low);
    const double flushed = reach.low < 0 && reach.high > 0 ? smallest : 0;
    const double error = (N - 1) * (size * rounding * slack + flushed);
    return rounded(reach.low < 0 ? sum.low - error : greater(sum.low - error, 0), sum.high + error);
  }

 private:
  static constexpr bool vulkan = R == Rules::vulkan;
  static constexpr std::uint32_t sign = 0x80000000;
  static constexpr double ulp = 0x1p-23;  ///< The most that one ULP is, relative to the value.
  static constexpr double rounding = vulkan ? ulp : ulp / 2;
  static constexpr std::uint64_t below_float = (1U << 29U) - 1;  ///< The bits of a double that a float lacks.
  static constexpr double slack = 1 + 0x1p-20;                   ///< For second-order terms, and double's own rounding.
  static constexpr double smallest = std::numeric_limits<float>::min();
  static constexpr double largest = std::numeric_limits<float>::max();
  static constexpr double beyond = 1e100;  ///< Stands for infinity, which -ffast-math would assume away.

  static GBUF_INLINE double greater(double a, double b) { return a > b ? a : b; }
  static GBUF_INLINE double lesser(double a, double b) { return a < b ? a : b; }
  static GBUF_INLINE bool both_bounded(const Interval& a, const Interval& b) { return hull(a, b).bounded(); }

  static GBUF_INLINE bool inexact(double x) { return (GBUF_BIT_CAST(std::uint64_t, x) & below_float) != 0; }
  static GBUF_INLINE double toward_zero(double x) {
    return GBUF_BIT_CAST(double, GBUF_BIT_CAST(std::uint64_t, x) & ~below_float);
  }
  static GBUF_INLINE double away_from_zero(double x) {
    return GBUF_BIT_CAST(double, (GBUF_BIT_CAST(std::uint64_t, x) + below_float) & ~below_float);
  }

  static GBUF_INLINE double round_up(double x) {
    if (detail::magnitude_key(x) - 1 < detail::magnitude_key(smallest) - 1) return x > 0 ? smallest : 0;
    const auto bits = GBUF_BIT_CAST(std::uint64_t, x);
    return GBUF_BIT_CAST(double, (bits + (below_float & ((bits >> 63U) - 1))) & ~below_float);
  }

  /// An inexact product takes a whole rounding error, however near a float it fell, because the same factors in
  /// another order would fall elsewhere.
  static GBUF_INLINE double with_rounding_error(double x) { return inexact(x) ? x + std::abs(x) * rounding : x; }

  /// Vulkan may round up even when the smaller term is too small for a double to notice.
  static GBUF_INLINE double sum_up(double a, double b) {
    const double sum = a + b;
    return vulkan && ((sum == a && b > 0) || (sum == b && a > 0)) ? sum + std::abs(sum) * 0x1p-50 : sum;
  }

  /// The same object twice is a square, which is never negative.
  static GBUF_INLINE Interval product(const Interval& a, const Interval& b) {
    const Interval by_low{a.low * b.low, a.high * b.low};
    const Interval by_high{a.low * b.high, a.high * b.high};
    const double lowest = lesser(lesser(by_low.low, by_low.high), lesser(by_high.low, by_high.high));
    return {&a == &b ? greater(lowest, 0) : lowest,
        greater(greater(by_low.low, by_low.high), greater(by_high.low, by_high.high))};
  }

  static GBUF_INLINE Interval widened(const Interval& exact, double relative) {
    return rounded(
        exact.low - std::abs(exact.low) * (relative * slack), exact.high + std::abs(exact.high) * (relative * slack));
  }
};

/// The range that `rules` allow a formula at these exact inputs: `bounds<Rules::d3d>(brdf::ggx, 1.0f, 0.1f)`.
template <Rules R = Rules::d3d, class F, class... Args>
auto bounds(const F& formula, const Args&... args) {
  return formula.template on<Interval<R>>(args...);
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
