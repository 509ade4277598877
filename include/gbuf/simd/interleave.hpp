// Between texels of one to four 32-bit words in memory, and one register per word.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/lanes.hpp>

namespace gbuf {

namespace detail {

// Three is coprime to every lane count. So each of a texel's words meets each lane exactly once in three
// consecutive registers, and two merges and one permute gather it.
template <Wide T, std::size_t Offset, std::size_t Step>
GBUF_GENERIC UInt<T> select_by_thirds(const Vec4<UInt<T>>& from) {
  constexpr auto lanes_of = [](std::size_t index) {
    int lanes = 0;
    for (std::size_t lane = 0; lane < T::width; ++lane) lanes |= ((lane + Offset + Step * index) % 3 == 0) << lane;
    return lanes;
  };
  return merge<lanes_of(0)>(from.x, merge<lanes_of(1)>(from.y, from.z));
}

template <class T>
concept PermutesPairs = requires(UInt<T> u) { permute(u, u, u); };

template <Wide T, std::size_t Word>
GBUF_GENERIC UInt<T> every_third(const Vec4<UInt<T>>& from) {
  if constexpr (PermutesPairs<T>) {  // the second select comes free with the permute
    const UInt<T> place = make_lanes<T>([](std::size_t lane) { return lane % 3; });
    return permute(select(place == std::uint32_t{Word}, from.x, from.y), from.z, make_lanes<T>([](std::size_t lane) {
      return (3 * lane + Word) % T::width + (3 * lane + Word < 2 * T::width ? 0 : T::width);
    }));
  } else {
    return permute(select_by_thirds<T, 3 - Word, T::width>(from),
        make_lanes<T>([](std::size_t lane) { return (3 * lane + Word) % T::width; }));
  }
}

template <Wide T, std::size_t Word>
GBUF_GENERIC UInt<T> spread_by_three(const UInt<T>& word) {
  return permute(word, make_lanes<T>([](std::uint32_t lane) {
    std::size_t texel = 0;
    while ((3 * texel + Word) % T::width != lane) ++texel;
    return texel;
  }));
}

/// Lane k is lane `source(k)` of three registers that lie end to end. This takes a two-register permute.
template <Wide T, class Source>
GBUF_GENERIC UInt<T> pick_of_three(const Vec4<UInt<T>>& from, Source source) {
  const UInt<T> index = make_lanes<T>(source);
  return select(
      UInt<T>(std::uint32_t{2 * T::width - 1}) < index, permute(from.z, index), permute(from.x, from.y, index));
}

}  // namespace detail

/// Word w of each of the next T::width texels, in component w. A texel of 1 or 2 bytes is one word.
template <Numeric T, std::size_t Bytes>
GBUF_GENERIC Vec4<UInt<T>> load_words(const std::byte* texels) {
  Vec4<UInt<T>> w{0U, 0U, 0U, 0U};
  if constexpr (Bytes <= 4) w.x = load_integers<T, Bytes>(texels);
  else unroll<Bytes / 4>([&](auto i) GBUF_LAMBDA { field(w, i) = load_integers<T>(texels + i * 4 * T::width); });
  // Else GCC loads a word again for each use, or as a masked load, and both are slow when they miss the cache.
  if constexpr (Wide<T>) unroll<(Bytes + 3) / 4>([&](auto i) GBUF_LAMBDA { keep_in_register(field(w, i)); });
  if constexpr (Wide<T> && Bytes == 8) {
    unzip(w.x, w.y);
  } else if constexpr (Wide<T> && Bytes == 12) {
    return {detail::every_third<T, 0>(w), detail::every_third<T, 1>(w), detail::every_third<T, 2>(w), 0U};
  } else if constexpr (Wide<T> && Bytes == 16) {
    unzip(w.x, w.y);
    unzip(w.z, w.w);
    unzip(w.x, w.z);
    unzip(w.y, w.w);
  }
  return w;
}

template <Numeric T, std::size_t Bytes>
GBUF_GENERIC void store_words(std::byte* texels, const Vec4<UInt<T>>& words, bool uncached = false) {
  Vec4<UInt<T>> w{words.x, words.y, words.z, words.w};
  if constexpr (Wide<T> && Bytes == 8) {
    zip(w.x, w.y);
  } else if constexpr (Wide<T> && Bytes == 12 && detail::PermutesPairs<T>) {
    unroll<3>([&]<std::size_t R>(Index<R> i) GBUF_LAMBDA {
      field(w, i) = detail::pick_of_three<T>(
          words, [](std::size_t lane) { return (R * T::width + lane) % 3 * T::width + (R * T::width + lane) / 3; });
    });
  } else if constexpr (Wide<T> && Bytes == 12) {
    const Vec4<UInt<T>> spread{
        detail::spread_by_three<T, 0>(w.x), detail::spread_by_three<T, 1>(w.y), detail::spread_by_three<T, 2>(w.z), 0U};
    unroll<3>([&](auto i) GBUF_LAMBDA { field(w, i) = detail::select_by_thirds<T, i * T::width, 2>(spread); });
  } else if constexpr (Wide<T> && Bytes == 16) {
    zip(w.x, w.z);
    zip(w.y, w.w);
    zip(w.x, w.y);
    zip(w.z, w.w);
  }
  if constexpr (Bytes < 4) store_integers<T, Bytes>(texels, w.x);
  else if (Wide<T> && uncached)
    unroll<Bytes / 4>([&](auto i) GBUF_LAMBDA { store_integers<T, 4, true>(texels + i * 4 * T::width, field(w, i)); });
  else unroll<Bytes / 4>([&](auto i) GBUF_LAMBDA { store_integers<T>(texels + i * 4 * T::width, field(w, i)); });
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
