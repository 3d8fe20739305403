// Judges outputs: by a problem's own checker programs, or else by comparing tokens.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/tool.h"
#include "grader/judge/verdict.h"
#include "grader/problem/case_loader.h"
#include "grader/problem/problem.h"

namespace grader {

inline constexpr std::size_t max_judge_message_bytes = 64 * kib;

struct Judgement {
    // AC, WA or JE.
    Ruling ruling;
    // Raw bytes, for AC too: judgemessage.txt, a testlib checker's stderr, or the difference
    // between the tokens.
    std::string judge_message;
};

// One OutputJudge serves all jobs at once.
class OutputJudge {
public:
    // Builds the programs, never with sanitizers. Throws as build_tool does.
    explicit OutputJudge(const Checkers& checkers);

    Judgement judge(const TestCase& test, std::string_view output, Runner& runner) const;

    // The same, for a case that is already loaded.
    Judgement judge(const TestCase& test, const LoadedCase& loaded, std::string_view output,
                    Runner& runner) const;

    // Takes the checkers' files from what a solution may read. A script may have named them.
    void hide_from(Command& solution) const;

private:
    CheckerProtocol protocol_;
    std::vector<Tool> checkers_;
};

}  // namespace grader
