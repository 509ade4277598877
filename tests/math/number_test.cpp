#include <cmath>
#include <gbuf/games/from_software.hpp>
#include <gbuf/verify/vectors.hpp>

#include "support/catch.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

using F = Scalar<float>;
constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float no_number = std::numeric_limits<float>::quiet_NaN();
constexpr std::array specials{
    0.0f, -0.0f, 1.0f, -1.0f, 0.1f, 3.0f, 1e-45f, 1e-38f, 3e38f, -3e38f, inf, -inf, no_number};

constexpr std::array<float, 11> every_operation(float a, float b) {
  return {(F(a) + b).value, (F(a) - b).value, (F(a) * b).value, (F(a) / b).value, gbuf::min(a, b), gbuf::max(a, b),
      gbuf::sqrt(a), gbuf::floor(a), gbuf::exp2(a), gbuf::log2(a), gbuf::pow(a, b)};
}

constexpr auto all_pairs() {
  std::array<std::array<float, 11>, specials.size() * specials.size()> results{};
  for (std::size_t i = 0; i < results.size(); ++i)
    results[i] = every_operation(specials[i / specials.size()], specials[i % specials.size()]);
  return results;
}

}  // namespace

static_assert(saturate(no_number) == 0 && gbuf::min(no_number, 1.0f) == 1 && gbuf::max(1.0f, no_number) == 1);
static_assert(gbuf::exp2(10.0f) == 1024 && gbuf::log2(0.125f) == -3 && gbuf::log2(0.0f) == -inf &&
              gbuf::exp2(-inf) == 0 && gbuf::exp2(128.0f) == inf);
static_assert(to_uint(F(no_number)) == 0 && to_uint(F(-1.5f)) == 0 && to_uint(F(2.9f)) == 2);

TEST_CASE("Constant evaluation follows IEEE 754 for zeros, denormals, overflow, Inf and NaN") {
  constexpr auto folded = all_pairs();
  const auto computed = all_pairs();
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const volatile float a = specials[i / specials.size()];
    const auto hardware = every_operation(a, specials[i % specials.size()]);
    for (std::size_t op = 0; op < hardware.size(); ++op) {
      CAPTURE(i, op);
      REQUIRE((same_bits(folded[i][op], hardware[op]) && same_bits(computed[i][op], hardware[op])));
    }
  }
}

TEST_CASE("The constant square root is correctly rounded, and floor equals the C library's") {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const float x = from_bits(random.bits());
    const double wide = std::abs(double{random.uniform()} * x);
    REQUIRE(same_bits(static_cast<float>(detail::folded::sqrt(x)), std::sqrt(x)));
    REQUIRE(same_bits(gbuf::floor(x), std::floor(x)));
    if (std::isfinite(wide)) REQUIRE(detail::folded::sqrt(wide) == std::sqrt(wide));
  }
}

TEST_CASE("exp2 and log2 keep their stated accuracy") {
  Random random(2);
  double4 worst{};
  for (int i = 0; i < 200000; ++i) {
    const float power = random.uniform(-126, 127.99f);
    const float x = i % 2 == 0 ? random.uniform(0.5f, 2) : std::exp2(power);
    const auto error = [](double value, double exact) {
      return exact == 0 ? std::abs(value) : std::abs(value / exact - 1);
    };
    worst = max(
        worst, double4{error(gbuf::exp2(power), std::exp2(double{power})), error(gbuf::log2(x), std::log2(double{x})),
                   error(gbuf::exp2(double{power}), std::exp2(double{power})),
                   error(gbuf::log2(double{x}), std::log2(double{x}))});
  }
  CAPTURE(worst);
  CHECK((worst.x <= 0x1p-23 && worst.y <= 0x1p-22 && worst.z < 1e-15 && worst.w < 1e-15));
}

TEST_CASE("A formula computes in the widest type among its arguments, with the shader's float constants") {
  STATIC_REQUIRE(std::is_same_v<decltype(from_software::directional_roughness(0.5f, 1)), float>);
  STATIC_REQUIRE(std::is_same_v<decltype(from_software::glow(float3{}, 1.0)), double3>);
  CHECK(from_software::roughness(1.0) == 1 - double{0.95f});
}

TEST_CASE("Other libraries' vectors go in and out") {
  struct Aggregate {
    float x, y, z;
  };
  struct Constructed {
    float x, y, z;
    Constructed(float a, float b, float c) : x(a), y(b), z(c) {}
  };
  const Constructed stored = from_software::encode_normal(Aggregate{0, 1, 0});
  const Aggregate normal = from_software::decode_normal(stored);
  CHECK(to_vec(normal) == from_software::decode_normal(from_software::encode_normal({0, 1, 0})));
}
