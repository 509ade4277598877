// Errors as values.
#pragma once
#include <gbuf/macros_off.hpp>

#include <cstdio>
#include <cstdlib>
#include <gbuf/config.hpp>
#include <optional>
#include <string>
#include <utility>

namespace gbuf {

struct Error {
  std::string subject;  ///< What is at fault, such as "rt2", "depth" or "light_sets[1][0].w". May be empty.
  std::string cause;

  [[nodiscard]] GBUF_INLINE std::string message() const { return subject.empty() ? cause : subject + ": " + cause; }
};

struct Done {};

/// A value or an Error. Reading the value of a failed result prints the error and aborts.
template <class T = Done>
class [[nodiscard]] Result {
 public:
  GBUF_INLINE Result(T value) : value_(std::move(value)) {}
  GBUF_INLINE Result(Error error) : error_(std::move(error)) {}

  GBUF_INLINE explicit operator bool() const { return value_.has_value(); }
  [[nodiscard]] GBUF_INLINE const Error& error() const { return error_; }

  GBUF_INLINE const T& value() const& {
    return *checked().value_;
  }  // NOLINT(modernize-use-nodiscard): also asserts success
  GBUF_INLINE T value() && {
    static_cast<void>(checked());
    return std::move(*value_);
  }
  GBUF_INLINE const T& operator*() const& { return value(); }
  GBUF_INLINE T operator*() && { return std::move(*this).value(); }
  GBUF_INLINE const T* operator->() const { return &value(); }

 private:
  [[nodiscard]] GBUF_INLINE const Result& checked() const {
    if (value_) return *this;
    static_cast<void>(std::fputs(("gbuf: " + error_.message() + "\n").c_str(), stderr));
    std::abort();
  }

  std::optional<T> value_;
  Error error_;
};

using Status = Result<>;

}  // namespace gbuf

#include <gbuf/macros_on.hpp>
