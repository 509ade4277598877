#include "property_image.hpp"

#include <format>

#include "common/instances.hpp"

namespace gbuf::command {
namespace {

using display::Style;

constexpr uint4 absent_colour{30, 34, 70, 255};
constexpr uint4 unknown_colour{255, 0, 255, 255};

struct Statistics {
  float3 low{3e38f, 3e38f, 3e38f};
  float3 high = -low;
  std::size_t not_finite = 0;
  std::array<std::size_t, 3> by_presence{};
  std::array<std::size_t, 257> by_index{};  ///< The last counts all the others.
};

template <std::size_t Components>
Statistics measure(PropertyImage& property) {
  Statistics found;
  const MutableImageView image = property.values;
  auto* value = reinterpret_cast<float*>(image.data);
  const std::size_t pixels = std::size_t{image.width} * image.height;
  std::size_t known = 0;
  for (std::size_t i = 0; i < pixels; ++i, value += Components) {
    const bool counted = property.background.empty() || property.background[i] == 0;
    if (!property.presence.empty() && property.presence[i] != Presence::known) {
      found.by_presence[static_cast<std::size_t>(property.presence[i])] += counted ? 1 : 0;
      std::fill_n(value, Components, std::numeric_limits<float>::quiet_NaN());
      continue;
    }
    if (!counted) continue;
    ++known;
    if (property.style == Style::index)
      ++found.by_index[*value >= 0 && *value < 256 ? static_cast<std::size_t>(*value) : 256];
    unroll<Components>([&](auto c) {
      if (!detail::is_finite(value[c])) return static_cast<void>(++found.not_finite);
      field(found.low, c) = std::min(field(found.low, c), value[c]);
      field(found.high, c) = std::max(field(found.high, c), value[c]);
    });
  }
  found.by_presence[0] = known;
  return found;
}

uint4 index_colour(std::size_t index) {
  const float3 colour = display::palette(static_cast<float>(index));
  return store_texel(Format::rgba8_unorm, {colour.x, colour.y, colour.z, 1});
}

GBUF_FORMULA(Vec3<T>, scaled, (const Vec3<T>& value, const T& scale), general,
    "A property brought into the range of a picture.") {
  return value * scale;
}

/// `scale` brings a grey or a pair into range.
Image draw(const PropertyImage& property, float scale) {
  const ImageView values = property.values;
  if (property.style == Style::radiance) return tone_mapped(values, {});
  const bool one_channel = property.style == Style::grey && property.presence.empty();
  Image picture(values.width, values.height,
      one_channel                       ? Format::r8_unorm
      : property.style == Style::colour ? Format::rgba8_srgb
                                        : Format::rgba8_unorm);
  std::array<std::vector<float>, 4> row;
  row.fill(std::vector<float>(values.width));
  const Vec4<Plane> rgba{row[0], row[1], row[2], row[3]};
  const Vec3<Plane> rgb = rgba.xyz();
  for (std::uint32_t y = 0; y < values.height; ++y) {
    load_texels(values.cropped(0, y, values.width, 1), rgba).value();
    if (property.style == Style::index) transform(display::palette, {values.width}, {}, rgb, rgb.x).value();
    if (property.style == Style::grey) transform(scaled, {values.width}, {}, rgb, {rgb.x, rgb.x, rgb.x}, scale).value();
    if (property.style == Style::pair || property.style == Style::signed_pair)
      transform(scaled, {values.width}, {}, rgb, rgb, scale).value();
    if (property.style == Style::signed_pair || property.style == Style::normal)
      transform(display::direction, {values.width}, {}, rgb, rgb).value();
    store_texels(rgba, picture.view().cropped(0, y, values.width, 1)).value();
  }
  const auto absent = pack(info_of(Format::rgba8_unorm), absent_colour).x;
  const auto unknown = pack(info_of(Format::rgba8_unorm), unknown_colour).x;
  std::byte* const texels = picture.view().data;
  for (std::size_t i = 0; i < property.presence.size(); ++i) {
    if (property.presence[i] != Presence::known)
      std::memcpy(texels + 4 * i, property.presence[i] == Presence::absent ? &absent : &unknown, 4);
  }
  return picture;
}

}  // namespace

PropertyView view_property(PropertyImage& property) {
  const std::size_t components = info_of(property.values.view().format).bytes / 4;
  const Statistics found = components == 1   ? measure<1>(property)
                           : components == 2 ? measure<2>(property)
                                             : measure<3>(property);
  std::string summary;
  float reach = property.name == "depth" ? 1e-30f : 1;
  unroll<3>([&](auto c) {
    if (c >= components || field(found.low, c) > field(found.high, c)) return;
    summary += std::format("{}{:.4} to {:.4}", c == 0 ? "" : ", ", field(found.low, c), field(found.high, c));
    reach = std::max({reach, field(found.high, c), -field(found.low, c)});
  });
  if (found.by_presence[0] == 0) summary += "in no pixel";
  if (reach != 1 && found.by_presence[0] > 0 && (property.style == Style::grey || components == 2))
    summary += std::format("; drawn divided by {:.4}", reach);
  if (found.not_finite > 0) summary += std::format("; {} values are Inf or NaN", found.not_finite);

  PropertyView view{draw(property, 1 / reach), summary, {}};
  for (std::size_t index = 0; index < found.by_index.size(); ++index) {
    if (found.by_index[index] > 0)
      view.legend.push_back(
          {(index < 256 ? std::to_string(index) : "others") + ": " + std::to_string(found.by_index[index]),
              index_colour(index)});
  }
  if (found.by_presence[1] > 0)
    view.legend.push_back({"not in this class: " + std::to_string(found.by_presence[1]), absent_colour});
  if (found.by_presence[2] > 0)
    view.legend.push_back({"unknown class: " + std::to_string(found.by_presence[2]), unknown_colour});
  return view;
}

}  // namespace gbuf::command
