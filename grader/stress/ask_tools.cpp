// Undefined behaviour is behind many failures of C and C++, and tools can point at its line.
#include <array>

#include "grader/os/text.h"
#include "grader/stress/steps.h"

namespace grader {

void ask_tools(const Toolbox& toolbox, StressResult& result, Progress& progress) {
    std::optional<Counterexample>& found = result.counterexample;
    const Verdict verdict = result.outcome.verdict;
    if (!found || !is_among(result.language, {"c", "cpp"}) || !result.hint.empty() ||
        (found->causes && !found->causes->empty()) ||
        (verdict != Verdict::wrong_answer && verdict != Verdict::run_time_error &&
         (verdict != Verdict::time_limit || !found->test.light))) {
        return;
    }
    progress.begin("asking the sanitizers");
    std::array<std::string, 2> findings;
    toolbox.pool.for_each(findings.size(), [&](std::size_t i, Job& job) {
        BuildOptions options{.sanitize = i == 0, .languages = toolbox.options.languages};
        options.languages.heeds_warnings = !options.sanitize;
        Toolbox strict(toolbox.problem, toolbox.pool, options);
        // If the sanitizers are not installed, there is only less to say.
        Result unreported{result.path};
        const Build build = strict.build_solution(unreported);
        if (!options.sanitize && contains(build.error, "-Werror")) {
            findings[i] =
                "The compiler warns: " +
                printable(replaced(replaced(replaced(build.error, "error: ", ""), "-Werror=", "-W"),
                                   "-Werror,", ""));
        }
        if (!options.sanitize || !build.program) return;
        const TestCase test = found->test.as_test();
        const Run run =
            Judge(strict, build)
                .run_cold(test, load_case(test), job.runner,
                          verdict == Verdict::time_limit ? std::optional(1.0) : std::nullopt);
        if (run.stopped_by_sanitizer) {
            findings[i] = "Under the sanitizers: " + run.outcome.message;
        }
    });
    found->tool_finding = findings[findings[0].empty() ? 1 : 0];
}

}  // namespace grader
