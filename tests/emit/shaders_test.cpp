#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/shader_instances.hpp"
#include "games/lantern.hpp"
#include "support/catch.hpp"

using namespace gbuf;

TEST_CASE("The committed shaders are current; `tools/dev docs` rewrites them") {
  const std::filesystem::path folder = GBUF_SOURCE_DIR "/include/gbuf/shaders";
  std::ptrdiff_t count = 0;
  for (const Language language : {Language::hlsl, Language::glsl}) {
    for (const ShaderFile& file : shader_files(language)) {
      std::ostringstream committed;
      committed << std::ifstream(folder / file.name).rdbuf();
      const bool current = committed.str() == file.text;
      CAPTURE(file.name);
      CHECK(current);
      ++count;
    }
  }
  CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == count);
}

TEST_CASE("A formula prints with its names, its brackets and exact constants") {
  constexpr auto tint = formula("mine::tint(colour, share)", Evidence::assumed, "One line.\n#error \\",
      []<Real T>(const Vec3<T>& colour, const T& share) -> Vec3<T> {
        const T rest = named("half", 1.0f - (share - 1.0f / 3.0f));
        return saturate(lerp(0.5f, colour, -(rest * rest))) / (rest * brdf::half_lambert(share));
      });
  CHECK(emit::FunctionPrinter::print(emit::trace(tint), Language::glsl) == R"(// One line. #error   [assumed]
vec3 mine_tint(vec3 colour, float share) {
  float half_ = 1.0 - (share - 0.33333334);
  return clamp(mix(vec3(0.5), colour, -(half_ * half_)), 0.0, 1.0) / (half_ * brdf_half_lambert(share));
}
)");
}

TEST_CASE("A user's game gets shaders too") {
  emit::ShaderLibrary library(Language::hlsl);
  library.add_game<Lantern>();
  CHECK_THAT(library.source({"lanturn"}), contains("#error"));
  CHECK_THAT(library.source({"lantern"}), contains("LanternTargets lantern_encode(LanternSurface surface) {") &&
                                              contains("result.normal = codec_decode_octahedral_10(targets.rt1.xy);") &&
                                              contains("float2 codec_to_octahedral(float3 normal, float radius) {"));
}
