// Samples as contestants' tools leave them: in1.txt with out1.txt or ans1.txt, input1.txt with
// output1.txt, and the JSON of Competitive Companion, which cph keeps as a .prob file.
#include <fmt/format.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "grader/formats/reader.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"

namespace grader {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_json_bytes = 16 * mib;

std::string as_whole_lines(const Json& text) {
    const std::string bytes = load({.bytes = text.get<std::string>()});
    return bytes.ends_with('\n') ? bytes : bytes + '\n';
}

Problem read_json(const fs::path& file) {
    Problem problem;
    try {
        const Json json = Json::parse(read_file(file, most_json_bytes));
        if (json.value("interactive", false)) {
            throw std::runtime_error(file.native() + ": an interactive problem needs a package");
        }
        for (const Json& test : json.at("tests")) {
            problem.cases.push_back({std::to_string(problem.cases.size() + 1),
                                     {.bytes = as_whole_lines(test.at("input"))},
                                     {.bytes = as_whole_lines(test.at("output"))}});
        }
        if (const double ms = json.value("timeLimit", 0.0); ms > 0) {
            problem.limits.cpu_seconds = std::min(ms / 1000, 3600.0);
        }
        if (const double size = json.value("memoryLimit", 0.0); size >= 1) {
            problem.limits.memory_bytes = std::min(size, 65536.0) * mib;
        }
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        throw std::runtime_error(
            fmt::format("{}: expected the JSON of Competitive Companion or cph: {}", file.native(),
                        cause.substr(cause.find("] ") + 2)));
    }
    if (problem.cases.empty()) throw std::runtime_error(file.native() + ": has no tests");
    return problem;
}

bool is_json(const fs::path& file) {
    return is_among(in_lower_case(file.extension()), {".prob", ".json"});
}

// Hidden ones too, as cph's are.
std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) {
        if (entry.is_regular_file(missing)) files.push_back(entry);
    }
    std::ranges::sort(files, natural_less,
                      [](const fs::path& file) -> std::string_view { return file.native(); });
    return files;
}

}  // namespace

std::optional<Problem> read_samples(const fs::path& path) {
    if (fs::is_regular_file(path) && is_json(path)) return read_json(path);
    static const RE2 input_name(R"((?i)in(?:put)?([-_]?\d*)\.txt)");
    Problem problem;
    std::vector<fs::path> files = files_in(path);
    // Beside other cases such files are scratch, unless those are only what `stress` has saved.
    const auto is_other_case = [](const fs::path& file) {
        return (is_input_file(file) && !file.filename().native().starts_with("stress-")) ||
               is_polygon_answer(file);
    };
    if (std::ranges::any_of(files, is_other_case)) return std::nullopt;
    const bool has_saved =
        std::ranges::any_of(files, [](const fs::path& file) { return is_input_file(file); });
    std::string unanswered;
    for (const fs::path& file : files) {
        std::string number;
        if (!RE2::FullMatch(file.filename().native(), input_name, &number)) continue;
        // Where both are there, out1.txt is what the solution printed last.
        fs::path answer;
        for (const std::string stem : {"out", "output", "expected", "answer", "ans"}) {
            for (const fs::path& other : files) {
                if (in_lower_case(other.filename()) == stem + number + ".txt") answer = other;
            }
        }
        if (answer.empty()) {
            unanswered = fmt::format("{}: no answer file: expected out{}.txt or the like beside it",
                                     file.native(), number);
        }
        problem.cases.push_back({file.stem(), {file}, {answer}});
    }
    std::ranges::copy(files_in(path / ".cph"), std::back_inserter(files));
    std::erase_if(files, [](const fs::path& file) {
        return !is_json(file) || !contains(first_bytes(file, most_json_bytes), "\"tests\"");
    });
    if ((problem.cases.empty() && files.empty()) ||
        std::ranges::any_of(files_below(path), is_other_case)) {
        return std::nullopt;
    }
    if (!unanswered.empty()) throw std::runtime_error(unanswered);
    if (problem.cases.empty() && files.size() > 1) {
        throw std::runtime_error(
            fmt::format("{}: holds the samples of {} problems; name one file, such as {}",
                        path.native(), files.size(), files[0].native()));
    }
    problem.warnings = data_warnings(problem.cases, EmptyAnswer::warn);
    if (problem.cases.empty()) problem = read_json(files[0]);
    if (has_saved) {
        std::ranges::move(tests_in_folder(path).cases, std::back_inserter(problem.cases));
    }
    return problem;
}

}  // namespace grader
