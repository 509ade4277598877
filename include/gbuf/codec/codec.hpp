// Codecs: how a surface property becomes the floats that a shader writes, and back.
//
// A codec is a value with a `name` and the templates `encode<T>(property)` and `decode<T>(channels)`.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/formula.hpp>

namespace gbuf::codec {

/// A codec whose channels are whole numbers may say `using Codes = WholeNumbers<Self, Bits>`, and add `to_codes<T>`
/// and `from_codes<T>`. Frame loops call those where its channels are UNORM of that width, but not for a codec that
/// only derives from it.
template <class Self, int Bits>
struct WholeNumbers {
  using Codec = Self;
  static constexpr int bits = Bits;
};

/// A codec made of two formulas.
template <class Encode, class Decode>
struct FromFormulas {
  std::string_view name;
  Encode encoder;
  Decode decoder;

  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr auto encode(const V& value) const {
    return encoder.template on<T>(value);
  }
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr auto decode(const V& stored) const {
    return decoder.template on<T>(stored);
  }
};

template <class Encode, class Decode>
GBUF_INLINE constexpr FromFormulas<Encode, Decode> from_formulas(
    std::string_view name, Encode encoder, Decode decoder) {
  return {name, encoder, decoder};
}

struct Direct {
  std::string_view name = "as is";
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V encode(const V& value) const {
    return value;
  }
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V decode(const V& stored) const {
    return stored;
  }
};
inline constexpr Direct direct;

/// Stores value / scale.
struct Scaled {
  std::string_view name;
  float scale;
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V encode(const V& value) const {
    return value * (1.0f / scale);
  }
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V decode(const V& stored) const {
    return stored * scale;
  }
};

struct SquareRoot {
  std::string_view name = "square root";
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V encode(const V& value) const {
    return sqrt(value);
  }
  template <class T, class V>
  [[nodiscard]] GBUF_INLINE constexpr V decode(const V& stored) const {
    return stored * stored;
  }
};
inline constexpr SquareRoot square_root;

inline constexpr auto encode_byte = formula("codec::encode_byte(byte)", Evidence::general,
    "The float that an 8-bit UNORM channel stores as this byte, on every GPU.",
    []<Real T>(const UInt<T>& byte) GBUF_LAMBDA -> T { return T::from_uint(byte) / 255.0f; });

inline constexpr auto decode_byte = formula("codec::decode_byte(stored)", Evidence::general,
    "The byte behind a loaded 8-bit UNORM channel. It rounds, so an inexact load still gives the right byte.",
    []<Real T>(const T& stored) GBUF_LAMBDA -> UInt<T> { return truncate(saturate(stored) * 255.0f + 0.5f); });

/// An index up to 255. The target clamps a larger one.
struct Byte : decltype(from_formulas({}, encode_byte, decode_byte)) {
  using Codes = WholeNumbers<Byte, 8>;

  template <class T>
  [[nodiscard]] GBUF_INLINE constexpr T encode(const UInt<T>& index) const {
    if constexpr (Numeric<T>) return encode_byte.on<T>(at_most<T>(index, 0x7FFFFFFFU));  // all that from_uint takes
    else return encode_byte.on<T>(index);
  }
  template <class T>
  static GBUF_INLINE constexpr UInt<T> to_codes(const UInt<T>& index) {
    return at_most<T>(index, 255U);
  }
  template <class T>
  static GBUF_INLINE constexpr UInt<T> from_codes(const UInt<T>& code) {
    return code;
  }

 private:
  template <class T>
  static GBUF_INLINE constexpr UInt<T> at_most(const UInt<T>& index, std::uint32_t largest) {
    if constexpr (Wide<T>) return lesser(index, UInt<T>(largest));
    else return index < largest ? index : largest;
  }
};
inline constexpr Byte byte{{"integer / 255", encode_byte, decode_byte}};

}  // namespace gbuf::codec

#include <gbuf/macros_on.hpp>
