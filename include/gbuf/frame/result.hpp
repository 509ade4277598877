// Errors as values.
#pragma once
#include <gbuf/macros_off.hpp>

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <gbuf/config.hpp>
#include <string>
#include <utility>

namespace gbuf {

/// The kind of an error, for a caller to test. Messages may be reworded; these stay.
enum class ErrorCode : std::uint8_t {
  other,
  missing,          ///< An image or a plane that the call needs is absent.
  size,             ///< An image or a range has another size than the frame.
  format,           ///< A format is not supported, or lacks a channel that is needed.
  pitch,            ///< A pitch is too small for a row.
  read_only,        ///< An output's memory is const.
  overlap,          ///< An output shares memory with another image.
  options,          ///< A path or a range of rows cannot be run.
  scene,            ///< A light or a setting is out of its range.
  camera,           ///< The camera's matrices are not a camera's, or can be read in two ways.
  no_stencil,       ///< The scene blurs skin, and there is no stencil to mark it.
  all_background,   ///< No pixel shows a surface.
  not_established,  ///< The game's way of doing this is not known.
  limit,            ///< A stated limit is passed.
  not_dds,          ///< The bytes are another kind of file.
  damaged,          ///< A file is truncated, or its header is impossible.
  typeless,         ///< A file does not say how its texels are to be read.
};

struct Error {
  std::string subject;  ///< What is at fault, such as "rt2", "depth" or "light_sets[1][0].w". May be empty.
  std::string cause;
  ErrorCode code = ErrorCode::other;

  [[nodiscard]] GBUF_INLINE std::string message() const { return subject.empty() ? cause : subject + ": " + cause; }
};

inline namespace GBUF_ABI {

/// An error whose cause is written as for printf. Joining strings would take far longer to compile.
GBUF_COLD GBUF_PRINTF(3) inline Error make_error(ErrorCode code, std::string_view subject, const char* cause, ...) {
  char text[512];  // NOLINT(modernize-avoid-c-arrays)
  std::va_list arguments;
  va_start(arguments, cause);
  static_cast<void>(std::vsnprintf(text, sizeof text, cause, arguments));
  va_end(arguments);
  return {std::string(subject), text, code};
}

[[noreturn]] GBUF_COLD inline void abort_on(const Error& error) {
  static_cast<void>(std::fprintf(
      stderr, "gbuf: %s%s%s\n", error.subject.c_str(), error.subject.empty() ? "" : ": ", error.cause.c_str()));
  std::abort();
}

}  // namespace GBUF_ABI

struct Done {};

/// A value or an Error. Reading the value of a failed result prints the error and aborts.
template <class T = Done>
class [[nodiscard]] Result {
 public:
  GBUF_INLINE Result(T value) : value_(std::move(value)), ok_(true) {}
  GBUF_INLINE Result(Error error) : error_(std::move(error)) {}

  GBUF_INLINE explicit operator bool() const { return ok_; }
  [[nodiscard]] GBUF_INLINE const Error& error() const { return error_; }

  GBUF_INLINE const T& value() const& {  // NOLINT(modernize-use-nodiscard): also asserts success
    if (!ok_) abort_on(error_);
    return value_;
  }
  GBUF_INLINE T value() && {
    if (!ok_) abort_on(error_);
    return std::move(value_);
  }
  GBUF_INLINE const T& operator*() const& { return value(); }
  GBUF_INLINE T operator*() && { return std::move(*this).value(); }
  GBUF_INLINE const T* operator->() const { return &value(); }

 private:
  T value_{};  // units with other -m flags would share the constructors of a std::optional
  bool ok_ = false;
  Error error_;
};

/// Spell it Result<> where Xlib's macro of this name is defined.
using Status = Result<>;

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
