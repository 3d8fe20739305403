// Runs a package's input and answer validators on what they must accept, and on what they should
// reject.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/junk.h"
#include "grader/check/package_check.h"
#include "grader/input/validators.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A validator that hangs on junk has not accepted it, and there is no need to wait for long.
constexpr double junk_seconds = 5;
constexpr std::size_t largest_spoilt_input = mib;

// A Kattis judge passes on the line endings that load() would mend.
std::string as_judged(const PackageCheck& check, const TestData& data) {
    return check.package.format == PackageFormat::polygon
               ? load(data)
               : read_file(data.file, max_test_file_bytes);
}

// Validators, and their key in the memory.
struct Panel : Validators {
    std::string key;
    // If not, one of the others may reject what these accept.
    bool is_whole = true;
};

Panel build_validators(PackageCheck& check, const std::vector<fs::path>& paths) {
    const Problem& problem = check.problem;
    Panel panel{{.may_exit_0 = problem.validators_may_exit_0},
                problem.validators_may_exit_0 ? "0" : "42"};
    for (const fs::path& path : paths) {
        const SourceRules rules = problem.tool_rules_for(path);

        if (is_viva(path)) {
            check.add(unrun_viva(path));
            continue;
        }
        if (!is_checktestdata(path) && !check.build_all({path}, problem.validator_limits, rules)[0]
                                            .value_or(Build())
                                            .program) {
            continue;
        }
        try {
            panel.all.push_back(build_validator(path, problem, check.compiler, check.pool));
        } catch (const ToolDoesNotCompile& error) {
            check.add(Severity::error, "compile-error", path,
                      replaced(error.what(), path.native() + ": the validator ", ""),
                      "Correct the program.");
            continue;
        }
        check.report.files.push_back(path);
        if (!check.memory.is_on()) continue;
        panel.key += path.filename().native() +
                     (is_checktestdata(path)
                          ? with_constants(read_file(path, max_source_bytes), rules.constants)
                          : check.compiler.identity(path, problem.validator_limits, rules));
    }
    panel.is_whole = panel.all.size() == paths.size();
    return panel;
}

// Only that something was valid is remembered, or that junk was not. So a fault is always found
// anew.
std::optional<Finding> validate(PackageCheck& check, const Panel& panel, std::string_view bytes,
                                const ValidatorCall& call, Job& job) {
    if (!check.memory.is_on()) return panel.validate(bytes, call, job);
    std::string key =
        settings_of(call.like) + (call.input.empty() ? "" : hash_of_file(call.input, mib));
    for (const auto& [name, arguments] : call.like.validator_arguments) {
        key += name + hash_of_words(arguments);
    }
    const bool is_junk = call.most_seconds.has_value();
    key = hash_of({bytes, key, is_junk ? "junk" : ""});
    if (const auto kept = check.memory.find(panel.key, key)) {
        return kept->failed() ? std::optional(Finding()) : std::nullopt;
    }
    std::optional<Finding> rejection = panel.validate(bytes, call, job);
    if (!rejection || is_junk) {
        check.memory.keep(panel.key, key,
                          {.outcome = {rejection ? Verdict::wrong_answer : Verdict::accepted}});
    }
    return rejection;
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

std::vector<std::optional<Finding>> validate_all(const std::vector<const PackageCase*>& cases,
                                                 const Panel& validators, PackageCheck& check,
                                                 const char* stage) {
    // A case that is linked into several groups is validated once for each set of arguments.
    std::map<std::tuple<fs::path, ValidatorArguments, std::string>, std::size_t> seen;
    std::vector<std::size_t> firsts;
    for (const PackageCase* each : cases) {
        const std::tuple key(fs::canonical(each->test.input.file), each->input_validator_arguments,
                             settings_of(each->test));
        firsts.push_back(seen.emplace(key, firsts.size()).first->second);
    }
    std::vector<std::optional<Finding>> rejections(cases.size());
    check.run_stage(stage, cases.size(), [&](std::size_t i, Job& job) {
        if (firsts[i] == i) {
            rejections[i] = validate(check, validators, as_judged(check, cases[i]->test.input),
                                     {cases[i]->whole()}, job);
        }
    });
    for (std::size_t i = 0; i < cases.size(); ++i) rejections[i] = rejections[firsts[i]];
    return rejections;
}

void check_answer_files(PackageCheck& check) {
    const Panel validators = build_validators(check, check.package.answer_validators);
    // What an interactor keeps in an answer is its own affair.
    if (validators.all.empty() || check.problem.type.is_dialogue()) {
        return;
    }
    const std::vector<PackageCase>& cases = check.package.cases;
    std::vector<std::optional<Finding>> rejections(cases.size());
    check.run_stage("Validating answers", cases.size(), [&](std::size_t i, Job& job) {
        const TestCase like{.validator_arguments = cases[i].answer_validator_arguments};
        rejections[i] = validate(check, validators, as_judged(check, cases[i].test.answer),
                                 {like, cases[i].test.input.file}, job);
        if (rejections[i] && rejections[i]->code == invalid_input_code) {
            rejections[i]->code = "invalid-answer";
        }
    });
    for (std::size_t i = 0; i < cases.size(); ++i) {
        add_rejection(check, rejections[i], cases[i].test.answer.file);
    }
}

std::vector<const PackageCase*> pointers_to(const std::vector<PackageCase>& cases) {
    std::vector<const PackageCase*> pointers;
    pointers.reserve(cases.size());
    for (const PackageCase& each : cases) pointers.push_back(&each);
    return pointers;
}

// Returns the cases that are valid.
std::vector<const PackageCase*> check_valid_inputs(PackageCheck& check, const Panel& validators) {
    std::vector<const PackageCase*> cases = pointers_to(check.package.cases);
    for (const OutputCase& each : check.package.output_cases) {
        // Polygon tests its checker on inputs of any kind.
        if (check.package.format == PackageFormat::polygon) break;
        // A sample with a .out file is in both lists.
        const bool is_listed = std::ranges::any_of(cases, [&](const PackageCase* other) {
            return other->test.name == each.input.test.name;
        });
        if (!is_listed) cases.push_back(&each.input);
    }
    const auto rejections = validate_all(cases, validators, check, "Validating inputs");
    std::vector<const PackageCase*> valid;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (add_rejection(check, rejections[i], cases[i]->test.input.file)) {
            valid.push_back(cases[i]);
        }
    }
    return valid;
}

// That the validators accept something is a finding only if all of them were run.
void add_acceptance(PackageCheck& check, const Panel& validators, Finding finding) {
    if (!validators.is_whole) {
        finding.severity = Severity::warning;
        finding.code = not_checked_code;
        finding.message = replaced(finding.message, "no input validator", "no validator that ran");
    }
    check.add(std::move(finding));
}

void check_invalid_inputs(PackageCheck& check, const Panel& validators) {
    const std::vector<const PackageCase*> cases = pointers_to(check.package.invalid_inputs);
    const auto rejections = validate_all(cases, validators, check, "Trying invalid inputs");
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->test.input.file;
        if (rejections[i] || validators.is_whole) check.report.files.push_back(file);
        if (rejections[i] && !rejections[i]->file.empty()) {
            add_rejection(check, rejections[i], file);
        }
        if (rejections[i]) continue;
        add_acceptance(check, validators,
                       {.code = "invalid-input-accepted",
                        .file = file,
                        .message = "no input validator rejects it",
                        .remedy = "Make a validator reject it, or remove it if it is valid."});
    }
}

// Junk, and the case whose arguments the validators get with it.
struct JunkInput {
    Junk junk;
    const PackageCase* like = nullptr;
};

// Under each set of arguments, since they may switch checks off.
std::vector<JunkInput> junk_probes(const std::vector<const PackageCase*>& valid) {
    const bool may_be_empty = std::ranges::any_of(
        valid, [](const PackageCase* each) { return fs::is_empty(each->test.input.file); });
    std::vector<JunkInput> probes;
    std::set<decltype(PackageCase::input_validator_arguments)> seen;
    for (const PackageCase* each : valid) {
        if (!seen.insert(each->input_validator_arguments).second) continue;
        for (const Junk& junk : plain_junk()) {
            if (!junk.bytes.empty() || !may_be_empty) probes.push_back({junk, each});
        }
    }
    return probes;
}

// Each blemish, on the first valid input that has a place for it.
std::vector<JunkInput> blemish_probes(const PackageCheck& check,
                                      const std::vector<const PackageCase*>& valid) {
    std::vector<JunkInput> probes;
    for (const Blemish& blemish : blemishes()) {
        for (const PackageCase* each : valid) {
            if (fs::file_size(each->test.input.file) > largest_spoilt_input) continue;
            if (auto spoilt = blemish.apply(as_judged(check, each->test.input))) {
                probes.push_back({{blemish.description, std::move(*spoilt)}, each});
                break;
            }
        }
    }
    return probes;
}

// The descriptions of the probes that pass, once each.
std::vector<std::string> accepted_among(const std::vector<JunkInput>& probes,
                                        const Panel& validators, PackageCheck& check) {
    std::vector<std::optional<Finding>> rejections(probes.size());
    check.pool.for_each(probes.size(), [&](std::size_t i, Job& job) {
        rejections[i] = validate(check, validators, probes[i].junk.bytes,
                                 {probes[i].like->whole(), {}, junk_seconds, false}, job);
    });
    std::vector<std::string> accepted;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const std::string& description = probes[i].junk.description;
        if (!rejections[i] && !is_among(description, accepted)) accepted.push_back(description);
    }
    return accepted;
}

void check_junk_inputs(PackageCheck& check, const Panel& validators,
                       const std::vector<const PackageCase*>& valid) {
    check.progress.begin("Testing input validators");
    const fs::path& first = validators.all.front().path;
    const bool is_alone = check.problem.validators.size() == 1;
    const auto warn = [&](const char* code, const std::vector<JunkInput>& probes, const char* lead,
                          const char* remedy) {
        const std::vector<std::string> accepted = accepted_among(probes, validators, check);
        if (accepted.empty()) return;
        add_acceptance(check, validators,
                       {.severity = Severity::warning,
                        .code = code,
                        .file = is_alone ? first : first.parent_path(),
                        .message = fmt::format("no input validator rejects {}{}", lead,
                                               fmt::join(accepted, ", ")),
                        .remedy = remedy});
    };
    warn("junk-input-accepted", junk_probes(valid), "",
         "Such a validator proves little. Make it read and check the whole input.");
    warn("loose-validator", blemish_probes(check, valid), "an input with ",
         "Make a validator insist on the exact form, up to the end of the file.");
}

// Arguments usually bound a subtask, which a description would leave unchecked.
void check_arguments_are_taken(PackageCheck& check, const Panel& validators) {
    if (!std::ranges::all_of(validators.all, is_checktestdata, &Validator::path)) return;
    for (const PackageCase& each : check.package.cases) {
        const Words words = arguments_for(validators.all[0].path, each.input_validator_arguments);
        if (words.empty()) continue;
        check.add(Severity::warning, not_checked_code, each.test.input.file,
                  fmt::format("no validator takes the arguments {}, since Checktestdata has none",
                              joined(words, " ")),
                  "Add an input validator in C, C++ or Python that reads them.");
        return;
    }
}

}  // namespace

void check_inputs(PackageCheck& check) {
    const Panel validators = build_validators(check, check.problem.validators);

    check_answer_files(check);
    if (validators.all.empty()) {
        // Invalid data must not pass for want of a language.
        check.add(check.problem.validators.empty() ? Severity::warning : Severity::error,
                  not_checked_code, check.package.folder / "data",
                  "no input was validated, since no input validator could be run",
                  "Add an input validator in Checktestdata, C, C++ or Python.");
        return;
    }
    check_arguments_are_taken(check, validators);
    const std::vector<const PackageCase*> valid = check_valid_inputs(check, validators);
    check_invalid_inputs(check, validators);
    if (!check.settings.data_only) check_junk_inputs(check, validators, valid);
}

}  // namespace grader
