// FromSoftware: a scene, and how its lights are added up.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software_blur.hpp>
#include <gbuf/games/from_software_light_sets.hpp>

namespace gbuf::from_software {

struct Scene {
  static constexpr std::size_t lights_per_set = from_software::lights_per_set;

  Camera camera{};
  float3 ambient{};
  /// The pixel's lane selects one. A light counts when it is listed; a missing set gives no directional light.
  LightSets light_sets{};
  std::vector<PointLight> point_lights{};
  std::vector<SpotLight> spot_lights{};
  /// The pixel's lane selects one. Skin whose profile is missing is not blurred.
  std::vector<BlurProfile> blur_profiles{};
};

/// A scene's point lights and then its spot lights, as one list, so that one copy of the light loop serves both.
struct LocalLights {
  struct Light {
    const float3& position;
    const float& radius;
    const float& falloff;
    const float3& diffuse;
    const float3& specular;
    const SpotLight* spot;
  };
  const Scene& scene;

  [[nodiscard]] GBUF_INLINE constexpr std::size_t size() const {
    return scene.point_lights.size() + scene.spot_lights.size();
  }
  GBUF_INLINE constexpr Light operator[](std::size_t index) const {
    const auto view = [](const auto& light, const SpotLight* spot) GBUF_LAMBDA {
      return Light{light.position, light.radius, light.falloff, light.diffuse, light.specular, spot};
    };
    if (index < scene.point_lights.size()) return view(scene.point_lights[index], nullptr);
    const SpotLight& spot = scene.spot_lights[index - scene.point_lights.size()];
    return view(spot, &spot);
  }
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

  template <class Pixels>
  static GBUF_INLINE constexpr std::size_t add_directional_lights(const Scene& scene, std::span<Pixels> tile) {
    return add_light_sets(scene.light_sets, tile);
  }

  template <class Visit>
  static GBUF_INLINE constexpr void for_each_local_kind(const Scene& scene, const Visit& visit) {
    visit(LocalLights{scene}, []<class T>(const Material<T>& material, const LocalLights::Light& light) GBUF_LAMBDA {
      return point_steps(material, light, [&material, spot = light.spot](const Radiance<T>& unmasked) GBUF_LAMBDA {
        return spot == nullptr ? unmasked : within_cone(material, number_cast<SpotLightOf<T>>(*spot), unmasked);
      });
    });
  }
};

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
