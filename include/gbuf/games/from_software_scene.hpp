// FromSoftware: a scene, and the loop over each pixel's light set.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software_blur.hpp>
#include <gbuf/games/from_software_lights.hpp>

namespace gbuf::from_software {

struct Scene {
  static constexpr std::size_t lights_per_set = 4;

  Camera camera{};
  float3 ambient{};
  /// The pixel's lane selects one. A light counts when it is listed; a missing set gives no directional light.
  std::vector<std::vector<DirectionalLight>> light_sets{};
  std::vector<PointLight> point_lights{};
  std::vector<SpotLight> spot_lights{};
  /// The pixel's lane selects one. Skin whose profile is missing is not blurred.
  std::vector<BlurProfile> blur_profiles{};
};

/// The two games differ only in `MaterialFormula`.
template <const auto& MaterialFormula>
struct Lighting {
  template <class T, class S>
  static GBUF_INLINE constexpr Material<T> material(
      const Scene& /*scene*/, const S& surface, const Environment<T>& environment) {
    return MaterialFormula(surface, environment);
  }

  template <class S>
  static GBUF_INLINE constexpr auto glow(const S& surface) {
    return from_software::glow(surface.emission, surface.glow_weight);
  }

  /// Neighbouring registers that all select one set share its lights. Lanes with different sets share one
  /// evaluation per slot, each with its own light.
  template <class Pixels>
  static GBUF_INLINE constexpr std::size_t add_directional_lights(const Scene& scene, std::span<Pixels> tile) {
    using T = typename Pixels::Number;
    std::size_t missing = 0;
    for (std::size_t start = 0, end = 0; start < tile.size(); start = end) {
      const Mask<T> live = tile[start].live;
      const UInt<T> sets = tile[start].material.light_set;
      const std::uint32_t first = first_where<T>(live, sets);
      const auto only_first = [&](const Pixels& pixels)
                                  GBUF_LAMBDA { return !any(pixels.live && !(pixels.material.light_set == first)); };
      const bool shared = first < scene.light_sets.size() && only_first(tile[start]);
      for (end = start + 1; shared && end < tile.size() && only_first(tile[end]);) ++end;
      const Mask<T> listed = live && sets < static_cast<std::uint32_t>(scene.light_sets.size());
      missing += count_lanes(live && !listed);
      for (std::uint32_t slot = 0; slot < Scene::lights_per_set; ++slot) {
        DirectionalLightOf<T> light{};
        Mask<T> unlit = !every_lane<T>();
        if (shared ? slot >= scene.light_sets[first].size() : !choose_lights(scene, slot, listed, sets, light, unlit))
          break;
        if (shared) light = number_cast<DirectionalLightOf<T>>(scene.light_sets[first][slot]);
        for (Pixels& pixels : tile.subspan(start, end - start)) {
          const Radiance<T> added = directional_light(
              pixels.material, light, slot, slot == 0 ? pixels.shadow : T(1.0f));
          pixels.material.light = select(unlit, pixels.material.light, pixels.material.light + added);
        }
      }
    }
    return missing;
  }

  /// Gives each lane the light that its set has in this slot. Says whether any has one.
  template <class T>
  static GBUF_INLINE constexpr bool choose_lights(const Scene& scene, std::uint32_t slot, const Mask<T>& listed,
      const UInt<T>& sets, DirectionalLightOf<T>& light, Mask<T>& unlit) {
    unlit = every_lane<T>();
    if constexpr (Wide<T>) {
      for_each_distinct<T>(listed, sets, [&](std::uint32_t set, const Mask<T>& lanes) GBUF_LAMBDA {
        if (slot >= scene.light_sets[set].size()) return;
        light = select(lanes, number_cast<DirectionalLightOf<T>>(scene.light_sets[set][slot]), light);
        unlit = unlit && !lanes;
      });
    }
    return any(!unlit);
  }

  template <class Visit>
  static GBUF_INLINE constexpr void for_each_local_kind(const Scene& scene, const Visit& visit) {
    visit(scene.point_lights, point_light);
    visit(scene.spot_lights, spot_light);
  }
};

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
