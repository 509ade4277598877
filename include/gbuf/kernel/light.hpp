// The lighting kernel. It takes a tile of pixels through a few short loops, so that a core can overlap the long chains
// of roots and divisions of neighbouring pixels: position, view and normal; material; directional lights; each local
// light; and the combine.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/kernel/culling.hpp>
#include <gbuf/kernel/screen.hpp>
#include <gbuf/kernel/table.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

template <class G>
concept HasGlow = requires(SurfaceOf<G, Scalar<float>> surface) { G::Lighting::glow(surface); };

/// The cursors of a lighting pass that follow the targets'. `not_diffuse` is specular light plus emission, for the
/// blur.
template <class G>
struct Ports {
  enum Port : std::size_t {
    depth = target_count<G>,
    ssao,
    shadow,
    ambient,
    ambient_specular,
    environment,
    lit,
    diffuse,
    specular,
    not_diffuse,
    glow,
    count
  };
};

template <class G>
void add_lighting_inputs(Pass& pass, const GBuffer<G>& gbuffer, const Camera& camera) {
  add_targets<G>(pass, gbuffer.targets, G::lit_targets);
  add_depth(pass, gbuffer.depth, camera);
  pass.add_scalable("ssao", gbuffer.ssao, Format::r32_float);
  pass.add_scalable("shadow", gbuffer.shadow, Format::r32_float);
  pass.add_scalable("ambient", gbuffer.ambient, Format::unknown);
  pass.add_scalable("ambient_specular", gbuffer.ambient_specular, Format::unknown);
  pass.add_scalable("environment", gbuffer.environment, Format::unknown);
  Table::require(pass, gbuffer.ambient_brdf);
  if (!scenes::has_part<Scene<G>>(scenes::Kind::environment) && !gbuffer.environment.absent())
    pass.fail(
        make_error(ErrorCode::not_established, "environment", "needs a scenes::environment among the scene's parts"));
}

template <class G, class T>
GBUF_GENERIC PixelInputs<T> read_inputs(const Cursor* cursors, std::size_t i, const Scene<G>& scene) {
  using Port = Ports<G>;
  PixelInputs<T> inputs{1.0f, 1.0f, number_cast<Vec3<T>>(scene.ambient), black<T>()};
  if (cursors[Port::ssao].present()) inputs.ssao = read_plane<T>(cursors[Port::ssao].planes[0], i);
  if (cursors[Port::shadow].present()) inputs.shadow = read_plane<T>(cursors[Port::shadow].planes[0], i);
  if (cursors[Port::ambient].present()) inputs.ambient = read_planes<3, T>(cursors[Port::ambient], i).xyz();
  if (cursors[Port::ambient_specular].present())
    inputs.ambient_specular = read_planes<3, T>(cursors[Port::ambient_specular], i).xyz();
  return inputs;
}

template <class G>
class Light {
 public:
  /// Works out what depends on the screen alone, or on a light alone.
  Light(const GBuffer<G>& gbuffer, const Scene<G>& scene, Extent extent, Rows rows)
      : scene_(scene),
        screen_(scene.camera, extent, rows),
        ambient_brdf_(gbuffer.ambient_brdf),
        has_environment_(!gbuffer.environment.absent() || scenes::environment_of(scene) != float3{}) {
    scenes::for_each_part(scene, [&]<class Part>(const Part& part, const auto& list, auto p) GBUF_LAMBDA {
      if constexpr (Part::kind == scenes::Kind::local_lights) {
        tables_[p] = spheres_of(list);
        has_local_lights_ = has_local_lights_ || !list.empty();
      } else if constexpr (Part::kind == scenes::Kind::light_sets) {
        tables_[p] = detail::Buffer<float>(list.size() * scenes::lights_per_set);
        for (std::size_t set = 0; set < list.size(); ++set) {
          for (std::size_t slot = 0; slot < list[set].size(); ++slot)
            tables_[p][set * scenes::lights_per_set + slot] = part.term(list[set][slot]);
        }
      }
    });
  }

  template <class T>
  static GBUF_GENERIC void run(Run& run) {
    const Light& self = *static_cast<const Light*>(run.context);
    const auto term_of = [&](const auto&, const auto&, auto p, std::uint32_t index)
                             GBUF_LAMBDA { return self.tables_[p][index]; };
    std::array<Pixels<T>, Wide<T> ? tile_pixels / T::width : 16> room;
    for (std::size_t first = 0; first < run.count; first += room.size() * T::width) {
      const std::size_t left = (run.count - first + T::width - 1) / T::width;
      const Tile<T> tile(room.data(), left < room.size() ? left : room.size());
      if (self.place<T>(run, first, tile)) {
        self.decode<T>(run, first, tile);
        run.tally += lighting::add_directional_lights<T>(self.scene_, tile, term_of);
        if (self.has_local_lights_) self.add_local_lights<T>(tile);
      }
      finish<T>(run, first, tile);
    }
  }

 private:
  static constexpr std::size_t tile_pixels = 128;
  using Port = Ports<G>;

  /// The surface's unit normal takes a root and a division, so the first loop decodes it and the second need not wait.
  static constexpr bool normal_first = requires(Surface<G> surface) {
    requires std::is_same_v<decltype(surface.normal), float3>;
    requires(targets_of<G>("normal") & ~G::lit_targets) == 0;
  };
  template <class T>
  struct Pixels : lighting::Pixels<G, T> {
    Vec3<T> normal;
  };
  template <class T>
  using Tile = std::span<Pixels<T>>;

  /// Says whether any pixel shows a surface.
  template <class T>
  GBUF_GENERIC bool place(const Run& run, std::size_t i, Tile<T> tile) const {
    const Cursor depths = run.cursors[Port::depth];
    const auto clip_to_world = number_cast<Matrix<T>>(scene_.camera.clip_to_world);
    const auto viewpoint = number_cast<Vec4<T>>(viewpoint_);
    const auto row = screen_.row<T>(run);
    std::uint32_t live = 0;
    for (auto& pixels : tile) {
      const T depth = read_depth<T>(depths, i);
      const Vec3<T> position = camera::unproject(clip_to_world, row.clip(i), depth).xyz();
      const Mask<T> shown = row.shows_surface(i, depth);
      pixels.material.position = position;
      pixels.material.view = camera::view_vector(viewpoint, position);
      if constexpr (normal_first)
        pixels.normal =
            TargetsAt<G, T>{run.cursors, run.device, i}.template property<property_names<G>.find("normal")>();
      pixels.live = shown;
      live |= lane_bits(shown);
      i += T::width;
    }
    return live != 0;
  }

  template <class T>
  GBUF_GENERIC void decode(const Run& run, std::size_t i, Tile<T> tile) const {
    for (auto& pixels : tile) {
      auto surface = TargetsAt<G, T>{run.cursors, run.device, i}.template surface<G::lit_targets>();
      if constexpr (normal_first) surface.normal = pixels.normal;
      PixelInputs<T> inputs = read_inputs<G, T>(run.cursors, i, scene_);
      const auto material = [&]() GBUF_LAMBDA {
        return lighting::material_at<G, T>(scene_, surface, pixels.material.position, pixels.material.view, inputs);
      };
      if (has_environment_) [[unlikely]]
        inputs.ambient_specular = inputs.ambient_specular + reflected<T>(run.cursors[Port::environment], i, material());
      pixels.material = material();
      pixels.shadow = inputs.shadow;
      if constexpr (HasGlow<G>) {
        if (run.cursors[Port::glow].present()) [[unlikely]]
          write_planes<3>(run.cursors[Port::glow], i, select(pixels.live, G::Lighting::glow(surface), black<T>()));
      }
      i += T::width;
    }
  }

  template <class T>
  [[nodiscard]] GBUF_GENERIC Vec3<T> reflected(
      const Cursor& plane, std::size_t i, const MaterialOf<G, T>& material) const {
    const Vec3<T> radiance = plane.present() ? read_planes<3, T>(plane, i).xyz()
                                             : number_cast<Vec3<T>>(scenes::environment_of(scene_));
    return lighting::reflected<T>(
        scene_, material, radiance, [&](const T& nv, const Reflection<T>& reflection) GBUF_LAMBDA {
          return ambient_brdf_.present() ? ambient_brdf_.sample(Vec2<T>{nv, reflection.gloss})
                                         : lighting::fitted(nv, reflection);
        });
  }

  template <class T>
  GBUF_GENERIC void add_local_lights(Tile<T> tile) const {
    Box<T> box;
    for (const auto& pixels : tile) box.include(pixels.live, pixels.material.position);
    box.merge_lanes();
    scenes::for_each_part(scene_, [&]<class Part>(const Part& part, const auto& list, auto p) GBUF_LAMBDA {
      if constexpr (Part::kind == scenes::Kind::local_lights) {
        for_each_reaching(tables_[p].data(), list.size(), box, [&](std::size_t index) GBUF_LAMBDA {
          lighting::add_local_light<T>(part, lighting::light_over<T>(list[index]), tile);
        });
      }
    });
  }

  template <class T>
  static GBUF_GENERIC void finish(const Run& run, std::size_t first, Tile<T> tile) {
    for (std::size_t port = Port::lit; port < Port::glow; ++port) {
      const Cursor cursor = run.cursors[port];
      if (!cursor.present()) continue;
      std::size_t i = first;
      for (const auto& pixels : tile) {
        const auto& material = pixels.material;
        const Vec3<T> colour = port == Port::lit ? lighting::combine(material.light, material.albedo, material.emission)
                               : port == Port::diffuse  ? material.light.diffuse * material.albedo
                               : port == Port::specular ? material.light.specular
                                                        : material.light.specular + material.emission;
        write_lit(cursor, i, select(pixels.live, colour, black<T>()));
        i += T::width;
      }
    }
  }

  const Scene<G>& scene_;
  Screen screen_;
  Table ambient_brdf_;
  bool has_environment_;
  float4 viewpoint_ = scene_.camera.viewpoint();
  /// For each part of the scene: its lights' terms, or their spheres.
  std::array<detail::Buffer<float>, scenes::part_count<Scene<G>>> tables_{};
  bool has_local_lights_ = false;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
