// Work in steps. A light is one long chain of roots and divisions, and a core that meets it whole spends half its
// time waiting. So a light may stop part-way and return the rest of its work as a lambda, which may do the same.
// A formula runs the steps one after another; a frame loop runs each step over many pixels before the next.
// A step may refer to earlier steps' captures and to the material, and to the light if its list is a container.
#pragma once
#include <gbuf/macros_off.hpp>

#include <array>
#include <gbuf/math/number.hpp>
#include <new>

namespace gbuf::steps {

/// The most pixels that lighting takes at a time, and the registers that they fill.
inline constexpr std::size_t tile_pixels = 128;
template <class T>
inline constexpr std::size_t tile_registers = 1;
template <Numeric T>
inline constexpr std::size_t tile_registers<T> = tile_pixels / T::width;

template <class T>
inline constexpr std::size_t most_in_steps = 2 * tile_registers<T>;

/// Memory for a value, which costs nothing until one is placed there.
template <class Value>
union Room {
  GBUF_INLINE Room() {}  // NOLINT(modernize-use-equals-default): that would construct the value
  Value value;
};

/// The result of the last step.
template <class Step>
GBUF_INLINE constexpr auto finished(const Step& step) {
  if constexpr (std::is_invocable_v<Step>) return finished(step());
  else return step;
}

/// Calls `end(k, finished(start(k)))` for each k below `count`, in order. `count` is at most `most_in_steps<T>`.
template <class T, class Start, class End>
GBUF_INLINE constexpr void in_steps(std::size_t count, const Start& start, const End& end) {
  using Step = decltype(start(count));
  if constexpr (Wide<T> && std::is_invocable_v<Step>) {
    std::array<Room<Step>, most_in_steps<T>> rooms;
    for (std::size_t k = 0; k < count; ++k) ::new (&rooms[k].value) Step(start(k));
    in_steps<T>(count, [&](std::size_t k) GBUF_LAMBDA { return rooms[k].value(); }, end);
  } else {
    for (std::size_t k = 0; k < count; ++k) end(k, finished(start(k)));
  }
}

/// `make()`, or zero when no lane wants it. For a value that a later `select` on the same mask will use.
template <class M, class Make>
GBUF_INLINE constexpr auto if_any(const M& mask, const Make& make) -> decltype(make()) {
  if (!any(mask)) return {};
  return make();
}

}  // namespace gbuf::steps

#include <gbuf/macros_on.hpp>
