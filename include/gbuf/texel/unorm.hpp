// UNORM channels of 1 to 24 bits.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/texel/channel.hpp>
#include <gbuf/texel/nvidia_tables.hpp>

namespace gbuf {

/// Stores clamp to [0, 1], NaN giving 0, and round the exact product with 2^Bits - 1 to nearest, ties up. Loads
/// are the correctly rounded quotient. `Nvidia` has its own stores at the widths measured: 2, 8, 10 and 16.
template <int Bits>
struct Unorm : Channel<Unorm<Bits>> {
  static_assert(Bits >= 1 && Bits <= 24, "gbuf: a float cannot tell the codes of a UNORM wider than 24 bits apart");
  static constexpr int bits = Bits;
  static constexpr std::uint32_t largest = (1U << Bits) - 1;

  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_code(const T& value, Device device) {
    return to_field<0>(value, device);
  }

  template <Numeric T>
  static GBUF_INLINE constexpr T from_code(const UInt<T>& code, Device /*device*/) {
    if constexpr (!Wide<T> && Bits <= 10) return quotients<T>[code];
    else return quotient<0>(T::from_uint(code));
  }

  template <int Offset, Numeric T>
  static GBUF_INLINE constexpr UInt<T> to_field(const T& value, Device device) {
    if constexpr (Bits == 2 || Bits == 8 || Bits == 10 || Bits == 16) {
      if (device == Device::nvidia) return nvidia_code(saturate(value)) << Offset;
    }
    // A sum with 2^52 or 2^23 leaves the nearest code in the low bits. The only tie, 0.5, rounds up to even.
    if constexpr (Bits > 1 && !Wide<T>) {
      const Scalar<double> sum = Scalar<double>(max(value, 0.0f).value) * double{largest} + 0x1p52;
      const auto low = GBUF_BIT_CAST(std::uint64_t, sum.value);
      return static_cast<std::uint32_t>(low < GBUF_BIT_CAST(std::uint64_t, 0x1p52 + largest) ? low : largest) << Offset;
    } else if constexpr (Bits > 1 && Bits < 24 && detail::Fuses<T>) {
      const UInt<T> low = to_bits(fused_multiply_add(saturate(value), T(float{largest}), T(0x1p23f)));
      return (Offset >= 8 ? low : low & largest) << Offset;  // a shift by 8 drops the exponent
    } else {
      return nearest_code(saturate(value)) << Offset;
    }
  }

  /// Lanes convert the code where it lies, and leave the shift to the multiply.
  template <int Offset, Numeric T>
  static GBUF_INLINE constexpr T from_field(const UInt<T>& word, Device device) {
    if constexpr (Wide<T> && Offset + Bits < 32) return quotient<Offset>(T::from_uint(word & (largest << Offset)));
    else return Channel<Unorm>::template from_field<Offset, T>(word, device);
  }

 private:
  template <class T>
  static constexpr auto quotients = [] {
    std::array<float, largest + 1> all{};
    for (std::uint32_t code = 0; code <= largest; ++code) all[code] = static_cast<float>(code) / largest;
    return all;
  }();

  /// A multiply by 1/255 is wrong for 126 codes, and one by 1/1023 for 24. Each of these ways is right for all, and
  /// spares the division.
  template <int Offset, Numeric T>
  static GBUF_INLINE constexpr T quotient(const T& shifted_code) {
    constexpr double divisor = static_cast<double>(largest << Offset);
    constexpr auto reciprocal = static_cast<float>(1 / divisor);
    if constexpr (Bits == 2) {
      return shifted_code * reciprocal;
    } else if constexpr (Bits == 8 && requires { multiply_toward_zero(shifted_code, shifted_code); }) {
      return multiply_toward_zero(shifted_code, T(reciprocal));
    } else if constexpr (Bits == 8 || Bits == 10) {
      constexpr float factor = Bits == 8 ? 3.0f : 85.0f;  // this product is exact
      return shifted_code * factor * static_cast<float>(1 / (factor * divisor));
    } else if constexpr (Bits == 16 && detail::Fuses<T>) {
      return fused_multiply_add(
          shifted_code, T(reciprocal), shifted_code * static_cast<float>(1 / divisor - reciprocal));
    } else {
      return shifted_code / static_cast<float>(divisor);
    }
  }

  /// Rounding the product to float first would give 129 for bits 0x3F010101, where 128 is right.
  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> nearest_code(const T& x) {
    const T scaled = x * (float{largest} + 1.0f);  // the product is scaled - x
    const T whole = floor(scaled);
    const T rest = scaled - whole;
    return truncate(whole + select(x <= rest - 0.5f, T(1.0f), select(rest < x - 0.5f, T(-1.0f), T(0.0f))));
  }

  /// The hardware truncates to four more bits than it keeps, then rounds with ties down.
  template <Numeric T>
  static GBUF_INLINE constexpr UInt<T> nvidia_code(const T& x) {
    if constexpr (Bits == 2) {
      UInt<T> code = 3U;
      unroll<3>([&](auto i) GBUF_LAMBDA {
        code = select(to_bits(x) < detail::nvidia::unorm2_thresholds[3 - i], UInt<T>(std::uint32_t{2 - i}), code);
      });
      return code;
    } else {
      const UInt<T> fixed = truncate(x * static_cast<float>(1U << (Bits + 4)));
      // (fixed · largest + 2^(Bits + 3) - 1) >> (Bits + 4), arranged so that it cannot overflow.
      return (fixed + 7U - (fixed >> Bits)) >> 4;
    }
  }
};

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
