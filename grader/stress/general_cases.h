// Makes the cases of a general source, by their index.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/model/inputs.h"
#include "grader/stress/general_source.h"
#include "grader/stress/reference.h"

namespace grader {

// Any number of jobs may ask for cases at once. None is handed out that a validator rejects.
class GeneralCases {
public:
    // Builds the problem's programs, and throws if that fails. The toolbox outlives it.
    GeneralCases(Toolbox& its_toolbox, GeneralSettings its_settings);

    Toolbox& toolbox;
    const Problem& problem = toolbox.problem;
    Pool& pool = toolbox.pool;
    GeneralSettings settings;
    Validators validators;
    std::optional<Reference> reference;
    // From small to large, and once each though linked into several groups.
    std::vector<const TestCase*> given;
    // New cases are validated and judged as this one is, and so is one that is saved.
    const TestCase* like = nullptr;
    const TestCase* like_of_out = nullptr;
    // Valid inputs to learn from.
    std::vector<std::string> examples;

    bool can_validate() const { return !validators.all.empty(); }
    bool can_answer() const { return reference->exists(); }
    // With no validator a generator's inputs are sure, and so are not mixed with guesses.
    bool can_vary() const {
        return can_answer() && !examples.empty() && (can_validate() || !has_generator());
    }
    bool has_generator() const { return !settings.generator.program.empty(); }

    // Why the input is not valid with the arguments of `own`. With `needs_reason`, it throws if a
    // validator is at fault.
    std::optional<std::string> validate(const std::string& input, const TestCase* own, Job& job,
                                        bool needs_reason = false) const;

    // An input that lies outside any package was often pasted from a page. If the validator takes
    // it
    // only without its stray blanks, they go.
    std::string as_meant(std::string input, const TestCase* own, Job& job) const;

    // Whether an edit has cut a letter of several bytes in two.
    bool is_garbled(std::string_view input) const;

    StressCase case_at(std::size_t index, Job& job);
    // The input of a new case, numbered from 0. Empty if there is none.
    StressCase new_input(std::size_t number, Job& job);
    // Void if the reference does not end well on it.
    StressCase answered(StressCase test, Job& job);
    // The model of the input, which the first call learns. There are examples.
    model::Inputs& inputs(Job& job);
    // Null if there is none.
    model::Objection validator(Job& job, const TestCase* own = nullptr) const;
    StressCase case_of(model::NewInput made) const;
    // Whether the reference, which may be a brute force, can be expected to answer such an input.
    bool is_within_reach(const model::Recipe& recipe, Job& job);

    // Whether the case is secret, and in the group that new ones are for if there is one.
    bool is_in_group(const TestCase& test) const;
    // For a group that no given case is valid in: looks for examples among another source's inputs.
    void borrow_examples(GeneralCases& other);
    // Of the cases in that group, and else of all.
    model::Reached reached_by_given(Job& job);

    // As CaseSource has it. A new input does not count if the reference fails it too.
    bool confirm_input(StressCase& test, Job& job);

    // What limits the worth of having tried that many cases. Empty if nothing.
    std::string caveat_after(std::size_t tried, bool found_failure);

private:
    std::string generate(std::size_t number);
    StressCase answered_or_throw(StressCase test, Job& job, const std::string& where = "");
    StressCase new_case(std::size_t number, Job& job);
    model::Objection misreading(Job& job) const;
    const model::Recipe& reach(Job& job);
    void choose_examples();
    void choose_group();
    void try_reference();
    void note(std::size_t index, std::string trouble);

    const std::vector<GeneratorCommand> listed_generators_ = problem.list.seeded_commands();
    GeneratorCommand named_;
    std::mutex learning_;
    std::optional<model::Inputs> inputs_;
    std::mutex reaching_;
    std::optional<model::Recipe> reach_;
    std::mutex mutex_;
    // Of the first new inputs, by number.
    std::map<std::size_t, std::size_t> hashes_;
    // By the index of the case that met it.
    std::map<std::size_t, std::string> troubles_;
};

// With one space between tokens, none at a line's end, no blank line at either end, and a last
// line break.
std::string tidied(std::string input);

// As CaseSource has it.
Search hunt(GeneralCases& cases, const Judge& judge, const SearchBounds& bounds,
            std::atomic<std::size_t>& runs);

}  // namespace grader
