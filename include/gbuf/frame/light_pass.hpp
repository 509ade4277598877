// The lighting kernel. A tile goes through short loops: position, view, normal, material, each light, combine.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/culling.hpp>
#include <gbuf/frame/surfaces.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The clip-space x of each column, and y of each row.
class ClipGrid {
 public:
  ClipGrid(Extent extent, Rows rows) : x_(extent.width + widest_lanes), y_(extent.height) {
    const float2 size{static_cast<float>(extent.width), static_cast<float>(extent.height)};
    for (std::uint32_t i = 0; i < extent.width; ++i)
      x_[i] = camera::clip_position(float2{static_cast<float>(i), 0}, size).x;
    for (std::uint32_t i = rows.begin; i < rows.end && i < extent.height; ++i)
      y_[i] = camera::clip_position(float2{0, static_cast<float>(i)}, size).y;
  }

  template <class T>
  struct Row {
    const float* x;
    T y;
    [[nodiscard]] GBUF_INLINE Vec2<T> at(std::size_t i) const { return {load_floats<T>(x + i), y}; }
  };
  template <class T>
  [[nodiscard]] GBUF_INLINE Row<T> row(const Run& run) const {
    return {&x_[run.x], y_[run.y]};
  }

 private:
  std::vector<float> x_, y_;
};

template <class T>
GBUF_INLINE Mask<T> is_surface(const T& depth, const Camera& camera) {
  return !(depth <= camera.background_depth && depth >= camera.background_depth);
}

template <class T>
GBUF_INLINE void write_colour(const Cursor& cursor, std::size_t i, const Mask<T>& live, const Vec3<T>& colour) {
  const Vec3<T> shown = select(live, colour, Vec3<T>{0.0f, 0.0f, 0.0f});
  if (cursor.packed != nullptr && !cursor.uncached) prefetch<T, 16>(cursor.packed + 16 * i, cursor.ahead);
  write<Format::rgba32_float>(cursor, i, Vec4<T>{shown.x, shown.y, shown.z, 1.0f});
}

template <class G>
struct Light {
  /// The cursors after the targets.
  enum Port : std::size_t {
    depth = target_count<G>,
    ssao,
    shadow,
    ambient,
    ambient_specular,
    lit,
    diffuse,
    specular,
    glow
  };

  const Scene<G>& scene;
  ClipGrid grid;
  std::vector<LightSpheres> spheres{};  ///< One per kind of local light.

  Light(const Scene<G>& lights, Extent extent, Rows rows) : scene(lights), grid(extent, rows) {
    G::Lighting::for_each_local_kind(scene, [&](const auto& list, const auto&) { spheres.emplace_back(list); });
  }

  /// The registers of a run that show a surface, and where each starts.
  template <class T>
  struct Tile {
    std::array<PixelsOf<G, T>, steps::tile_registers<T>> pixels;
    std::array<std::size_t, steps::tile_registers<T>> offsets;
  };

  template <class T>
  static GBUF_INLINE void run(Run& run) {
    const Light& self = *static_cast<const Light*>(run.context);
    TargetReader<G, T> reader(run);
    Tile<T> tile;
    for (std::size_t start = 0; start < run.count; start += steps::tile_pixels) {
      const std::size_t size = self.find_surfaces(run, start, tile);
      const std::span<PixelsOf<G, T>> pixels(tile.pixels.data(), size);
      if (size == 0) continue;
      self.place(run, tile, size);
      self.decode(run, reader, tile, size);
      run.tally += G::Lighting::add_directional_lights(self.scene, pixels);
      const LightSpheres* kind = self.spheres.data();
      G::Lighting::for_each_local_kind(self.scene, [&](const auto& lights, const auto& light) GBUF_LAMBDA {
        const LightSpheres& all = *kind++;
        if (lights.size() > 0) steps::add_local_lights(lights, all.reaching<T>(bounding_box(pixels)), light, pixels);
      });
      finish(run, tile, size);
    }
  }

  template <class T>
  static GBUF_INLINE PixelInputs<T> inputs(const Run& run, std::size_t i, const Scene<G>& lights) {
    const auto optional = [&]<class Value>(Port port, const Value& otherwise) GBUF_LAMBDA {
      return run.cursors[port].present() ? read_value<Value, T>(run.cursors[port], i) : otherwise;
    };
    return {optional(ssao, T(1.0f)), optional(shadow, T(1.0f)), optional(ambient, number_cast<Vec3<T>>(lights.ambient)),
        optional(ambient_specular, Vec3<T>{0.0f, 0.0f, 0.0f})};
  }

  /// A register of background is written black, and left out of the tile.
  template <class T>
  GBUF_INLINE std::size_t find_surfaces(const Run& run, std::size_t start, Tile<T>& tile) const {
    const Camera camera = scene.camera;
    const Cursor depths = run.cursors[depth];
    std::size_t size = 0;
    for (std::size_t i = start, count = run.count; i < start + steps::tile_pixels && i < count; i += T::width) {
      Mask<T> live = is_surface(read_value<T, T>(depths, i), camera);
      if (count - i < T::width) [[unlikely]]
        live = live && lane_indices<T>() < static_cast<std::uint32_t>(count - i);
      if (!any(live)) [[unlikely]] {
        for (std::size_t port = lit; port <= glow; ++port) {
          if (run.cursors[port].present()) write_colour<T>(run.cursors[port], i, live, Vec3<T>{0.0f, 0.0f, 0.0f});
        }
        continue;
      }
      tile.pixels[size].live = live;
      tile.offsets[size++] = i;
    }
    return size;
  }

  template <class T>
  GBUF_INLINE void place(const Run& run, Tile<T>& tile, std::size_t size) const {
    const auto clip_to_world = number_cast<Matrix<T>>(scene.camera.clip_to_world);
    const std::byte* const depths = run.cursors[depth].planes[0];
    const auto row = grid.row<T>(run);
    for (std::size_t k = 0; k < size; ++k) {
      const std::size_t i = tile.offsets[k];
      const Vec4<T> found = camera::unproject(clip_to_world, row.at(i), load_floats<T>(depths + 4 * i));
      unroll<3>([&](auto c) GBUF_LAMBDA { field(tile.pixels[k].material.position, c) = field(found, c); });
    }
    const auto eye = number_cast<Vec3<T>>(scene.camera.eye);
    for (std::size_t k = 0; k < size; ++k)
      tile.pixels[k].material.view = view_from(tile.pixels[k].material.position, eye);
  }

  /// The normal has a loop of its own: the rest would fill the core's queues while it waits for a root.
  template <class T>
  GBUF_INLINE void decode(const Run& run, TargetReader<G, T>& reader, Tile<T>& tile, std::size_t size) const {
    constexpr std::size_t normal = property_names<G>.find("normal");
    constexpr bool normal_first =
        Wide<T> && normal < property_count<G> && (targets_of<G>("normal") & ~G::lit_targets) == 0 &&
        requires(SurfaceOf<G, T> surface) {
          requires std::is_same_v<decltype(surface.normal), decltype(tile.pixels[0].material.normal)>;
        };
    if constexpr (normal_first) {
      for (std::size_t k = 0; k < size; ++k) {
        reader.i = tile.offsets[k];
        tile.pixels[k].material.normal = reader.template property<normal>();
      }
    }
    for (std::size_t k = 0; k < size; ++k) {
      PixelsOf<G, T>& pixels = tile.pixels[k];
      reader.i = tile.offsets[k];
      const PixelInputs<T> given = inputs<T>(run, reader.i, scene);
      auto surface = reader.template surface<G::lit_targets>();
      if constexpr (normal_first) surface.normal = pixels.material.normal;
      pixels.material = start_lighting<G, T>(scene, surface, pixels.material.position, pixels.material.view, given);
      pixels.shadow = given.shadow;
      if constexpr (requires { surface.glow_weight; }) {
        if (run.cursors[glow].present()) [[unlikely]]
          write_colour<T>(run.cursors[glow], reader.i, pixels.live, G::Lighting::glow(surface));
      }
    }
  }

  template <class T>
  static GBUF_INLINE void finish(const Run& run, const Tile<T>& tile, std::size_t size) {
    for (std::size_t port = lit; port <= specular; ++port) {
      if (!run.cursors[port].present()) continue;
      const Cursor cursor = run.cursors[port];
      for (std::size_t k = 0; k < size; ++k) {
        const auto& material = tile.pixels[k].material;
        write_colour<T>(cursor, tile.offsets[k], tile.pixels[k].live,
            port == lit       ? lighting::combine(material.light, material.albedo, material.emission)
            : port == diffuse ? material.light.diffuse * material.albedo
                              : material.light.specular);
      }
    }
  }
};

/// Adds the targets in the bit set `wanted`, then depth.
template <class G>
void add_targets_and_depth(
    Pass& pass, const GBuffer<G>& gbuffer, std::uint32_t wanted, Format depth_format = Format::r32_float) {
  add_targets<G>(pass, gbuffer.targets, wanted);
  pass.require(validate_depth(gbuffer.depth, pass.extent()));
  pass.add("depth", gbuffer.depth, depth_format);
}

template <class G>
void add_lighting_inputs(Pass& pass, const GBuffer<G>& gbuffer) {
  add_targets_and_depth(pass, gbuffer, G::lit_targets);
  pass.add_optional("ssao", gbuffer.ssao, Format::r32_float);
  pass.add_optional("shadow", gbuffer.shadow, Format::r32_float);
  pass.add_optional("ambient", gbuffer.ambient, Format::rgb32_float);
  pass.add_optional("ambient_specular", gbuffer.ambient_specular, Format::rgb32_float);
}

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
