// Stores, loads and blends in real render targets.
#include <gbuf/verify/compare.hpp>
#include <iostream>

#include "setup.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

constexpr std::array tested_formats{Format::rgba8_unorm, Format::rgba8_srgb, Format::bgra8_unorm, Format::bgra8_srgb,
    Format::rg8_unorm, Format::rgb10a2_unorm, Format::rgba16_unorm, Format::rgba16_float, Format::rg16_float,
    Format::rg11b10_float, Format::rgba8_snorm, Format::rgba16_snorm};

Image blank(Format format) { return {test_extent().width, test_extent().height, format}; }

/// What the GPU stores of what it loads.
Image copy_on_gpu(const ImageView& from, Format format) {
  static const vulkan::Spirv copy = vulkan::compile_fragment("", "outputs[0] = LOAD(0);\n", 1, 1, false);
  Image to = blank(format);
  vulkan::draw({.fragment = copy, .textures = {from}, .targets = {to}});
  return to;
}

/// How many steps a stored code lies outside its legal range.
std::uint32_t steps_outside(Storage storage, std::uint32_t code, const CodeRange& legal) {
  if (is_snorm(storage) && code == 1U << (bits_of(storage) - 1)) ++code;  // both are -1
  return (code_steps(storage, code, legal.lowest) + code_steps(storage, code, legal.highest) -
             code_steps(storage, legal.lowest, legal.highest)) /
         2;
}

/// Lavapipe's sRGB stores miss by more than a code. That breaks the rules, so the allowance stays in this test.
std::uint32_t allowed_steps(Storage storage) {
  return vulkan::device_info().lavapipe && storage == Storage::srgb8 ? 1 : 0;
}

/// `stored` must be legal for these shader outputs and, on NVIDIA, be the very bytes that every CPU path writes.
void check_stores(const ImageView& outputs, const Image& stored) {
  const ImageView actual = stored;
  const FormatInfo& format = info_of(actual.format);
  CAPTURE(format.name);
  std::size_t illegal = 0;
  for (std::uint32_t y = 0; y < actual.height; ++y) {
    for (std::uint32_t x = 0; x < actual.width; ++x) {
      const float4 value = outputs.load(x, y);
      const uint4 codes = actual.codes(x, y);
      for (std::size_t c = 0; c < 4 && format.has(c); ++c) {
        const Storage storage = format.channels[c].storage;
        illegal += !is_integer(storage) && steps_outside(storage, at(codes, c),
                                               store_bounds(storage, IntervalV(at(value, c)))) > allowed_steps(storage)
                       ? 1U
                       : 0U;
      }
    }
  }
  CHECK(illegal == 0);
  if (!vulkan::device_info().nvidia) return;
  for (const Path path : supported_paths()) {
    Image modelled = blank(actual.format);
    REQUIRE(convert(outputs, modelled, {.device = Device::nvidia, .path = path}));
    CAPTURE(name_of(path));
    CHECK(std::memcmp(modelled.bytes().data(), stored.bytes().data(), stored.bytes().size()) == 0);
  }
}

/// Draws `function(surface)` or `function(surface, coverage)` for one random surface per pixel.
template <class G>
struct SurfaceDraw {
  std::vector<Surface<G>> surfaces = random_surfaces<G>(test_rows(), 3);
  std::vector<float> coverage;
  std::vector<float> inputs;
  vulkan::Spirv shader;

  SurfaceDraw(const std::string& function, bool decal, bool hlsl) {
    Random random(4);
    for (const Surface<G>& surface : surfaces) {
      for_each_leaf([&](auto number) { inputs.push_back(static_cast<float>(number)); }, surface);
      inputs.push_back(coverage.emplace_back(saturate(random.uniform(-0.05f, 1.05f))));
      inputs.resize((inputs.size() + 3) / 4 * 4);
    }
    const std::string library = vulkan::committed_shaders(hlsl);
    const std::string name = shader_name(G::name) + "_" + function;
    const auto [result, parameters] = declaration_of(library, name);
    std::vector<Column> columns;
    flat::add_columns<Surface<G>>(columns, "surface", {});
    if (decal) flat::add_columns<float>(columns, "coverage", {});
    std::size_t next = 0;
    std::string body = std::regex_replace(parameters, std::regex(","), ";") + ";\nint first = (pixel.y * " +
                       to_text(test_extent().width) + " + pixel.x) * " + to_text(inputs.size() / test_rows() / 4) +
                       ";\n";
    body += assign_columns(
        columns, [&] { return ++next, "inputs[first + " + to_text((next - 1) / 4) + "]." + "xyzw"[(next - 1) % 4]; });
    body += result + " result = " + name + (decal ? "(surface, coverage);\n" : "(surface);\n");
    for (std::size_t t = 0; t < target_count<G>; ++t)
      body += (info_of(G::formats[t]).holds_integers() ? "integers[" : "outputs[") + to_text(t) + "] = result.rt" +
              to_text(t) + ";\n";
    shader = vulkan::compile_fragment(library, body, 0, target_count<G>, hlsl, G::formats);
  }

  void into(Frame<G>& frame, std::size_t blended = 0) const {
    vulkan::draw({.fragment = shader,
        .inputs = std::as_bytes(std::span(inputs)),
        .targets = {frame.targets.begin(), frame.targets.end()},
        .blended_targets = blended});
  }

  [[nodiscard]] Frame<G> outputs() const {
    Frame<G> floats;
    for (std::size_t t = 0; t < target_count<G>; ++t)
      floats.targets[t] = blank(info_of(G::formats[t]).holds_integers() ? Format::rgba32_uint : Format::rgba32_float);
    into(floats);
    return floats;
  }
};

/// The most steps between what the GPU blended and what the device model makes of the same shader outputs.
template <Format F>
std::uint32_t worst_blend_steps(const ImageView& outputs, const ImageView& before, const ImageView& after) {
  using V = Vec4<Scalar<float>>;
  constexpr Storage storage = info_of(F).channels[0].storage;
  std::uint32_t worst = 0;
  for (std::uint32_t i = 0; i < test_rows(); ++i) {
    const uint2 p{i % test_extent().width, i / test_extent().width};
    const V mixed = blend_colour<F>(number_cast<V>(outputs.load(p.x, p.y)),
        number_cast<V>(before.load(p.x, p.y, gpu_device())), storage, gpu_device());
    const uint4 expected = to_codes<F>(mixed, gpu_device());
    const uint4 actual = after.codes(p.x, p.y);
    for_each_leaf([&](std::uint32_t a, std::uint32_t b) { worst = std::max(worst, code_steps(storage, a, b)); },
        expected, actual);
  }
  return worst;
}

}  // namespace

TEST_CASE("A render target stores given shader outputs as the device model says") {
  Image outputs = blank(Format::rgba32_float);
  Random random(1);
  const auto value = [&](std::uint32_t y) {
    return y % 2 == 0 ? random.uniform(y % 8 == 0 ? -1.02f : -0.02f, 1.02f)
                      : std::exp2(random.uniform(-26, 17)) * (y % 4 == 1 ? 1.0f : -1.0f);
  };
  for (std::uint32_t y = 0; y < test_extent().height; ++y) {
    for (std::uint32_t x = 0; x < test_extent().width; ++x)
      outputs.view().store(x, y, {value(y), value(y), value(y), value(y)});
  }
  for (const Format format : tested_formats) check_stores(outputs, copy_on_gpu(outputs, format));
}

TEST_CASE("A render target stores both sides of each threshold as the device model says") {
  for (const Format format : tested_formats) {
    Image outputs = blank(Format::rgba32_float);
    for (std::uint32_t i = 0; i < test_rows(); ++i) {
      float4 value{};
      for (std::size_t c = 0; c < info_of(format).channel_count(); ++c) {
        const ChannelInfo channel = info_of(format).channels[c];
        std::uint32_t below = 0;
        for (std::uint32_t bit = 1U << 30U; bit != 0; bit >>= 1U) {  // the last float below the code
          if ((below | bit) < 0x7F800000 && to_code(channel.storage, Scalar(from_bits(below | bit)), gpu_device()) <
                                                ((i / 2) & (channel.mask() >> (is_snorm(channel.storage) ? 1 : 0))))
            below |= bit;
        }
        at(value, c) = from_bits(below + i % 2) * (is_snorm(channel.storage) && c % 2 == 1 ? -1.0f : 1.0f);
      }
      outputs.view().store(i % test_extent().width, i / test_extent().width, value);
    }
    check_stores(outputs, copy_on_gpu(outputs, format));
  }
}

TEST_CASE("A shader loads every code as the device model says") {
  std::vector<Format> formats(tested_formats.begin(), tested_formats.end());
  formats.push_back(Format::rgb9e5_float);
  for (const Format format : formats) {
    Image codes = blank(format);
    for (std::uint32_t i = 0; i < test_rows(); ++i) {
      uint4 texel{};
      for (std::size_t c = 0; c < 4; ++c) {
        const ChannelInfo channel = info_of(format).channels[c];
        at(texel, c) = (i * 11 + static_cast<std::uint32_t>(c)) & channel.mask();
      }
      codes.view().set_codes(i % test_extent().width, i / test_extent().width, texel);
    }
    const Image loaded = copy_on_gpu(codes, Format::rgba32_float);
    // Lavapipe's curve is off by up to 2.5%, and it loads UNORM by a reciprocal multiply.
    const bool srgb = info_of(format).channels[0].storage == Storage::srgb8;
    const double tolerance = vulkan::device_info().nvidia ? 0 : srgb ? 0.026 : 0x1p-23;
    std::size_t wrong = 0;
    for (std::uint32_t i = 0; i < test_rows(); ++i) {
      const uint2 p{i % test_extent().width, i / test_extent().width};
      const float4 expected = codes.view().load(p.x, p.y, gpu_device());
      const float4 actual = loaded.view().load(p.x, p.y);
      for_each_leaf(
          [&](float a, float e) { wrong += same_bits(a, e) || std::abs(a - e) <= tolerance * std::abs(e) ? 0U : 1U; },
          actual, expected);
    }
    CAPTURE(name_of(format));
    CHECK(wrong == 0);
  }
}

TEMPLATE_TEST_CASE("A generated encode writes legal outputs and the device's bytes", "", Sekiro, EldenRing, Gta5,
    Gta5Twiddled, RidersRepublic, Skate, ForzaHorizon6, Bevy, UnityUrp, UnityUrpAccurate) {
  using G = TestType;
  const SurfaceDraw<G> pass(
      std::is_same_v<G, Gta5Twiddled> ? "encode_twiddled" : "encode", false, GENERATE(false, true));
  const Frame<G> outputs = pass.outputs();
  std::size_t outside = 0;
  for (std::uint32_t i = 0; i < test_rows(); ++i) {
    const auto legal = encode_targets<G, IntervalV>(number_cast<SurfaceOf<G, IntervalV>>(pass.surfaces[i]));
    unroll<target_count<G>>([&](auto t) {
      const uint4 codes = outputs.targets[t].view().codes(i % test_extent().width, i / test_extent().width);
      for_each_leaf(
          [&](const auto& range, std::uint32_t code) {
            if constexpr (info_of(G::formats[t]).holds_integers())
              outside += range.low <= code && code <= range.high ? 0U : 1U;
            else outside += range.bounded() && range.contains(from_bits(code)) ? 0U : 1U;
          },
          field(legal, t), codes);
    });
  }
  CHECK(outside == 0);
  Frame<G> frame(test_extent().width, test_extent().height);
  pass.into(frame);
  for (std::size_t t = 0; t < target_count<G>; ++t) check_stores(outputs.targets[t], frame.targets[t]);

  Frame<G> ours(test_extent().width, test_extent().height);
  REQUIRE(encode<G>(interleaved(pass.surfaces), ours, {.device = gpu_device()}));
  std::size_t differing = 0;
  for (const LaneDifference& lane : compare<G>(ours, frame).lanes) {
    CAPTURE(lane.lane);
    if (lane.lane.contains('[') && !std::is_same_v<G, RidersRepublic>) CHECK(lane.worst_steps <= 1);
    differing += lane.differing;
  }
  if (vulkan::device_info().nvidia)
    std::cout << G::name << ": " << differing << " lanes of " << test_rows() << " pixels are not the CPU's bytes\n";
}

TEMPLATE_TEST_CASE("A generated decal blends like blend_decal", "", Sekiro, EldenRing, Gta5) {
  using G = TestType;
  const SurfaceDraw<G> pass("encode_decal", true, GENERATE(false, true));
  const Frame<G> before = random_frame<G>(test_extent(), 5);
  Frame<G> after = before;
  pass.into(after, G::decal_targets);
  const Frame<G> outputs = pass.outputs();
  // Another GPU may round the source, its alpha and the result to the target's precision.
  const std::uint32_t steps = vulkan::device_info().nvidia ? 1 : 2;
  unroll<G::decal_targets>([&](auto t) {
    const bool exact = vulkan::device_info().nvidia && info_of(G::formats[t]).channels[0].storage < Storage::srgb8;
    CHECK(worst_blend_steps<G::formats[t]>(outputs.targets[t], before.targets[t], after.targets[t]) <=
          (exact ? 0 : steps));
  });
  // From surfaces, a lane with a square root may differ by a step before it is blended.
  for (const Path path : supported_paths()) {
    Frame<G> expected = before;
    REQUIRE(
        blend_decal<G>(expected, interleaved(pass.surfaces), pass.coverage, {.device = gpu_device(), .path = path}));
    const ComparisonReport report = compare<G>(expected, after, steps);
    REQUIRE(!report.error);
    for (const LaneDifference& lane : report.lanes) {
      CAPTURE(lane.lane);
      CHECK(lane.worst_steps <= steps);  // a blend treats an index as any other number
      const bool masked = lane.lane.contains(".a ") || lane.lane >= target_name(G::decal_targets);
      if (masked) CHECK(lane.worst_steps == 0);
    }
  }
}
