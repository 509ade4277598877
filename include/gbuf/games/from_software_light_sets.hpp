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
    steps::add_everywhere(tile, [&](const Pixels& pixels) GBUF_LAMBDA {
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

  steps::Room<DirectionalLightOf<T>> light;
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

  /// Sets `light` and `unlit` for a slot that some set `has`.
  GBUF_INLINE const DirectionalLightOf<T>& choose(std::size_t slot) {
    auto chosen = number_cast<DirectionalLightOf<T>>(sets[0].lights[slot]);
    unlit = !sets[0].lanes;
    for (std::size_t i = 1; i < count; ++i) {
      if (slot >= sets[i].size) continue;
      chosen = select(sets[i].lanes, number_cast<DirectionalLightOf<T>>(sets[i].lights[slot]), chosen);
      unlit = unlit && !sets[i].lanes;
    }
    return *::new (&light.value) DirectionalLightOf<T>(chosen);
  }
};

/// A number of one lane selects one set, so it needs none.
template <class Pixels>
struct MixedRegisters {};
template <class Pixels>
  requires Wide<typename Pixels::Number>
struct MixedRegisters<Pixels> : std::array<SetsInRegister<Pixels>, steps::tile_registers<typename Pixels::Number>> {};

/// Lanes with different sets share one evaluation per slot, each with its own light.
template <class Pixels>
GBUF_INLINE constexpr void add_mixed_sets(std::span<SetsInRegister<Pixels>> registers) {
  using T = typename Pixels::Number;
  for (std::uint32_t slot = 0; slot < lights_per_set; ++slot) {
    std::array<SetsInRegister<Pixels>*, steps::tile_registers<T>> lit;
    std::size_t count = 0;
    for (SetsInRegister<Pixels>& sets : registers) {
      lit[count] = &sets;
      count += sets.has(slot) ? 1U : 0U;
    }
    if (count == 0) return;
    steps::in_steps<T>(
        count,
        [&](std::size_t k) GBUF_LAMBDA {
          const Pixels& pixels = *lit[k]->pixels;
          return directional_steps(
              pixels.material, lit[k]->choose(slot), UInt<T>(slot), slot == 0 ? pixels.shadow : T(1.0f));
        },
        [&](std::size_t k, const Radiance<T>& added) GBUF_LAMBDA {
          Radiance<T>& sum = lit[k]->pixels->material.light;
          sum = select(!lit[k]->unlit, sum + added, sum);
        });
  }
}

/// Neighbouring registers that all select one set share its lights. Gives the number of pixels whose set is missing.
template <class Pixels>
GBUF_INLINE constexpr std::size_t add_light_sets(const LightSets& all, std::span<Pixels> tile) {
  using T = typename Pixels::Number;

  [[maybe_unused]] MixedRegisters<Pixels> mixed;
  [[maybe_unused]] std::size_t mixed_count = 0;
  std::size_t missing = 0;
  for (std::size_t start = 0, end = 0; start < tile.size(); start = end) {
    const std::uint32_t set = first_where<T>(tile[start].live, tile[start].material.light_set);
    while (set < all.size() && end < tile.size() && !any(tile[end].live && !(tile[end].material.light_set == set)))
      ++end;
    if (end > start) {
      add_set(all[set], tile.subspan(start, end - start));
      continue;
    }
    if constexpr (Wide<T>) missing += mixed[mixed_count++].find(all, tile[start]);
    else ++missing;
    ++end;
  }
  if constexpr (Wide<T>) add_mixed_sets(std::span(mixed.data(), mixed_count));
  return missing;
}

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
