#include "grader/package/checking.h"

#include <algorithm>
#include <system_error>

#include "grader/judge/workers.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Without the path, which the finding names already.
std::string describe_obstacle(std::string_view message, const fs::path& path,
                              const Compiler& compiler) {
    if (path.has_extension() && fs::is_regular_file(path) && !compiler.recognises(path)) {
        return path.extension().native() + " is not the extension of a known language";
    }
    for (const std::string& prefix : {path.native() + ": ", path.native() + '/'}) {
        if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
    }
    return std::string(message);
}

}  // namespace

void Checking::add(Severity severity, std::string code, const fs::path& file, std::string message,
                   std::string remedy) {
    report.findings.push_back({.severity = severity,
                               .code = std::move(code),
                               .file = file,
                               .message = std::move(message),
                               .remedy = std::move(remedy)});
}

std::vector<std::optional<Build>> Checking::build_all(const std::vector<fs::path>& paths,
                                                      const Limits& limits) {
    std::vector<std::optional<Build>> builds(paths.size());
    std::vector<std::string> obstacles(paths.size());
    run_stage("Compiling", paths.size(), [&](std::size_t i, Runner& runner) {
        try {
            builds[i] = compiler.build(paths[i], limits, runner, grading.rules);
        } catch (const std::system_error&) {
            // A full disk, say, is no missing language.
            throw;
        } catch (const std::runtime_error& error) {
            obstacles[i] = describe_obstacle(error.what(), paths[i], compiler);
        }
    });
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!builds[i]) {
            add(Severity::warning, not_checked_code, paths[i], obstacles[i],
                "Install its language if snakejudge supports it, or check it with another tool.");
        } else if (!builds[i]->program) {
            add(Severity::error, "compile-error", paths[i],
                "does not compile: " + gist_of(builds[i]->error), "Correct the program.");
        }
    }
    return builds;
}

void Checking::run_stage(const char* name, std::size_t count,
                         const std::function<void(std::size_t, Runner&)>& step) {
    progress.begin(name, count);
    std::atomic<std::size_t> next = 0;
    const auto workers = static_cast<int>(std::min<std::size_t>(options.jobs, count));
    run_workers(workers, [&](const std::stop_token& stop) {
        Runner runner;
        for (std::size_t i = next++; i < count && !stop.stop_requested(); i = next++) {
            throw_if_interrupted();
            step(i, runner);
            ++progress.done;
        }
    });
}

std::string gist_of(std::string_view message) {
    constexpr std::size_t most_lines = 2;
    std::vector<std::string_view> lines;
    for (const std::string_view line : lines_of(message)) {
        if (line.find_first_not_of(" \t^~") == std::string_view::npos) continue;
        lines.push_back(line.substr(line.find_first_not_of(" \t")));
    }
    if (contains(message, "File \"") && lines.size() > most_lines) {
        // A bare "AssertionError" says nothing without the line of source above it.
        const bool has_text = contains(lines.back(), ": ");
        lines.erase(lines.begin(), lines.end() - (has_text ? 1 : 2));
    }
    lines.resize(std::min(lines.size(), most_lines));
    std::string gist;
    for (const std::string_view line : lines) {
        gist += (gist.empty() ? "" : "; ") + start_of(line, 200);
    }
    return gist;
}

}  // namespace grader
