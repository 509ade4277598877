// Two registers as one number. A short formula leaves a core waiting on its own results; on pairs, or pairs of
// pairs, independent operations take turns, and a loop's branches are paid once for all of them.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/lanes.hpp>

namespace gbuf::inline GBUF_ABI::kernel::paired {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define GBUF_PAIRED_1(Result, name, Operand) \
  friend GBUF_INLINE Result name(const Operand& a) { return {name(a.low), name(a.high)}; }
#define GBUF_PAIRED_2(Result, name, Operand)                           \
  friend GBUF_INLINE Result name(const Operand& a, const Operand& b) { \
    return {name(a.low, b.low), name(a.high, b.high)};                 \
  }
#define GBUF_PAIRED_SELECT(Value)                                                             \
  friend GBUF_INLINE Value select(const paired::Mask<T>& m, const Value& a, const Value& b) { \
    return {select(m.low, a.low, b.low), select(m.high, a.high, b.high)};                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

template <Wide T>
struct Float;

template <Wide T>
struct Mask {
  gbuf::Mask<T> low, high;
  GBUF_PAIRED_2(Mask, operator&&, Mask)
  GBUF_PAIRED_1(Mask, operator!, Mask)
  friend GBUF_INLINE bool any(const Mask& m) { return any(m.low) || any(m.high); }
};

template <Wide T>
struct UInt {
  using Number = Float<T>;
  using Half = gbuf::UInt<T>;
  Half low, high;

  UInt() = default;
  GBUF_INLINE UInt(const Half& first, const Half& second) : low(first), high(second) {}
  GBUF_INLINE UInt(std::uint32_t u) : low(u), high(u) {}

  GBUF_PAIRED_2(UInt, operator+, UInt)
  GBUF_PAIRED_2(UInt, operator-, UInt)
  GBUF_PAIRED_2(UInt, operator*, UInt)
  GBUF_PAIRED_2(UInt, operator&, UInt)
  GBUF_PAIRED_2(UInt, operator|, UInt)
  GBUF_PAIRED_2(UInt, lesser, UInt)
  GBUF_PAIRED_2(Mask<T>, operator==, UInt)
  GBUF_PAIRED_2(Mask<T>, operator<, UInt)
  GBUF_PAIRED_SELECT(UInt)
  friend GBUF_INLINE UInt operator<<(const UInt& a, int bits) { return {a.low << bits, a.high << bits}; }
  friend GBUF_INLINE UInt operator>>(const UInt& a, int bits) { return {a.low >> bits, a.high >> bits}; }
};

template <Wide T>
struct Float {
  using UInt = paired::UInt<T>;
  using Mask = paired::Mask<T>;
  using Half = T;
  static constexpr std::size_t width = 2 * T::width;
  T low, high;

  Float() = default;
  GBUF_INLINE Float(const T& first, const T& second) : low(first), high(second) {}
  GBUF_INLINE Float(float x) : low(x), high(x) {}

  static GBUF_INLINE Float from_uint(const UInt& u) { return {T::from_uint(u.low), T::from_uint(u.high)}; }
  static GBUF_INLINE Float from_bits(const UInt& u) { return {T::from_bits(u.low), T::from_bits(u.high)}; }
  static GBUF_INLINE Float gather(const float* table, const UInt& index) {
    return {T::gather(table, index.low), T::gather(table, index.high)};
  }

  GBUF_PAIRED_2(Float, operator+, Float)
  GBUF_PAIRED_2(Float, operator-, Float)
  GBUF_PAIRED_2(Float, operator*, Float)
  GBUF_PAIRED_2(Float, operator/, Float)
  GBUF_PAIRED_2(Float, min_or_second, Float)
  GBUF_PAIRED_2(Float, max_or_second, Float)
  GBUF_PAIRED_2(Mask, operator<, Float)
  GBUF_PAIRED_2(Mask, operator<=, Float)
  GBUF_PAIRED_1(Float, operator-, Float)
  GBUF_PAIRED_1(Float, sqrt, Float)
  GBUF_PAIRED_1(Float, abs, Float)
  GBUF_PAIRED_1(Float, floor, Float)
  GBUF_PAIRED_1(Mask, is_unordered, Float)
  GBUF_PAIRED_1(UInt, truncate, Float)
  GBUF_PAIRED_1(UInt, to_bits, Float)
  GBUF_PAIRED_SELECT(Float)
};

#undef GBUF_PAIRED_1
#undef GBUF_PAIRED_2
#undef GBUF_PAIRED_SELECT

template <class T>
concept Pair = requires { typename T::Half; };

namespace detail {
template <class T, std::size_t Count>
struct Several {
  using Type = T;
};
template <class T, std::size_t Count>
  requires(Count > 1 && T::width >= 8)
struct Several<T, Count> : Several<Float<T>, Count / 2> {};
}  // namespace detail

/// 1, 2 or 4 registers as one number. The narrow paths gain too little by it, and stay as they are.
template <class T, std::size_t Count>
using Several = typename detail::Several<T, Count>::Type;

/// Calls `load(std::type_identity<Register>{}, first_lane)` for each register of a T, and joins the results.
template <class T, class Load>
GBUF_INLINE Vec4<T> load_each(const Load& load, std::size_t lane = 0) {
  if constexpr (Pair<T>) {
    const auto a = load_each<typename T::Half>(load, lane);
    const auto b = load_each<typename T::Half>(load, lane + T::width / 2);
    return {{a.x, b.x}, {a.y, b.y}, {a.z, b.z}, {a.w, b.w}};
  } else {
    return load(std::type_identity<T>{}, lane);
  }
}

/// Calls `store(registers, first_lane)` for each register's share of `value`.
template <class T, class Store>
GBUF_INLINE void store_each(const Vec4<T>& value, const Store& store, std::size_t lane = 0) {
  if constexpr (Pair<T>) {
    using Half = Vec4<typename T::Half>;
    store_each(Half{value.x.low, value.y.low, value.z.low, value.w.low}, store, lane);
    store_each(Half{value.x.high, value.y.high, value.z.high, value.w.high}, store, lane + T::width / 2);
  } else {
    store(value, lane);
  }
}

}  // namespace gbuf::inline GBUF_ABI::kernel::paired

#include <gbuf/macros_on.hpp>
