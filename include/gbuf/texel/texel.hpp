// Whole texels: between four floats, four codes and the words in memory.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/simd/widen.hpp>
#include <gbuf/texel/floating.hpp>
#include <gbuf/texel/format.hpp>
#include <gbuf/texel/srgb.hpp>
#include <gbuf/texel/unorm.hpp>

namespace gbuf {

struct Stencil8 : Channel<Stencil8> {
  static constexpr int bits = 8;
  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_code(const T& value, Device /*device*/) {
    return truncate(min(max(value, 0.0f), 255.0f));
  }
  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device /*device*/) {
    return T::from_uint(code);
  }
};

namespace detail {
template <class... Channels>
struct ChannelList {
  static constexpr std::size_t size = sizeof...(Channels);
  template <std::size_t I>
  using At = std::remove_reference_t<decltype(Nth<std::make_index_sequence<I>>::of(std::declval<Channels&>()...))>;
};
/// In the order of Storage, after `none`.
using Channels = ChannelList<Unorm<2>, Unorm<8>, Unorm<10>, Unorm<16>, Unorm<24>, SrgbAlpha8, Srgb8, Float10, Float11,
    Float16, Float32, Stencil8>;
}  // namespace detail

template <Storage S>
using ChannelOf = detail::Channels::At<static_cast<std::size_t>(S) - 1>;

/// A format that is known at compile time. Functions below take this or a run-time FormatInfo.
/// Each channel in the bit set `Raw` goes unconverted: its float holds the bits of its code.
template <Format F, std::uint32_t Raw = 0>
struct KnownFormat {
  static constexpr const FormatInfo& info = info_of(F);
};

/// Calls `visit(Channel{})` with the conversion that `storage` names, unless it is `none`.
template <class Visit>
GBUF_INLINE constexpr void visit_storage(Storage storage, const Visit& visit) {
  unroll<detail::Channels::size>([&](auto i) GBUF_LAMBDA {
    if (static_cast<std::size_t>(storage) == i + 1) visit(detail::Channels::At<i>{});
  });
}

/// Calls `visit(Channel{}, Index<c>{}, offset)` for each channel c that the format has.
template <Format F, std::uint32_t Raw, class Visit>
GBUF_INLINE constexpr void for_each_channel(KnownFormat<F, Raw> /*format*/, const Visit& visit) {
  unroll<4>([&](auto c) GBUF_LAMBDA {
    constexpr ChannelInfo channel = info_of(F).channels[c];
    constexpr std::integral_constant<int, channel.offset> offset;
    if constexpr (((Raw >> c) & 1U) != 0) visit(RawBits<ChannelOf<channel.storage>::bits>{}, c, offset);
    else if constexpr (channel.storage != Storage::none) visit(ChannelOf<channel.storage>{}, c, offset);
  });
}

/// The same with a run-time c, and one copy of each conversion.
template <class Visit>
GBUF_INLINE constexpr void for_each_channel(const FormatInfo& format, const Visit& visit) {
  for (std::size_t c = 0; c < 4; ++c) {
    visit_storage(
        format.channels[c].storage, [&](auto channel) GBUF_LAMBDA { visit(channel, c, format.channels[c].offset); });
  }
}

/// Component `index` of four.
template <class V>
GBUF_INLINE constexpr auto& at(V& v, std::size_t index) {
  if (index < 2) return index == 0 ? v.x : v.y;
  return index == 2 ? v.z : v.w;
}

template <Numeric T, class F>
GBUF_INLINE constexpr Vec4<UInt<T>> to_codes(const F& format, const Vec4<T>& value, Device device) {
  Vec4<UInt<T>> codes{0U, 0U, 0U, 0U};
  for_each_channel(
      format, [&]<class C>(C, auto c, auto) GBUF_LAMBDA { at(codes, c) = C::to_code(at(value, c), device); });
  return codes;
}

template <Numeric T, class F>
GBUF_INLINE constexpr Vec4<T> from_codes(const F& format, const Vec4<UInt<T>>& codes, Device device) {
  Vec4<T> value{0.0f, 0.0f, 0.0f, 1.0f};
  for_each_channel(format,
      [&]<class C>(C, auto c, auto) GBUF_LAMBDA { at(value, c) = C::template from_code<T>(at(codes, c), device); });
  return value;
}

/// The texel's little-endian 32-bit words. No channel straddles two.
template <class U, class F>
GBUF_INLINE constexpr Vec4<U> pack(const F& format, const Vec4<U>& codes) {
  Vec4<U> words{0U, 0U, 0U, 0U};
  for_each_channel(format, [&](auto, auto c, auto offset) GBUF_LAMBDA {
    U& word = at(words, static_cast<std::size_t>(offset / 32));
    word = word | (at(codes, c) << (offset % 32));
  });
  return words;
}

template <class U, class F>
GBUF_INLINE constexpr Vec4<U> unpack(const F& format, const Vec4<U>& words) {
  Vec4<U> codes{0U, 0U, 0U, 0U};
  for_each_channel(format, [&]<class C>(C, auto c, auto offset) GBUF_LAMBDA {
    at(codes, c) = (at(words, static_cast<std::size_t>(offset / 32)) >> (offset % 32)) & largest_code<C>;
  });
  return codes;
}

/// `pack(to_codes(...))` and `from_codes(unpack(...))`, in fewer steps.
template <Numeric T, class F>
GBUF_INLINE constexpr Vec4<UInt<T>> to_words(const F& format, const Vec4<T>& value, Device device) {
  Vec4<UInt<T>> words{0U, 0U, 0U, 0U};
  for_each_channel(format, [&]<class C>(C, auto c, auto offset) GBUF_LAMBDA {
    field<offset / 32>(words) = field<offset / 32>(words) | C::template to_field<offset % 32>(field(value, c), device);
  });
  return words;
}

template <Numeric T, class F>
GBUF_INLINE constexpr Vec4<T> from_words(const F& format, const Vec4<UInt<T>>& words, Device device) {
  Vec4<T> value{0.0f, 0.0f, 0.0f, 1.0f};
  for_each_channel(format, [&]<class C>(C, auto c, auto offset) GBUF_LAMBDA {
    field(value, c) = C::template from_field<offset % 32, T>(field<offset / 32>(words), device);
  });
  return value;
}

/// A texel of up to 8 bytes as one integer, its first byte lowest.
template <Format F>
  requires(info_of(F).bytes <= 8)
using Packed = std::conditional_t<info_of(F).bytes == 8, std::uint64_t, std::uint32_t>;

/// One texel in a format known at compile time, like GLSL's packUnorm4x8. Missing components are (0, 0, 0, 1).
template <Format F, class D = Direct3D, class V = float4>
GBUF_INLINE constexpr Packed<F> store_packed(const V& value) {
  if constexpr (ForeignVector<V>) {
    return store_packed<F, D>(to_vec(value));
  } else {
    Vec4<Scalar<float>> padded{0.0f, 0.0f, 0.0f, 1.0f};
    unroll<component_count<V>>([&](auto c) GBUF_LAMBDA { field(padded, c) = component(value, c); });
    const uint4 words = to_words(KnownFormat<F>{}, padded, D::id);
    return static_cast<Packed<F>>(words.x | std::uint64_t{words.y} << 32U);
  }
}

template <Format F, class D = Direct3D>
GBUF_INLINE constexpr float4 load_packed(Packed<F> texel) {
  if (F == Format::rgba16_unorm && !GBUF_CONSTANT_EVALUATED())
    return detail::divide_quarters(texel, Unorm<16>::largest);
  const uint4 words{static_cast<std::uint32_t>(texel), static_cast<std::uint32_t>(std::uint64_t{texel} >> 32U), 0, 0};
  return number_cast<float4>(from_words<Scalar<float>>(KnownFormat<F>{}, words, D::id));
}

/// Drops the bits above each channel's width.
template <class F>
GBUF_INLINE constexpr uint4 masked(const F& format, uint4 codes) {
  for_each_channel(format, [&]<class C>(C, auto c, auto) GBUF_LAMBDA { at(codes, c) &= largest_code<C>; });
  return codes;
}

inline namespace GBUF_ABI {

/// The codes that a render target of this format keeps of a shader's output.
constexpr uint4 store_texel(Format format, const float4& value, Device device = Device::d3d) {
  return to_codes(info_of(format), number_cast<Vec4<Scalar<float>>>(value), device);
}

/// What a shader loads from these codes.
constexpr float4 load_texel(Format format, const uint4& codes, Device device = Device::d3d) {
  return number_cast<float4>(from_codes<Scalar<float>>(info_of(format), masked(info_of(format), codes), device));
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
