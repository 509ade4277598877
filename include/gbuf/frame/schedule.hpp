// Cuts a pass into runs of pixels, and shares them among threads.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/options.hpp>
#include <gbuf/frame/stream.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The runs that a kernel wants.
enum class Runs : std::uint8_t {
  any_length,   ///< It does not care where a pixel is.
  within_rows,  ///< It uses `Run::x` and `Run::y`.
};

struct Program {
  void (*kernel)(Run&);
  Stager::Restage unpack, pack;
  const void* context;
};

class Schedule {
 public:
  Schedule(std::span<Stream> streams, Extent extent, Rows rows, Runs runs)
      : streams_(streams),
        width_(extent.width),
        first_(rows.begin * width_),
        pixels_((rows.end - rows.begin) * width_),
        crosses_rows_(runs != Runs::within_rows) {
    std::size_t bytes = 0;
    for (const Stream& stream : streams) {
      if (stream.present() && !stream.in_place) longest_ = stage_length;
      for (const Strided& part : stream.parts()) {
        crosses_rows_ = crosses_rows_ &&
                        (part.data == nullptr || part.pitch == static_cast<std::ptrdiff_t>(part.step * width_));
        bytes += part.step * width_ * extent.height;
      }
    }
    const bool large = bytes >= uncached_bytes;
    for (Stream& stream : streams) {
      // Measured: lighting, which reads in bursts, wants the next two tiles; a steady loop wants a page or nothing.
      stream.ahead = runs == Runs::within_rows ? static_cast<std::uint32_t>(256 * stream.memory[0].step)
                     : large                   ? 4096
                                               : 0;
      stream.uncached = large && stream.access == Access::write;
      for (const Strided& part : stream.parts()) {
        const std::size_t rows_apart = crosses_rows_ ? first_ * part.step : static_cast<std::size_t>(part.pitch);
        stream.uncached = stream.uncached && (reinterpret_cast<std::uintptr_t>(part.data) | rows_apart) % 64 == 0;
      }
    }
  }

  /// Gives the sum of the kernel's tallies.
  [[nodiscard]] std::size_t execute(const Program& program, const Options& options) const {
    if (pixels_ == 0) return 0;
    // Where runs keep to rows, a job is whole rows. Every run but a tail then starts on a whole register.
    const std::size_t job_size = crosses_rows_ ? job_pixels : std::max<std::size_t>(job_pixels / width_, 1) * width_;
    std::atomic<std::size_t> tally = 0;
    share_jobs((pixels_ + job_size - 1) / job_size, options.threads, [&](const auto& next) {
      Stager stager(streams_.size(), program.unpack, program.pack);
      std::vector<Cursor> cursors(streams_.size());
      Run run{cursors.data(), 0, 0, 0, options.device, program.context};
      for (std::size_t job = 0; next(job);)
        run_job(program, stager, cursors, run, first_ + job * job_size, std::min(job_size, pixels_ - job * job_size));
      tally += run.tally;  // also a full fence, which uncached stores need
    });
    return tally;
  }

 private:
  static constexpr std::size_t job_pixels = std::size_t{1} << 16U;
  /// A pass that moves this much leaves little in the cache anyway, and writing around it saves reading first.
  static constexpr std::size_t uncached_bytes = std::size_t{32} << 20U;

  void run_job(const Program& program, Stager& stager, std::span<Cursor> cursors, Run& run, std::size_t first,
      std::size_t left) const {
    run.x = static_cast<std::uint32_t>(first % width_);
    run.y = static_cast<std::uint32_t>(first / width_);
    for (; left > 0; left -= run.count) {
      run.count = std::min({left, crosses_rows_ ? left : width_ - run.x, longest_});
      if (run.count > widest_lanes) run.count -= run.count % widest_lanes;
      bool staged = false;
      for (std::size_t s = 0; s < streams_.size(); ++s) {
        if (Stager::stages(streams_[s], run)) {
          cursors[s] = stager.open(s, streams_[s], run);
          staged = true;
        } else if (streams_[s].in_place) {
          streams_[s].point(cursors[s], run);
        }
      }
      program.kernel(run);
      for (std::size_t s = 0; staged && s < streams_.size(); ++s) {
        if (Stager::stages(streams_[s], run)) stager.close(s, streams_[s], run);
      }
      run.x += static_cast<std::uint32_t>(run.count);
      if (crosses_rows_ || run.x < width_) continue;
      run.x = 0;
      ++run.y;
    }
  }

  std::span<const Stream> streams_;
  std::size_t width_, first_, pixels_;
  std::size_t longest_ = job_pixels;
  bool crosses_rows_;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
