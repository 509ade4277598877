#include "common/random_scene.hpp"
#include "frame_oracle.hpp"
#include "support/catch.hpp"

using namespace gbuf;
using namespace gbuf::test;
using oracle::Errors;

namespace {

constexpr Extent extent{301, 45};

Image blank(Format format = Format::rgba32_float) { return {extent.width, extent.height, format}; }

bool same(const Image& a, const Image& b) {
  return std::equal(a.bytes().begin(), a.bytes().end(), b.bytes().begin(), b.bytes().end());
}

Image noise(Format format, std::uint64_t seed) {
  Image image = blank(format);
  Random random(seed);
  for (std::uint32_t i = 0; i < extent.width * extent.height; ++i)
    image.view().store(i % extent.width, i / extent.width, {random.uniform(), random.uniform(), random.uniform(), 1});
  return image;
}

template <class G>
Scene<G> full_scene(std::size_t point_lights) {
  Scene<G> scene = random_scene<G>(extent, 1, point_lights);
  if constexpr (std::is_same_v<Scene<G>, from_software::Scene>)
    scene.spot_lights = {
        {.position = {0, 3, 0}, .radius = 6, .axis = normalize(float3{0.2f, -1, 0.1f}), .cone_slope = 0.7f}};
  return scene;
}

template <class G>
Image lit_image(const GBuffer<G>& gbuffer, const Scene<G>& scene, const Options& options = {}) {
  Image lit = blank();
  REQUIRE(shade<G>(gbuffer, scene, lit, options));
  return lit;
}

/// A copy at an odd address, with padded rows that run bottom-up, and no byte to spare at either end.
struct Awkward {
  std::vector<std::byte> bytes;
  MutableImageView view;
  explicit Awkward(const ImageView& from)
      : bytes(1 + (from.row_bytes() + 7) * from.height - 7),
        view(MutableImageView(
            &bytes[1], from.width, from.height, from.format, static_cast<std::ptrdiff_t>(from.row_bytes() + 7))
                .flipped()) {
    for (std::uint32_t y = 0; y < from.height; ++y) std::memcpy(view.row(y), from.row(y), from.row_bytes());
  }
};

using oracle::V;

template <class G>
std::vector<V> blur_oracle(
    const GBuffer<G>& gbuffer, const Scene<G>& scene, const std::vector<V>& source, bool vertical) {
  std::vector<V> result = source;
  const double size = vertical ? extent.height : extent.width;
  for (std::uint32_t i = 0; i < source.size(); ++i) {
    const uint2 p{i % extent.width, i / extent.width};
    const bool sekiro = std::is_same_v<G, Sekiro>;
    const std::uint32_t index = sekiro ? gbuffer.targets[1].codes(p.x, p.y).w : gbuffer.targets[3].codes(p.x, p.y).y;
    const double strength = sekiro ? gbuffer.targets[2].load(p.x, p.y).w : gbuffer.targets[3].load(p.x, p.y).x;
    const double view_depth = oracle::light<G>(gbuffer, scene, p.x, p.y).view_depth;
    if ((gbuffer.depth.codes(p.x, p.y).y & (sekiro ? 0x8U : 0x28U)) != 8 || index >= scene.blur_profiles.size() ||
        view_depth == 0)
      continue;
    const auto texel = [&](double along) {
      const auto clamped = static_cast<std::uint32_t>(std::clamp(along, 0.0, size - 1));
      return source[vertical ? clamped * extent.width + p.x : p.y * extent.width + clamped];
    };
    result[i] = 0;
    for (const float4& tap : scene.blur_profiles[index].taps) {
      const double uv = ((vertical ? p.y : p.x) + 0.5) / size +
                        tap.w * scene.blur_profiles[index].width * strength / (3 * view_depth);
      result[i] = result[i] + V(tap) * oracle::mix(texel(std::floor(uv * size - 0.5)),
                                           texel(std::floor(uv * size - 0.5) + 1), oracle::frac(uv * size - 0.5));
    }
  }
  return result;
}

}  // namespace

TEMPLATE_TEST_CASE("A frame is lit as its oracle says, with the same bits on every path", "", Sekiro, EldenRing, Gta5,
    RidersRepublic) {
  using G = TestType;
  const Frame<G> frame = GENERATE(true, false) ? demo::render<G>(extent, false).frame
                                               : random_frame<G>(extent, 2, 0.2f, Format::d24_unorm_s8);
  const std::array planes{noise(Format::r8_unorm, 1), noise(Format::r32_float, 2), noise(Format::rg11b10_float, 3),
      noise(Format::rgb32_float, 4)};
  const GBuffer<G> gbuffer = GENERATE(true, false) ? frame.view()
                                                   : GBuffer<G>{frame.view().targets, frame.depth, planes[0], planes[1],
                                                         planes[2], planes[3]};
  const Scene<G> scene = full_scene<G>(37);
  Image lit = blank();
  Image diffuse = blank();
  Image specular = blank();
  REQUIRE(shade<G>(gbuffer, scene, LitImages{lit, diffuse, specular}, {.path = Path::scalar}));
  std::vector<oracle::Lit> expected;
  for (std::uint32_t i = 0; i < extent.width * extent.height; ++i)
    expected.push_back(oracle::light<G>(gbuffer, scene, i % extent.width, i / extent.width));
  CHECK(Errors(lit, [&](auto x, auto y) { return expected[y * extent.width + x].colour(); }));
  CHECK(Errors(diffuse, [&](auto x, auto y) { return expected[y * extent.width + x].diffuse; }));
  CHECK(Errors(specular, [&](auto x, auto y) { return expected[y * extent.width + x].specular; }));
  for (const Path path : supported_paths()) {
    CAPTURE(name_of(path));
    CHECK(same(lit_image(gbuffer, scene, {.path = path}), lit));
  }
}

TEST_CASE("Culling 256 lights changes no bit of what a single pixel gets") {
  const Frame<EldenRing> frame = demo::render<EldenRing>(extent, false).frame;
  const auto scene = full_scene<EldenRing>(256);
  const Image lit = lit_image<EldenRing>(frame, scene);
  std::vector<Surface<EldenRing>> surfaces(std::size_t{extent.width} * extent.height);
  REQUIRE(decode<EldenRing>(frame, interleaved(surfaces)));
  for (std::uint32_t i = 0; i < surfaces.size(); i += 7) {
    const uint2 p{i % extent.width, i / extent.width};
    const float2 clip = camera::clip_position(p, uint2{extent.width, extent.height});
    const float3 position =
        camera::unproject(scene.camera.clip_to_world, clip, frame.depth.view().load(p.x, p.y).x).xyz();
    REQUIRE(lit.view().load(p.x, p.y).xyz() == shade<EldenRing>(scene, surfaces[i], position));
  }
}

TEST_CASE("Pitch, alignment, row ranges, threads and the output format change nothing") {
  const Frame<Sekiro> frame = random_frame<Sekiro>(extent, 3, 0.1f, Format::d32_float_s8);
  const auto scene = full_scene<Sekiro>(4);
  const Image expected = lit_image<Sekiro>(frame, scene);
  std::vector<Awkward> copies;
  copies.reserve(6);
  GBuffer<Sekiro> awkward;
  for (std::size_t t = 0; t < 5; ++t) awkward.targets[t] = copies.emplace_back(frame.targets[t]).view;
  awkward.depth = copies.emplace_back(frame.depth).view;
  const Path path = GENERATE(from_range(supported_paths()));
  const Format format = GENERATE(Format::rgba32_float, Format::rg11b10_float, Format::rgba16_float);
  const Image empty = blank(format);
  const Awkward lit(empty);
  Image converted = blank(format);
  REQUIRE(convert(expected, converted));
  REQUIRE(shade<Sekiro>(awkward, scene, lit.view, {.path = path, .rows = {7, 8}}));
  CHECK(lit.view.codes(0, 6) == uint4{});
  CHECK(lit.view.codes(0, 8) == uint4{});
  REQUIRE(shade<Sekiro>(awkward, scene, lit.view, {.path = path, .rows = {0, 7}}));
  REQUIRE(shade<Sekiro>(awkward, scene, lit.view, {.path = path, .threads = 3, .rows = {8}}));
  CHECK(lit.bytes == Awkward(converted).bytes);
}

TEST_CASE("Threads share a frame without changing it") {
  constexpr Extent large{700, 300};
  const Frame<Gta5> frame = random_frame<Gta5>(large, 4);
  std::array<Image, 2> lit{
      Image(large.width, large.height, Format::rgba16_float), Image(large.width, large.height, Format::rgba16_float)};
  for (const unsigned i : {0U, 1U})
    REQUIRE(shade<Gta5>(frame, demo::scene<Gta5>(large, 1, 0), lit[i], {.threads = 1 + 3 * i}));
  CHECK(same(lit[0], lit[1]));
}

TEST_CASE("Any size works, down to nothing") {
  for (const Extent size : {Extent{0, 0}, Extent{1, 1}, Extent{15, 2}, Extent{16, 1}, Extent{17, 3}, Extent{1, 40}}) {
    const Frame<Gta5> frame = random_frame<Gta5>(size, 5);
    const auto scene = demo::scene<Gta5>({1, 1}, 2, 4);
    Image lit(size.width, size.height, Format::rgba32_float);
    REQUIRE(shade<Gta5>(frame, scene, lit));
    if (size.width > 0)
      CHECK(Errors(lit, [&](auto x, auto y) { return oracle::light<Gta5>(frame, scene, x, y).colour(); }).worst < 1e-3);
  }
}

TEST_CASE("Runs of one light set, and registers of several, are lit like single pixels") {
  Frame<Sekiro> frame = random_frame<Sekiro>(extent, 9);
  std::vector<Surface<Sekiro>> surfaces(std::size_t{extent.width} * extent.height);
  REQUIRE(decode<Sekiro>(frame, interleaved(surfaces)));
  Random random(10);
  for (std::uint32_t i = 0, set = 0; i < surfaces.size(); ++i) {
    if (random.bits() % 40 == 0) set = random.bits() % 6;
    surfaces[i].light_set = set;
  }
  REQUIRE(encode<Sekiro>(interleaved(surfaces), frame));
  REQUIRE(decode<Sekiro>(frame, interleaved(surfaces)));
  auto scene = full_scene<Sekiro>(3);
  scene.light_sets.emplace_back();  // set 4 is empty, and set 5 missing
  Image lit = blank();
  REQUIRE(shade<Sekiro>(frame, scene, lit, {.path = GENERATE(from_range(supported_paths()))}));
  std::size_t different = 0;
  for (std::uint32_t i = 0; i < surfaces.size(); ++i) {
    const uint2 p{i % extent.width, i / extent.width};
    const float2 clip = camera::clip_position(p, uint2{extent.width, extent.height});
    const float3 position =
        camera::unproject(scene.camera.clip_to_world, clip, frame.depth.view().load(p.x, p.y).x).xyz();
    different += lit.view().load(p.x, p.y).xyz() == shade<Sekiro>(scene, surfaces[i], position) ? 0U : 1U;
  }
  CHECK(different == 0);
}

TEST_CASE("Pixels whose light set is missing are counted, background aside") {
  const Frame<EldenRing> frame = random_frame<EldenRing>(extent, 6, 0.3f);
  auto scene = full_scene<EldenRing>(0);
  scene.light_sets.resize(GENERATE(0U, 2U));
  std::size_t expected = 0;
  for (std::uint32_t i = 0; i < extent.width * extent.height; ++i) {
    const uint2 p{i % extent.width, i / extent.width};
    expected += frame.depth.view().load(p.x, p.y).x != 0 &&
                        frame.targets[2].view().codes(p.x, p.y).w >= scene.light_sets.size()
                    ? 1U
                    : 0U;
  }
  Image lit = blank();
  Image glow = blank();
  const Path path = GENERATE(from_range(supported_paths()));
  const ShadeReport report = *shade<EldenRing>(frame, scene, LitImages{.lit = lit, .glow = glow}, {.path = path});
  CHECK((report.path == path && report.pixels_without_light_set == expected));
  CHECK(Errors(lit, [&](auto x, auto y) { return oracle::light<EldenRing>(frame, scene, x, y).colour(); }));
  CHECK(Errors(glow, [&](auto x, auto y) {
    return oracle::light<EldenRing>(frame, scene, x, y).emission * frame.targets[4].view().load(x, y).w;
  }));
}

TEST_CASE("Any bytes light to a value that is not negative or NaN, the same on every path") {
  Frame<EldenRing> frame(extent.width, extent.height);
  Random random(7);
  for (const MutableImageView image :
      {frame.targets[0].view(), frame.targets[1].view(), frame.targets[4].view(), frame.depth.view()}) {
    for (std::size_t i = 0; i < image.row_bytes() * image.height; ++i)
      image.data[i] = static_cast<std::byte>(random.bits());
  }
  const Image lit = lit_image<EldenRing>(frame, full_scene<EldenRing>(9), {.path = Path::scalar});
  std::size_t bad = 0;
  for (std::uint32_t i = 0; i < extent.width * extent.height; ++i) {
    const float4 texel = lit.view().load(i % extent.width, i / extent.width);
    bad += texel.x >= 0 && texel.y >= 0 && texel.z >= 0 ? 0U : 1U;
  }
  CHECK(bad == 0);
  for (const Path path : supported_paths())
    CHECK(same(lit_image<EldenRing>(frame, full_scene<EldenRing>(9), {.path = path}), lit));
}

TEST_CASE("A direction need not have unit length, and a bad scene or image is an error that names it") {
  const Frame<EldenRing> frame = random_frame<EldenRing>(extent, 8);
  auto scene = demo::scene<EldenRing>(extent, 1, 1);
  scene.light_sets[0][0].direction = {0, 1, 0};
  Image lit = lit_image<EldenRing>(frame, scene);
  const Surface<EldenRing> floor{.normal = {0, 1, 0}, .albedo = {1, 1, 1}};
  const float3 single = shade<EldenRing>(scene, floor, float3{});
  scene.light_sets[0][0].direction = {0, 5, 0};
  CHECK(shade<EldenRing>(scene, floor, float3{}) == single);
  CHECK(same(lit_image<EldenRing>(frame, scene), lit));

  const auto error_with = [&](const auto& spoil) {
    auto spoilt = scene;
    GBuffer<EldenRing> views = frame;
    spoil(spoilt, views);
    return message_of(shade<EldenRing>(views, spoilt, lit));
  };
  const Image small(3, 3, Format::r8_unorm);
  CHECK(error_with([](auto& s, auto&) { s.light_sets[1][0].direction = {}; }) ==
        "light_sets[1][0].direction: has no length");
  CHECK(error_with([](auto& s, auto&) { s.light_sets[2].resize(5); }) == "light_sets[2]: has more than 4 lights");
  CHECK(error_with([](auto& s, auto&) { s.point_lights[0].radius = 0; }) == "point_lights[0].radius: must be above 0");
  CHECK(error_with([](auto& s, auto&) { s.ambient.y = from_bits(0x7FC00000); }) == "ambient: is not finite");
  CHECK(error_with([](auto&, auto& g) { g.depth = {}; }) == "depth: is missing");
  CHECK(error_with([&](auto&, auto& g) { g.ssao = small; }) == "ssao: is 3x3, but the frame is 301x45");
  CHECK(error_with([](auto&, auto& g) { g.targets[3] = {}; }) == "no error");
  CHECK_THAT(error_with([](auto& s, auto&) { s.camera = {}; }), contains("camera.clip_to_world"));
  CHECK_THAT(error_with([](auto&, auto& g) { g.depth = g.targets[1]; }),
      contains("depth: is R8G8B8A8_UNORM, a colour format"));
  CHECK_THAT(error_with([](auto&, auto& g) { g.targets[1].pitch = 8; }), contains("rt1: has a pitch of 8 bytes"));
  CHECK_THAT(error_with([](auto&, auto& g) { g.targets[2].format = static_cast<Format>(71); }),
      contains("rt2: has DXGI format 71"));
  CHECK_THAT(error_with([](auto& s, auto&) { s.blur_profiles.resize(1); }),
      contains("depth: is D32_FLOAT, which has no stencil"));
  CHECK_THAT(
      message_of(shade<EldenRing>(frame, scene, lit, {.path = best_path() == Path::neon ? Path::avx2 : Path::neon})),
      contains("path: this CPU cannot run"));
}

TEMPLATE_TEST_CASE("The subsurface blur equals its oracle, with the same bits on every path", "", Sekiro, EldenRing) {
  using G = TestType;
  const Frame<G> frame = GENERATE(true, false) ? demo::render<G>(extent, false, Format::d32_float_s8).frame
                                               : random_frame<G>(extent, 9, 0.1f, Format::d24_unorm_s8);
  auto scene = demo::scene<G>(extent, 2, 0);
  Image sharp = blank();
  REQUIRE(shade<G>(frame, scene, LitImages{.diffuse = sharp}));
  for (std::uint32_t i = 0; i < 200; ++i)
    scene.blur_profiles.push_back(from_software::make_blur_profile(0.6f + 0.002f * static_cast<float>(i)));

  std::vector<V> expected;
  for (std::uint32_t i = 0; i < extent.width * extent.height; ++i)
    expected.push_back(oracle::light<G>(frame, scene, i % extent.width, i / extent.width).diffuse);
  expected = blur_oracle<G>(frame, scene, blur_oracle<G>(frame, scene, expected, false), true);
  Image lit = blank();
  Image diffuse = blank();
  REQUIRE(shade<G>(frame, scene, LitImages{lit, diffuse}, {.path = Path::scalar}));
  CHECK(!same(diffuse, sharp));
  CHECK(Errors(diffuse, [&](auto x, auto y) { return expected[y * extent.width + x]; }));
  CHECK(Errors(lit, [&](auto x, auto y) {
    oracle::Lit pixel = oracle::light<G>(frame, scene, x, y);
    pixel.diffuse = expected[y * extent.width + x];
    return pixel.colour();
  }));
  for (const Path path : supported_paths()) {
    Image halves = blank();
    for (const Rows rows : {Rows{0, 30}, Rows{30}})
      REQUIRE(shade<G>(frame, scene, halves, {.path = path, .rows = rows}));
    CHECK(same(halves, lit));
  }
  REQUIRE(subsurface_blur<G>(frame, scene, sharp, sharp));
  CHECK(same(sharp, diffuse));
}

TEST_CASE("A frame of several bands blurs to the same bits as its strips, on any number of threads") {
  constexpr Extent tall{301, 700};
  const Frame<Sekiro> frame = random_frame<Sekiro>(tall, 10, 0.1f, Format::d24_unorm_s8);
  auto scene = demo::scene<Sekiro>(tall, 1, 0);
  const auto tall_image = [&] { return Image(tall.width, tall.height, Format::rgba32_float); };
  Image sharp = tall_image(), strips = tall_image();
  const std::size_t missing = shade<Sekiro>(frame, scene, LitImages{.diffuse = sharp})->pixels_without_light_set;
  scene.blur_profiles.assign(256, from_software::make_blur_profile(0.1f));
  for (std::uint32_t y = 0; y < tall.height; y += 100)
    REQUIRE(shade<Sekiro>(frame, scene, LitImages{.diffuse = strips}, {.rows = {y, y + 100}}));
  CHECK(!same(strips, sharp));
  for (const unsigned threads : {1U, 2U, 5U}) {
    Image whole = tall_image(), alone = sharp;
    CHECK(shade<Sekiro>(frame, scene, LitImages{.diffuse = whole}, {.threads = threads})->pixels_without_light_set ==
          missing);
    REQUIRE(subsurface_blur<Sekiro>(frame, scene, alone, alone, {.threads = threads}));
    CHECK(same(whole, strips));
    CHECK(same(alone, strips));
  }
}
