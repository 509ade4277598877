// Deferred lighting of a frame.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/blur.hpp>
#include <gbuf/frame/surfaces.hpp>
#include <gbuf/kernel/light.hpp>

namespace gbuf {

/// What `shade` writes, in any format. Each is optional. Alpha is 1, and the background is black.
struct LitImages {
  MutableImageView lit{};
  MutableImageView diffuse{};  ///< After the albedo multiply and the subsurface blur.
  MutableImageView specular{};
  MutableImageView glow{};  ///< FromSoftware: the emission that goes to the bloom chain.
};

struct ShadeReport {
  Path path;
  std::size_t pixels_without_light_set;  ///< Their set is not in the scene, so they got no directional light.
};

inline namespace GBUF_ABI {
namespace kernel {

/// A pass that lights into `images`, or for the blur, into `diffuse` and `not_diffuse` in place of the first two.
template <class G>
GBUF_NOINLINE Pass lighting_pass(const GBuffer<G>& gbuffer, const Camera& camera, const LitImages& images,
    const Options& options, const RgbRows* diffuse = nullptr, const RgbRows* not_diffuse = nullptr) {
  Pass pass(extent_of(gbuffer.targets), options, Ports<G>::count + target_count<G> + 1);
  add_lighting_inputs(pass, gbuffer, camera);
  add_lit(pass, diffuse != nullptr ? MutableImageView{} : images.lit);
  if (diffuse != nullptr) diffuse->add_to(pass, Access::update);
  else pass.add_optional("diffuse", images.diffuse, Format::rgba32_float, Access::write);
  pass.add_optional("specular", images.specular, Format::rgba32_float, Access::write);
  if (not_diffuse != nullptr) not_diffuse->add_to(pass, Access::write);
  else pass.skip();
  pass.add_optional("glow", images.glow, Format::unknown, Access::write);
  return pass;
}

/// Lights the wanted rows, and as many above and below as the blur reaches.
template <class G>
Result<std::size_t> light_and_blur(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const LitImages& images, Options options) {
  const Extent extent = extent_of(gbuffer.targets);
  const Rows wanted = options.rows.within(extent);
  // The blur reads the G-buffer again after `specular` and `glow` are written, and reads other calls' rows.
  Pass all = lighting_pass(gbuffer, scene.camera, images, options);
  add_targets<G>(all, gbuffer.targets, blur_targets<G>);
  add_stencil(all, gbuffer.depth, gbuffer.stencil);
  if (wanted.is_all_of(extent) && images.specular.absent() && images.glow.absent()) all.allow_in_place();
  if (!all.check()) return all.check().error();

  Blur<G> blur(gbuffer, scene, options);
  const Rows needed = blur.rows_needed();
  const RgbRows not_diffuse(extent.width, wanted);
  const Light<G> context(gbuffer, scene, extent, needed);
  std::size_t missing = 0;
  const auto light = [&](const RgbRows& band) {
    options.rows = band.rows();
    const bool is_wanted = wanted.begin <= options.rows.begin && options.rows.begin < wanted.end;
    Pass pass = lighting_pass(
        gbuffer, scene.camera, is_wanted ? images : LitImages{}, options, &band, is_wanted ? &not_diffuse : nullptr);
    const std::size_t count = *pass.run<Light<G>>(&context, true);
    if (is_wanted) missing += count;
  };
  blur.apply(needed, light, images.diffuse, &not_diffuse, images.lit);
  return missing;
}

template <class G>
Result<std::size_t> light(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const LitImages& images, const Options& options) {
  if constexpr (HasSubsurfaceBlur<G>) {
    if (!scene.blur_profiles.empty()) return light_and_blur(gbuffer, scene, images, options);
  }
  Pass pass = lighting_pass(gbuffer, scene.camera, images, options);
  pass.allow_in_place();
  if (!pass.check()) return pass.check().error();
  const Light<G> context(gbuffer, scene, pass.extent(), options.rows);
  return pass.run<Light<G>>(&context, true);
}

}  // namespace kernel

/// Lights a frame. It needs no frame-sized temporary, unless the scene lists blur profiles.
template <Game G>
Result<ShadeReport> shade(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const LitImages& images, const Options& options = {}) {
  if constexpr (LitGame<G>) {
    if (images.lit.absent() && images.diffuse.absent() && images.specular.absent() && images.glow.absent())
      return make_error(ErrorCode::missing, "lit", "is missing");
    if (!images.glow.absent() && !kernel::HasGlow<G>)
      return make_error(ErrorCode::not_established, "glow", "is not established for %.*s",
          static_cast<int>(G::name.size()), G::name.data());
    const Result<Scene<G>> ready = prepared(scene);
    if (!ready) return ready.error();
    const Result<std::size_t> missing = in_default_float_mode(
        [&] { return kernel::light(gbuffer, *ready, images, options); });
    if (!missing) return missing.error();
    return ShadeReport{options.path, *missing};
  } else {
    return Error{};  // Scene<G> has given the compile error
  }
}

template <Game G>
Result<ShadeReport> shade(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const MutableImageView& lit, const Options& options = {}) {
  return shade<G>(gbuffer, scene, LitImages{.lit = lit}, options);
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
