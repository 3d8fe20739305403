// Fuzzes the search for hints, and the reading of a crash's stderr. The parts are the source, what
// the compiler or the run complained of, the output and the answer.
#include "grader/judge/hints.h"

#include "grader/compile/program.h"
#include "grader/fuzz/target.h"
#include "grader/tests/scratch.h"

namespace grader {

void fuzz(std::string_view bytes) {
    static const Scratch scratch;
    const fs::path source = scratch.write("mine", take_part(bytes));
    const std::string errors(take_part(bytes));
    const std::string output(take_part(bytes));
    const Execution crash{{.exit_code = 1}, output, errors};
    const Outcome crashed = outcome_of({"c", Program{}}, crash, nullptr);
    assert(crashed.verdict == Verdict::run_time_error);
    assert(std::ranges::all_of(lines_of(crashed.message), is_printable));

    const Excerpts seen{"", std::string(bytes), output, errors};
    for (const char* language : {"c", "cpp", "python"}) {
        assert(is_printable(hint_for({source, language, errors})));
        for (const Outcome& outcome : {crashed, Outcome{Verdict::wrong_answer}}) {
            const Run run{"1", outcome, crash.usage, seen};
            assert(is_printable(hint_for({.path = source, .language = language, .cases = {run}})));
        }
    }
}

}  // namespace grader
