// Between texels of any run-time format and planes of floats: one short loop per texel size, and one per channel.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/cursor.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The most pixels in a run that has to be staged.
inline constexpr std::size_t stage_length = 512;

struct alignas(64) Stage {
  // The padding keeps the planes out of each other's cache sets.
  std::array<std::array<std::byte, 4 * (stage_length + widest_step + widest_lanes)>, 4> planes;
};

/// Texels of `Bytes` to one plane per 32-bit word, or back.
template <std::size_t Bytes, bool Packs>
struct Transpose {
  template <class T>
  static GBUF_INLINE void run(std::byte* texels, Stage* words, std::size_t count) {
    for (std::size_t i = 0; i < count; i += T::width) {
      Vec4<UInt<T>> texel{0U, 0U, 0U, 0U};
      if constexpr (!Packs) texel = load_words<T, Bytes>(texels + i * Bytes);
      unroll<(Bytes + 3) / 4>([&](auto w) GBUF_LAMBDA {
        if constexpr (Packs) field(texel, w) = load_integers<T>(&words->planes[w][i * 4]);
        else store_integers<T>(&words->planes[w][i * 4], field(texel, w));
      });
      if constexpr (Packs) store_words<T, Bytes>(texels + i * Bytes, texel);
    }
  }
};

/// The channel that lies `shift` bits into each word to floats, or from floats into words where it is zero.
template <class C, bool Packs>
struct Recode {
  template <class T>
  static GBUF_INLINE void run(std::byte* words, int shift, std::byte* floats, std::size_t count, Device device) {
    for (std::size_t i = 0; i < 4 * count; i += 4 * T::width) {
      const UInt<T> word = load_integers<T>(words + i);
      if constexpr (Packs)
        store_integers<T>(words + i, word | (C::to_code(load_floats<T>(floats + i), device) << shift));
      else store_floats(floats + i, C::template from_code<T>((word >> shift) & largest_code<C>, device));
    }
  }
};

struct Restaging {
  const FormatInfo* format;
  std::byte* texels;
  Stage* floats;
  Stage* words;
  std::size_t count;
  Device device;
  Path path;
};

/// Stages texels as floats, or with `Packs`, the other way.
template <bool Packs, class Later>
void restage(const Restaging& job) {
  void (*transpose)(std::byte*, Stage*, std::size_t) = nullptr;
  unroll<6>([&](auto i) GBUF_LAMBDA {
    constexpr std::size_t bytes = std::array<std::size_t, 6>{1, 2, 4, 8, 12, 16}[i];
    if (job.format->bytes == bytes)
      transpose = kernel_for<Transpose<bytes, Packs>, std::byte*, Stage*, std::size_t>(job.path);
  });
  if (!Packs) transpose(job.texels, job.words, job.count);
  for (std::size_t w = 0; Packs && w * 4 < job.format->bytes; ++w)
    std::memset(job.words->planes[w].data(), 0, 4 * (job.count + widest_lanes));
  for_each_channel(*job.format, [&]<class C>(C, std::size_t c, int offset) GBUF_LAMBDA {
    kernel_for<Recode<C, Packs>, std::byte*, int, std::byte*, std::size_t, Device>(job.path)(
        job.words->planes[static_cast<std::size_t>(offset / 32)].data(), offset % 32, job.floats->planes[c].data(),
        job.count, job.device);
  });
  if (Packs) transpose(job.texels, job.words, job.count);
}

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
