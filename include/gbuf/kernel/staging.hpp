// Between texels of any format and planes of floats: one loop each way, which reads the format at run time.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/kernel/cursor.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// `cursor` has both the texels and the planes.
using Stager = void (*)(const Cursor& cursor, std::size_t count, Device device);

struct Unpack {
  template <class T>
  static GBUF_GENERIC void run(const Cursor& cursor, std::size_t count, Device device) {
    const FormatInfo& format = info_of(cursor.format);
    const std::size_t channels = format.channel_count();
    for (std::size_t i = 0; i < count; i += T::width) {
      const Vec4<UInt<T>> loaded = load<T>(cursor.packed + i * format.bytes, format.bytes);
      if (cursor.format == Format::rgb9e5_float) {
        write_planes<3>(cursor, i, from_words<Format::rgb9e5_float, T>(loaded, device));
        continue;
      }
      const std::array words{loaded.x, loaded.y, loaded.z, loaded.w};
      for (std::size_t c = format.has(0) ? 0 : 3; c < channels; ++c) {
        const ChannelInfo& channel = format.channels[c];
        const UInt<T> code = (words[channel.word()] >> (channel.offset % 32)) & channel.mask();
        store_floats(cursor.planes[c] + 4 * i,
            cursor.integers ? T::from_bits(detail::integer_of(code, bits_of(channel.storage), is_sint(channel.storage)))
                            : from_code<T>(channel.storage, code, device));
      }
    }
  }

  template <class T>
  static GBUF_GENERIC Vec4<UInt<T>> load(const std::byte* texels, std::size_t bytes) {
    if (bytes == 4) return read_words<T, 4>(texels);
    if (bytes == 8) return read_words<T, 8>(texels);
    if (bytes == 16) return read_words<T, 16>(texels);
    if (bytes == 12) return read_words<T, 12>(texels);
    return bytes == 2 ? read_words<T, 2>(texels) : read_words<T, 1>(texels);
  }
};

struct Pack {
  template <class T>
  static GBUF_GENERIC void run(const Cursor& cursor, std::size_t count, Device device) {
    const FormatInfo& format = info_of(cursor.format);
    const std::size_t channels = format.channel_count();
    for (std::size_t i = 0; i < count; i += T::width) {
      std::array<UInt<T>, 4> words{0U, 0U, 0U, 0U};
      if (cursor.kept != 0) {
        const Vec4<UInt<T>> old = Unpack::load<T>(cursor.packed + i * format.bytes, format.bytes);
        words = {old.x, old.y, old.z, old.w};
      }
      // Where two codes have one value, an update that leaves the value leaves the code.
      const bool whole = cursor.format == Format::rgb9e5_float;
      if (whole) {
        const Vec4<T> value = read_planes<3, T>(cursor, i);
        const Vec4<T> old = from_words<Format::rgb9e5_float, T>({words[0], 0U, 0U, 0U}, device);
        words[0] = select(value.x == old.x && value.y == old.y && value.z == old.z, words[0],
            to_words<Format::rgb9e5_float>(value, device).x);
      }
      for (std::size_t c = format.has(0) ? 0 : 3; c < channels && !whole; ++c) {
        if (((cursor.kept >> c) & 1) != 0) continue;
        const ChannelInfo& channel = format.channels[c];
        const T value = load_floats<T>(cursor.planes[c] + 4 * i);
        UInt<T> code = cursor.integers
                           ? detail::integer_code(to_bits(value), bits_of(channel.storage), is_sint(channel.storage))
                           : to_code(channel.storage, value, device);
        const int shift = channel.offset % 32;
        if (cursor.kept != 0 && !cursor.integers) {
          const UInt<T> old = (words[channel.word()] >> shift) & channel.mask();
          code = select(to_bits(from_code<T>(channel.storage, old, device)) == to_bits(value), old, code);
        }
        words[channel.word()] = (words[channel.word()] & ~(channel.mask() << shift)) | (code << shift);
      }
      store<T>(
          cursor.packed + i * format.bytes, format.bytes, {words[0], words[1], words[2], words[3]}, cursor.uncached);
    }
  }

  template <class T>
  static GBUF_GENERIC void store(std::byte* texels, std::size_t bytes, const Vec4<UInt<T>>& words, bool uncached) {
    if (bytes == 4) store_words<T, 4>(texels, words);
    else if (bytes == 8) store_words<T, 8>(texels, words, uncached);
    else if (bytes == 16) store_words<T, 16>(texels, words, uncached);
    else if (bytes == 12) store_words<T, 12>(texels, words);
    else if (bytes == 2) store_words<T, 2>(texels, words);
    else store_words<T, 1>(texels, words);
  }
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
