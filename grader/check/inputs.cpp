// Runs a package's input validators on what they must accept, and on what they should reject.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/junk.h"
#include "grader/check/package_check.h"
#include "grader/input/validators.h"
#include "grader/os/text.h"
#include "grader/package/load.h"

namespace grader {
namespace {

// A validator that hangs on junk has not accepted it, and there is no need to wait for long.
constexpr double junk_seconds = 5;
constexpr std::size_t largest_spoilt_input = mib;

// As it is on disk: load() would mend line endings that a judge passes on.
std::string raw_input(const PackageCase& each) {
    return read_file(each.test.input.file, max_test_file_bytes);
}

// Reports and drops the cases whose validators would look for files that we do not give them.
void drop_cases_with_files(PackageCheck& check, std::vector<const PackageCase*>& cases) {
    std::erase_if(cases, [&](const PackageCase* each) {
        const fs::path& input = each->test.input.file;
        if (!fs::is_directory(fs::path(input).replace_extension(".files"))) return false;
        check.add(Severity::warning, not_checked_code, input,
                  "not validated, since it has a .files folder", "Check it with another tool.");
        return true;
    });
}

// If not, one of the others may reject what these accept.
bool are_all(const Validators& validators, const PackageCheck& check) {
    return validators.programs.size() == check.problem.validators.size();
}

Validators build_validators(PackageCheck& check) {
    const Package& package = check.package;
    std::vector<fs::path> programs;
    for (const fs::path& path : package.input_validators) {
        if (path.extension() != ".ctd" && path.extension() != ".viva") {
            programs.push_back(path);
            continue;
        }
        check.add(Severity::warning, not_checked_code, path,
                  fmt::format("{} validators are not run", path.extension().native()),
                  "Run it with its own tool, or add a validator that is a program.");
    }
    Validators validators;
    const auto builds =
        check.build_all(programs, check.problem.validator_limits, source_rules_of(package));
    for (std::size_t i = 0; i < programs.size(); ++i) {
        if (!builds[i] || !builds[i]->program) continue;
        validators.programs.push_back({programs[i], *builds[i]});
        check.report.files.push_back(programs[i]);
    }
    return validators;
}

std::vector<std::optional<std::string>> rejections_of(const std::vector<const PackageCase*>& cases,
                                                      const Validators& validators,
                                                      PackageCheck& check) {
    std::vector<std::optional<std::string>> rejections(cases.size());
    check.run_stage("Validating inputs", cases.size(), [&](std::size_t i, Runner& runner) {
        rejections[i] = validators.rejection_of(raw_input(*cases[i]), cases[i]->whole(), runner);
    });
    return rejections;
}

std::vector<const PackageCase*> pointers_to(const std::vector<PackageCase>& cases) {
    std::vector<const PackageCase*> pointers;
    pointers.reserve(cases.size());
    for (const PackageCase& each : cases) pointers.push_back(&each);
    return pointers;
}

// Returns the cases that are valid.
std::vector<const PackageCase*> check_valid_inputs(PackageCheck& check,
                                                   const Validators& validators) {
    std::vector<const PackageCase*> cases = pointers_to(check.package.cases);
    for (const OutputCase& each : check.package.output_cases) {
        // A sample with a .out file is in both lists.
        const bool is_listed = std::ranges::any_of(cases, [&](const PackageCase* other) {
            return other->test.name == each.input.test.name;
        });
        if (!is_listed) cases.push_back(&each.input);
    }
    drop_cases_with_files(check, cases);
    const auto rejections = rejections_of(cases, validators, check);
    std::vector<const PackageCase*> valid;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->test.input.file;
        check.report.files.push_back(file);
        if (const auto& rejection = rejections[i]) {
            check.add(Severity::error, invalid_input_code, file, *rejection,
                      "Correct the input, or else the validator.");
        } else {
            valid.push_back(cases[i]);
        }
    }
    return valid;
}

// That the validators accept something is a finding only if all of them were run.
void add_acceptance(PackageCheck& check, const Validators& validators, Finding finding) {
    if (!are_all(validators, check)) {
        finding.severity = Severity::warning;
        finding.code = not_checked_code;
        finding.message = replaced(finding.message, "no input validator", "no validator that ran");
    }
    check.add(std::move(finding));
}

void check_invalid_inputs(PackageCheck& check, const Validators& validators) {
    std::vector<const PackageCase*> cases = pointers_to(check.package.invalid_inputs);
    drop_cases_with_files(check, cases);
    const auto rejections = rejections_of(cases, validators, check);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->test.input.file;
        if (rejections[i] || are_all(validators, check)) check.report.files.push_back(file);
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
std::vector<JunkInput> blemish_probes(const std::vector<const PackageCase*>& valid) {
    std::vector<JunkInput> probes;
    for (const Blemish& blemish : blemishes()) {
        for (const PackageCase* each : valid) {
            if (fs::file_size(each->test.input.file) > largest_spoilt_input) continue;
            if (auto spoilt = blemish.apply(raw_input(*each))) {
                probes.push_back({{blemish.description, std::move(*spoilt)}, each});
                break;
            }
        }
    }
    return probes;
}

// The descriptions of the probes that pass, once each.
std::vector<std::string> accepted_among(const std::vector<JunkInput>& probes,
                                        const Validators& validators, PackageCheck& check) {
    std::vector<std::optional<std::string>> rejections(probes.size());
    check.run_stage("Testing validators", probes.size(), [&](std::size_t i, Runner& runner) {
        rejections[i] = validators.rejection_of(probes[i].junk.bytes, probes[i].like->whole(),
                                                runner, junk_seconds);
    });
    std::vector<std::string> accepted;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const std::string& description = probes[i].junk.description;
        if (!rejections[i] && !is_among(description, accepted)) accepted.push_back(description);
    }
    return accepted;
}

void check_junk_inputs(PackageCheck& check, const Validators& validators,
                       const std::vector<const PackageCase*>& valid) {
    const fs::path& first = validators.programs.front().path;
    const bool is_alone = check.package.input_validators.size() == 1;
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
    warn("loose-validator", blemish_probes(valid), "an input with ",
         "Make a validator insist on the exact form, up to the end of the file.");
}

}  // namespace

void check_inputs(PackageCheck& check) {
    const Validators validators = build_validators(check);
    if (validators.programs.empty()) {
        // Invalid data must not pass for want of a language.
        const bool must_fail = !check.problem.validators.empty() && !check.settings.data_only;
        check.add(must_fail ? Severity::error : Severity::warning, not_checked_code,
                  check.package.folder / "data",
                  "no input was validated, since no input validator could be run",
                  "Add an input validator in C, C++ or Python.");
        return;
    }
    const std::vector<const PackageCase*> valid = check_valid_inputs(check, validators);
    check_invalid_inputs(check, validators);
    if (!check.settings.data_only) check_junk_inputs(check, validators, valid);
}

}  // namespace grader
