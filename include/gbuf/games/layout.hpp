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
  [[nodiscard]] GBUF_INLINE constexpr std::size_t last_channel() const { return first_channel() + channels.size() - 1; }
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

/// Runs the checks above on every lane, even one that nothing asks for.
template <class G>
inline constexpr bool lanes_are_valid = []<std::size_t... L>(std::index_sequence<L...>) {
  return ((LaneAt<G, L>::size > 0) && ...);
}(std::make_index_sequence<lane_count<G>>{});

/// The lanes for which `Wanted` holds. Unrolling over all lanes for each property would be quadratic to compile.
template <class G, auto Wanted>
inline constexpr auto lanes_where = [] {
  static_assert(lanes_are_valid<G>);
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

/// `for_each_lane<G, Wanted>(visit)` calls `visit(LaneAt<G, l>{})` for each of those lanes.
template <class G, auto Wanted, class = std::make_index_sequence<lanes_where<G, Wanted>.size()>>
struct EachLane;
template <class G, auto Wanted, std::size_t... K>
struct EachLane<G, Wanted, std::index_sequence<K...>> {
  template <class Visit>
  GBUF_INLINE constexpr void operator()([[maybe_unused]] const Visit& visit) const {
    (visit(LaneAt<G, lanes_where<G, Wanted>[K]> {}), ...);
  }
};
template <class G, auto Wanted>
inline constexpr EachLane<G, Wanted> for_each_lane{};

/// How a lane reaches its codec. Frame loops have a shorter way for some.
struct ThroughFloats {
  template <class T, class At, class... Values>
  static GBUF_INLINE constexpr auto encode(const Values&... values) {
    return At::lane.codec.template encode<T>(values...);
  }
  template <class T, class At, class Stored>
  static GBUF_INLINE constexpr auto decode(const Stored& stored) {
    return At::lane.codec.template decode<T>(stored);
  }
};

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
template <class T, class At, class Property, class Way>
GBUF_INLINE constexpr auto encode_lane(const Property& property, const Way& way) {
  const auto value = property(Index<At::property>{});
  if constexpr (requires { At::Codec::packs_class; })
    return way.template encode<T, At>(value, property(Index<At::class_property>{}));
  else return way.template encode<T, At>(value);
}

}  // namespace detail

/// What a shader writes to one target. `property(Index<p>{})` gives the surface's field p.
template <class G, class T, std::size_t Target, class Property, class Way = detail::ThroughFloats>
GBUF_INLINE constexpr Vec4<T> encode_target(const Property& property, const Way& way = {}) {
  Vec4<T> output{0.0f, 0.0f, 0.0f, 0.0f};
  detail::for_each_lane<G, detail::fills_target<Target>>([&]<class At>(At) GBUF_LAMBDA {
    if constexpr (!requires { At::Codec::packed_by_another; }) {
      auto stored = detail::encode_lane<T, At>(property, way);
      static_assert(component_count<decltype(stored)> == At::size,
          "gbuf: a lane's codec gives another number of channels than the lane has");
      if constexpr (At::conditional)
        stored = select(At::lane.holds(property(Index<At::class_property>{})), stored,
            detail::channels_of<At::first, At::size>(output));
      output = detail::with_channels<At::first>(output, stored);
    }
  });
  return output;
}

/// One property of a pixel. `target(Index<t>{})` gives what a shader loads from target t. A property that the
/// pixel's class lacks keeps the surface's default.
template <class G, class T, std::size_t Property, class Target, class Way = detail::ThroughFloats>
GBUF_INLINE constexpr auto decode_property(const Target& target, const Way& way = {})
    -> FieldType<SurfaceOf<G, T>, Property> {
  constexpr Surface<G> defaults{};
  auto value = number_cast<FieldType<SurfaceOf<G, T>, Property>>(field<Property>(defaults));
  detail::for_each_lane<G, detail::holds_property<G, Property>>([&]<class At>(At) GBUF_LAMBDA {
    const auto decoded = way.template decode<T, At>(
        detail::channels_of<At::first, At::size>(target(Index<At::target>{})));
    if constexpr (At::conditional)
      value = select(At::lane.holds(decode_property<G, T, At::class_property>(target, way)), decoded, value);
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

template <class G, class T, class Way = detail::ThroughFloats>
GBUF_INLINE constexpr SurfaceOf<G, T> decode_targets(const TargetsOf<G, T>& targets, const Way& way = {}) {
  SurfaceOf<G, T> surface{};
  unroll<property_count<G>>([&](auto p) GBUF_LAMBDA {
    field(surface, p) = decode_property<G, T, p>([&](auto t) GBUF_LAMBDA { return field(targets, t); }, way);
  });
  return surface;
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
