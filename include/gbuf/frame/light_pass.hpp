// The lighting kernel. A tile goes through short loops: decode, then each light, then combine.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/culling.hpp>
#include <gbuf/frame/surfaces.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// The clip-space x of each column, and y of each row.
struct ClipGrid {
  std::vector<float> x, y;

  ClipGrid(Extent extent, Rows rows) : x(extent.width + widest_lanes), y(extent.height) {
    const float2 size{static_cast<float>(extent.width), static_cast<float>(extent.height)};
    for (std::uint32_t i = 0; i < extent.width; ++i)
      x[i] = camera::clip_position(float2{static_cast<float>(i), 0}, size).x;
    for (std::uint32_t i = rows.begin; i < rows.end && i < extent.height; ++i)
      y[i] = camera::clip_position(float2{0, static_cast<float>(i)}, size).y;
  }

  template <class T>
  [[nodiscard]] GBUF_INLINE Vec2<T> at(const Run& run, std::size_t i) const {
    return {load_floats<T>(&x[run.x + i]), y[run.y]};
  }
};

template <class T>
GBUF_INLINE Mask<T> is_surface(const T& depth, const Camera& camera) {
  return !(depth <= camera.background_depth && depth >= camera.background_depth);
}

template <class T>
GBUF_INLINE void write_colour(const Cursor& cursor, std::size_t i, const Mask<T>& live, const Vec3<T>& colour) {
  const Vec3<T> shown = select(live, colour, Vec3<T>{0.0f, 0.0f, 0.0f});
  if (cursor.packed != nullptr && !cursor.uncached) prefetch<T, 16>(cursor.packed + 16 * i, cursor.ahead);
  write<Format::rgba32_float>(cursor, i, Vec4<T>{shown.x, shown.y, shown.z, 1.0f}, Device::d3d);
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

  static constexpr std::size_t tile_pixels = 128;

  const Scene<G>& scene;
  ClipGrid grid;
  std::vector<LightSpheres> spheres{};  ///< One per kind of local light.

  Light(const Scene<G>& lights, Extent extent, Rows rows) : scene(lights), grid(extent, rows) {
    G::Lighting::for_each_local_kind(scene, [&](const auto& list, const auto&) { spheres.emplace_back(list); });
  }

  template <class T>
  static GBUF_INLINE void run(Run& run) {
    const Light& self = *static_cast<const Light*>(run.context);
    std::array<PixelsOf<G, T>, tile_pixels / T::width> tile;
    std::array<std::size_t, tile_pixels / T::width> offsets;
    for (std::size_t start = 0; start < run.count; start += tile_pixels) {
      const std::span<PixelsOf<G, T>> live(tile.data(), self.place(run, start, tile.data(), offsets.data()));
      self.decode(run, live, offsets.data());
      run.tally += G::Lighting::add_directional_lights(self.scene, live);
      self.add_local_lights(live);
      finish(run, live, offsets.data());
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

  /// Finds each pixel's position and view. A register of background is written black, and left out of the tile.
  template <class Pixels>
  GBUF_INLINE std::size_t place(const Run& run, std::size_t start, Pixels* tile, std::size_t* offsets) const {
    using T = typename Pixels::Number;
    const auto clip_to_world = number_cast<Matrix<T>>(scene.camera.clip_to_world);
    const auto eye = number_cast<Vec3<T>>(scene.camera.eye);
    const Camera camera = scene.camera;
    const Cursor depths = run.cursors[depth];
    const float* const clip_x = &grid.x[run.x];
    const T clip_y = grid.y[run.y];
    std::size_t used = 0;
    for (std::size_t i = start, count = run.count; i < start + tile_pixels && i < count; i += T::width) {
      const T z = read_value<T, T>(depths, i);
      const Mask<T> live = is_surface(z, camera) && lane_indices<T>() < static_cast<std::uint32_t>(count - i);
      if (!any(live)) [[unlikely]] {
        for (std::size_t port = lit; port <= glow; ++port) {
          if (run.cursors[port].present()) write_colour<T>(run.cursors[port], i, live, eye);
        }
        continue;
      }
      const Vec3<T> position = camera::unproject(clip_to_world, Vec2<T>{load_floats<T>(clip_x + i), clip_y}, z).xyz();
      tile[used].material.position = position;
      tile[used].material.view = view_from(position, eye);
      tile[used].live = live;
      offsets[used++] = i;
    }
    return used;
  }

  template <class Pixels>
  GBUF_INLINE void decode(const Run& run, std::span<Pixels> tile, const std::size_t* offsets) const {
    using T = typename Pixels::Number;
    TargetReader<G, T> reader(run);
    for (Pixels& pixels : tile) {
      reader.i = *offsets++;
      const PixelInputs<T> given = inputs<T>(run, reader.i, scene);
      const auto surface = reader.template surface<G::lit_targets>();
      pixels.material = start_lighting<G, T>(scene, surface, pixels.material.position, pixels.material.view, given);
      pixels.shadow = given.shadow;
      if constexpr (requires { surface.glow_weight; }) {
        if (run.cursors[glow].present()) [[unlikely]]
          write_colour<T>(run.cursors[glow], reader.i, pixels.live, G::Lighting::glow(surface));
      }
    }
  }

  template <class Pixels>
  GBUF_INLINE void add_local_lights(std::span<Pixels> tile) const {
    const LightSpheres* kind = spheres.data();
    G::Lighting::for_each_local_kind(
        scene, [&](const auto& lights, const auto& light) GBUF_LAMBDA { add_kind(*kind++, lights, light, tile); });
  }

  template <class Lights, class Formula, class Pixels>
  static GBUF_INLINE void add_kind(
      const LightSpheres& kind, const Lights& lights, const Formula& light, std::span<Pixels> tile) {
    if (lights.empty() || tile.empty()) return;
    kind.for_each_reaching<typename Pixels::Number>(
        bounding_box(tile), [&](std::size_t index) GBUF_LAMBDA { add_local_light(lights[index], light, tile); });
  }

  template <class Pixels>
  static GBUF_INLINE void finish(const Run& run, std::span<Pixels> tile, const std::size_t* offsets) {
    const auto output = [&](Port port, const auto& colour) GBUF_LAMBDA {
      const Cursor cursor = run.cursors[port];
      if (!cursor.present()) return;
      for (std::size_t k = 0; k < tile.size(); ++k)
        write_colour<typename Pixels::Number>(cursor, offsets[k], tile[k].live, colour(tile[k].material));
    };
    output(lit, [](const auto& material)
                    GBUF_LAMBDA { return lighting::combine(material.light, material.albedo, material.emission); });
    output(diffuse, [](const auto& material) GBUF_LAMBDA { return material.light.diffuse * material.albedo; });
    output(specular, [](const auto& material) GBUF_LAMBDA { return material.light.specular; });
  }
};

/// Adds the targets in the bit set `wanted`, then depth.
template <class G>
void add_targets_and_depth(
    Pass& pass, const GBuffer<G>& gbuffer, std::uint32_t wanted, Format depth_format = Format::r32_float) {
  add_targets<G>(pass, gbuffer.targets, wanted);
  pass.require(validate_depth(gbuffer.depth, extent_of(gbuffer.targets)));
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
