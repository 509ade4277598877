#include "batches/batches.hpp"
#include "support/catch.hpp"

using namespace gbuf;
using namespace gbuf::test;

TEST_CASE("Every formula gives the single call's bits on every path, for special values too") {
  constexpr std::uint32_t count = 1003;
  constexpr std::array specials{0x00000000U, 0x80000000U, 0x7F800000U, 0xFF800000U, 0x7FC00000U, 0x00000001U,
      0x7F7FFFFFU, 0xBF800000U, 0x3F800001U};
  const std::vector<CatalogueEntry> entries = catalogue();
  const std::vector<Batch> all = batches();
  Random random(5);
  for (std::size_t e = 0; e < entries.size(); ++e) {
    const CatalogueEntry& entry = entries[e];
    const auto integers = [](const std::vector<Column>& columns) {
      std::vector<bool> flags;
      for (const Column& column : columns) flags.insert(flags.end(), column.size, column.integer);
      return flags;
    };
    const std::vector<bool> integer_in = integers(entry.inputs);
    const std::vector<bool> integer_out = integers(entry.outputs);
    const auto number = [](float stored, bool integer) { return integer ? static_cast<float>(bits(stored)) : stored; };

    std::vector<float> inputs = input_planes(entry, 5, count);
    std::vector<float> expected(count * entry.output_count);
    std::vector<float> row(entry.input_count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t spoilt = random.bits() % entry.input_count;
      if (i % 3 == 2 && !integer_in[spoilt])
        inputs[spoilt * count + i] = from_bits(specials[random.bits() % specials.size()]);
      for (std::size_t k = 0; k < row.size(); ++k) row[k] = number(inputs[k * count + i], integer_in[k]);
      entry.value(row.data(), &expected[i * entry.output_count]);
    }
    for (const Path path : supported_paths()) {
      std::vector<float> outputs(expected.size(), -7);
      REQUIRE(all[e](inputs.data(), outputs.data(), count, {.path = path}));
      std::size_t different = 0;
      for (std::size_t i = 0; i < outputs.size(); ++i)
        different += same_bits(number(outputs[i], integer_out[i / count]),
                         expected[i % count * entry.output_count + i / count])
                         ? 0U
                         : 1U;
      CAPTURE(entry.name, name_of(path));
      CHECK(different == 0);
    }
  }
}
