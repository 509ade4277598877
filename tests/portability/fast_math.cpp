// Built with -ffast-math: stores and loads stay exact, on every path, and formulas stay inside Direct3D's bounds.
#include <gbuf/frame/batch.hpp>
#include <gbuf/games/rage.hpp>
#include <gbuf/verify/interval.hpp>

using namespace gbuf;

namespace {

constexpr std::uint32_t count = 200;

/// Constant evaluation is beyond the reach of -ffast-math.
template <Format F>
bool converts_exactly(const Options& options) {
  static constexpr auto cases = [] {
    std::array<std::tuple<float, Packed<F>, float>, count> all{};
    constexpr std::array specials{0x7FC00000U, 0xFFC00000U, 0x7F800000U, 0xFF800000U, 0x3F010101U, 0x38000000U};
    for (std::uint32_t i = 0; i < count; ++i) {
      const float value = i < specials.size() ? GBUF_BIT_CAST(float, specials[i])
                                              : static_cast<float>(i * 41 % 1024) / 1023;
      const auto texel = store_packed<F>({value, 0, 0, 0});
      all[i] = {value, texel, load_packed<F>(texel).x};
    }
    return all;
  }();
  std::vector<float4> values;
  for (const auto& each : cases) values.push_back({std::get<0>(each), 0, 0, 0});
  std::vector<Packed<F>> texels(count);
  const MutableImageView floats(values.data(), count, 1, Format::rgba32_float);
  const MutableImageView image(texels.data(), count, 1, F);
  bool exact = true;
  for (std::uint32_t i = 0; i < count; ++i) exact = exact && store_packed<F>(values[i]) == std::get<1>(cases[i]);
  exact = exact && convert(floats, image, options) && convert(image, floats, options);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto [value, texel, loaded] = cases[i];
    exact = exact && texels[i] == texel &&
            std::bit_cast<std::uint32_t>(values[i].x) == std::bit_cast<std::uint32_t>(loaded) &&
            std::bit_cast<std::uint32_t>(load_packed<F>(texels[i]).x) == std::bit_cast<std::uint32_t>(loaded);
  }
  return exact;
}

template <class F>
bool stays_in_bounds(const F& formula, float second, const Options& options) {
  std::vector<float> inputs(count);
  std::vector<float> results(count);
  for (std::uint32_t i = 0; i < count; ++i) inputs[i] = Unorm<10>::load(1023 - 5 * i);
  bool inside = static_cast<bool>(transform(formula, {count}, options, results, inputs, second));
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto range = bounds(formula, inputs[i], second);
    inside = inside && range.bounded() && range.contains(results[i]) && range.contains(formula(inputs[i], second));
  }
  return inside;
}

}  // namespace

int main() {
  for (const Path path : all_paths) {
    const Options options{.path = path};
    if (!is_supported(path)) continue;
    if (!converts_exactly<Format::rgba8_unorm>(options) || !converts_exactly<Format::rgba8_srgb>(options) ||
        !converts_exactly<Format::rgb10a2_unorm>(options) || !converts_exactly<Format::rgba16_unorm>(options) ||
        !converts_exactly<Format::rgba16_float>(options) || !converts_exactly<Format::rg11b10_float>(options))
      return 1;
    if (!stays_in_bounds(brdf::ggx, 0.1f, options) || !stays_in_bounds(brdf::blinn_phong, 40.0f, options)) return 2;
  }
}
