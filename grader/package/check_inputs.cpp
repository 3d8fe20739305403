// Runs a package's input validators on what they must accept, and on what they should reject.
#include <fmt/format.h>

#include <algorithm>

#include "grader/os/text.h"
#include "grader/package/checking.h"
#include "grader/package/junk.h"

namespace grader {
namespace {

constexpr int valid_exit_code = 42;
// A validator that hangs on junk has not accepted it, and there is no need to wait for long.
constexpr double junk_seconds = 5;
constexpr std::size_t largest_spoilt_input = mib;

struct Validator {
    fs::path path;
    Build build;
};

struct Validators {
    std::vector<Validator> runnable;
    // If not, one of the others may reject what these accept.
    bool are_all = true;
};

// As it is on disk: load() would mend line endings that a judge passes on.
std::string raw_input(const PackageCase& each) {
    return read_file(each.test.input.file, max_test_file_bytes);
}

std::vector<std::string> arguments_for(const Validator& validator, const PackageCase& each) {
    std::vector<std::string> arguments = each.arguments_of(validator.path);
    arguments.insert(arguments.end(), each.test.arguments.begin(), each.test.arguments.end());
    return arguments;
}

// Reports and drops the cases whose validators would look for files that we do not give them.
void drop_cases_with_files(Checking& checking, std::vector<const PackageCase*>& cases) {
    std::erase_if(cases, [&](const PackageCase* each) {
        const fs::path& input = each->test.input.file;
        if (!fs::is_directory(fs::path(input).replace_extension(".files"))) return false;
        checking.add(Severity::warning, not_checked_code, input,
                     "not validated, since it has a .files folder", "Check it with another tool.");
        return true;
    });
}

std::string describe_rejection(const Validator& validator, const Execution& run) {
    const Ruling ruling = rule_on(validator.build, run, [](std::string_view) {
        return Ruling{.message = "exit code 0, where only 42 means valid"};
    });
    const std::string& ending = ruling.message;
    const std::string words = gist_of(
        run.errors.empty() ? run.output : validator.build.program->in_authors_terms(run.errors));
    return fmt::format("{} rejects it ({}){}{}", validator.path.filename().native(),
                       ending.substr(0, ending.find('\n')), words.empty() ? "" : ": ", words);
}

// What the first validator to reject the bytes says. They get the arguments of `like`.
std::optional<std::string> rejection_of(std::string_view bytes, const PackageCase& like,
                                        const Validators& validators, Runner& runner,
                                        std::optional<double> most_seconds = {}) {
    const Input input(bytes);
    for (const Validator& validator : validators.runnable) {
        Command command = validator.build.program->command;
        const std::vector<std::string> arguments = arguments_for(validator, like);
        command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
        Limits limits = validator.build.program->limits;
        if (most_seconds) limits.cpu_seconds = std::min(limits.cpu_seconds, *most_seconds);
        const Execution run = runner.run(command, input, limits);
        if (run.usage.exceeded != Exceeded::nothing || run.usage.exit_code != valid_exit_code) {
            return describe_rejection(validator, run);
        }
    }
    return std::nullopt;
}

Validators build_validators(Checking& checking) {
    const Package& package = checking.package;
    std::vector<fs::path> programs;
    for (const fs::path& path : package.input_validators) {
        if (path.extension() != ".ctd" && path.extension() != ".viva") {
            programs.push_back(path);
            continue;
        }
        checking.add(Severity::warning, not_checked_code, path,
                     fmt::format("{} validators are not run", path.extension().native()),
                     "Run it with its own tool, or add a validator that is a program.");
    }
    Validators validators;
    const auto builds = checking.build_all(programs, package.limits.validation);
    for (std::size_t i = 0; i < programs.size(); ++i) {
        if (!builds[i] || !builds[i]->program) continue;
        validators.runnable.push_back({programs[i], *builds[i]});
        checking.report.files.push_back(programs[i]);
    }
    validators.are_all = validators.runnable.size() == package.input_validators.size();
    return validators;
}

std::vector<std::optional<std::string>> rejections_of(const std::vector<const PackageCase*>& cases,
                                                      const Validators& validators,
                                                      Checking& checking) {
    std::vector<std::optional<std::string>> rejections(cases.size());
    checking.run_stage("Validating inputs", cases.size(), [&](std::size_t i, Runner& runner) {
        rejections[i] = rejection_of(raw_input(*cases[i]), *cases[i], validators, runner);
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
std::vector<const PackageCase*> check_valid_inputs(Checking& checking,
                                                   const Validators& validators) {
    std::vector<const PackageCase*> cases = pointers_to(checking.package.cases);
    for (const OutputCase& each : checking.package.output_cases) {
        // A sample with a .out file is in both lists.
        const bool is_listed = std::ranges::any_of(cases, [&](const PackageCase* other) {
            return other->test.name == each.input.test.name;
        });
        if (!is_listed) cases.push_back(&each.input);
    }
    drop_cases_with_files(checking, cases);
    const auto rejections = rejections_of(cases, validators, checking);
    std::vector<const PackageCase*> valid;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->test.input.file;
        checking.report.files.push_back(file);
        if (const auto& rejection = rejections[i]) {
            checking.add(Severity::error, invalid_input_code, file, *rejection,
                         "Correct the input, or else the validator.");
        } else {
            valid.push_back(cases[i]);
        }
    }
    return valid;
}

// That the validators accept something is a finding only if all of them were run.
void add_acceptance(Checking& checking, const Validators& validators, Finding finding) {
    if (!validators.are_all) {
        finding.severity = Severity::warning;
        finding.code = not_checked_code;
        finding.message = replaced(finding.message, "no input validator", "no validator that ran");
    }
    checking.report.findings.push_back(std::move(finding));
}

void check_invalid_inputs(Checking& checking, const Validators& validators) {
    std::vector<const PackageCase*> cases = pointers_to(checking.package.invalid_inputs);
    drop_cases_with_files(checking, cases);
    const auto rejections = rejections_of(cases, validators, checking);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const fs::path& file = cases[i]->test.input.file;
        if (rejections[i] || validators.are_all) checking.report.files.push_back(file);
        if (rejections[i]) continue;
        add_acceptance(checking, validators,
                       {.code = "invalid-input-accepted",
                        .file = file,
                        .message = "no input validator rejects it",
                        .remedy = "Make a validator reject it, or remove it if it is valid."});
    }
}

// Junk, and the case whose arguments the validators get with it.
struct Probe {
    Junk junk;
    const PackageCase* like = nullptr;
};

// Under each set of arguments, since they may switch checks off.
std::vector<Probe> junk_probes(const std::vector<const PackageCase*>& valid) {
    const bool may_be_empty = std::ranges::any_of(
        valid, [](const PackageCase* each) { return fs::is_empty(each->test.input.file); });
    std::vector<Probe> probes;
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
std::vector<Probe> blemish_probes(const std::vector<const PackageCase*>& valid) {
    std::vector<Probe> probes;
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
std::vector<std::string> accepted_among(const std::vector<Probe>& probes,
                                        const Validators& validators, Checking& checking) {
    std::vector<std::optional<std::string>> rejections(probes.size());
    checking.run_stage("Testing validators", probes.size(), [&](std::size_t i, Runner& runner) {
        rejections[i] =
            rejection_of(probes[i].junk.bytes, *probes[i].like, validators, runner, junk_seconds);
    });
    std::vector<std::string> accepted;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const std::string& description = probes[i].junk.description;
        if (!rejections[i] && !is_among(description, accepted)) accepted.push_back(description);
    }
    return accepted;
}

void check_junk(Checking& checking, const Validators& validators,
                const std::vector<const PackageCase*>& valid) {
    const fs::path& first = validators.runnable.front().path;
    const bool is_alone = checking.package.input_validators.size() == 1;
    const auto warn = [&](const char* code, const std::vector<Probe>& probes, const char* lead,
                          const char* remedy) {
        const std::vector<std::string> accepted = accepted_among(probes, validators, checking);
        if (accepted.empty()) return;
        add_acceptance(checking, validators,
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

void check_inputs(Checking& checking) {
    const Validators validators = build_validators(checking);
    if (validators.runnable.empty()) {
        checking.add(Severity::warning, not_checked_code, checking.package.folder / "data",
                     "no input was validated, since no input validator could be run",
                     "Add an input validator in C, C++ or Python.");
        return;
    }
    const std::vector<const PackageCase*> valid = check_valid_inputs(checking, validators);
    check_invalid_inputs(checking, validators);
    if (!checking.options.data_only) check_junk(checking, validators, valid);
}

}  // namespace grader
