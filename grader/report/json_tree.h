// What the three JSON reports share.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "grader/os/text.h"

namespace grader {

// Fields keep the order in which they are added.
using Json = nlohmann::ordered_json;

// Indented, with no final newline. Bytes that are not valid UTF-8 become U+FFFD.
inline std::string text_of(const Json& json) {
    // In a CI log, "##[" would start a workflow command.
    return replaced(json.dump(2, ' ', false, Json::error_handler_t::replace), "##[", "##\\u005b");
}

inline double to_three_decimals(double value) {
    return std::round(value * 1000) / 1000;
}

inline Json null_if_empty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

template <typename Value>
Json null_if_empty(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace grader
