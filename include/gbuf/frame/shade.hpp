// Deferred lighting of a frame.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/blur.hpp>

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

/// The combine that follows a blur. The cursors after depth are diffuse and specular, then the three outputs.
template <class G>
struct Combine {
  template <class T>
  static GBUF_INLINE void run(Run& run) {
    const auto cursors = run.take<6>(target_count<G>);
    for (TargetReader<G, T> reader(run); reader.i < run.count; reader.i += T::width) {
      const std::size_t i = reader.i;
      const Mask<T> live = is_surface(read_value<T, T>(cursors[0], i), *static_cast<const Camera*>(run.context));
      const Radiance<T> light{read_value<Vec3<T>, T>(cursors[1], i), read_value<Vec3<T>, T>(cursors[2], i)};
      const Vec3<T> lit = lighting::combine(
          light, float3{1, 1, 1}, reader.template property<property_names<G>.find("emission")>());
      for (std::size_t k = 0; k < 3; ++k) {
        if (cursors[3 + k].present())
          write_colour<T>(cursors[3 + k], i, live, k == 0 ? lit : k == 1 ? light.diffuse : light.specular);
      }
    }
  }
};

inline void add_outputs(Pass& pass, const LitImages& images) {
  pass.add_optional("lit", images.lit, Format::rgba32_float, Access::write);
  pass.add_optional("diffuse", images.diffuse, Format::rgba32_float, Access::write);
  pass.add_optional("specular", images.specular, Format::rgba32_float, Access::write);
  pass.add_optional("glow", images.glow, Format::rgba32_float, Access::write);
}

/// Lights into `images`, or with `unblurred`, into those two frames of diffuse and specular light.
template <class G>
Result<std::size_t> light(const GBuffer<G>& gbuffer, const Scene<G>& scene, const Options& options,
    const LitImages& images, std::span<const RgbPlanes> unblurred = {}) {
  const Extent extent = extent_of(gbuffer.targets);
  Pass pass(extent, options);
  add_lighting_inputs(pass, gbuffer);
  if (unblurred.empty()) {
    add_outputs(pass, images);
  } else {
    pass.skip();
    for (const RgbPlanes& frame : unblurred) frame.add_to(pass, Access::write);
    pass.skip();
  }
  const Light<G> context(scene, extent, options.rows);
  if (const Status status = pass.run<Light<G>>(Runs::within_rows, &context); !status) return status.error();
  return pass.tally();
}

/// The blur reads other rows, so it lights the whole frame first, whatever rows the caller wants.
template <class G>
Result<std::size_t> light_and_blur(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const LitImages& images, const Options& options) {
  const Extent extent = extent_of(gbuffer.targets);
  const std::array unblurred{RgbPlanes(extent), RgbPlanes(extent)};
  const RgbPlanes& diffuse = unblurred[0];
  Pass combine(extent, options);
  add_targets_and_depth(combine, gbuffer, targets_of<G>("emission"));
  for (const RgbPlanes& frame : unblurred) frame.add_to(combine, Access::read);
  add_outputs(combine, {images.lit, images.diffuse, images.specular});
  if (!images.glow.absent()) combine.require(validate(images.glow, extent, "glow"));

  Result<std::size_t> missing = light(gbuffer, scene, {options.device, options.path, options.threads}, {}, unblurred);
  if (!missing) return missing;
  if (const Status status = blur(
          gbuffer, scene, diffuse, options, [&](Pass& pass) { diffuse.add_to(pass, Access::write); });
      !status)
    return status.error();
  if (const Status status = combine.run<Combine<G>>(Runs::any_length, &scene.camera); !status) return status.error();
  const bool whole_frame = options.rows.begin == 0 && options.rows.end >= extent.height;
  if (images.glow.absent() && whole_frame) return missing;
  return light(gbuffer, scene, options, {.glow = images.glow});
}

}  // namespace kernel

/// Lights a frame. It needs no frame-sized temporary, unless the scene lists blur profiles.
template <Game G>
Result<ShadeReport> shade(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const LitImages& images, const Options& options = {}) {
  if (images.lit.absent() && images.diffuse.absent() && images.specular.absent() && images.glow.absent())
    return Error{"lit", "is missing"};
  if (!images.glow.absent() && property_names<G>.find("glow_weight") == property_count<G>)
    return Error{"glow", "is not established for " + std::string(G::name)};
  const Result<Scene<G>> ready = prepared(scene);
  if (!ready) return ready.error();
  const Result<std::size_t> missing = [&] {
    if constexpr (HasSubsurfaceBlur<G>) {
      if (!scene.blur_profiles.empty()) return kernel::light_and_blur(gbuffer, *ready, images, options);
    }
    return kernel::light(gbuffer, *ready, options, images);
  }();
  if (!missing) return missing.error();
  return ShadeReport{options.path, *missing};
}

template <Game G>
Result<ShadeReport> shade(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const MutableImageView& lit, const Options& options = {}) {
  return shade<G>(gbuffer, scene, LitImages{.lit = lit}, options);
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
