// Compiles a game's frame calls in one unit, so that the others only link to them. Use the macros at global scope:
// the EXTERN ones in a header that every unit sees, and the INSTANTIATE ones in a single unit. LAYOUT is `encode` and
// `decode`, LIGHTING is `shade`, and TEXELS is `convert`, `load_texels` and `store_texels` of one plane or four, and
// the staging that every frame call has. All the units need the same -m flags and GBUF_PATHS, or they will not link.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/shade.hpp>

#define GBUF_EXTERN_LAYOUT(G) GBUF_DETAIL_LAYOUT(extern, G)
#define GBUF_EXTERN_LIGHTING(G) GBUF_DETAIL_LIGHTING(extern, G)
#define GBUF_INSTANTIATE_LAYOUT(G) GBUF_DETAIL_LAYOUT(, G)
#define GBUF_INSTANTIATE_LIGHTING(G) GBUF_DETAIL_LIGHTING(, G)
#define GBUF_EXTERN_TEXELS() GBUF_DETAIL_TEXELS(extern)
#define GBUF_INSTANTIATE_TEXELS() GBUF_DETAIL_TEXELS()

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a keyword and a type.
#define GBUF_DETAIL_LAYOUT(prefix, G)                                                            \
  namespace gbuf::inline GBUF_ABI {                                                              \
  prefix template Result<> decode<G>(const GBuffer<G>&, const Planes<G>&, const Options&);       \
  prefix template Result<> encode<G>(const Planes<G>&, const RenderTargets<G>&, const Options&); \
  }
#define GBUF_DETAIL_LIGHTING(prefix, G)                                                                               \
  namespace gbuf::inline GBUF_ABI {                                                                                   \
  prefix template Result<ShadeReport> shade<G>(const GBuffer<G>&, const Scene<G>&, const LitImages&, const Options&); \
  }
#define GBUF_DETAIL_TEXELS(prefix)                                                                             \
  namespace gbuf::inline GBUF_ABI {                                                                            \
  prefix template Result<> load_texels(const ImageView&, const Plane&, const Options&);                        \
  prefix template Result<> load_texels(const ImageView&, const Vec4<Plane>&, const Options&);                  \
  prefix template Result<> store_texels(const Plane&, const MutableImageView&, const Options&);                \
  prefix template Result<> store_texels(const Vec4<Plane>&, const MutableImageView&, const Options&);          \
  prefix template Result<> convert<>(const ImageView&, const MutableImageView&, const Options&);               \
  prefix template kernel::Stager kernel_for<kernel::Unpack, const kernel::Cursor&, std::size_t, Device>(Path); \
  prefix template kernel::Stager kernel_for<kernel::Pack, const kernel::Cursor&, std::size_t, Device>(Path);   \
  }
// NOLINTEND(bugprone-macro-parentheses)

#include <gbuf/macros_on.hpp>
