// Runs a package's input and answer validators on what they must accept, and on what they should
// reject.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "grader/check/check.h"
#include "grader/check/package_check.h"
#include "grader/judge/validators.h"
#include "grader/os/files.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"

namespace grader {
namespace {

// A validator that hangs on junk has not accepted it, and there is no need to wait for long.
constexpr double junk_seconds = 5;
constexpr std::size_t largest_spoilt_input = mib;

std::string as_judged(const PackageCheck& check, const TestData& data) {
    return load({.file = data.file, .as_is = check.problem.judge.keeps_exact_bytes});
}

// The validators that could be built.
struct BuiltValidators : Validators {
    // If not, one of the others may reject what these accept.
    bool is_whole = true;
};

BuiltValidators build_validators(PackageCheck& check, const std::vector<fs::path>& paths) {
    BuiltValidators built;
    for (const fs::path& path : paths) {
        if (is_viva(path)) {
            check.add(unrun_viva(path));
            continue;
        }
        if (check.try_building(path,
                               [&] { built.all.push_back(check.toolbox.build_validator(path)); })) {
            check.report.files.push_back(path);
        }
    }
    built.is_whole = built.all.size() == paths.size();
    return built;
}

// The cache keeps only that something was valid, or that junk was not. So a fault is always found
// anew.
std::optional<Finding> validate(PackageCheck& check, const BuiltValidators& validators,
                                std::string_view bytes, const ValidatorCall& call, Job& job) {
    const auto ask = [&] {
        return check.gen_runs.was_valid(validators, bytes, call)
                   ? std::nullopt
                   : validators.validate(bytes, call, job);
    };
    if (!check.cache) return ask();
    const bool is_junk = call.most_seconds.has_value();
    std::optional<Finding> rejection;
    const Outcome outcome =
        check.cache->recall(validators.identity(),
                            hash_of({key_of_validation(bytes, call), is_junk ? "junk" : ""}), [&] {
                                rejection = ask();
                                // A judge error is never kept.
                                return Outcome{!rejection ? Verdict::accepted
                                               : is_junk  ? Verdict::wrong_answer
                                                          : Verdict::judge_error};
                            });
    return outcome.verdict == Verdict::wrong_answer ? std::optional(Finding()) : rejection;
}

// A fault in a description names that file, and is told once. Returns whether the file is valid.
bool add_rejection(PackageCheck& check, std::optional<Finding> rejection, const fs::path& file) {
    check.report.files.push_back(file);
    if (!rejection) return true;
    if (rejection->file.empty()) rejection->file = file;
    const auto is_alike = [&](const Finding& each) {
        return each.code == rejection->code && each.file == rejection->file &&
               each.message == rejection->message;
    };
    if (rejection->file == file || std::ranges::none_of(check.report.findings, is_alike)) {
        check.add(*rejection);
    }
    return false;
}

std::vector<std::optional<Finding>> validate_all(const std::vector<const TestCase*>& cases,
                                                 const BuiltValidators& validators,
                                                 PackageCheck& check, const char* stage) {
    // A case that is linked into several groups is validated once for each set of arguments.
    std::map<std::tuple<fs::path, ValidatorArguments, std::string>, std::size_t> seen;
    std::vector<std::size_t> firsts;
    for (const TestCase* each : cases) {
        const std::tuple key(fs::canonical(each->input.file), each->validator_arguments,
                             settings_of(*each));
        firsts.push_back(seen.emplace(key, firsts.size()).first->second);
    }
    std::vector<std::optional<Finding>> rejections(cases.size());
    check.run_stage(stage, cases.size(), [&](std::size_t i, Job& job) {
        if (firsts[i] == i) {
            rejections[i] =
                validate(check, validators, as_judged(check, cases[i]->input), {*cases[i]}, job);
        }
    });
    for (std::size_t i = 0; i < cases.size(); ++i) rejections[i] = rejections[firsts[i]];
    return rejections;
}

void check_answer_files(PackageCheck& check) {
    const BuiltValidators validators = build_validators(check, check.problem.answer_validators);
    // What an interactor keeps in an answer is its own affair.
    if (validators.all.empty() || check.problem.type.is_dialogue()) {
        return;
    }
    const std::vector<TestCase>& cases = check.problem.cases;
    std::vector<std::optional<Finding>> rejections(cases.size());
    check.run_stage("Validating answers", cases.size(), [&](std::size_t i, Job& job) {
        const TestCase like{.validator_arguments = cases[i].answer_validator_arguments};
        rejections[i] = validate(check, validators, as_judged(check, cases[i].answer),
                                 {like, cases[i].input.file}, job);
        if (rejections[i] && rejections[i]->code == "invalid-input") {
            rejections[i]->code = "invalid-answer";
        }
    });
    for (std::size_t i = 0; i < cases.size(); ++i) {
        add_rejection(check, rejections[i], cases[i].answer.file);
    }
}

std::vector<const TestCase*> pointers_to(const std::vector<TestCase>& cases) {
    std::vector<const TestCase*> pointers;
    pointers.reserve(cases.size());
    for (const TestCase& each : cases) pointers.push_back(&each);
    return pointers;
}

// Returns the cases that are valid.
std::vector<const TestCase*> check_valid_inputs(PackageCheck& check,
                                                const BuiltValidators& validators) {
    std::vector<const TestCase*> cases = pointers_to(check.problem.cases);
    for (const OutputCase& each : check.problem.output_cases) {
        if (!each.has_valid_input) continue;
        // A sample with a .out file is in both lists.
        const bool is_listed = std::ranges::any_of(
            cases, [&](const TestCase* other) { return other->name == each.input.name; });
        if (!is_listed) cases.push_back(&each.input);
    }
    const auto rejections = validate_all(cases, validators, check, "Validating inputs");
    std::vector<const TestCase*> valid;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (add_rejection(check, rejections[i], cases[i]->input.file)) {
            valid.push_back(cases[i]);
        }
    }
    return valid;
}

// That the validators accept something is a finding only if all of them were run.
void add_acceptance(PackageCheck& check, const BuiltValidators& validators, FindingCode code,
                    const fs::path& file, const std::string& what) {
    if (validators.is_whole) return check.add(code, file, "no input validator rejects " + what);
    check.warn(not_checked_code, file, "no validator that ran rejects " + what);
}

void check_invalid_inputs(PackageCheck& check, const BuiltValidators& validators) {
    const std::vector<const TestCase*> cases = pointers_to(check.problem.invalid_inputs);
    const auto rejections = validate_all(cases, validators, check, "Trying invalid inputs");
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->input.file;
        if (rejections[i] || validators.is_whole) check.report.files.push_back(file);
        if (rejections[i] && !rejections[i]->file.empty()) {
            add_rejection(check, rejections[i], file);
        }
        if (rejections[i]) continue;
        add_acceptance(check, validators, "invalid-input-accepted", file, "it");
    }
}

// Junk, and the case whose arguments the validators get with it.
struct JunkInput {
    Junk junk;
    const TestCase* like = nullptr;
};

// Under each set of arguments, since they may switch checks off.
std::vector<JunkInput> junk_probes(const std::vector<const TestCase*>& valid) {
    const bool may_be_empty = std::ranges::any_of(
        valid, [](const TestCase* each) { return fs::is_empty(each->input.file); });
    std::vector<JunkInput> probes;
    std::set<decltype(TestCase::validator_arguments)> seen;
    for (const TestCase* each : valid) {
        if (!seen.insert(each->validator_arguments).second) continue;
        for (const Junk& junk : plain_junk()) {
            if (!junk.bytes.empty() || !may_be_empty) probes.push_back({junk, each});
        }
    }
    return probes;
}

// Each blemish, on the first valid input that has a place for it.
std::vector<JunkInput> blemish_probes(const PackageCheck& check,
                                      const std::vector<const TestCase*>& valid) {
    std::vector<JunkInput> probes;
    for (const Blemish& blemish : blemishes()) {
        for (const TestCase* each : valid) {
            if (fs::file_size(each->input.file) > largest_spoilt_input) continue;
            if (auto spoilt = blemish.apply(as_judged(check, each->input))) {
                probes.push_back({{blemish.description, std::move(*spoilt)}, each});
                break;
            }
        }
    }
    return probes;
}

// The descriptions of the probes that pass, once each.
std::vector<std::string> accepted_among(const std::vector<JunkInput>& probes,
                                        const BuiltValidators& validators, PackageCheck& check) {
    std::vector<std::optional<Finding>> rejections(probes.size());
    check.pool.for_each(probes.size(), [&](std::size_t i, Job& job) {
        rejections[i] = validate(check, validators, probes[i].junk.bytes,
                                 {*probes[i].like, {}, junk_seconds, false}, job);
    });
    std::vector<std::string> accepted;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const std::string& description = probes[i].junk.description;
        if (!rejections[i] && !is_among(description, accepted)) accepted.push_back(description);
    }
    return accepted;
}

void check_junk_inputs(PackageCheck& check, const BuiltValidators& validators,
                       const std::vector<const TestCase*>& valid) {
    check.progress.begin("Testing input validators");
    const fs::path& first = validators.all.front().path;
    const bool is_alone = check.problem.validators.size() == 1;
    const auto warn = [&](FindingCode code, const std::vector<JunkInput>& probes,
                          const std::string& lead) {
        const std::vector<std::string> accepted = accepted_among(probes, validators, check);
        if (!accepted.empty()) {
            add_acceptance(check, validators, code, is_alone ? first : first.parent_path(),
                           lead + joined(accepted, ", "));
        }
    };
    warn("junk-input-accepted", junk_probes(valid), "");
    warn("loose-validator", blemish_probes(check, valid), "an input with ");
}

// Arguments usually bound a subtask, which a description would leave unchecked.
void check_arguments_are_taken(PackageCheck& check, const BuiltValidators& validators) {
    if (!std::ranges::all_of(validators.all, is_checktestdata, &Validator::path)) return;
    for (const TestCase& each : check.problem.cases) {
        const Words words = arguments_for(validators.all[0].path, each.validator_arguments);
        if (words.empty()) continue;
        check.warn(not_checked_code, each.input.file,
                   fmt::format("no validator takes the arguments {}, since Checktestdata has none",
                               joined(words, " ")),
                   "Add an input validator in C, C++ or Python that reads them.");
        return;
    }
}

}  // namespace

void check_inputs(PackageCheck& check) {
    const BuiltValidators validators = build_validators(check, check.problem.validators);

    check_answer_files(check);
    if (validators.all.empty()) {
        // Invalid data must not pass for want of a language.
        check.add(
            as_warning(make_finding(not_checked_code, {check.problem.data_folder},
                                    "no input was validated, since no input validator could be run",
                                    "Add an input validator in Checktestdata, C, C++ or Python."),
                       check.problem.validators.empty()));
        return;
    }
    check_arguments_are_taken(check, validators);
    const std::vector<const TestCase*> valid = check_valid_inputs(check, validators);
    check_invalid_inputs(check, validators);
    if (!check.settings.data_only) check_junk_inputs(check, validators, valid);
}

// Holds files that are named on their own to a problem's validators.

CheckReport check_loose_inputs(const std::vector<std::string>& paths, Toolbox& toolbox) {
    const Problem& problem = toolbox.problem;
    const std::vector<CaseFiles> cases = list_cases(paths);
    const Validators validators = toolbox.build_validators();
    if (validators.all.empty()) throw std::runtime_error("there is no validator that can be run");
    const auto place = [](const fs::path& file) { return fs::absolute(file).lexically_normal(); };
    std::map<fs::path, const TestCase*> models;
    for (const TestCase& test : problem.cases) {
        models[place(test.input.file)] = models[place(test.input.file).parent_path()] = &test;
    }

    const TestCase plain;
    std::vector<std::optional<Finding>> rejections(cases.size());
    toolbox.pool.for_each(cases.size(), [&](std::size_t i, Job& job) {
        if (!cases[i].input) return;
        const std::string& file = *cases[i].input;
        auto model = models.find(place(file));
        if (model == models.end()) model = models.find(place(file).parent_path());
        if (cases[i].in_folder) refuse_special_file(file);
        const std::string bytes = file == standard_stream
                                      ? read_up_to(STDIN_FILENO, max_test_file_bytes, file)
                                      : read_file(file, max_test_file_bytes);
        rejections[i] =
            validators.validate(bytes, {model != models.end() ? *model->second : plain}, job);
    });

    CheckReport report;
    for (const fs::path& path : problem.validators) {
        if (is_viva(path)) report.findings.push_back(unrun_viva(path));
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto& [input, answers, in_folder] = cases[i];
        if (input) report.files.push_back(*input);
        if (std::optional<Finding>& finding = rejections[i]) {
            if (finding->file.empty()) finding->file = *input;
            report.findings.push_back(*finding);
        }
        if (in_folder && (!input || answers.empty())) {
            report.findings.push_back(as_warning(
                input
                    ? make_finding("missing-answer", {*input}, "there is no answer beside it")
                    : make_finding("orphan-answer", {answers[0]}, "there is no input beside it")));
        }
    }
    if (report.files.empty()) {
        throw std::runtime_error("expected an input to validate, found only answers");
    }
    return report;
}

}  // namespace grader
