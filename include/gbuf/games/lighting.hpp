// What every game's deferred lighting has in common.
//
// A lit game has a `Scene` and a `Lighting` with three static functions:
//   material(scene, surface, environment)  what its lights need, with the ambient light already in `light`
//   add_directional_lights(scene, pixels)  adds to each pixel's `light`; counts the pixels whose lights are missing
//   for_each_local_kind(scene, visit)      calls visit(lights, formula) for its point lights, spot lights, ...
// Each list has `size()` and `[]`. A light is a formula, or a function that works in steps (see steps.hpp).
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/brdf/brdf.hpp>
#include <gbuf/games/camera.hpp>
#include <gbuf/games/light_loops.hpp>
#include <gbuf/games/pixel.hpp>
#include <span>
#include <vector>

namespace gbuf {

/// Diffuse light before the albedo multiply, and specular light.
template <class T>
struct Radiance {
  static constexpr std::string_view name = "lighting::Radiance";
  Vec3<T> diffuse, specular;
  GBUF_FIELDS(diffuse, specular)
  friend GBUF_INLINE constexpr Radiance operator+(const Radiance& a, const Radiance& b) {
    return {a.diffuse + b.diffuse, a.specular + b.specular};
  }
};

/// What lighting knows of a pixel besides its surface.
template <class T>
struct Environment {
  static constexpr std::string_view name = "lighting::Environment";
  Vec3<T> position;
  Vec3<T> view;  ///< Unit vector to the eye.
  T ssao;
  Vec3<T> ambient;
  Vec3<T> ambient_specular;
  GBUF_FIELDS(position, view, ssao, ambient, ambient_specular)
};

/// The directional light of GTA V and Riders Republic.
template <class T>
struct SunOf {
  static constexpr std::string_view name = "lighting::Sun";
  Vec3<T> direction{0.0f, 1.0f, 0.0f};  ///< To the light.
  Vec3<T> colour{1.0f, 1.0f, 1.0f};
  GBUF_FIELDS(direction, colour)
};
using Sun = SunOf<float>;

namespace lighting {
inline constexpr auto combine = formula("lighting::combine(light, albedo, emission)", Evidence::general,
    "The lit colour, never negative or NaN. Observed in this form in both FromSoftware games.",
    []<Real T>(const Radiance<T>& light, const Vec3<T>& albedo, const Vec3<T>& emission)
        GBUF_LAMBDA -> Vec3<T> { return max(light.diffuse * albedo + light.specular + emission, 0.0f); });
}  // namespace lighting

/// T::width pixels on their way through the light loops.
template <class T, class Material>
struct LitPixels {
  using Number = T;
  Material material;
  T shadow;      ///< Scales the first directional light.
  Mask<T> live;  ///< Not background.
};

template <class G>
concept LitGame = Game<G> && requires { typename G::Lighting; };

namespace detail {
struct NoLighting {
  Camera camera;
  float3 ambient;
};
template <class G>
struct SceneFor {
  static_assert(LitGame<G>, "gbuf: this game's lighting is not established");
  using Type = NoLighting;
};
template <LitGame G>
struct SceneFor<G> {
  using Type = typename G::Scene;
};
}  // namespace detail

template <class G>
using Scene = typename detail::SceneFor<G>::Type;

template <class G, class T>
using PixelsOf =
    LitPixels<T, decltype(G::Lighting::material(std::declval<Scene<G>>(), SurfaceOf<G, T>{}, Environment<T>{}))>;

/// The light loop of a game whose suns are the same for every pixel.
template <class Pixels, class Light>
GBUF_INLINE constexpr void add_suns(const std::vector<Sun>& suns, const Light& light, std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  for (std::size_t i = 0; i < suns.size(); ++i) {
    const auto sun = number_cast<SunOf<T>>(suns[i]);
    steps::add_everywhere(tile, [&](const Pixels& pixels) GBUF_LAMBDA {
      return light(pixels.material, sun, i == 0 ? pixels.shadow : T(1.0f));
    });
  }
}

/// Calls `visit` on each direction and axis in a scene.
template <class S, class Visit>
GBUF_INLINE constexpr void for_each_direction(S& scene, const Visit& visit) {
  if constexpr (requires { scene.directional_lights; }) {
    for (auto& light : scene.directional_lights) visit(light.direction);
  }
  if constexpr (requires { scene.light_sets; }) {
    for (auto& set : scene.light_sets) {
      for (auto& light : set) visit(light.direction);
    }
    for (auto& light : scene.spot_lights) visit(light.axis);
  }
}

/// One that has unit length to float precision keeps its bits.
GBUF_INLINE constexpr float3 unit_direction(const float3& direction) {
  const auto wide = number_cast<double3>(direction);
  const double length2 = dot(wide, wide);
  return abs(length2 - 1) > 4e-7 && length2 > 0 ? number_cast<float3>(normalize(wide)) : direction;
}

/// The optional per-pixel inputs of lighting.
template <class T>
struct PixelInputs {
  T ssao;
  T shadow;
  Vec3<T> ambient;
  Vec3<T> ambient_specular;
  GBUF_FIELDS(ssao, shadow, ambient, ambient_specular)
};

template <Real T>
GBUF_INLINE constexpr Vec3<T> view_from(const Vec3<T>& position, const Vec3<T>& eye) {
  return normalize(eye - position);
}

template <class G, class T>
GBUF_INLINE constexpr auto start_lighting(const Scene<G>& scene, const SurfaceOf<G, T>& surface,
    const Vec3<T>& position, const Vec3<T>& view, const PixelInputs<T>& inputs) {
  return G::Lighting::material(
      scene, surface, Environment<T>{position, view, inputs.ssao, inputs.ambient, inputs.ambient_specular});
}

/// One pixel's lit colour, in any number type of one lane.
template <class G, class T>
GBUF_INLINE constexpr Vec3<T> shade_one(
    const Scene<G>& scene, const SurfaceOf<G, T>& surface, const Vec3<T>& position, const PixelInputs<T>& inputs) {
  PixelsOf<G, T> pixel{start_lighting<G, T>(scene, surface, position,
                           view_from(position, number_cast<Vec3<T>>(scene.camera.eye)), inputs),
      inputs.shadow, true};
  const std::span<PixelsOf<G, T>> tile(&pixel, 1);
  G::Lighting::add_directional_lights(scene, tile);
  G::Lighting::for_each_local_kind(scene, [&](const auto& lights, const auto& light) GBUF_LAMBDA {
    steps::add_local_lights(lights, steps::EveryLight{lights.size()}, light, tile);
  });
  return lighting::combine(pixel.material.light, pixel.material.albedo, pixel.material.emission);
}

inline namespace GBUF_ABI {

/// Lights one surface at a world position, in float or double. A scene with a direction that is not a unit
/// vector is copied on each call; `prepared` does that once.
template <Game G, Plain F = float>
constexpr Vec3<F> shade(
    const Scene<G>& scene, const Surface<G>& surface, const Vec3<F>& position, float ssao = 1, float shadow = 1) {
  using T = Scalar<F>;
  bool unit = true;
  for_each_direction(scene, [&](const float3& direction) { unit = unit && unit_direction(direction) == direction; });
  Scene<G> copy = unit ? Scene<G>{} : scene;
  for_each_direction(copy, [](float3& direction) { direction = unit_direction(direction); });
  const PixelInputs<T> inputs{ssao, shadow, number_cast<Vec3<T>>(scene.ambient), {}};
  return number_cast<Vec3<F>>(shade_one<G, T>(
      unit ? scene : copy, number_cast<SurfaceOf<G, T>>(surface), number_cast<Vec3<T>>(position), inputs));
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
