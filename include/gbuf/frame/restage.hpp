// Between texels of any run-time format and planes of floats: one short loop per texel size, and one per channel.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/cursor.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The most pixels in a run that has to be staged.
inline constexpr std::size_t stage_length = 512;

struct alignas(64) Stage {
  // The padding keeps the planes out of each other's cache sets.
  std::array<std::array<std::byte, 4 * (stage_length + widest_step)>, 4> planes;
};

template <class Visit>
GBUF_INLINE void visit_texel_size(std::size_t bytes, const Visit& visit) {
  unroll<6>([&](auto i) GBUF_LAMBDA {
    constexpr std::size_t size = std::array<std::size_t, 6>{1, 2, 4, 8, 12, 16}[i];
    if (bytes == size) visit(Index<size>{});
  });
}

struct Restaging {
  const FormatInfo* format;
  std::byte* texels;
  Stage* floats;
  Stage* words;
  std::size_t count;
  Device device;

  [[nodiscard]] GBUF_INLINE std::byte* word(int bit_offset) const {
    return words->planes[static_cast<std::size_t>(bit_offset / 32)].data();
  }
};

struct Unpack {
  template <class T>
  static GBUF_INLINE void run(Restaging job) {
    visit_texel_size(job.format->bytes, [&](auto bytes) GBUF_LAMBDA {
      for (std::size_t i = 0; i < job.count; i += T::width) {
        const Vec4<UInt<T>> words = load_words<T, bytes>(job.texels + i * bytes);
        unroll<(bytes + 3) / 4>(
            [&](auto w) GBUF_LAMBDA { store_integers<T>(job.word(32 * int{w}) + i * 4, field(words, w)); });
      }
    });
    for_each_channel(*job.format, [&]<class C>(C, std::size_t c, int offset) GBUF_LAMBDA {
      const std::byte* const from = job.word(offset);
      std::byte* const to = job.floats->planes[c].data();
      for (std::size_t i = 0; i < job.count; i += T::width) {
        const UInt<T> code = (load_integers<T>(from + i * 4) >> (offset % 32)) & largest_code<C>;
        store_floats(to + i * 4, C::template from_code<T>(code, job.device));
      }
    });
  }
};

struct Pack {
  template <class T>
  static GBUF_INLINE void run(Restaging job) {
    for (std::size_t w = 0; w * 4 < job.format->bytes; ++w)
      std::memset(job.words->planes[w].data(), 0, 4 * (job.count + widest_step));
    for_each_channel(*job.format, [&]<class C>(C, std::size_t c, int offset) GBUF_LAMBDA {
      const std::byte* const from = job.floats->planes[c].data();
      std::byte* const to = job.word(offset);
      for (std::size_t i = 0; i < job.count; i += T::width) {
        const UInt<T> code = C::to_code(load_floats<T>(from + i * 4), job.device);
        store_integers<T>(to + i * 4, load_integers<T>(to + i * 4) | (code << (offset % 32)));
      }
    });
    visit_texel_size(job.format->bytes, [&](auto bytes) GBUF_LAMBDA {
      for (std::size_t i = 0; i < job.count; i += T::width) {
        Vec4<UInt<T>> words{0U, 0U, 0U, 0U};
        unroll<(bytes + 3) / 4>(
            [&](auto w) GBUF_LAMBDA { field(words, w) = load_integers<T>(job.word(32 * int{w}) + i * 4); });
        store_words<T, bytes>(job.texels + i * bytes, words);
      }
    });
  }
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
