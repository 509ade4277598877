// Texel stores and loads, normal codecs, and each game's frame encode and decode.
#include "packing.hpp"

#include <gbuf/games/normal_target.hpp>

namespace gbuf::bench {
namespace {

std::string layout_name(bool planar) { return planar ? " planar" : " interleaved"; }

template <class Value>
void add_format(const std::string& name, Format format) {
  const bool floating = info_of(format).channels[0].storage > Storage::srgb8;
  const auto make = [floating](Random& random) {
    return make_vec<component_count<Value>>(
        [&](auto) { return floating ? exp2(random.uniform(-18, 10)) : random.uniform(); });
  };
  using Planes = PlanesFor<Value>;
  for (const bool planar : {false, true}) {
    add_packing<Value>(
        {"store " + name + layout_name(planar), "load " + name + layout_name(planar)}, planar, {format}, make,
        [](const Planes& planes, std::vector<Image>& images, const Options& options) {
          store_texels(planes, images[0], options).value();
        },
        [](const std::vector<Image>& images, const Planes& planes, const Options& options) {
          load_texels(images[0], planes, options).value();
        });
  }
}

void add_meshoptimizer(Workload& workload, const std::string& work, Extent extent) {
  if (!peers::meshoptimizer().contains(work)) return;
  const bool encodes = work.starts_with("encode");
  const MutableImageView normals = workload.keep(Image(extent.width, extent.height, Format::rgba32_float));
  const MutableImageView codes = workload.keep(Image(extent.width, extent.height, Format::rgba16_unorm));
  if (!encodes) workload.ours({});
  convert(encodes ? workload.inputs[0] : workload.outputs[0], normals).value();
  const auto loop = [=](const std::string& name) {
    const std::array<void*, 2> arrays{normals.data, codes.data};
    peers::meshoptimizer().at(name)(arrays.data(), &arrays[1], pixels_of(extent));
  };
  loop("encode" + work.substr(6));
  workload.peers.push_back({.name = "meshoptimizer", .run = [=] { loop(work); }, .own_output = true});
}

/// Through target 0 of G.
template <class G>
void add_codec(const std::string& name) {
  add_packing<float3>(
      {"encode normal " + name, "decode normal " + name}, false, {G::formats[0]},
      [](Random& random) { return random.unit_vector(); },
      [](const Vec3<Plane>& normals, std::vector<Image>& images, const Options& options) {
        RenderTargets<G> targets{};
        targets[0] = images[0];
        encode<G>({.normal = normals}, targets, options).value();
      },
      [](const std::vector<Image>& images, const Vec3<Plane>& normals, const Options& options) {
        GBuffer<G> gbuffer;
        gbuffer.targets[0] = images[0];
        decode<G>(gbuffer, {.normal = normals}, options).value();
      },
      add_meshoptimizer);
}

template <class G>
void add_game() {
  for (const bool planar : {false, true}) {
    const std::string name = std::string(G::name) + layout_name(planar);
    add_packing<Surface<G>>(
        {"encode " + name, "decode " + name}, planar, {G::formats.begin(), G::formats.end()}, random_surface<G>,
        [](const Planes<G>& planes, std::vector<Image>& images, const Options& options) {
          RenderTargets<G> targets{};
          std::copy(images.begin(), images.end(), targets.begin());
          encode<G>(planes, targets, options).value();
        },
        [](const std::vector<Image>& images, const Planes<G>& planes, const Options& options) {
          GBuffer<G> gbuffer;
          std::copy(images.begin(), images.end(), gbuffer.targets.begin());
          decode<G>(gbuffer, planes, options).value();
        });
  }
}

struct AnvilClass1 {
  using Codec = riders_republic::NormalCodec;
  std::string_view name = "anvil";
  using Codes = codec::WholeNumbers<AnvilClass1, 8>;
  template <class T>
  [[nodiscard]] GBUF_INLINE constexpr Vec3<T> encode(const Vec3<T>& normal) const {
    return anvil::encode_normal(normal, 1U);
  }
  template <class T>
  [[nodiscard]] GBUF_INLINE constexpr Vec3<T> decode(const Vec3<T>& stored) const {
    return anvil::decode_normal(stored);
  }
  template <class T>
  static GBUF_INLINE constexpr Vec3<UInt<T>> to_codes(const Vec3<T>& normal) {
    return Codec::to_codes(normal, 1U);
  }
  template <class T>
  static GBUF_INLINE constexpr Vec3<T> from_codes(const Vec3<UInt<T>>& codes) {
    return Codec::from_codes<T>(codes);
  }
};
constexpr AnvilClass1 anvil_class_1;

}  // namespace

void add_packing_workloads() {
  add_format<float4>("rgba8", Format::rgba8_unorm);
  add_format<float4>("srgb8", Format::rgba8_srgb);
  add_format<float4>("rgb10a2", Format::rgb10a2_unorm);
  add_format<float4>("rgba16", Format::rgba16_unorm);
  add_format<float4>("rgba16f", Format::rgba16_float);
  add_format<float3>("rg11b10f", Format::rg11b10_float);
  add_codec<EldenRing>("from_software");
  add_codec<NormalTarget<Format::rgba8_unorm, gta5::twiddled_normal>>("rage twiddle");
  add_codec<NormalTarget<Format::rgba8_unorm, anvil_class_1>>("anvil");
  add_codec<NormalTarget<Format::rg8_unorm, codec::octahedral<8>>>("octahedral 8");
  add_codec<NormalTarget<Format::rg16_unorm, codec::octahedral<16>>>("octahedral 16");
  add_codec<NormalTarget<Format::rgb10a2_unorm, codec::hemi_octahedral<10>>>("hemi-octahedral 10");
  add_codec<NormalTarget<Format::rgb10a2_unorm, codec::cube_face>>("cube face");
  for_each_game([]<class G>(G) { add_game<G>(); });
}

}  // namespace gbuf::bench
