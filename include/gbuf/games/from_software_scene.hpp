// FromSoftware: a scene, and the loop over each pixel's light set.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software_blur.hpp>
#include <gbuf/games/from_software_lights.hpp>

namespace gbuf::from_software {

inline constexpr std::size_t lights_per_set = 4;

struct Scene {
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
  static GBUF_INLINE constexpr Material<T> material(const Scene& /*scene*/, const S& surface, const Environment<T>& environment) {
    return MaterialFormula(surface, environment);
  }

  template <class S>
  static GBUF_INLINE constexpr auto glow(const S& surface) { return from_software::glow(surface.emission, surface.glow_weight); }

  /// Lanes with different sets share one evaluation per slot, each with its own light.
  template <class Pixels>
  static GBUF_INLINE constexpr std::size_t add_directional_lights(const Scene& scene, std::span<Pixels> tile) {
    using T = typename Pixels::Number;
    const auto set_count = static_cast<std::uint32_t>(scene.light_sets.size());
    std::size_t missing = 0;
    for (Pixels& pixels : tile) {
      Material<T>& material = pixels.material;
      const Mask<T> listed = pixels.live && material.light_set < set_count;
      missing += count_lanes(pixels.live && !listed);
      if (!any(listed)) continue;
      const std::uint32_t first = first_where<T>(listed, material.light_set);
      const Mask<T> in_first = material.light_set == first;
      const Mask<T> in_others = listed && !in_first;
      const std::vector<DirectionalLight>& lights = scene.light_sets[first];
      for (std::uint32_t slot = 0; slot < (any(in_others) ? lights_per_set : lights.size()); ++slot) {
        constexpr DirectionalLight unused{};
        auto light = number_cast<DirectionalLightOf<T>>(slot < lights.size() ? lights[slot] : unused);
        Mask<T> lit = slot < lights.size() ? in_first : in_first && !in_first;
        if constexpr (Wide<T>) {
          for_each_distinct<T>(in_others, material.light_set, [&](std::uint32_t set, const Mask<T>& lanes) GBUF_LAMBDA {
            if (slot >= scene.light_sets[set].size()) return;
            light = select(lanes, number_cast<DirectionalLightOf<T>>(scene.light_sets[set][slot]), light);
            lit = !(!lit && !lanes);
          });
          if (!any(lit)) break;
        }
        const Radiance<T> added = directional_light(material, light, slot, slot == 0 ? pixels.shadow : T(1.0f));
        material.light = select(lit, material.light + added, material.light);
      }
    }
    return missing;
  }

  template <class Visit>
  static GBUF_INLINE constexpr void for_each_local_kind(const Scene& scene, const Visit& visit) {
    visit(scene.point_lights, point_light);
    visit(scene.spot_lights, spot_light);
  }
};

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
