// Four lanes of AArch64 NEON.
#pragma once
#include <gbuf/macros_off.hpp>

#include <arm_neon.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gbuf/math/lanes.hpp>

namespace gbuf::inline GBUF_ABI::neon {

struct Float;

struct Mask {
  uint32x4_t v;
};

// The copy constructors are user-provided, or GCC would note at each call that its version 10 changed how these pass.
struct UInt : Operand {
  using Number = Float;
  uint32x4_t v;
  UInt() = default;
  UInt(const UInt& other) : Operand(), v(other.v) {}
  UInt& operator=(const UInt&) = default;
  UInt(uint32x4_t raw) : v(raw) {}
  UInt(std::uint32_t u) : v(vdupq_n_u32(u)) {}

  static UInt load8(const void* p) {
    std::uint32_t bytes = 0;
    std::memcpy(&bytes, p, 4);
    return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes))));
  }
  static UInt load16(const void* p) {
    return vmovl_u16(vreinterpret_u16_u8(vld1_u8(static_cast<const std::uint8_t*>(p))));
  }
  static UInt load32(const void* p) { return vreinterpretq_u32_u8(vld1q_u8(static_cast<const std::uint8_t*>(p))); }
  void store8(void* p) const {
    const uint8x8_t bytes = vmovn_u16(vcombine_u16(vmovn_u32(v), vmovn_u32(v)));
    std::memcpy(p, &bytes, 4);
  }
  void store16(void* p) const { vst1_u8(static_cast<std::uint8_t*>(p), vreinterpret_u8_u16(vmovn_u32(v))); }
  void store32(void* p) const { vst1q_u8(static_cast<std::uint8_t*>(p), vreinterpretq_u8_u32(v)); }
};

struct Float : Operand {
  using UInt = neon::UInt;
  using Mask = neon::Mask;
  static constexpr std::size_t width = 4;
  static constexpr bool fast_mad = true;
  float32x4_t v;
  Float() = default;
  Float(const Float& other) : Operand(), v(other.v) {}
  Float& operator=(const Float&) = default;
  Float(float32x4_t raw) : v(raw) { GBUF_OPAQUE_IF_FAST_MATH(v); }
  Float(float x) : Float(vdupq_n_f32(x)) {}

  static Float from_uint(const UInt& u) { return vcvtq_f32_u32(u.v); }
  static Float from_int(const UInt& u) { return vcvtq_f32_s32(vreinterpretq_s32_u32(u.v)); }
  static Float from_bits(const UInt& u) { return vreinterpretq_f32_u32(u.v); }
  static Float from_half(const UInt& u) { return vcvt_f32_f16(vreinterpret_f16_u16(vmovn_u32(u.v))); }
  static Float gather(const float* table, const UInt& i) {
    const float32x4_t one = vld1q_dup_f32(table + vgetq_lane_u32(i.v, 0));
    const float32x4_t two = vld1q_lane_f32(table + vgetq_lane_u32(i.v, 1), one, 1);
    const float32x4_t three = vld1q_lane_f32(table + vgetq_lane_u32(i.v, 2), two, 2);
    return vld1q_lane_f32(table + vgetq_lane_u32(i.v, 3), three, 3);
  }
};

inline Float operator+(const Float& a, const Float& b) { return vaddq_f32(a.v, b.v); }
inline Float operator-(const Float& a, const Float& b) { return vsubq_f32(a.v, b.v); }
inline Float operator*(const Float& a, const Float& b) {
  float32x4_t product = vmulq_f32(a.v, b.v);
  GBUF_UNFUSED(product);
  return product;
}
inline Float operator/(const Float& a, const Float& b) { return vdivq_f32(a.v, b.v); }
inline Float operator-(const Float& a) { return vnegq_f32(a.v); }
inline Float sqrt(const Float& a) { return vsqrtq_f32(a.v); }
inline Float abs(const Float& a) { return vabsq_f32(a.v); }
inline Float floor(const Float& a) { return vrndmq_f32(a.v); }
inline Mask operator<(const Float& a, const Float& b) { return {vcltq_f32(a.v, b.v)}; }
inline Mask operator<=(const Float& a, const Float& b) { return {vcleq_f32(a.v, b.v)}; }
inline Mask operator==(const Float& a, const Float& b) { return {vceqq_f32(a.v, b.v)}; }
inline Mask is_unordered(const Float& a) { return {vmvnq_u32(vceqq_f32(a.v, a.v))}; }
inline Float select(const Mask& m, const Float& a, const Float& b) { return vbslq_f32(m.v, a.v, b.v); }
inline Float min_or_second(const Float& a, const Float& b) { return select(a < b, a, b); }
inline Float max_or_second(const Float& a, const Float& b) { return select(b < a, a, b); }
inline UInt to_int_unchecked(const Float& a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a.v)); }
inline UInt to_bits(const Float& a) { return vreinterpretq_u32_f32(a.v); }
inline Float mad(const Float& a, const Float& b, const Float& c) { return vfmaq_f32(c.v, a.v, b.v); }

inline UInt operator+(const UInt& a, const UInt& b) { return vaddq_u32(a.v, b.v); }
inline UInt operator-(const UInt& a, const UInt& b) { return vsubq_u32(a.v, b.v); }
inline UInt operator*(const UInt& a, const UInt& b) { return vmulq_u32(a.v, b.v); }
inline UInt operator&(const UInt& a, const UInt& b) { return vandq_u32(a.v, b.v); }
inline UInt operator|(const UInt& a, const UInt& b) { return vorrq_u32(a.v, b.v); }
inline UInt operator^(const UInt& a, const UInt& b) { return veorq_u32(a.v, b.v); }
inline UInt operator~(const UInt& a) { return vmvnq_u32(a.v); }
inline UInt operator<<(const UInt& a, int bits) { return vshlq_u32(a.v, vdupq_n_s32(bits)); }
inline UInt operator>>(const UInt& a, int bits) { return vshlq_u32(a.v, vdupq_n_s32(-bits)); }
inline UInt lesser(const UInt& a, const UInt& b) { return vminq_u32(a.v, b.v); }
inline Mask operator==(const UInt& a, const UInt& b) { return {vceqq_u32(a.v, b.v)}; }
inline Mask operator<(const UInt& a, const UInt& b) { return {vcltq_u32(a.v, b.v)}; }
inline UInt select(const Mask& m, const UInt& a, const UInt& b) { return vbslq_u32(m.v, a.v, b.v); }

inline Mask operator&&(const Mask& a, const Mask& b) { return {vandq_u32(a.v, b.v)}; }
inline Mask operator||(const Mask& a, const Mask& b) { return {vorrq_u32(a.v, b.v)}; }
inline Mask operator!(const Mask& a) { return {vmvnq_u32(a.v)}; }
inline std::uint32_t lane_bits(const Mask& m) {
  return vaddvq_u32(vandq_u32(m.v, vmovl_u16(vcreate_u16(0x0008000400020001))));
}

GBUF_UNEQUAL(inline, Float)
GBUF_INTEGER_COMPARISONS(inline, UInt)

inline void keep_in_register(UInt& a) { GBUF_OPAQUE(a.v); }
inline UInt permute(const UInt& a, const UInt& index) {
  const uint32x4_t bytes = vmlaq_n_u32(vdupq_n_u32(0x03020100), index.v, 0x04040404);
  return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a.v), vreinterpretq_u8_u32(bytes)));
}
template <int LanesOfA>
UInt merge(const UInt& a, const UInt& b) {
  constexpr std::array<std::uint32_t, 4> bits{1, 2, 4, 8};
  return vbslq_u32(vtstq_u32(vld1q_u32(bits.data()), vdupq_n_u32(LanesOfA)), a.v, b.v);
}
inline void unzip(UInt& a, UInt& b) {
  const uint32x4x2_t pair = vuzpq_u32(a.v, b.v);
  a = pair.val[0];
  b = pair.val[1];
}
inline void zip(UInt& a, UInt& b) {
  const uint32x4x2_t pair = vzipq_u32(a.v, b.v);
  a = pair.val[0];
  b = pair.val[1];
}

template <class Kernel, class... Args>
GBUF_KERNEL void run(Args... args) {
  Kernel::template run<Float>(args...);
}

}  // namespace gbuf::inline GBUF_ABI::neon

#include <gbuf/macros_on.hpp>
