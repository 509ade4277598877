// A stream ties one cursor of a kernel to the caller's memory, and stages what the kernel cannot use in place:
// another format, an odd stride, a constant, or the last few pixels of a row.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/plane.hpp>
#include <gbuf/frame/restage.hpp>
#include <memory>
#include <span>

namespace gbuf::inline GBUF_ABI::kernel {

enum class Access : std::uint8_t { read = 1, write = 2, update = 3 };

// Neither struct has initialisers, so that room for many costs nothing.
struct Strided {
  std::byte* data;
  std::size_t step;
  std::ptrdiff_t pitch;
  std::uint32_t constant;

  [[nodiscard]] GBUF_INLINE std::byte* at(const Run& run) const {
    return data + static_cast<std::ptrdiff_t>(run.y) * pitch + run.x * step;
  }
};

struct Stream {
  const FormatInfo* format;  ///< Of the texels in `memory[0]`; null if `memory` is planes.
  std::size_t planes;
  Format kernel_format;  ///< For texels that are not used in place.
  Access access;
  bool in_place;
  std::array<Strided, 4> memory;

  [[nodiscard]] bool present() const { return format != nullptr || planes > 0; }
  [[nodiscard]] bool reads() const { return access != Access::write; }
  [[nodiscard]] bool writes() const { return access != Access::read; }
  [[nodiscard]] std::span<const Strided> parts() const { return {memory.data(), format != nullptr ? 1 : planes}; }

  /// For a stream that is used in place.
  GBUF_INLINE void point(Cursor& cursor, const Run& run) const {
    cursor.planes[0] = memory[0].at(run);
    cursor.packed = format != nullptr ? cursor.planes[0] : nullptr;
    for (std::size_t c = 1; c < planes; ++c) cursor.planes[c] = memory[c].at(run);
  }
};

/// One thread's buffers for one stream.
struct StreamBuffers {
  Stage floats;
  alignas(64) std::array<std::byte, 16 * widest_step> tail;
};

/// Moves one thread's pixels between cursors and the streams that it `stages`.
class Stager {
 public:
  using Restage = void (*)(const Restaging&);

  /// A run shorter than `step` is a tail.
  Stager(std::size_t streams, std::size_t step, Path path, Restage unpack, Restage pack)
      : streams_(streams), step_(step), path_(path), unpack_(unpack), pack_(pack) {}

  [[nodiscard]] bool is_tail(const Run& run) const { return run.count < step_; }
  [[nodiscard]] bool stages(const Stream& stream, const Run& run) const {
    return stream.present() && (!stream.in_place || is_tail(run));
  }

  Cursor open(std::size_t index, const Stream& stream, const Run& run) {
    if (stream.format != nullptr) return open_texels(index, stream, run);
    Cursor cursor{};
    for (std::size_t c = 0; c < stream.planes; ++c) {
      const Strided& plane = stream.memory[c];
      cursor.planes[c] = buffers(index).floats.planes[c].data();
      if (!stream.reads()) continue;
      if (is_tail(run)) std::memset(cursor.planes[c], 0, 4 * step_);
      if (plane.data == nullptr) copy_numbers(cursor.planes[c], 4, &plane.constant, 0, run.count);
      else copy_numbers(cursor.planes[c], 4, plane.at(run), plane.step, run.count);
    }
    return cursor;
  }

  void close(std::size_t index, const Stream& stream, const Run& run) {
    if (!stream.writes()) return;
    StreamBuffers& own = buffers(index);
    for (std::size_t c = 0; c < stream.planes; ++c) {
      const Strided& plane = stream.memory[c];
      if (plane.data != nullptr) copy_numbers(plane.at(run), plane.step, own.floats.planes[c].data(), 4, run.count);
    }
    if (stream.format == nullptr) return;
    std::byte* const texels = stream.memory[0].at(run);
    if (!stream.in_place)
      pack_({stream.format, is_tail(run) ? own.tail.data() : texels, &own.floats, &words(), run.count, run.device,
          path_});
    if (is_tail(run)) std::memcpy(texels, own.tail.data(), run.count * stream.format->bytes);
  }

 private:
  static void copy_numbers(void* to, std::size_t to_step, const void* from, std::size_t from_step, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(static_cast<std::byte*>(to) + i * to_step, static_cast<const std::byte*>(from) + i * from_step, 4);
  }

  Cursor open_texels(std::size_t index, const Stream& stream, const Run& run) {
    std::byte* texels = stream.memory[0].at(run);
    if (is_tail(run)) {
      auto& tail = buffers(index).tail;
      std::memset(tail.data(), 0, step_ * stream.format->bytes);
      if (stream.reads()) std::memcpy(tail.data(), texels, run.count * stream.format->bytes);
      texels = tail.data();
    }
    if (stream.in_place) return {texels, {texels}, false, 0};
    Stage& floats = buffers(index).floats;
    if (stream.reads())
      unpack_({stream.format, texels, &floats, &words(), is_tail(run) ? step_ : run.count, run.device, path_});
    Cursor cursor{};
    for (std::size_t c = 0; c < 4; ++c) {
      cursor.planes[c] = floats.planes[c].data();
      // Where the two formats differ, the kernel reads (0, 0, 0, 1), and what it does not write is zero.
      const bool kernel_lacks = !info_of(stream.kernel_format).has(c);
      if (stream.format->has(c) ? kernel_lacks && !stream.reads() : !kernel_lacks && stream.reads()) {
        const float filler = c == 3 && stream.reads() ? 1.0f : 0.0f;
        copy_numbers(cursor.planes[c], 4, &filler, 0, run.count + step_);
      }
    }
    return cursor;
  }

  StreamBuffers& buffers(std::size_t index) {
    if (!buffers_) buffers_.reset(new StreamBuffers[streams_ + 1]);  // not zeroed, so that unused pages stay untouched
    return buffers_[index];
  }
  Stage& words() { return buffers(streams_).floats; }

  std::size_t streams_, step_;
  Path path_;
  Restage unpack_, pack_;
  std::unique_ptr<StreamBuffers[]> buffers_;  // NOLINT(modernize-avoid-c-arrays)
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
