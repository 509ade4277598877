// Alpha blending into a render target.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/texel/texel.hpp>

namespace gbuf {

namespace blend {
inline constexpr auto source_over = formula("blend::source_over(source, destination, coverage)", Evidence::general,
    "The SrcAlpha / InvSrcAlpha blend.",
    []<Real T>(const Vec3<T>& source, const Vec3<T>& destination, const T& coverage) GBUF_LAMBDA -> Vec3<T> {
      return source * coverage + destination * (1.0f - coverage);
    });
}  // namespace blend

/// Blends a shader's RGB by its alpha over what a target loads, and keeps the target's alpha. A UNORM or sRGB
/// target clamps the shader's output first.
template <Real T>
GBUF_INLINE constexpr Vec4<T> blend_colour(const Vec4<T>& output, const Vec4<T>& loaded, Storage storage) {
  const Vec4<T> source = storage <= Storage::srgb8 ? saturate(output) : output;
  const Vec3<T> mixed = blend::source_over(source.xyz(), loaded.xyz(), source.w);
  return {mixed.x, mixed.y, mixed.z, loaded.w};
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
