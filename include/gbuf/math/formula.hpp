// A formula: one template body with its name, evidence and doc line, callable on every number type.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <gbuf/math/domain.hpp>
#include <gbuf/math/vector.hpp>

/// Defines a formula, at namespace scope. Its body follows in braces, and computes in the number type `T`:
///
///     GBUF_FORMULA(T, rim, (const T& cosine, const T& power), general, "A rim light.", unit, range(1, 8)) {
///       return pow(1.0f - cosine, power);
///     }
///
/// After the evidence come the doc line and then each argument's domain, which is [0, 1] if it is left out.
#define GBUF_FORMULA(Result, name, parameters, evidence, ...)                                      \
  GBUF_DETAIL_BODY(, Result, name, parameters, evidence, __VA_ARGS__)                              \
  inline constexpr ::gbuf::Formula<name##_formula::Body> name{                                     \
      name##_formula::Body::describe(::gbuf::detail::formula_name<name##_formula::Tag>(), 0), {}}; \
  template <::gbuf::Real T>                                                                        \
  GBUF_GENERIC constexpr Result name##_formula::Body::operator() parameters const

/// The same for a formula that is a template over a bit depth, which its body sees as `Bits`.
#define GBUF_FORMULA_OF_BITS(Result, name, parameters, evidence, ...)                                       \
  GBUF_DETAIL_BODY(template <std::uint32_t Bits>, Result, name, parameters, evidence, __VA_ARGS__)          \
  template <std::uint32_t Bits>                                                                             \
  inline constexpr ::gbuf::Formula<name##_formula::Body<Bits>> name{                                        \
      name##_formula::Body<Bits>::describe(::gbuf::detail::formula_name<name##_formula::Tag>(), Bits), {}}; \
  template <std::uint32_t Bits>                                                                             \
  template <::gbuf::Real T>                                                                                 \
  GBUF_GENERIC constexpr Result name##_formula::Body<Bits>::operator() parameters const

// A scalar's integers are built in, so argument-dependent lookup alone would not find select, min and max for them.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GBUF_DETAIL_BODY(head, Result, name, parameters, evidence, ...)                                                \
  namespace name##_formula {                                                                                           \
    using ::gbuf::select, ::gbuf::min, ::gbuf::max, ::gbuf::named, ::gbuf::any;                                        \
    struct Tag;                                                                                                        \
    head struct Body {                                                                                                 \
      template <::gbuf::Real T>                                                                                        \
      GBUF_GENERIC constexpr Result operator() parameters const;                                                       \
      static constexpr ::gbuf::FormulaInfo describe(std::string_view full_name, std::uint32_t bit_depth) {             \
        using namespace ::gbuf::domain;                                                                                \
        return ::gbuf::detail::describe(                                                                               \
            full_name, {&#parameters[1], sizeof #parameters - 3}, bit_depth, ::gbuf::Evidence::evidence, __VA_ARGS__); \
      }                                                                                                                \
    };                                                                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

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
  std::string_view qualified_name;  ///< Such as "brdf::ggx".
  Names parameters;
  Evidence evidence;  ///< Of its main line. The doc names any part that is less well known.
  std::string_view doc;
  std::uint32_t bits;             ///< For a formula that is a template over a bit depth; else 0.
  std::array<Domain, 8> domains;  ///< Of the first arguments.

  [[nodiscard]] GBUF_INLINE constexpr std::string_view name() const { return qualified_name; }
  [[nodiscard]] GBUF_INLINE constexpr Names arguments() const { return parameters; }
  [[nodiscard]] GBUF_INLINE constexpr Domain domain(std::size_t argument) const {
    return argument < domains.size() ? domains[argument] : Domain{};
  }
};

namespace detail {

template <class... Domains>
constexpr FormulaInfo describe(std::string_view name, std::string_view parameters, std::uint32_t bits,
    Evidence evidence, std::string_view doc, Domains... domains) {
  return {name, {parameters}, evidence, doc, bits, {domains...}};
}

/// "brdf::ggx" for gbuf::brdf::ggx_formula::Tag, from the compiler's name for this function.
template <class Tag>
constexpr std::string_view formula_name() {
  constexpr const char* text = GBUF_FUNCTION_NAME;
  constexpr std::string_view ending = "_formula::Tag";
  std::size_t end = 0;
  while (text[end] != '_' || std::string_view(text + end, ending.size()) != ending) ++end;
  const auto word_start = [](std::size_t at) {
    while (text[at - 1] == '_' || (text[at - 1] >= '0' && text[at - 1] <= '9') ||
           ((text[at - 1] | 32) >= 'a' && (text[at - 1] | 32) <= 'z'))
      --at;
    return at;
  };
  std::size_t start = word_start(end);
  if (text[start - 1] == ':' && word_start(start - 2) < start - 2) start = word_start(start - 2);
  return {text + start, end - start};
}

}  // namespace detail

template <class To, class From>
GBUF_INLINE constexpr To number_cast(const From& from);

namespace detail {

/// A vector of floats and the same vector over Scalar<float>, in either order. A bit cast between them is far
/// quicker at -O0, but would keep an optimiser from vectorising.
template <class To, class From>
inline constexpr bool same_bytes = false;
template <class F, std::size_t N>
inline constexpr bool same_bytes<Vec<F, N>, Vec<Scalar<F>, N>> = true;
template <class F, std::size_t N>
inline constexpr bool same_bytes<Vec<Scalar<F>, N>, Vec<F, N>> = true;

template <class To, class From, std::size_t... Fields>
GBUF_INLINE constexpr To cast_fields(const From& from, std::index_sequence<Fields...> /*fields*/) {
  if constexpr (Vector<To>) {
    return {number_cast<decltype(To::x)>(field<Fields>(from))...};
  } else {
    To to{};
    ((field<Fields>(to) = number_cast<FieldType<To, Fields>>(field<Fields>(from))), ...);
    return to;
  }
}

}  // namespace detail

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
    if constexpr (detail::same_bytes<To, From> && !GBUF_OPTIMISING) return GBUF_BIT_CAST(To, from);
    else return detail::cast_fields<To>(from, std::make_index_sequence<field_count<To>>{});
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
  static constexpr std::size_t size = sizeof...(Params);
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
    if constexpr (Plain<T>) return on_plain<Scalar<T>>(args...);
    else return call<T>(Signature<T>{}, args...);
  }

  /// Lets an argument be a braced list, such as {0, 1, 0}.
  template <class = void>
  GBUF_INLINE constexpr Unwrapped<R> operator()(const Same<Unwrapped<Params>>&... args) const {
    return on_plain<Scalar<float>>(args...);
  }

  /// Computes in T, whatever the arguments are.
  template <class T, class... Args>
  [[nodiscard]] GBUF_INLINE constexpr auto on(const Args&... args) const {
    return call<T>(Signature<T>{}, args...);
  }

 private:
  template <class T, class... Args>
  [[nodiscard]] GBUF_INLINE constexpr auto on_plain(const Args&... args) const {
    return number_cast<Unwrapped<typename Signature<T>::Result>>(call<T>(Signature<T>{}, args...));
  }

  template <class T, class Result, class... P, class... Args>
  [[nodiscard]] GBUF_INLINE constexpr Result call(
      detail::Signature<Result, P...> /*signature*/, const Args&... args) const {
    if constexpr (detail::Tracer<T>) return T::template call<Result>(*this, detail::as_argument<P>(args)...);
    else if constexpr ((std::is_same_v<P, Args> && ...)) return body.template operator()<T>(args...);
    else return body.template operator()<T>(detail::as_argument<P>(args)...);
  }
};

namespace detail {

/// Not constexpr, so a call is a compile error.
void refuse_signature();

/// "space::name(a, b)", checked at compile time against a count of arguments. The error shows this name.
template <std::size_t Count>
struct SignatureNamingEachArgumentOnce {
  std::string_view name, parameters;

  template <class Text>
  consteval SignatureNamingEachArgumentOnce(const Text& given) {
    const std::string_view text = given;
    const std::size_t open = text.find('(');
    const std::size_t close = text.rfind(')');
    if (open > close || close == text.npos) refuse_signature();
    std::size_t at = 0;
    name = Names{text.substr(0, open)}.next(at);
    parameters = text.substr(open + 1, close - open - 1);
    const Names names{parameters};
    bool distinct = names.size() == Count;
    for (std::size_t i = 0; i < Count; ++i) distinct = distinct && names.find(names[i]) == i;
    if (!distinct) refuse_signature();
  }
};

}  // namespace detail

/// Makes a formula from a lambda that is a template over one `Real`, with a declared result type. Unlike
/// GBUF_FORMULA, it works in any scope.
template <class Body>
GBUF_INLINE constexpr Formula<Body> formula(
    detail::SignatureNamingEachArgumentOnce<SignatureOf<Body, Scalar<float>>::size> signature, Evidence evidence,
    std::string_view doc, Body body, std::uint32_t bits = 0) {
  return {{signature.name, {signature.parameters}, evidence, doc, bits, {}}, body};
}

namespace detail {
template <class Value, class Visit>
constexpr void for_each_domain(std::string_view name, const Domain& domain, const Visit& visit) {
  if constexpr (Record<Value> && !Vector<Value>) {
    unroll<field_count<Value>>(
        [&](auto f) { for_each_domain<FieldType<Value, f>>(Value::field_names[f], field_domain<Value, f>, visit); });
  } else {
    visit(name, domain);
  }
}
}  // namespace detail

/// Calls `visit(name, domain)` for each number or vector among a formula's arguments and their fields.
template <class Body, class R, class... Params, class Visit>
constexpr void for_each_input(const Formula<Body, detail::Signature<R, Params...>>& formula, const Visit& visit) {
  std::size_t index = 0;
  ((detail::for_each_domain<Params>(formula.info.arguments()[index], formula.info.domain(index), visit), ++index), ...);
}

/// A list of formulas. Those of other lists may stand among them.
template <const auto&... Formulas>
struct FormulaList {
  template <class Visit>
  static constexpr void for_each(const Visit& visit) {
    const auto one = [&](const auto& item) {
      if constexpr (requires { item.info; }) visit(item);
      else item.for_each(visit);
    };
    (one(Formulas), ...);
  }
};

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
