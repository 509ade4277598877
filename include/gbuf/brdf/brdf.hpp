// Reflectance terms that more than one engine uses. nl, nv, nh and lh are cosines between the normal and the
// to-light, to-eye and half vectors, in [0, 1]; alpha is perceptual roughness squared.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/formula.hpp>

namespace gbuf::brdf {

inline constexpr float pi = 3.14159265358979f;

inline constexpr auto fresnel_weight = formula("brdf::fresnel_weight(cosine)", Evidence::general,
    "(1 - cosine)^5. A cosine just above 1 gives 0, where pow would give NaN.",
    []<Real T>(const T& cosine) GBUF_LAMBDA -> T {
      const T rest = named("rest", 1.0f - saturate(cosine));
      const T squared = named("squared", rest * rest);
      return squared * squared * rest;
    });

inline constexpr auto schlick_grey = formula("brdf::schlick_grey(f0, cosine)", Evidence::general,
    "Schlick's Fresnel term, with F90 = 1.",
    []<Real T>(const T& f0, const T& cosine) GBUF_LAMBDA -> T { return lerp(f0, 1.0f, fresnel_weight(cosine)); });

inline constexpr auto schlick_rgb = formula("brdf::schlick_rgb(f0, cosine)", Evidence::general,
    "Schlick's Fresnel term for a coloured F0.", []<Real T>(const Vec3<T>& f0, const T& cosine) GBUF_LAMBDA -> Vec3<T> {
      return lerp(f0, 1.0f, fresnel_weight(cosine));
    });

/// Schlick's Fresnel term for a single F0 or a colour.
template <class F0 = float3, class Cosine>
GBUF_INLINE constexpr auto schlick(const F0& f0, const Cosine& cosine) {
  if constexpr (Vector<F0> || ForeignVector<F0>) return schlick_rgb(f0, cosine);
  else return schlick_grey(f0, cosine);
}

/// The usual 1 + nh²(alpha² - 1) cancels in float32 on a sharp highlight; this form does not.
inline constexpr auto ggx_spread = formula("brdf::ggx_spread(nh, alpha)", Evidence::general,
    "GGX's denominator without its pi, so that a light can divide once for D and visibility.",
    []<Real T>(const T& nh, const T& alpha) GBUF_LAMBDA -> T {
      const T nh2 = named("nh2", nh * nh);
      const T spread = named("spread", (1.0f - nh2) + nh2 * (alpha * alpha));
      return spread * spread;
    });

inline constexpr auto ggx = formula("brdf::ggx(nh, alpha)", Evidence::general,
    "The GGX distribution. No epsilon floors its denominator.",
    []<Real T>(const T& nh, const T& alpha) GBUF_LAMBDA -> T { return alpha * alpha / (pi * ggx_spread(nh, alpha)); });

inline constexpr auto smith_masking = formula("brdf::smith_masking(nl, nv, alpha)", Evidence::general,
    "The reciprocal of height-correlated Smith visibility, at least 2e-5.",
    []<Real T>(const T& nl, const T& nv, const T& alpha) GBUF_LAMBDA -> T {
      const T alpha2 = named("alpha2", alpha * alpha);
      const T rest = named("rest", 1.0f - alpha2);
      return 2.0f * max(nl * sqrt(nv * nv * rest + alpha2) + nv * sqrt(nl * nl * rest + alpha2), 1e-5f);
    });

/// The two halves of `blinn_phong`, for a light that works in steps.
template <Real T>
GBUF_INLINE constexpr T start_blinn_phong(const T& nh, const T& exponent) {
  return detail::start_pow(saturate(nh + 1e-8f), exponent + 1e-8f);
}
template <Real T>
GBUF_INLINE constexpr T finish_blinn_phong(const T& started, const T& exponent) {
  return (exponent + 2.0f) * 0.125f * detail::finish_pow(started);
}

inline constexpr auto blinn_phong = formula("brdf::blinn_phong(nh, exponent)", Evidence::general,
    "Blinn-Phong with its (exponent + 2) / 8 normalisation. The two 1e-8 keep pow(0, 0) from giving NaN.",
    []<Real T>(const T& nh, const T& exponent)
        GBUF_LAMBDA -> T { return finish_blinn_phong(start_blinn_phong(nh, exponent), exponent); });

/// The squared length of L + V is summed from its components: 2 + 2 L·V is 13% off on a highlight 1° from L = -V.
inline constexpr auto half_cosines = formula("brdf::half_cosines(normal, to_light, view)", Evidence::general,
    "nh in x and lh in y, without forming the half vector. Both are finite when to_light = -view.",
    []<Real T>(const Vec3<T>& normal, const Vec3<T>& to_light, const Vec3<T>& view) GBUF_LAMBDA -> Vec2<T> {
      const Vec3<T> sum = named("sum", to_light + view);
      const T length2 = named("length2", max(dot(sum, sum), 1e-20f));
      const T scale = named("scale", rsqrt(length2));
      return {saturate(dot(normal, sum) * scale), length2 * scale * 0.5f};
    });

inline constexpr auto metallic_f0 = formula("brdf::metallic_f0(albedo, metallic)", Evidence::general,
    "F0 in the metallic workflow: 0.04 for a dielectric, the albedo for a metal.",
    []<Real T>(const Vec3<T>& albedo, const T& metallic)
        GBUF_LAMBDA -> Vec3<T> { return lerp(0.04f, albedo, metallic); });

inline constexpr auto diffuse_albedo = formula("brdf::diffuse_albedo(albedo, metallic)", Evidence::general,
    "The albedo that diffuse light sees in the metallic workflow.",
    []<Real T>(const Vec3<T>& albedo, const T& metallic) GBUF_LAMBDA -> Vec3<T> { return albedo * (1.0f - metallic); });

inline constexpr auto half_lambert = formula("brdf::half_lambert(cosine)", Evidence::general,
    "Diffuse light wrapped all the way round, for an unclamped N.L.", []<Real T>(const T& cosine) GBUF_LAMBDA -> T {
      const T wrapped = named("wrapped", cosine * 0.5f + 0.5f);
      return min(wrapped * wrapped, 1.0f);
    });

}  // namespace gbuf::brdf

#include <gbuf/macros_on.hpp>
