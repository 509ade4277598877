// What a kernel sees of a frame: a run of pixels, and a cursor into each image or property.
//
// A kernel is compiled for one format per cursor. Where memory holds that format it reads and writes in place.
// Anything else reaches it as planes of floats, so that formats, subsets and instruction sets do not multiply.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/simd/dispatch.hpp>
#include <gbuf/simd/interleave.hpp>
#include <gbuf/simd/paired.hpp>
#include <gbuf/texel/texel.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The most pixels that a kernel takes in one step.
inline constexpr std::size_t widest_step = 4 * widest_lanes;

/// It has no initialisers, so that room for many costs nothing. `Cursor{}` is an absent one.
struct Cursor {
  std::byte* packed;                 ///< Texels in the kernel's format, or null.
  std::array<std::byte*, 4> planes;  ///< Else one float per pixel for each channel.
  bool uncached;                     ///< Whether stores bypass the cache.
  std::uint32_t ahead;               ///< How many bytes ahead to prefetch.

  [[nodiscard]] GBUF_INLINE bool present() const { return planes[0] != nullptr; }
};

/// Part of a row. Every cursor has room for `count` rounded up to whole steps.
struct Run {
  const Cursor* cursors;
  std::size_t count;
  std::uint32_t x, y;
  Device device;
  const void* context;
  bool lean = false;      ///< Whether a kernel may use `LeanRoute`.
  std::size_t tally = 0;  ///< Whatever the kernel counts.

  /// A copy, which the compiler need not reload after each store.
  template <std::size_t N>
  [[nodiscard]] GBUF_INLINE std::array<Cursor, N> take(std::size_t first = 0) const {
    std::array<Cursor, N> taken;
    unroll<N>([&](auto i) GBUF_LAMBDA { taken[i] = cursors[first + i]; });
    return taken;
  }
};

/// How a loop reaches memory. This one decides everything at each step.
struct AnyRoute {
  static constexpr bool lean = false;
  Device device = Device::d3d;
};

/// For a frame that fits in the cache, with every cursor present and in place, on the default device. There a step
/// takes a few cycles, and a prefetch or a branch shows.
struct LeanRoute {
  static constexpr bool lean = true;
  static constexpr Device device = Device::d3d;
};

/// Calls `loop(route)`. Only the wider paths are worth a second copy of the loop.
template <class T, class Loop>
GBUF_INLINE void with_route(const Run& run, const Loop& loop) {
  if constexpr (T::width >= 8) {
    if (run.lean) return loop(LeanRoute{});
  }
  loop(AnyRoute{run.device});
}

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

/// Whether a cursor may be planes. The caller's own floats may be on any route.
template <Format F, class Route>
inline constexpr bool may_be_planar = !Route::lean ||
                                      (info_of(F).channels[0].storage == Storage::float32 && !info_of(F).has_stencil());

/// What a shader loads at pixel i. From packed texels, the channels in the bit set `Raw` come as their codes' bits.
template <Format F, class T, std::uint32_t Raw = 0, class Route = AnyRoute>
GBUF_INLINE Vec4<T> read(const Cursor& cursor, std::size_t i, Route route = {}) {
  constexpr std::size_t bytes = info_of(F).bytes;
  if constexpr (may_be_planar<F, Route>) {
    if (F == Format::r32_float || cursor.packed == nullptr) {
      return paired::load_each<T>([&]<class R>(std::type_identity<R>, std::size_t lane) GBUF_LAMBDA {
        Vec4<R> value{0.0f, 0.0f, 0.0f, 1.0f};
        unroll<info_of(F).channel_count()>([&](auto c) GBUF_LAMBDA {
          const std::byte* const floats = cursor.planes[c] + i * 4 + lane * 4;
          if constexpr (!Route::lean) prefetch<R, 4>(floats, cursor.ahead);
          field(value, c) = load_floats<R>(floats);
        });
        return value;
      });
    }
  }
  const std::byte* const texels = cursor.packed + i * bytes;
  if constexpr (!Route::lean) prefetch<T, bytes>(texels, cursor.ahead);
  return paired::load_each<T>([&]<class R>(std::type_identity<R>, std::size_t lane) GBUF_LAMBDA {
    return from_words<R>(KnownFormat<F, Raw>{}, load_words<R, bytes>(texels + lane * bytes), route.device);
  });
}

template <Format F, std::uint32_t Raw = 0, class T, class Route = AnyRoute>
GBUF_INLINE void write(const Cursor& cursor, std::size_t i, const Vec4<T>& value, Route route = {}) {
  constexpr std::size_t bytes = info_of(F).bytes;
  const bool uncached = !Route::lean && cursor.uncached;
  if constexpr (may_be_planar<F, Route>) {
    if (F == Format::r32_float || cursor.packed == nullptr) {
      return paired::store_each(value, [&]<class R>(const Vec4<R>& part, std::size_t lane) GBUF_LAMBDA {
        unroll<info_of(F).channel_count()>([&](auto c) GBUF_LAMBDA {
          store_words<R, 4>(cursor.planes[c] + i * 4 + lane * 4, {to_bits(field(part, c)), 0U, 0U, 0U}, uncached);
        });
      });
    }
  }
  std::byte* const texels = cursor.packed + i * bytes;
  paired::store_each(value, [&]<class R>(const Vec4<R>& part, std::size_t lane) GBUF_LAMBDA {
    store_words<R, bytes>(texels + lane * bytes, to_words(KnownFormat<F, Raw>{}, part, route.device), uncached);
  });
}

/// A number, index or vector from the caller's planes.
template <class Value, class T, class Route = AnyRoute>
GBUF_INLINE Value read_value(const Cursor& cursor, std::size_t i, Route route = {}) {
  constexpr std::size_t size = component_count<Value>;
  const Vec4<T> loaded = read<float_format<size>, T>(cursor, i, route);
  if constexpr (std::is_same_v<Value, UInt<T>>) return to_bits(loaded.x);
  else if constexpr (size == 1) return loaded.x;
  else return make_vec<size>([&](auto c) GBUF_LAMBDA { return field(loaded, c); });
}

template <class T, class Value, class Route = AnyRoute>
GBUF_INLINE void write_value(const Cursor& cursor, std::size_t i, const Value& value, Route route = {}) {
  if constexpr (std::is_same_v<Value, UInt<T>>) {
    write_value<T>(cursor, i, T::from_bits(value), route);
  } else {
    Vec4<T> padded{0.0f, 0.0f, 0.0f, 1.0f};
    unroll<component_count<Value>>([&](auto c) GBUF_LAMBDA { field(padded, c) = component(value, c); });
    write<float_format<component_count<Value>>>(cursor, i, padded, route);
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
