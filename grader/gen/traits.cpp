#include "grader/gen/traits.h"

#include "embedded/coverage_files.h"
#include "grader/model/numbers.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t most_tracers = 3;
// As in coverage.inc and coverage.py, which print a digit for each.
constexpr int counters = 4096;

const LanguageFile tracing{"tracing",
                           "c: {flags: -O0 -fsanitize-coverage=trace-pc}\ncpp: {flags: -O0 "
                           "-fsanitize-coverage=trace-pc}\n"};

std::string kind_of(const std::string& token, std::string_view source) {
    const auto number = model::number_of(token, model::places_of(token));
    if (!number) return token.size() <= 20 && contains(source, token) ? token : "a word";
    if (model::places_of(token) > 0) return *number == 0 ? token : "a decimal";
    if (*number >= -1 && *number <= 2) return token;
    std::string kind = *number < 0 ? "a negative number" : "a number";
    for (const int bits : {63, 53, 31, 16}) {
        if (std::max(*number, -*number) >> bits != 0) {
            return kind + " past 2^" + std::to_string(bits);
        }
    }
    return kind;
}

}  // namespace

std::string source_of(const fs::path& solution) {
    if (!fs::is_directory(solution)) return load({solution});
    std::string source;
    for (const fs::path& file : files_below(solution)) source += load({solution / file});
    return source;
}

std::set<std::string> kinds_of_answer(std::string_view answer, std::string_view source) {
    std::set<std::string> kinds;
    for (const std::string& token : pieces_of(answer.substr(0, 4 * kib), " \n")) {
        kinds.insert(kind_of(token, source));
    }
    return kinds.empty() ? std::set<std::string>{"empty"} : kinds;
}

Tracers::Tracers(const Problem& problem, const std::vector<fs::path>& solutions, Pool& pool)
    : toolbox_(problem, pool, {.languages = tracing, .precompiles = false}) {
    std::vector<fs::path> copies;
    for (const fs::path& path : solutions) {
        if (problem.type.is_dialogue() || copies.size() == most_tracers ||
            !fs::is_regular_file(path)) {
            continue;
        }
        const std::string language = toolbox_.compiler.language_name(path);
        if (!is_among(language, {"c", "cpp", "python", "pypy"})) continue;
        const std::string_view prefix =
            coverage_files().at(language.starts_with('c') ? "coverage.inc" : "coverage.py");
        copies.push_back(folder_.path() /
                         (std::to_string(copies.size()) + path.extension().native()));
        write_file(copies.back(),
                   std::string(prefix) + with_constants(load({path}), problem.rules.constants));
    }
    programs_.resize(copies.size());
    pool.for_each(copies.size(), [&](std::size_t i, Job&) {
        if (toolbox_.build(Role::reference, copies[i]).program) {
            programs_[i] = &toolbox_.build_tool(Role::reference, copies[i]);
        }
    });
    std::erase(programs_, nullptr);
}

std::vector<int> Tracers::run_for_paths(const std::string& input, const TestCase& like, Job& job) {
    std::vector<int> paths;
    const ToolCall call{.arguments = like.arguments, .most_seconds = 0.1, .files = like.files};
    for (std::size_t i = 0; i < programs_.size(); ++i) {
        std::optional<Execution> run = programs_[i]->run_warm(call, input, job);
        if (!run) run = programs_[i]->tool().run(call, Input(input), job.runner);
        if (!run->succeeded() || run->errors.size() < counters) continue;
        for (int at = 0; at < counters; ++at) {
            const char count = run->errors[run->errors.size() - counters + at];
            const int step = 3 * (static_cast<int>(i) * counters + at);
            if (count > '0') paths.push_back(step + (count == '1' ? 0 : count < '9' ? 1 : 2));
        }
    }
    return paths;
}

}  // namespace grader
