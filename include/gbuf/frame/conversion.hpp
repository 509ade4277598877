// A whole G-buffer from Sekiro's layout to Elden Ring's, or back.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/surfaces.hpp>
#include <gbuf/games/conversion.hpp>
#include <mutex>

namespace gbuf {

/// What a conversion changed, measured on the stored result. Every other property keeps its codes. The games also
/// light differently: Elden Ring's directional lights see the occlusion lane, and Sekiro's do not.
struct ConversionLoss {
  static constexpr float visible = 2.0f / 255.0f;
  float diffuse_albedo = 0;  ///< The largest change of any channel, in linear light.
  float f0 = 0;
  std::size_t pixels = 0;  ///< Those where either changed by more than `visible`.
};

inline namespace GBUF_ABI {
namespace kernel {

template <class From, class To>
struct ConvertGame {
  template <class T>
  static GBUF_INLINE void run(Run& run) {
    constexpr std::size_t first_output = target_count<From>;
    for (TargetReader<From, T> reader(run); reader.i < run.count; reader.i += T::width) {
      TargetsOf<To, T> outputs{};
      if constexpr (std::is_same_v<To, Sekiro>)
        outputs = encode_targets<To, T>(conversion::to_sekiro(reader.surface()));
      else outputs = encode_targets<To, T>(conversion::to_elden_ring(reader.surface()));
      outputs.rt[0] = reader(Index<0>{});  // the same encoding, and decoding it would move some normals by a code
      unroll<target_count<To>>([&](auto t) GBUF_LAMBDA {
        write<To::formats[t]>(run.cursors[first_output + t], reader.i, field(outputs, t), reader.route);
      });
    }
  }
};

/// Compares the reflectance of a Sekiro frame with that of an Elden Ring frame, whose cursors follow.
template <class Loss>
struct MeasureLoss {
  Loss* loss;
  std::mutex* guard;

  template <class T>
  static GBUF_INLINE void run(Run& run) {
    Run second = run;
    second.cursors += target_count<Sekiro>;
    TargetReader<Sekiro, T> a(run);
    TargetReader<EldenRing, T> b(second);
    const auto largest = [](const Vec3<T>& change)
                             GBUF_LAMBDA { return max(max(max(abs(change.x), abs(change.y)), abs(change.z)), 0.0f); };
    Vec2<T> worst{0.0f, 0.0f};
    for (; a.i < run.count; b.i = a.i += T::width) {
      const auto one = a.template surface<0b01100>();
      const auto other = conversion::to_sekiro(b.template surface<0b00110>());
      const Vec2<T> change = select(lane_indices<T>() < static_cast<std::uint32_t>(run.count - a.i),
          Vec2<T>{largest(one.albedo - other.albedo), largest(one.f0 - other.f0)}, Vec2<T>{0.0f, 0.0f});
      run.tally += count_lanes(max(change.x, change.y) > Loss::visible);
      worst = max(worst, change);
    }
    const float2 found{-lowest(-worst.x), -lowest(-worst.y)};
    const MeasureLoss& self = *static_cast<const MeasureLoss*>(run.context);
    const std::lock_guard lock(*self.guard);
    *self.loss = {max(self.loss->diffuse_albedo, found.x), max(self.loss->f0, found.y)};
  }
};

}  // namespace kernel

/// `convert<Sekiro, EldenRing>(gbuffer, targets)`, or the other way. The two must not share memory.
template <Game From, Game To>
Result<ConversionLoss> convert(const GBuffer<From>& from, const RenderTargets<To>& to, const Options& options = {}) {
  constexpr bool to_sekiro = std::is_same_v<From, EldenRing> && std::is_same_v<To, Sekiro>;
  static_assert(to_sekiro || (std::is_same_v<From, Sekiro> && std::is_same_v<To, EldenRing>),
      "gbuf: only Sekiro and Elden Ring carry the same properties");
  const Extent extent = extent_of(from.targets);
  kernel::Pass pass(extent, options);
  kernel::add_targets<From>(pass, from.targets, ~0U);
  kernel::add_targets<To>(pass, to, ~0U, kernel::Access::write);
  if (const auto result = pass.run<kernel::ConvertGame<From, To>>(kernel::Runs::any_length); !result)
    return result.error();

  kernel::Pass measure(extent, options);
  if constexpr (to_sekiro) kernel::add_targets<To>(measure, to, 0b01100);
  kernel::add_targets<From>(measure, from.targets, 0b01110);
  if constexpr (!to_sekiro) kernel::add_targets<To>(measure, to, 0b00110);
  ConversionLoss loss;
  std::mutex guard;
  using Measure = kernel::MeasureLoss<ConversionLoss>;
  const Measure context{&loss, &guard};
  measure.run<Measure>(kernel::Runs::any_length, &context).value();
  loss.pixels = measure.tally();
  return loss;
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
