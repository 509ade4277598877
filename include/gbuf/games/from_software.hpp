// FromSoftware: what the G-buffer writers and composite passes of Sekiro and Elden Ring compute.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <gbuf/codec/codec.hpp>

namespace gbuf::from_software {

/// Observed: bits 0x3F002008. A zero component lands on code 512 on every GPU, where 0.5 stores as 511 on NVIDIA.
inline constexpr float normal_bias = 512.0f / 1023.0f;

/// Observed: the instance record's register that holds the light set.
inline constexpr std::uint32_t light_set_register = 5;
/// Observed: registers per blur profile, a width and 17 taps, and the profiles that the buffer has room for.
inline constexpr std::uint32_t profile_registers = 18;
inline constexpr std::uint32_t profile_capacity = 227;
/// Observed stencil references: the player's parts, skin, and what the blur compares the masked stencil with.
inline constexpr std::uint32_t player_stencil = 80;
inline constexpr std::uint32_t skin_stencil = 88;
inline constexpr std::uint32_t blur_stencil = 8;
/// Observed in one frame of each game: Elden Ring's other character and Sekiro's pieces of light set 1; the map.
inline constexpr std::uint32_t character_stencil = 144;
inline constexpr std::array<std::uint32_t, 8> map_stencils{16, 18, 48, 50, 146, 208, 210, 242};
/// Observed in one frame of each game: the light set of the player's parts, and the shadow mask's constants.
inline constexpr std::uint32_t player_light_set = 3;
inline constexpr float4 shadow_mask_scale{0, 1, 0, 0};
inline constexpr float4 shadow_mask_bias{1, 0, 1, 1};

/// Through RGB10A2: 0.084° mean, under 0.2° at worst. The zero vector stores as (512, 512, 512).
inline constexpr auto encode_normal = formula("from_software::encode_normal(normal)", Evidence::observed,
    "A world normal, biased by 512/1023.",
    []<Real T>(const Vec3<T>& normal) GBUF_LAMBDA -> Vec3<T> { return normal * 0.5f + normal_bias; });

inline constexpr auto decode_normal = formula("from_software::decode_normal(stored)", Evidence::observed,
    "The unit world normal. The game keeps the bias's 1/1023 offset, which tilts a flat floor by 0.079 degrees.",
    []<Real T>(const Vec3<T>& stored) GBUF_LAMBDA -> Vec3<T> { return normalize(2.0f * stored - 1.0f); });

inline constexpr auto normal_codec = codec::from_formulas("n/2 + 512/1023", encode_normal, decode_normal);
inline constexpr codec::Scaled tenth{"value / 10", 10.0f};

inline constexpr auto unpack_normal_map = formula("from_software::unpack_normal_map(red_green)", Evidence::observed,
    "A tangent-space normal from a normal map's red and green. Blue is never Z; in Elden Ring it is gloss.",
    []<Real T>(const Vec2<T>& red_green) GBUF_LAMBDA -> Vec3<T> {
      const Vec2<T> xy = named("xy", 2.0f * red_green - 1.0f);
      return {xy.x, xy.y, sqrt(1.0f - saturate(dot(xy, xy)))};
    });

inline constexpr auto apply_tangent_frame = formula(
    "from_software::apply_tangent_frame(mapped, normal, tangent, handedness)", Evidence::observed,
    "The world normal for an unpacked one: X follows cross(N, T) times T.w, and Y follows T. SpeedTree's frame is "
    "unknown.",
    []<Real T>(const Vec3<T>& mapped, const Vec3<T>& normal, const Vec3<T>& tangent, const T& handedness)
        GBUF_LAMBDA -> Vec3<T> {
          return normalize(cross(normal, tangent) * (handedness * mapped.x) + tangent * mapped.y + normal * mapped.z);
        });

inline constexpr auto roughness = formula("from_software::roughness(gloss)", Evidence::observed,
    "Perceptual roughness, from 1 down to 0.05.",
    []<Real T>(const T& gloss) GBUF_LAMBDA -> T { return 1.0f - 0.95f * sqrt(gloss); });

inline constexpr auto directional_roughness = formula("from_software::directional_roughness(gloss, w)",
    Evidence::observed,
    "Perceptual roughness under a directional light whose constant is w. The clamp below w = 0.075 is assumed.",
    []<Real T>(const T& gloss, const T& w)
        GBUF_LAMBDA -> T { return roughness(named("k", max(1.0f - 0.075f / w, 0.0f)) * gloss); });

inline constexpr auto area_light_term = formula("from_software::area_light_term(x)", Evidence::observed,
    "Elden Ring's area-light correction, for x from a point light's distance and size. How it enters the "
    "roughness is unknown.",
    []<Real T>(const T& x) GBUF_LAMBDA -> T { return rsqrt(sqrt(3.5f * (x * x) + 5.0f)); });

inline constexpr auto first_register = formula("from_software::first_register(stored, registers)", Evidence::observed,
    "Where a light set or blur profile starts in its buffer. The game truncates, which relies on an exact UNORM load.",
    []<Real T>(const T& stored, const UInt<T>& registers)
        GBUF_LAMBDA -> UInt<T> { return truncate(floor(saturate(stored) * 255.0f) * T::from_uint(registers)); });

inline constexpr auto writer_occlusion = formula("from_software::writer_occlusion(vertex_red, texture_value)",
    Evidence::observed,
    "The occlusion lane: COLOR1.x, times a texture channel in the programs that have one (else pass 1).",
    []<Real T>(const T& vertex_red, const T& texture_value) GBUF_LAMBDA -> T { return vertex_red * texture_value; });

inline constexpr auto writer_emission = formula("from_software::writer_emission(colour, intensity, map, pre_exposure)",
    Evidence::observed, "The emission lane of Elden Ring's emissive materials.",
    []<Real T>(const Vec3<T>& colour, const T& intensity, const Vec3<T>& map, const T& pre_exposure)
        GBUF_LAMBDA -> Vec3<T> { return colour * intensity * map * pre_exposure; });

inline constexpr auto writer_glow_weight = formula("from_software::writer_glow_weight(glow_scale, texture_alpha)",
    Evidence::observed, "The glow-weight lane: GlowScale.w times the glow texture's alpha.",
    []<Real T>(const T& glow_scale, const T& texture_alpha) GBUF_LAMBDA -> T { return glow_scale * texture_alpha; });

inline constexpr auto decal_coverage = formula("from_software::decal_coverage(diffuse_alpha, instance_alpha)",
    Evidence::observed, "What a draw with a nonzero AlphaRef.z writes to every target's alpha, to blend by.",
    []<Real T>(const T& diffuse_alpha, const T& instance_alpha)
        GBUF_LAMBDA -> T { return diffuse_alpha * instance_alpha; });

inline constexpr auto composite_shadow_mask = formula(
    "from_software::composite_shadow_mask(ssao, occlusion, scale, bias)", Evidence::observed,
    "The screen shadow texture's RGB: SSAO in red, and the occlusion lane scaled and biased in green and blue.",
    []<Real T>(const T& ssao, const T& occlusion, const Vec4<T>& scale, const Vec4<T>& bias)
        GBUF_LAMBDA -> Vec3<T> { return {ssao, scale.y * occlusion + bias.y, scale.z * occlusion + bias.z}; });

inline constexpr auto glow = formula("from_software::glow(emission, glow_weight)", Evidence::observed,
    "The share of the emission that goes to the bloom chain.",
    []<Real T>(const Vec3<T>& emission, const T& glow_weight)
        GBUF_LAMBDA -> Vec3<T> { return emission * glow_weight; });

}  // namespace gbuf::from_software

#include <gbuf/macros_on.hpp>
