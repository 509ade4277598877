// A codec whose channels are whole numbers need not divide them by 255 for the target to multiply them again. Where
// a target is used in place, such a channel travels raw: its float holds the bits of its code.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/cursor.hpp>
#include <gbuf/games/layout.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

template <class G, class At>
constexpr bool works_on_codes() {
  using Codec = std::remove_const_t<typename At::Codec>;
  if constexpr (requires { typename Codec::Codes; }) {
    constexpr int bits = Codec::Codes::bits;
    bool fits = std::is_same_v<typename Codec::Codes::Codec, Codec>;
    for (std::size_t c = At::first; c < At::first + At::size; ++c) {
      const Storage storage = info_of(G::formats[At::target]).channels[c].storage;
      fits = fits && ((bits == 8 && (storage == Storage::unorm8 || storage == Storage::srgb_alpha8)) ||
                         (bits == 10 && storage == Storage::unorm10) || (bits == 16 && storage == Storage::unorm16));
    }
    return fits;
  } else {
    return false;
  }
}

/// Bit c is set if channel c of the target is raw. One that holds nothing is, since zero is code 0 in every format.
template <class G, std::size_t Target>
inline constexpr std::uint32_t raw_channels = [] {
  std::uint32_t codes = 0;
  std::uint32_t floats = 0;
  detail::for_each_lane<G, detail::fills_target<Target>>(
      [&]<class At>(At) { (works_on_codes<G, At>() ? codes : floats) |= ((1U << At::size) - 1) << At::first; });
  const std::uint32_t present = (1U << info_of(G::formats[Target]).channel_count()) - 1;
  return (codes & floats) == 0 ? present & ~floats : 0;
}();

/// In place of `detail::ThroughFloats`, for targets that are read and written with their `raw_channels`.
template <class G, class Route>
struct ThroughCodes {
  const std::array<Cursor, target_count<G>>& targets;

  template <class T, class At, class... Values>
  [[nodiscard]] GBUF_INLINE auto encode(const Values&... values) const {
    if constexpr (is_raw<At>) {
      if (Route::lean || targets[At::target].packed != nullptr) {
        return map_components(At::Codec::template to_codes<T>(values...),
            [](const UInt<T>& code) GBUF_LAMBDA { return T::from_bits(code); });
      }
    }
    return detail::ThroughFloats::encode<T, At>(values...);
  }

  template <class T, class At, class Stored>
  [[nodiscard]] GBUF_INLINE auto decode(const Stored& stored) const {
    if constexpr (is_raw<At>) {
      if (Route::lean || targets[At::target].packed != nullptr)
        return At::Codec::template from_codes<T>(
            map_components(stored, [](const T& x) GBUF_LAMBDA { return to_bits(x); }));
    }
    return detail::ThroughFloats::decode<T, At>(stored);
  }

 private:
  template <class At>
  static constexpr bool is_raw = ((raw_channels<G, At::target> >> At::first) & 1U) != 0;

  template <class V, class Convert>
  static GBUF_INLINE auto map_components(const V& value, const Convert& convert) {
    if constexpr (!Vector<V>) return convert(value);
    else return make_vec<component_count<V>>([&](auto c) GBUF_LAMBDA { return convert(field(value, c)); });
  }
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
