// Rulings and refusals in a form that tests can compare.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

#include "grader/judge/verdict.h"

namespace grader {

// As in "AC" or "WA expected 4, found 5".
inline std::string said(const Outcome& outcome) {
    return std::string(name_of(outcome.verdict)) + (outcome.message.empty() ? "" : " ") +
           outcome.message;
}

inline auto throws(const std::string& part) {
    return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(part));
}

// The message of what the action throws.
template <typename Action>
std::string failure_of(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "no failure";
}

}  // namespace grader
