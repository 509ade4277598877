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

struct SrgbTables {
  alignas(64) std::array<float, 256> values;
  std::array<float, 256> next_thresholds;  ///< The first float that stores as a higher code.
};

GBUF_INLINE constexpr SrgbTables make_srgb_tables(Device device) {
  SrgbTables tables{};
  for (std::uint32_t code = 0; code < 256; ++code) {
    tables.values[code] = device == Device::nvidia ? GBUF_BIT_CAST(float, nvidia::srgb_values[code]) : static_cast<float>(srgb_to_linear(code));
  }
  for (std::uint32_t code = 0; code < 255; ++code) {
    std::uint32_t first = nvidia::srgb_thresholds[code + 1];
    if (device == Device::d3d) {
      const double edge = srgb_to_linear(code + 0.5);
      first = GBUF_BIT_CAST(std::uint32_t, static_cast<float>(edge)) + (static_cast<float>(edge) < edge ? 1 : 0);
    }
    tables.next_thresholds[code] = GBUF_BIT_CAST(float, first);
  }
  tables.next_thresholds[255] = 2.0f;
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

  /// An estimate that is right or one code low, on either device, then one comparison with a threshold.
  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_code(const T& value, Device device) {
    const T x = saturate(value);
    const T curve = detail::polynomial(sqrt(x), -9.4366773f, 369.21963764f, -240.95618272f, 214.93119423f, -78.94830633f);
    const UInt<T> low = truncate(select(x < 0.0031308f, x * (12.92f * 255), curve));
    return select(x < detail::look_up<T>(tables<T>(device).next_thresholds, low), low, low + 1U);
  }

  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device device) { return detail::look_up<T>(tables<T>(device).values, code); }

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
    const UInt<T> half = truncate(T::from_bits((to_bits(fixed) + select(fixed < 32768.0f, UInt<T>(0U), UInt<T>(0x1000U))) & 0xFFFFE000U));
    return ((half << 8) - half + 32767U) >> 16;
  }

  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device device) { return Unorm<8>::from_code<T>(code, device); }
};

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
