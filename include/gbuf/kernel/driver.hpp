// The tile driver: cuts a frame into runs of pixels, shares them among threads, and hands each to a kernel. What the
// kernel cannot use in place is staged in a small buffer: another format or size, an odd stride, a constant, or the
// last few pixels of a row.
#pragma once
#include <gbuf/macros_off.hpp>

#include <atomic>
#include <gbuf/kernel/stream.hpp>
#include <gbuf/math/float_mode.hpp>
#include <thread>

namespace gbuf::inline GBUF_ABI::kernel {

struct Program {
  Kernel kernel;
  Stager unpack, pack;
  const void* context;
  bool by_rows;  ///< The kernel uses `Run::x` and `Run::y`, so no run may go on into the next row.
};

class Driver {
 public:
  static constexpr std::size_t stage_length = 512;  ///< The longest run that has a staged image.

  Driver(const Program& program, std::span<const Stream> streams, Extent extent, const Options& options)
      : program_(program),
        streams_(streams),
        extent_(extent),
        rows_(options.rows.within(extent)),
        device_(options.device) {
    std::size_t pixel_bytes = 0, unfinished_lines = 0;
    for (const Stream& stream : streams) {
      staged_ = staged_ || (stream.parts > 0 && !stream.in_place);
      for (const Strided& part : std::span(stream.memory.data(), stream.parts)) {
        if (part.data == nullptr) continue;
        pixel_bytes += part.bytes;
        if (stream.access == Access::write && stream.in_place && part.bytes * width_of(options.path) % 64 != 0)
          ++unfinished_lines;
        if (part.pitch != static_cast<std::ptrdiff_t>(part.step * extent.width) || stream.extent != extent)
          program_.by_rows = true;
      }
    }
    uncached_ = pixel_bytes * extent.width * extent.height >= uncached_bytes &&
                unfinished_lines <= most_unfinished_lines;
    pixels_ = std::size_t{rows_.end - rows_.begin} * extent.width;
    job_size_ = program_.by_rows && pixels_ > 0 ? rows_at_once(extent.width, 1) * extent.width : job_pixels;
  }

  /// The rows that give each thread one job.
  static std::size_t rows_at_once(std::uint32_t width, unsigned threads) {
    return (job_pixels + width - 1) / max(width, 1U) * workers(threads);
  }

  /// Gives the sum of the kernel's tallies.
  std::size_t run(unsigned threads) {
    struct Helper {
      std::thread thread;
      ~Helper() {
        if (thread.joinable()) thread.join();
      }
    };
    const std::size_t count = least((pixels_ + job_size_ - 1) / job_size_, workers(threads));
    // All memory is taken here, where running out of it throws to the caller.
    const detail::Buffer<Stage> stages((count + 1) * streams_.size());
    const detail::Buffer<Cursor> cursors(
        (count + 1) * (streams_.size() + 2));  // two more, to keep threads a cache line apart
    const auto work_as = [&](std::size_t worker) {
      work(&stages[worker * streams_.size()], &cursors[worker * (streams_.size() + 2)]);
    };
    const auto with_helpers = [&](const auto& self, std::size_t helpers) -> void {
      if (helpers == 0) return work_as(0);
      const Helper helper{std::thread(work_as, helpers)};
      self(self, helpers - 1);
    };
    with_helpers(with_helpers, count > 0 ? count - 1 : 0);
    return tally_;
  }

 private:
  static constexpr std::size_t job_pixels = std::size_t{1} << 16U;
  /// A pass that moves this much leaves little in the cache anyway, and writing around it saves reading first.
  static constexpr std::size_t uncached_bytes = std::size_t{16} << 20U;
  /// A register narrower than a cache line leaves one line of each output unfinished. Two of those already cost an AMD
  /// core more than they save, and with many an Intel core sends each to memory in pieces, twenty times as slowly.
  static constexpr std::size_t most_unfinished_lines = 1;

  /// One thread's buffers for one stream. The padding keeps the planes out of each other's cache sets.
  struct Stage {
    std::array<std::array<std::byte, 4 * (stage_length + widest_lanes)>, 4> planes;
    std::array<std::byte, 16 * stage_length> texels;
  };

  static std::size_t workers(unsigned threads) {
    return max(threads == 0 ? std::thread::hardware_concurrency() : threads, 1U);
  }
  static std::size_t least(std::size_t a, std::size_t b) { return a < b ? a : b; }

  GBUF_NOINLINE static void copy_numbers(
      void* to, std::size_t to_step, const void* from, std::size_t from_step, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(static_cast<std::byte*>(to) + i * to_step, static_cast<const std::byte*>(from) + i * from_step, 4);
  }

  GBUF_NOINLINE void work(Stage* stages, Cursor* cursors) {
    const DefaultFloatMode mode;
    for (std::size_t s = 0; s < streams_.size(); ++s) {  // constants, and the channels that either side lacks
      const Stream& stream = streams_[s];
      for (std::size_t c = 0; c < 4 && stream.parts > 0; ++c) {
        const std::size_t count = stream.in_place ? widest_lanes : least(stage_length, pixels_ + widest_lanes);
        copy_numbers(stages[s].planes[c].data(), 4, &stream.memory[c].constant, 0, count);
      }
    }
    Run run{cursors, 0, 0, 0, device_, program_.context, 0};
    for (std::size_t first = 0; (first = job_size_ * jobs_taken_++) < pixels_;) {
      for (const std::size_t end = least(first + job_size_, pixels_); first < end; first += run.count) {
        run.x = static_cast<std::uint32_t>(first % extent_.width);
        run.y = static_cast<std::uint32_t>(rows_.begin + first / extent_.width);
        run.count = least(end - first, program_.by_rows ? extent_.width - run.x : job_pixels);
        if (staged_) run.count = least(run.count, stage_length);
        if (!is_tail(run)) run.count -= run.count % widest_lanes;
        for (std::size_t s = 0; s < streams_.size(); ++s) cursors[s] = open(streams_[s], stages[s], run);
        program_.kernel(run);
        for (std::size_t s = 0; s < streams_.size(); ++s) close(streams_[s], stages[s], cursors[s], run);
      }
    }
    tally_ += run.tally;  // also a full fence, which uncached stores need
  }

  /// Fewer pixels than the widest register, which a kernel would read and write past.
  static bool is_tail(const Run& run) { return run.count < widest_lanes; }

  [[nodiscard]] bool goes_around_cache(const Stream& stream, const std::byte* address) const {
    return uncached_ && stream.access == Access::write && reinterpret_cast<std::uintptr_t>(address) % 64 == 0;
  }

  Cursor open(const Stream& stream, Stage& stage, const Run& run) const {
    Cursor cursor{};
    if (stream.parts == 0) return cursor;
    for (std::size_t c = 0; c < 4; ++c) cursor.planes[c] = stage.planes[c].data();
    if (stream.format == Format::unknown) {
      cursor.uncached = stream.in_place && !is_tail(run);
      for (std::size_t c = 0; c < stream.parts; ++c) {
        const Strided& plane = stream.memory[c];
        if (plane.data == nullptr) continue;
        if (stream.in_place && !is_tail(run)) cursor.planes[c] = plane.at(run.x, run.y);
        else if (stream.access != Access::write)
          copy_numbers(cursor.planes[c], 4, plane.at(run.x, run.y), plane.step, run.count);
        cursor.uncached = cursor.uncached && goes_around_cache(stream, cursor.planes[c]);
      }
      return cursor;
    }
    cursor.format = stream.format;
    cursor.integers = stream.integers;
    cursor.kept = stream.kept;
    cursor.packed = texels_of(stream, stage, run);
    if (stream.in_place) {
      cursor.planes[0] = cursor.packed;
      cursor.uncached = !is_tail(run) && goes_around_cache(stream, cursor.packed);
      return cursor;
    }
    if (stream.access != Access::write) program_.unpack(cursor, run.count, device_);
    cursor.packed = nullptr;
    return cursor;
  }

  /// The run's texels: in the image, or else copied out of it. An image of another size gives its nearest texels.
  std::byte* texels_of(const Stream& stream, Stage& stage, const Run& run) const {
    const Strided& image = stream.memory[0];
    if (stream.extent == extent_ && !is_tail(run)) return image.at(run.x, run.y);
    std::memset(stage.texels.data(), 0, widest_lanes * image.bytes);
    if (stream.extent == extent_) {
      if (stream.access != Access::write)
        std::memcpy(stage.texels.data(), image.at(run.x, run.y), run.count * image.bytes);
      return stage.texels.data();
    }
    const std::size_t y = (2 * std::size_t{run.y} + 1) * stream.extent.height / (2 * std::size_t{extent_.height});
    for (std::size_t i = 0; i < run.count; ++i) {
      const std::size_t x = (2 * (run.x + i) + 1) * stream.extent.width / (2 * std::size_t{extent_.width});
      std::memcpy(&stage.texels[i * image.bytes], image.at(x, y), image.bytes);
    }
    return stage.texels.data();
  }

  void close(const Stream& stream, Stage& stage, Cursor cursor, const Run& run) const {
    if (stream.parts == 0 || stream.access == Access::read || (stream.in_place && !is_tail(run))) return;
    if (stream.format == Format::unknown) {
      for (std::size_t c = 0; c < stream.parts; ++c) {
        const Strided& plane = stream.memory[c];
        if (plane.data != nullptr) copy_numbers(plane.at(run.x, run.y), plane.step, cursor.planes[c], 4, run.count);
      }
      return;
    }
    std::byte* const texels = stream.memory[0].at(run.x, run.y);
    cursor.packed = is_tail(run) ? stage.texels.data() : texels;
    cursor.uncached = !is_tail(run) && goes_around_cache(stream, texels);
    if (!stream.in_place) program_.pack(cursor, run.count, device_);
    if (is_tail(run)) std::memcpy(texels, cursor.packed, run.count * stream.memory[0].bytes);
  }

  Program program_;
  std::span<const Stream> streams_;
  Extent extent_;
  Rows rows_;
  Device device_;
  bool staged_ = false, uncached_ = false;
  std::size_t pixels_ = 0, job_size_ = 0;
  std::atomic<std::size_t> jobs_taken_ = 0, tally_ = 0;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
