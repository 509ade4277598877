#include <cstring>

#include "peers.hpp"

#ifdef __AVX__
#include <immintrin.h>
#endif

namespace peers {
namespace {

#ifdef __AVX512F__
using Register = __m512i;
void store_uncached(Register* to, Register value) { _mm512_stream_si512(to, value); }
#elif defined(__AVX__)
using Register = __m256i;
void store_uncached(Register* to, Register value) { _mm256_stream_si256(to, value); }
#else
using Register [[gnu::vector_size(16)]] = long long;
void store_uncached(Register* to, Register value) { *to = value; }
#endif

/// A block is as many pixels as a register has bytes, so each stream moves `per_pixel` registers of it.
template <bool Uncached>
void move_blocks(const std::vector<Bytes>& inputs, const std::vector<Bytes>& outputs, std::size_t blocks) {
  for (std::size_t block = 0; block < blocks; ++block) {
    Register mixed{};
    for (const Bytes input : inputs) {
      const Register* from = static_cast<const Register*>(input.data) + block * input.per_pixel;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < input.per_pixel; ++i) mixed ^= from[i];
    }
    for (const Bytes output : outputs) {
      Register* to = static_cast<Register*>(output.data) + block * output.per_pixel;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < output.per_pixel; ++i) {
        if (Uncached) store_uncached(to + i, mixed);
        else to[i] = mixed;
      }
    }
  }
}

}  // namespace

void move_bytes(const std::vector<Bytes>& inputs, const std::vector<Bytes>& outputs, std::size_t pixels, bool uncached) {
  (uncached ? move_blocks<true> : move_blocks<false>)(inputs, outputs, pixels / sizeof(Register));
}

const Loops& bare_f16c() {
  static const Loops loops{
#ifdef __F16C__
      {"store rgba16f interleaved", [](const void* const* in, void* const* out, std::size_t pixels) {
         const auto* from = static_cast<const __m256*>(in[0]);
         auto* to = static_cast<__m128i*>(out[0]);
         for (std::size_t i = 0; i < pixels / 2; ++i) to[i] = _mm256_cvtps_ph(from[i], _MM_FROUND_TO_ZERO);
       }},
      {"load rgba16f interleaved", [](const void* const* in, void* const* out, std::size_t pixels) {
         const auto* from = static_cast<const __m128i*>(in[0]);
         auto* to = static_cast<__m256*>(out[0]);
         for (std::size_t i = 0; i < pixels / 2; ++i) to[i] = _mm256_cvtph_ps(from[i]);
       }},
#endif
  };
  return loops;
}

}  // namespace peers
