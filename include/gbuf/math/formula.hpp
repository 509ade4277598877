// A formula: one template body with its name, evidence and doc line, callable on every number type.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/math/exponential.hpp>
#include <gbuf/math/vector.hpp>

namespace gbuf {

/// How well a fact about a game is known, from best to worst.
enum class Evidence : std::uint8_t {
  general,   ///< Mathematics or a graphics API's rule; no claim about any game.
  observed,  ///< Stated by someone who read the game's shaders.
  reported,  ///< From another public analysis.
  assumed,   ///< Our choice, where no source says.
  unknown,   ///< Not established.
};

GBUF_INLINE constexpr std::string_view name_of(Evidence evidence) {
  return Names{"general, observed, reported, assumed, unknown"}[static_cast<std::size_t>(evidence)];
}

struct FormulaInfo {
  std::string_view signature;  ///< Such as "brdf::ggx(nh, alpha)".
  Evidence evidence;           ///< Of its main line. The doc names any part that is less well known.
  std::string_view doc;
  std::uint32_t bits = 0;  ///< For a formula that is a template over a bit depth.

  [[nodiscard]] GBUF_INLINE constexpr std::string_view name() const { return signature.substr(0, signature.find('(')); }
  [[nodiscard]] GBUF_INLINE constexpr Names arguments() const {
    return {signature.substr(name().size() + 1, signature.size() - name().size() - 2)};
  }
};

/// Converts a number, vector or record to its counterpart in another number type.
template <class To, class From>
GBUF_INLINE constexpr To number_cast(const From& from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (ForeignVector<From>) {
    return number_cast<To>(to_vec(from));
  } else if constexpr (Record<To>) {
    static_assert(Record<From>, "gbuf: this argument must be a vector or a record, not a single number");
    static_assert(field_count<To> == field_count<From>, "gbuf: this argument has the wrong number of components");
    To to{};
    unroll<field_count<To>>([&](auto i) GBUF_LAMBDA { field(to, i) = number_cast<FieldType<To, i>>(field(from, i)); });
    return to;
  } else if constexpr (requires {
                         From::width;
                         from.value;
                       }) {
    return static_cast<To>(from.value);
  } else if constexpr (std::is_integral_v<From> && Real<To>) {
    return To(static_cast<float>(from));
  } else {
    return static_cast<To>(from);
  }
}

namespace detail {

/// The number type that a call with this argument computes in.
template <class A>
struct NumberOf {
  using Type = std::conditional_t<std::is_same_v<A, double>, double, float>;
};
template <Real A>
struct NumberOf<A> {
  using Type = A;
};
template <class A>
  requires requires { typename A::Number; }
struct NumberOf<A> {
  using Type = typename A::Number;
};
template <Record A>
struct NumberOf<A> : NumberOf<FieldType<A, 0>> {};
template <ForeignVector A>
struct NumberOf<A> : NumberOf<std::remove_cvref_t<decltype(std::declval<A>().x)>> {};

template <class First, class... Rest>
struct Widest {
  using Type = First;
};
template <class A, class B, class... Rest>
struct Widest<A, B, Rest...> : Widest<std::conditional_t<Real<A> || std::is_same_v<B, float>, A, B>, Rest...> {};

/// What the caller sees of a type that a formula's body has over Scalar<F>.
template <class T>
struct Unwrapped {
  using Type = T;
};
template <class F>
struct Unwrapped<Scalar<F>> {
  using Type = F;
};
template <class F, std::size_t N>
struct Unwrapped<Vec<Scalar<F>, N>> {
  using Type = Vec<F, N>;
};
template <template <class> class R, class F>
struct Unwrapped<R<Scalar<F>>> {
  using Type = R<F>;
};
template <template <class, std::size_t> class R, class F, std::size_t N>
  requires(!Vector<R<F, N>>)
struct Unwrapped<R<Scalar<F>, N>> {
  using Type = R<F, N>;
};

template <class R, class... Params>
struct Signature {
  using Result = R;
};
template <class Body, class R, class... Params>
Signature<R, Params...> signature_of(R (Body::*)(const Params&...) const);

template <class To, class From>
GBUF_INLINE constexpr decltype(auto) as_argument(const From& from) {
  if constexpr (std::is_same_v<To, From>) return from;
  else return number_cast<To>(from);
}

}  // namespace detail

template <class T>
using Unwrapped = typename detail::Unwrapped<T>::Type;

/// The result and parameter types of a formula's body on the number type T.
template <class Body, class T>
using SignatureOf = decltype(detail::signature_of(&Body::template operator()<T>));

template <class Body, class = SignatureOf<Body, Scalar<float>>>
struct Formula;

/// Computes in the widest number type among its arguments. Plain floats and doubles come back plain.
template <class Body, class R, class... Params>
struct Formula<Body, detail::Signature<R, Params...>> {
  template <class T>
  using Signature = SignatureOf<Body, T>;

  FormulaInfo info;
  Body body;

  template <class... Args>
    requires(sizeof...(Args) == sizeof...(Params))
  GBUF_INLINE constexpr auto operator()(const Args&... args) const {
    using T = typename detail::Widest<typename detail::NumberOf<Args>::Type...>::Type;
    if constexpr (Plain<T>)
      return number_cast<Unwrapped<typename Signature<Scalar<T>>::Result>>(on<Scalar<T>>(args...));
    else return on<T>(args...);
  }

  /// Lets an argument be a braced list, such as {0, 1, 0}.
  template <class = void>
  GBUF_INLINE constexpr Unwrapped<R> operator()(const Same<Unwrapped<Params>>&... args) const {
    return number_cast<Unwrapped<R>>(on<Scalar<float>>(args...));
  }

  /// Computes in T, whatever the arguments are.
  template <class T, class... Args>
  [[nodiscard]] GBUF_INLINE constexpr auto on(const Args&... args) const {
    return call<T>(Signature<T>{}, args...);
  }

 private:
  template <class T, class Result, class... P, class... Args>
  [[nodiscard]] GBUF_INLINE constexpr Result call(
      detail::Signature<Result, P...> /*signature*/, const Args&... args) const {
    if constexpr (requires { T::traced; }) return T::template call<Result>(*this, detail::as_argument<P>(args)...);
    else return body.template operator()<T>(detail::as_argument<P>(args)...);
  }
};

/// Makes a formula from a lambda that is a template over one `Real`, with a declared result type.
template <class Body>
GBUF_INLINE constexpr Formula<Body> formula(
    std::string_view signature, Evidence evidence, std::string_view doc, Body body, std::uint32_t bits = 0) {
  return {{signature, evidence, doc, bits}, body};
}

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
