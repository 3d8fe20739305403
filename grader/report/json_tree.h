// What the three JSON reports share.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "grader/judge/result.h"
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

inline Json json_of(const Difference& difference) {
    const auto side = [](const Spot& spot) {
        return Json{{"line", spot.line},
                    {"column", spot.column},
                    {"before", spot.before},
                    {"marked", spot.marked},
                    {"after", spot.after}};
    };
    return {{"line", difference.found.line},
            {"column", difference.found.column},
            {"expected", side(difference.expected)},
            {"found", side(difference.found)}};
}

// A whole one is written without a fraction.
inline Json json_of_score(const std::optional<double>& score) {
    return score && std::isfinite(*score) ? Json::parse(shown_score(*score)) : Json();
}

inline Json json_of_groups(const std::optional<Score>& score) {
    Json groups = Json::array();
    if (!score) return groups;
    for (const GroupResult& group : score->groups) {
        groups.push_back({{"name", group.name},
                          {"verdict", group.verdict ? Json(name_of(*group.verdict)) : Json()},
                          {"score", score->points ? json_of_score(group.score) : Json()}});
    }
    return groups;
}

}  // namespace grader
