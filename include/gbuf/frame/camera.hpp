// A camera from the matrices that a capture has.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/kernel/camera.hpp>
#include <gbuf/math/float_mode.hpp>
#include <optional>
#include <vector>

namespace gbuf {

/// Whose clip space a projection is for. Vulkan's y points down, and OpenGL's z runs from -1 to 1. For Vulkan with a
/// negative viewport height, and OpenGL with GL_ZERO_TO_ONE, it is Direct3D's.
enum class Api : std::uint8_t { direct3d, vulkan, opengl };

/// A matrix as a constant buffer holds it: by rows or by columns, for vectors on either side.
using MatrixNumbers = std::array<float, 16>;

struct CameraOptions {
  Api api = Api::direct3d;
  float background_depth = Camera::far_end;  ///< Needed only where an orthographic camera could face either way.
};

inline namespace GBUF_ABI {
namespace kernel {

inline Rows4 rows_of(const MatrixNumbers& numbers) { return rows_of(GBUF_BIT_CAST(float4x4, numbers)); }

inline Rows4 product(const Rows4& a, const Rows4& b) {
  Rows4 m{};
  for (std::size_t r = 0; r < 4; ++r) m[r] = a[r].x * b[0] + a[r].y * b[1] + a[r].z * b[2] + a[r].w * b[3];
  return m;
}

/// By cofactors: each column is at right angles to three of the rows.
inline Rows4 inverse(const Rows4& m) {
  Rows4 columns{};
  for (std::size_t r = 0; r < 4; ++r) {
    const double4 &a = m[(r + 1) % 4], &b = m[(r + 2) % 4], &c = m[(r + 3) % 4];
    const double3 v = a.w * cross(b.xyz(), c.xyz()) + b.w * cross(c.xyz(), a.xyz()) + c.w * cross(a.xyz(), b.xyz());
    const double4 normal{v.x, v.y, v.z, -dot(a.xyz(), cross(b.xyz(), c.xyz()))};
    columns[r] = normal / dot(normal, m[r]);
  }
  return transposed(columns);
}

/// The same for Direct3D's clip space.
inline Rows4 for_direct3d(Rows4 m, Api api) {
  if (api == Api::vulkan) m[1] = -m[1];
  if (api == Api::opengl) m[2] = (m[2] + m[3]) / 2;
  return m;
}

/// Whether a camera could have this view-projection: its screen is not skewed, its depth depends on the distance along
/// its axis alone, and depths 0 and 1 lie in front of it.
inline bool is_view_projection(const Rows4& m) {
  const Rows4 back = inverse(m);
  for (const double4& row : back) {
    if (!detail::is_finite(dot(row, row))) return false;
  }
  const auto square = [](const double3& a, const double3& b) {
    return abs(dot(a, b)) <= 1e-3 * length_of(a) * length_of(b);
  };
  const double3 axis = is_affine(m) ? m[2].xyz() : m[3].xyz();
  if (!square(cross(m[0].xyz(), axis), cross(m[1].xyz(), axis))) return false;
  if (is_affine(m)) return square(m[0].xyz(), axis) && square(m[1].xyz(), axis);
  const double nearest = max(back[3].w, back[3].z + back[3].w);
  return length_of(cross(m[2].xyz(), axis)) <=
             1e-3 * (length_of(m[2].xyz()) + 1e-3 * length_of(axis)) * length_of(axis) &&
         min(back[3].w, back[3].z + back[3].w) >= -1e-3 * nearest;
}

/// One way to read a capture's matrices.
struct Reading {
  Rows4 view_projection;
  std::optional<Rows4> projection;
};

/// An orthographic camera faces the end of its depth range that is farther along z. Without its projection, or where
/// the range reaches both ways, that is not known.
inline float orthographic_background(const std::optional<Rows4>& projection) {
  if (!projection) return Camera::far_end;
  const double4 z = inverse(*projection)[2];
  const double at_0 = z.w, at_1 = z.z + z.w;
  if (at_0 * at_1 < -1e-4 * z.z * z.z) return Camera::far_end;
  return abs(at_0) > abs(at_1) ? 0 : 1;
}

inline Result<Camera> camera_of(std::vector<Reading> readings, float background) {
  std::erase_if(readings, [](const Reading& reading) { return !is_view_projection(reading.view_projection); });
  // Where both orders make a camera, the right one has w = 1, or w = the distance along its axis.
  const auto scale_error = [](const Reading& reading) {
    const Rows4& m = reading.view_projection;
    return abs((is_affine(m) ? m[3].w : length_of(m[3].xyz())) - 1) + 1e-7;
  };
  if (readings.size() == 2) {
    if (scale_error(readings[0]) > scale_error(readings[1])) std::swap(readings[0], readings[1]);
    if (scale_error(readings[1]) > 30 * scale_error(readings[0])) readings.pop_back();
  }
  if (readings.empty())
    return make_error(ErrorCode::camera, "camera",
        "has matrices that are not a camera's in either order; check that none is inverted, and the api. For an "
        "oblique near plane, give clip_to_world");
  if (readings.size() == 2 && readings[0].view_projection != readings[1].view_projection)
    return make_error(ErrorCode::camera, "camera",
        "has matrices that make one camera by rows and another by columns; give eye and clip_to_world");

  const Rows4 m = inverse(readings[0].view_projection);
  const Rows4 columns = transposed(m);
  double4 eye = columns[2];
  if (is_affine(readings[0].view_projection)) {
    if (background == Camera::far_end) background = orthographic_background(readings[0].projection);
    if (background == Camera::far_end)
      return make_error(ErrorCode::camera, "camera",
          "is orthographic, and could face either way; give background_depth, the 0 or 1 that depth was cleared to");
    eye = columns[3] + columns[2] * (background < 0.5f ? 1.0 : 0.0);
  }
  Camera camera{number_cast<float3>(eye.xyz() / eye.w),
      {number_cast<float4>(m[0]), number_cast<float4>(m[1]), number_cast<float4>(m[2]), number_cast<float4>(m[3])},
      background};
  if (const Status status = prepare_camera(camera); !status) return status.error();
  return camera;
}

}  // namespace kernel

/// Perspective or orthographic, with ordinary or reversed depth, jittered or not. The order of the numbers, the eye
/// and the background's depth are worked out; where they cannot be, it is an error.
inline Result<Camera> make_camera(const MatrixNumbers& view_projection, const CameraOptions& options = {}) {
  using namespace kernel;
  return in_default_float_mode([&] {
    const Rows4 m = rows_of(view_projection);
    return camera_of(
        {{for_direct3d(m, options.api), {}}, {for_direct3d(transposed(m), options.api), {}}}, options.background_depth);
  });
}

/// The same from two matrices, whose numbers are in one order.
inline Result<Camera> make_camera(
    const MatrixNumbers& view, const MatrixNumbers& projection, const CameraOptions& options = {}) {
  using namespace kernel;
  return in_default_float_mode([&] {
    std::vector<Reading> readings;
    for (const bool by_columns : {false, true}) {
      const auto ordered = [&](const MatrixNumbers& numbers) {
        return by_columns ? transposed(rows_of(numbers)) : rows_of(numbers);
      };
      const Rows4 to_clip = for_direct3d(ordered(projection), options.api);
      if (is_affine(ordered(view)) && is_view_projection(to_clip))
        readings.push_back({product(to_clip, ordered(view)), to_clip});
    }
    return camera_of(readings, options.background_depth);
  });
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
