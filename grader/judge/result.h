// What judging finds: a Run for each case, and for a solution the Result that holds them all.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/tokens.h"
#include "grader/judge/verdict.h"
#include "grader/run/usage.h"

namespace grader {

// The start of each text, and the end of stderr or of a dialogue. These are raw bytes, not yet fit
// to show.
struct Excerpts {
    std::string input;
    std::string expected;
    std::string output;
    std::string errors;
    // Held apart, since every run has room for its excerpts and few have a difference.
    std::shared_ptr<const Difference> difference;
};

// One run of a solution on one case.
struct Run {
    // The case's name.
    std::string name;
    Outcome outcome;
    Usage usage;
    // A Result keeps these only for the runs that failed.
    Excerpts excerpts;
    // What the checker said, in raw bytes, of an accepted output too.
    std::string judge_message;
    bool from_store = false;
    // It was not run, since it could not change the result.
    bool skipped = false;
    // Whether a sanitizer stopped it, so that the message names the faulty line.
    bool stopped_by_sanitizer = false;
    // Byte for byte. It is not stored.
    bool printed_answer = false;

    bool failed() const { return outcome.verdict != Verdict::accepted; }
    double cpu_seconds() const { return usage.cpu_ms / 1000; }
    // Whether it was stopped for its time, and so would have taken longer.
    bool was_stopped() const {
        return usage.exceeded == Exceeded::cpu_time || usage.exceeded == Exceeded::wall_time;
    }
    // A failure's message, with the place of the first difference unless that is the very start.
    std::string reason() const { return with_place(outcome.message, excerpts.difference.get()); }
};

struct GroupResult {
    std::string name;
    // Empty if the group was not run.
    std::optional<Verdict> verdict;
    double score = 0;
    // Whether it holds cases, and not only other groups.
    bool has_cases = false;
    // Whether it is accepted on every case that was run, with the best score if it has a best.
    bool is_full = false;
};

// What a problem's groups make of a solution's runs.
struct Score {
    Verdict verdict = Verdict::accepted;
    // The first is empty unless the problem gives scores, and the second unless it has a best one.
    std::optional<double> points;
    std::optional<double> best_points;
    // Whether it is accepted with the best score, or on every secret case if there is no best.
    bool is_full = false;
    // The cause of a JE that is no case's.
    std::string fault;
    // All but the root, in the problem's order.
    std::vector<GroupResult> groups;
};

// To six decimals at most, as in "30" and "12.5". With a best score, as in "30/100".
std::string shown_score(double score, std::optional<double> best = {});

// Allows for the rounding of sums and of graders' output.
bool is_within(double score, double least, double most);

class SpillFile;

// Where a SpillFile has put a result's texts, if it has.
struct Shelved {
    std::shared_ptr<const SpillFile> shelf;
    std::size_t offset = 0;
    std::size_t size = 0;
};

// How one solution fared on a problem's cases.
struct Result {
    std::string path;
    std::string language;
    std::optional<std::string> compile_error;
    // In the order of the cases, with no gaps unless it is partial.
    std::vector<Run> cases;
    // Why it could not be built, where that says nothing of the solution: a missing compiler, say.
    std::optional<std::string> judge_error;
    // One line on a common accident that may explain the failure, or nothing.
    std::string hint;
    // For the texts of any case but the deciding one, go through with_texts() in spill_file.h.
    Shelved shelved;
    // Whether some of its cases belong to other shards.
    bool is_partial = false;
    // If the problem has groups, and all that they need was run.
    std::optional<Score> score;
    // As in "PyPy", where the language could have run on another.
    std::string interpreter;

    // With the interpreter, if that needs saying.
    std::string shown(const std::string& name) const {
        return interpreter.empty() ? name : name + " (" + interpreter + ')';
    }

    // Why no case was run, or nothing.
    std::string message() const { return judge_error.value_or(compile_error.value_or("")); }

    // The case that gives the verdict, if any: the first JE, or else the first failure.
    const Run* deciding_case() const {
        const Run* first = nullptr;
        for (const Run& run : cases) {
            if (run.outcome.verdict == Verdict::judge_error) return &run;
            if (first == nullptr && run.failed()) first = &run;
        }
        return first;
    }

    // Null if there is no run.
    const Run* slowest_case() const {
        const auto slowest = std::ranges::max_element(
            cases, {}, [](const Run& run) { return run.skipped ? -1 : run.usage.cpu_ms; });
        return slowest != cases.end() && !slowest->skipped ? &*slowest : nullptr;
    }

    Verdict verdict() const {
        if (judge_error) return Verdict::judge_error;
        if (compile_error) return Verdict::compile_error;
        if (score) return score->verdict;
        const Run* deciding = deciding_case();
        if (deciding != nullptr) return deciding->outcome.verdict;
        return is_partial ? Verdict::partial : Verdict::accepted;
    }

    bool has_failed() const {
        if (score) return !score->is_full;
        return judge_error || compile_error || deciding_case() != nullptr;
    }

    // For people, to whom AC means full marks.
    Verdict shown_verdict() const {
        return verdict() == Verdict::accepted && has_failed() ? Verdict::partly_accepted
                                                              : verdict();
    }
};

}  // namespace grader
