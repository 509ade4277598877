// Each block must fail to compile, with the message in its comment.
#include <gbuf/games/catalogue.hpp>
#include <gbuf/games/normal_target.hpp>

#if MISUSE != 9 && MISUSE != 10
#include <gbuf/frame/dds.hpp>
#include <gbuf/frame/shade.hpp>
#endif

using namespace gbuf;

struct Foreign {
  float x, y, z;
};

template <Format F, auto Lanes>
struct Broken {
  static constexpr std::string_view name = "broken";
  static constexpr std::array formats{F};
  template <class T>
  struct SurfaceOf {
    Vec3<T> normal;
    T gloss;
    GBUF_FIELDS(normal, gloss)
  };
  static constexpr std::tuple lanes = Lanes();
};
constexpr auto normal_in(const char* channels, auto codec) {
  return lane("normal", 0, channels, codec, Evidence::assumed, "Normal");
}
constexpr auto gloss_in(const char* channel) {
  return lane("gloss", 0, channel, codec::direct, Evidence::assumed, "Gloss");
}

#if MISUSE == 1  // the normal of skate. is not established
auto normal = decode<Skate>({}).normal;
#elif MISUSE == 2   // the normal of Forza Horizon 6 is not established
auto normal = decode<ForzaHorizon6>({}).normal;
#elif MISUSE == 3   // this game's lighting is not established
auto lit = shade<Skate>({}, {}, float3{});
#elif MISUSE == 4   // this game's lighting is not established
Scene<ForzaHorizon6> scene;
#elif MISUSE == 5   // how this game draws decals is not established
auto texels = blend_decal<RidersRepublic>({}, {}, 1);
#elif MISUSE == 6   // metallic
auto metallic = decode<Sekiro>({}).metallic;
#elif MISUSE == 7   // use only the properties of this game
auto texels = encode<Sekiro>({.metallic = 1});
#elif MISUSE == 8   // to_vec()
auto texels = encode<Sekiro>({.normal = Foreign{}});
#elif MISUSE == 9   // include <gbuf/frame/shade.hpp>
auto report = shade<Sekiro>({}, Scene<Sekiro>{}, {}, {}, {}, {});
#elif MISUSE == 10  // include <gbuf/frame/surfaces.hpp>
auto status = decode<Sekiro>({}, {.gloss = 0});
#elif MISUSE == 11  // two lanes
auto texels =
    encode<Broken<Format::rgba8_unorm, [] { return std::tuple{normal_in("rgb", codec::direct), gloss_in("b")}; }> >({});
#elif MISUSE == 12  // format lacks
auto texels =
    encode<Broken<Format::rg11b10_float, [] { return std::tuple{normal_in("rgb", codec::direct), gloss_in("a")}; }> >(
        {});
#elif MISUSE == 13  // format lacks
auto texels = encode<NormalTarget<Format::rg8_unorm, codec::hemi_octahedral<8> > >({});
#elif MISUSE == 14  // SignatureNamingEachArgumentOnce
auto sub = formula("mine::sub(a)", Evidence::general, "", []<Real T>(const T& a, const T& b) -> T { return a - b; });
#elif MISUSE == 15  // this game's lighting is not established
auto report = shade<Skate>(GBuffer<Skate>{}, {}, MutableImageView{});
#elif MISUSE == 16  // outlive a temporary
ImageView view = read_dds(std::vector<std::byte>(9)).value();
#elif MISUSE == 17  // outlive a temporary
GBuffer<Gta5> gbuffer = Frame<Gta5>(8, 8);
#elif MISUSE == 18  // outlive a temporary
void set(GBuffer<Gta5>& gbuffer) { gbuffer.ssao = Image(8, 8, Format::r8_unorm); }
#elif MISUSE == 19  // outlive a temporary
Plane plane = std::vector<float>(64);
#elif MISUSE == 20  // outlive a temporary
auto planes = interleaved(std::vector<float3>(64));
#elif MISUSE == 21  // outlive a temporary
auto view = view_of(std::vector<std::byte>(4), {1, 1}, Format::r32_float);
#elif MISUSE == 22  // outlive a temporary
auto view = Image(8, 8, Format::r8_unorm).view();
#endif
