// What is shared by the loops that a careful engineer would write, for the compiler to vectorise
// under -O3 -march=native -ffast-math.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "peers.hpp"

#define INLINE [[gnu::always_inline]] inline
#define LAMBDA __attribute__((always_inline))

namespace peers {

using U = std::uint32_t;
struct V3 {
  float x, y, z;
};

inline const std::array<float, 256> srgb_values = []() noexcept {
  std::array<float, 256> table{};
  for (std::size_t i = 0; i < 256; ++i) {
    const double s = static_cast<double>(i) / 255;
    table[i] = static_cast<float>(s <= 0.04045 ? s / 12.92 : std::pow((s + 0.055) / 1.055, 2.4));
  }
  return table;
}();

INLINE float sat(float x) { return std::min(std::max(x, 0.0f), 1.0f); }
INLINE U whole(float x) { return static_cast<U>(static_cast<int>(x)); }
INLINE float real(U u) { return static_cast<float>(static_cast<int>(u)); }
INLINE U unorm(float x, float top = 255) { return whole(sat(x) * top + 0.5f); }
INLINE float get(U word, U shift, U top = 255) { return real((word >> shift) & top) * (1 / real(top)); }
INLINE U bytes(U r, U g, U b, U a) { return r | g << 8U | b << 16U | a << 24U; }
INLINE U rgba8(float r, float g, float b, float a) { return bytes(unorm(r), unorm(g), unorm(b), unorm(a)); }
INLINE U rgb10(float r, float g, float b, float a) {
  return unorm(r, 1023) | unorm(g, 1023) << 10U | unorm(b, 1023) << 20U | unorm(a, 3) << 30U;
}
INLINE V3 unit(V3 v) {
  const float scale = 1 / std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
  return {v.x * scale, v.y * scale, v.z * scale};
}

/// The usual fit in three square roots, which vectorises where pow would not.
INLINE U srgb(float value) {
  const float x = sat(value);
  const float a = std::sqrt(x);
  const float b = std::sqrt(a);
  return unorm(x < 0.0031308f ? 12.92f * x
                              : 0.662002687f * a + 0.684122060f * b - 0.323583601f * std::sqrt(b) - 0.0225411470f * x);
}
INLINE U srgba8(V3 c, U a) { return bytes(srgb(c.x), srgb(c.y), srgb(c.z), a); }
INLINE V3 from_srgb(U word) {
  return {srgb_values[word & 255U], srgb_values[(word >> 8U) & 255U], srgb_values[(word >> 16U) & 255U]};
}

INLINE U half(float x) {
  const float size = std::min(std::abs(x), 65504.0f);
  return (size < 0x1p-14f ? whole(size * 0x1p24f) : (std::bit_cast<U>(size) - 0x38000000) >> 13U) |
         ((std::bit_cast<U>(x) >> 16U) & 0x8000U);
}
INLINE U halves(float a, float b) { return half(a) | half(b) << 16U; }
INLINE float from_half(U h) {
  const U size = h & 0x7FFFU;
  return std::bit_cast<float>(
      (size < 0x400 ? std::bit_cast<U>(real(size) * 0x1p-24f) : (size << 13U) + 0x38000000) | (h & 0x8000U) << 16U);
}

INLINE U to_biased(V3 n) {
  return rgb10(n.x * 0.5f + 0.50048876f, n.y * 0.5f + 0.50048876f, n.z * 0.5f + 0.50048876f, 0);
}
INLINE V3 from_biased(U w) {
  return unit({2 * get(w, 0, 1023) - 1, 2 * get(w, 10, 1023) - 1, 2 * get(w, 20, 1023) - 1});
}

INLINE U to_rage(V3 n) { return rgba8(n.x * 0.5f + 0.5f, n.y * 0.5f + 0.5f, n.z * 0.5f + 0.5f, 128 * n.z - 127); }
INLINE U to_twiddle(V3 n) {
  const auto fixed = [](float c) LAMBDA { return whole(1024 * c + 1024); };
  const auto top = [&](float c) LAMBDA { return unorm(real(fixed(c) >> 3U) / 256); };
  return bytes(
      top(n.x), top(n.y), top(n.z), (fixed(n.x) & 7U) << 5U | (fixed(n.y) & 7U) << 2U | (fixed(n.z) & 7U) >> 1U);
}
INLINE V3 from_rage(U w) {
  const auto frac = [&](float scale) LAMBDA { return get(w, 24) * scale - std::floor(get(w, 24) * scale); };
  const V3 t{frac(0.998046875f), frac(7.984375f), frac(63.875f)};
  return unit(
      {256 * get(w, 0) + t.x - t.y / 8 - 128, 256 * get(w, 8) + t.y - t.z / 8 - 128, 256 * get(w, 16) + t.z - 128});
}

INLINE std::array<U, 2> to_hemi(V3 n, float radius) {
  const float scale = radius / (std::abs(n.x) + std::abs(n.y) + std::abs(n.z));
  return {whole((n.x + n.y) * scale + radius + 0.5f), whole((n.x - n.y) * scale + radius + 0.5f)};
}
INLINE V3 from_hemi(U u, U w, bool upper, float radius) {
  const float a = std::min(real(u) - radius, radius);
  const float b = std::min(real(w) - radius, radius);
  const float z = 2 * radius - std::abs(a + b) - std::abs(a - b);
  return unit({a + b, a - b, upper ? z : -z});
}
INLINE U to_anvil(V3 n, U shading_class) {
  const auto [u, w] = to_hemi(n, 255);
  return bytes(u & 255U, w & 255U, (n.z >= 0 ? 1 : 0) + 2 * (u >> 8U) + 4 * (w >> 8U) + 8 * shading_class, 0);
}
INLINE V3 from_anvil(U w) {
  return from_hemi((w & 255U) | ((w >> 9U) & 256U), ((w >> 8U) & 255U) | ((w >> 10U) & 256U), (w & 0x10000U) != 0, 255);
}

INLINE std::array<float, 2> fold(V3 n) {
  const float scale = 1 / (std::abs(n.x) + std::abs(n.y) + std::abs(n.z)), lift = std::max(-n.z * scale, 0.0f);
  return {n.x * scale + (n.x < 0 ? -lift : lift), n.y * scale + (n.y < 0 ? -lift : lift)};
}
INLINE V3 unfold(float x, float y) {
  const float z = 1 - std::abs(x) - std::abs(y), lift = std::max(-z, 0.0f);
  return unit({x < 0 ? x + lift : x - lift, y < 0 ? y + lift : y - lift, z});
}
/// Two codes of `bits` each, on a grid with `steps` from -1 to 1.
INLINE U to_octahedral(V3 n, U bits, float steps) {
  const auto [x, y] = fold(n);
  return whole(x * (steps / 2) + (steps / 2 + 0.5f)) | whole(y * (steps / 2) + (steps / 2 + 0.5f)) << bits;
}
INLINE V3 from_octahedral(U w, U bits, float steps) {
  const U top = (1U << bits) - 1;
  return unfold(real(w & top) * (2 / steps) - 1, real((w >> bits) & top) * (2 / steps) - 1);
}

INLINE U snorm(float x, U bits) {
  const float scaled = std::min(std::max(x, -1.0f), 1.0f) * real((1U << (bits - 1)) - 1);
  return whole(scaled + (scaled < 0 ? -0.5f : 0.5f)) & ((1U << bits) - 1);
}
INLINE float get_snorm(U word, U shift, U bits) {
  return std::max(static_cast<float>(static_cast<int>(word << (32 - shift - bits)) >> (32 - bits)) *
                      (1 / real((1U << (bits - 1)) - 1)),
      -1.0f);
}
INLINE U snorm8(float r, float g, float b, float a) {
  return bytes(snorm(r, 8), snorm(g, 8), snorm(b, 8), snorm(a, 8));
}

INLINE U rgb9e5(V3 v) {
  const auto clamped = [](float x) LAMBDA { return std::min(std::max(x, 0.0f), 65408.0f); };
  const U e = ((std::bit_cast<U>(std::max(clamped(std::max(std::max(v.x, v.y), v.z)), 0x1p-16f)) + 0x4000) >> 23U) -
              111;
  const auto mantissa = [&](float x)
                            LAMBDA { return whole(clamped(x) * std::bit_cast<float>((151 - e) << 23U) + 0.5f); };
  return mantissa(v.x) | mantissa(v.y) << 9U | mantissa(v.z) << 18U | e << 27U;
}
INLINE V3 from_rgb9e5(U w) {
  const auto scale = std::bit_cast<float>(((w >> 27U) + 103) << 23U);
  return {real(w & 511U) * scale, real((w >> 9U) & 511U) * scale, real((w >> 18U) & 511U) * scale};
}
INLINE U rg11b10(V3 v) {
  return half(std::max(v.x, 0.0f)) >> 4U | half(std::max(v.y, 0.0f)) >> 4U << 11U |
         half(std::max(v.z, 0.0f)) >> 5U << 22U;
}
INLINE V3 from_rg11b10(U w) {
  return {from_half((w << 4U) & 0x7FF0U), from_half((w >> 7U) & 0x7FF0U), from_half((w >> 17U) & 0x7FE0U)};
}

INLINE U to_cube(V3 n) {
  const bool on_z = std::abs(n.z) >= std::max(std::abs(n.x), std::abs(n.y));
  const bool on_y = std::abs(n.y) >= std::abs(n.x);
  const float side = (on_z ? n.z : on_y ? n.y : n.x) < 0 ? -1 : 1;
  const float s = on_z ? side * n.x : on_y ? n.x : -side * n.z;
  const float t = on_z ? -n.y : on_y ? side * n.z : -n.y;
  return rgb10((s + 1) * (511.0f / 1023), (t + 1) * (511.0f / 1023), 0.5f - side * (1.5f / 1023),
      on_z   ? 2.0f / 3
      : on_y ? 1.0f / 3
             : 0);
}
INLINE V3 from_cube(U w) {
  const float s = real(w & 1023U) / 511 - 1;
  const float t = real((w >> 10U) & 1023U) / 511 - 1;
  const float side = ((w >> 20U) & 1023U) < 512 ? 1 : -1;
  const float m = side * std::sqrt(std::max(1 - s * s - t * t, 0.0f));
  const U axis = w >> 30U;
  return {axis == 0   ? m
          : axis == 1 ? s
                      : side * s,
      axis == 1 ? m : -t,
      axis == 0   ? -side * s
      : axis == 1 ? side * t
                  : m};
}

/// Pixel i of the float side of a job. `next` steps through its arrays, and folds away.
template <bool Planar>
struct Floats {
  const std::array<void*, 20>& arrays;
  std::size_t i;
  std::size_t next = 0;

  INLINE float& of(std::size_t size, std::size_t c) {
    return Planar || size == 1 ? static_cast<float*>(arrays[next++])[i]
                               : static_cast<float*>(arrays[c + 1 == size ? next++ : next])[i * size + c];
  }
  INLINE float one() { return of(1, 0); }
  INLINE U index() { return static_cast<U*>(arrays[next++])[i]; }
  INLINE V3 three() { return {of(3, 0), of(3, 1), of(3, 2)}; }
  template <std::size_t... C>
  INLINE std::array<float, sizeof...(C)> several() {
    return {of(sizeof...(C), C)...};
  }
  INLINE void put(float x) { of(1, 0) = x; }
  INLINE void put(U u) { static_cast<U*>(arrays[next++])[i] = u; }
  INLINE void put(V3 v) { put(std::array{v.x, v.y, v.z}); }
  template <std::size_t N>
  INLINE void put(std::array<float, N> v) {
    for (std::size_t c = 0; c < N; ++c) of(N, c) = v[c];
  }
  template <class... Values>
  INLINE void put_all(Values... values) {
    (put(values), ...);
  }
};

/// Pixel i of the packed side.
struct Texels {
  const std::array<void*, 20>& arrays;
  std::size_t i;
  INLINE U& operator[](std::size_t t) const { return static_cast<U*>(arrays[t])[i]; }
  [[nodiscard]] INLINE U& wide(std::size_t t, std::size_t word) const {
    return static_cast<U*>(arrays[t])[2 * i + word];
  }
  [[nodiscard]] INLINE std::uint16_t& narrow(std::size_t t) const { return static_cast<std::uint16_t*>(arrays[t])[i]; }
  [[nodiscard]] INLINE U& word(std::size_t t, std::size_t w) const { return static_cast<U*>(arrays[t])[4 * i + w]; }
  [[nodiscard]] INLINE std::uint8_t& byte(std::size_t t) const { return static_cast<std::uint8_t*>(arrays[t])[i]; }
  INLINE void put_halves(std::size_t t, V3 v, float w) const {
    wide(t, 0) = halves(v.x, v.y), wide(t, 1) = halves(v.z, w);
  }
  [[nodiscard]] INLINE float half_at(std::size_t t, U c) const { return from_half(wide(t, c / 2) >> (16 * (c % 2))); }
  [[nodiscard]] INLINE V3 halves_at(std::size_t t) const { return {half_at(t, 0), half_at(t, 1), half_at(t, 2)}; }
};

template <bool Planar, bool Packs, class Body>
void loop(const void* const* in, void* const* out, std::size_t pixels) {
  std::array<void*, 20> from{};
  std::array<void*, 20> to{};
  for (std::size_t k = 0; in[k] != nullptr; ++k) from[k] = const_cast<void*>(in[k]);
  for (std::size_t k = 0; out[k] != nullptr; ++k) to[k] = out[k];
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < pixels; ++i) Body{}(Floats<Planar>{Packs ? from : to, i}, Texels{Packs ? to : from, i});
}

template <class Pack, class Unpack>
void add(Loops& loops, const std::string& pack, const std::string& unpack, const std::string& name, Pack /*body*/,
    Unpack /*body*/) {
  loops[pack + name + " planar"] = loop<true, true, Pack>;
  loops[unpack + name + " planar"] = loop<true, false, Unpack>;
  loops[pack + name + " interleaved"] = loop<false, true, Pack>;
  loops[unpack + name + " interleaved"] = loop<false, false, Unpack>;
}

#define BODY [](auto f, Texels t) LAMBDA

void add_games(Loops& loops);

}  // namespace peers
