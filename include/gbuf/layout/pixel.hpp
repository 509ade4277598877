// One pixel of any game: encode, decode and decals, all constexpr.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/layout/encoding.hpp>
#include <gbuf/texel/blend.hpp>
#include <optional>

namespace gbuf {

/// One pixel's stored codes: R, G, B and A of each target, in the game's default formats.
template <class G>
using Texels = std::array<uint4, target_count<G>>;

namespace detail {

template <class G, class D>
GBUF_INLINE constexpr TargetsOf<G, Scalar<float>> load_targets(const Texels<G>& texels) {
  TargetsOf<G, Scalar<float>> loaded{};
  unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
    if constexpr (info_of(G::formats[t]).holds_integers())
      field(loaded, t) = load_integer_texel(G::formats[t], texels[t]);
    else field(loaded, t) = from_codes<G::formats[t], Scalar<float>>(texels[t], D::id);
  });
  return loaded;
}

template <class G>
GBUF_INLINE constexpr TargetsOf<G, Scalar<float>> shader_outputs(const Surface<G>& surface) {
  return encode_targets<G, Scalar<float>>(number_cast<SurfaceOf<G, Scalar<float>>>(surface));
}

template <class G>
GBUF_INLINE constexpr std::size_t decal_targets() {
  static_assert(requires { G::decal_targets; }, "gbuf: how this game draws decals is not established");
  static_assert(integer_targets<G> % (1U << G::decal_targets) == 0, "gbuf: a GPU cannot blend into an integer target");
  return G::decal_targets;
}

}  // namespace detail

template <Game G, class D = Direct3D>
GBUF_INLINE constexpr Texels<G> encode(const Surface<G>& surface) {
  const auto outputs = detail::shader_outputs<G>(surface);
  Texels<G> texels{};
  unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
    if constexpr (info_of(G::formats[t]).holds_integers())
      texels[t] = store_integer_texel(G::formats[t], field(outputs, t));
    else texels[t] = to_codes<G::formats[t]>(field(outputs, t), D::id);
  });
  return texels;
}

template <Game G, class D = Direct3D>
GBUF_INLINE constexpr Surface<G> decode(const Texels<G>& texels) {
  return number_cast<Surface<G>>(decode_targets<G, Scalar<float>>(detail::load_targets<G, D>(texels)));
}

/// The pixel after a decal is drawn over it: RGB mixed in stored space, alpha lanes kept.
template <Game G, class D = Direct3D>
GBUF_INLINE constexpr Texels<G> blend_decal(Texels<G> texels, const Surface<G>& decal, float coverage) {
  auto outputs = detail::shader_outputs<G>(decal);
  const auto loaded = detail::load_targets<G, D>(texels);
  unroll<detail::decal_targets<G>()>([&](auto t) GBUF_LAMBDA {
    constexpr Format format = G::formats[t];
    field(outputs, t).w = coverage;
    texels[t] = to_codes<format>(
        blend_colour<format>(field(outputs, t), field(loaded, t), info_of(format).channels[0].storage, D::id), D::id);
  });
  return texels;
}

// Where no real overload fits, the compiler would say only "no matching function". These say what to do instead. Both
// compilers also reject the arguments, so the advice must come sooner: for GCC as a template argument, and for Clang
// while it deduces the result's type.
namespace detail {
template <std::size_t N>
struct Advice {
  char text[N];  // NOLINT(modernize-avoid-c-arrays)
};
}  // namespace detail
#define GBUF_ADVICE(header)                                                                                     \
  "gbuf: use only the properties of this game (gbuf layout GAME lists them), pass a vector of another library " \
  "through "                                                                                                    \
  "to_vec(), and for a whole frame include <gbuf/frame/" #header ".hpp>"
#if defined(GBUF_GCC)
#define GBUF_NO_SUCH_CALL(name, header)                                                        \
  template <Game G, class = void,                                                              \
      detail::Advice Advice = detail::Advice<sizeof GBUF_ADVICE(header)>{GBUF_ADVICE(header)}> \
  void name(...) = delete;
#elif defined(GBUF_GNU)
#define GBUF_NO_SUCH_CALL(name, header)                  \
  template <Game G, class = void>                        \
  auto name(...) {                                       \
    static_assert(sizeof(G*) == 0, GBUF_ADVICE(header)); \
  }
#else
#define GBUF_NO_SUCH_CALL(name, header)
#endif
GBUF_NO_SUCH_CALL(encode, surfaces)
GBUF_NO_SUCH_CALL(decode, surfaces)
GBUF_NO_SUCH_CALL(blend_decal, surfaces)
GBUF_NO_SUCH_CALL(shade, shade)
#undef GBUF_NO_SUCH_CALL
#undef GBUF_ADVICE

/// How well each lane of `lane_table<G>` is known for this pixel, or nothing where the pixel's class lacks it.
template <Game G>
GBUF_INLINE constexpr std::array<std::optional<Evidence>, lane_count<G>> lane_evidence(const Surface<G>& surface) {
  std::array<std::optional<Evidence>, lane_count<G>> evidence{};
  for (std::size_t l = 0; l < evidence.size(); ++l) evidence[l] = std::optional(lane_table<G>[l].evidence);
  if constexpr (requires { G::is_known_class(0); }) {
    unroll<lane_count<G>>([&](auto l) GBUF_LAMBDA {
      using At = detail::LaneAt<G, l>;
      if constexpr (At::conditional) {
        if (!G::is_known_class(surface.shading_class)) evidence[l] = std::optional(Evidence::unknown);
        else if (!At::lane.holds(surface.shading_class)) evidence[l] = std::optional<Evidence>();
      }
    });
  }
  return evidence;
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
