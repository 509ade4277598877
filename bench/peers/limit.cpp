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

#ifdef __AVX512F__
using Singles = __m512;
using Halves = __m256i;
Halves to_halves(Singles v) { return _mm512_maskz_cvtps_ph(0xFFFF, v, _MM_FROUND_TO_ZERO); }
Singles to_floats(Halves v) { return _mm512_maskz_cvtph_ps(0xFFFF, v); }
#elif defined(__F16C__)
using Singles = __m256;
using Halves = __m128i;
Halves to_halves(Singles v) { return _mm256_cvtps_ph(v, _MM_FROUND_TO_ZERO); }
Singles to_floats(Halves v) { return _mm256_cvtph_ps(v); }
#endif

/// Each stream in turn moves `Lines` registers for each of its bytes per pixel.
template <bool Uncached, std::size_t Lines>
void move_blocks(const std::vector<Bytes>& inputs, const std::vector<Bytes>& outputs, std::size_t pixels) {
  for (std::size_t block = 0; block < pixels / sizeof(Register) / Lines; ++block) {
    Register mixed{};
    for (const Bytes input : inputs) {
      const Register* from = static_cast<const Register*>(input.data) + block * Lines * input.per_pixel;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Lines * input.per_pixel; ++i) {
        if (Lines > 1) __builtin_prefetch(from + i + Lines * input.per_pixel);
        mixed ^= from[i];
      }
    }
    for (const Bytes output : outputs) {
      Register* to = static_cast<Register*>(output.data) + block * Lines * output.per_pixel;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Lines * output.per_pixel; ++i) {
        if (Uncached) store_uncached(to + i, mixed);
        else to[i] = mixed;
      }
    }
  }
}

}  // namespace

const std::map<std::string, Mover>& movers() {
  static const std::map<std::string, Mover> all{{"limit", move_blocks<false, 1>},
      {"limit, prefetched", move_blocks<false, 4>}, {"limit, uncached", move_blocks<true, 1>},
      {"limit, uncached and prefetched", move_blocks<true, 4>}};
  return all;
}

const Loops& bare_f16c() {
  static const Loops loops{
#ifdef __F16C__
      {"store rgba16f interleaved",
          [](const void* const* in, void* const* out, std::size_t pixels) {
            const auto* from = static_cast<const Singles*>(in[0]);
            auto* to = static_cast<Halves*>(out[0]);
            for (std::size_t i = 0; i < pixels * 16 / sizeof(Singles); ++i) to[i] = to_halves(from[i]);
          }},
      {"load rgba16f interleaved",
          [](const void* const* in, void* const* out, std::size_t pixels) {
            const auto* from = static_cast<const Halves*>(in[0]);
            auto* to = static_cast<Singles*>(out[0]);
            for (std::size_t i = 0; i < pixels * 16 / sizeof(Singles); ++i) to[i] = to_floats(from[i]);
          }},
#endif
  };
  return loops;
}

}  // namespace peers
