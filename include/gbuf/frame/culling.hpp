// Finds the point and spot lights that can reach a tile, testing a register of lights at a time.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/frame/cursor.hpp>
#include <gbuf/games/lighting.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

struct Box {
  float3 low, high;
};

template <class Pixels>
GBUF_INLINE Box bounding_box(std::span<Pixels> tile) {
  using T = typename Pixels::Number;
  constexpr float huge = std::numeric_limits<float>::max();
  Vec3<T> low{huge, huge, huge};
  Vec3<T> high = -low;
  for (const Pixels& pixels : tile) {
    low = select(pixels.live, min(low, pixels.material.position), low);
    high = select(pixels.live, max(high, pixels.material.position), high);
  }
  return {{lowest(low.x), lowest(low.y), lowest(low.z)}, {-lowest(-high.x), -lowest(-high.y), -lowest(-high.z)}};
}

class LightSpheres {
 public:
  /// The padding has radius 0, and reaches nothing.
  template <class Light>
  explicit LightSpheres(const std::vector<Light>& lights)
      : count_(lights.size()), stride_(count_ + widest_lanes), planes_(4 * stride_) {
    for (std::size_t i = 0; i < count_; ++i) {
      unroll<3>([&](auto c) { planes_[c * stride_ + i] = field(lights[i].position, c); });
      planes_[3 * stride_ + i] = lights[i].radius;
    }
  }

  /// Calls `visit(index)` in order. Rounding is monotonic, so no pixel in the box is nearer than the box is.
  template <class T, class Visit>
  GBUF_INLINE void for_each_reaching(const Box& box, const Visit& visit) const {
    for (std::size_t i = 0; i < count_; i += T::width) {
      const Vec4<T> sphere = make_vec<4>([&](auto c) GBUF_LAMBDA { return load_floats<T>(&planes_[c * stride_ + i]); });
      const Vec3<T> gap = max(
          max(number_cast<Vec3<T>>(box.low) - sphere.xyz(), sphere.xyz() - number_cast<Vec3<T>>(box.high)), 0.0f);
      for (std::uint32_t bits = lane_bits(dot(gap, gap) < sphere.w * sphere.w); bits != 0; bits &= bits - 1)
        visit(i + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }

 private:
  std::size_t count_, stride_;
  std::vector<float> planes_;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
