// gbuf codecs.
#include <format>
#include <gbuf/verify/normal_error.hpp>

#include "arguments.hpp"
#include "built_in_codecs.hpp"
#include "json.hpp"
#include "table.hpp"

namespace gbuf::command {
namespace {

/// How a codec spends a budget of bits. A game's has its own widths, and all zeros mean that it is no normal codec.
template <class Entry>
std::array<int, 4> widths_for(const Entry& entry, int budget) {
  const std::string_view name = entry.codec.name;
  if (name == codec::rgb9e5.name) return {};
  if (name == from_software::normal_codec.name) return {10, 10, 10};
  if (name == gta5::plain_normal.name || name == gta5::twiddled_normal.name) return {8, 8, 8, 8};
  if (name == codec::cube_face.name) return {10, 10, 10, 2};
  if (name == anvil::normal_codec.name) return {9, 9, 1};
  if (name == bevy::normal_codec.name || name == unity_urp::accurate_normal.name) return {12, 12};
  if (name == codec::normalised.name) return {budget / 3, budget / 3, budget / 3};
  if (name == codec::hemi_octahedral<8>.name) return {(budget - 1) / 2, (budget - 1) / 2, 1};
  return {budget / 2, budget / 2};
}

}  // namespace

int run_codecs(const Arguments& arguments) {
  Json rows = Json::array();
  for (const unsigned budget : arguments.budgets.empty() ? std::vector{16U, 20U, 24U, 32U} : arguments.budgets) {
    unroll<built_in_codec_count>([&](auto k) {
      constexpr auto entry = std::get<k>(built_in_codecs);
      if constexpr (entry.components == 3) {
        const std::array widths = widths_for(entry, static_cast<int>(budget));
        const int bits = widths[0] + widths[1] + widths[2] + widths[3];
        if (bits == 0 || bits > static_cast<int>(budget) || std::ranges::any_of(rows, [&](const Json& row) {
              return row["codec"] == entry.codec.name && row["bits"] == bits;
            }))
          return;
        auto codec = entry.codec;
        if constexpr (requires { codec.bits; }) codec.bits = static_cast<std::uint32_t>(widths[0]);
        const NormalCodecReport report = *measure_normal_codec(codec, widths);
        rows.push_back({{"codec", codec.name}, {"bits", bits}, {"mean_degrees", report.mean_degrees},
            {"worst_degrees", report.worst_degrees}, {"normals_per_second", report.normals_per_second}});
      }
    });
  }
  std::vector<Json> sorted = rows;
  const auto rank = [](const Json& row) { return std::pair<int, double>(row["bits"], row["mean_degrees"]); };
  std::sort(sorted.begin(), sorted.end(), [&](const Json& a, const Json& b) { return rank(a) < rank(b); });
  Table table{{"Codec", "Bits", "Mean, degrees", "Worst, degrees", "Million round trips/s"}};
  for (const Json& row : sorted)
    table.push_back({row["codec"], row["bits"].dump(), std::format("{:.3}", row["mean_degrees"].get<double>()),
        std::format("{:.3}", row["worst_degrees"].get<double>()),
        std::to_string(std::lround(row["normals_per_second"].get<double>() / 1e6))});
  if (arguments.json) std::cout << Json(sorted).dump(2) << '\n';
  else print(table);
  return 0;
}

}  // namespace gbuf::command
