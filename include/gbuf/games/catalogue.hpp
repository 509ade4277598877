// The catalogue: every game and every formula. The command, the shaders, the docs, the tests and the benchmarks all
// iterate over it.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/codec/cube_face.hpp>
#include <gbuf/games/bevy.hpp>
#include <gbuf/games/conversion.hpp>
#include <gbuf/games/elden_ring.hpp>
#include <gbuf/games/forza_horizon_6.hpp>
#include <gbuf/games/gta5.hpp>
#include <gbuf/games/riders_republic.hpp>
#include <gbuf/games/sekiro.hpp>
#include <gbuf/games/skate.hpp>
#include <gbuf/games/unity_urp.hpp>
#include <optional>

/// The one list of games: `LIT(Game)` for each that has lighting, and `UNLIT(Game)` for the rest. It is a macro because
/// explicit instantiations cannot be written in a loop.
#define GBUF_GAMES(LIT, UNLIT) \
  LIT(Sekiro)                  \
  LIT(EldenRing)               \
  LIT(Gta5) LIT(RidersRepublic) UNLIT(Skate) UNLIT(ForzaHorizon6) UNLIT(Bevy) UNLIT(UnityUrp) UNLIT(UnityUrpAccurate)

namespace gbuf {

namespace codec {
template <std::uint32_t Bits>
inline constexpr FormulaList<encode_octahedral<Bits>, decode_octahedral<Bits>, encode_hemi_octahedral<Bits>,
    decode_hemi_octahedral<Bits>>
    formulas_of_bits;
inline constexpr FormulaList<encode_byte, decode_byte, power, encode_rgb9e5, decode_rgb9e5, project_octahedron,
    fold_octahedron, unfold_octahedron, to_octahedral, from_octahedral, to_hemi_octahedral, from_hemi_octahedral,
    formulas_of_bits<8>, formulas_of_bits<10>, formulas_of_bits<16>, encode_snorm_octahedral, decode_snorm_octahedral,
    encode_textbook_octahedral, decode_textbook_octahedral, precise_octahedral_point, encode_spheremap,
    decode_spheremap, rebuild_z, encode_cube_face, decode_cube_face, decode_cube_face_payload>
    formulas;
}  // namespace codec

/// Those that belong to no game.
inline constexpr FormulaList<blend::source_over, camera::formulas, lighting::combine, lighting::tinted_shadow,
    codec::formulas, brdf::formulas>
    general_formulas;
inline constexpr FormulaList<conversion::to_sekiro, conversion::to_elden_ring> conversion_formulas;

inline namespace GBUF_ABI {

/// Calls `visit(Game{})` for each game.
template <class Visit>
constexpr void for_each_game(const Visit& visit) {
#define GBUF_VISIT(G) visit(G{});  // NOLINT(bugprone-macro-parentheses)
  GBUF_GAMES(GBUF_VISIT, GBUF_VISIT)
#undef GBUF_VISIT
}

/// Calls `visit(formula)` once for each formula.
template <class Visit>
constexpr void for_each_formula(const Visit& visit) {
  std::vector<const FormulaInfo*> seen;  // games of one engine list the same formulas
  const auto once = [&](const auto& formula) {
    for (const FormulaInfo* info : seen) {
      if (info->name() == formula.info.name() && info->bits == formula.info.bits) return;
    }
    seen.push_back(&formula.info);
    visit(formula);
  };
  general_formulas.for_each(once);
  for_each_game([&]<class G>(G) { G::formulas.for_each(once); });
  conversion_formulas.for_each(once);
}

/// The domain of a catalogue formula's argument, or of a field of one, by name. It is [0, 1] if there is no such name.
template <class Found = Domain>
constexpr Found domain_of(std::string_view formula_name, std::string_view argument) {
  std::optional<Found> found;
  for_each_formula([&](const auto& formula) {
    if (!formula.info.name().starts_with(formula_name.substr(0, formula.info.name().size()))) return;
    for_each_input(formula, [&](std::string_view name, const Domain& domain) {
      if (!found && name == argument) found = domain;
    });
  });
  return found.value_or(Domain{});
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
