// Makes a failing input of any problem small.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace grader::vary {

// The one ordering: fewer tokens, then fewer bytes, then the text.
bool is_simpler(const std::string& a, const std::string& b);

// Gives the candidate with that index, or "" for none. Any number of threads may call it at once.
using Candidates = std::function<std::string(std::size_t index)>;

struct Attempt {
    // The lowest index whose candidate is valid and fails.
    std::optional<std::size_t> first_failure;
    // If there is none: whether any was valid.
    bool any_valid = false;
};

// The one gate.
struct Gate {
    std::function<Attempt(std::size_t count, const Candidates&)> try_in_order;
    std::function<bool()> out_of_time;
};

// The last input that failed at the gate, or else `failing`. The examples help to tell its layout.
std::string shrink(const std::string& failing, const std::vector<std::string>& examples,
                   const Gate& gate);

}  // namespace grader::vary
