#include "common/random_scene.hpp"
#include "games/lantern.hpp"
#include "support/catch.hpp"
#include "support/texels.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

constexpr Extent strip{555, 3};  // a long run, a short one, and a tail
constexpr std::uint32_t pixels = strip.width * strip.height;

template <class Holds>
std::uint32_t count_failing(const Holds& holds) {
  std::uint32_t failing = 0;
  for (std::uint32_t i = 0; i < pixels; ++i) failing += holds(i) ? 0U : 1U;
  return failing;
}

}  // namespace

static_assert(decode<Lantern>(encode<Lantern>({.material = 7, .normal = {0, 1, 0}})).normal == float3{0, 1, 0});

TEMPLATE_TEST_CASE("A frame encodes and decodes like its pixels, on every path and device", "", Sekiro, EldenRing, Gta5,
    RidersRepublic, Skate, ForzaHorizon6, Lantern) {
  using G = TestType;
  const std::vector<Surface<G>> surfaces = random_surfaces<G>(pixels, 1);
  const Options options{
      .device = GENERATE(Device::d3d, Device::nvidia), .path = GENERATE(from_range(supported_paths()))};
  const bool nvidia = options.device == Device::nvidia;
  Frame<G> frame(strip.width, strip.height);
  REQUIRE(encode<G>(interleaved(surfaces), frame, options));
  CHECK(count_failing([&](std::uint32_t i) {
    return texels_at(frame, i) == (nvidia ? encode<G, Nvidia>(surfaces[i]) : encode<G>(surfaces[i]));
  }) == 0);
  std::vector<Surface<G>> decoded(pixels);
  REQUIRE(decode<G>(frame, interleaved(decoded), options));
  CHECK(count_failing([&](std::uint32_t i) {
    return same_bits(decoded[i], nvidia ? decode<G, Nvidia>(texels_at(frame, i)) : decode<G>(texels_at(frame, i)));
  }) == 0);
}

TEST_CASE("A subset needs only its own targets, and planes may be planar, interleaved or constant") {
  const Frame<EldenRing> frame = random_frame<EldenRing>(strip, 2);
  const Options options{.path = GENERATE(from_range(supported_paths()))};
  std::vector<float3> normals(pixels);
  std::vector<float> red(pixels);
  std::vector<std::uint32_t> sets(pixels);
  const GBuffer<EldenRing> two{.targets = {frame.targets[0], {}, frame.targets[2]}};
  REQUIRE(
      decode<EldenRing>(two, {.normal = interleaved(normals), .albedo = {red, {}, {}}, .light_set = sets}, options));
  CHECK(count_failing([&](std::uint32_t i) {
    const auto expected = decode<EldenRing>(texels_at(frame, i));
    return normals[i] == expected.normal && red[i] == expected.albedo.x && sets[i] == expected.light_set;
  }) == 0);

  Frame<EldenRing> rewritten = frame;
  REQUIRE(encode<EldenRing>({.metallic = 1.0f, .gloss = red}, {{{}, rewritten.targets[1]}}, options));
  CHECK(count_failing([&](std::uint32_t i) {
    auto expected = texels_at(frame, i);
    expected[1] = encode<EldenRing>({.metallic = 1, .gloss = red[i]})[1];
    return texels_at(rewritten, i) == expected;
  }) == 0);
}

TEST_CASE("A modded target format gives the same surfaces") {
  Frame<Gta5> frame = random_frame<Gta5>(strip, 3);
  std::vector<Surface<Gta5>> expected(pixels);
  REQUIRE(decode<Gta5>(frame, interleaved(expected)));
  for (std::size_t t = 0; t < 5; ++t) {
    Image modded(strip.width, strip.height, t % 2 == 0 ? Format::rgba32_float : Format::bgra8_unorm);
    REQUIRE(convert(frame.targets[t], modded));
    frame.targets[t] = modded;
  }
  std::vector<Surface<Gta5>> actual(pixels);
  REQUIRE(decode<Gta5>(frame, interleaved(actual), {.path = GENERATE(from_range(supported_paths()))}));
  CHECK(count_failing([&](std::uint32_t i) { return same_bits(actual[i], expected[i]); }) == 0);
}

TEST_CASE("Channels that a modded target adds are written as zero, and kept under a decal") {
  Image wide(strip.width, strip.height, Format::rgba8_unorm);
  REQUIRE(store_texels(Vec4<Plane>{1, 1, 1, 1}, wide));
  REQUIRE(blend_decal<EldenRing>({{{}, {}, {}, wide}}, {}, 1.0f));
  CHECK(wide.view().codes(554, 2) == uint4{0, 0, 255, 255});
  REQUIRE(encode<EldenRing>({.sss_strength = 1.0f}, {{{}, {}, {}, wide}}));
  CHECK(count_failing([&](std::uint32_t i) {
    return wide.view().codes(i % strip.width, i / strip.width) == uint4{255, 0, 0, 0};
  }) == 0);
}

TEST_CASE("A range must fit the frame exactly, or its pitch") {
  const Frame<EldenRing> frame(2, 2);
  std::vector<float3> normals(4);
  CHECK_THAT(message_of(decode<EldenRing>(frame, {.normal = interleaved(normals, 32)})),
      contains("has 4 elements, but 2x2 takes 5"));
  normals.resize(5);
  CHECK(decode<EldenRing>(frame, {.normal = interleaved(normals, 32)}));
  CHECK_THAT(message_of(decode<EldenRing>(frame, {.normal = interleaved(normals)})),
      contains("has 5 elements, but 2x2 takes 4"));
}

TEST_CASE("A decal over a frame blends like its pixels") {
  const Frame<EldenRing> before = random_frame<EldenRing>(strip, 4);
  const auto decal = random_surfaces<EldenRing>(pixels, 5);
  std::vector<float> coverage(pixels);
  Random random(6);
  for (float& share : coverage) share = random.uniform();
  Frame<EldenRing> after = before;
  REQUIRE(
      blend_decal<EldenRing>(after, interleaved(decal), coverage, {.path = GENERATE(from_range(supported_paths()))}));
  CHECK(count_failing([&](std::uint32_t i) {
    return texels_at(after, i) == blend_decal<EldenRing>(texels_at(before, i), decal[i], coverage[i]);
  }) == 0);
}

TEST_CASE("Bad planes and targets are errors that name them, and nothing is written") {
  Frame<EldenRing> frame = random_frame<EldenRing>(strip, 7);
  std::vector<float> gloss(pixels, -1);
  std::vector<float> few(pixels - 1);
  std::vector<float> none;
  CHECK(message_of(decode<EldenRing>(frame, {.metallic = few, .gloss = gloss})) ==
        "metallic: has 1664 elements, but 555x3 takes 1665");
  CHECK_THAT(
      message_of(decode<EldenRing>(frame, {.metallic = none, .gloss = gloss})), contains("metallic: has 0 elements"));
  CHECK_THAT(message_of(decode<EldenRing>(frame, {.gloss = std::as_const(gloss)})),
      contains("gloss: is an output, but its memory is const"));
  CHECK_THAT(message_of(decode<EldenRing>(frame, {})), contains("no property has memory"));
  CHECK_THAT(message_of(decode<EldenRing>(frame, {.gloss = gloss}, {.rows = {2, 4}})), contains("rows: 2 to 4"));
  CHECK(message_of(decode<EldenRing>({.targets = {frame.targets[0]}}, {.gloss = gloss})) == "rt1: is missing");
  frame.targets[1] = Image(strip.width, strip.height, Format::rg11b10_float);
  CHECK_THAT(message_of(decode<EldenRing>(frame, {.gloss = gloss})),
      contains("rt1: is R11G11B10_FLOAT, which lacks the A channel that holds occlusion"));
  frame.targets[0] = Image(4, 4, Format::rgb10a2_unorm);
  CHECK(message_of(encode<EldenRing>({}, frame)) == "rt0: is 4x4, but the frame is 555x3");
  CHECK(gloss == std::vector<float>(pixels, -1));
}

TEST_CASE("Elden Ring to Sekiro and back keeps every other lane, and reports what reflectance lost") {
  const Frame<EldenRing> start = random_frame<EldenRing>(strip, 8);
  const Options options{.path = GENERATE(from_range(supported_paths()))};
  Frame<Sekiro> middle(strip.width, strip.height);
  Frame<EldenRing> end(strip.width, strip.height);
  const ConversionLoss there = *convert<EldenRing, Sekiro>(start, middle, options);
  const ConversionLoss back = *convert<Sekiro, EldenRing>(middle, end, options);
  CHECK((there.pixels == 0 && there.diffuse_albedo <= 0.5001f / 255 && there.f0 <= 1.0001f / 255));
  CHECK(back.diffuse_albedo > 0);
  CHECK(count_failing([&](std::uint32_t i) {
    auto expected = texels_at(start, i);
    const auto actual = texels_at(end, i);
    expected[1].x = actual[1].x;
    expected[2] = {actual[2].x, actual[2].y, actual[2].z, expected[2].w};
    return actual == expected;
  }) == 0);

  REQUIRE(encode<Sekiro>({.albedo = {0.8f, 0.0f, 0.0f}, .f0 = {0.0f, 0.0f, 0.64f}}, middle));
  const ConversionLoss hue = *convert<Sekiro, EldenRing>(middle, end, options);
  const auto kept = conversion::to_sekiro(decode<EldenRing>(texels_at(end, 0)));
  CHECK(hue.pixels == pixels);
  CHECK(within(hue.f0, 0.64 - kept.f0.z, 1e-6));
}
