// Checktestdata, the language in which packages describe their input, run by our own interpreter.
//
// In ctd/, program.h parses a description into commands, and checktestdata.cpp runs them over an
// input: reader.h takes its tokens, evaluator.h works out expressions in the exact numbers of
// value.h, and pattern.h matches regular expressions.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace grader {
namespace ctd {
struct Program;
}

// A fault in the text of a program. what() is "LINE:COLUMN: CAUSE", to follow a file's name.
struct CtdError : std::runtime_error {
    CtdError(std::size_t at_line, std::size_t at_column, const std::string& why);

    std::size_t line;
    std::size_t column;
    std::string cause;
};

struct CtdResult {
    // A fault is the program's, or a limit of ours. It says nothing about the input.
    enum class Kind { valid, mismatch, fault };

    Kind kind = Kind::valid;
    std::size_t program_line = 0;  // Of the command that met the mismatch or the fault.

    // Of a mismatch. The texts fit "expected ..., found ...".
    std::size_t line = 0;
    std::size_t column = 0;
    std::string expected;
    std::string found;

    std::string cause;  // Of a fault.
};

// Cheap to copy.
class Checktestdata {
public:
    // Throws CtdError.
    explicit Checktestdata(std::string_view program);

    // Any number of threads may call this at once. Throws Interrupted.
    CtdResult check(std::string_view input, double cpu_seconds) const;

    const ctd::Program& program() const { return *program_; }

private:
    std::shared_ptr<const ctd::Program> program_;
};

}  // namespace grader
