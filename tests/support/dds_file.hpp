// Builds 3x2 DDS files word by word, as other tools write them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace gbuf::test {

struct DdsFile {
  std::vector<std::uint32_t> words;

  static DdsFile masks(std::uint32_t flags, std::uint32_t bit_count, std::array<std::uint32_t, 4> rgba) {
    DdsFile file{{0x20534444, 124, 0x1007, 2, 3}};
    file.words.resize(19);
    file.words.insert(
        file.words.end(), {32, flags, 0, bit_count, rgba[0], rgba[1], rgba[2], rgba[3], 0x1000, 0, 0, 0, 0});
    return file;
  }
  static DdsFile four_cc(std::uint32_t code) { return masks(4, 0, {}).with(21, code); }
  static DdsFile dx10(std::uint32_t format) {
    DdsFile file = four_cc(0x30315844);
    file.words.insert(file.words.end(), {format, 3, 0, 1, 0});
    return file;
  }

  [[nodiscard]] DdsFile with(std::size_t word, std::uint32_t value) const {
    DdsFile changed = *this;
    changed.words[word] = value;
    return changed;
  }

  /// With room for six texels of the widest format.
  [[nodiscard]] std::vector<std::byte> bytes() const {
    std::vector<std::byte> all;
    for (const std::uint32_t word : words) {
      for (const std::uint32_t shift : {0U, 8U, 16U, 24U}) all.push_back(static_cast<std::byte>(word >> shift));
    }
    all.resize(all.size() + 96);
    return all;
  }
};

}  // namespace gbuf::test
