// Makes the cases of a general source, by their index.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/stress/general_source.h"
#include "grader/stress/reference.h"

namespace grader {

// Any number of jobs may ask for cases at once. None is handed out that a validator rejects.
class GeneralCases {
public:
    GeneralCases(Toolbox& its_toolbox, GeneralSettings its_settings);

    Toolbox& toolbox;
    const Problem& problem = toolbox.problem;
    Pool& pool = toolbox.pool;
    const GeneralSettings settings;
    Validators validators;
    std::optional<Reference> reference;
    // From small to large, and once each though linked into several groups.
    std::vector<const TestCase*> given;
    // New cases are validated and judged as this one is, and so is one that is saved.
    const TestCase* model = nullptr;
    const TestCase* model_of_out = nullptr;
    // Valid inputs to learn from.
    std::vector<std::string> examples;

    bool can_validate() const { return !validators.all.empty(); }
    bool can_answer() const { return reference->exists(); }
    bool can_vary() const { return can_validate() && can_answer() && !examples.empty(); }
    bool has_generator() const { return !settings.generator.program.empty(); }

    // Why the input is not valid with the arguments of `like`. With `needs_reason`, it throws if a
    // validator is at fault.
    std::optional<std::string> validate(const std::string& input, const TestCase* like, Job& job,
                                        bool needs_reason = false) const;

    StressCase case_at(std::size_t index, Job& job);
    // The input of a new case, numbered from 0. Empty if there is none.
    StressCase new_input(std::size_t number, Job& job);
    // Void if the reference does not end well on it.
    StressCase answered(StressCase test, Job& job);
    const vary::Variations& variations(Job& job);

    // What limits the worth of having tried that many cases. Empty if nothing.
    std::string caveat_after(std::size_t tried, bool found_failure);

private:
    std::string generate(std::size_t number);
    StressCase answered_or_throw(StressCase test, Job& job, const std::string& where = "");
    StressCase new_case(std::size_t number, Job& job);
    void choose_examples();
    void choose_model();
    void note(std::size_t index, std::string trouble);

    const std::vector<GeneratorCommand> listed_generators_ = problem.list.seeded_commands();
    GeneratorCommand named_;
    std::mutex learning_;
    std::optional<vary::Variations> variations_;
    std::mutex mutex_;
    // Of the first new inputs, by number.
    std::map<std::size_t, std::size_t> hashes_;
    // By the index of the case that met it.
    std::map<std::size_t, std::string> troubles_;
};

}  // namespace grader
