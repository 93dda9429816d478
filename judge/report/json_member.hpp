#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace judge {

// Nothing if the member is absent or null.
template <class Value>
std::optional<Value> member_if_any(const nlohmann::ordered_json& object, const char* key) {
  if (!object.contains(key) || object.at(key).is_null()) return std::nullopt;
  return object.at(key).get<Value>();
}

}  // namespace judge
