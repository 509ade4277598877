// Numbers and vectors as JSON.
#pragma once

#include <gbuf/verify/report.hpp>
#include <nlohmann/json.hpp>

namespace gbuf::command {

using Json = nlohmann::ordered_json;

/// A float keeps the fewest digits that read back as the same float. JSON has no Inf or NaN, so they are strings.
template <class Value>
Json to_json(const Value& value) {
  if constexpr (Record<Value>) {
    Json list = Json::array();
    unroll<field_count<Value>>([&](auto f) { list.push_back(to_json(field(value, f))); });
    return list;
  } else if constexpr (std::is_same_v<Value, float>) {
    if (detail::is_nan(value)) return "NaN";
    if (!detail::is_finite(value)) return value > 0 ? "Infinity" : "-Infinity";
    const double shortest = std::strtod(to_text(value).c_str(), nullptr);
    return static_cast<float>(shortest) == value ? shortest : double{value};
  } else {
    return value;
  }
}

}  // namespace gbuf::command
