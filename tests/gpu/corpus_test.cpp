// `check` against shaders with other algebra, which must pass, and shaders with a fault, which must fail.
#include <iostream>

#include "lighting.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

/// A generated GLSL function with a new body.
struct Variant {
  std::string games;  ///< Of s, e, g and r.
  std::string function, body;
};

const std::vector<Variant>& rewrites() {
  static const std::vector<Variant> all{
      {"ser", "brdf_ggx_denominator", "float d = nh * nh * (alpha * alpha - 1.0) + 1.0; return d * d;"},
      {"er", "brdf_ggx_denominator", "float d = (nh * alpha * alpha - nh) * nh + 1.0; return d * d;"},
      {"sr", "brdf_ggx_denominator", "float a = nh * alpha; return pow(1.0 - nh * nh + a * a, 2.0);"},
      {"segr", "brdf_half_cosines",
          "vec3 h = normalize(to_light + view); return clamp(vec2(dot(normal, h), dot(to_light, h)), 0.0, 1.0);"},
      {"gr", "brdf_half_cosines",
          "vec3 h = view + to_light; h /= length(h); return clamp(vec2(dot(h, normal), dot(view, h)), 0.0, 1.0);"},
      {"eg", "brdf_half_cosines",
          "vec3 l = normalize(to_light), h = normalize(l + normalize(view)); return clamp(vec2(dot(normalize(normal), "
          "h), dot(l, h)), 0.0, 1.0);"},
      {"sg", "brdf_fresnel_weight", "return pow(clamp(1.0 - cosine, 1e-30, 1.0), 5.0);"},
      {"er", "brdf_schlick_rgb", "float w = brdf_fresnel_weight(cosine); return f0 * (1.0 - w) + w;"},
      {"s", "brdf_schlick_rgb", "return f0 + (1.0 - f0) * brdf_fresnel_weight(cosine);"},
      {"g", "brdf_schlick_grey", "return 1.0 - (1.0 - f0) * (1.0 - brdf_fresnel_weight(cosine));"},
      {"r", "brdf_smith_denominator",
          "float a2 = alpha * alpha; return max(2.0 * nl * sqrt((nv - a2 * nv) * nv + a2) + 2.0 * nv * sqrt((nl - a2 * "
          "nl) * nl + a2), 2e-5);"},
      {"g", "brdf_blinn_phong",
          "return (exponent / 8.0 + 0.25) * exp2((exponent + 1e-8) * log2(clamp(nh + 1e-8, 0.0, 1.0)));"},
      {"er", "brdf_metallic_f0", "return 0.04 * (1.0 - metallic) + albedo * metallic;"},
      {"er", "brdf_diffuse_albedo", "return albedo - albedo * metallic;"},
      {"s", "brdf_half_lambert", "return min(0.25 * (cosine * cosine + 2.0 * cosine + 1.0), 1.0);"},
      {"sg", "lighting_combine", "return max(emission + albedo * light.diffuse + light.specular, 0.0);"},
      {"eg", "camera_clip_position",
          "vec2 uv = (pixel + 0.5) * (1.0 / size); return vec2(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);"},
      {"sr", "camera_unproject",
          "vec4 p = vec4(clip_xy, depth, 1.0) * mat4(clip_to_world.row0, clip_to_world.row1, clip_to_world.row2, "
          "clip_to_world.row3); return vec4(p.xyz / p.w, 1.0 / p.w);"},
      {"se", "from_software_decode_normal", "vec3 n = stored - 0.5; return n / sqrt(dot(n, n));"},
      {"e", "from_software_roughness_at_sharpness",
          "return 1.0 - sqrt(0.9025 * gloss * light_sharpness * light_sharpness);"},
      {"s", "from_software_sharpness", "return sqrt(max((w - 0.075) / w, 0.0));"},
      {"se", "from_software_point_roughness",
          "return from_software_roughness(clamp(-log2(exp2(-13.0 * gloss) + 0.1 / (1.0 + x * x)) / 13.0, 0.0, 1.0));"},
      {"e", "from_software_transmission_lobe", "return pow(clamp(towards_eye, 1e-30, 1.0), 32.0);"},
      {"s", "from_software_specular_lobe",
          "float a = roughness * roughness, k = a / 2.0; return a * a / brdf_ggx_denominator(nh, a) / 3.14159 * (nl / "
          "(max(max(nl, nv), 1e-4) * (1.0 - k) + k));"},
      {"g", "rage_specular_exponent",
          "float over = max(falloff - 500.0, 0.0); return (falloff - over) * 3.0 + over * 558.0;"},
      {"g", "rage_decode_occlusion", "return 4.0 * stored * stored * stored * stored;"},
  };
  return all;
}

const std::vector<Variant>& faults() {
  static const std::vector<Variant> all{
      {"ser", "brdf_ggx_denominator", "float d = nh * nh * (alpha - 1.0) + 1.0; return d * d;"},
      {"er", "brdf_ggx_denominator", "float d = nh * nh * (alpha * alpha - 1.0) + 1.0; return d * d + 1e-5;"},
      {"segr", "brdf_half_cosines",
          "vec3 h = normalize(to_light + view); return clamp(vec2(dot(normal, h), dot(normal, view)), 0.0, 1.0);"},
      {"gr", "brdf_half_cosines",
          "vec3 h = 0.5 * (to_light + view); return clamp(vec2(dot(normal, h), dot(to_light, h)), 0.0, 1.0);"},
      {"sg", "brdf_fresnel_weight", "return pow(clamp(1.0 - cosine, 1e-30, 1.0), 4.0);"},
      {"er", "brdf_fresnel_weight", "return exp2((-5.55473 * cosine - 6.98316) * cosine);"},
      {"s", "brdf_schlick_rgb", "return f0 + brdf_fresnel_weight(cosine);"},
      {"r", "brdf_smith_denominator", "return 2.0 * max(mix(2.0 * nl * nv, nl + nv, alpha), 1e-5);"},
      {"g", "brdf_blinn_phong", "return (exponent + 8.0) / 8.0 * pow(nh + 1e-8, exponent + 1e-8);"},
      {"er", "brdf_metallic_f0", "return mix(vec3(0.041), albedo, metallic);"},
      {"er", "brdf_diffuse_albedo", "return albedo * 0.999 * (1.0 - metallic);"},
      {"s", "brdf_half_lambert", "return cosine * 0.5 + 0.5;"},
      {"sg", "lighting_combine", "return max((light.diffuse + light.specular) * albedo + emission, 0.0);"},
      {"segr", "lighting_combine", "return max(light.diffuse * albedo + light.specular + emission, 0.0) * 1.0005;"},
      {"eg", "camera_clip_position", "vec2 uv = pixel / size; return vec2(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);"},
      {"sr", "camera_clip_position", "return (pixel + 0.5) / size * 2.0 - 1.0;"},
      {"se", "from_software_decode_normal", "return normalize(stored - 512.0 / 1023.0);"},
      {"e", "from_software_decode_normal", "return 2.0 * stored - 1.0;"},
      {"e", "from_software_roughness_at_sharpness", "return 1.0 - 0.949 * sqrt(gloss) * light_sharpness;"},
      {"s", "from_software_sharpness", "return max(1.0 - 0.075 / w, 0.0);"},
      {"se", "from_software_point_roughness", "return from_software_roughness(gloss);"},
      {"e", "from_software_transmission_lobe", "return pow(clamp(towards_eye, 1e-30, 1.0), 16.0);"},
      {"s", "from_software_spot_factor",
          "return dot(normalize(position - light.position), light.axis) > 0.966 ? 1.0 : 0.0;"},
      {"g", "rage_specular_exponent", "return 3.0 * falloff;"},
      {"g", "rage_decode_normal", "return normalize(stored.xyz * 2.0 - 1.0);"},
      {"r", "anvil_alpha", "return max(roughness * roughness, 0.045);"},
  };
  return all;
}

std::string with_body(const Variant& variant) {
  std::string library = vulkan::committed_shaders(false);
  const std::string head = " " + variant.function + "(";
  std::size_t replaced = 0;
  for (std::size_t at = library.find(head); at != std::string::npos; at = library.find(head, at + 1)) {
    if (library.rfind('\n', at) != library.find_last_of("\n ", at - 1)) continue;  // a call, not the definition
    const std::size_t open = library.find('{', at) + 1;
    library.replace(open, library.find("\n}\n", open) - open, variant.body);
    ++replaced;
  }
  REQUIRE(replaced > 0);
  return library;
}

}  // namespace

TEMPLATE_TEST_CASE("No equivalent rewrite fails the check, and every planted fault does", "[corpus]", Sekiro, EldenRing,
    Gta5, RidersRepublic) {
  using G = TestType;
  const Scene<G> scene = with_spot_lights(random_scene<G>(test_extent(), 2, 4));
  const std::array frames{demo::render<G>(test_extent(), false).frame, random_frame<G>(test_extent(), 6, 0.1f)};
  const std::array loaded{as_loaded(frames[0]), as_loaded(frames[1])};
  std::size_t passed = 0, strictly = 0, caught = 0;
  for (const bool faulty : {false, true}) {
    for (const Variant& variant : faulty ? faults() : rewrites()) {
      if (!variant.games.contains(G::name[0])) continue;
      const vulkan::Spirv shader = vulkan::compile_lighting(with_body(variant), G::name, target_count<G>, false);
      std::size_t out = 0, strictly_out = 0;
      for (std::size_t f = 0; f < frames.size(); ++f) {
        const Image lit = light_on_gpu(shader, frames[f], scene, Format::rgba32_float);
        const CheckReport report = check<G>(loaded[f], scene, lit, {.device = gpu_device()});
        CAPTURE(variant.function, variant.body, report);
        if (!faulty) CHECK(report);
        out += report.out;
        if (!faulty) strictly_out += check<G>(loaded[f], scene, lit, {.device = gpu_device(), .strict = true}).out;
      }
      CAPTURE(variant.function, variant.body);
      if (faulty) CHECK(out > 0);
      passed += !faulty && out == 0 ? 1 : 0;
      strictly += !faulty && strictly_out == 0 ? 1 : 0;
      caught += faulty && out > 0 ? 1 : 0;
    }
  }
  std::cout << G::name << ": " << passed << " rewrites passed (" << strictly << " strictly too), " << caught
            << " faults caught\n";
}
