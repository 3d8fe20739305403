// The formats that carry little but the cases: flat and DMOJ.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "grader/formats/formats.h"
#include "grader/formats/reader.h"
#include "grader/formats/write/shared_files.h"
#include "grader/formats/write/subtasks.h"
#include "grader/judge/result.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

void note_limits(Export& result, const StatedLimits& limits) {
    Words stated;
    if (limits.seconds) stated.push_back(fmt::format("time {} s", *limits.seconds));
    if (limits.memory_mib) stated.push_back(fmt::format("memory {} MiB", *limits.memory_mib));
    if (limits.output_mib) stated.push_back(fmt::format("output {} MiB", *limits.output_mib));
    if (stated.empty()) return;
    result.notes.push_back("set the limits on the judge: " + joined(stated, ", "));
}

// Whether the case of a letter can decide a verdict.
bool ignores_case_of_letters(const TestCase& test) {
    if (parse_comparison(test.checker_arguments).case_sensitive) return false;
    return std::ranges::any_of(in_lower_case(load(test.answer)),
                               [](char c) { return 'a' <= c && c <= 'z'; });
}

// Returns the different lists of flags that the default comparison is given.
std::set<Words> note_common_losses(Export& result, const Problem& package) {
    note_limits(result, package.stated);
    warn_of_solution_arguments(result, package);
    if (!package.checkers.programs.empty()) {
        result.warnings.emplace_back(
            "the package's output validator is left out, so the judge will accept only what is in "
            "the answer files; give it a checker of its own kind");
        return {};
    }
    std::set<Words> flags;
    bool ignores_case = false;
    for (const TestCase& each : package.cases) {
        flags.insert(each.checker_arguments);
        ignores_case = ignores_case || ignores_case_of_letters(each);
    }
    if (ignores_case) {
        result.warnings.emplace_back(
            "the package accepts the answers' letters in either case, and the export cannot say "
            "so");
    }
    return flags;
}

struct DmojChecker {
    // Empty for the standard one.
    std::string yaml;
    // How it departs from the flags, if it does.
    std::string difference;
};

DmojChecker dmoj_checker(const Words& flags) {
    const Comparison comparison = parse_comparison(flags);
    const auto& absolute = comparison.absolute_tolerance;
    const auto& relative = comparison.relative_tolerance;
    if (!absolute && !relative) return {comparison.space_change_sensitive ? "identical" : "", ""};

    // DMOJ takes a power of ten. The next wider one rejects no right answer.
    const long double digits = -std::log10(std::max(absolute.value_or(0), relative.value_or(0)));
    constexpr long double rounding = 1e-9;
    const int precision =
        static_cast<int>(std::clamp(std::floor(digits + rounding), -300.L, 300.L));
    const char* mode = !relative ? "absolute" : !absolute ? "relative" : "default";
    DmojChecker checker{
        fmt::format("{{name: floats, args: {{precision: {}, error_mode: {}}}}}", precision, mode)};
    if (std::abs(digits - precision) > rounding || comparison.space_change_sensitive ||
        (absolute && relative && absolute != relative)) {
        checker.difference = fmt::format("a tolerance of 1e{} with any spacing", -precision);
    }
    return checker;
}

// Whether DMOJ, with that checker, rejects the answer itself as an output.
bool rejects_itself(const TestCase& test, const std::string& checker) {
    const std::string answer = load(test.answer);
    if (checker == "identical") {
        return contains(answer, "\r") || (!answer.empty() && !answer.ends_with('\n'));
    }
    // Python reads these as numbers that are near nothing, themselves included.
    return std::ranges::any_of(pieces_of(answer, " \t\n\v\f\r"), [](const std::string& token) {
        char* end = nullptr;
        const double number = std::strtod(token.c_str(), &end);
        return *end == '\0' && !std::isfinite(number);
    });
}

// The lines that have DMOJ build and call a checker or an interactor for testlib.
std::string dmoj_bridge(Export& result, const Problem& package) {
    const fs::path& program = package.checkers.programs[0];
    std::vector<fs::path> files = testlib_sources_of(program);
    if (contains_any(load({files[0]}), {"quitp(", "_pc("})) {
        result.warnings.emplace_back("DMOJ counts a checker's partial points in another way");
    }
    if (package.checkers.programs.size() > 1 && contains(load({files[0]}), "tout")) {
        result.warnings.emplace_back("DMOJ runs no checker on what the interactor writes");
    }
    files.push_back(testlib_for(program, package.folder));
    Words names;
    for (const fs::path& file : files) result.copy(names.emplace_back(file.filename()), file);
    const std::string arguments =
        fmt::format("{{files: {}, lang: CPP17, type: testlib}}", yaml_list(names));
    return package.type.interactive ? "unbuffered: true\ninteractive: " + arguments + '\n'
                                    : "checker: {name: bridged, args: " + arguments + "}\n";
}

std::string dmoj_batches(const Problem& package, const std::vector<Words>& entries,
                         Words& warnings) {
    std::string yaml;
    if (!package.type.scoring) {
        // One batch, since a pass-fail problem gives all the points or none.
        for (const Words& lines : entries) yaml += "  - " + joined(lines, "    ");
        return "- points: 100\n  batched:\n" + yaml;
    }
    std::map<const TestGroup*, std::size_t> batch_numbers;
    for (const Subtask& subtask : subtasks_of(package, true)) {
        const TestGroup& group = *subtask.group;
        if (!subtask.is_all_or_nothing && group.required.empty()) {
            for (const TestGroup::Item item : group.items) {
                const double points = package.cases[item.index].score.most.value_or(
                    subtask.points / group.items.size());
                if (points > 0) {
                    yaml += fmt::format("- points: {}\n  {}", shown_score(points),
                                        joined(entries[item.index], "  "));
                }
            }
            continue;
        }
        // On DMOJ, to fail what is worth nothing is to skip all that follows.
        const auto needs_it = [&](const TestGroup& other) {
            return std::ranges::count(other.required, &group - package.groups.data()) > 0;
        };
        if (subtask.points == 0 && std::ranges::none_of(package.groups, needs_it)) continue;
        if (subtask.points == 0) {
            warnings.push_back(
                fmt::format("on DMOJ, a solution that fails {}, which has no points, is not run on "
                            "any later group",
                            group.name));
        }
        std::vector<std::size_t> required;
        required.reserve(group.required.size());
        for (const std::size_t other : group.required) {
            required.push_back(batch_numbers[&package.groups[other]]);
        }
        if (!subtask.is_all_or_nothing || std::ranges::count(required, 0) > 0) {
            throw std::runtime_error(
                "nothing was exported, since DMOJ has dependencies only between groups that give "
                "all their points or none");
        }
        batch_numbers.emplace(&group, batch_numbers.size() + 1);
        yaml += fmt::format("- points: {}\n", shown_score(subtask.points));
        if (!required.empty()) {
            yaml += fmt::format("  dependencies: [{}]\n", fmt::join(required, ", "));
        }
        yaml += "  batched:\n";
        for (const TestGroup::Item item : group.items) {
            yaml += "  - " + joined(entries[item.index], "    ");
        }
    }
    return yaml;
}

}  // namespace

Export as_flat(const Reading& reading) {
    const Problem& package = reading.problem;
    Export result;
    Words needs = features_of(reading);
    needs.insert(needs.end(), package.unsupported.begin(), package.unsupported.end());
    if (!needs.empty()) {
        result.warnings.push_back("the judge must be given these besides: " + joined(needs, ", "));
    }
    std::size_t number = 0;
    std::size_t samples = 0;
    for (const TestCase& each : package.cases) {
        ++number;
        result.copy(fmt::format("{}.in", number), each.input.file);
        result.copy(fmt::format("{}.out", number), each.answer.file);
        if (each.name.starts_with("sample/")) samples = number;
    }
    for (const Words& flags : note_common_losses(result, package)) {
        if (flags.empty()) continue;
        result.warnings.push_back("the comparison's flags are left out; set them on the judge: " +
                                  joined(flags, " "));
    }
    if (samples > 0) {
        result.notes.push_back(fmt::format("names and groups are lost; the {} {} first",
                                           counted(samples, "sample"),
                                           samples == 1 ? "comes" : "come"));
    }
    return result;
}

Export as_dmoj(const Reading& reading) {
    const Problem& package = reading.problem;
    const std::vector<fs::path>& programs = package.checkers.programs;
    const bool is_bridged = package.checkers.protocol == CheckerProtocol::testlib &&
                            !programs.empty() && !testlib_sources_of(programs[0]).empty() &&
                            !testlib_for(programs[0], package.folder).empty();
    refuse_all_but(reading, {"scoring", is_bridged ? "interaction" : ""});
    Export result;
    std::string init = is_bridged ? dmoj_bridge(result, package) : "";
    if (const auto limit = package.stated.output_mib) {
        init += fmt::format("output_limit_length: {}\n", *limit * mib);
    }
    Words misjudged;
    // The lines of each case, without their indentation.
    std::vector<Words> entries;
    for (const TestCase& test : package.cases) {
        result.copy(test.name + ".in", test.input.file);
        result.copy(test.name + ".out", test.answer.file);
        Words& lines = entries.emplace_back(
            Words{yaml_line("in", test.name + ".in"), yaml_line("out", test.name + ".out")});
        if (!package.checkers.programs.empty()) continue;
        const std::string checker = dmoj_checker(test.checker_arguments).yaml;
        if (!checker.empty()) lines.push_back(fmt::format("checker: {}\n", checker));
        if (!checker.empty() && rejects_itself(test, checker)) misjudged.push_back(test.name);
    }
    init += "test_cases:\n" + dmoj_batches(package, entries, result.warnings);
    if (!package.rules.languages.empty()) {
        result.notes.push_back("allow only these languages on the judge: " +
                               some_of(package.rules.languages));
    }
    if (package.type.scoring) {
        // DMOJ adds up the points, whatever the verdicts are.
        Problem on_dmoj = package;
        on_dmoj.groups[0].scores_only_if_accepted = on_dmoj.groups[0].stops_at_rejection = false;
        warn_of_other_scores(result, package, on_dmoj, false);
        result.notes.emplace_back("init.yml leaves out the samples, which give no points");
    }
    if (!misjudged.empty()) {
        result.warnings.push_back(
            "DMOJ will reject right outputs, since it cannot compare inf or nan under a tolerance, "
            "and mends the line endings of an answer that must be identical: " +
            some_of(misjudged));
    }
    result.write("init.yml", init);
    if (is_bridged) {
        note_limits(result, package.stated);
        warn_of_solution_arguments(result, package);
        return result;
    }
    for (const Words& flags : note_common_losses(result, package)) {
        const std::string difference = dmoj_checker(flags).difference;
        if (difference.empty()) continue;
        result.warnings.push_back(
            fmt::format("DMOJ's nearest to \"{}\" is {}", joined(flags, " "), difference));
    }
    result.notes.emplace_back("DMOJ wants an output's tokens on the same lines as the answer's");
    return result;
}

}  // namespace grader
