// What the GPU tests share.
#pragma once

#include <regex>

#include "common/random_scene.hpp"
#include "support/catch.hpp"
#include "vulkan/shader.hpp"

namespace gbuf::test {

using IntervalV = Interval<Rules::vulkan>;

/// A million inputs on real hardware; on lavapipe, few enough for CI.
inline Extent test_extent() { return vulkan::device_info().lavapipe ? Extent{128, 64} : Extent{1024, 1024}; }
inline std::size_t test_rows() { return std::size_t{test_extent().width} * test_extent().height; }
inline Device gpu_device() { return vulkan::device_info().nvidia ? Device::nvidia : Device::d3d; }

/// The committed shaders with a fault planted in every copy of some text.
inline std::string with_fault(const std::string& right, const std::string& wrong, bool hlsl) {
  std::string library = vulkan::committed_shaders(hlsl);
  REQUIRE(library.contains(right));
  for (std::size_t at = 0; (at = library.find(right, at)) != std::string::npos; at += wrong.size())
    library.replace(at, right.size(), wrong);
  return library;
}

/// Shader text that fills the columns' variables from `next()`, an expression for each float in turn.
template <class Next>
std::string assign_columns(const std::vector<Column>& columns, const Next& next) {
  std::string text;
  for (const Column& column : columns) {
    text += column.name + " = " + (column.integer ? "uint" : "float") +
            (column.size == 1 ? "" : std::to_string(column.size)) + "(";
    for (std::size_t c = 0; c < column.size; ++c) text += next() + (c + 1 < column.size ? ", " : ");\n");
  }
  return text;
}

/// The result type and parameter list of a function in the shaders.
inline std::pair<std::string, std::string> declaration_of(const std::string& library, const std::string& function) {
  const std::size_t name = library.find(" " + function + "(");
  REQUIRE(name != std::string::npos);
  const std::size_t line = library.rfind('\n', name) + 1;
  const std::size_t open = library.find('(', name) + 1;
  return {library.substr(line, name - line), library.substr(open, library.find(')', open) - open)};
}

inline std::string shader_name(std::string_view name) {
  return std::regex_replace(std::string(name), std::regex("::|-"), "_");
}

}  // namespace gbuf::test
