// Cuts a pass into runs of pixels, and shares them among threads.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/options.hpp>
#include <gbuf/frame/stream.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The runs that a kernel wants.
enum class Runs : std::uint8_t {
  any_length,   ///< It does not care where a pixel is, and may take `widest_step` of them at once.
  within_rows,  ///< It uses `Run::x` and `Run::y`, and takes one register at a time.
};

/// A pass keeps its streams on the stack, so that a small frame need not allocate.
inline constexpr std::size_t most_cursors = 64;

/// What a pass's streams have in common.
struct Traffic {
  std::size_t pixel_bytes = 0;
  bool in_place = true;
  bool complete = true;  ///< No cursor is absent.
  bool tight = true;     ///< Each row starts where the last one ends.
};

class Schedule {
 public:
  GBUF_INLINE Schedule(std::span<const Stream> streams, const Traffic& traffic, Extent extent, Rows rows, Runs runs)
      : streams_(streams),
        width_(extent.width),
        first_row_(rows.begin),
        pixels_((rows.end - rows.begin) * width_),
        in_place_(traffic.in_place),
        complete_(traffic.complete),
        in_bursts_(runs == Runs::within_rows),
        crosses_rows_(traffic.tight && !in_bursts_),
        large_(traffic.pixel_bytes * width_ * extent.height >= uncached_bytes) {}

  /// Gives the sum of the kernel's tallies.
  template <class Later>
  [[nodiscard]] GBUF_INLINE std::size_t execute(
      void (*kernel)(Run&), const void* context, const Options& options) const {
    if (pixels_ == 0) return 0;
    const bool one_job = options.threads == 1 || pixels_ <= job_pixels;
    if (!one_job || !in_place_ || !crosses_rows_ || large_ || pixels_ % widest_step != 0) {
      return share({kernel, restage<false, Later>, restage<true, Later>, context}, options);
    }
    // One run does it all. A small frame takes a microsecond, so every step on the way counts.
    std::array<Cursor, most_cursors> cursors;
    Run run{cursors.data(), pixels_, 0, first_row_, options.device, context, is_lean(options)};
    for (std::size_t s = 0; s < streams_.size(); ++s) {
      cursors[s] = {};
      if (streams_[s].in_place) streams_[s].point(cursors[s], run);
    }
    kernel(run);
    return run.tally;
  }

 private:
  static constexpr std::size_t job_pixels = std::size_t{1} << 16U;
  /// A pass that moves this much leaves little in the cache anyway, and writing around it saves reading first.
  static constexpr std::size_t uncached_bytes = std::size_t{16} << 20U;

  struct Program {
    void (*kernel)(Run&);
    Stager::Restage unpack, pack;
    const void* context;
  };

  [[nodiscard]] GBUF_INLINE bool is_lean(const Options& options) const {
    return in_place_ && complete_ && !large_ && options.device == Device::d3d;
  }

  [[nodiscard]] std::size_t step() const { return in_bursts_ ? widest_lanes : widest_step; }

  [[nodiscard]] std::size_t share(const Program& program, const Options& options) const {
    // Where runs keep to rows, a job is whole rows. Every run but a tail then starts on a whole step.
    const std::size_t job_size = crosses_rows_ ? job_pixels : std::max<std::size_t>(job_pixels / width_, 1) * width_;
    std::atomic<std::size_t> tally = 0;
    share_jobs((pixels_ + job_size - 1) / job_size, options.threads, [&](const auto& next) {
      Stager stager(streams_.size(), step(), options.path, program.unpack, program.pack);
      std::array<Cursor, most_cursors> direct;
      for (std::size_t s = 0; s < streams_.size(); ++s) direct[s] = cursor_for(streams_[s]);
      Run run{direct.data(), 0, 0, 0, options.device, program.context, is_lean(options)};
      for (std::size_t job = 0; next(job);)
        run_job(program, stager, direct, run, job * job_size, std::min(job_size, pixels_ - job * job_size));
      tally += run.tally;  // also a full fence, which uncached stores need
    });
    return tally;
  }

  /// How the kernel should touch a stream's memory. It points nowhere yet.
  [[nodiscard]] Cursor cursor_for(const Stream& stream) const {
    if (!stream.in_place) return {};
    bool uncached = large_ && stream.access == Access::write;
    for (const Strided& part : stream.parts()) {
      const std::size_t rows_apart = crosses_rows_ ? first_row_ * width_ * part.step
                                                   : static_cast<std::size_t>(part.pitch);
      uncached = uncached && (reinterpret_cast<std::uintptr_t>(part.data) | rows_apart) % 64 == 0;
    }
    // Measured: lighting, which reads in bursts, wants the next two tiles; a steady loop wants a page, or two
    // if it has one wide input.
    const std::size_t pages = streams_.size() == 2 && stream.memory[0].step > 8 ? 2 : 1;
    const std::size_t ahead = in_bursts_ ? 256 * stream.memory[0].step : large_ ? 4096 * pages : 0;
    return {nullptr, {}, uncached, static_cast<std::uint32_t>(ahead)};
  }

  void run_job(const Program& program, Stager& stager, std::span<Cursor> direct, Run& run, std::size_t first,
      std::size_t left) const {
    run.x = static_cast<std::uint32_t>(first % width_);
    run.y = static_cast<std::uint32_t>(first_row_ + first / width_);
    for (; left > 0; left -= run.count) {
      run.count = std::min({left, crosses_rows_ ? left : width_ - run.x, in_place_ ? job_pixels : stage_length});
      if (!stager.is_tail(run)) run.count &= ~(step() - 1);
      for (std::size_t s = 0; s < streams_.size(); ++s) {
        if (streams_[s].in_place) streams_[s].point(direct[s], run);
      }
      if (in_place_ && !stager.is_tail(run)) program.kernel(run);
      else run_staged(program, stager, run);
      run.x += static_cast<std::uint32_t>(run.count);
      if (crosses_rows_ || run.x < width_) continue;
      run.x = 0;
      ++run.y;
    }
  }

  void run_staged(const Program& program, Stager& stager, Run& run) const {
    const Cursor* const direct = run.cursors;
    std::array<Cursor, most_cursors> cursors;
    for (std::size_t s = 0; s < streams_.size(); ++s)
      cursors[s] = stager.stages(streams_[s], run) ? stager.open(s, streams_[s], run) : direct[s];
    run.cursors = cursors.data();
    program.kernel(run);
    run.cursors = direct;
    for (std::size_t s = 0; s < streams_.size(); ++s) {
      if (stager.stages(streams_[s], run)) stager.close(s, streams_[s], run);
    }
  }

  std::span<const Stream> streams_;
  std::size_t width_;
  std::uint32_t first_row_;
  std::size_t pixels_;
  bool in_place_, complete_, in_bursts_, crosses_rows_, large_;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
