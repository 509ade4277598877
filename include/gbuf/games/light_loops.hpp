// The loops that add lights to a tile of pixels, in any number type.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/games/steps.hpp>
#include <gbuf/math/formula.hpp>
#include <span>

namespace gbuf::steps {

/// Adds `light(pixels)`, which may come in steps, to each register of a tile.
template <class Pixels, class Light>
GBUF_INLINE constexpr void add_everywhere(std::span<Pixels> tile, const Light& light) {
  in_steps<typename Pixels::Number>(
      tile.size(), [&](std::size_t k) GBUF_LAMBDA { return light(tile[k]); },
      [&](std::size_t k, const auto& added) GBUF_LAMBDA { tile[k].material.light = tile[k].material.light + added; });
}

/// Adds the point or spot lights whose indices `candidates.next(index)` gives, in that order. Pixels beyond a light's
/// radius keep their bits, so culling changes nothing.
template <class Lights, class Candidates, class Light, class Pixels>
GBUF_INLINE constexpr void add_local_lights(
    const Lights& lights, Candidates candidates, const Light& light, std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  // A light may reach few registers, so the meetings of several lights go through their steps together.
  struct Meeting {
    Pixels* pixels;
    std::size_t light;
    Mask<T> reached;
  };
  std::array<Meeting, most_in_steps<T>> meetings;
  for (bool more = true; more;) {
    std::size_t count = 0;
    for (std::size_t index = 0; count + tile.size() <= meetings.size();) {
      more = candidates.next(index);
      if (!more) break;
      const auto position = number_cast<Vec3<T>>(lights[index].position);
      const T radius = lights[index].radius;
      for (Pixels& pixels : tile) {
        const Vec3<T> offset = position - pixels.material.position;
        meetings[count] = {&pixels, index, dot(offset, offset) < radius * radius};
        count += any(meetings[count].reached) ? 1U : 0U;
      }
    }
    in_steps<T>(
        count,
        [&](std::size_t k) GBUF_LAMBDA { return light(meetings[k].pixels->material, lights[meetings[k].light]); },
        [&](std::size_t k, const auto& added) GBUF_LAMBDA {
          auto& sum = meetings[k].pixels->material.light;
          sum = select(meetings[k].reached, sum + added, sum);
        });
  }
}

/// The candidates when nothing is culled.
struct EveryLight {
  std::size_t count;
  std::size_t taken = 0;
  GBUF_INLINE constexpr bool next(std::size_t& index) { return (index = taken++) < count; }
};

}  // namespace gbuf::steps

#include <gbuf/macros_on.hpp>
