// Each normal codec through its real target format.
#include <gbuf/games/normal_target.hpp>
#include <gbuf/verify/vectors.hpp>
#include <iostream>
#include <numeric>

#include "support/catch.hpp"
#include "support/oracle.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

struct Codec {
  std::string name;
  double mean, worst;  ///< In degrees, as the codec's doc comment states them.
  uint4 zero;          ///< The codes of the zero vector.
  Format format;
  uint4 (*encode)(const float3&);
  float3 (*decode)(const uint4&);
  [[nodiscard]] double error(const float3& normal) const {
    return oracle::degrees_between(normal, decode(encode(normal)));
  }
};

template <class G, std::size_t Target = 0>
Codec codec_of(const char* name, double mean, double worst, uint4 zero) {
  return {name, mean, worst, zero, G::formats[Target],
      [](const float3& normal) { return encode<G>({.normal = normal})[Target]; },
      [](const uint4& codes) {
        Texels<G> texels{};
        texels[Target] = codes;
        return decode<G>(texels).normal;
      }};
}

std::vector<Codec> codecs() {
  return {
      codec_of<EldenRing>("from_software", 0.084, 0.20, {512, 512, 512, 0}),
      codec_of<Gta5, 1>("rage plain", 0.17, 0.88, {128, 128, 128, 0}),
      codec_of<Gta5Twiddled, 1>("rage twiddle", 0.185, 0.44, {128, 128, 128, 0}),
      codec_of<RidersRepublic, 1>("anvil", 0.119, 0.28, {255, 255, 9, 0}),
      codec_of<NormalTarget<Format::rg8_unorm, codec::octahedral<8>>>("octahedral 8", 0.337, 0.96, {127, 127, 0, 0}),
      codec_of<NormalTarget<Format::rgb10a2_unorm, codec::octahedral<10>>>(
          "octahedral 10", 0.0837, 0.24, {511, 511, 0, 0}),
      codec_of<NormalTarget<Format::rg16_unorm, codec::octahedral<16>>>(
          "octahedral 16", 0.00131, 0.0038, {32767, 32767, 0, 0}),
      codec_of<NormalTarget<Format::rgba8_unorm, codec::hemi_octahedral<8>>>(
          "hemi-octahedral 8", 0.24, 0.56, {127, 127, 255, 0}),
      codec_of<NormalTarget<Format::rgb10a2_unorm, codec::hemi_octahedral<10>>>(
          "hemi-octahedral 10", 0.0596, 0.14, {511, 511, 1023, 0}),
      codec_of<NormalTarget<Format::rgba16_unorm, codec::hemi_octahedral<16>>>(
          "hemi-octahedral 16", 0.00093, 0.0022, {32767, 32767, 65535, 0}),
      codec_of<NormalTarget<Format::rgb10a2_unorm, codec::cube_face>>("cube face", 0.0478, 0.14, {511, 511, 510, 2}),
  };
}

/// Of `count` seeded directions, in rising order.
std::vector<double> sorted_errors(const Codec& codec, std::size_t count) {
  Random random(1);
  std::vector<double> errors(count);
  for (double& error : errors) error = codec.error(random.unit_vector());
  std::sort(errors.begin(), errors.end());
  return errors;
}

double mean_of(const std::vector<double>& errors) {
  return std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
}

}  // namespace

TEST_CASE("Each normal codec has its stated mean and worst error") {
  for (const Codec& codec : codecs()) {
    const std::vector<double> errors = sorted_errors(codec, 200000);
    CAPTURE(codec.name, mean_of(errors), errors.back());
    CHECK(within(mean_of(errors) / codec.mean, 1, 0.015));
    CHECK((errors.back() < codec.worst && errors.back() > 0.8 * codec.worst));
  }
}

TEST_CASE("Poles, signed zeros and the octahedral seam stay within that error") {
  for (const Codec& codec : codecs()) {
    CAPTURE(codec.name);
    for (const float a : {0.0f, -0.0f, 0.001f, -0.001f}) {
      for (const float3& normal : {float3{a, 0, -1}, float3{a, -0.0f, -1}, float3{a, a, 1}, float3{a, 0.6f, -0.8f},
               float3{-0.6f, a, -0.8f}, float3{1, 0, a}, float3{0.6f, -0.8f, a}})
        CHECK(codec.error(normal) < codec.worst);
    }
    if (codec.name.contains("octahedral") || codec.name == "anvil")
      CHECK(codec.decode(codec.encode({-0.0f, 0, -1})) == float3{0, 0, -1});
  }
}

TEST_CASE("The zero vector has its documented code, and any code decodes to a finite vector") {
  for (const Codec& codec : codecs()) {
    CAPTURE(codec.name);
    CHECK(codec.encode({0, 0, 0}) == codec.zero);
    Random random(2);
    std::size_t bad = 0;
    for (std::uint32_t i = 0; i < 100000; ++i) {  // half of them near the middle, where a length could vanish
      const auto code = [&](std::uint32_t middle) {
        return i % 2 == 0 ? random.bits() : middle + random.bits() % 4 - 2;
      };
      const float3 normal = codec.decode({code(codec.zero.x), code(codec.zero.y), code(codec.zero.z), random.bits()});
      bad += dot(normal, normal) > 0.99f && dot(normal, normal) < 2.01f ? 0U : 1U;
    }
    CHECK(bad == 0);
  }
}

TEST_CASE("Anvil's decode equals its oracle on every code") {
  std::size_t wrong = 0;
  for (std::uint32_t code = 0; code < 1U << 24U; ++code) {
    const Vec3<std::uint32_t> bytes{code & 255U, (code >> 8U) & 255U, code >> 16U};
    const float3 stored{Unorm<8>::load(bytes.x), Unorm<8>::load(bytes.y), Unorm<8>::load(bytes.z)};
    const oracle::V difference = oracle::anvil::decode_normal(
                                     static_cast<int>(bytes.x), static_cast<int>(bytes.y), static_cast<int>(bytes.z)) -
                                 anvil::decode_normal(stored);
    wrong += dot(difference, difference) < 1e-13 && anvil::decode_class(stored.z) == bytes.z / 8 ? 0U : 1U;
  }
  CHECK(wrong == 0);
}

TEST_CASE("A cube face keeps its payload, on both sides") {
  for (std::uint32_t step = 0; step <= 100; ++step) {
    const float payload = static_cast<float>(step) / 100;
    const float3 normal{0, step % 2 == 0 ? 1.0f : -1.0f, 0};
    const float4 loaded = load_texel(
        Format::rgb10a2_unorm, store_texel(Format::rgb10a2_unorm, codec::encode_cube_face(normal, payload)));
    CHECK(within(codec::decode_cube_face_payload(loaded), payload, 1.0 / 1000));
    CHECK(dot(codec::decode_cube_face(loaded), normal) > 0.9999f);
  }
}

// The data behind the error table and plot in the docs: each codec's mean, then its percentiles from 0 to 100.
TEST_CASE("Each normal codec keeps its worst error over 16 million directions", "[.errors]") {
  for (const Codec& codec : codecs()) {
    const std::vector<double> errors = sorted_errors(codec, 1U << 24U);
    std::cout << codec.name << '\t' << name_of(codec.format) << '\t' << mean_of(errors);
    for (std::size_t percent = 0; percent <= 100; ++percent)
      std::cout << '\t' << errors[(errors.size() - 1) * percent / 100];
    std::cout << '\n';
    CHECK(errors.back() < codec.worst);
  }
}
