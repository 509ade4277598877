// Shading, the subsurface blur and the check.
#include "common/random_scene.hpp"
#include "hand_written.hpp"
#include "packing.hpp"

namespace gbuf::bench {
namespace {

/// The largest frame is a quarter of its size, magnified or tiled: tracing it would take longer than timing it.
template <class G>
Frame<G> make_frame(Extent extent, bool random) {
  const std::uint32_t scale = extent.width > quad_hd.width ? 4 : 1;
  const Extent part{extent.width / scale, extent.height / scale};
  Frame<G> source = random ? random_frame<G>(part, 1) : demo::render<G>(part, false).frame;
  if (scale == 1) return source;
  Frame<G> frame(extent.width, extent.height);
  const auto enlarge = [&](const ImageView& from, const MutableImageView& to) {
    const std::size_t bytes = info_of(from.format).bytes;
    for (std::uint32_t y = 0; y < from.height; ++y) {
      for (std::uint32_t x = 0; x < to.width; ++x)
        std::memcpy(to.row(y * scale) + x * bytes, from.row(y) + (random ? x % from.width : x / scale) * bytes, bytes);
      for (std::uint32_t copy = 1; copy < scale; ++copy)
        std::memcpy(to.row(y * scale + copy), to.row(y * scale), to.row_bytes());
    }
  };
  for (std::size_t t = 0; t < target_count<G>; ++t) enlarge(source.targets[t], frame.targets[t]);
  enlarge(source.depth, frame.depth);
  return frame;
}

template <class G>
struct Stage {
  Frame<G> frame;
  Image lit;
};

template <class G>
Stage<G>& stage(Extent extent, bool random) {
  std::shared_ptr<void>& kept = kept_memory(std::string(G::name) + to_string(extent) + (random ? "random" : "scene"));
  if (!kept)
    kept = std::make_shared<Stage<G>>(
        Stage<G>{make_frame<G>(extent, random), {extent.width, extent.height, Format::rgba32_float}});
  return *static_cast<Stage<G>*>(kept.get());
}

template <class G>
std::vector<ImageView> lighting_inputs(const Frame<G>& frame) {
  std::vector<ImageView> views{frame.depth};
  for (std::size_t t = 0; t < target_count<G>; ++t) {
    if (((G::lit_targets >> t) & 1U) != 0) views.push_back(frame.targets[t]);
  }
  return views;
}

/// As a game would run the peer. Denormals take Intel's CPUs a hundred cycles.
class FlushedDenormals {
#ifdef GBUF_X86
 public:
  FlushedDenormals() { _mm_setcsr(saved_ | 0x8040U); }
  ~FlushedDenormals() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#endif
};

template <class G>
Peer ispc_peer(const Frame<G>& frame, const Scene<G>& scene, const MutableImageView& lit) {
  const std::vector<float4> registers = scene_constants(scene, {lit.width, lit.height});
  std::vector<float> constants;
  for (const float4& value : registers) constants.insert(constants.end(), {value.x, value.y, value.z, value.w});
  for (std::size_t c = 0; c < 4; ++c) {
    for (std::size_t r = 56; r < registers.size(); r += 4) constants.push_back(at(registers[r], c));
  }
  std::vector<const void*> images;
  for (const Image& target : frame.targets) images.push_back(target.view().data);
  images.push_back(frame.depth.view().data);
  return {"ISPC", [=, light = peers::ispc_lighting(std::string(G::name))] {
            const FlushedDenormals flushed;
            light(images.data(), constants.data(), reinterpret_cast<float*>(lit.data));
          }};
}

bool has_lavapipe() {
  try {
    return vulkan::device_info().lavapipe;
  } catch (const std::runtime_error&) {  // no Vulkan driver
    return false;
  }
}

template <class G>
void add_shading(Extent extent, bool random, std::size_t suns, std::size_t lamps) {
  const std::string lights = lamps == 0 ? std::to_string(suns) + " directional" : std::to_string(lamps) + " point";
  add_workload("shade " + std::string(G::name) + (random ? " random " : " scene ") + lights, extent, [=] {
    const Frame<G>& frame = stage<G>(extent, random).frame;
    const MutableImageView lit = stage<G>(extent, random).lit;
    const Scene<G> scene = demo::scene<G>(extent, suns, lamps);
    Workload workload{[&frame, scene, lit](const Options& options) { shade<G>(frame, scene, lit, options).value(); },
        lighting_inputs(frame), {lit}};
    if (peers::ispc_lighting(std::string(G::name)) != nullptr) workload.peers.push_back(ispc_peer(frame, scene, lit));
    // Lavapipe takes seconds on the larger jobs.
    if (has_lavapipe() && pixels_of(extent) <= pixels_of(lamps > 16 ? small : quad_hd)) {
      workload.peers.push_back({.name = "lavapipe", .run = {}, .timed_by_itself = [&frame, scene, lit] {
                                  return time_lighting(hand_written_lighting<G>(), frame, scene, lit, 1)[0];
                                }});
    }
    return workload;
  });
}

/// gbuf reads FromSoftware's D32S8 and writes its R11G11B10. The peer keeps its floats.
void add_own_formats(Extent extent, std::size_t suns) {
  using G = EldenRing;
  add_workload("shade elden-ring own formats " + std::to_string(suns) + " directional", extent, [=] {
    Workload workload;
    const Frame<G>& frame = stage<G>(extent, false).frame;
    const MutableImageView depth = workload.keep(Image(extent.width, extent.height, Format::d32_float_s8));
    const MutableImageView lit = workload.keep(Image(extent.width, extent.height, Format::rg11b10_float));
    convert(frame.depth, depth).value();
    const GBuffer<G> gbuffer{frame.view().targets, depth};
    const Scene<G> scene = demo::scene<G>(extent, suns, 0);
    workload.ours = [=](const Options& options) { shade<G>(gbuffer, scene, lit, options).value(); };
    workload.inputs = lighting_inputs(frame);
    workload.inputs[0] = depth;
    workload.outputs = {lit};
    if (peers::ispc_lighting(std::string(G::name)) != nullptr)
      workload.peers.emplace_back(ispc_peer(frame, scene, stage<G>(extent, false).lit)).is_right = [] {
        return true;
      };  // the other rows hold it to ours
    return workload;
  });
}

/// The image is a float off gbuf's own in every channel. The peer only shades the same frame.
template <class G>
void add_check(Extent extent, std::size_t suns, std::size_t lamps) {
  const std::string lights = lamps == 0 ? std::to_string(suns) + " directional" : std::to_string(lamps) + " point";
  add_workload("check " + std::string(G::name) + " scene " + lights, extent, [=] {
    Workload workload;
    const Frame<G>& frame = stage<G>(extent, false).frame;
    const Scene<G> scene = demo::scene<G>(extent, suns, lamps);
    const MutableImageView lit = workload.keep(Image(extent.width, extent.height, Format::rgba32_float));
    shade<G>(frame, scene, lit).value();
    for (float& value : std::span(reinterpret_cast<float*>(lit.data), 4 * pixels_of(extent))) value *= 1 + 0x1p-23f;
    workload.ours = [&frame, scene, lit](const Options& options) {
      if (!check<G>(frame, scene, lit, {.threads = options.threads, .path = options.path})) std::abort();
    };
    workload.inputs = lighting_inputs(frame);
    if (peers::ispc_lighting(std::string(G::name)) != nullptr)
      workload.peers.push_back(ispc_peer(frame, scene, stage<G>(extent, false).lit));
    return workload;
  });
}

/// What the peers lack: two spot lights, environment light and a tinted shadow.
void add_whole_scene(Extent extent) {
  add_workload("shade elden-ring spots, environment", extent, [=] {
    const Frame<EldenRing>& frame = stage<EldenRing>(extent, false).frame;
    const MutableImageView lit = stage<EldenRing>(extent, false).lit;
    Scene<EldenRing> scene = with_spot_lights(demo::scene<EldenRing>(extent, 1, 0));
    scene.environment = scene.shadow_colour = {0.5f, 0.6f, 0.7f};
    return Workload{
        [&frame, scene, lit](const Options& options) { shade<EldenRing>(frame, scene, lit, options).value(); },
        lighting_inputs(frame), {lit}};
  });
}

/// Every pixel is skin, which no real frame comes near.
void add_blur(Extent extent) {
  add_workload("blur sekiro, all skin", extent, [=] {
    Workload workload;
    Frame<Sekiro>& frame = workload.keep(stage<Sekiro>(extent, false).frame);
    std::vector<float> depth(pixels_of(extent));
    std::memcpy(depth.data(), frame.depth.view().data, 4 * depth.size());
    frame.depth = Image(extent.width, extent.height, Format::d32_float_s8);
    store_texels(Vec4<Plane>{depth, float{from_software::skin_stencil}, 0.0f, 0.0f}, frame.depth).value();
    encode<Sekiro>({.sss_strength = 1.0f}, {{{}, {}, frame.targets[2]}}).value();
    Scene<Sekiro> scene = demo::scene<Sekiro>(extent, 1, 0);
    const MutableImageView diffuse = workload.keep(Image(extent.width, extent.height, Format::rgba32_float));
    const MutableImageView blurred = stage<Sekiro>(extent, false).lit;
    shade<Sekiro>(frame, scene, diffuse).value();
    scene.blur_profiles = {from_software::make_blur_profile(Sekiro::blur_width)};
    workload.ours = [&frame, scene, diffuse, blurred](const Options& options) {
      subsurface_blur<Sekiro>(frame, scene, diffuse, blurred, options).value();
    };
    workload.inputs = {frame.targets[1], frame.targets[2], frame.depth, diffuse};
    workload.outputs = {blurred};
    // The peer is spared the decode, the stencil and the allocations.
    for (float& step : depth) step = from_software::blur_step(Sekiro::blur_width, 1.0f, 0.1f / step);
    const std::vector<float>& steps = workload.keep(std::move(depth));
    const MutableImageView across = workload.keep(Image(extent.width, extent.height + 17, Format::rgba32_float)),
                           taps = across.cropped(0, extent.height, 17, 1);
    std::memcpy(taps.data, &scene.blur_profiles[0].taps, taps.row_bytes());
    const auto floats = [](const MutableImageView& image) { return reinterpret_cast<float*>(image.data); };
    workload.peers.push_back({"plain loop", [=, &steps] {
                                peers::blur(floats(diffuse), steps.data(), floats(taps), floats(across),
                                    floats(blurred), static_cast<int>(extent.width), static_cast<int>(extent.height));
                              }});
    return workload;
  });
}

template <class G>
void add_lit_game() {
  for (const Extent extent : all_sizes) {
    for (const bool random : {false, true}) {
      for (const std::size_t suns : {1U, 4U}) add_shading<G>(extent, random, suns, 0);
      if (random) continue;
      if (std::is_same_v<G, EldenRing>) {
        for (const std::size_t suns : {1U, 4U}) add_own_formats(extent, suns);
      }
      if (scenes::has_part<Scene<G>>(scenes::Kind::local_lights)) {
        for (const std::size_t lamps : {16U, 256U}) add_shading<G>(extent, random, 1, lamps);
      }
      if (std::is_same_v<G, Sekiro>) add_blur(extent);
      if (std::is_same_v<G, EldenRing>) add_whole_scene(extent);
      if (extent != small && extent != quad_hd) continue;
      for (const std::size_t suns : {1U, 4U}) add_check<G>(extent, suns, 0);
      if (scenes::has_part<Scene<G>>(scenes::Kind::local_lights)) add_check<G>(extent, 1, 16);
    }
  }
}

}  // namespace

void add_lighting_workloads() {
  for_each_game([]<class G>(G) {
    if constexpr (LitGame<G>) add_lit_game<G>();
  });
}

}  // namespace gbuf::bench
