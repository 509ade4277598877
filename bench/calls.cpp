// Every catalogue formula as a batch, and single calls against GLM's.
#include <benchmark/benchmark.h>

#include "batches/batches.hpp"
#include "packing.hpp"

namespace gbuf::bench {
namespace {

constexpr auto count = static_cast<std::uint32_t>(small.width * small.height);

/// The compiler must finish each call on its own, as for GLM.
template <class From, class Call>
void add_call(const std::string& work, Format from, Format to, Call call) {
  add_workload("call: " + work, small, [=] {
    Workload workload;
    const MutableImageView input = workload.keep(Image(small.width, small.height, from));
    const MutableImageView output = workload.keep(Image(small.width, small.height, to));
    Random random(1);
    for (std::uint32_t i = 0; i < count; ++i) {
      const float3 n = abs(random.unit_vector()) * 0.99f + 0.001f;
      input.store(i % small.width, i / small.width, {n.x, n.y, n.z, random.uniform()});
    }
    workload.inputs = {input};
    workload.outputs = {output};
    workload.ours = [=](const Options&) {
      const auto* values = reinterpret_cast<const From*>(input.data);
      auto* results = reinterpret_cast<decltype(call(From{}))*>(output.data);
      for (std::uint32_t i = 0; i < count; ++i) {
        results[i] = call(values[i]);
        benchmark::ClobberMemory();
      }
    };
    if (!peers::glm_single_calls().contains(work)) return workload;
    workload.peers.push_back({"GLM", [=, loop = peers::glm_single_calls().at(work)] {
                                const std::array<void*, 2> arrays{input.data, output.data};
                                loop(arrays.data(), &arrays[1], count);
                              }});
    return workload;
  });
}

template <Format F, class Value>
void add_texel_calls(const std::string& name) {
  constexpr Format floats = kernel::float_format<component_count<Value>>;
  add_call<Value>(
      "store " + name + " interleaved", floats, F, [](const Value& value) { return store_packed<F>(value); });
  add_call<Packed<F>>("load " + name + " interleaved", F, floats, [](Packed<F> texel) {
    const float4 value = load_packed<F>(texel);
    return make_vec<component_count<Value>>([&](auto c) { return field(value, c); });
  });
}

}  // namespace

void add_formula_workloads() {
  std::size_t index = 0;
  for (const CatalogueEntry& entry : catalogue()) {
    add_workload("batch: " + entry.name, small, [entry, batch = batches()[index++]] {
      Workload workload;
      const std::vector<float> planes = input_planes(entry, 1, count);
      const MutableImageView input = workload.keep(
          Image(count, static_cast<std::uint32_t>(entry.input_count), Format::r32_float));
      const MutableImageView output = workload.keep(
          Image(count, static_cast<std::uint32_t>(entry.output_count), Format::r32_float));
      std::memcpy(input.data, planes.data(), 4 * planes.size());
      for (std::uint32_t row = 0; row < input.height; ++row) workload.inputs.push_back(input.cropped(0, row, count, 1));
      for (std::uint32_t row = 0; row < output.height; ++row)
        workload.outputs.push_back(output.cropped(0, row, count, 1));
      workload.ours = [=](const Options& options) {
        batch(reinterpret_cast<const float*>(input.data), reinterpret_cast<float*>(output.data), count, options)
            .value();
      };
      return workload;
    });
  }
}

void add_single_calls() {
  add_texel_calls<Format::rgba8_unorm, float4>("rgba8");
  add_texel_calls<Format::rgba8_srgb, float4>("srgb8");
  add_texel_calls<Format::rgb10a2_unorm, float4>("rgb10a2");
  add_texel_calls<Format::rgba16_unorm, float4>("rgba16");
  add_texel_calls<Format::rgba16_float, float4>("rgba16f");
  add_texel_calls<Format::rg11b10_float, float3>("rg11b10f");
  constexpr Format target = Format::rgb10a2_unorm;
  add_call<float3>("encode normal from_software", Format::rgb32_float, target, [](const float3& normal) {
    const float3 stored = from_software::encode_normal(normal);
    return store_packed<target>({stored.x, stored.y, stored.z, 0});
  });
  add_call<std::uint32_t>("decode normal from_software", target, Format::rgb32_float,
      [](std::uint32_t texel) { return from_software::decode_normal(load_packed<target>(texel).xyz()); });
}

}  // namespace gbuf::bench
