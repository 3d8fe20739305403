// Tries a package's output validator on outputs whose verdict is known.
#include <fmt/format.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string describe(const Outcome& outcome) {
    return (outcome.verdict == Verdict::judge_error ? "" : "the output validator rejects it: ") +
           gist_of(outcome.message);
}

// Solvers take a sample's answer for a right output. Any other may hold whatever helps the
// validator.
bool is_shown(const TestCase& test) {
    const auto has = [&](const char* extension) {
        return fs::exists(fs::path(test.input.file).replace_extension(extension));
    };
    return test.name.starts_with("sample/") && !has(".out") && !has(".ans.statement");
}

// In a dialogue, the output is all that a solution prints.
Outcome run_checker_now(PackageCheck& check, const TestCase& test, std::string_view output) {
    const Checker& checker = check.toolbox.build_checker();
    Runner& runner = check.pool.own_runner();
    if (!check.problem.type.is_dialogue()) return checker.judge(test, output, runner).outcome;
    const TemporaryFolder feedback;
    if (!check.problem.type.interactive) {
        return checker.judge(test, load_case(test), output, runner, feedback.path()).outcome;
    }
    const TemporaryFolder folder;
    write_file(folder.path() / "output", output);
    const Command printer{.arguments = {"/bin/cat", folder.path() / "output"},
                          .readable = {folder.path()}};
    return checker.interact({printer}, test, load_case(test), runner, feedback.path())
        .second.outcome;
}

// With no output, the answer stands for one.
Outcome run_checker(PackageCheck& check, std::size_t index,
                    std::optional<std::string_view> output) {
    const TestCase& test = check.problem.cases[index];
    const auto run = [&] {
        return run_checker_now(check, test, output ? *output : std::string_view(load(test.answer)));
    };
    if (!check.cache) return run();
    return check.cache->recall(
        check.cache->checker_key(),
        hash_of({check.cache->case_key(index), output.value_or("the answer")}), run);
}

void check_answers(PackageCheck& check) {
    std::vector<Outcome> outcomes(check.problem.cases.size());
    check.run_stage("Judging answers", check.fit_cases.size(), [&](std::size_t at, Job&) {
        const std::size_t i = check.fit_cases[at];
        if (check.toolbox.first_alike()[i] == i) outcomes[i] = run_checker(check, i, std::nullopt);
    });
    for (const std::size_t i : check.fit_cases) {
        const TestCase& test = check.problem.cases[i];
        check.report.files.push_back(test.answer.file);
        if (outcomes[i].verdict == Verdict::accepted) continue;
        check.add(as_warning(make_finding("answer-rejected", {test.answer.file},
                                          "as an output, " + describe(outcomes[i])),
                             !is_shown(test)));
    }
}

void check_output_cases(PackageCheck& check) {
    const std::vector<OutputCase>& cases = check.problem.output_cases;
    std::vector<Outcome> outcomes(cases.size());
    check.run_stage("Validating outputs", cases.size(), [&](std::size_t i, Job&) {
        outcomes[i] =
            run_checker_now(check, cases[i].input, read_file(cases[i].output, max_test_file_bytes));
    });
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i].output;
        check.report.files.push_back(file);
        const Verdict verdict = outcomes[i].verdict;
        if (verdict == Verdict::judge_error) {
            check.add("judge-error", file, describe(outcomes[i]));
        } else if (cases[i].valid && verdict != Verdict::accepted) {
            check.add("valid-output-rejected", file, describe(outcomes[i]));
        } else if (!cases[i].valid && verdict == Verdict::accepted) {
            check.add("invalid-output-accepted", file, "the output validator accepts it");
        }
    }
}

// What a finding about the way of judging points at.
fs::path place_of_judging(const Problem& problem) {
    const std::vector<fs::path>& programs = problem.checkers.programs;
    if (programs.empty()) return problem.data_folder;
    return programs.size() == 1 ? programs.front() : programs.front().parent_path();
}

// Plain junk must fail on some case, and no output may make the validator itself fail. Returns
// whether that is so.
bool check_junk(PackageCheck& check) {
    std::vector<Junk> outputs = plain_junk();
    // A dialogue may well be over before the junk is read.
    const std::size_t must_fail = check.problem.type.is_dialogue() ? 0 : outputs.size();
    for (Junk& each : awkward_outputs()) outputs.push_back(std::move(each));

    // For each output, the first case that does not accept it.
    std::vector<Run> refusals(outputs.size());
    check.progress.begin("Testing the output validator", outputs.size());
    const std::size_t tried = check.pool.scan(outputs.size(), [&](std::size_t i, Job&) {
        for (std::size_t at = 0;
             !refusals[i].failed() && at < (i < must_fail ? check.fit_cases.size() : 1); ++at) {
            refusals[i] = {check.problem.cases[check.fit_cases[at]].name,
                           run_checker(check, check.fit_cases[at], outputs[i].bytes)};
        }
        ++check.progress.settled_cases;
        return refusals[i].outcome.verdict == Verdict::judge_error ? Pool::Next::stop
                                                                   : Pool::Next::go_on;
    });
    const fs::path place = place_of_judging(check.problem);
    const Run& last = refusals[tried - 1];
    if (last.outcome.verdict == Verdict::judge_error) {
        check.add("judge-error", place,
                  fmt::format("given {} as the output for {}, {}", outputs[tried - 1].description,
                              last.name, describe(last.outcome)));
        return false;
    }
    Words accepted;
    for (std::size_t i = 0; i < must_fail; ++i) {
        if (!refusals[i].failed()) accepted.push_back(outputs[i].description);
    }
    if (!accepted.empty()) {
        check.add("junk-output-accepted", place,
                  "every case accepts as its output " + joined(accepted, ", "));
    }
    return accepted.empty();
}

// Many checkers stop reading at the last token that they need.
void check_junk_after_answer(PackageCheck& check) {
    const std::size_t index = check.fit_cases.front();
    if (run_checker(check, index, std::nullopt).verdict != Verdict::accepted) return;
    const TestCase& test = check.problem.cases[index];
    for (const std::string tail : {"rubbish", "7"}) {
        const Outcome outcome = run_checker(check, index, load(test.answer) + '\n' + tail + '\n');
        if (outcome.verdict == Verdict::wrong_answer) continue;
        const std::string output =
            fmt::format("the answer of {} followed by '{}'", test.name, tail);
        const fs::path place = place_of_judging(check.problem);
        if (outcome.verdict == Verdict::accepted) {
            return check.add("junk-output-accepted", place, "it accepts " + output,
                             "Make the output validator insist on the end of the output.");
        }
        return check.add("judge-error", place,
                         fmt::format("given {}, {}", output, describe(outcome)));
    }
}

// Tries the first answer of each group of secret cases on the others. One mostly fails at once.
void check_constant_answers(PackageCheck& check) {
    const Problem& problem = check.problem;
    std::map<fs::path, std::vector<std::size_t>> groups;
    for (const std::size_t index : check.fit_cases) {
        const TestCase& test = problem.cases[index];
        if (!test.name.starts_with("sample/")) {
            groups[problem.type.scoring ? test.input.file.parent_path() : problem.data_folder]
                .push_back(index);
        }
    }
    for (const auto& [folder, cases] : groups) {
        const std::string answer = load(problem.cases[cases[0]].answer);
        const auto passes = [&](std::size_t index) {
            return run_checker(check, index, answer).verdict == Verdict::accepted;
        };
        if (cases.size() < 3 || !std::all_of(cases.rbegin(), cases.rend() - 1, passes)) continue;
        check.add("constant-answer", folder,
                  fmt::format("the output \"{}\" passes all {} secret cases here",
                              on_one_line(answer, 40), cases.size()));
    }
}

}  // namespace

void check_outputs(PackageCheck& check) {
    const bool is_dialogue = check.problem.type.is_dialogue();
    // The default comparison accepts any answer as its own output, and nothing after it.
    const bool has_checker = !check.problem.checkers.programs.empty() && !is_dialogue;
    if (has_checker) check_answers(check);
    if (!is_dialogue) check_output_cases(check);
    if (!is_dialogue) check_constant_answers(check);
    if (check_junk(check) && has_checker) check_junk_after_answer(check);
}

}  // namespace grader
