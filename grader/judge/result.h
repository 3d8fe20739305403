// What grading found.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/difference.h"
#include "grader/judge/standing.h"
#include "grader/judge/verdict.h"
#include "grader/run/usage.h"

namespace grader {

// The start of each text, and the end of stderr. These are raw bytes, not yet fit to show.
struct Excerpts {
    std::string input;
    std::string expected;
    std::string output;
    std::string errors;
    // Held apart, since every result has room for its excerpts and few have a difference.
    std::shared_ptr<const Difference> difference;
};

struct CaseResult {
    std::string name;
    Ruling ruling;
    Usage usage;
    // Of a failed case only.
    std::optional<Excerpts> excerpts;
    // What the checker said, in raw bytes, of an accepted output too.
    std::string judge_message;
    bool from_store = false;
    // It was not run, since it could not change the score.
    bool skipped = false;

    bool failed() const { return ruling.verdict != Verdict::accepted; }
};

class SpillFile;

// Where a SpillFile has put a submission's texts, if it has.
struct Shelved {
    std::shared_ptr<const SpillFile> shelf;
    std::size_t offset = 0;
    std::size_t size = 0;
};

struct Submission {
    std::string path;
    std::string language;
    std::optional<std::string> compile_error;
    // In name order, with no gaps unless it is partial.
    std::vector<CaseResult> cases;
    // Why it could not be built, where that says nothing of the solution: a missing compiler, say.
    std::optional<std::string> judge_error;
    // One line on a common accident that may explain the failure, or nothing.
    std::string hint;
    // For the texts of any case but the deciding one, go through with_texts() in spill_file.h.
    Shelved shelved;

    // Whether some of its cases belong to other shards.
    bool is_partial = false;
    // If the problem has groups, and all that they need was run.
    std::optional<Standing> standing;

    // Why no case was run, or nothing.
    std::string message() const { return judge_error.value_or(compile_error.value_or("")); }

    // The case that gives the verdict, if any: the first JE, or else the first failure.
    const CaseResult* deciding_case() const {
        const CaseResult* first = nullptr;
        for (const CaseResult& result : cases) {
            if (result.ruling.verdict == Verdict::judge_error) return &result;
            if (first == nullptr && result.failed()) first = &result;
        }
        return first;
    }

    Verdict verdict() const {
        if (judge_error) return Verdict::judge_error;
        if (compile_error) return Verdict::compile_error;
        if (standing) return standing->verdict;
        const CaseResult* deciding = deciding_case();
        if (deciding != nullptr) return deciding->ruling.verdict;
        return is_partial ? Verdict::partial : Verdict::accepted;
    }

    Verdict shown_verdict() const {
        return verdict() == Verdict::accepted && standing ? standing->shown_verdict() : verdict();
    }

    bool has_failed() const {
        if (standing) return !standing->is_full;
        return judge_error || compile_error || deciding_case() != nullptr;
    }
};

}  // namespace grader
