// The contract on the scalar, double, SIMD and interval types, and in constant evaluation. The GPU tests run the
// tracer's text.
#include "support/contract.hpp"

#include <gbuf/frame/batch.hpp>

#include "support/catch.hpp"

using namespace gbuf;
using namespace gbuf::test;
using contract::Case;

namespace {

constexpr contract::Outcome<float> single_call(const Case& c) {
  return contract::apply(c.row, c.a, c.b, c.c, c.u, c.v);
}

const std::vector<Case>& cases() {
  static const std::vector<Case> all = contract::cases(20003, true);
  return all;
}

template <Rules R>
bool is_inside_bounds(const Case& c) {
  const auto range = bounds<R>(contract::apply, c.row, c.a, c.b, c.c, c.u, c.v);
  const auto outcome = single_call(c);
  return range.real.contains(outcome.real) && range.whole.low <= outcome.whole && outcome.whole <= range.whole.high;
}

template <class Element>
BasicPlane<Element> column(const Element& first) {
  return BasicPlane<Element>::strided(&first, sizeof(Case));
}

}  // namespace

TEST_CASE("Each operation has its stated meaning on a scalar, and lies inside its bounds") {
  for (const Case& c : cases()) {
    const contract::Meaning meaning = contract::meanings(c)[c.row];
    const auto outcome = single_call(c);
    CAPTURE(meaning.operation, c.a, c.b, c.c, c.u, c.v, outcome.real, outcome.whole);
    const float expected = meaning.outcome.real;
    if (!meaning.near) REQUIRE(same_bits(outcome, meaning.outcome));
    else if (std::isnormal(c.a) && std::isnormal(2 * expected))
      REQUIRE(within(outcome.real, expected, 1e-5 * std::abs(expected)));
    REQUIRE((is_inside_bounds<Rules::d3d>(c) && is_inside_bounds<Rules::vulkan>(c)));
  }
}

TEST_CASE("Each operation in double lies inside the float's bounds") {
  for (const Case& c : contract::cases(5000, false)) {
    const auto range = bounds<Rules::vulkan>(contract::apply, c.row, c.a, c.b, c.c, c.u, c.v);
    const auto outcome = contract::apply(c.row, double{c.a}, c.b, c.c, c.u, c.v);
    CAPTURE(contract::meanings(c)[c.row].operation, c.a, c.b, c.c, outcome.real, outcome.whole);
    REQUIRE(
        (range.real.contains(outcome.real) && range.whole.low <= outcome.whole && outcome.whole <= range.whole.high));
  }
}

TEST_CASE("Each operation gives the scalar's bits on every path") {
  const Path path = GENERATE(from_range(supported_paths()));
  const Case& first = cases()[0];
  std::vector<contract::Outcome<float>> outcomes(cases().size());
  REQUIRE(
      transform(contract::apply, {static_cast<std::uint32_t>(outcomes.size())}, {.path = path}, interleaved(outcomes),
          column(first.row), column(first.a), column(first.b), column(first.c), column(first.u), column(first.v)));
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Case& c = cases()[i];
    CAPTURE(name_of(path), contract::meanings(c)[c.row].operation, c.a, c.b, c.c, c.u, c.v);
    REQUIRE(same_bits(outcomes[i], single_call(c)));
  }
}

TEST_CASE("Each operation gives the scalar's bits in constant evaluation") {
  constexpr std::size_t rows = 69;
  REQUIRE(contract::meanings({}).size() == rows);
  unroll<rows>([](auto row) {
    static constexpr Case c{row, 3e9f, -0.3f, 1.7f, 0x80000001U, 77};
    constexpr auto folded = single_call(c);
    const volatile std::uint32_t unknown = row;
    CHECK(same_bits(folded, single_call({unknown, c.a, c.b, c.c, c.u, c.v})));
  });
}
