// Prints one hash of constant evaluation, single calls and frame loops. It must be the same from every compiler,
// flag and CPU, and the program fails if its paths disagree.
#ifndef GBUF_PATHS
#define GBUF_PATHS GBUF_CPU_PATHS  // also those below the unit's flags
#endif

#include <cstdio>
#include <gbuf/frame/shade.hpp>
#include <gbuf/games/elden_ring.hpp>
#include <gbuf/games/rage.hpp>

using namespace gbuf;

namespace {

constexpr std::uint32_t width = 203;
constexpr std::uint32_t height = 20;

struct Sequence {
  std::uint32_t state = 1;
  constexpr float operator()() { return static_cast<float>((state = state * 1664525 + 1013904223) >> 8U) * 0x1p-24f; }
  constexpr gbuf::float3 three() { return {(*this)(), (*this)(), (*this)()}; }
};

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint32_t value) { return (hash ^ value) * 0x100000001B3; }

constexpr Surface<EldenRing> next_surface(Sequence& next) {
  return {normalize(next.three() - 0.5f), next(), next(), gbuf::max(next() - 0.7f, 0.0f), next(), next.three(),
      next.state >> 30U, next(), 0, next.three() * next.three(), next()};
}

constexpr std::uint64_t single_calls(std::uint32_t seed) {
  Sequence next{seed};
  std::uint64_t hash = 0;
  for (int i = 0; i < 12; ++i) {
    const auto surface = decode<EldenRing>(encode<EldenRing, Nvidia>(next_surface(next)));
    const gbuf::float4 values{from_software::point_roughness(surface.gloss, surface.metallic),
        brdf::blinn_phong(surface.occlusion, 9.0f), brdf::ggx(surface.normal.x, 0.3f),
        rage::decode_normal(rage::encode_twiddle(surface.normal)).y};
    const float minus_zero = from_software::authored_direction({surface.gloss * 0, 1}).y;  // a negated product
    hash = mixed(hash, GBUF_BIT_CAST(std::uint32_t, minus_zero));
    for_each_leaf([&](float value) { hash = mixed(hash, GBUF_BIT_CAST(std::uint32_t, value)); }, values);
  }
  return hash;
}

std::uint64_t frame_loops(Path path) {
  Sequence next;
  Frame<EldenRing> frame(width, height);
  std::vector<Surface<EldenRing>> surfaces(std::size_t{width} * height);
  for (std::uint32_t i = 0; i < surfaces.size(); ++i) {
    surfaces[i] = next_surface(next);
    frame.depth.view().store(i % width, i / width, {lerp(0.01f, 0.03f, next()), 0, 0, 0});
  }
  Scene<EldenRing> scene{.camera = look_at({1, 2, -5}, {0, 0, 0}, 2),
      .ambient = next.three(),
      .point_lights = {{.radius = 4}},
      .spot_lights = {{.position = {0, 3, 0}}}};
  for (std::size_t count = 4; count > 1; --count) {
    for (auto& light : scene.light_sets.emplace_back(count))
      light = {normalize(next.three() - 0.5f), next.three(), next.three(), next(), next()};
  }
  std::vector<gbuf::float3> normals(surfaces.size());
  Image lit(width, height, Format::rgba32_float);
  Image specular(width, height, Format::rg11b10_float);
  encode<EldenRing>(interleaved(surfaces), frame, {.path = path}).value();
  decode<EldenRing>(frame, {.normal = interleaved(normals)}, {.path = path}).value();
  shade<EldenRing>(frame, scene, LitImages{.lit = lit, .specular = specular}, {.device = Device::nvidia, .path = path})
      .value();
  std::uint64_t hash = 0;
  for (const auto bytes : {lit.bytes(), specular.bytes(), std::as_bytes(std::span(normals))}) {
    for (const std::byte byte : bytes) hash = mixed(hash, static_cast<std::uint32_t>(byte));
  }
  return hash;
}

}  // namespace

int main(int count, char** words) {
  constexpr std::uint64_t folded = single_calls(1);
  const volatile std::uint32_t seed = 1;
  bool same = single_calls(seed) == folded;
  const std::uint64_t scalar = frame_loops(Path::scalar);
  for (const Path path : all_paths) same = same && (!is_supported(path) || frame_loops(path) == scalar);
  if (count > 1) same = same && name_of(best_path()) == words[1];  // the path that this run is meant to reach
  std::printf("%llx\n", static_cast<unsigned long long>(folded ^ scalar));
  return same ? 0 : 1;
}
