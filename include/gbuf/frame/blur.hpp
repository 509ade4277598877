// FromSoftware's subsurface blur, on its own.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/batch.hpp>
#include <gbuf/frame/scene.hpp>
#include <gbuf/kernel/blur.hpp>

namespace gbuf::inline GBUF_ABI {

/// Blurs diffuse light that has had its albedo multiply. `blurred` may be `diffuse` itself, unless `options.rows`
/// splits the frame. It allocates RGB floats for the rows that the blur reaches.
template <Game G>
Status subsurface_blur(const GBuffer<G>& gbuffer, const Scene<G>& scene, const ImageView& diffuse,
    const MutableImageView& blurred, const Options& options = {}) {
  static_assert(HasSubsurfaceBlur<G>, "gbuf: a subsurface blur is not established for this game");
  using namespace kernel;
  return in_default_float_mode([&]() -> Status {
    const Result<Scene<G>> ready = prepared(scene);
    if (!ready) return ready.error();
    const Extent extent = extent_of(gbuffer.targets);
    Blur<G> blur(gbuffer, *ready, options);
    Pass all = blur.start(options.rows, 1);
    if (options.rows.is_all_of(extent)) all.allow_in_place();
    all.add("diffuse", diffuse, Format::unknown);
    all.add("blurred", blurred, Format::unknown, Access::write);
    if (!all.check()) return all.check();

    const auto copy = [&](const RgbRows& band) {
      Pass pass(extent, {options.device, options.path, options.threads, band.rows()}, 2);
      pass.add("diffuse", diffuse, Format::rgba32_float);
      band.add_to(pass, Access::update);
      pass.run<Convert<Format::rgba32_float, Format::rgb32_float>>().value();
    };
    blur.apply(blur.rows_needed(), copy, blurred);
    return Done{};
  });
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
