// FromSoftware's subsurface blur: 17 taps along X, then along Y, where the stencil marks skin. The stencil test
// is observed, the two passes reported, and bilinear, clamped sampling assumed.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/batch.hpp>
#include <gbuf/frame/light_pass.hpp>
#include <gbuf/frame/scene.hpp>
#include <gbuf/games/from_software_blur.hpp>

namespace gbuf::inline GBUF_ABI {

template <class G>
concept HasSubsurfaceBlur = requires { G::blur_stencil_mask; };

namespace kernel {

/// A frame of RGB, one plane each, with room to load a whole register from its last pixel.
class RgbPlanes {
 public:
  explicit RgbPlanes(Extent extent)
      : stride_(std::size_t{extent.width} * extent.height + widest_lanes), floats_(new float[3 * stride_]) {
    for (std::size_t c = 1; c <= 3; ++c) std::memset(&floats_[c * stride_ - widest_lanes], 0, 4 * widest_lanes);
  }

  /// A kernel reads it as RGB, and writes it as RGBA whose alpha goes nowhere.
  void add_to(Pass& pass, Access access) const {
    const Vec3<Plane> rgb{Plane::strided(channel(0), 4), Plane::strided(channel(1), 4), Plane::strided(channel(2), 4)};
    if (access == Access::read) pass.add_planes("light", rgb, access);
    else pass.add_planes("light", Vec4<Plane>{rgb.x, rgb.y, rgb.z, 1.0f}, access);
  }
  [[nodiscard]] GBUF_INLINE float* channel(std::size_t c) const { return floats_.get() + c * stride_; }

  /// Neighbouring pixels mostly sample neighbouring texels, and one load is far cheaper than a gather.
  template <class T>
  [[nodiscard]] GBUF_INLINE Vec3<T> fetch(const UInt<T>& index) const {
    const std::uint32_t first = first_where<T>(every_lane<T>(), index);
    if (all(index == lane_indices<T>() + first))
      return make_vec<3>([&](auto c) GBUF_LAMBDA { return load_floats<T>(channel(c) + first); });
    return make_vec<3>([&](auto c) GBUF_LAMBDA { return T::gather(channel(c), index); });
  }

 private:
  std::size_t stride_;
  std::unique_ptr<float[]> floats_;  // NOLINT(modernize-avoid-c-arrays): not zeroed
};

template <class G>
struct Blur {
  static constexpr std::size_t strength = property_names<G>.find("sss_strength");
  static constexpr std::size_t profile = property_names<G>.find("sss_profile");

  const Scene<G>& scene;
  const ClipGrid& grid;
  Extent extent;
  const RgbPlanes& source;
  bool vertical;

  template <class T>
  static GBUF_INLINE void run(Run& run) {
    const Blur& self = *static_cast<const Blur*>(run.context);
    const auto profile_count = static_cast<std::uint32_t>(self.scene.blur_profiles.size());
    const std::size_t row = std::size_t{run.y} * self.extent.width + run.x;
    TargetReader<G, T> reader(run);
    for (; reader.i < run.count; reader.i += T::width) {
      const std::size_t i = reader.i;
      Vec3<T> colour = make_vec<3>(
          [&](auto c) GBUF_LAMBDA { return load_floats<T>(self.source.channel(c) + row + i); });
      const Vec4<T> depth = read<Format::d32_float_s8, T>(run.cursors[target_count<G>], i);
      const Mask<T> skin = (truncate(depth.y) & G::blur_stencil_mask) == from_software::blur_stencil &&
                           is_surface(depth.x, self.scene.camera);
      if (any(skin)) {
        const UInt<T> index = reader.template property<profile>();
        const T scale = reader.template property<strength>();
        const T view_depth =
            camera::unproject(self.scene.camera.clip_to_world, self.grid.template row<T>(run).at(i), depth.x).w;
        for_each_distinct<T>(
            skin && index < profile_count, index, [&](std::uint32_t value, const Mask<T>& lanes) GBUF_LAMBDA {
              const from_software::BlurProfile& chosen = self.scene.blur_profiles[value];
              colour = select(lanes,
                  self.filter(run, i, chosen, from_software::blur_step(chosen.width, scale, view_depth)), colour);
            });
      }
      write<Format::rgba32_float>(run.cursors[target_count<G> + 1], i, Vec4<T>{colour.x, colour.y, colour.z, 1.0f});
    }
  }

  /// Sampling at a pixel's centre plus an offset along one axis needs two texels, not four.
  template <class T>
  [[nodiscard]] GBUF_INLINE Vec3<T> filter(
      const Run& run, std::size_t i, const from_software::BlurProfile& kernel, const T& step) const {
    const auto size = static_cast<float>(vertical ? extent.height : extent.width);
    const T column = min(
        T::from_uint(lane_indices<T>() + static_cast<std::uint32_t>(run.x + i)), static_cast<float>(extent.width - 1));
    const T centre = vertical ? T(static_cast<float>(run.y)) : column;
    const UInt<T> base = vertical ? truncate(column) : UInt<T>(run.y * extent.width);
    const std::uint32_t stride = vertical ? extent.width : 1;
    const auto texel = [&](const T& along) GBUF_LAMBDA {
      return source.fetch<T>(base + truncate(min(max(along, 0.0f), size - 1)) * stride);
    };
    Vec3<T> sum{0.0f, 0.0f, 0.0f};
    for (const float4& tap : kernel.taps) {
      const T offset = min(max(step * size * tap.w, -size), size);
      const T whole = floor(offset);
      sum = sum +
            number_cast<Vec3<T>>(tap.xyz()) * lerp(texel(centre + whole), texel(centre + whole + 1.0f), offset - whole);
    }
    return sum;
  }
};

/// Blurs `diffuse` along X over the whole frame, then along Y into whatever `add_output` adds to the pass.
template <class G, class AddOutput>
Status blur(const GBuffer<G>& gbuffer, const Scene<G>& scene, const RgbPlanes& diffuse, const Options& options,
    const AddOutput& add_output) {
  const Extent extent = extent_of(gbuffer.targets);
  const ClipGrid grid(extent, {});
  const RgbPlanes across(extent);
  Options whole = options;
  whole.rows = {};
  for (const bool vertical : {false, true}) {
    Pass pass(extent, vertical ? options : whole);
    add_targets_and_depth(
        pass, gbuffer, targets_of<G>("sss_strength") | targets_of<G>("sss_profile"), Format::d32_float_s8);
    if (!info_of(gbuffer.depth.format).has_stencil())
      pass.fail({"depth", "is " + std::string(name_of(gbuffer.depth.format)) +
                              ", which has no stencil to mark skin for the scene's blur profiles"});
    if (std::size_t{extent.width} * extent.height > (1U << 30U))
      pass.fail({"depth", "has more than 2^30 pixels, too many to blur"});
    if (vertical) add_output(pass);
    else across.add_to(pass, Access::write);
    const Blur<G> context{scene, grid, extent, vertical ? across : diffuse, vertical};
    if (const auto result = pass.run<Blur<G>>(Runs::within_rows, &context); !result) return result.error();
  }
  return Done{};
}

}  // namespace kernel

/// Blurs diffuse light that has had its albedo multiply. `blurred` may be `diffuse` unless `options.rows` splits
/// the frame. It allocates two frames of RGB floats.
template <Game G>
Status subsurface_blur(const GBuffer<G>& gbuffer, const Scene<G>& scene, const ImageView& diffuse,
    const MutableImageView& blurred, const Options& options = {}) {
  static_assert(HasSubsurfaceBlur<G>, "gbuf: a subsurface blur is not established for this game");
  const Result<Scene<G>> ready = prepared(scene);
  if (!ready) return ready.error();
  const Extent extent = extent_of(gbuffer.targets);
  const kernel::RgbPlanes source(extent);
  kernel::Pass copy(extent, {options.device, options.path, options.threads});
  copy.add("diffuse", diffuse, Format::rgba32_float);
  source.add_to(copy, kernel::Access::write);
  if (const auto result = copy.run<kernel::Convert<Format::rgba32_float, Format::rgba32_float>>(
          kernel::Runs::any_length);
      !result)
    return result.error();
  return kernel::blur(gbuffer, *ready, source, options,
      [&](kernel::Pass& pass) { pass.add("blurred", blurred, Format::rgba32_float, kernel::Access::write); });
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
