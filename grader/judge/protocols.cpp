#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "grader/judge/checker.h"
#include "grader/judge/result.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr int kattis_wrong_answer = 43;

// A checker's message as printable lines. Of a long log, the reason is mostly at the end.
std::string summary_of(std::string_view message) {
    constexpr std::size_t lines_at_each_end = 3;
    Words lines;
    for (const std::string_view line : lines_of(message)) {
        const std::size_t last = line.find_last_not_of(" \t");
        if (last != std::string_view::npos) {
            lines.push_back(printable(start_of(line.substr(0, last + 1), 200)));
        }
    }
    if (lines.size() > 2 * lines_at_each_end) {
        lines.insert(
            lines.erase(lines.begin() + lines_at_each_end, lines.end() - lines_at_each_end), "...");
    }
    return joined(lines, "\n");
}

Outcome rejection(std::string_view message) {
    const std::string summary = summary_of(message);
    return {Verdict::wrong_answer, summary.empty() ? "the checker rejected the output" : summary};
}

Outcome failure(const std::string& cause, std::string_view message = {}) {
    const std::string summary = summary_of(message);
    return {Verdict::judge_error,
            "the checker failed: " + cause + (summary.empty() ? "" : '\n' + summary)};
}

// Whether it ended by itself and within its limits, so that its exit code means something.
bool exited(const Usage& usage) {
    return usage.exceeded == Exceeded::nothing && usage.signal == 0 && usage.exec_error == 0;
}

// In the words that a solution would get for the same ending.
std::string ending_of(const Build& checker, const Execution& run) {
    const auto exit_zero = [](std::string_view) {
        return Outcome{Verdict::judge_error, "exit code 0, where 42 accepts and 43 rejects"};
    };
    return outcome_of(checker, run, exit_zero).message;
}

std::string feedback_in(const fs::path& file) {
    std::string text = bytes_left_in(file, 64 * mib).value_or("");
    if (text.size() > max_judge_message_bytes) {
        text.erase(max_judge_message_bytes / 2, text.size() - max_judge_message_bytes);
    }
    return text;
}

// Python, Java, Node, C# and Ruby exit with 1 on an uncaught exception, and Go and the shell with 2
// on a fault of their own, which testlib's rules would read as WA.
bool shows_uncaught_exception(const Program& checker, std::string_view errors) {
    return checker.ran_out_of_memory(errors) ||
           std::ranges::any_of(lines_of(errors), [](std::string_view line) {
               return line.starts_with("Traceback (most recent call last):") ||
                      line.starts_with("Exception in thread \"") || line.starts_with("Node.js v") ||
                      line.starts_with("Unhandled Exception:") ||
                      (line.starts_with("goroutine ") && line.ends_with("]:")) ||
                      (contains(line, ".rb:") && line.ends_with("Error)")) ||
                      contains_any(line, {": Syntax error: ", ": syntax error near "});
           });
}

std::optional<double> score_in(const std::string& text) {
    char* end = nullptr;
    const double score = std::strtod(text.c_str(), &end);
    const bool is_whole = end != text.c_str() && pieces_of(end, " \t\r\n").empty();
    return is_whole && std::isfinite(score) ? std::optional(score) : std::nullopt;
}

// For an accepted output. `text` is a score, or with `is_share` a part of the greatest.
Outcome with_score(const std::string& text, bool is_share, const ScoreRule& rule) {
    std::optional<double> score = score_in(text);
    if (!score) return failure("its score is no number", text);
    if (rule.need == ScoreRule::Need::forbidden) {
        return failure("it gave a score, though this case takes none from it");
    }
    if (is_share && !rule.most) {
        return failure("it gave a multiplier, though this case has no greatest score");
    }
    if (is_share) *score *= *rule.most / (rule.in_percent ? 100 : 1);
    if (*score < 0 && !rule.may_be_negative) return failure("it gave a negative score", text);
    if (rule.most && !is_within(*score, 0, *rule.most)) {
        return failure(fmt::format("it gave the score {}, and the case is worth {}",
                                   shown_score(*score), shown_score(*rule.most)));
    }
    return {.score = score};
}

std::optional<std::string> take_feedback(const fs::path& file, std::size_t limit) {
    std::optional<std::string> bytes = bytes_left_in(file, limit);
    if (bytes) fs::remove(file);
    return bytes;
}

}  // namespace

CheckerReply by_kattis_rules(const Build& checker, const Execution& run, const ScoreRule& rule,
                             bool has_passes, const fs::path& feedback) {
    const std::string message = feedback_in(feedback / "judgemessage.txt");
    const int code = exited(run.usage) ? run.usage.exit_code : 0;
    if (code != kattis_accepted && code != kattis_wrong_answer) {
        const std::string words = feedback_in(feedback / "judgeerror.txt") + '\n' + message;
        return {failure(ending_of(checker, run), words), message};
    }
    auto next =
        has_passes ? take_feedback(feedback / "nextpass.in", max_test_file_bytes) : std::nullopt;
    // A score stays in the folder from pass to pass, and counts only if the last one accepts.
    const bool reads_scores =
        rule.need != ScoreRule::Need::ignored && !next && (!has_passes || code == kattis_accepted);
    const auto score = reads_scores ? take_feedback(feedback / "score.txt", kib) : std::nullopt;
    const auto share =
        reads_scores ? take_feedback(feedback / "score_multiplier.txt", kib) : std::nullopt;
    if (code == kattis_wrong_answer) {
        if (score || share || next) {
            return {
                failure("it rejected the output, and yet wrote a score or nextpass.in", message),
                message};
        }
        std::string reason = message;
        if (reason.empty()) reason = feedback_in(feedback / "teammessage.txt");
        return {rejection(reason.empty() ? run.errors : reason), message};
    }
    if (score && share) {
        return {failure("it wrote both score.txt and score_multiplier.txt"), message};
    }
    if (score || share) {
        return {with_score(score ? *score : *share, share.has_value(), rule), message};
    }
    if (rule.need == ScoreRule::Need::required && !next) {
        return {failure("it accepted the output, but wrote no score.txt"), message};
    }
    return {{}, message, std::move(next)};
}

CheckerReply by_testlib_rules(const Build& checker, const Execution& run, const ScoreRule& rule) {
    const std::string& words = run.errors;
    if (exited(run.usage) && !shows_uncaught_exception(*checker.program, words)) {
        // _pc(n) exits with n, which may be any of the codes below.
        if (words.starts_with("partially correct (")) return {rejection(words), words};
        switch (run.usage.exit_code) {
            case 1:  // Wrong answer.
            case 2:  // Wrong format.
            case 4:  // Extra output.
            case 8:  // Output that ends too soon.
                return {rejection(words), words};
            case 3:
                return {failure("exit code 3, a fault in the test or the checker", words), words};
            case testlib_points: {
                if (rule.need == ScoreRule::Need::ignored) {
                    return {
                        failure(
                            "exit code 7, partial points, which only a scoring package can take",
                            words),
                        words};
                }
                const Words parts = pieces_of(words, " \t\r\n");
                const Outcome outcome =
                    with_score(parts.size() > 1 && parts[0] == "points" ? parts[1] : words,
                               rule.in_percent, rule);
                return {outcome.score == 0.0 && rule.most != 0.0 ? rejection(words) : outcome,
                        words};
            }
            default:
                break;
        }
    }
    return {run.succeeded() ? Outcome{} : failure(ending_of(checker, run)), words};
}

Outcome by_graders_rules(const Build& grader, const Execution& run) {
    const Words words = pieces_of(run.output, " \t\r\n");
    const std::optional<double> score = words.size() == 2 ? score_in(words[1]) : std::nullopt;
    for (int each = 0; run.succeeded() && score && each < static_cast<int>(Verdict::compile_error);
         ++each) {
        if (name_of(static_cast<Verdict>(each)) == words[0]) {
            return {static_cast<Verdict>(each), "", score};
        }
    }
    const auto quote = [](std::string_view output) {
        return Outcome{.message = "expected a verdict and a score, found " + summary_of(output)};
    };
    return {Verdict::judge_error, "the grader failed: " + outcome_of(grader, run, quote).message,
            0};
}

}  // namespace grader
