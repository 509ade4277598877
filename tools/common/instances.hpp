// The library's frame loops for the built-in games, compiled once for the command, the tests and the benchmarks.
#pragma once

#include <gbuf/frame/batch.hpp>
#include <gbuf/frame/conversion.hpp>
#include <gbuf/frame/shade.hpp>
#include <gbuf/verify/check.hpp>
#include <gbuf/verify/vectors.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a type.
#define GBUF_LAYOUT_INSTANCES(prefix, G)                                                 \
  prefix template Status decode<G>(const GBuffer<G>&, const Planes<G>&, const Options&); \
  prefix template Status encode<G>(const Planes<G>&, const RenderTargets<G>&, const Options&);

#define GBUF_LIGHTING_INSTANCES(prefix, G)                                                                            \
  prefix template Result<ShadeReport> shade<G>(const GBuffer<G>&, const Scene<G>&, const LitImages&, const Options&); \
  prefix template CheckReport check<G>(const GBuffer<G>&, const Scene<G>&, const ImageView&, const CheckOptions&);

#define GBUF_TEXEL_INSTANCES(prefix)                                                        \
  prefix template Status load_texels(const ImageView&, const Vec4<Plane>&, const Options&); \
  prefix template Status store_texels(const Vec4<Plane>&, const MutableImageView&, const Options&);

#define GBUF_CONVERSION_INSTANCES(prefix)                                                      \
  prefix template Status convert<>(const ImageView&, const MutableImageView&, const Options&); \
  prefix template Result<ConversionLoss> convert<Sekiro, EldenRing>(                           \
      const GBuffer<Sekiro>&, const RenderTargets<EldenRing>&, const Options&);                \
  prefix template Result<ConversionLoss> convert<EldenRing, Sekiro>(                           \
      const GBuffer<EldenRing>&, const RenderTargets<Sekiro>&, const Options&);
// NOLINTEND(bugprone-macro-parentheses)

namespace gbuf::inline GBUF_ABI {

GBUF_LAYOUT_INSTANCES(extern, Sekiro)
GBUF_LAYOUT_INSTANCES(extern, EldenRing)
GBUF_LAYOUT_INSTANCES(extern, Gta5)
GBUF_LAYOUT_INSTANCES(extern, RidersRepublic)
GBUF_LAYOUT_INSTANCES(extern, Skate)
GBUF_LAYOUT_INSTANCES(extern, ForzaHorizon6)
GBUF_LIGHTING_INSTANCES(extern, Sekiro)
GBUF_LIGHTING_INSTANCES(extern, EldenRing)
GBUF_LIGHTING_INSTANCES(extern, Gta5)
GBUF_LIGHTING_INSTANCES(extern, RidersRepublic)
GBUF_TEXEL_INSTANCES(extern)
GBUF_CONVERSION_INSTANCES(extern)
extern template std::vector<CatalogueEntry> catalogue<>();

}  // namespace gbuf::inline GBUF_ABI
