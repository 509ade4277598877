// The hand-written GLSL lighting pass, on whichever Vulkan device there is.
#pragma once

#include "common/demo_scene.hpp"
#include "common/scene_constants.hpp"
#include "vulkan/shader.hpp"

namespace gbuf::bench {

template <class G>
const vulkan::Spirv& hand_written_lighting() {
  static const vulkan::Spirv shader = vulkan::compile_fragment(
      vulkan::define_game(G::name) + vulkan::source_file("bench/peers/lighting.glsl"),
      "float depth = LOAD(" + std::to_string(target_count<G>) +
          ").x;\noutputs[0] = vec4(depth == inputs[4].w ? vec3(0.0) : max(light(pixel, depth), 0.0), 1.0);\n",
      target_count<G> + 1, 1, false);
  return shader;
}

/// The device's time for each draw, without the copies to and from it.
template <class G>
std::vector<double> time_lighting(const vulkan::Spirv& shader, const Frame<G>& frame, const Scene<G>& scene,
    const MutableImageView& lit, std::uint32_t repeats) {
  const std::vector<float4> constants = scene_constants(scene, {lit.width, lit.height});
  std::vector<ImageView> textures(frame.targets.begin(), frame.targets.end());
  textures.push_back(frame.depth);
  return vulkan::draw({.fragment = shader,
      .inputs = std::as_bytes(std::span(constants)),
      .textures = textures,
      .targets = {lit},
      .repeats = repeats,
      .warm_up = true});
}

}  // namespace gbuf::bench
