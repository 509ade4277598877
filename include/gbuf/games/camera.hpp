// From a pixel and its depth to a position in the world.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/formula.hpp>

namespace gbuf {

/// Rows, acting on a column vector.
template <class T>
struct Matrix {
  static constexpr std::string_view name = "camera::Matrix";
  Vec4<T> row0, row1, row2, row3;
  GBUF_FIELDS(row0, row1, row2, row3)
};
using float4x4 = Matrix<float>;

struct Camera {
  float3 eye{};
  float4x4 clip_to_world{};
  float background_depth = 0;  ///< A pixel of this depth is black.
};

/// A left-handed, Y-up camera with reversed depth and no far plane: depth is `near_plane` over view depth.
/// `slope` is the tangent of half the vertical field of view.
GBUF_INLINE constexpr Camera look_at(
    const float3& eye, const float3& target, float aspect, float slope = 0.5f, float near_plane = 0.1f) {
  const float3 forward = normalize(target - eye);
  const bool vertical = forward.x == 0 && forward.z == 0;
  const float3 right = vertical ? float3{1, 0, 0} : normalize(cross(float3{0, 1, 0}, forward));
  const float3 x = right * (slope * aspect);
  const float3 y = cross(forward, right) * slope;
  const float3 z = eye / near_plane;
  return {eye,
      {{x.x, y.x, z.x, forward.x}, {x.y, y.y, z.y, forward.y}, {x.z, y.z, z.z, forward.z}, {0, 0, 1 / near_plane, 0}},
      0};
}

namespace camera {

inline constexpr auto clip_position = formula("camera::clip_position(pixel, size)", Evidence::general,
    "The clip-space x and y of a pixel's centre. Row 0 is the top.",
    []<Real T>(const Vec2<T>& pixel, const Vec2<T>& size) GBUF_LAMBDA -> Vec2<T> {
      const Vec2<T> centred = named("centred", (2.0f * pixel + (1.0f - size)) / size);
      return {centred.x, -centred.y};
    });

inline constexpr auto unproject = formula("camera::unproject(clip_to_world, clip_xy, depth)", Evidence::general,
    "The world position in xyz, and view depth in w.",
    []<Real T>(const Matrix<T>& clip_to_world, const Vec2<T>& clip_xy, const T& depth) GBUF_LAMBDA -> Vec4<T> {
      const Vec4<T> point = named("clip_xyzw", Vec4<T>{clip_xy.x, clip_xy.y, depth, 1.0f});
      const T view_depth = named("view_depth", 1.0f / dot(clip_to_world.row3, point));
      const Vec3<T> scaled{
          dot(clip_to_world.row0, point), dot(clip_to_world.row1, point), dot(clip_to_world.row2, point)};
      const Vec3<T> position = named("position", scaled * view_depth);
      return {position.x, position.y, position.z, view_depth};
    });

}  // namespace camera
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
