// Four lanes of SSE4.1.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <cstring>
#include <gbuf/simd/x86.hpp>

#define GBUF_LANE_OP GBUF_X86_TARGET("sse4.1") inline

namespace gbuf::inline GBUF_ABI::sse41 {

struct Float;

struct Mask {
  __m128 v;
};

struct UInt : Operand {
  using Number = Float;
  __m128i v;
  UInt() = default;
  GBUF_LANE_OP UInt(__m128i raw) : v(raw) {}
  GBUF_LANE_OP UInt(std::uint32_t u) : v(_mm_set1_epi32(static_cast<int>(u))) {}

  static GBUF_LANE_OP UInt load8(const void* p) {
    int bytes = 0;
    std::memcpy(&bytes, p, 4);
    return _mm_cvtepu8_epi32(_mm_cvtsi32_si128(bytes));
  }
  static GBUF_LANE_OP UInt load16(const void* p) { return _mm_cvtepu16_epi32(_mm_loadu_si64(p)); }
  static GBUF_LANE_OP UInt load32(const void* p) { return _mm_loadu_si128(static_cast<const __m128i*>(p)); }
  GBUF_LANE_OP void store8(void* p) const {
    const int bytes = _mm_cvtsi128_si32(_mm_shuffle_epi8(v, _mm_set1_epi32(0x0C080400)));
    std::memcpy(p, &bytes, 4);
  }
  GBUF_LANE_OP void store16(void* p) const { _mm_storeu_si64(p, _mm_packus_epi32(v, v)); }
  GBUF_LANE_OP void store32(void* p) const { _mm_storeu_si128(static_cast<__m128i*>(p), v); }
  GBUF_LANE_OP void store_uncached(void* p) const { _mm_stream_si128(static_cast<__m128i*>(p), v); }
};

struct Float : Operand {
  using UInt = sse41::UInt;
  using Mask = sse41::Mask;
  static constexpr std::size_t width = 4;
  __m128 v;
  Float() = default;
  GBUF_LANE_OP Float(__m128 raw) : v(raw) { GBUF_OPAQUE_IF_FAST_MATH(v); }
  GBUF_LANE_OP Float(float x) : v(_mm_set1_ps(x)) {}

  static GBUF_LANE_OP Float from_int(const UInt& u) { return _mm_cvtepi32_ps(u.v); }
  static GBUF_LANE_OP Float from_uint(const UInt& u);
  static GBUF_LANE_OP Float from_bits(const UInt& u) { return _mm_castsi128_ps(u.v); }
  static GBUF_LANE_OP Float gather(const float* table, const UInt& i) {
    return _mm_setr_ps(table[_mm_cvtsi128_si32(i.v)], table[_mm_extract_epi32(i.v, 1)],
        table[_mm_extract_epi32(i.v, 2)], table[_mm_extract_epi32(i.v, 3)]);
  }
};

GBUF_LANE_OP Float operator+(const Float& a, const Float& b) { return _mm_add_ps(a.v, b.v); }
GBUF_LANE_OP Float operator-(const Float& a, const Float& b) { return _mm_sub_ps(a.v, b.v); }
GBUF_LANE_OP Float operator*(const Float& a, const Float& b) {
  __m128 product = _mm_mul_ps(a.v, b.v);
  GBUF_X86_UNFUSED(product);
  return product;
}
GBUF_LANE_OP Float operator/(const Float& a, const Float& b) { GBUF_SSE_RETURN("divps", _mm_div_ps, a.v, b.v); }
GBUF_LANE_OP Float operator-(const Float& a) {
  return _mm_castsi128_ps(_mm_xor_si128(_mm_castps_si128(a.v), UInt(0x80000000U).v));
}
GBUF_LANE_OP Float min_or_second(const Float& a, const Float& b) { GBUF_SSE_RETURN("minps", _mm_min_ps, a.v, b.v); }
GBUF_LANE_OP Float max_or_second(const Float& a, const Float& b) { GBUF_SSE_RETURN("maxps", _mm_max_ps, a.v, b.v); }
GBUF_LANE_OP Float sqrt(const Float& a) { GBUF_ROOT_RETURN("sqrtps", _mm_sqrt_ps, a.v); }
GBUF_LANE_OP Float abs(const Float& a) { return _mm_and_ps(a.v, Float::from_bits(0x7FFFFFFFU).v); }
GBUF_LANE_OP Float floor(const Float& a) { return _mm_floor_ps(a.v); }
GBUF_LANE_OP Mask operator<(const Float& a, const Float& b) { return {_mm_cmplt_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask operator<=(const Float& a, const Float& b) { return {_mm_cmple_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask operator==(const Float& a, const Float& b) { return {_mm_cmpeq_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask is_unordered(const Float& a) { return {_mm_cmpunord_ps(a.v, a.v)}; }
GBUF_LANE_OP Float select(const Mask& m, const Float& a, const Float& b) { return _mm_blendv_ps(b.v, a.v, m.v); }
GBUF_LANE_OP UInt to_int_unchecked(const Float& a) { return _mm_cvttps_epi32(a.v); }
GBUF_LANE_OP UInt to_bits(const Float& a) { return _mm_castps_si128(a.v); }

GBUF_LANE_OP __m128d upper_half(const Float& a) { return _mm_cvtps_pd(_mm_movehl_ps(a.v, a.v)); }

/// These CPUs have no FMA, so this goes the scalar's way: through double, unless that could round twice.
GBUF_NOINLINE GBUF_LANE_OP Float mad(Float a, Float b, Float c) {
  const __m128d low = _mm_add_pd(_mm_mul_pd(_mm_cvtps_pd(a.v), _mm_cvtps_pd(b.v)), _mm_cvtps_pd(c.v));
  const __m128d high = _mm_add_pd(_mm_mul_pd(upper_half(a), upper_half(b)), upper_half(c));
  const Float sum = _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
  const UInt tails = _mm_castps_si128(_mm_shuffle_ps(_mm_castpd_ps(low), _mm_castpd_ps(high), 0x88));
  const __m128i halfway = _mm_cmpeq_epi32(_mm_slli_epi32(tails.v, 3), UInt(0x80000000U).v);
  const __m128i tiny = _mm_cmplt_epi32(_mm_add_epi32(to_bits(abs(sum)).v, UInt(0x7FFFFFFFU).v), UInt(0x80800000U).v);
  if (_mm_movemask_epi8(_mm_or_si128(halfway, tiny)) == 0) return sum;
  std::array<std::array<float, 4>, 3> lanes{};
  _mm_storeu_ps(lanes[0].data(), a.v), _mm_storeu_ps(lanes[1].data(), b.v), _mm_storeu_ps(lanes[2].data(), c.v);
  for (std::size_t i = 0; i < 4; ++i) lanes[0][i] = detail::fused_multiply_add(lanes[0][i], lanes[1][i], lanes[2][i]);
  return _mm_loadu_ps(lanes[0].data());
}

GBUF_LANE_OP UInt operator+(const UInt& a, const UInt& b) { return _mm_add_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator-(const UInt& a, const UInt& b) { return _mm_sub_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator*(const UInt& a, const UInt& b) { return _mm_mullo_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator&(const UInt& a, const UInt& b) { return _mm_and_si128(a.v, b.v); }
GBUF_LANE_OP UInt operator|(const UInt& a, const UInt& b) { return _mm_or_si128(a.v, b.v); }
GBUF_LANE_OP UInt operator^(const UInt& a, const UInt& b) { return _mm_xor_si128(a.v, b.v); }
GBUF_LANE_OP UInt operator~(const UInt& a) { return a ^ ~0U; }
GBUF_LANE_OP UInt operator<<(const UInt& a, int bits) { return _mm_slli_epi32(a.v, bits); }
GBUF_LANE_OP UInt operator>>(const UInt& a, int bits) { return _mm_srli_epi32(a.v, bits); }
GBUF_LANE_OP UInt lesser(const UInt& a, const UInt& b) { return _mm_min_epu32(a.v, b.v); }
GBUF_LANE_OP Mask operator==(const UInt& a, const UInt& b) { return {_mm_castsi128_ps(_mm_cmpeq_epi32(a.v, b.v))}; }
GBUF_LANE_OP Mask operator<(const UInt& a, const UInt& b) {
  return {_mm_castsi128_ps(_mm_cmplt_epi32((a ^ 0x80000000U).v, (b ^ 0x80000000U).v))};
}
GBUF_LANE_OP UInt select(const Mask& m, const UInt& a, const UInt& b) {
  return _mm_blendv_epi8(b.v, a.v, _mm_castps_si128(m.v));
}

GBUF_LANE_OP Mask operator&&(const Mask& a, const Mask& b) { return {_mm_and_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask operator||(const Mask& a, const Mask& b) { return {_mm_or_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask operator!(const Mask& a) {
  return {_mm_castsi128_ps(_mm_xor_si128(_mm_castps_si128(a.v), UInt(~0U).v))};
}
GBUF_LANE_OP std::uint32_t lane_bits(const Mask& m) { return static_cast<std::uint32_t>(_mm_movemask_ps(m.v)); }

GBUF_LANE_OP Float Float::from_uint(const UInt& u) { return detail::from_uint_by_halves<Float>(u); }

GBUF_UNEQUAL(GBUF_LANE_OP, Float)
GBUF_INTEGER_COMPARISONS(GBUF_LANE_OP, UInt)

GBUF_LANE_OP void keep_in_register([[maybe_unused]] UInt& a) { GBUF_X86_OPAQUE(a.v); }
GBUF_LANE_OP UInt permute(const UInt& a, const UInt& index) {
  return _mm_shuffle_epi8(a.v, (UInt(_mm_mullo_epi32(index.v, _mm_set1_epi32(0x04040404))) + 0x03020100U).v);
}
template <int LanesOfA>
GBUF_LANE_OP UInt merge(const UInt& a, const UInt& b) {
  return _mm_castps_si128(_mm_blend_ps(_mm_castsi128_ps(b.v), _mm_castsi128_ps(a.v), LanesOfA));
}
GBUF_LANE_OP void unzip(UInt& a, UInt& b) {
  const __m128 low = _mm_castsi128_ps(a.v);
  const __m128 high = _mm_castsi128_ps(b.v);
  a = _mm_castps_si128(_mm_shuffle_ps(low, high, 0x88));
  b = _mm_castps_si128(_mm_shuffle_ps(low, high, 0xDD));
}
GBUF_LANE_OP void zip(UInt& a, UInt& b) {
  const UInt first = _mm_unpacklo_epi32(a.v, b.v);
  b = _mm_unpackhi_epi32(a.v, b.v);
  a = first;
}

template <class Kernel, class... Args>
GBUF_KERNEL GBUF_LANE_OP void run(Args... args) {
  Kernel::template run<Float>(args...);
}

}  // namespace gbuf::inline GBUF_ABI::sse41

#undef GBUF_LANE_OP

#include <gbuf/macros_on.hpp>
