// Every operation that a formula may use, as docs/formulas.md lists them, beside its meaning in plain C++.
#pragma once

#include <bit>
#include <cmath>
#include <gbuf/verify/vectors.hpp>

// Over the floats a, b and c, and the integers u and v. A NEAR row is an approximation.
// clang-format off
#define CONTRACT(REAL, NEAR, WHOLE, MASK) \
  REAL(a + b, a + b) \
  REAL(a - b, a - b) \
  REAL(a * b, a * b) \
  REAL(a / b, a / b) \
  REAL(-a, -a) \
  REAL(2.5f / a - 0.5f, 2.5f / a - 0.5f) \
  REAL(mad(a, b, c), exact_fma(a, b, c)) \
  REAL(-(a * b), -rounded(a * b)) \
  REAL(-mad(a, 1.0f, -b), -rounded(a - b)) \
  REAL(lerp(a, b, c), a + rounded(c * (b - a))) \
  REAL(abs(a), std::abs(a)) \
  REAL(floor(a), std::floor(a)) \
  REAL(frac(a), a - std::floor(a)) \
  REAL(sqrt(a), std::sqrt(a)) \
  REAL(rsqrt(a), 1 / std::sqrt(a)) \
  REAL(min(a, b), a < b || std::isnan(b) ? a : b) \
  REAL(max(a, b), a > b || std::isnan(b) ? a : b) \
  REAL(max_or_second(a, max(b, 0.5f)), a > 0.5f && !(a <= b) ? a : b > 0.5f ? b : 0.5f) \
  REAL(saturate(a), a > 0 ? std::min(a, 1.0f) : 0) \
  REAL(select(a < b, c, a), a < b ? c : a) \
  REAL(dot(Vec3<T>{a, b, c}, Vec3<T>{c, a, b}), rounded(a* c) + rounded(b * a) + rounded(c * b)) \
  REAL(cross(Vec3<T>{a, b, c}, Vec3<T>{c, c, b}).x, rounded(b* b) - rounded(c * c)) \
  REAL(normalize(Vec2<T>{a, b}).y, b * (1 / std::sqrt(rounded(a * a) + rounded(b * b)))) \
  REAL(max(Vec2<T>{a, b} * c, 0.25f).y, b* c > 0.25f ? b * c : 0.25f) \
  REAL(T::from_uint(u), static_cast<float>(u)) \
  REAL(T::from_int(u), static_cast<float>(static_cast<std::int32_t>(u))) \
  REAL(T::from_bits(u), std::bit_cast<float>(u)) \
  NEAR(exp2(a), std::exp2(a)) \
  NEAR(log2(a), std::log2(a)) \
  NEAR(pow(abs(a), saturate(b)), std::pow(std::abs(a), b > 0 ? std::min(b, 1.0f) : 0)) \
  WHOLE(u + v, u + v) \
  WHOLE(u - v, u - v) \
  WHOLE(u * v, u * v) \
  WHOLE(u & v, u & v) \
  WHOLE(u | v, u | v) \
  WHOLE(u ^ v, u ^ v) \
  WHOLE(~u, ~u) \
  WHOLE(u << 7, u << 7U) \
  WHOLE(u >> 7, u >> 7U) \
  WHOLE((5U - u) & (v | 0xF0U), (5U - u) & (v | 0xF0U)) \
  WHOLE(min(u, v), std::min(u, v)) \
  WHOLE(max(u, v), std::max(u, v)) \
  WHOLE(select(u < v, u, ~v), u < v ? u : ~v) \
  WHOLE(to_uint(a), saturated(a, 0x1.fffffep30)) \
  WHOLE(to_uint(a, 255.0f), saturated(a, 255)) \
  WHOLE(truncate(a), saturated(a, 0x1p32 - 1)) \
  WHOLE(truncate(a * b), saturated(a * b, 0x1p32 - 1)) \
  WHOLE(truncate(sqrt(abs(a))) * 3U ^ v, saturated(std::sqrt(std::abs(a)), 0x1p32 - 1) * 3U ^ v) \
  WHOLE(to_bits(a), std::bit_cast<std::uint32_t>(a)) \
  MASK(a < b) MASK(a <= b) MASK(a > b) MASK(a >= b) MASK(a == b) MASK(a != b) MASK(0.5f > a) MASK(a != 1.0f) \
  MASK(u < v) MASK(u <= v) MASK(u > v) MASK(u >= v) MASK(u == v) MASK(u != v) MASK(u < 0x80000000U) \
  MASK(a < b && u < v) MASK(a < b || u < v) \
  MASK(!(a < b)) MASK((a < b || b < c) && u < v) MASK(is_nan(a))
// clang-format on

namespace contract {

using gbuf::Vec2, gbuf::Vec3;

template <class T>
struct Outcome {
  static constexpr std::string_view name = "contract::Outcome";
  T real;
  gbuf::UInt<T> whole;
  GBUF_FIELDS(real, whole)
};

// NOLINTBEGIN(bugprone-macro-parentheses, readability-function-cognitive-complexity)
#define CONTRACT_REAL(operation, ...) outcome.real = select(row == next++, operation, outcome.real);
#define CONTRACT_WHOLE(operation, ...) outcome.whole = select(row == next++, operation, outcome.whole);
#define CONTRACT_MASK(operation) CONTRACT_WHOLE(select(operation, gbuf::UInt<T>(1U), gbuf::UInt<T>(0U)), )
GBUF_FORMULA(Outcome<T>, apply,
    (const gbuf::UInt<T>& row, const T& a, const T& b, const T& c, const gbuf::UInt<T>& u, const gbuf::UInt<T>& v),
    general, "One row of the contract.") {
  Outcome<T> outcome{0.0f, 0U};
  std::uint32_t next = 0;
  CONTRACT(CONTRACT_REAL, CONTRACT_REAL, CONTRACT_WHOLE, CONTRACT_MASK)
  return outcome;
}

struct Case {
  std::uint32_t row;
  float a, b, c;
  std::uint32_t u, v;
};

struct Meaning {
  const char* operation;
  Outcome<float> outcome;
  bool near = false;
};

inline float exact_fma(float a, float b, float c) {
#ifdef __MINGW32__  // its std::fma rounds more than once
  return static_cast<float>(static_cast<long double>(a) * b + c);
#else
  return std::fma(a, b, c);
#endif
}

inline float rounded(float product) {
  const volatile float unfused = product;
  return unfused;
}
inline std::uint32_t saturated(double x, double largest) {
  return x > 0 ? static_cast<std::uint32_t>(std::min(x, largest)) : 0;
}
inline bool is_nan(float x) { return std::isnan(x); }

inline std::vector<Meaning> meanings(const Case& given) {
  const auto [row, a, b, c, u, v] = given;
#define MEANING_REAL(operation, meaning) {#operation, {meaning, 0}},
#define MEANING_NEAR(operation, meaning) {#operation, {meaning, 0}, true},
#define MEANING_WHOLE(operation, meaning) {#operation, {0, meaning}},
#define MEANING_MASK(operation) {#operation, {0, (operation) ? 1U : 0U}},
  return {CONTRACT(MEANING_REAL, MEANING_NEAR, MEANING_WHOLE, MEANING_MASK)};
}
// NOLINTEND(bugprone-macro-parentheses, readability-function-cognitive-complexity)

/// Seeded. With `specials`, a quarter of the floats are zeros, denormals, huge, infinite or NaN.
inline std::vector<Case> cases(std::size_t count, bool specials) {
  constexpr std::array special{0x00000000U, 0x80000000U, 0x00000001U, 0x7F7FFFFFU, 0x7F800000U, 0xFF800000U,
      0x7FC00000U, 0x4F000000U, 0x4F800000U, 0x3F800000U};
  gbuf::Random random(11);
  const auto real = [&] {
    if (specials && random.bits() % 4 == 0) return std::bit_cast<float>(special[random.bits() % special.size()]);
    return random.uniform(-1, 2) * (random.bits() % 2 == 0 ? 1 : std::exp2(random.uniform(-10, 34)));
  };
  const auto whole = [&] {
    return random.bits() % 4 == 0 ? (random.bits() % 4 << 30U) - random.bits() % 2 : random.bits();
  };
  const std::size_t rows = meanings({}).size();
  std::vector<Case> all;
  for (std::size_t i = 0; i < count; ++i) {
    Case& made = all.emplace_back(Case{static_cast<std::uint32_t>(i % rows), real(), real(), real(), whole(), whole()});
    if (random.bits() % 8 == 0) made = {made.row, made.a, made.a, made.c, made.u, made.u};
  }
  return all;
}

}  // namespace contract
