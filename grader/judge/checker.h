// Judges outputs: by a problem's own checker programs, or else by comparing tokens.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/compiler.h"
#include "grader/compile/language_file.h"
#include "grader/judge/case_loader.h"
#include "grader/judge/verdict.h"

namespace grader {

enum class CheckerProtocol {
    kattis,   // PROGRAM input answer feedback/ ARGUMENTS < output, which exits with 42 or 43.
    testlib,  // PROGRAM input output answer, which exits with 0 to accept.
};

struct Checkers {
    // Files or folders. All must accept. With none, tokens are compared.
    std::vector<fs::path> programs;
    CheckerProtocol protocol = CheckerProtocol::kattis;
    Limits limits{.cpu_seconds = 60, .memory_bytes = 2048 * mib};
    SourceRules rules;
    LanguageFile languages;
};

inline constexpr std::size_t max_judge_message_bytes = 64 * kib;

struct Judgement {
    // AC, WA or JE.
    Ruling ruling;
    // Raw bytes, for AC too: judgemessage.txt, a testlib checker's stderr, or the difference
    // between the tokens.
    std::string judge_message;
};

struct CheckerDoesNotCompile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// One OutputJudge serves all jobs at once.
class OutputJudge {
public:
    // Builds the programs, never with sanitizers. Throws CheckerDoesNotCompile, or whatever
    // Compiler::build throws.
    explicit OutputJudge(Checkers checkers);

    Judgement judge(const TestCase& test, std::string_view output, Runner& runner) const;

    // The same, for a case that is already loaded.
    Judgement judge(const TestCase& test, const LoadedCase& loaded, std::string_view output,
                    Runner& runner) const;

    // Takes the checkers' files from what a solution may read. A script may have named them.
    void hide_from(Command& solution) const;

private:
    Checkers checkers_;
    std::vector<Build> builds_;
};

}  // namespace grader
