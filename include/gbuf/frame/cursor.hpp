// What a kernel sees of a frame: a run of pixels, and a cursor into each image or property.
//
// A kernel is compiled for one format per cursor. Where memory holds that format it reads and writes in place.
// Anything else reaches it as planes of floats, so that formats, subsets and instruction sets do not multiply.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/simd/dispatch.hpp>
#include <gbuf/simd/interleave.hpp>
#include <gbuf/texel/texel.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

struct Cursor {
  std::byte* packed = nullptr;         ///< Texels in the kernel's format, or null.
  std::array<std::byte*, 4> planes{};  ///< Else one float per pixel for each channel.
  bool uncached = false;               ///< Whether stores bypass the cache.
  std::uint32_t ahead = 0;             ///< How many bytes ahead to prefetch.

  [[nodiscard]] GBUF_INLINE bool present() const { return planes[0] != nullptr; }
};

/// Part of a row. Every cursor has room for `count` rounded up to whole registers.
struct Run {
  const Cursor* cursors;
  std::size_t count;
  std::uint32_t x, y;
  Device device;
  const void* context;
  std::size_t tally = 0;  ///< Whatever the kernel counts.

  /// A copy, which the compiler need not reload after each store.
  template <std::size_t N>
  [[nodiscard]] GBUF_INLINE std::array<Cursor, N> take(std::size_t first = 0) const {
    std::array<Cursor, N> taken;
    unroll<N>([&](auto i) GBUF_LAMBDA { taken[i] = cursors[first + i]; });
    return taken;
  }
};

template <std::size_t Components>
inline constexpr Format float_format = std::array{
    Format::r32_float, Format::rg32_float, Format::rgb32_float, Format::rgba32_float}[Components - 1];

/// The hardware fetches too little ahead for one thread to reach the memory's bandwidth.
template <class T, std::size_t Bytes>
GBUF_INLINE void prefetch(const std::byte* pixel, std::size_t ahead) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(pixel) + ahead;  // may lie past the end
  unroll<Wide<T> ? (Bytes * T::width + 63) / 64 : 0>([&](auto line) GBUF_LAMBDA {
    GBUF_PREFETCH(reinterpret_cast<const void*>(address + 64 * line));  // NOLINT(performance-no-int-to-ptr)
  });
}

/// What a shader loads at pixel i.
template <Format F, class T>
GBUF_INLINE Vec4<T> read(const Cursor& cursor, std::size_t i, Device device) {
  constexpr KnownFormat<F> format;
  constexpr std::size_t bytes = format.info.bytes;
  if constexpr (F != Format::r32_float) {
    if (cursor.packed != nullptr) [[likely]] {
      prefetch<T, bytes>(cursor.packed + i * bytes, cursor.ahead);
      return from_codes<T>(format, unpack(format, load_words<T, bytes>(cursor.packed + i * bytes)), device);
    }
  }
  Vec4<T> value{0.0f, 0.0f, 0.0f, 1.0f};
  unroll<4>([&](auto c) GBUF_LAMBDA {
    if constexpr (info_of(F).has(c)) {
      prefetch<T, 4>(cursor.planes[c] + i * 4, cursor.ahead);
      field(value, c) = load_floats<T>(cursor.planes[c] + i * 4);
    }
  });
  return value;
}

template <Format F, class T>
GBUF_INLINE void write(const Cursor& cursor, std::size_t i, const Vec4<T>& value, Device device) {
  constexpr KnownFormat<F> format;
  constexpr std::size_t bytes = format.info.bytes;
  if constexpr (F != Format::r32_float) {
    if (cursor.packed != nullptr)
      return store_words<T, bytes>(
          cursor.packed + i * bytes, pack(format, to_codes(format, value, device)), cursor.uncached);
  }
  unroll<4>([&](auto c) GBUF_LAMBDA {
    if constexpr (info_of(F).has(c))
      store_words<T, 4>(cursor.planes[c] + i * 4, {to_bits(field(value, c)), 0U, 0U, 0U}, cursor.uncached);
  });
}

/// A number, index or vector from the caller's planes.
template <class Value, class T>
GBUF_INLINE Value read_value(const Cursor& cursor, std::size_t i) {
  constexpr std::size_t size = component_count<Value>;
  const Vec4<T> loaded = read<float_format<size>, T>(cursor, i, Device::d3d);
  if constexpr (std::is_same_v<Value, UInt<T>>) return to_bits(loaded.x);
  else if constexpr (size == 1) return loaded.x;
  else return make_vec<size>([&](auto c) GBUF_LAMBDA { return field(loaded, c); });
}

template <class T, class Value>
GBUF_INLINE void write_value(const Cursor& cursor, std::size_t i, const Value& value) {
  if constexpr (std::is_same_v<Value, UInt<T>>) {
    store_words<T, 4>(cursor.planes[0] + i * 4, {value, 0U, 0U, 0U}, cursor.uncached);
  } else {
    Vec4<T> padded{0.0f, 0.0f, 0.0f, 1.0f};
    unroll<component_count<Value>>([&](auto c) GBUF_LAMBDA { field(padded, c) = component(value, c); });
    write<float_format<component_count<Value>>>(cursor, i, padded, Device::d3d);
  }
}

/// Calls `visit` on each vector or lone number in a record. Each of those has one cursor.
template <class Value, class Visit>
GBUF_INLINE void for_each_group(Value& value, const Visit& visit, std::string_view name = {}) {
  if constexpr (Record<Value> && !Vector<std::remove_const_t<Value>>) {
    unroll<field_count<Value>>([&](auto f) GBUF_LAMBDA {
      constexpr std::string_view field_name = Value::field_names[f];
      for_each_group(field(value, f), visit, field_name);
    });
  } else {
    visit(value, name);
  }
}

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
