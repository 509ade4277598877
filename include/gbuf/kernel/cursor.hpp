// What a kernel sees of a frame: a run of pixels, and a cursor into each image or property.
//
// A kernel is a struct with a static `run<T>(Run&)`, compiled once for each path. It is written for one format per
// image, and where memory holds that format it reads and writes in place. Anything else reaches it as planes of
// floats in a small buffer, so that formats and instruction sets do not multiply.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/simd/dispatch.hpp>
#include <gbuf/simd/interleave.hpp>
#include <gbuf/texel/texel.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

struct Cursor {
  std::byte* packed;                 ///< Texels in `format`, or null.
  std::array<std::byte*, 4> planes;  ///< Else one float per pixel for each channel.
  Format format;
  bool uncached;      ///< Whether stores go around the cache.
  bool integers;      ///< The planes of an integer format hold its 32-bit integers, not their values as floats.
  std::uint8_t kept;  ///< Bit c: a store leaves channel c as it is.

  [[nodiscard]] GBUF_INLINE bool present() const { return planes[0] != nullptr; }
};

/// Neighbouring pixels. Every cursor has room for `count` of them, rounded up to a whole SIMD register.
struct Run {
  const Cursor* cursors;
  std::size_t count;
  std::uint32_t x, y;  ///< Of the first.
  Device device;
  const void* context;
  std::size_t tally;  ///< Whatever the kernel counts.

  /// A copy, which the compiler need not reload after each store.
  template <std::size_t N>
  [[nodiscard]] GBUF_INLINE std::array<Cursor, N> take(std::size_t first = 0) const {
    std::array<Cursor, N> taken;
    std::memcpy(&taken, cursors + first, sizeof taken);
    return taken;
  }
};

using Kernel = void (*)(Run&);

template <std::size_t Components>
inline constexpr Format float_format = std::array{
    Format::r32_float, Format::rg32_float, Format::rgb32_float, Format::rgba32_float}[Components - 1];

/// The hardware fetches too little ahead for one thread to reach the memory's bandwidth.
template <class T, std::size_t Bytes>
GBUF_INLINE void prefetch(const std::byte* pixel) {
  constexpr std::size_t pixels_ahead = 512;
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(pixel) + pixels_ahead * Bytes;  // maybe past the end
  if constexpr (Wide<T>) {
    unroll<(Bytes * T::width + 63) / 64>([&](auto line) GBUF_LAMBDA {
      GBUF_PREFETCH(reinterpret_cast<const void*>(address + 64 * line));  // NOLINT(performance-no-int-to-ptr)
    });
  }
}

template <class T, std::size_t Bytes>
GBUF_GENERIC Vec4<UInt<T>> read_words(const std::byte* texels) {
  prefetch<T, Bytes>(texels);
  return load_words<T, Bytes>(texels);
}

template <class T>
GBUF_GENERIC T read_plane(const std::byte* plane, std::size_t i) {
  prefetch<T, 4>(plane + 4 * i);
  return load_floats<T>(plane + 4 * i);
}

template <class T>
GBUF_GENERIC void write_plane(std::byte* plane, std::size_t i, const T& value, bool uncached) {
  if (Wide<T> && uncached) store_integers<T, 4, true>(plane + 4 * i, to_bits(value));
  else store_floats(plane + 4 * i, value);
}

template <std::size_t Channels, class T>
GBUF_GENERIC Vec4<T> read_planes(const Cursor& cursor, std::size_t i) {
  Vec4<T> value{0.0f, 0.0f, 0.0f, 1.0f};
  unroll<Channels>([&](auto c) GBUF_LAMBDA { field(value, c) = read_plane<T>(cursor.planes[c], i); });
  return value;
}

template <std::size_t Channels, class V>
GBUF_GENERIC void write_planes(const Cursor& cursor, std::size_t i, const V& value) {
  unroll<Channels>([&](auto c) GBUF_LAMBDA { write_plane(cursor.planes[c], i, component(value, c), cursor.uncached); });
}

/// The channels in the bit set `Raw` go unconverted: their floats hold the bits of their codes.
template <Format F, class T, std::uint32_t Raw = 0>
GBUF_GENERIC Vec4<T> read_texels(const std::byte* texels, std::size_t i, Device device) {
  constexpr std::size_t bytes = info_of(F).bytes;
  return from_words<F, T, Raw>(read_words<T, bytes>(texels + i * bytes), device);
}

template <Format F, std::uint32_t Raw = 0, class T>
GBUF_GENERIC void write_texels(const Cursor& cursor, std::size_t i, const Vec4<T>& value, Device device) {
  constexpr std::size_t bytes = info_of(F).bytes;
  store_words<T, bytes>(cursor.packed + i * bytes, to_words<F, Raw>(value, device), cursor.uncached);
}

/// What a shader loads at pixel i, wherever the cursor has it.
template <Format F, class T>
GBUF_GENERIC Vec4<T> read(const Cursor& cursor, std::size_t i, Device device = Device::d3d) {
  if constexpr (F != Format::r32_float) {
    if (cursor.packed != nullptr) return read_texels<F, T>(cursor.packed, i, device);
  }
  return read_planes<detail::channel_count<F>, T>(cursor, i);
}

template <Format F, class T>
GBUF_GENERIC void write(const Cursor& cursor, std::size_t i, const Vec4<T>& value, Device device = Device::d3d) {
  if constexpr (F != Format::r32_float) {
    if (cursor.packed != nullptr) return write_texels<F>(cursor, i, value, device);
  }
  write_planes<detail::channel_count<F>>(cursor, i, value);
}

/// A number, index or vector from the caller's planes.
template <class Value, class T>
GBUF_GENERIC Value read_value(const Cursor& cursor, std::size_t i) {
  constexpr std::size_t size = component_count<Value>;
  const Vec4<T> loaded = read<float_format<size>, T>(cursor, i);
  Value value;
  unroll<size>([&](auto c) GBUF_LAMBDA {
    if constexpr (std::is_same_v<decltype(component(value, c)), T&>) component(value, c) = field(loaded, c);
    else component(value, c) = to_bits(field(loaded, c));
  });
  return value;
}

template <class T, class Value>
GBUF_GENERIC void write_value(const Cursor& cursor, std::size_t i, const Value& value) {
  constexpr std::size_t size = component_count<Value>;
  Vec4<T> padded{0.0f, 0.0f, 0.0f, 1.0f};
  unroll<size>([&](auto c) GBUF_LAMBDA {
    if constexpr (std::is_same_v<decltype(component(value, c)), const T&>) field(padded, c) = component(value, c);
    else field(padded, c) = T::from_bits(component(value, c));
  });
  write<float_format<size>>(cursor, i, padded);
}

/// Calls `loop()`. The tests of its cursors are a fifth of a `Short` loop's time, so such a one is compiled a second
/// time, without them, for the usual case.
template <bool Short, std::size_t N, class Loop>
GBUF_INLINE void unswitched(const std::array<Cursor, N>& cursors, Device device, const Loop& loop) {
  if constexpr (Short) {
    bool usual = device == Device::d3d;
    unroll<N>([&](auto c) GBUF_LAMBDA { usual = usual && cursors[c].packed != nullptr && cursors[c].present(); });
    if (usual) return loop();
  }
  loop();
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

template <class Value>
inline constexpr std::size_t group_count = [] {
  std::size_t count = Record<Value> && !Vector<Value> ? 0 : 1;
  if constexpr (Record<Value> && !Vector<Value>)
    unroll<field_count<Value>>([&](auto f) { count += group_count<FieldType<Value, f>>; });
  return count;
}();

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
