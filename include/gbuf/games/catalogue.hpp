// The catalogue: every game and every formula. Tests, shaders, test vectors and benchmarks iterate over it.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/codec/cube_face.hpp>
#include <gbuf/games/conversion.hpp>
#include <gbuf/games/forza_horizon_6.hpp>
#include <gbuf/games/gta5.hpp>
#include <gbuf/games/riders_republic.hpp>
#include <gbuf/games/skate.hpp>

namespace gbuf {

/// The inputs that an argument is meant for. Each component of a vector has the same range.
struct Domain {
  enum class Kind : std::uint8_t { range, whole, unit_vector };
  float low = 0;
  float high = 1;
  Kind kind = Kind::range;
};

inline namespace GBUF_ABI {

/// Calls `visit(Game{})` for each game.
template <class Visit>
constexpr void for_each_game(const Visit& visit) {
  visit(Sekiro{});
  visit(EldenRing{});
  visit(Gta5{});
  visit(RidersRepublic{});
  visit(Skate{});
  visit(ForzaHorizon6{});
}

/// Calls `visit(formula)` for each formula.
template <class Visit>
constexpr void for_each_formula(const Visit& visit) {
  const auto list = [&](const auto&... formulas) { (visit(formulas), ...); };
  list(blend::source_over, camera::clip_position, camera::unproject, lighting::combine);
  {
    using namespace codec;
    list(encode_byte, decode_byte, project_octahedron, to_octahedral, from_octahedral, to_hemi_octahedral,
        from_hemi_octahedral);
    list(encode_octahedral<8>, decode_octahedral<8>, encode_hemi_octahedral<8>, decode_hemi_octahedral<8>);
    list(encode_octahedral<10>, decode_octahedral<10>, encode_hemi_octahedral<10>, decode_hemi_octahedral<10>);
    list(encode_octahedral<16>, decode_octahedral<16>, encode_hemi_octahedral<16>, decode_hemi_octahedral<16>);
    list(encode_cube_face, decode_cube_face, decode_cube_face_payload);
  }
  {
    using namespace brdf;
    list(fresnel_weight, schlick_grey, schlick_rgb, ggx_spread, ggx, smith_masking, blinn_phong, half_cosines,
        metallic_f0, diffuse_albedo, half_lambert);
  }
  {
    using namespace from_software;
    list(encode_normal, decode_normal, unpack_normal_map, apply_tangent_frame, roughness, directional_roughness,
        area_light_term, first_register);
    list(writer_occlusion, writer_emission, writer_glow_weight, decal_coverage, composite_shadow_mask, glow, blur_step);
    list(translucent_diffuse, specular_lobe, directional_light, point_roughness, point_light, spot_light);
    list(sekiro::material, elden_ring::material, conversion::to_sekiro, conversion::to_elden_ring);
  }
  {
    using namespace rage;
    list(encode_normal, encode_twiddle, decode_normal, encode_falloff, decode_falloff, encode_specular,
        encode_occlusion, decode_occlusion, encode_multiplier);
    list(decal_coverage, projected_uv, specular_exponent, directional_light, point_light, gta5::material);
  }
  list(anvil::encode_normal, anvil::decode_normal, anvil::decode_class, anvil::alpha, anvil::directional_light,
      riders_republic::material);
  list(frostbite::encode_pair, frostbite::decode_pair, forza_tech::emissive_term);
}

/// The domain of an argument, or of a field of one. A name means the same thing in every formula, but for the
/// exceptions at the top of the table; a name that is not listed is in [0, 1].
constexpr Domain domain_of(std::string_view formula_name, std::string_view argument) {
  struct Row {
    std::string_view formula_prefix;
    Names arguments;
    Domain domain;
  };
  using enum Domain::Kind;
  constexpr auto table = std::to_array<Row>({
      {"codec::", {"radius"}, {127, 127, whole}},
      {"rage::point_light", {"falloff"}, {0.25f, 8}},
      {"rage::", {"falloff"}, {0, 512}},
      {"", {"normal, view, to_light, direction, axis, tangent, mapped"}, {-1, 1, unit_vector}},
      {"", {"cosine, towards_eye, pair, clip_xy, motion, row0, row1, row2, handedness"}, {-1, 1}},
      {"", {"alpha"}, {0.0025f, 1}},
      {"", {"roughness"}, {0.04f, 1}},
      {"", {"exponent"}, {0, 8196}},
      {"", {"specular_falloff"}, {0, 512}},
      {"", {"w, cone_slope"}, {0.05f, 2}},
      {"", {"x, falloff, colour, diffuse, specular, natural_occlusion, artificial_occlusion, multiplier"}, {0, 4}},
      {"", {"emission, emissive"}, {0, 16}},
      {"", {"position, displacement"}, {-4, 4}},
      {"", {"radius, view_depth, camera_distance"}, {0.5f, 16}},
      {"", {"row3, texcoord"}, {0.25f, 1}},
      {"", {"pixel"}, {0, 1439, whole}},
      {"", {"size"}, {1440, 4096, whole}},
      {"", {"grid"}, {0, 255, whole}},
      {"", {"byte, light_set, sss_profile, draw_state"}, {0, 255, whole}},
      {"", {"shading_class"}, {0, 7, whole}},
      {"", {"registers"}, {14, 18, whole}},
      {"", {"slot"}, {0, 3, whole}},
      {"", {"upper"}, {0, 1, whole}},
  });
  for (const Row& row : table) {
    if (formula_name.starts_with(row.formula_prefix) && row.arguments.find(argument) < row.arguments.size())
      return row.domain;
  }
  return {};
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
