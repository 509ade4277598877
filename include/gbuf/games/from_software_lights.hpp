// FromSoftware: one light's shading. "Reported" is AKJama/sekiro-rs, for Sekiro; for Elden Ring the same lines are
// assumed.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software.hpp>
#include <gbuf/games/lighting.hpp>

namespace gbuf::from_software {

/// What the lights need of a pixel.
template <class T>
struct Material {
  static constexpr std::string_view name = "from_software::Material";
  Vec3<T> position, normal, view;
  Vec3<T> albedo;  ///< Diffuse.
  Vec3<T> f0;
  T nv;  ///< saturate(dot(normal, view)).
  T gloss, translucency;
  T occlusion;  ///< What a directional light's ssao_weight blends toward.
  UInt<T> light_set;
  Vec3<T> emission;
  Radiance<T> light;
  GBUF_FIELDS(position, normal, view, albedo, f0, nv, gloss, translucency, occlusion, light_set, emission, light)
};

template <class T>
struct DirectionalLightOf {
  static constexpr std::string_view name = "from_software::DirectionalLight";
  Vec3<T> direction{0.0f, 1.0f, 0.0f};  ///< To the light.
  Vec3<T> diffuse{1.0f, 1.0f, 1.0f};
  Vec3<T> specular{1.0f, 1.0f, 1.0f};
  T w = 1.0f;  ///< Smaller values blur the highlight. The games' range is unknown.
  T ssao_weight = 1.0f;
  GBUF_FIELDS(direction, diffuse, specular, w, ssao_weight)
};

template <class T>
struct PointLightOf {
  static constexpr std::string_view name = "from_software::PointLight";
  Vec3<T> position{0.0f, 0.0f, 0.0f};
  T radius = 10.0f;
  T falloff = 1.0f;  ///< Scales the distance.
  Vec3<T> diffuse{1.0f, 1.0f, 1.0f};
  Vec3<T> specular{1.0f, 1.0f, 1.0f};
  GBUF_FIELDS(position, radius, falloff, diffuse, specular)
};

template <class T>
struct SpotLightOf {
  static constexpr std::string_view name = "from_software::SpotLight";
  Vec3<T> position{0.0f, 0.0f, 0.0f};
  T radius = 10.0f;
  T falloff = 1.0f;
  Vec3<T> diffuse{1.0f, 1.0f, 1.0f};
  Vec3<T> specular{1.0f, 1.0f, 1.0f};
  Vec3<T> axis{0.0f, -1.0f, 0.0f};  ///< The way it shines.
  T cone_slope = 1.0f;              ///< The tangent of the cone's half angle.
  GBUF_FIELDS(position, radius, falloff, diffuse, specular, axis, cone_slope)
};

using DirectionalLight = DirectionalLightOf<float>;
using PointLight = PointLightOf<float>;
using SpotLight = SpotLightOf<float>;

inline constexpr auto translucent_diffuse = formula(
    "from_software::translucent_diffuse(cosine, towards_eye, translucency)", Evidence::observed,
    "Wrapped diffuse light plus the transmission lobe, for unclamped N.L and L.(-V). The sign of V is assumed; "
    "for Sekiro "
    "the form is reported and the lobe's weight assumed.",
    []<Real T>(const T& cosine, const T& towards_eye, const T& translucency) GBUF_LAMBDA -> T {
      T lobe = named("lobe", saturate(towards_eye));
      for (const char* name : {"lobe2", "lobe4", "lobe8", "lobe16", "lobe32"}) lobe = named(name, lobe * lobe);
      return max(cosine + translucency, 0.0f) / (1.0f + 2.0f * translucency) +
             lobe * translucency / (1.0f + translucency);
    });

inline constexpr auto specular_lobe = formula("from_software::specular_lobe(nh, nl, nv, roughness)", Evidence::reported,
    "GGX times visibility times N.L, with no 1/4, and pi as the shader writes it.",
    []<Real T>(const T& nh, const T& nl, const T& nv, const T& perceptual) GBUF_LAMBDA -> T {
      const T alpha = named("alpha", perceptual * perceptual);
      const T masking = named("masking", lerp(max_or_second(nl, max(nv, 1e-4f)), 1.0f, 0.5f * alpha));
      return alpha * alpha * nl / (3.14159f * brdf::ggx_spread(nh, alpha) * masking);
    });

inline constexpr auto directional_steps = []<Real T>(const Material<T>& material, const DirectionalLightOf<T>& light,
                                              const UInt<T>& slot, const T& shadow) GBUF_LAMBDA {
  const T cosine = named("cosine", dot(material.normal, light.direction));
  const T nl = named("nl", saturate(cosine));
  const T strength = named("strength", shadow * lerp(1.0f, material.occlusion, light.ssao_weight));
  const T perceptual = named("roughness", directional_roughness(material.gloss, light.w));
  const auto translucent = [&]() GBUF_LAMBDA {
    return translucent_diffuse(cosine, -dot(light.direction, material.view), material.translucency);
  };
  const auto fill = [&]() GBUF_LAMBDA { return brdf::half_lambert(cosine); };
  const T key = named("key", select_lazily(material.translucency > 0.0f && slot < 2U, translucent, nl));
  const T share = strength * named("angle", select_lazily(!(slot < 2U), fill, key));
  const Mask<T> facing = cosine > 0.0f;
  const Vec2<T> nh_lh = named("nh_lh", steps::if_any(facing, [&]() GBUF_LAMBDA {
    return brdf::half_cosines(material.normal, light.direction, material.view);
  }));
  return [=, &material, &light]() GBUF_LAMBDA -> Radiance<T> {
    const auto highlight = [&]() GBUF_LAMBDA {
      const T lobe = named("lobe", specular_lobe(nh_lh.x, nl, material.nv, perceptual));
      return light.specular * brdf::schlick(material.f0, nh_lh.y) * (strength * lobe);
    };
    return {light.diffuse * share, select_lazily(facing, highlight, Vec3<T>{0.0f, 0.0f, 0.0f})};
  };
};

inline constexpr auto directional_light = formula("from_software::directional_light(material, light, slot, shadow)",
    Evidence::reported,
    "One light of a light set, with no 1/pi on the diffuse. Slots 0 and 1 honour translucency; 2 and 3 are "
    "half-Lambert fills.",
    []<Real T>(const Material<T>& material, const DirectionalLightOf<T>& light, const UInt<T>& slot, const T& shadow)
        GBUF_LAMBDA -> Radiance<T> { return steps::finished(directional_steps(material, light, slot, shadow)); });

/// The three parts of `point_roughness`, which a point light spreads over its steps.
template <Real T>
GBUF_INLINE constexpr T specular_exponent(const T& gloss) {
  return named("exponent", exp2(13.0f * gloss));
}
template <Real T>
GBUF_INLINE constexpr T capped_log(const T& exponent, const T& x) {
  const T cap = named("cap", 10.0f * (1.0f + x * x));
  return named("capped_log", log2(cap * exponent / (cap + exponent)));
}
template <Real T>
GBUF_INLINE constexpr T roughness_of_log(const T& log_exponent) {
  return roughness(saturate(log_exponent * (1.0f / 13.0f)));
}

inline constexpr auto point_roughness = formula("from_software::point_roughness(gloss, x)", Evidence::reported,
    "Perceptual roughness under a point light at scaled distance x: a near light caps the specular exponent.",
    []<Real T>(const T& gloss, const T& x)
        GBUF_LAMBDA -> T { return roughness_of_log(capped_log(specular_exponent(gloss), x)); });

/// The light has a point light's fields, over T or over float. The result goes through `mask`.
inline constexpr auto point_steps = []<Real T>(
                                        const Material<T>& material, const auto& light, const auto& mask) GBUF_LAMBDA {
  const T radius = light.radius;
  const Vec3<T> offset = named("offset", number_cast<Vec3<T>>(light.position) - material.position);
  const T distance2 = named("distance2", max(dot(offset, offset), 1e-20f));
  const T scale = named("scale", rsqrt(distance2));
  const Vec3<T> to_light = named("to_light", offset * scale);
  const T x = named("x", distance2 * scale * light.falloff);
  const T window = named("window", saturate(1.0f - distance2 / (radius * radius)));
  const T cosine = named("cosine", dot(material.normal, to_light));
  const Mask<T> facing = cosine > 0.0f;
  const T exponent = steps::if_any(facing, [&]() GBUF_LAMBDA { return specular_exponent(material.gloss); });
  return [=, &material]() GBUF_LAMBDA {
    const T log_exponent = steps::if_any(facing, [&]() GBUF_LAMBDA { return capped_log(exponent, x); });
    const T nh = named("nh", steps::if_any(facing, [&]() GBUF_LAMBDA {
      return brdf::half_cosines(material.normal, to_light, material.view).x;
    }));
    return [&, log_exponent, nh]() GBUF_LAMBDA -> Radiance<T> {
      const T q = named("q", 1.4f / (1.4f + x));
      const T diffuse = named("diffuse", window * max(lerp(cosine, 1.0f, q * q), 0.0f) / (1.0f + 0.7f * (x * x)));
      const auto highlight = [&]() GBUF_LAMBDA {
        const T lobe = named("lobe", specular_lobe(nh, saturate(cosine), material.nv, roughness_of_log(log_exponent)));
        return lobe * (window * 2.5f / (1.0f + x * x));
      };
      return mask(Radiance<T>{number_cast<Vec3<T>>(light.diffuse) * diffuse,
          number_cast<Vec3<T>>(light.specular) * material.f0 *
              named("specular", select_lazily(facing, highlight, T(0.0f)))});
    };
  };
};

inline constexpr auto point_light = formula("from_software::point_light(material, light)", Evidence::reported,
    "A point light. It wraps round a near surface, and has no Fresnel term.",
    []<Real T>(const Material<T>& material, const PointLightOf<T>& light) GBUF_LAMBDA -> Radiance<T> {
      return steps::finished(point_steps(material, light, [](const Radiance<T>& all) GBUF_LAMBDA { return all; }));
    });

/// What a spot light's cone lets through of a point light.
template <Real T>
GBUF_INLINE constexpr Radiance<T> within_cone(
    const Material<T>& material, const SpotLightOf<T>& light, const Radiance<T>& unmasked) {
  const Vec3<T> offset = named("offset", material.position - light.position);
  const T along = named("along", dot(offset, light.axis));
  const Vec3<T> across = named("across", offset - light.axis * along);
  const T rim = named("rim", max(along * light.cone_slope, 1e-15f));
  const T cone = named("cone", select(along > 0.0f, max(1.0f - dot(across, across) / (rim * rim), 0.0f), T(0.0f)));
  return {unmasked.diffuse * cone, unmasked.specular * cone};
}

inline constexpr auto spot_light = formula("from_software::spot_light(material, light)", Evidence::reported,
    "A point light times 1 - u^2 - v^2 in its projected cone space, and zero behind it.",
    []<Real T>(const Material<T>& material, const SpotLightOf<T>& light) GBUF_LAMBDA -> Radiance<T> {
      const PointLightOf<T> bulb = named(
          "bulb", PointLightOf<T>{light.position, light.radius, light.falloff, light.diffuse, light.specular});
      return within_cone(material, light, named("unmasked", point_light(material, bulb)));
    });

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
