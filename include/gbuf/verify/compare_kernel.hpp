// The kernel of `compare`. It sees two images as plain 32-bit words, and where in them each number lies.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/kernel/pass.hpp>
#include <gbuf/layout/place.hpp>
#include <gbuf/verify/report.hpp>

namespace gbuf::inline GBUF_ABI::kernel {

/// How a number's codes are ordered.
struct CodeOrder {
  std::uint32_t sign = 0;      ///< Its sign bit, if it has one.
  std::uint32_t infinity = 0;  ///< The code of Inf in a float, or 0.

  CodeOrder(bool is_signed, int bits) : sign(is_signed ? 1U << (bits - 1) : 0) {}
  explicit CodeOrder(Storage storage)
      : CodeOrder(is_snorm(storage) || is_sint(storage) || storage == Storage::float16 || storage == Storage::float32,
            bits_of(storage)) {
    if (is_float(storage))
      infinity = storage == Storage::float32 ? 0x7F800000U
                                             : 0x7C00U >> (storage == Storage::float16 ? 0 : 15 - bits_of(storage));
  }

  template <class U>
  [[nodiscard]] GBUF_INLINE U steps(const U& a, const U& b) const {
    using gbuf::select, gbuf::min, gbuf::max;
    const auto rank = [&](const U& code) GBUF_LAMBDA -> U {
      if (infinity == 0) return code ^ sign;
      return select((code & sign) != 0U, U(sign) - (code & ~sign), code + sign);
    };
    const U apart = max(rank(a), rank(b)) - min(rank(a), rank(b));
    return infinity == 0 ? apart : select(min(a & ~sign, b & ~sign) > infinity, U(0U), apart);
  }
};

struct ComparedNumber {
  BitField expected, actual;  ///< Their pieces' channels are words of a texel.
  CodeOrder order;
  std::uint32_t tolerance;  ///< Inf and NaN get none.
};

struct ComparedRow {
  LaneDifference found;
  std::vector<ComparedNumber> numbers{};
};

/// Each number takes loops of its own over a block of pixels, so that where it lies stays in registers.
struct Compare {
  static constexpr std::size_t block = 512;
  template <class T>
  using Codes = std::array<UInt<T>, block / T::width>;

  template <class T>
  static GBUF_GENERIC void run(Run& run) {
    for (std::size_t first = 0; first < run.count; first += block) {
      const std::size_t count = ((first + block < run.count ? block : run.count - first) + T::width - 1) / T::width;
      for (ComparedRow& row : *static_cast<std::vector<ComparedRow>*>(const_cast<void*>(run.context)))
        compare<T>(row, run, first, count);
    }
  }

  /// `count` SIMD registers of pixels, from `first` on.
  template <class T>
  static GBUF_GENERIC void compare(ComparedRow& row, const Run& run, std::size_t first, std::size_t count) {
    using U = UInt<T>;
    std::array<std::uint16_t, block / T::width> differing{};
    for (const ComparedNumber& number : row.numbers) {
      Codes<T> a, b;
      read<T>(a, run.cursors[0], number.expected, first, count);
      read<T>(b, run.cursors[1], number.actual, first, count);
      const CodeOrder order = number.order;
      const U tolerance = number.tolerance;
      U most = 0U;
      for (std::size_t i = 0; i < count; ++i) {
        const U steps = order.steps(a[i], b[i]);
        Mask<T> beyond = steps > tolerance;
        if (order.infinity != 0)
          beyond = beyond || (steps != 0U && max(a[i] & ~order.sign, b[i] & ~order.sign) >= order.infinity);
        differing[i] |= static_cast<std::uint16_t>(lane_bits(beyond));
        most = max(most, steps);
      }
      for (std::size_t i = 0; any(most > row.found.worst_steps); ++i) {
        const U steps = order.steps(a[i], b[i]);
        for (Mask<T> worse = steps > row.found.worst_steps; any(worse); worse = steps > row.found.worst_steps) {
          const auto lane = static_cast<std::uint32_t>(std::countr_zero(lane_bits(worse)));
          row.found.worst = {run.x + static_cast<std::uint32_t>(first + i * T::width) + lane, run.y};
          row.found.worst_steps = first_where<T>(worse, steps);
          row.found.expected = first_where<T>(worse, a[i]);
          row.found.actual = first_where<T>(worse, b[i]);
        }
      }
    }
    for (const std::uint64_t lanes : std::bit_cast<std::array<std::uint64_t, sizeof differing / 8>>(differing))
      row.found.differing += static_cast<std::size_t>(std::popcount(lanes));
  }

  template <class T>
  static GBUF_GENERIC void read(
      Codes<T>& codes, const Cursor& cursor, const BitField& field, std::size_t first, std::size_t count) {
    int below = 0;
    for (const BitField::Piece piece : std::span(field.pieces.data(), field.size)) {
      const std::byte* const words = (cursor.packed != nullptr ? cursor.packed : cursor.planes[piece.channel]) +
                                     4 * first;
      for (std::size_t i = 0; i < count; ++i) {
        const UInt<T> bits = (read_words<T, 4>(words + 4 * T::width * i).x >> piece.first) & piece.mask();
        codes[i] = below == 0 ? bits : codes[i] | (bits << below);
      }
      below += piece.count;
    }
  }
};

/// Fills in the rows, which lie in these two images, and adds them to the report.
template <class Kernel>
Status compare_rows(
    ComparisonReport& report, std::vector<ComparedRow>& rows, const ImageView& expected, const ImageView& actual) {
  bool same = expected.format == actual.format;
  for (std::uint32_t y = 0; same && y < expected.height && expected.width > 0; ++y)
    same = std::memcmp(expected.row(y), actual.row(y), expected.row_bytes()) == 0;
  if (!same && !rows.empty()) {
    Pass pass({expected.width, expected.height}, {}, 2);
    for (ImageView words : {expected, actual}) {
      const std::size_t bytes = info_of(words.format).bytes;
      words.format = bytes < 4 ? (bytes == 1 ? Format::r8_uint : Format::r16_uint)
                               : std::array{Format::r32_uint, Format::rg32_uint, Format::rgb32_uint,
                                     Format::rgba32_uint}[bytes / 4 - 1];
      pass.add("image", words, Format::r32_uint).as_integers();
    }
    if (const Result<std::size_t> done = pass.run<Kernel>(&rows, true); !done) return done.error();
  }
  for (const ComparedRow& row : rows) report.lanes.push_back(row.found);
  return Done{};
}

}  // namespace gbuf::inline GBUF_ABI::kernel

#include <gbuf/macros_on.hpp>
