// The kernel of `check`: holds each pixel of a lit image against its range, and keeps count.
#pragma once
#include <gbuf/macros_off.hpp>

#include <functional>
#include <gbuf/verify/lit_ranges.hpp>
#include <gbuf/verify/report.hpp>
#include <memory>
#include <mutex>
#include <optional>

namespace gbuf {

struct CheckOptions {
  Rules rules = Rules::d3d;
  Device device = Device::d3d;  ///< With a measured device, loads and stores are exact and the range is tighter.
  bool allow_unbounded = false;
  unsigned threads = 0;  ///< 0 means one per hardware thread.
  Rows rows{};
  /// Optional, in any format: grey where a pixel is inside, yellow to red where it is out, blue where its range is
  /// unbounded or too wide.
  MutableImageView heat_map{};
  bool strict = false;  ///< Allow only the generated shader's own algebra.
  Path path = best_path();
  std::function<void(double)> progress{};  ///< Given the share that is done, by one thread at a time.
};

inline namespace GBUF_ABI {
namespace range_check {

/// Counts of positive numbers, in bins 2% wide.
class Histogram {
 public:
  void add(float value) { ++counts_[(GBUF_BIT_CAST(std::uint32_t, value) & 0x7FFFFFFFU) >> shift]; }
  void add(const Histogram& other) {
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) counts_[bin] += other.counts_[bin];
  }
  /// Rounded up. NaN counts as huge.
  [[nodiscard]] float median() const {
    std::size_t total = 0, seen = 0;
    for (const std::uint32_t count : counts_) total += count;
    std::uint32_t bin = 0;
    while (2 * seen < total) seen += counts_[bin++];
    return bin <= 1 ? 0 : GBUF_BIT_CAST(float, min(bin << shift, 0x7F000000U));
  }

 private:
  static constexpr std::uint32_t shift = 17;
  std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(1U << (31 - shift));
};

/// What one thread has found, or all of them.
struct Findings {
  CheckReport report;
  Histogram widths, view_widths;

  static bool before(PixelPosition a, PixelPosition b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

  void add_unbounded(PixelPosition first, std::size_t count) {
    report.unbounded += count;
    if (!report.first_unbounded || before(first, *report.first_unbounded)) report.first_unbounded = first;
  }

  void add_out(const WorstPixel& pixel, PixelPosition from, PixelPosition to, std::size_t count) {
    if (report.out == 0) report.out_from = report.out_to = from;
    report.out += count;
    report.out_from = {min(report.out_from.x, from.x), min(report.out_from.y, from.y)};
    report.out_to = {max(report.out_to.x, to.x), max(report.out_to.y, to.y)};
    const std::optional<WorstPixel>& worst = report.worst;
    if (!worst || pixel.excess > worst->excess ||
        (pixel.excess == worst->excess && before(pixel.position, worst->position)))
      report.worst = pixel;
  }

  void add(const Findings& other) {
    const CheckReport& found = other.report;
    if (found.worst) add_out(*found.worst, found.out_from, found.out_to, found.out);
    if (found.first_unbounded) add_unbounded(*found.first_unbounded, found.unbounded);
    report.background += found.background;
    report.lit += found.lit;
    report.too_wide += found.too_wide;
    widths.add(other.widths);
    view_widths.add(other.view_widths);
  }
};

class Check {
 public:
  /// `depth` and `lit` are cursors of the pass. The heat map's follows `lit`.
  Check(const LightingTapes& tapes, const Camera& camera, const ImageView& ambient_brdf, const ImageView& lit_image,
      std::size_t depth, std::size_t lit, const CheckOptions& options)
      : tapes_(tapes),
        screen_(camera, {lit_image.width, lit_image.height}, options.rows),
        corner_{camera.viewport.x, camera.viewport.y},
        table_(ambient_brdf),
        format_(info_of(lit_image.format)),
        depth_(depth),
        lit_(lit),
        options_(options) {
    const Rows rows = options.rows.within({lit_image.width, lit_image.height});
    all_.report.pixels = std::size_t{lit_image.width} * (rows.end - rows.begin);
  }

  template <class T>
  static GBUF_GENERIC void run(kernel::Run& run) {
    Check& self = *static_cast<Check*>(const_cast<void*>(run.context));
    Worker& worker = self.take_worker();
    const auto row = self.screen_.row<T>(run);
    for (std::size_t first = 0; first < run.count; first += tile_size) {
      const std::size_t count = run.count - first < tile_size ? run.count - first : tile_size;
      Live live;
      for (std::size_t i = 0; i < count; i += T::width) {
        const T depth = load_floats<T>(run.cursors[self.depth_].planes[0] + 4 * (first + i));
        live.parts[i / 64] |= std::uint64_t{lane_bits(row.shows_surface(first + i, depth))} << (i % 64);
      }
      if (live.parts != Live().parts) run.tally += worker.ranges.run(run, first, count, live, self.corner_);
      for (std::size_t part = 0; part < count; part += 64) {
        const std::size_t end = count < part + 64 ? count : part + 64;
        Verdicts verdicts{live.parts[part / 64]};
        for (std::size_t i = part; i < end; i += T::width) self.judge<T>(run, first, i, worker.ranges, verdicts);
        self.count(run, first, part, end - part, verdicts, worker);
      }
    }
    self.give_back(worker, run.count);
  }

  [[nodiscard]] const Findings& findings() {
    for (const std::unique_ptr<Worker>& worker : std::exchange(workers_, {})) all_.add(worker->findings);
    return all_;
  }

 private:
  struct Worker {
    LitRanges ranges;
    Findings findings{};
    bool busy = false;
  };

  /// Bit sets of 64 pixels of a tile.
  struct Verdicts {
    std::uint64_t live, doubtful = 0, lit = 0, too_wide = 0;
  };

  static constexpr float fault = 0.1f;  ///< A range is too wide if it hides an error this large, up and down.
  static constexpr float flushed = 1e-30f;

  GBUF_NOINLINE Worker& take_worker() {
    const std::lock_guard lock(guard_);
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (!std::exchange(worker->busy, true)) return *worker;
    }
    return *workers_.emplace_back(
        new Worker{{tapes_, {options_.rules, options_.strict}, options_.path, table_}, {}, true});
  }

  GBUF_NOINLINE void give_back(Worker& worker, std::size_t pixels) {
    const std::lock_guard lock(guard_);
    worker.busy = false;
    done_ += pixels;
    if (options_.progress) options_.progress(static_cast<double>(done_) / static_cast<double>(all_.report.pixels));
  }

  /// A pixel between the device's own stores of its range's ends is inside. The others are doubtful.
  template <class T>
  GBUF_GENERIC void judge(
      const kernel::Run& run, std::size_t first, std::size_t i, const LitRanges& ranges, Verdicts& verdicts) const {
    const Mask<T> live = (UInt<T>(static_cast<std::uint32_t>(verdicts.live >> (i % 64))) &
                             make_lanes<T>([](std::uint32_t lane) { return 1U << lane; })) != 0U;
    Mask<T> inside = every_lane<T>(), lit = !every_lane<T>(), shows_a_fault = lit;
    for (std::size_t c = 0; c < 3; ++c) {
      const Ends<T> range = verdicts.live == 0 ? Ends<T>{0.0f, 0.0f} : Ends<T>::load(ranges.colour(c), i);
      const T low = select(live, range.low, T(0.0f)), high = select(live, range.high, T(0.0f)),
              middle = 0.5f * (low + high);
      std::array<T, 4> stored{low - flushed, high + flushed, middle * (1 - fault), middle * (1 + fault)};
      const Storage storage = format_.channels[c].storage;
      for (std::size_t s = 0; s < stored.size() && storage != Storage::float32; ++s)
        stored[s] = from_code<T>(storage, to_code(storage, stored[s], run.device), run.device);
      const T actual = load_floats<T>(run.cursors[lit_].planes[c] + 4 * (first + i));
      inside = inside && stored[0] <= actual && actual <= stored[1] && high <= std::numeric_limits<float>::max();
      lit = lit || low > 0.0f || !(high <= 1e-4f);  // a loose sum leaves a little doubt about black
      shows_a_fault = shows_a_fault || stored[2] < stored[0] || stored[3] > stored[1];
    }
    verdicts.doubtful |= std::uint64_t{lane_bits(!inside)} << (i % 64);
    verdicts.lit |= std::uint64_t{lane_bits(lit)} << (i % 64);
    verdicts.too_wide |= std::uint64_t{lane_bits(lit && !shows_a_fault)} << (i % 64);
    if (!run.cursors[lit_ + 1].present()) return;
    const T grey = 0.25f * saturate(load_floats<T>(run.cursors[lit_].planes[1] + 4 * (first + i)));
    kernel::write_planes<3>(run.cursors[lit_ + 1], first + i,
        select(lit && !shows_a_fault, Vec3<T>{0.0f, 0.25f, 1.0f}, Vec3<T>{grey, grey, grey}));
  }

  GBUF_NOINLINE void count(const kernel::Run& run, std::size_t first, std::size_t part, std::size_t pixels,
      const Verdicts& verdicts, Worker& worker) const {
    const std::uint64_t present = ~std::uint64_t{0} >> (64 - pixels);
    const auto size_of = [&](std::uint64_t set) { return static_cast<std::size_t>(std::popcount(set & present)); };
    Findings& findings = worker.findings;
    findings.report.background += size_of(~verdicts.live);
    findings.report.lit += size_of(verdicts.lit);
    findings.report.too_wide += size_of(verdicts.too_wide);
    for (std::uint64_t rest = verdicts.doubtful & present; rest != 0; rest &= rest - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(rest));
      look_closer(run, first, part + i, ((verdicts.live >> i) & 1U) != 0, worker);
    }
    // The medians are of the first lit pixel in each 16.
    for (std::size_t group = 0; group < pixels; group += 16) {
      const auto unlit = static_cast<std::size_t>(std::countr_zero((verdicts.lit & present) >> group));
      if (unlit >= 16) continue;
      const std::size_t i = part + group + unlit;
      float view_width = 0;
      for (std::size_t c = 0; c < 3; ++c) {
        const float2 colour = worker.ranges.colour(c).at(i), view = worker.ranges.view(c).at(i);
        if (colour.y > 0) findings.widths.add(2 * (colour.y - colour.x) / (colour.y + colour.x));
        view_width += view.y - view.x;
      }
      findings.view_widths.add(view_width / 3);
    }
  }

  /// By every store that the rules allow.
  void look_closer(const kernel::Run& run, std::size_t first, std::size_t i, bool live, Worker& worker) const {
    WorstPixel pixel{{static_cast<std::uint32_t>(run.x + first + i), run.y}, {}, {}, {}, 0, live ? "" : "background"};
    bool unbounded = false;
    unroll<3>([&](auto c) {
      float2 ends = live ? worker.ranges.colour(c).at(i) : float2{};
      const float actual = load_floats<Scalar<float>>(run.cursors[lit_].planes[c] + 4 * (first + i)).value;
      const bool bounded = detail::is_finite(ends.x) && detail::is_finite(ends.y);
      const Storage storage = format_.channels[c].storage;
      if (bounded && storage != Storage::float32) {
        const CodeRange codes = options_.rules == Rules::d3d
                                    ? store_bounds(storage, Interval<Rules::d3d>{ends.x, ends.y}, run.device)
                                    : store_bounds(storage, Interval<Rules::vulkan>{ends.x, ends.y}, run.device);
        ends = {from_code<Scalar<float>>(storage, codes.lowest, run.device).value,
            from_code<Scalar<float>>(storage, codes.highest, run.device).value};
      }
      field(pixel.low, c) = ends.x;
      field(pixel.high, c) = ends.y;
      field(pixel.actual, c) = actual;
      unbounded = unbounded || (!bounded && !detail::is_finite(actual));
      if (bounded) pixel.excess = max(pixel.excess, excess_of(actual, ends.x, ends.y));
    });
    if (unbounded && pixel.excess == 0) worker.findings.add_unbounded(pixel.position, 1);
    if (pixel.excess == 0) return;
    worker.findings.add_out(pixel, pixel.position, pixel.position, 1);
    if (!run.cursors[lit_ + 1].present()) return;
    const auto severity = static_cast<float>(saturate(1 + log2(pixel.excess) / 17));  // 0 at 1e-5, 1 at the whole value
    kernel::write_planes<3>(run.cursors[lit_ + 1], first + i, Vec3<Scalar<float>>{1.0f, 1 - severity, 0.0f});
  }

  const LightingTapes& tapes_;
  kernel::Screen screen_;
  uint2 corner_;
  kernel::Table table_;
  const FormatInfo& format_;
  std::size_t depth_, lit_;
  const CheckOptions& options_;
  std::mutex guard_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::size_t done_ = 0;
  Findings all_;
};

}  // namespace range_check
}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
