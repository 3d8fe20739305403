// Makes a failing input of any problem small, in passes that each try one kind of change.
#pragma once

#include <functional>
#include <span>
#include <unordered_set>

#include "grader/model/model.h"

namespace grader::model {

// The one ordering: fewer tokens, then fewer bytes, then the text.
bool is_simpler(const std::string& a, const std::string& b);

// Gives the candidate with that index, or "" for none. Any number of threads may call it at once.
using Candidates = std::function<std::string(std::size_t index)>;

// The one gate.
struct Gate {
    // The first candidate that is valid and fails.
    std::function<std::optional<std::size_t>(std::size_t count, const Candidates&)> first_failure;
    std::function<bool()> out_of_time;
};

// What the passes share.
struct Shrinking {
    const Model& model;
    const Gate& gate;
    std::string best;
    // Nothing if the model cannot read it.
    std::optional<Data> data = read(model, best);
    // Into how many pieces a pass cuts a list at most. It grows when no pass gains.
    std::size_t pieces = 4;
    std::unordered_set<std::size_t> tried;

    // Keeps the first of the candidates that is simpler, new and failing, and gives its index.
    std::optional<std::size_t> attempt(std::size_t count, const Candidates& candidates);
};

struct Pass {
    std::string_view name;
    void (*run)(Shrinking&);
    bool needs_data = true;
};

// Those that gain most come first.
std::span<const Pass> passes();

// The last input that failed at the gate, or else `failing`.
std::string shrink(const Model& model, const std::string& failing, const Gate& gate);

}  // namespace grader::model
