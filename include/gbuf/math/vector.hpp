// Vectors of any number type, with HLSL's spellings.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/number.hpp>
#include <gbuf/math/record.hpp>

namespace gbuf {

template <class T, std::size_t N>
struct Vec;

namespace detail {

template <class V>
inline constexpr std::size_t xyzw_count = requires(V v) { v.w; }   ? 4
                                          : requires(V v) { v.z; } ? 3
                                                                   : 2;

struct AnyXyzw {
  float x, y, z, w;
};

template <class V>
inline constexpr bool is_vec = false;
template <class T, std::size_t N>
inline constexpr bool is_vec<Vec<T, N>> = true;

}  // namespace detail

template <class V>
concept Vector = detail::is_vec<V>;

/// Someone else's vector: anything with members x, y and maybe z and w, such as glm::vec3 or XMFLOAT3.
template <class V>
concept ForeignVector = !Record<V> && requires(V v) {
  v.x;
  v.y;
};

/// One that already converts from any struct with such members needs no help, and would find it ambiguous.
template <class V, std::size_t N>
concept ForeignVectorOf = ForeignVector<V> && detail::xyzw_count<V> == N && !std::is_convertible_v<detail::AnyXyzw, V>;

template <class T>
struct Vec<T, 2> {
  T x, y;
  GBUF_FIELDS(x, y)
  template <ForeignVectorOf<2> V>
  GBUF_INLINE constexpr operator V() const {
    return V{x, y};
  }
  friend GBUF_INLINE constexpr bool operator==(const Vec& a, const Vec& b) { return a.x == b.x && a.y == b.y; }
};

template <class T>
struct Vec<T, 3> {
  T x, y, z;
  GBUF_FIELDS(x, y, z)
  template <ForeignVectorOf<3> V>
  GBUF_INLINE constexpr operator V() const {
    return V{x, y, z};
  }
  [[nodiscard]] GBUF_INLINE constexpr Vec<T, 2> xy() const { return {x, y}; }
  friend GBUF_INLINE constexpr bool operator==(const Vec& a, const Vec& b) { return a.xy() == b.xy() && a.z == b.z; }
};

template <class T>
struct Vec<T, 4> {
  T x, y, z, w;
  GBUF_FIELDS(x, y, z, w)
  template <ForeignVectorOf<4> V>
  GBUF_INLINE constexpr operator V() const {
    return V{x, y, z, w};
  }
  [[nodiscard]] GBUF_INLINE constexpr Vec<T, 2> xy() const { return {x, y}; }
  [[nodiscard]] GBUF_INLINE constexpr Vec<T, 3> xyz() const { return {x, y, z}; }
  friend GBUF_INLINE constexpr bool operator==(const Vec& a, const Vec& b) { return a.xyz() == b.xyz() && a.w == b.w; }
};

template <class T>
using Vec2 = Vec<T, 2>;
template <class T>
using Vec3 = Vec<T, 3>;
template <class T>
using Vec4 = Vec<T, 4>;

/// The same as for any record, in one call where that takes three. It is the commonest, and compiles faster.
template <std::size_t I, class V>
  requires Vector<std::remove_const_t<V>>
GBUF_INLINE constexpr auto& field(V& v, Index<I> /*index*/ = {}) {
  if constexpr (I == 0) return v.x;
  else if constexpr (I == 1) return v.y;
  else if constexpr (I == 2) return v.z;
  else return v.w;
}

using float2 = Vec2<float>;
using float3 = Vec3<float>;
using float4 = Vec4<float>;
using double2 = Vec2<double>;
using double3 = Vec3<double>;
using double4 = Vec4<double>;
using uint2 = Vec2<std::uint32_t>;
using uint4 = Vec4<std::uint32_t>;

/// The vector {make(Index<0>{}), make(Index<1>{}), ...}.
template <std::size_t N, class Make>
GBUF_INLINE constexpr auto make_vec(const Make& make) {
  using V = Vec<decltype(make(Index<0>{})), N>;
  if constexpr (N == 2) return V{make(Index<0>{}), make(Index<1>{})};
  else if constexpr (N == 3) return V{make(Index<0>{}), make(Index<1>{}), make(Index<2>{})};
  else return V{make(Index<0>{}), make(Index<1>{}), make(Index<2>{}), make(Index<3>{})};
}

/// A foreign vector as ours. Formulas take one as it is; the fields of a surface or a light need this.
template <ForeignVector V>
GBUF_INLINE constexpr auto to_vec(const V& v) {
  using Ours = Vec<std::remove_cvref_t<decltype(v.x)>, detail::xyzw_count<V>>;
  if constexpr (detail::xyzw_count<V> == 2) return Ours{v.x, v.y};
  else if constexpr (detail::xyzw_count<V> == 3) return Ours{v.x, v.y, v.z};
  else return Ours{v.x, v.y, v.z, v.w};
}

/// Component I of a vector. A single number stands for all components.
template <std::size_t I, class V>
GBUF_INLINE constexpr auto& component(V& v, Index<I> /*index*/ = {}) {
  if constexpr (Record<V>) return field<I>(v);
  else return v;
}

template <class V>
inline constexpr std::size_t component_count = 1;
template <class T, std::size_t N>
inline constexpr std::size_t component_count<Vec<T, N>> = N;

namespace detail {

template <class First, class... Rest>
struct FirstVector : FirstVector<Rest...> {};
template <class T, std::size_t N, class... Rest>
struct FirstVector<Vec<T, N>, Rest...> {
  using Number = T;
  static constexpr std::size_t size = N;
};

/// Applies a scalar operation to each component. The tracer records it as one vector operation.
template <class Operation, class... Args>
GBUF_INLINE constexpr auto each(const Operation& operation, const Args&... args) {
  using Shape = FirstVector<Args...>;
  using T = typename Shape::Number;
  if constexpr (requires { T::traced; }) {
    return T::template split<Vec<T, Shape::size>>(operation(T::join(args)...));
  } else if constexpr (Plain<T>) {
    return make_vec<Shape::size>(
        [&](auto i) GBUF_LAMBDA { return operation(Scalar<T>(static_cast<T>(component(args, i)))...).value; });
  } else {
    return make_vec<Shape::size>([&](auto i) GBUF_LAMBDA { return operation(component(args, i)...); });
  }
}

template <class... Args>
concept AnyVector = (Vector<Args> || ...) && ((Vector<Args> || Real<Args> || std::is_arithmetic_v<Args>) && ...);

}  // namespace detail

#define GBUF_EACH_1(name, expression)                                             \
  template <Vector A>                                                             \
  GBUF_INLINE constexpr A name(const A& v) {                                      \
    return detail::each([](const auto& a) GBUF_LAMBDA { return expression; }, v); \
  }
#define GBUF_EACH_2(name, expression)                                                                      \
  template <class A, class B>                                                                              \
    requires detail::AnyVector<A, B>                                                                       \
  GBUF_INLINE constexpr auto name(const A& left, const B& right) {                                         \
    return detail::each([](const auto& a, const auto& b) GBUF_LAMBDA { return expression; }, left, right); \
  }
GBUF_EACH_1(operator-, -a)
GBUF_EACH_1(abs, abs(a))
GBUF_EACH_1(floor, floor(a))
GBUF_EACH_1(frac, frac(a))
GBUF_EACH_1(saturate, saturate(a))
GBUF_EACH_1(sqrt, sqrt(a))
GBUF_EACH_2(operator+, (a + b))
GBUF_EACH_2(operator-, (a - b))
GBUF_EACH_2(operator*, (a * b))
GBUF_EACH_2(operator/, (a / b))
GBUF_EACH_2(min, min(a, b))
GBUF_EACH_2(max, max(a, b))
#undef GBUF_EACH_1
#undef GBUF_EACH_2

template <class A, class B, class S>
  requires detail::AnyVector<A, B, S>
GBUF_INLINE constexpr auto lerp(const A& from, const B& to, const S& share) {
  return detail::each(
      [](const auto& a, const auto& b, const auto& s) GBUF_LAMBDA { return lerp(a, b, s); }, from, to, share);
}

template <Real T, std::size_t N>
GBUF_INLINE constexpr Vec<T, N> select(const Mask<T>& mask, const Vec<T, N>& a, const Vec<T, N>& b) {
  return detail::each([&](const T& x, const T& y) GBUF_LAMBDA { return select(mask, x, y); }, a, b);
}

template <class M, Record R>
  requires(!Vector<R>)
GBUF_INLINE constexpr R select(const M& mask, const R& a, const R& b) {
  R chosen = a;
  unroll<field_count<R>>([&](auto i) GBUF_LAMBDA { field(chosen, i) = select(mask, field(a, i), field(b, i)); });
  return chosen;
}

template <Numeric T, std::size_t N>
GBUF_INLINE constexpr T dot(const Vec<T, N>& a, const Vec<T, N>& b) {
  T sum = a.x * b.x;
  unroll<N - 1>([&](auto i) GBUF_LAMBDA { sum = sum + field<i + 1>(a) * field<i + 1>(b); });
  return sum;
}

template <Plain F, std::size_t N>
GBUF_INLINE constexpr F dot(const Vec<F, N>& a, const Vec<F, N>& b) {
  const auto wrap = [](const Vec<F, N>& v)
                        GBUF_LAMBDA { return make_vec<N>([&](auto i) GBUF_LAMBDA { return Scalar<F>(field(v, i)); }); };
  return dot(wrap(a), wrap(b)).value;
}

template <Vector V>
GBUF_INLINE constexpr V normalize(const V& v) {
  return v * rsqrt(dot(v, v));
}

template <class T>
GBUF_INLINE constexpr Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return Vec3<T>{a.y, a.z, a.x} * Vec3<T>{b.z, b.x, b.y} - Vec3<T>{a.z, a.x, a.y} * Vec3<T>{b.y, b.z, b.x};
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
