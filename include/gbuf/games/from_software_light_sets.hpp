// FromSoftware: the loop over each pixel's light set.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software_lights.hpp>

namespace gbuf::from_software {

using LightSets = std::vector<std::vector<DirectionalLight>>;

inline constexpr std::uint32_t lights_per_set = 4;

/// Adds one set to every pixel of a tile.
template <class Pixels>
GBUF_INLINE constexpr void add_set(const std::vector<DirectionalLight>& set, std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  for (std::uint32_t slot = 0; slot < set.size() && slot < lights_per_set; ++slot) {
    const auto light = number_cast<DirectionalLightOf<T>>(set[slot]);
    add_everywhere(tile, [&](const Pixels& pixels) GBUF_LAMBDA {
      return directional_steps(pixels.material, light, UInt<T>(slot), slot == 0 ? pixels.shadow : T(1.0f));
    });
  }
}

/// The light sets that one register's pixels select, the largest first.
template <class Pixels>
struct SetsInRegister {
  using T = typename Pixels::Number;
  struct Set {
    const DirectionalLight* lights;
    std::size_t size;
    Mask<T> lanes;
  };

  Pixels* pixels;
  std::size_t count;
  Mask<T> unlit;  ///< The lanes without a light in the slot last asked for.
  std::array<Set, T::width> sets;

  /// Gives the number of pixels whose set is not among `all`.
  GBUF_INLINE constexpr std::size_t find(const LightSets& all, Pixels& of) {
    std::size_t missing = 0;
    pixels = &of;
    count = sets[0].size = 0;
    for_each_distinct<T>(of.live, of.material.light_set, [&](std::uint32_t index, const Mask<T>& lanes) GBUF_LAMBDA {
      if (index >= all.size()) [[unlikely]] {
        missing += count_lanes(lanes);
        return;
      }
      const bool largest = count > 0 && all[index].size() > sets[0].size;
      if (largest) sets[count] = sets[0];
      sets[largest ? 0 : count] = {all[index].data(), all[index].size(), lanes};
      ++count;
    });
    return missing;
  }

  [[nodiscard]] GBUF_INLINE constexpr bool has(std::size_t slot) const { return slot < sets[0].size; }

  /// Each lane's light in a slot that some set `has`.
  GBUF_INLINE constexpr DirectionalLightOf<T> lights_in(std::size_t slot) {
    auto light = number_cast<DirectionalLightOf<T>>(sets[0].lights[slot]);
    unlit = !sets[0].lanes;
    for (std::size_t i = 1; i < count; ++i) {
      if (slot >= sets[i].size) continue;
      light = select(sets[i].lanes, number_cast<DirectionalLightOf<T>>(sets[i].lights[slot]), light);
      unlit = unlit && !sets[i].lanes;
    }
    return light;
  }
};

/// Lanes with different sets share one evaluation per slot, each with its own light.
template <class Pixels>
GBUF_INLINE constexpr std::size_t add_mixed_sets(const LightSets& all, std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  std::array<SetsInRegister<Pixels>, tile_registers<T>> registers;
  std::size_t missing = 0;
  for (std::size_t k = 0; k < tile.size(); ++k) missing += registers[k].find(all, tile[k]);
  for (std::uint32_t slot = 0; slot < lights_per_set; ++slot) {
    std::array<SetsInRegister<Pixels>*, tile_registers<T>> lit;
    std::size_t count = 0;
    for (std::size_t k = 0; k < tile.size(); ++k) {
      lit[count] = &registers[k];
      count += registers[k].has(slot) ? 1U : 0U;
    }
    if (count == 0) break;
    in_steps<T>(
        count,
        [&](std::size_t k) GBUF_LAMBDA {
          const Pixels& pixels = *lit[k]->pixels;
          return directional_steps(
              pixels.material, lit[k]->lights_in(slot), UInt<T>(slot), slot == 0 ? pixels.shadow : T(1.0f));
        },
        [&](std::size_t k, const Radiance<T>& added) GBUF_LAMBDA {
          Radiance<T>& sum = lit[k]->pixels->material.light;
          sum = select(!lit[k]->unlit, sum + added, sum);
        });
  }
  return missing;
}

/// Gives the number of pixels whose set is missing.
template <class Pixels>
GBUF_INLINE constexpr std::size_t add_light_sets(const LightSets& all, std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  if constexpr (Wide<T>) {
    const std::uint32_t first = first_where<T>(tile[0].live, tile[0].material.light_set);
    std::uint32_t others = 0;
    for (const Pixels& pixels : tile) others |= lane_bits(pixels.live && !(pixels.material.light_set == first));
    if (others != 0 || first >= all.size()) return add_mixed_sets(all, tile);
    add_set(all[first], tile);
    return 0;
  } else {
    std::size_t missing = 0;
    for (Pixels& pixels : tile) {
      const std::uint32_t set = first_where<T>(pixels.live, pixels.material.light_set);
      if (set < all.size()) add_set(all[set], std::span(&pixels, 1));
      else ++missing;
    }
    return missing;
  }
}

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
