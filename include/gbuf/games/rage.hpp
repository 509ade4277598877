// RAGE: the formulas of GTA V Enhanced's deferred programs.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/lighting.hpp>

namespace gbuf::rage {

/// Through RGBA8: 0.17° mean, under 0.88° at worst. The zero vector stores as (128, 128, 128, 0).
inline constexpr auto encode_normal = formula("rage::encode_normal(normal)", Evidence::observed,
    "The usual normal writer.", []<Real T>(const Vec3<T>& normal) GBUF_LAMBDA -> Vec4<T> {
      const Vec3<T> rgb = named("rgb", 0.5f * normal + 0.5f);
      return {rgb.x, rgb.y, rgb.z, saturate(128.0f * normal.z - 127.0f)};
    });

/// The writer divides by 256 and UNORM8 multiplies by 255, so this is no 11/11/10 format.
/// Through RGBA8: 0.185° mean, under 0.44° at worst. The zero vector stores as (128, 128, 128, 0).
inline constexpr auto encode_twiddle = formula("rage::encode_twiddle(normal)", Evidence::reported,
    "The twiddle writer: 3, 3 and 2 more bits of x, y and z in alpha. The split is observed, the bit order reported.",
    []<Real T>(const Vec3<T>& normal) GBUF_LAMBDA -> Vec4<T> {
      const Vec3<T> expanded = named("expanded", 128.0f * normal + 128.0f);
      const Vec3<T> rgb = named("rgb", floor(expanded) * (1.0f / 256.0f));
      const Vec3<T> fields = named("fields", floor(frac(expanded) * Vec3<T>{8.0f, 8.0f, 4.0f}));
      return {rgb.x, rgb.y, rgb.z, (32.0f * fields.x + 4.0f * fields.y + fields.z) / 255.0f};
    });

inline constexpr auto decode_normal = formula("rage::decode_normal(stored)", Evidence::reported,
    "The unit world normal, for both writers.", []<Real T>(const Vec4<T>& stored) GBUF_LAMBDA -> Vec3<T> {
      const Vec3<T> t = named("t", frac(stored.w * Vec3<T>{0.998046875f, 7.984375f, 63.875f}));
      const Vec3<T> fraction = named("fraction", Vec3<T>{t.x - t.y * 0.125f, t.y - t.z * 0.125f, t.z});
      return normalize(256.0f * stored.xyz() + fraction - 128.0f);
    });

inline constexpr auto encode_falloff = formula("rage::encode_falloff(falloff)", Evidence::observed,
    "The stored form of a specular falloff in [0, 512].",
    []<Real T>(const T& falloff) GBUF_LAMBDA -> T { return sqrt(falloff * (1.0f / 512.0f)); });

inline constexpr auto decode_falloff = formula("rage::decode_falloff(stored)", Evidence::observed,
    "The specular falloff.", []<Real T>(const T& stored) GBUF_LAMBDA -> T { return stored * stored * 512.0f; });

inline constexpr auto encode_specular = formula(
    "rage::encode_specular(specular_map, mask, intensity, falloff, fresnel)", Evidence::observed,
    "Target 2's RGB, from a specular map and the material's constants. The dry default material has zero intensity and "
    "falloff.",
    []<Real T>(const Vec4<T>& specular_map, const Vec3<T>& mask, const T& intensity, const T& falloff, const T& fresnel)
        GBUF_LAMBDA -> Vec3<T> {
          const Vec3<T> linear = named(
              "strengths", Vec3<T>{specular_map.x * specular_map.x, specular_map.y * specular_map.y, specular_map.z});
          return {sqrt(intensity * dot(linear, mask)), encode_falloff(falloff * specular_map.w), fresnel};
        });

inline constexpr auto encode_occlusion = formula("rage::encode_occlusion(base, scale, vertex_colour)",
    Evidence::observed, "An occlusion lane, from two engine constants and a vertex colour.",
    []<Real T>(const T& base, const T& scale, const T& vertex_colour)
        GBUF_LAMBDA -> T { return sqrt((base + scale * vertex_colour) * 0.5f); });

inline constexpr auto decode_occlusion = formula("rage::decode_occlusion(stored)", Evidence::observed,
    "The ambient multiplier, in [0, 4]. The lane itself is not linear.", []<Real T>(const T& stored) GBUF_LAMBDA -> T {
      const T level = named("level", 2.0f * (stored * stored));
      return level * level;
    });

inline constexpr auto encode_multiplier = formula("rage::encode_multiplier(multiplier)", Evidence::observed,
    "The occlusion lane that gives this ambient multiplier.",
    []<Real T>(const T& multiplier) GBUF_LAMBDA -> T { return encode_occlusion(0.0f, 1.0f, sqrt(multiplier)); });

inline constexpr auto decal_coverage = formula("rage::decal_coverage(diffuse_alpha, vertex_alpha, visibility)",
    Evidence::observed, "What a decal blends targets 0, 1 and 2 by.",
    []<Real T>(const T& diffuse_alpha, const T& vertex_alpha, const T& visibility)
        GBUF_LAMBDA -> T { return diffuse_alpha * vertex_alpha * visibility; });

inline constexpr auto projected_uv = formula("rage::projected_uv(texcoord)", Evidence::observed,
    "Where a light pass samples the G-buffer.",
    []<Real T>(const Vec4<T>& texcoord) GBUF_LAMBDA -> Vec2<T> { return texcoord.xy() / texcoord.w; });

inline constexpr auto specular_exponent = formula("rage::specular_exponent(falloff)", Evidence::observed,
    "Blinn-Phong exponent for a specular falloff in [0, 512]: gentle up to 500, then steep, to 8196.",
    []<Real T>(const T& falloff)
        GBUF_LAMBDA -> T { return 3.0f * min(falloff, 500.0f) + 558.0f * max(falloff - 500.0f, 0.0f); });

/// What the lights need of a pixel.
template <class T>
struct Material {
  static constexpr std::string_view name = "rage::Material";
  Vec3<T> position, normal, view, albedo;
  T f0, specular_intensity, exponent;
  T diffuse_share;  ///< What the specular leaves of direct light.
  Vec3<T> emission;
  Radiance<T> light;
  GBUF_FIELDS(position, normal, view, albedo, f0, specular_intensity, exponent, diffuse_share, emission, light)
};

template <class T>
struct PointLightOf {
  static constexpr std::string_view name = "rage::PointLight";
  Vec3<T> position{0.0f, 0.0f, 0.0f};
  T radius = 10.0f;
  T falloff = 1.0f;  ///< k, above 0: at 1 the light follows 1 - d²/R², and at more it dims sooner.
  Vec3<T> colour{1.0f, 1.0f, 1.0f};
  GBUF_FIELDS(position, radius, falloff, colour)
};
using PointLight = PointLightOf<float>;

inline constexpr auto directional_steps = []<Real T>(const Material<T>& material, const SunOf<T>& sun,
                                              const T& shadow) GBUF_LAMBDA {
  const T nl = named("nl", saturate(dot(material.normal, sun.direction)));
  const T share = nl * shadow;
  const Mask<T> facing = nl > 0.0f;
  const Vec2<T> nh_lh = named("nh_lh", steps::if_any(facing, [&]() GBUF_LAMBDA {
    return brdf::half_cosines(material.normal, sun.direction, material.view);
  }));
  return [=, &material, &sun]() GBUF_LAMBDA {
    const T power = named("power",
        steps::if_any(facing, [&]() GBUF_LAMBDA { return brdf::start_blinn_phong(nh_lh.x, material.exponent); }));
    return [&, power]() GBUF_LAMBDA -> Radiance<T> {
      const Vec3<T> irradiance = named("irradiance", sun.colour * share);
      const auto highlight = [&]() GBUF_LAMBDA {
        const T lobe = named("lobe", brdf::finish_blinn_phong(power, material.exponent));
        return material.specular_intensity * brdf::schlick(material.f0, nh_lh.y) * lobe;
      };
      return {irradiance * material.diffuse_share,
          irradiance * named("specular", select_lazily(facing, highlight, T(0.0f)))};
    };
  };
};

inline constexpr auto directional_light = formula("rage::directional_light(material, sun, shadow)", Evidence::observed,
    "The sun: Lambert and Blinn-Phong. The 1e-8 guards in the power are reported.",
    []<Real T>(const Material<T>& material, const SunOf<T>& sun, const T& shadow)
        GBUF_LAMBDA -> Radiance<T> { return steps::finished(directional_steps(material, sun, shadow)); });

/// The light is over T or over float.
inline constexpr auto point_steps = []<Real T>(const Material<T>& material, const auto& given) GBUF_LAMBDA {
  const auto light = number_cast<PointLightOf<T>>(given);
  const Vec3<T> offset = named("offset", light.position - material.position);
  const T distance2 = named("distance2", max(dot(offset, offset), 1e-20f));
  const T window = named("window", saturate(1.0f - distance2 / (light.radius * light.radius)));
  const SunOf<T> sun = named("sun", SunOf<T>{offset * rsqrt(distance2), light.colour});
  const T attenuation = window / lerp(light.falloff, 1.0f, window);
  return [=, &material]() GBUF_LAMBDA {
    if constexpr (Numeric<T>) return directional_steps(material, sun, attenuation);
    else return directional_light(material, sun, attenuation);  // which stays a call in a shader
  };
};

inline constexpr auto point_light = formula("rage::point_light(material, light)", Evidence::assumed,
    "A point light. Its attenuation is reported; that it shades like the sun is assumed.",
    []<Real T>(const Material<T>& material, const PointLightOf<T>& light)
        GBUF_LAMBDA -> Radiance<T> { return steps::finished(point_steps(material, light)); });

}  // namespace gbuf::rage

#include <gbuf/macros_on.hpp>
