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
  template <class Lights>
  explicit LightSpheres(const Lights& lights)
      : count_(lights.size()), stride_(count_ + widest_lanes), planes_(count_ == 0 ? 0 : 4 * stride_) {
    for (std::size_t i = 0; i < count_; ++i) {
      unroll<3>([&](auto c) { planes_[c * stride_ + i] = field(lights[i].position, c); });
      planes_[3 * stride_ + i] = lights[i].radius;
    }
  }

  /// The lights that can reach a box, in order. Rounding is monotonic, so no pixel in it is nearer than it is.
  template <class T>
  struct Reaching {
    const LightSpheres& all;
    Box box;
    std::size_t tested = 0;
    std::uint32_t bits = 0;

    GBUF_INLINE bool next(std::size_t& index) {
      for (; bits == 0; tested += T::width) {
        if (tested >= all.count_) return false;
        const Vec4<T> sphere = make_vec<4>(
            [&](auto c) GBUF_LAMBDA { return load_floats<T>(&all.planes_[c * all.stride_ + tested]); });
        const Vec3<T> gap = max(
            max(number_cast<Vec3<T>>(box.low) - sphere.xyz(), sphere.xyz() - number_cast<Vec3<T>>(box.high)), 0.0f);
        bits = lane_bits(dot(gap, gap) < sphere.w * sphere.w);
      }
      index = tested - T::width + static_cast<std::size_t>(std::countr_zero(bits));
      bits &= bits - 1;
      return true;
    }
  };
  template <class T>
  [[nodiscard]] GBUF_INLINE Reaching<T> reaching(const Box& box) const {
    return {*this, box};
  }

 private:
  std::size_t count_, stride_;
  std::vector<float> planes_;
};

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
