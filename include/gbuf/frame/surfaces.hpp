// Encode, decode and decals over a frame, for any game.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/gbuffer.hpp>
#include <gbuf/frame/pass.hpp>
#include <gbuf/frame/raw_codes.hpp>
#include <gbuf/games/pixel.hpp>

namespace gbuf::inline GBUF_ABI {
namespace kernel {

/// Gives the kernel one cursor per target. Only those in the bit set `wanted` are touched.
template <class G, class Views>
GBUF_INLINE void add_targets(Pass& pass, const Views& targets, std::uint32_t wanted, Access access = Access::read) {
  static_assert(target_count<G> + property_count<G> < most_cursors,
      "gbuf: frame calls take at most 63 targets and properties together");
  constexpr bool defaults_fit = [] {
    for (std::size_t t = 0; t < target_count<G>; ++t) {
      if (lane_without_channel<G>(G::formats[t], t) != nullptr) return false;
    }
    return true;
  }();
  for (std::size_t t = 0; t < target_count<G>; ++t) {
    if (((wanted >> t) & 1U) == 0) {
      pass.skip();
      continue;
    }
    if (!defaults_fit || targets[t].format != G::formats[t])
      pass.require(validate_target<G>(targets[t], t, pass.extent()));
    pass.add(target_label(t), targets[t], G::formats[t], access);
  }
}

template <class G>
std::uint32_t present_targets(Pass& pass, const RenderTargets<G>& targets) {
  std::uint32_t present = 0;
  for (std::size_t t = 0; t < targets.size(); ++t) present |= targets[t].absent() ? 0 : 1U << t;
  if (present == 0) pass.fail({"targets", "all are missing"});
  return present;
}

/// Reads a game's targets at pixel i. Its cursors come first in every run that has them.
template <class G, class T, class Route = AnyRoute>
struct TargetReader {
  std::array<Cursor, target_count<G>> cursors;
  Route route;
  std::size_t i = 0;

  GBUF_INLINE explicit TargetReader(const Run& run) : TargetReader(run, {run.device}) {}
  GBUF_INLINE TargetReader(const Run& run, Route way) : cursors(run.take<target_count<G>>()), route(way) {}

  template <std::size_t Target>
  GBUF_INLINE Vec4<T> operator()(Index<Target> /*target*/) const {
    return read<G::formats[Target], T>(cursors[Target], i, route);
  }

  template <std::size_t Property>
  [[nodiscard]] GBUF_INLINE auto property() const {
    return decode_property<G, T, Property>([&](auto t) GBUF_LAMBDA { return raw(t); }, ThroughCodes<G, Route>{cursors});
  }

  /// Properties outside the bit set of targets `Wanted` come out as if those targets held zero.
  template <std::uint32_t Wanted = ~0U>
  [[nodiscard]] GBUF_INLINE SurfaceOf<G, T> surface() const {
    TargetsOf<G, T> loaded{};
    unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
      if constexpr (((Wanted >> t) & 1U) != 0) field(loaded, t) = raw(t);
    });
    return decode_targets<G, T>(loaded, ThroughCodes<G, Route>{cursors});
  }

 private:
  template <std::size_t Target>
  [[nodiscard]] GBUF_INLINE Vec4<T> raw(Index<Target> /*target*/) const {
    return read<G::formats[Target], T, raw_channels<G, Target>>(cursors[Target], i, route);
  }
};

/// A layout of up to `FewLanes` has too little work in a step to keep a core busy with one register.
template <class G, class Register, std::size_t FewLanes>
using StepOf = paired::Several<Register, lane_count<G> <= FewLanes ? 4 : 1>;

template <class G>
struct Decode {
  template <class Register>
  static GBUF_INLINE void run(Run& run) {
    with_route<Register>(run, [&]<class Route>(Route route) GBUF_LAMBDA {
      using T = StepOf<G, Register, 1>;
      const auto outputs = run.take<property_count<G>>(target_count<G>);
      const std::size_t count = run.count;
      for (TargetReader<G, T, Route> reader(run, route); reader.i < count; reader.i += T::width) {
        if constexpr (Route::lean) {
          const auto surface = reader.surface();
          unroll<property_count<G>>(
              [&](auto p) GBUF_LAMBDA { write_value<T>(outputs[p], reader.i, field(surface, p), route); });
        } else {
          unroll<property_count<G>>([&](auto p) GBUF_LAMBDA {
            if (outputs[p].present()) write_value<T>(outputs[p], reader.i, reader.template property<p>(), route);
          });
        }
      }
    });
  }
};

template <class G>
struct Encode {
  template <class Register>
  static GBUF_INLINE void run(Run& run) {
    with_route<Register>(run, [&]<class Route>(Route route) GBUF_LAMBDA {
      using T = StepOf<G, Register, Route::lean ? 2 : 1>;
      const auto targets = run.take<target_count<G>>();
      const auto inputs = run.take<property_count<G>>(target_count<G>);
      for (std::size_t i = 0, count = run.count; i < count; i += T::width) {
        const auto property = [&](auto p) GBUF_LAMBDA {
          return read_value<FieldType<SurfaceOf<G, T>, p>, T>(inputs[p], i, route);
        };
        unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
          if (Route::lean || targets[t].present())
            write<G::formats[t], raw_channels<G, t>>(
                targets[t], i, encode_target<G, T, t>(property, ThroughCodes<G, Route>{targets}), route);
        });
      }
    });
  }
};

/// The last cursor is the coverage, and the context is how each target really stores its red.
template <class G>
struct BlendDecal {
  template <class T>
  static GBUF_INLINE void run(Run& run) {
    const auto targets = run.take<target_count<G>>();
    const auto inputs = run.take<property_count<G> + 1>(target_count<G>);
    const AnyRoute route{run.device};
    for (std::size_t i = 0, count = run.count; i < count; i += T::width) {
      const auto property = [&](auto p)
                                GBUF_LAMBDA { return read_value<FieldType<SurfaceOf<G, T>, p>, T>(inputs[p], i); };
      unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
        constexpr Format format = G::formats[t];
        if (!targets[t].present()) return;
        Vec4<T> output = encode_target<G, T, t>(property);
        output.w = read_value<T, T>(inputs.back(), i);
        const Storage red = static_cast<const Storage*>(run.context)[t];
        write<format>(targets[t], i,
            blend_colour<format>(output, read<format, T>(targets[t], i, route), red, route.device), route);
      });
    }
  }
};

}  // namespace kernel

/// Decodes the properties that have memory in `planes`. Only the targets that hold them need be present.
template <Game G>
Status decode(const GBuffer<G>& gbuffer, const Planes<G>& planes, const Options& options = {}) {
  std::uint32_t targets = 0;
  unroll<property_count<G>>([&](auto p) {
    constexpr std::uint32_t holding = targets_of<G>(property_names<G>[p]);
    bool wanted = false;
    for_each_leaf(
        [&](const auto& plane) { wanted = wanted || plane.data != nullptr || plane.size == 0; }, field(planes, p));
    targets |= wanted ? holding : 0;
  });
  kernel::Pass pass(extent_of(gbuffer.targets), options);
  if (targets == 0) pass.fail({"planes", "no property has memory to write to"});
  kernel::add_targets<G>(pass, gbuffer.targets, targets);
  pass.add_planes("planes", planes, kernel::Access::write);
  return pass.run<kernel::Decode<G>>(kernel::Runs::any_length);
}

/// Writes every channel of each target that is present, as a G-buffer pass does.
template <Game G>
Status encode(const Planes<G>& planes, const RenderTargets<G>& targets, const Options& options = {}) {
  kernel::Pass pass(extent_of(targets), options);
  const std::uint32_t present = kernel::present_targets<G>(pass, targets);
  kernel::add_targets<G>(pass, targets, present, kernel::Access::write);
  unroll<property_count<G>>([&](auto p) {
    constexpr std::string_view name = property_names<G>[p];
    constexpr std::uint32_t holding = targets_of<G>(name);
    if ((holding & present) != 0 || name == "shading_class")
      pass.add_planes(name, field(planes, p), kernel::Access::read);
    else pass.skip();
  });
  return pass.run<kernel::Encode<G>>(kernel::Runs::any_length);
}

/// Draws a decal over the targets: RGB mixed by `coverage` in stored space, alpha lanes kept.
template <Game G>
Status blend_decal(
    const RenderTargets<G>& targets, const Planes<G>& decal, const Plane& coverage, const Options& options = {}) {
  kernel::Pass pass(extent_of(targets), options);
  const std::uint32_t blended = kernel::present_targets<G>(pass, targets) & ((1U << detail::decal_targets<G>()) - 1);
  kernel::add_targets<G>(pass, targets, blended, kernel::Access::update);
  pass.add_planes("decal", decal, kernel::Access::read);
  pass.add_planes("coverage", coverage, kernel::Access::read);
  std::array<Storage, target_count<G>> storage{};
  for (std::size_t t = 0; t < storage.size(); ++t) storage[t] = info_of(targets[t].format).channels[0].storage;
  return pass.run<kernel::BlendDecal<G>>(kernel::Runs::any_length, storage.data());
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
