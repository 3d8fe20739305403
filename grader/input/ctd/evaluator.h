// The variables of one check, and the values and tests that are computed from them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/input/ctd/program.h"
#include "grader/input/ctd/reader.h"
#include "grader/input/ctd/value.h"

namespace grader::ctd {

// Throws Fault.
class Evaluator {
public:
    Evaluator(const Program& program, const Reader& reader, Budget& budget);

    Value value(const Expression& expression);
    Value integer(const Expression& expression);
    Value number(const Expression& expression);
    std::string_view string(const Expression& expression);

    bool holds(const Expression& test);
    // The facts that decide a test, such as "5 > 3".
    std::string facts(const Expression& test);

    void set(const Expression& variable, const Value& value);
    void unset(const Expression& variable);

private:
    Value computed(const Expression& expression);
    Index index_of(const Expression& variable);
    Variable& array(const Expression& variable);
    std::string name_of(const Expression& variable, const Index& index = {}) const;
    std::optional<std::string> why_not_unique(const std::vector<Expression>& names);

    const Program& program_;
    const Reader& reader_;
    Budget& budget_;
    std::vector<Variable> variables_;
    std::vector<std::optional<Value>> constants_;  // Computed at first use, within the budget.
};

}  // namespace grader::ctd
