// FromSoftware's subsurface blur: 17 taps along X, then along Y, where the stencil marks skin. The stencil test,
// its place in the frame and Elden Ring's clamp are observed, the two passes reported, and bilinear sampling assumed.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/from_software_blur.hpp>
#include <gbuf/kernel/screen.hpp>
#include <gbuf/lighting/light_loop.hpp>

namespace gbuf::inline GBUF_ABI {

template <class G>
concept HasSubsurfaceBlur = requires { G::blur_stencil_mask; };

namespace kernel {

template <class G>
inline constexpr std::uint32_t blur_targets = targets_of<G>("sss_strength") | targets_of<G>("sss_profile");

/// The stencil, from its own plane or else from beside depth.
GBUF_NOINLINE inline void add_stencil(Pass& pass, const ImageView& depth, ImageView stencil) {
  if (std::size_t{depth.width} * depth.height > (1U << 30U))
    pass.fail(make_error(ErrorCode::limit, "depth", "has more than 2^30 pixels, too many to blur"));
  if (stencil.format == Format::r8_unorm) stencil.format = Format::r8_uint;  // the same bytes
  if (stencil.absent() && !info_of(depth.format).has_stencil()) {
    pass.fail(make_error(ErrorCode::no_stencil, "depth",
        "is %s, which has no stencil to mark skin for the scene's blur profiles; use Format::d32_float_s8, as in "
        "Frame(width, height, Format::d32_float_s8), or set GBuffer::stencil",
        name_of(depth.format).data()));
  }
  if (!stencil.absent() && stencil.format != Format::r8_uint && !info_of(stencil.format).has_stencil())
    pass.fail(make_error(ErrorCode::format, "stencil", "is %s; a stencil is R8_UINT, or part of a depth format",
        name_of(stencil.format).data()));
  pass.add("stencil", stencil.absent() ? depth : stencil, Format::unknown);
}

template <class T>
GBUF_GENERIC UInt<T> read_stencil(const Cursor& cursor, std::size_t i) {
  return to_int_unchecked(load_floats<T>(cursor.planes[cursor.format == Format::r8_uint ? 0 : 1] + 4 * i));
}

/// Some rows of a frame of RGB, one plane each, with room to load a whole SIMD register from the last pixel.
class RgbRows {
 public:
  RgbRows(std::uint32_t width, Rows rows)
      : width_(width),
        rows_(rows),
        stride_(std::size_t{width} * (rows.end - rows.begin) + widest_lanes),
        floats_(3 * stride_) {
    for (std::size_t c = 1; c <= 3; ++c) std::memset(&floats_[c * stride_ - widest_lanes], 0, 4 * widest_lanes);
  }

  /// The pass must keep to these rows. Stores go through the cache only for `Access::update`.
  GBUF_NOINLINE void add_to(Pass& pass, Access access) const {
    Stream& stream = pass.add_temporary(access);
    for (; stream.parts < 3; ++stream.parts)
      stream.memory[stream.parts] = {reinterpret_cast<std::byte*>(&floats_[stream.parts * stride_]), 4, 4,
          std::ptrdiff_t{4} * width_, 0, rows_.begin};
  }

  [[nodiscard]] Rows rows() const { return rows_; }
  /// Uses the same memory for other rows, which must be no more.
  void move_to(Rows rows) { rows_ = rows; }

  /// `index` counts from the first of the rows.
  template <class T>
  [[nodiscard]] GBUF_GENERIC Vec3<T> gather(const UInt<T>& index) const {
    return make_vec<3>([&](auto c) GBUF_LAMBDA { return T::gather(&floats_[c * stride_], index); });
  }
  template <class T>
  [[nodiscard]] GBUF_GENERIC Vec3<T> load(std::size_t first) const {
    return make_vec<3>([&](auto c) GBUF_LAMBDA { return load_floats<T>(&floats_[c * stride_ + first]); });
  }

 private:
  std::uint32_t width_;
  Rows rows_;
  std::size_t stride_;
  detail::Buffer<float> floats_;
};

template <class G>
class Blur {
 public:
  /// The cursors after the targets.
  enum Port : std::size_t { depth = target_count<G>, stencil, unblurred, blurred, not_diffuse, lit, count };

  Blur(const GBuffer<G>& gbuffer, const Scene<G>& scene, const Options& options)
      : gbuffer_(gbuffer),
        scene_(scene),
        options_(options),
        extent_(extent_of(gbuffer.targets)),
        port_(scene.camera.viewport.within(extent_.width, extent_.height)),
        screen_(scene.camera, extent_, {}) {}

  /// A pass over `rows` that has the G-buffer's cursors.
  [[nodiscard]] GBUF_NOINLINE Pass start(Rows rows, unsigned threads) const {
    Pass pass(extent_, {options_.device, options_.path, threads, rows}, Port::count);
    add_targets<G>(pass, gbuffer_.targets, blur_targets<G>);
    add_depth(pass, gbuffer_.depth, scene_.camera);
    add_stencil(pass, gbuffer_.depth, gbuffer_.stencil);
    return pass;
  }

  /// The rows whose light the blur of the wanted rows can sample.
  Rows rows_needed() {
    const Rows wanted = options_.rows.within(extent_);
    if (wanted.is_all_of(extent_)) return wanted;
    const auto reach = static_cast<std::uint32_t>(*start(wanted, 1).template run<Blur>(this, true));
    return Rows{wanted.begin > reach ? wanted.begin - reach : 0,
        extent_.height - wanted.end > reach ? wanted.end + reach : extent_.height};
  }

  /// Blurs into the wanted rows of `to`. With the `rest` of the light, it also writes the `combined` image.
  /// `fill(band)` gives the diffuse light of the `needed` rows, a band at a time, so that it stays in the cache. No
  /// band has both wanted rows and others.
  template <class Fill>
  void apply(Rows needed, const Fill& fill, const ImageView& to, const RgbRows* rest = nullptr,
      const ImageView& combined = {}) {
    const Rows wanted = options_.rows.within(extent_);
    const RgbRows across(extent_.width, needed);
    const std::size_t at_once = Driver::rows_at_once(extent_.width, options_.threads);
    const auto height = static_cast<std::uint32_t>(at_once < extent_.height ? at_once : extent_.height);
    RgbRows band(extent_.width, {0, height});
    for (std::uint32_t y = needed.begin; y < needed.end; y = band.rows().end) {
      const std::uint32_t end = y < wanted.begin ? wanted.begin : y < wanted.end ? wanted.end : needed.end;
      band.move_to({y, y + min(height, end - y)});
      fill(band);
      Pass pass = start_filter(band, band.rows(), false);
      across.add_to(pass, Access::write);
      pass.skip();
      pass.skip();
      pass.run<Blur>(this, true).value();
    }
    Pass pass = start_filter(across, wanted, true);
    pass.add_optional("blurred", to, Format::rgba32_float, Access::write);
    if (rest != nullptr) rest->add_to(pass, Access::read);
    else pass.skip();
    add_lit(pass, combined);
    pass.run<Blur>(this, true).value();
  }

  /// Without a source it only measures: the tally becomes the most rows that a pixel's taps can reach.
  template <class T>
  static GBUF_GENERIC void run(Run& run) {
    const Blur& self = *static_cast<const Blur*>(run.context);
    const auto row = self.screen_.template row<T>(run);
    for (TargetsAt<G, T> targets{run.cursors, run.device, 0}; targets.i < run.count; targets.i += T::width) {
      const std::size_t i = targets.i;
      const T z = read_depth<T>(run.cursors[depth], i);
      const Mask<T> live = row.shows_surface(i, z);
      const Mask<T> skin = live && (read_stencil<T>(run.cursors[stencil], i) & G::blur_stencil_mask) ==
                                       from_software::blur_stencil;
      Vec3<T> colour = self.source_ != nullptr ? read_planes<3, T>(run.cursors[unblurred], i).xyz() : black<T>();
      if (any(skin)) {
        const UInt<T> index = targets.template property<property_names<G>.find("sss_profile")>();
        const T strength = targets.template property<property_names<G>.find("sss_strength")>();
        const T view_depth = camera::unproject(self.scene_.camera.clip_to_world, row.clip(i), z).w;
        const auto profiles = static_cast<std::uint32_t>(self.scene_.blur_profiles.size());
        for_each_distinct<T>(
            skin && index < profiles, index, [&](std::uint32_t value, const Mask<T>& lanes) GBUF_LAMBDA {
              const from_software::BlurProfile& profile = self.scene_.blur_profiles[value];
              const T step = select(lanes, from_software::blur_step(profile.width, strength, view_depth), T(0.0f));
              if (self.source_ == nullptr) self.measure(run, profile, step);
              else colour = select(lanes, self.filter(run, i, profile, step, lanes), colour);
            });
      }
      for (std::size_t port = blurred; self.source_ != nullptr && port <= lit; port += 2) {
        if (!run.cursors[port].present()) continue;
        if (port == lit)
          colour = select(live, max(colour + read_planes<3, T>(run.cursors[not_diffuse], i).xyz(), 0.0f), black<T>());
        write_lit(run.cursors[port], i, colour);
      }
    }
  }

 private:
  Pass start_filter(const RgbRows& source, Rows rows, bool vertical) {
    source_ = &source;
    vertical_ = vertical;
    Pass pass = start(rows, options_.threads);
    pass.allow_in_place();
    source.add_to(pass, Access::read);
    return pass;
  }

  /// A tap's distance in pixels, on an axis of this size.
  template <class T>
  static GBUF_GENERIC T offset_of(const float4& tap, const T& step, float size) {
    return min(max(step * size * tap.w, -size), size);
  }

  template <class T>
  GBUF_GENERIC void measure(Run& run, const from_software::BlurProfile& profile, const T& step) const {
    T farthest = 0.0f;
    for (const float4& tap : profile.taps)
      farthest = max_or_second(farthest, abs(offset_of(tap, step, static_cast<float>(port_.height))));
    const std::size_t rows = first_where<T>(every_lane<T>(), to_uint(-lowest_lane(-farthest))) + 1;
    if (rows > run.tally) run.tally = rows;
  }

  /// Sampling at a pixel's centre plus an offset along one axis needs two texels, not four.
  template <class T>
  [[nodiscard]] GBUF_GENERIC Vec3<T> filter(const Run& run, std::size_t i, const from_software::BlurProfile& profile,
      const T& step, const Mask<T>& lanes) const {
    const Rows rows = source_->rows();
    const auto x = static_cast<std::uint32_t>(run.x + i);
    const std::uint32_t stride = vertical_ ? extent_.width : 1, size = vertical_ ? port_.height : port_.width;
    // Places along the axis are offset by `size`, which keeps them all positive.
    const std::uint32_t first = size + (vertical_ ? max(port_.y, rows.begin) : port_.x);
    const std::uint32_t last = size + (vertical_ ? min(port_.y + size, rows.end) : port_.x + size) - 1;
    const auto index_of = [&]<class U>(const U& column, const U& along) GBUF_LAMBDA -> U {
      return (min(max(along, U(first)), U(last)) - size) * stride +
             (vertical_ ? U(column - rows.begin * extent_.width) : U((run.y - rows.begin) * extent_.width));
    };
    Vec3<T> sum = black<T>();
    for (const float4& tap : profile.taps) {
      const T offset = offset_of(tap, step, static_cast<float>(size));
      const T whole = floor(offset);
      const UInt<T> shift = to_int_unchecked(whole) + size;
      // Neighbouring pixels mostly have one shift, or a few, and a load is far cheaper than a gather.
      Vec3<T> near_texel = black<T>(), far_texel = black<T>();
      Mask<T> pending = lanes;
      for (int loads = 0; Wide<T> && loads < 4 && any(pending); ++loads) {
        const std::uint32_t common = first_where<T>(pending, shift), along = (vertical_ ? run.y : x) + common;
        if (!vertical_ && (along < first || along + T::width > last)) break;
        const Mask<T> here = shift == common;
        near_texel = select(here, source_->load<T>(index_of(x, along)), near_texel);
        far_texel = select(here, source_->load<T>(index_of(x, along + 1)), far_texel);
        pending = pending && !here;
      }
      if (any(pending)) {
        const UInt<T> column = min(lane_indices<T>() + x, extent_.width - 1),
                      along = (vertical_ ? UInt<T>(run.y) : column) + shift;
        near_texel = source_->gather<T>(index_of(column, along));
        far_texel = source_->gather<T>(index_of(column, UInt<T>(along + 1U)));
      }
      sum = sum + number_cast<Vec3<T>>(tap.xyz()) * lerp(near_texel, far_texel, offset - whole);
    }
    return sum;
  }

  const GBuffer<G>& gbuffer_;
  const Scene<G>& scene_;
  Options options_;
  Extent extent_;
  Viewport port_;
  Screen screen_;
  const RgbRows* source_ = nullptr;
  bool vertical_ = false;
};

}  // namespace kernel
}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
