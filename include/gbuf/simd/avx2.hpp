// Eight lanes of AVX2, with FMA and F16C.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/simd/x86.hpp>

#define GBUF_LANE_OP GBUF_X86_TARGET("avx2,fma,f16c") inline

namespace gbuf::inline GBUF_ABI::avx2 {

struct Float;

// The copy constructors are user-provided so that callers with and without AVX pass these types the same way.
struct Mask {
  __m256 v;
  Mask() = default;
  GBUF_INLINE Mask(const Mask& other) : v(other.v) {}
  Mask& operator=(const Mask&) = default;
  GBUF_LANE_OP Mask(__m256 raw) : v(raw) {}
};

struct UInt : Operand {
  using Number = Float;
  __m256i v;
  UInt() = default;
  GBUF_INLINE UInt(const UInt& other) : Operand(), v(other.v) {}
  GBUF_INLINE UInt& operator=(const UInt& other) { return v = other.v, *this; }  // NOLINT: self-assignment is fine
  GBUF_LANE_OP UInt(__m256i raw) : v(raw) {}
  GBUF_LANE_OP UInt(std::uint32_t u) : v(_mm256_set1_epi32(static_cast<int>(u))) {
    GBUF_LOAD_IF_CONSTANT(u, _mm256_set1_ps, _mm256_castps_si256);
  }

  [[nodiscard]] GBUF_LANE_OP __m128i halves() const {
    return _mm_packus_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
  }

  static GBUF_LANE_OP UInt load8(const void* p) { return _mm256_cvtepu8_epi32(_mm_loadu_si64(p)); }
  static GBUF_LANE_OP UInt load16(const void* p) {
    return _mm256_cvtepu16_epi32(_mm_loadu_si128(static_cast<const __m128i*>(p)));
  }
  static GBUF_LANE_OP UInt load32(const void* p) { return _mm256_loadu_si256(static_cast<const __m256i*>(p)); }
  GBUF_LANE_OP void store8(void* p) const { _mm_storeu_si64(p, _mm_packus_epi16(halves(), halves())); }
  GBUF_LANE_OP void store16(void* p) const { _mm_storeu_si128(static_cast<__m128i*>(p), halves()); }
  GBUF_LANE_OP void store32(void* p) const { _mm256_storeu_si256(static_cast<__m256i*>(p), v); }
  GBUF_LANE_OP void store_uncached(void* p) const { _mm256_stream_si256(static_cast<__m256i*>(p), v); }
};

struct Float : Operand {
  using UInt = avx2::UInt;
  using Mask = avx2::Mask;
  static constexpr std::size_t width = 8;
  static constexpr bool fast_mad = true;
  __m256 v;
  Float() = default;
  GBUF_INLINE Float(const Float& other) : Operand(), v(other.v) {}
  GBUF_INLINE Float& operator=(const Float& other) { return v = other.v, *this; }  // NOLINT: self-assignment is fine
  GBUF_LANE_OP Float(__m256 raw) : v(raw) { GBUF_OPAQUE_IF_FAST_MATH(v); }
  GBUF_LANE_OP Float(float x) : v(_mm256_set1_ps(x)) {}

  static GBUF_LANE_OP Float from_int(const UInt& u) { return _mm256_cvtepi32_ps(u.v); }
  static GBUF_LANE_OP Float from_uint(const UInt& u);
  static GBUF_LANE_OP Float from_bits(const UInt& u) { return _mm256_castsi256_ps(u.v); }
  static GBUF_LANE_OP Float from_half(const UInt& u) {
    return _mm256_cvtph_ps(UInt(_mm256_and_si256(u.v, UInt(0xFFFFU).v)).halves());
  }
  static GBUF_LANE_OP Float gather(const float* table, const UInt& index) {
    return _mm256_i32gather_ps(table, index.v, 4);
  }
};

GBUF_LANE_OP Float operator+(const Float& a, const Float& b) { return _mm256_add_ps(a.v, b.v); }
GBUF_LANE_OP Float operator-(const Float& a, const Float& b) { return _mm256_sub_ps(a.v, b.v); }
GBUF_LANE_OP Float operator*(const Float& a, const Float& b) {
  __m256 product = _mm256_mul_ps(a.v, b.v);
  GBUF_X86_UNFUSED(product);
  return product;
}
GBUF_LANE_OP Float operator/(const Float& a, const Float& b) { GBUF_VEX_RETURN("divps", _mm256_div_ps, a.v, b.v); }
GBUF_LANE_OP Float operator-(const Float& a) {
  return GBUF_NEGATED(a.v, _mm256_castsi256_ps(_mm256_xor_si256(_mm256_castps_si256(a.v), UInt(0x80000000U).v)));
}
GBUF_LANE_OP Float min_or_second(const Float& a, const Float& b) { GBUF_VEX_RETURN("minps", _mm256_min_ps, a.v, b.v); }
GBUF_LANE_OP Float max_or_second(const Float& a, const Float& b) { GBUF_VEX_RETURN("maxps", _mm256_max_ps, a.v, b.v); }
GBUF_LANE_OP Float sqrt(const Float& a) { GBUF_ROOT_RETURN("vsqrtps", _mm256_sqrt_ps, a.v); }
GBUF_LANE_OP Float abs(const Float& a) { return _mm256_and_ps(a.v, Float::from_bits(0x7FFFFFFFU).v); }
GBUF_LANE_OP Float floor(const Float& a) { return _mm256_floor_ps(a.v); }
GBUF_LANE_OP Mask operator<(const Float& a, const Float& b) { return _mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ); }
GBUF_LANE_OP Mask operator<=(const Float& a, const Float& b) { return _mm256_cmp_ps(a.v, b.v, _CMP_LE_OQ); }
GBUF_LANE_OP Mask operator==(const Float& a, const Float& b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_EQ_OQ)}; }
GBUF_LANE_OP Mask is_unordered(const Float& a) { return _mm256_cmp_ps(a.v, a.v, _CMP_UNORD_Q); }
GBUF_LANE_OP Float select(const Mask& m, const Float& a, const Float& b) { return _mm256_blendv_ps(b.v, a.v, m.v); }
GBUF_LANE_OP UInt to_int_unchecked(const Float& a) { return _mm256_cvttps_epi32(a.v); }
GBUF_LANE_OP UInt to_bits(const Float& a) { return _mm256_castps_si256(a.v); }
GBUF_LANE_OP UInt to_half(const Float& a) { return _mm256_cvtepu16_epi32(_mm256_cvtps_ph(a.v, _MM_FROUND_TO_ZERO)); }
GBUF_LANE_OP Float mad(const Float& a, const Float& b, const Float& c) { return _mm256_fmadd_ps(a.v, b.v, c.v); }

GBUF_LANE_OP UInt operator+(const UInt& a, const UInt& b) { return _mm256_add_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator-(const UInt& a, const UInt& b) { return _mm256_sub_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator*(const UInt& a, const UInt& b) { return _mm256_mullo_epi32(a.v, b.v); }
GBUF_LANE_OP UInt operator&(const UInt& a, const UInt& b) { return _mm256_and_si256(a.v, b.v); }
GBUF_LANE_OP UInt operator|(const UInt& a, const UInt& b) { return _mm256_or_si256(a.v, b.v); }
GBUF_LANE_OP UInt operator^(const UInt& a, const UInt& b) { return _mm256_xor_si256(a.v, b.v); }
GBUF_LANE_OP UInt operator~(const UInt& a) { return a ^ ~0U; }
GBUF_LANE_OP UInt operator<<(const UInt& a, int bits) { return _mm256_slli_epi32(a.v, bits); }
GBUF_LANE_OP UInt operator>>(const UInt& a, int bits) { return _mm256_srli_epi32(a.v, bits); }
GBUF_LANE_OP UInt lesser(const UInt& a, const UInt& b) { return _mm256_min_epu32(a.v, b.v); }
GBUF_LANE_OP Mask operator==(const UInt& a, const UInt& b) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a.v, b.v)); }
GBUF_LANE_OP Mask operator<(const UInt& a, const UInt& b) {
  return _mm256_castsi256_ps(_mm256_cmpgt_epi32((b ^ 0x80000000U).v, (a ^ 0x80000000U).v));
}
GBUF_LANE_OP UInt select(const Mask& m, const UInt& a, const UInt& b) {
  return _mm256_blendv_epi8(b.v, a.v, _mm256_castps_si256(m.v));
}

GBUF_LANE_OP Mask operator&&(const Mask& a, const Mask& b) { return _mm256_and_ps(a.v, b.v); }
GBUF_LANE_OP Mask operator||(const Mask& a, const Mask& b) { return {_mm256_or_ps(a.v, b.v)}; }
GBUF_LANE_OP Mask operator!(const Mask& a) {
  return _mm256_castsi256_ps(_mm256_xor_si256(_mm256_castps_si256(a.v), UInt(~0U).v));
}
GBUF_LANE_OP std::uint32_t lane_bits(const Mask& m) { return static_cast<std::uint32_t>(_mm256_movemask_ps(m.v)); }

GBUF_LANE_OP Float Float::from_uint(const UInt& u) { return detail::from_uint_by_halves<Float>(u); }

GBUF_UNEQUAL(GBUF_LANE_OP, Float)
GBUF_INTEGER_COMPARISONS(GBUF_LANE_OP, UInt)

GBUF_LANE_OP void keep_in_register([[maybe_unused]] UInt& a) { GBUF_X86_OPAQUE(a.v); }
GBUF_LANE_OP UInt permute(const UInt& a, const UInt& index) { return _mm256_permutevar8x32_epi32(a.v, index.v); }
template <int LanesOfA>
GBUF_LANE_OP UInt merge(const UInt& a, const UInt& b) {
  return _mm256_blend_epi32(b.v, a.v, LanesOfA);
}
GBUF_LANE_OP void unzip(UInt& a, UInt& b) {
  const __m256 low = _mm256_castsi256_ps(_mm256_permute2x128_si256(a.v, b.v, 0x20));
  const __m256 high = _mm256_castsi256_ps(_mm256_permute2x128_si256(a.v, b.v, 0x31));
  a = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0x88));
  b = _mm256_castps_si256(_mm256_shuffle_ps(low, high, 0xDD));
}
GBUF_LANE_OP void zip(UInt& a, UInt& b) {
  const __m256i low = _mm256_unpacklo_epi32(a.v, b.v);
  const __m256i high = _mm256_unpackhi_epi32(a.v, b.v);
  a = _mm256_permute2x128_si256(low, high, 0x20);
  b = _mm256_permute2x128_si256(low, high, 0x31);
}

template <class Kernel, class... Args>
GBUF_KERNEL GBUF_LANE_OP void run(Args... args) {
  Kernel::template run<Float>(args...);
}

}  // namespace gbuf::inline GBUF_ABI::avx2

#undef GBUF_LANE_OP

#include <gbuf/macros_on.hpp>
