// A scene made ready for lighting: checked, and with unit directions.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/result.hpp>
#include <gbuf/games/lighting.hpp>

namespace gbuf::inline GBUF_ABI {
namespace kernel {

/// Keeps the first fault in a scene. A subject is spelled out only for a fault.
class SceneCheck {
 public:
  /// A list, or with `index`, one item of it.
  struct Place {
    static constexpr std::size_t whole = ~std::size_t{0};
    std::string_view name;
    std::size_t index = whole;
  };

  std::optional<Error> error;

  GBUF_COLD void fail(const char* cause, Place place, std::size_t item = Place::whole, std::string_view key = {}) {
    if (error) return;
    error = Error{std::string(place.name), cause};
    for (const std::size_t index : {place.index, item}) {
      if (index != Place::whole) error->subject += "[" + std::to_string(index) + "]";
    }
    if (!key.empty()) error->subject += "." + std::string(key);
  }

  template <class Value>
  void finite(const Value& value, Place place, std::string_view key = {}) {
    if (!is_finite(value)) fail("is not finite", place, Place::whole, key);
  }

  template <class Light>
  void lights(const std::vector<Light>& list, Place place) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      unroll<field_count<Light>>([&](auto f) {
        constexpr std::string_view key = Light::field_names[f];
        const auto& value = field(list[i], f);
        constexpr bool single = std::is_same_v<FieldType<Light, f>, float>;
        if (!is_finite(value)) fail("is not finite", place, i, key);
        if constexpr (single && (key == "radius" || key == "cone_slope")) {
          if (value <= 0) fail("must be above 0", place, i, key);
        } else if constexpr (single && (key == "w" || key == "falloff")) {
          if (value < 0) fail("must not be negative", place, i, key);
        } else if constexpr (!single && (key == "direction" || key == "axis")) {
          if (value == float3{}) fail("has no length", place, i, key);
        }
      });
    }
  }

 private:
  template <class Value>
  static bool is_finite(const Value& value) {
    bool all = true;
    for_each_leaf([&](float number) { all = all && detail::is_finite(number); }, value);
    return all;
  }
};

}  // namespace kernel

/// The scene that frame calls really use, or what is wrong with it.
template <class S>
Result<S> prepared(S scene) {
  kernel::SceneCheck check;
  check.finite(scene.camera.eye, {"camera.eye"});
  check.finite(scene.camera.clip_to_world, {"camera.clip_to_world"});
  check.finite(scene.camera.background_depth, {"camera.background_depth"});
  if (scene.camera.clip_to_world.row3 == float4{})
    check.fail("has a last row of zeros, so it gives no position", {"camera.clip_to_world"});
  check.finite(scene.ambient, {"ambient"});
  if constexpr (requires { scene.artificial_ambient; }) check.finite(scene.artificial_ambient, {"artificial_ambient"});
  if constexpr (requires { scene.directional_lights; }) check.lights(scene.directional_lights, {"directional_lights"});
  if constexpr (requires { scene.point_lights; }) check.lights(scene.point_lights, {"point_lights"});
  if constexpr (requires { scene.spot_lights; }) check.lights(scene.spot_lights, {"spot_lights"});
  if constexpr (requires { scene.light_sets; }) {
    if (scene.light_sets.size() > 256) check.fail("has more than the 256 sets that a pixel can select", {"light_sets"});
    for (std::size_t i = 0; i < scene.light_sets.size(); ++i) {
      if (scene.light_sets[i].size() > S::lights_per_set) check.fail("has more than 4 lights", {"light_sets", i});
      check.lights(scene.light_sets[i], {"light_sets", i});
    }
    for (std::size_t i = 0; i < scene.blur_profiles.size(); ++i) {
      check.finite(scene.blur_profiles[i].width, {"blur_profiles", i}, "width");
      for (const float4& tap : scene.blur_profiles[i].taps) check.finite(tap, {"blur_profiles", i}, "taps");
    }
  }
  if (check.error) return *check.error;
  for_each_direction(scene, [](float3& direction) { direction = unit_direction(direction); });
  return scene;
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
