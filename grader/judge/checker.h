// Judges outputs: by a problem's own checker programs, or else by comparing tokens.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/tool.h"
#include "grader/judge/verdict.h"
#include "grader/problem/problem.h"
#include "grader/problem/test_set.h"
#include "grader/run/dialogue.h"

namespace grader {

inline constexpr std::size_t max_judge_message_bytes = 64 * kib;

struct CheckerReply {
    // AC, WA or JE.
    Outcome outcome;
    // Raw bytes, for AC too: judgemessage.txt, a testlib checker's stderr, or the difference
    // between the tokens.
    std::string judge_message;
    // What the solution is to be run on next, in a problem with several passes.
    std::optional<std::string> next_input;
};

class Toolbox;
class WarmChecker;

// One Checker serves all jobs at once.
class Checker {
public:
    // Builds the problem's programs, and throws as Toolbox::build_tool does.
    explicit Checker(Toolbox& toolbox);

    CheckerReply judge(const TestCase& test, std::string_view output, Runner& runner) const;

    // The same, for a case that is already loaded. The passes of one case share a `feedback`
    // folder.
    CheckerReply judge(const TestCase& test, const LoadedCase& loaded, std::string_view output,
                       Runner& runner, const fs::path& feedback = {}) const;

    // Runs the solution against the interactor. By testlib's protocol, any checker then judges the
    // file that the interactor wrote, case.out in `feedback`, unless it is to be left alone.
    std::pair<Dialogue, CheckerReply> interact(const Speaker& solution, const TestCase& test,
                                               const LoadedCase& loaded, Runner& runner,
                                               const fs::path& feedback,
                                               bool checks_file = true) const;

    // What the custom grader makes of a group's parts.
    Outcome grade(const std::vector<Outcome>& parts, const Words& flags, Runner& runner) const;

    // Takes the checkers' files from what a solution may read. A script may have named them.
    void hide_from(Command& solution) const;

private:
    // Warm where it can. Only an acceptance stands without a cold run.
    CheckerReply ask(WarmChecker& checker, const TestCase& test, const LoadedCase& loaded,
                     std::string_view output, Runner& runner, const fs::path& feedback) const;

    CheckerProtocol protocol_;
    bool has_passes_;
    std::optional<Tool> interactor_;
    std::vector<std::shared_ptr<WarmChecker>> checkers_;
    std::optional<Tool> grader_;
    // Right solutions mostly print the same, so an output that was accepted is not judged again.
    mutable std::mutex mutex_;
    mutable std::map<std::string, CheckerReply> accepted_;
};

// Reads how a checker, an interactor or a grader ended.

inline constexpr int kattis_accepted = 42;
inline constexpr int testlib_points = 7;

// Takes nextpass.in and any score out of the `feedback` folder.
CheckerReply by_kattis_rules(const Build& checker, const Execution& run, const ScoreRule& rule,
                             bool has_passes, const fs::path& feedback);

CheckerReply by_testlib_rules(const Build& checker, const Execution& run, const ScoreRule& rule);

// From a line such as "AC 30". The result always has a score.
Outcome by_graders_rules(const Build& grader, const Execution& run);

}  // namespace grader
