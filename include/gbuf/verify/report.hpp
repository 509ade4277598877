// The results of checks. Each is true if the check passed, and prints itself: `CHECK(report)` in Catch2, or
// `EXPECT_TRUE(report) << report` in GoogleTest.
#pragma once
#include <gbuf/macros_off.hpp>

#include <charconv>
#include <gbuf/frame/result.hpp>
#include <gbuf/math/vector.hpp>
#include <gbuf/verify/undecided.hpp>
#include <iosfwd>
#include <optional>
#include <vector>

namespace gbuf {

struct PixelPosition {
  std::uint32_t x = 0, y = 0;
};

struct WorstPixel {
  PixelPosition position;
  float3 low, high, actual;
  double excess;  ///< How far outside the range, as a share of its nearest end; 1e30 if that is 0, or for Inf or NaN.
  std::string surface;  ///< Its decoded properties.
};

struct CheckReport {
  std::optional<Error> error{};  ///< Set if the check could not run.
  Rules rules = Rules::d3d;
  bool unbounded_allowed = false;
  std::size_t pixels = 0;
  std::size_t background = 0;
  std::size_t out = 0;
  std::size_t unbounded = 0;  ///< Pixels that are Inf or NaN, as the rules allow them to be.
  std::size_t pixels_without_light_set = 0;
  PixelPosition out_from{}, out_to{};  ///< The corners of the box around the pixels that are out.
  std::optional<PixelPosition> first_unbounded{};
  std::optional<WorstPixel> worst{};
  double median_width = 0;  ///< Of range width over value, for a sample of lit channels, rounded up by at most 2%.
  bool strict = false;
  std::size_t lit = 0;         ///< Pixels that are not black.
  std::size_t too_wide = 0;    ///< Those of them whose range would hide a fault of 10%.
  std::string inconclusive{};  ///< If not empty, why the ranges could not have caught a real fault.

  GBUF_INLINE explicit operator bool() const {
    return !error && out == 0 && (unbounded == 0 || unbounded_allowed) && inconclusive.empty();
  }
};

struct WorstResult {
  std::size_t row;
  std::string inputs, column;
  double low, high, actual, excess;
};

struct JudgeReport {
  std::optional<Error> error{};
  std::string formula{};
  std::size_t rows = 0;
  std::size_t out = 0;               ///< Rows with a result outside its range.
  std::size_t unbounded = 0;         ///< Other rows, with a result that the rules leave free.
  std::vector<WorstResult> worst{};  ///< Of up to five rows, the worst first.

  GBUF_INLINE explicit operator bool() const { return !error && out == 0 && 2 * unbounded < rows; }
};

struct LaneDifference {
  std::string lane;           ///< Such as "rt1.g gloss".
  std::size_t differing = 0;  ///< Pixels beyond the tolerance.
  std::uint32_t worst_steps = 0;
  PixelPosition worst{};
  std::uint32_t expected = 0, actual = 0;  ///< The codes of the worst channel there.
};

struct ComparisonReport {
  std::optional<Error> error{};
  std::size_t pixels = 0;
  std::vector<LaneDifference> lanes{};
  std::vector<std::string> not_compared{};  ///< What one side lacks, or stores in another way.

  GBUF_INLINE explicit operator bool() const {
    bool same = !error;
    for (const LaneDifference& lane : lanes) same = same && lane.differing == 0;
    return same;
  }
};

inline namespace GBUF_ABI {

/// A number, vector or record as text. Floats take the fewest digits that read back as the same bits.
template <class Value>
std::string to_text(const Value& value) {
  std::string text;
  if constexpr (Record<Value>) {
    unroll<field_count<Value>>([&](auto f) {
      text += (f == 0 ? "" : ", ") + (Vector<Value> ? "" : std::string(Value::field_names[f]) + " ") +
              to_text(field(value, f));
    });
    return Vector<Value> ? "(" + text + ")" : text;
  } else {
    text.resize(32);
    text.resize(
        static_cast<std::size_t>(std::to_chars(text.data(), text.data() + text.size(), value).ptr - text.data()));
    return text;
  }
}

inline std::string to_string(PixelPosition position) { return to_text(uint2{position.x, position.y}); }

/// How far a value lies outside a range, as a share of the nearest end. Under 1e-30, a GPU may have flushed it.
inline double excess_of(double actual, double low, double high) {
  if (!detail::is_finite(actual)) return !detail::is_nan(actual) && (actual == low || actual == high) ? 0 : 1e30;
  const double nearest = actual < low ? low : actual > high ? high : actual;
  return abs(actual - nearest) <= 1e-30 ? 0 : nearest == 0 ? 1e30 : abs((actual - nearest) / nearest);
}

/// To two digits.
inline std::string rough(double value) {
  std::string text(32, '\0');
  text.resize(static_cast<std::size_t>(
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 2).ptr - text.data()));
  return text;
}

inline std::string excess_text(double excess) {
  return excess < 1e30 ? "out by " + rough(excess) + " of its value" : "out by more than any share of its value";
}

inline std::string to_string(const JudgeReport& report) {
  if (report.error) return "not judged: " + report.error->message();
  std::string text = (report              ? "passed: "
                         : report.out > 0 ? "FAILED: "
                                          : "INCONCLUSIVE: ") +
                     to_text(report.out) + " of " + to_text(report.rows) + " rows outside the range of " +
                     report.formula + ", " + to_text(report.unbounded) + " unbounded";
  const auto number = [](double x) { return x == floor(x) ? to_text(x) : to_text(static_cast<float>(x)); };
  for (const WorstResult& worst : report.worst) {
    text += "\n  row " + to_text(worst.row) + ": " + worst.inputs + "\n    " + worst.column + " is " +
            number(worst.actual) + ", not " + number(worst.low) +
            (worst.low == worst.high ? "" : " to " + number(worst.high)) + ": " + excess_text(worst.excess);
  }
  return text;
}

inline std::string to_string(const CheckReport& report) {
  if (report.error) return "not checked: " + report.error->message();
  std::string text = (report                                               ? "passed: "
                         : report.out == 0 && !report.inconclusive.empty() ? "INCONCLUSIVE: "
                                                                           : "FAILED: ") +
                     to_text(report.out) + " of " + to_text(report.pixels) + " pixels outside the " +
                     (report.strict ? "strict " : "") + std::string(name_of(report.rules)) + " bounds, " +
                     to_text(report.unbounded) + " unbounded, " + to_text(report.background) +
                     " background; median range width " + rough(report.median_width) + " of the value";
  if (!report.inconclusive.empty()) text += "\n  " + report.inconclusive;
  if (report.too_wide > 0)
    text += "\n  in " + to_text(report.too_wide) + " of " + to_text(report.lit) +
            " lit pixels the range would hide a fault of 10%";
  if (report.first_unbounded)
    text += "\n  the first unbounded pixel is " + to_string(*report.first_unbounded) +
            (report.unbounded_allowed ? " (allowed)" : "; such pixels fail unless allowed");
  if (report.pixels_without_light_set > 0)
    text += "\n  " + to_text(report.pixels_without_light_set) + " pixels select a light set that the scene lacks";
  if (!report.worst) return text;
  const WorstPixel& worst = *report.worst;
  return text + "\n  they lie within " + to_string(report.out_from) + " to " + to_string(report.out_to) +
         "\n  worst: " + to_string(worst.position) + ", " + excess_text(worst.excess) + "\n    lowest  " +
         to_text(worst.low) + "\n    highest " + to_text(worst.high) + "\n    actual  " + to_text(worst.actual) +
         "\n    surface " + worst.surface;
}

inline std::string to_string(const ComparisonReport& report) {
  if (report.error) return "not compared: " + report.error->message();
  std::string text = (report ? "passed: " : "FAILED: ") + to_text(report.pixels) + " pixels compared";
  for (const LaneDifference& lane : report.lanes) {
    if (lane.worst_steps == 0) continue;
    text += "\n  " + lane.lane + ": " + to_text(lane.differing) + " pixels beyond the tolerance; worst " +
            to_text(lane.worst_steps) + " steps at " + to_string(lane.worst) + ", code " + to_text(lane.actual) +
            " for " + to_text(lane.expected);
  }
  for (const std::string& name : report.not_compared)
    text += "\n  " + name + ": not compared; one side lacks it, or stores it in another way";
  return text;
}

template <class Traits, class Report>
  requires(std::is_same_v<Report, CheckReport> || std::is_same_v<Report, ComparisonReport> ||
           std::is_same_v<Report, JudgeReport>)
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& stream, const Report& report) {
  return stream << to_string(report).c_str();
}

}  // namespace GBUF_ABI
}  // namespace gbuf

#include <gbuf/macros_on.hpp>
