// A layout is data: a table of lanes. Encoding and decoding, for any number type, read that table.
//
// A game is a struct with a `name`, the `formats` of its targets, a record template `SurfaceOf<T>`, and `lanes`.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <gbuf/codec/codec.hpp>
#include <gbuf/texel/format.hpp>
#include <tuple>

namespace gbuf {

struct LaneInfo {
  std::string_view property;  ///< A field of the surface; empty for channels that hold none.
  std::size_t target;
  std::string_view channels;  ///< Neighbours, in order, such as "rgb".
  std::string_view codec;
  Evidence evidence;  ///< That these channels hold this property. The doc names any part that is less well known.
  std::string_view doc;
  std::string_view condition;  ///< Empty where the lane holds in every pixel.

  [[nodiscard]] GBUF_INLINE constexpr std::size_t first_channel() const {
    return channels[0] == 'r' ? 0 : channels[0] == 'g' ? 1 : channels[0] == 'b' ? 2 : 3;
  }
};

struct Always {};
struct NoCodec {};

template <class Codec, class Condition = Always>
struct Lane {
  LaneInfo info;
  Codec codec;
  Condition holds;

  static constexpr bool has_property = !std::is_same_v<Codec, NoCodec>;
  static constexpr bool conditional = !std::is_same_v<Condition, Always>;

  /// This lane, in the pixels whose `shading_class` satisfies `condition`.
  template <class When>
  [[nodiscard]] GBUF_INLINE constexpr Lane<Codec, When> where(std::string_view text, When condition) const {
    LaneInfo narrowed = info;
    narrowed.condition = text;
    return {narrowed, codec, condition};
  }
};

template <class Codec>
GBUF_INLINE constexpr Lane<Codec> lane(std::string_view property, std::size_t target, std::string_view channels,
    Codec codec, Evidence evidence, std::string_view doc) {
  return {{property, target, channels, codec.name, evidence, doc, {}}, codec, {}};
}

/// Channels that carry no property. They are written as zero.
GBUF_INLINE constexpr Lane<NoCodec> spare_lane(
    std::size_t target, std::string_view channels, Evidence evidence, std::string_view doc) {
  return {{{}, target, channels, {}, evidence, doc, {}}, {}, {}};
}

template <class G>
concept Game = requires {
  G::name;
  G::formats;
  G::lanes;
};

template <class G, class T>
using SurfaceOf = typename G::template SurfaceOf<T>;
template <class G>
using Surface = SurfaceOf<G, float>;

template <class G>
inline constexpr std::size_t target_count = G::formats.size();
template <class G>
inline constexpr std::size_t lane_count = std::tuple_size_v<decltype(G::lanes)>;
template <class G>
inline constexpr Names property_names = Surface<G>::field_names;
template <class G>
inline constexpr std::size_t property_count = field_count<Surface<G>>;

/// The lanes without their codecs, for run-time use.
template <class G>
inline constexpr auto lane_table = std::apply([](const auto&... lanes) { return std::array{lanes.info...}; }, G::lanes);

/// The floats that a pixel shader writes to each of N targets, or loads from them.
template <class T, std::size_t N>
struct Targets {
  static_assert(N >= 1 && N <= 8, "gbuf: a G-buffer has 1 to 8 targets");
  static constexpr Names field_names{std::string_view("rt0, rt1, rt2, rt3, rt4, rt5, rt6, rt7").substr(0, 5 * N - 2)};
  std::array<Vec4<T>, N> rt;
  template <std::size_t I>
  GBUF_INLINE constexpr auto& field() {
    return rt[I];
  }
  template <std::size_t I>
  [[nodiscard]] GBUF_INLINE constexpr const auto& field() const {
    return rt[I];
  }
};
template <class G, class T>
using TargetsOf = Targets<T, target_count<G>>;

namespace detail {

template <class G, std::size_t L>
struct LaneAt {
  static constexpr auto lane = std::get<L>(G::lanes);
  using Codec = decltype(lane.codec);
  static constexpr std::size_t property = property_names<G>.find(lane.info.property);
  static constexpr std::size_t class_property = property_names<G>.find("shading_class");
  static constexpr std::size_t target = lane.info.target;
  static constexpr std::size_t first = lane.info.first_channel();
  static constexpr std::size_t size = lane.info.channels.size();
  static constexpr bool has_property = lane.has_property;
  static constexpr bool conditional = lane.conditional;
  static_assert(!has_property || property < property_count<G>, "gbuf: a lane names a property that the surface lacks");
  static_assert(target < target_count<G>, "gbuf: a lane names a target that has no format");
  static_assert(size > 0 && std::string_view("rgba").substr(first, size) == lane.info.channels,
      R"(gbuf: a lane's channels must be a run of "rgba")");
};

/// The lanes for which `Wanted` holds. Unrolling over all lanes for each property would be quadratic to compile.
template <class G, auto Wanted>
inline constexpr auto lanes_where = [] {
  constexpr std::size_t count = [] {
    std::size_t found = 0;
    for (const LaneInfo& info : lane_table<G>) found += Wanted(info) ? 1U : 0U;
    return found;
  }();
  std::array<std::size_t, count> lanes{};
  for (std::size_t l = 0, found = 0; l < lane_count<G>; ++l) {
    if (Wanted(lane_table<G>[l])) lanes[found++] = l;
  }
  return lanes;
}();

template <class G, std::size_t Property>
constexpr bool holds_property(const LaneInfo& info) {
  return info.property == property_names<G>[Property];
}
template <std::size_t Target>
constexpr bool fills_target(const LaneInfo& info) {
  return info.target == Target && !info.property.empty();
}

template <class G, std::size_t L>
GBUF_INLINE constexpr bool works_on_codes() {
  using At = LaneAt<G, L>;
  if constexpr (requires { At::Codec::code_bits; }) {
    constexpr int bits = At::Codec::code_bits;
    bool fits = true;
    for (std::size_t c = At::first; c < At::first + At::size; ++c) {
      const Storage storage = info_of(G::formats[At::target]).channels[c].storage;
      fits = fits && ((bits == 8 && (storage == Storage::unorm8 || storage == Storage::srgb_alpha8)) ||
                         (bits == 10 && storage == Storage::unorm10) || (bits == 16 && storage == Storage::unorm16));
    }
    return fits;
  }
  return false;
}

}  // namespace detail

/// Bit c is set if channel c of the target can go to and from its codecs as a code, not as a float. So can a
/// channel that holds nothing, since zero is code 0 in every format.
template <class G, std::size_t Target>
inline constexpr std::uint32_t raw_channels = [] {
  std::array<std::uint32_t, 2> floats_and_codes{};
  unroll<lane_count<G>>([&](auto l) {
    using At = detail::LaneAt<G, l>;
    if (At::has_property && At::target == Target)
      floats_and_codes[detail::works_on_codes<G, l>() ? 1 : 0] |= ((1U << At::size) - 1) << At::first;
  });
  const std::uint32_t present = (1U << info_of(G::formats[Target]).channel_count()) - 1;
  return (floats_and_codes[0] & floats_and_codes[1]) == 0 ? present & ~floats_and_codes[0] : 0;
}();

namespace detail {

template <class G, class At>
inline constexpr bool is_raw = ((raw_channels<G, At::target> >> At::first) & 1U) != 0;

/// Applies `convert` to a single number, or to each component of a vector.
template <class V, class Convert>
GBUF_INLINE constexpr auto each_component(const V& value, const Convert& convert) {
  if constexpr (Vector<V>)
    return make_vec<component_count<V>>([&](auto c) GBUF_LAMBDA { return convert(field(value, c)); });
  else return convert(value);
}

template <std::size_t First, class Stored, class T>
GBUF_INLINE constexpr Vec4<T> with_channels(Vec4<T> output, const Stored& stored) {
  unroll<component_count<Stored>>([&](auto c) GBUF_LAMBDA { field<First + c>(output) = component(stored, c); });
  return output;
}

template <std::size_t First, std::size_t Size, class T>
GBUF_INLINE constexpr auto channels_of(const Vec4<T>& loaded) {
  if constexpr (Size == 1) return field<First>(loaded);
  else return make_vec<Size>([&](auto c) GBUF_LAMBDA { return field<First + c>(loaded); });
}

/// A codec may pack the shading class beside its own property. The lane of the class then only decodes.
template <class T, class At, bool Raw, class Property>
GBUF_INLINE constexpr auto encode_lane(const Property& property) {
  const auto encode = [](const auto&... values) GBUF_LAMBDA {
    if constexpr (Raw)
      return each_component(At::Codec::template to_codes<T>(values...),
          [](const UInt<T>& code) GBUF_LAMBDA { return T::from_bits(code); });
    else return At::lane.codec.template encode<T>(values...);
  };
  if constexpr (requires { At::Codec::packs_class; })
    return encode(property(Index<At::property>{}), property(Index<At::class_property>{}));
  else return encode(property(Index<At::property>{}));
}

template <class T, class At, bool Raw>
GBUF_INLINE constexpr auto decode_lane(const Vec4<T>& loaded) {
  const auto stored = channels_of<At::first, At::size>(loaded);
  if constexpr (Raw)
    return At::Codec::template from_codes<T>(each_component(stored, [](const T& x) GBUF_LAMBDA { return to_bits(x); }));
  else return At::lane.codec.template decode<T>(stored);
}

template <class G, class At, bool Raw, class T, class Property>
GBUF_INLINE constexpr void write_lane(Vec4<T>& output, const Property& property) {
  if constexpr (!requires { At::Codec::packed_by_another; }) {
    auto stored = encode_lane < T, At, Raw && is_raw < G, At >> (property);
    static_assert(component_count<decltype(stored)> == At::size,
        "gbuf: a lane's codec gives another number of channels than the lane has");
    if constexpr (At::conditional)
      stored = select(
          At::lane.holds(property(Index<At::class_property>{})), stored, channels_of<At::first, At::size>(output));
    output = with_channels<At::first>(output, stored);
  }
}

}  // namespace detail

/// What a shader writes to one target. `property(Index<p>{})` gives the surface's field p. With
/// `Raw`, here and below, each of the `raw_channels` holds the bits of its code.
template <class G, class T, std::size_t Target, bool Raw = false, class Property>
GBUF_INLINE constexpr Vec4<T> encode_target(const Property& property) {
  Vec4<T> output{0.0f, 0.0f, 0.0f, 0.0f};
  unroll<detail::lanes_where<G, detail::fills_target<Target>>.size()>([&](auto l) GBUF_LAMBDA {
    detail::write_lane<G, detail::LaneAt<G, detail::lanes_where<G, detail::fills_target<Target>>[l]>, Raw>(
        output, property);
  });
  return output;
}

/// One property of a pixel. `target(Index<t>{})` gives what a shader loads from target t. A property that the
/// pixel's class lacks keeps the surface's default.
template <class G, class T, std::size_t Property, bool Raw = false, class Target>
GBUF_INLINE constexpr auto decode_property(const Target& target) -> FieldType<SurfaceOf<G, T>, Property> {
  constexpr Surface<G> defaults{};
  auto value = number_cast<FieldType<SurfaceOf<G, T>, Property>>(field<Property>(defaults));
  unroll<detail::lanes_where<G, detail::holds_property<G, Property>>.size()>([&](auto l) GBUF_LAMBDA {
    using At = detail::LaneAt<G, detail::lanes_where<G, detail::holds_property<G, Property>>[l]>;
    const auto decoded = detail::decode_lane < T, At, Raw && detail::is_raw < G, At >> (target(Index<At::target>{}));
    if constexpr (At::conditional)
      value = select(At::lane.holds(decode_property<G, T, At::class_property, Raw>(target)), decoded, value);
    else value = decoded;
  });
  return value;
}

/// Bit t is set if `decode_property` reads target t.
template <class G>
GBUF_INLINE constexpr std::uint32_t targets_of(std::string_view property) {
  std::uint32_t targets = 0;
  bool conditional = false;
  for (const LaneInfo& info : lane_table<G>)
    conditional = conditional || (info.property == property && !info.condition.empty());
  for (const LaneInfo& info : lane_table<G>) {
    if (info.property == property || (conditional && info.property == "shading_class")) targets |= 1U << info.target;
  }
  return targets;
}

template <class G, class T>
GBUF_INLINE constexpr TargetsOf<G, T> encode_targets(const SurfaceOf<G, T>& surface) {
  TargetsOf<G, T> targets{};
  unroll<target_count<G>>([&](auto t) GBUF_LAMBDA {
    field(targets, t) = encode_target<G, T, t>([&](auto p) GBUF_LAMBDA { return field(surface, p); });
  });
  return targets;
}

template <class G, class T, bool Raw = false>
GBUF_INLINE constexpr SurfaceOf<G, T> decode_targets(const TargetsOf<G, T>& targets) {
  SurfaceOf<G, T> surface{};
  unroll<property_count<G>>([&](auto p) GBUF_LAMBDA {
    field(surface, p) = decode_property<G, T, p, Raw>([&](auto t) GBUF_LAMBDA { return field(targets, t); });
  });
  return surface;
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
