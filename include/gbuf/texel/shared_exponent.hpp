// RGB9E5: three 9-bit mantissas m and one 5-bit exponent e. A channel is m · 2^(e - 24).
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/formula.hpp>

namespace gbuf::codec {

GBUF_FORMULA(Vec4<UInt<T>>, encode_rgb9e5, (const Vec3<T>& colour), general,
    "A colour as three 9-bit mantissas and their exponent. It is clamped to [0, 65408], and ties round up.",
    range(0, 16)) {
  const Vec3<T> clamped = named("clamped", min(max(colour, 0.0f), 65408.0f));
  const T top = named("top", max_or_second(max_or_second(clamped.x, clamped.y), max(clamped.z, 0x1p-16f)));
  // Half of a mantissa's last place carries into the float's exponent where the largest channel would round to 512.
  const UInt<T> exponent = named("exponent", ((to_bits(top) + 0x4000U) >> 23) - 111U);
  const Vec3<T> halves = named("halves", clamped * T::from_bits((152U - exponent) << 23));  // 2^(25 - e)
  const auto rounded = [](const T& x) GBUF_LAMBDA { return (to_uint(x, 1023.0f) + 1U) >> 1; };
  return {rounded(halves.x), rounded(halves.y), rounded(halves.z), exponent};
}

GBUF_FORMULA(Vec3<T>, decode_rgb9e5, (const Vec4<UInt<T>>& codes), general,
    "The colour of three mantissas and their exponent.", whole(0, 31)) {
  return Vec3<T>{T::from_int(codes.x), T::from_int(codes.y), T::from_int(codes.z)} *
         T::from_bits((codes.w + 103U) << 23);
}

}  // namespace gbuf::codec

#include <gbuf/macros_on.hpp>
