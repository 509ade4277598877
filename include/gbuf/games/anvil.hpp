// Anvil: the formulas of Riders Republic.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/codec/octahedral.hpp>
#include <gbuf/games/lighting.hpp>

namespace gbuf::anvil {

/// The three bytes behind `encode_normal` and `decode_normal`.
template <Real T>
GBUF_INLINE constexpr Vec3<UInt<T>> normal_to_bytes(const Vec3<T>& normal, const UInt<T>& shading_class) {
  const Vec2<T> point = named("grid", codec::hemi_octahedral_point(normal, T(255.0f)));
  const UInt<T> u = named("u", to_uint(point.x));
  const UInt<T> w = named("w", to_uint(point.y));
  const UInt<T> upper = named("upper", select(normal.z < 0.0f, UInt<T>(0U), UInt<T>(1U)));
  return {u & 255U, w & 255U, named("z", upper + ((u >> 7) & 2U) + ((w >> 6) & 4U) + ((shading_class & 31U) << 3))};
}
template <Real T>
GBUF_INLINE constexpr Vec3<T> normal_from_bytes(const UInt<T>& x, const UInt<T>& y, const UInt<T>& z) {
  const UInt<T> u = named("u", x + ((z & 2U) << 7));
  const UInt<T> w = named("w", y + ((z & 4U) << 6));
  return codec::from_hemi_octahedral(Vec2<T>{T::from_uint(u), T::from_uint(w)}, 255.0f, z & 1U);
}
template <class U>
GBUF_INLINE constexpr U class_from_byte(const U& z) {
  return z >> 3;
}

/// Through RGBA8: 0.119° mean, under 0.28° at worst. The zero vector becomes +Z.
inline constexpr auto encode_normal = formula("anvil::encode_normal(normal, shading_class)", Evidence::reported,
    "Two 9-bit hemi-octahedral coordinates; Z holds the sign, their high bits and a class below 32. The fields are "
    "observed; the map and the bit positions are reported, and rounding ties up is assumed.",
    []<Real T>(const Vec3<T>& normal, const UInt<T>& shading_class) GBUF_LAMBDA -> Vec3<T> {
      const Vec3<UInt<T>> bytes = normal_to_bytes(normal, shading_class);
      return make_vec<3>([&](auto c) GBUF_LAMBDA { return codec::encode_byte.on<T>(field(bytes, c)); });
    });

inline constexpr auto decode_normal = formula("anvil::decode_normal(stored)", Evidence::reported,
    "The unit world normal, in every class.", []<Real T>(const Vec3<T>& stored) GBUF_LAMBDA -> Vec3<T> {
      return normal_from_bytes<T>(
          codec::decode_byte(stored.x), codec::decode_byte(stored.y), named("z", codec::decode_byte(stored.z)));
    });

inline constexpr auto decode_class = formula("anvil::decode_class(stored)", Evidence::reported,
    "The shading class in the normal's Z channel.",
    []<Real T>(const T& stored) GBUF_LAMBDA -> UInt<T> { return class_from_byte(codec::decode_byte(stored)); });

inline constexpr auto alpha = formula("anvil::alpha(roughness)", Evidence::observed,
    "GGX alpha. Observed in a forward program, and assumed for the deferred pass.",
    []<Real T>(const T& roughness) GBUF_LAMBDA -> T {
      const T clamped = named("clamped", max(roughness, 0.045f));
      return clamped * clamped;
    });

/// What the lights need of a pixel.
template <class T>
struct Material {
  static constexpr std::string_view name = "anvil::Material";
  Vec3<T> position, normal, view;
  Vec3<T> albedo;  ///< Diffuse.
  Vec3<T> f0;
  T nv;  ///< saturate(dot(normal, view)).
  T alpha;
  Vec3<T> emission;
  Radiance<T> light;
  GBUF_FIELDS(position, normal, view, albedo, f0, nv, alpha, emission, light)
};

inline constexpr auto directional_steps = []<Real T>(const Material<T>& material, const SunOf<T>& sun,
                                              const T& shadow) GBUF_LAMBDA {
  const T nl = named("nl", saturate(dot(material.normal, sun.direction)));
  const T share = nl * shadow * (1.0f / brdf::pi);
  const Mask<T> facing = nl > 0.0f;
  const Vec2<T> nh_lh = named("nh_lh", steps::if_any(facing, [&]() GBUF_LAMBDA {
    return brdf::half_cosines(material.normal, sun.direction, material.view);
  }));
  const T masking = named("masking",
      steps::if_any(facing, [&]() GBUF_LAMBDA { return brdf::smith_masking(nl, material.nv, material.alpha); }));
  return [=, &material, &sun]() GBUF_LAMBDA -> Radiance<T> {
    const Vec3<T> diffuse = named("diffuse", sun.colour * share);
    const auto highlight = [&]() GBUF_LAMBDA {
      const T lobe = named(
          "lobe", material.alpha * material.alpha / (brdf::ggx_spread(nh_lh.x, material.alpha) * masking));
      return diffuse * lobe * brdf::schlick(material.f0, nh_lh.y);
    };
    return {diffuse, select_lazily(facing, highlight, Vec3<T>{0.0f, 0.0f, 0.0f})};
  };
};

inline constexpr auto directional_light = formula("anvil::directional_light(material, sun, shadow)", Evidence::assumed,
    "Lambert and GGX with height-correlated Smith visibility. The game's own lighting is not established.",
    []<Real T>(const Material<T>& material, const SunOf<T>& sun, const T& shadow)
        GBUF_LAMBDA -> Radiance<T> { return steps::finished(directional_steps(material, sun, shadow)); });

}  // namespace gbuf::anvil

#include <gbuf/macros_on.hpp>
