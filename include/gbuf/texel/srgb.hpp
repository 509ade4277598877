// The channels of an 8-bit sRGB format.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/texel/unorm.hpp>

namespace gbuf {

/// The sRGB curve: the linear value of a code in [0, 255], which need not be whole.
GBUF_INLINE constexpr double srgb_to_linear(double code) {
  const Scalar<double> encoded = Scalar<double>(code) / 255.0;
  if (encoded <= 0.04045) return (encoded / 12.92).value;
  const Scalar<double> base = (encoded + 0.055) / 1.055;
  const Scalar<double> square = base * base;
  double root = 1;  // of base^2.4 = square · square^(1/5), by Newton's method
  for (int step = 0; step < 11; ++step) root = (4 * root + square.value / (root * root * root * root)) / 5;
  return (square * root).value;
}

namespace detail {

/// A store looks up the top 16 bits of a float in [2^-14, 1]. No such bucket holds two thresholds, on either device.
inline constexpr std::uint32_t first_srgb_bucket = 0x3880;
inline constexpr std::uint32_t srgb_buckets = 0x3F80 - first_srgb_bucket + 1;

struct SrgbTables {
  alignas(64) std::array<float, 256> values;
  /// Whole numbers: the bucket's first code times 2^16, plus what makes the low 16 bits carry at its threshold.
  std::array<float, srgb_buckets> carries;
};

/// The bits of the first float that stores as `code`.
GBUF_INLINE constexpr std::uint32_t srgb_threshold(std::uint32_t code, Device device) {
  if (code > 255) return ~0U;
  if (device == Device::nvidia) return nvidia::srgb_thresholds[code];
  const double edge = srgb_to_linear(code - 0.5);
  return GBUF_BIT_CAST(std::uint32_t, static_cast<float>(edge)) + (static_cast<float>(edge) < edge ? 1 : 0);
}

GBUF_INLINE constexpr SrgbTables make_srgb_tables(Device device) {
  SrgbTables tables{};
  for (std::uint32_t code = 0; code < 256; ++code) {
    tables.values[code] = device == Device::nvidia ? GBUF_BIT_CAST(float, nvidia::srgb_values[code])
                                                   : static_cast<float>(srgb_to_linear(code));
  }
  for (std::uint32_t bucket = 0, code = 0, next = srgb_threshold(1, device); bucket < srgb_buckets; ++bucket) {
    const bool has_threshold = next >> 16U == first_srgb_bucket + bucket;
    tables.carries[bucket] = static_cast<float>((code << 16U) + (has_threshold ? 0x10000 - (next & 0xFFFFU) : 0));
    if (has_threshold) next = srgb_threshold(++code + 1, device);
  }
  return tables;
}

/// A template, so that only a unit that uses sRGB pays for computing it.
template <class = void>
inline constexpr std::array srgb_tables{make_srgb_tables(Device::d3d), make_srgb_tables(Device::nvidia)};

template <Numeric T>
GBUF_INLINE constexpr T look_up(const std::array<float, 256>& table, const UInt<T>& index) {
  if constexpr (requires { T::gather256(table.data(), index); }) return T::gather256(table.data(), index);
  else return T::gather(table.data(), index);
}

}  // namespace detail

/// Stores give the nearest code on the sRGB side, NaN giving 0. Loads are the curve, correctly rounded.
struct Srgb8 : Channel<Srgb8> {
  static constexpr int bits = 8;

  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_code(const T& value, Device device) {
    const UInt<T> x = to_bits(min(max(value, 0x1p-14f), 1.0f));
    return (truncate(T::gather(tables<T>(device).carries.data(), (x >> 16) - detail::first_srgb_bucket)) +
               (x & 0xFFFFU)) >>
           16;
  }

  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device device) {
    return detail::look_up<T>(tables<T>(device).values, code);
  }

 private:
  template <class T>
  static GBUF_INLINE constexpr const detail::SrgbTables& tables(Device device) {
    return detail::srgb_tables<std::void_t<typename T::UInt>>[static_cast<std::size_t>(device)];
  }
};

/// The linear alpha beside sRGB colour. It is Unorm<8>, except that NVIDIA stores it by way of a half.
struct SrgbAlpha8 : Channel<SrgbAlpha8> {
  static constexpr int bits = 8;

  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_code(const T& value, Device device) {
    if (device != Device::nvidia) return Unorm<8>::to_code(value, device);
    const T fixed = floor(saturate(value) * 65536.0f);
    // The half's 11 bits are rounded from 0.5 up, and truncated below.
    const UInt<T> half = truncate(
        T::from_bits((to_bits(fixed) + select(fixed < 32768.0f, UInt<T>(0U), UInt<T>(0x1000U))) & 0xFFFFE000U));
    return ((half << 8) - half + 32767U) >> 16;
  }

  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device device) {
    return Unorm<8>::from_code<T>(code, device);
  }
};

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
