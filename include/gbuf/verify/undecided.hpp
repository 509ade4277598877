// The interval type's masks and integers.
#pragma once
#include <gbuf/macros_off.hpp>

#include <cstdint>
#include <gbuf/config.hpp>
#include <string_view>

namespace gbuf {

/// Whose precision rules apply. Where Vulkan states no bound (UNORM and sRGB loads), Direct3D's is borrowed.
enum class Rules : std::uint8_t { d3d, vulkan };

GBUF_INLINE constexpr std::string_view name_of(Rules rules) { return rules == Rules::d3d ? "d3d" : "vulkan"; }

/// A comparison that may go either way on a legal GPU. `select` then gives the hull of both arms.
struct Undecided {
  bool can_be_true = false;
  bool can_be_false = true;

  Undecided() = default;
  GBUF_INLINE Undecided(bool value) : can_be_true(value), can_be_false(!value) {}
  GBUF_INLINE Undecided(bool may_hold, bool may_fail) : can_be_true(may_hold), can_be_false(may_fail) {}

  friend GBUF_INLINE Undecided operator!(Undecided a) { return {a.can_be_false, a.can_be_true}; }
  friend GBUF_INLINE Undecided operator&&(Undecided a, Undecided b) {
    return {a.can_be_true && b.can_be_true, a.can_be_false || b.can_be_false};
  }
  friend GBUF_INLINE std::uint32_t lane_bits(Undecided a) { return a.can_be_true ? 1 : 0; }
};

/// The unsigned integers from `low` to `high`. Formulas keep theirs far from overflow.
template <class T>
struct IntegerInterval {
  using Number = T;
  using Self = IntegerInterval;
  std::uint32_t low = 0;
  std::uint32_t high = 0;

  IntegerInterval() = default;
  GBUF_INLINE IntegerInterval(std::uint32_t exact) : low(exact), high(exact) {}
  GBUF_INLINE IntegerInterval(std::uint32_t lowest, std::uint32_t highest) : low(lowest), high(highest) {}

  [[nodiscard]] GBUF_INLINE bool decided() const { return low == high; }
  /// For one that is decided.
  GBUF_INLINE explicit operator std::uint32_t() const { return low; }

  friend GBUF_INLINE Self operator+(Self a, Self b) { return {a.low + b.low, a.high + b.high}; }
  friend GBUF_INLINE Self operator<<(Self a, int bits) { return {a.low << bits, a.high << bits}; }
  friend GBUF_INLINE Self operator>>(Self a, int bits) { return {a.low >> bits, a.high >> bits}; }
  friend GBUF_INLINE Self operator&(Self a, std::uint32_t mask) {
    const bool low_bits = (mask & (mask + 1)) == 0 && (a.low & ~mask) == (a.high & ~mask);
    return a.decided() || low_bits ? Self{a.low & mask, a.high & mask} : Self{0, mask};
  }
  friend GBUF_INLINE Undecided operator<(Self a, Self b) { return {a.low < b.high, a.high >= b.low}; }
  friend GBUF_INLINE Undecided operator==(Self a, std::uint32_t b) {
    return {a.low <= b && b <= a.high, a.low != b || a.high != b};
  }
  friend GBUF_INLINE Self select(Undecided mask, Self a, Self b) {
    if (mask.can_be_true && mask.can_be_false)
      return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
    return mask.can_be_true ? a : b;
  }
};

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
