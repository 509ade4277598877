#include "batches.hpp"

namespace gbuf {
namespace {

template <class Value, class Float>
PlanesFor<Value> next_planes(Float*& memory, std::uint32_t count) {
  PlanesFor<Value> planes{};
  for_each_leaf(
      [&]<class Element>(BasicPlane<Element>& plane) {
        plane = BasicPlane<Element>::strided(
            reinterpret_cast<std::conditional_t<std::is_const_v<Float>, const Element, Element>*>(memory), 4);
        memory += count;
      },
      planes);
  return planes;
}

template <class Body, class R, class... Params>
Batch batch_of(const Formula<Body, detail::Signature<R, Params...>>& formula) {
  static const Formula<Body> own = formula;
  return [](const float* inputs, float* outputs, std::uint32_t count, const Options& options) {
    const std::tuple<PlanesFor<Unwrapped<Params>>...> arguments{next_planes<Unwrapped<Params>>(inputs, count)...};
    return std::apply(
        [&](const auto&... planes) {
          return transform(own, {count}, options, next_planes<Unwrapped<R>>(outputs, count), planes...);
        },
        arguments);
  };
}

}  // namespace

std::vector<Batch> batches() {
  std::vector<Batch> all;
  for_each_formula([&](const auto& formula) { all.push_back(batch_of(formula)); });
  return all;
}

std::vector<float> input_planes(const CatalogueEntry& entry, std::uint64_t seed, std::uint32_t count) {
  std::vector<float> planes(entry.input_count * count);
  std::vector<float> row(entry.input_count);
  for (std::uint32_t i = 0; i < count; ++i) {
    make_inputs(entry, seed, i, row.data());
    std::size_t k = 0;
    for (const Column& column : entry.inputs) {
      for (const std::size_t end = k + column.size; k < end; ++k)
        planes[k * count + i] = column.integer ? std::bit_cast<float>(static_cast<std::uint32_t>(row[k])) : row[k];
    }
  }
  return planes;
}

}  // namespace gbuf
