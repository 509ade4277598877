// A scene made ready for lighting: checked, and with unit directions.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/result.hpp>
#include <gbuf/games/lighting.hpp>

namespace gbuf::inline GBUF_ABI {
namespace kernel {

class SceneCheck {
 public:
  std::optional<Error> error;

  void require(bool holds, const std::string& subject, const char* cause) {
    if (!holds && !error) error = Error{subject, cause};
  }

  template <class Value>
  void finite(const Value& value, const std::string& subject) {
    for_each_leaf([&](float number) { require(detail::is_finite(number), subject, "is not finite"); }, value);
  }

  template <class Light>
  void lights(const std::vector<Light>& list, const std::string& name) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      unroll<field_count<Light>>([&](auto f) {
        constexpr std::string_view key = Light::field_names[f];
        if (const char* cause = fault_of(key, field(list[i], f)))
          require(false, name + "[" + std::to_string(i) + "]." + std::string(key), cause);
      });
    }
  }

 private:
  static const char* fault_of(std::string_view key, float value) {
    if (!detail::is_finite(value)) return "is not finite";
    if ((key == "radius" || key == "cone_slope") && value <= 0) return "must be above 0";
    return (key == "w" || key == "falloff") && value < 0 ? "must not be negative" : nullptr;
  }

  static const char* fault_of(std::string_view key, const float3& value) {
    if (!detail::is_finite(value.x) || !detail::is_finite(value.y) || !detail::is_finite(value.z))
      return "is not finite";
    return (key == "direction" || key == "axis") && value == float3{} ? "has no length" : nullptr;
  }
};

}  // namespace kernel

/// The scene that frame calls really use, or what is wrong with it.
template <class S>
Result<S> prepared(S scene) {
  kernel::SceneCheck check;
  check.finite(scene.camera.eye, "camera.eye");
  check.finite(scene.camera.clip_to_world, "camera.clip_to_world");
  check.finite(scene.camera.background_depth, "camera.background_depth");
  check.require(!(scene.camera.clip_to_world.row3 == float4{}), "camera.clip_to_world",
      "has a last row of zeros, so it gives no position");
  check.finite(scene.ambient, "ambient");
  if constexpr (requires { scene.artificial_ambient; }) check.finite(scene.artificial_ambient, "artificial_ambient");
  if constexpr (requires { scene.directional_lights; }) check.lights(scene.directional_lights, "directional_lights");
  if constexpr (requires { scene.point_lights; }) check.lights(scene.point_lights, "point_lights");
  if constexpr (requires { scene.spot_lights; }) check.lights(scene.spot_lights, "spot_lights");
  if constexpr (requires { scene.light_sets; }) {
    check.require(scene.light_sets.size() <= 256, "light_sets", "has more than the 256 sets that a pixel can select");
    for (std::size_t i = 0; i < scene.light_sets.size(); ++i) {
      const std::string name = "light_sets[" + std::to_string(i) + "]";
      check.require(scene.light_sets[i].size() <= S::lights_per_set, name, "has more than 4 lights");
      check.lights(scene.light_sets[i], name);
    }
    for (std::size_t i = 0; i < scene.blur_profiles.size(); ++i) {
      const std::string name = "blur_profiles[" + std::to_string(i) + "]";
      check.finite(scene.blur_profiles[i].width, name + ".width");
      for (const float4& tap : scene.blur_profiles[i].taps) check.finite(tap, name + ".taps");
    }
  }
  if (check.error) return *check.error;
  for_each_direction(scene, [](float3& direction) { direction = unit_direction(direction); });
  return scene;
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
