// Fuzzes Checktestdata. A program is followed by an input.
#include "grader/input/checktestdata.h"

#include "grader/fuzz/target.h"

namespace grader {

void fuzz(std::string_view bytes) {
    const std::string_view program = take_part(bytes);
    try {
        const CtdResult result = Checktestdata(program).check(bytes, 0.02);
        assert(is_printable(result.expected) && is_printable(result.found));
        assert(is_printable(result.cause));
        assert(result.cause.empty() != (result.kind == CtdResult::Kind::fault));
        assert(result.found.empty() != (result.kind == CtdResult::Kind::mismatch));
        assert(result.line + result.column <= bytes.size() + 2);
    } catch (const CtdError& error) {
        assert(is_printable(error.cause) && error.line + error.column <= program.size() + 2);
    }
}

}  // namespace grader
