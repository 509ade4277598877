// Frame loops hand some codecs their codes, where a single pixel goes through floats. The two must agree on anything.
#include <gbuf/games/normal_target.hpp>

#include "common/instances.hpp"
#include "support/catch.hpp"
#include "support/texels.hpp"

using namespace gbuf;
using namespace gbuf::test;

namespace {

using Octahedral16 = NormalTarget<Format::rg16_unorm, codec::octahedral<16>>;
using Hemi10 = NormalTarget<Format::rgb10a2_unorm, codec::hemi_octahedral<10>>;

template <class G>
Surface<G> wild_surface(Random& random) {
  constexpr std::array specials{0U, 0x80000000U, 0x3F800000U, 0xBF800000U, 0x7F800000U, 0x7FC00000U, 255U, 256U};
  Surface<G> surface{};
  for_each_leaf(
      [&]<class Leaf>(Leaf& leaf) {
        const std::uint32_t kind = random.bits() % 8;
        const std::uint32_t usual = std::is_integral_v<Leaf> ? random.bits() % 6 : bits(random.uniform(-1, 1));
        leaf = GBUF_BIT_CAST(Leaf, kind == 0 ? specials[random.bits() % 8] : kind == 1 ? random.bits() : usual);
      },
      surface);
  return surface;
}

/// It inherits the octahedral codec's way with codes, which is wrong for it.
struct YUp : codec::Octahedral<8> {
  template <class T>
  [[nodiscard]] GBUF_INLINE constexpr Vec2<T> encode(const Vec3<T>& n) const {
    return codec::encode_octahedral<8>(Vec3<T>{n.x, n.z, n.y});
  }
};
constexpr YUp y_up{codec::octahedral<8>};

}  // namespace

static_assert(kernel::raw_channels<NormalTarget<Format::rg8_unorm, y_up>, 0> == 0);
static_assert(kernel::raw_channels<RidersRepublic, 1> == 0b0111 && kernel::raw_channels<EldenRing, 2> == 0b1000);
static_assert(kernel::raw_channels<NormalTarget<Format::rgba16_unorm, codec::octahedral<8>>, 0> == 0b1100);
static_assert(encode<EldenRing>({.light_set = ~0U})[2].w == 255);

TEMPLATE_TEST_CASE("Any surface and any bytes give a frame what they give a pixel", "", Octahedral16, Hemi10,
    RidersRepublic, EldenRing) {
  using G = TestType;
  const std::uint32_t count = GENERATE(1U, 63U, 64U, 4096U, 4199U);  // a tail, whole steps, and both
  const Options options{
      .device = GENERATE(Device::d3d, Device::nvidia), .path = GENERATE(from_range(supported_paths()))};
  const bool nvidia = options.device == Device::nvidia;
  Random random(count);
  std::vector<Surface<G>> surfaces(count);
  for (Surface<G>& surface : surfaces) surface = wild_surface<G>(random);
  Frame<G> frame(count, 1);
  REQUIRE(encode<G>(interleaved(surfaces), frame, options));
  std::size_t different = 0;
  for (std::uint32_t x = 0; x < count; ++x) {
    different += texels_at(frame, x) == (nvidia ? encode<G, Nvidia>(surfaces[x]) : encode<G>(surfaces[x])) ? 0U : 1U;
    for (Image& target : frame.targets) target.view().set_codes(x, 0, make_vec<4>([&](auto) { return random.bits(); }));
  }
  REQUIRE(decode<G>(frame, interleaved(surfaces), options));
  for (std::uint32_t x = 0; x < count; ++x) {
    const Texels<G> texels = texels_at(frame, x);
    different += same_bits(surfaces[x], nvidia ? decode<G, Nvidia>(texels) : decode<G>(texels)) ? 0U : 1U;
  }
  CHECK(different == 0);
}

TEMPLATE_TEST_CASE(
    "Planes in place, which take the lean loop, give what fields of structs do", "", Hemi10, RidersRepublic, Gta5) {
  using G = TestType;
  const std::uint32_t count = GENERATE(640U, 700U);
  const Options options{.path = GENERATE(from_range(supported_paths()))};
  Random random(count);
  std::vector<Surface<G>> surfaces(count);
  for (Surface<G>& surface : surfaces) surface = wild_surface<G>(random);
  Planes<G> planes{};
  std::vector<std::shared_ptr<void>> memory;
  for_each_leaf(
      [&]<class Leaf>(BasicPlane<Leaf>& plane) {
        const auto numbers = std::make_shared<std::vector<Leaf>>(count);
        memory.push_back(numbers);
        plane = *numbers;
      },
      planes);
  Frame<G> expected(count, 1);
  REQUIRE(encode<G>(interleaved(surfaces), expected, options));
  REQUIRE(decode<G>(expected, planes, options));
  Frame<G> actual(count, 1);
  REQUIRE(encode<G>(planes, actual, options));
  std::size_t different = 0;
  for (std::uint32_t x = 0; x < count; ++x) {
    Surface<G> decoded{};
    for_each_leaf([&](auto& leaf, const auto& plane) { leaf = plane.data[x]; }, decoded, planes);
    different += same_bits(decoded, decode<G>(texels_at(expected, x))) ? 0U : 1U;
    different += texels_at(actual, x) == encode<G>(decoded) ? 0U : 1U;
  }
  CHECK(different == 0);
}

TEST_CASE("A wider target than the game's keeps whole numbers") {
  std::vector<std::uint32_t> classes(200);
  for (std::uint32_t i = 0; i < classes.size(); ++i) classes[i] = i % 32;
  const Options options{.path = GENERATE(from_range(supported_paths()))};
  Image wide(200, 1, GENERATE(Format::rgba16_unorm, Format::rgba32_float, Format::rgb10a2_unorm));
  REQUIRE(encode<RidersRepublic>({.normal = {0, 1, 0}, .shading_class = classes}, {{{}, wide}}, options));
  std::vector<std::uint32_t> decoded(200);
  std::vector<float3> normals(200);
  REQUIRE(decode<RidersRepublic>(
      {.targets = {ImageView{}, wide}}, {.normal = interleaved(normals), .shading_class = decoded}, options));
  CHECK(decoded == classes);
  CHECK(normals == std::vector<float3>(200, {0, 1, 0}));
}

TEST_CASE("A float target gets the codec's own floats, and they are decoded unclamped") {
  constexpr std::uint32_t count = 200;
  const Options options{.path = GENERATE(from_range(supported_paths()))};
  Random random(1);
  std::vector<float3> normals(count);
  for (float3& normal : normals) normal = random.unit_vector();
  std::vector<float2> stored(count);
  const MutableImageView target(stored.data(), count, 1, Format::rg32_float);
  REQUIRE(encode<Octahedral16>({.normal = interleaved(normals)}, {target}, options));
  std::size_t different = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    different += stored[i] == codec::encode_octahedral<16>(normals[i]) ? 0U : 1U;
    stored[i] = {random.uniform(-0.5f, 1.5f), random.uniform()};
  }
  REQUIRE(decode<Octahedral16>({.targets = {target}}, {.normal = interleaved(normals)}, options));
  for (std::uint32_t i = 0; i < count; ++i)
    different += normals[i] == codec::decode_octahedral<16>(stored[i]) ? 0U : 1U;
  CHECK(different == 0);
}
