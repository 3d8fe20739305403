// Tries a package's output validator on outputs whose verdict is known.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "grader/check/junk.h"
#include "grader/check/package_check.h"
#include "grader/os/hash.h"

namespace grader {
namespace {

std::string describe(const Outcome& outcome) {
    if (outcome.verdict == Verdict::judge_error) return gist_of(outcome.message);
    return "the output validator rejects it: " + gist_of(outcome.message);
}

// Solvers take it for a right output. Any other answer may hold whatever helps the validator.
bool is_shown(const TestCase& test) {
    const auto has = [&](const char* extension) {
        return fs::exists(fs::path(test.input.file).replace_extension(extension));
    };
    return test.name.starts_with("sample/") && !has(".out") && !has(".ans.statement");
}

const TestCase& fit_case(const PackageCheck& check, std::size_t i) {
    return check.problem.cases[check.fit_cases[i]];
}

// On a fit case. With no output, the answer stands for one.
Outcome judge_output(PackageCheck& check, const Checker& judge, std::size_t i,
                     std::optional<std::string_view> output, Runner& runner) {
    const auto key = [&] {
        return hash_of({check.case_keys[check.fit_cases[i]], output.value_or("the answer")});
    };
    return check.memory.recall(check.judging_key, key, [&] {
        const TestCase& test = fit_case(check, i);
        return (output ? judge.judge(test, *output, runner)
                       : judge.judge(test, load(test.answer), runner))
            .outcome;
    });
}

void check_answers(PackageCheck& check, const Checker& judge) {
    std::vector<Outcome> outcomes(check.fit_cases.size());
    const std::vector<std::size_t> firsts = first_alike(check.problem.cases);
    check.run_stage("Judging answers", outcomes.size(), [&](std::size_t i, Job& job) {
        if (firsts[check.fit_cases[i]] == check.fit_cases[i]) {
            outcomes[i] = judge_output(check, judge, i, std::nullopt, job.runner);
        }
    });
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const TestCase& test = fit_case(check, i);
        check.report.files.push_back(test.answer.file);
        if (outcomes[i].verdict == Verdict::accepted) continue;
        check.add(is_shown(test) ? Severity::error : Severity::warning, "answer-rejected",
                  test.answer.file, "as an output, " + describe(outcomes[i]),
                  "Correct the answer, or else the output validator.");
    }
}

void check_output_cases(PackageCheck& check, const Checker& judge) {
    const std::vector<OutputCase>& cases = check.package.output_cases;
    std::vector<Outcome> outcomes(cases.size());
    check.run_stage("Validating outputs", cases.size(), [&](std::size_t i, Job& job) {
        const std::string output = read_file(cases[i].output, max_test_file_bytes);
        outcomes[i] = judge.judge(cases[i].input.test, output, job.runner).outcome;
    });
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i].output;
        check.report.files.push_back(file);
        const Verdict verdict = outcomes[i].verdict;
        if (verdict == Verdict::judge_error) {
            check.add(Severity::error, "judge-error", file, describe(outcomes[i]),
                      judge_error_remedy);
        } else if (cases[i].valid && verdict != Verdict::accepted) {
            check.add(Severity::error, "valid-output-rejected", file, describe(outcomes[i]),
                      "Correct the output, or else the output validator.");
        } else if (!cases[i].valid && verdict == Verdict::accepted) {
            check.add(Severity::error, "invalid-output-accepted", file,
                      "the output validator accepts it",
                      "Make the output validator reject it, or remove it if it is right.");
        }
    }
}

// A case that does not accept an output. `test` is null where there is none.
struct Refusal {
    const TestCase* test = nullptr;
    Outcome outcome;
};

// Among the first `case_count` cases.
Refusal first_refusal(PackageCheck& check, const Checker& judge, std::string_view output,
                      std::size_t case_count, Runner& runner) {
    for (std::size_t i = 0; i < case_count; ++i) {
        const TestCase& test = fit_case(check, i);
        Outcome outcome = judge_output(check, judge, i, output, runner);
        if (outcome.verdict != Verdict::accepted) return {&test, std::move(outcome)};
    }
    return {};
}

// What a finding about the way of judging points at.
fs::path place_of_judging(const Package& package) {
    const std::vector<fs::path>& validators = package.output_validators;
    if (validators.empty()) return package.folder / "data";
    return validators.size() == 1 ? validators.front() : validators.front().parent_path();
}

// Plain junk must fail on some case. No output may make the validator itself fail.
void check_junk(PackageCheck& check, const Checker& judge) {
    std::vector<Junk> outputs = plain_junk();
    const std::size_t plain_count = outputs.size();
    for (Junk& each : awkward_outputs()) outputs.push_back(std::move(each));

    std::vector<Refusal> refusals(outputs.size());
    check.run_stage("Testing the output validator", outputs.size(), [&](std::size_t i, Job& job) {
        const std::size_t case_count = i < plain_count ? check.fit_cases.size() : 1;
        refusals[i] = first_refusal(check, judge, outputs[i].bytes, case_count, job.runner);
    });
    const fs::path place = place_of_judging(check.package);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const auto& [test, outcome] = refusals[i];
        if (outcome.verdict != Verdict::judge_error) continue;
        check.add(Severity::error, "judge-error", place,
                  fmt::format("given {} as the output for {}, {}", outputs[i].description,
                              test->name, describe(outcome)),
                  judge_error_remedy);
        break;
    }
    std::vector<std::string> accepted;
    for (std::size_t i = 0; i < plain_count; ++i) {
        if (refusals[i].test == nullptr) accepted.push_back(outputs[i].description);
    }
    if (accepted.empty()) return;
    check.add(Severity::warning, "junk-output-accepted", place,
              fmt::format("every case accepts as its output {}", fmt::join(accepted, ", ")),
              "Make the output validator read the whole output, or add cases.");
}

// A right answer with something after it. Many checkers stop reading at the last token they need.
void check_junk_after_answer(PackageCheck& check, const Checker& judge) {
    Runner& runner = check.pool.own_runner();
    if (judge_output(check, judge, 0, std::nullopt, runner).verdict != Verdict::accepted) return;
    const TestCase& test = fit_case(check, 0);
    for (const std::string tail : {"rubbish", "7"}) {
        const Outcome outcome =
            judge_output(check, judge, 0, load(test.answer) + '\n' + tail + '\n', runner);
        if (outcome.verdict == Verdict::wrong_answer) continue;
        const std::string output =
            fmt::format("the answer of {} followed by '{}'", test.name, tail);
        const fs::path place = place_of_judging(check.package);
        if (outcome.verdict == Verdict::accepted) {
            return check.add(Severity::warning, "junk-output-accepted", place,
                             "it accepts " + output,
                             "Make the output validator insist on the end of the output.");
        }
        return check.add(Severity::error, "judge-error", place,
                         fmt::format("given {}, {}", output, describe(outcome)),
                         judge_error_remedy);
    }
}

// Each piece of junk is all that a solution prints. No solution may make the interactor fail.
void check_interactor(PackageCheck& check, const Checker& judge) {
    std::vector<Junk> outputs = plain_junk();
    for (Junk& each : awkward_outputs()) outputs.push_back(std::move(each));
    const TestCase& test = fit_case(check, 0);
    const LoadedCase loaded = load_case(test);
    std::vector<Outcome> outcomes(outputs.size());
    check.progress.begin("Testing the output validator");
    check.pool.scan(outputs.size(), [&](std::size_t i, Job& job) {
        const auto key = [&] {
            return hash_of({check.case_keys[check.fit_cases[0]], outputs[i].bytes});
        };
        outcomes[i] = check.memory.recall(check.judging_key, key, [&] {
            const TemporaryFolder feedback;
            if (!check.problem.type.interactive) {
                return judge.judge(test, loaded, outputs[i].bytes, job.runner, feedback.path())
                    .outcome;
            }
            const TemporaryFolder folder;
            write_file(folder.path() / "junk", outputs[i].bytes);
            const Command printer{.arguments = {"/bin/cat", folder.path() / "junk"},
                                  .readable = {folder.path()}};
            return judge.interact({printer}, test, loaded, job.runner, feedback.path())
                .second.outcome;
        });
        return outcomes[i].verdict == Verdict::judge_error ? Pool::Next::stop : Pool::Next::go_on;
    });
    const auto failure = std::ranges::find(outcomes, Verdict::judge_error, &Outcome::verdict);
    if (failure == outcomes.end()) return;
    check.add(
        Severity::error, "judge-error", place_of_judging(check.package),
        fmt::format("given {} as the output for {}, {}",
                    outputs[failure - outcomes.begin()].description, test.name, describe(*failure)),
        judge_error_remedy);
}

}  // namespace

void check_outputs(PackageCheck& check, const Checker& judge) {
    if (check.problem.type.is_dialogue()) return check_interactor(check, judge);
    // The default comparison accepts any answer as its own output.
    if (!check.package.output_validators.empty()) check_answers(check, judge);
    check_output_cases(check, judge);
    const std::size_t before = check.report.findings.size();
    check_junk(check, judge);
    if (!check.package.output_validators.empty() && check.report.findings.size() == before)
        check_junk_after_answer(check, judge);
}

}  // namespace grader
