#include "grader/judge/hints.h"

#include <stdexcept>

#include "grader/compile/sources.h"
#include "grader/judge/hints/evidence.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Empty for a folder, a binary, and a file that has gone.
StrippedSource source_of(const Result& submission) {
    try {
        if (!fs::is_regular_file(submission.path)) return {};
        const std::string text =
            recoded(first_bytes(submission.path, max_source_bytes), Encoding::bytes);
        if (text.find('\0') != std::string::npos) return {};
        return strip_source(text, submission.language.starts_with("py"));
    } catch (const std::runtime_error&) {
        return {};
    }
}

}  // namespace

std::string hint_for(const Result& submission) {
    if (submission.verdict() == Verdict::judge_error) return "";
    std::string hint;
    if (submission.compile_error) {
        hint = hint_for_compile_error(submission, source_of(submission));
    } else if (const Run* run = submission.deciding_case()) {
        hint = hint_for_run(submission, *run, source_of(submission));
    }
    return printable(start_of(hint, 300));
}

}  // namespace grader
