#include "grader/input/ctd/evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grader/os/text.h"

namespace grader::ctd {
namespace {

std::string briefly(const Value& value) {
    return start_of(text_of(value), 70);
}

bool satisfies(int order, std::string_view op) {
    if (op[0] == '!') return order != 0;
    return order == 0 ? op.size() == 2 : op[0] == (order < 0 ? '<' : '>');
}

}  // namespace

Evaluator::Evaluator(const Program& program, const Reader& reader, Budget& budget)
    : program_(program),
      reader_(reader),
      budget_(budget),
      variables_(program.names.size()),
      constants_(program.constants) {}

Value Evaluator::value(const Expression& expression) {
    if (expression.constant && !constants_[*expression.constant]) {
        budget_.hold(size_of(constants_[*expression.constant].emplace(computed(expression))));
    }
    Value result = expression.constant ? *constants_[*expression.constant] : computed(expression);
    budget_.spend(1 + size_of(result));
    return result;
}

Value Evaluator::integer(const Expression& expression) {
    Value result = value(expression);
    if (!is_integer(result)) throw Fault("an integer is needed, not " + briefly(result));
    return result;
}

Value Evaluator::number(const Expression& expression) {
    Value result = value(expression);
    if (std::holds_alternative<std::string_view>(result)) {
        throw Fault("a number is needed, not " + briefly(result));
    }
    return result;
}

std::string_view Evaluator::string(const Expression& expression) {
    const Value result = value(expression);
    if (const auto* text = std::get_if<std::string_view>(&result)) return *text;
    throw Fault("a string is needed, not " + briefly(result));
}

Value Evaluator::computed(const Expression& expression) {
    using Kind = Expression::Kind;
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case Kind::number:
            return value_of(expression.numeral);
        case Kind::string:
            return std::string_view(expression.text);
        case Kind::length:
            return std::ssize(string(operands[0]));
        case Kind::negative:
            return calculate('-', 0, value(operands[0]));
        case Kind::arithmetic: {
            const Value left = value(operands[0]);
            return calculate(expression.text[0], left, value(operands[1]));
        }
        default: {
            const Index index = index_of(expression);
            if (const Value* found = variables_[expression.variable].find(index)) return *found;
            throw Fault(name_of(expression, index) + " is not set");
        }
    }
}

bool Evaluator::holds(const Expression& test) {
    using Kind = Expression::Kind;
    const std::vector<Expression>& operands = test.operands;
    budget_.spend(1);
    switch (test.kind) {
        case Kind::negation:
            return !holds(operands[0]);
        case Kind::both:
            return holds(operands[0]) && holds(operands[1]);
        case Kind::either:
            return holds(operands[0]) || holds(operands[1]);
        case Kind::at_end:
            return reader_.rest().empty();
        case Kind::next_among:
            return reader_.rest().substr(0, 1).find_first_of(string(operands[0])) == 0;
        case Kind::unique:
            return !why_not_unique(operands);
        case Kind::in_array:
            return array(operands[1]).contains(value(operands[0]), budget_);
        default: {
            const Value left = value(operands[0]);
            return satisfies(compare(left, value(operands[1])), test.text);
        }
    }
}

std::string Evaluator::facts(const Expression& test) {
    using Kind = Expression::Kind;
    const std::vector<Expression>& operands = test.operands;
    switch (test.kind) {
        case Kind::negation:
            return facts(operands[0]);
        case Kind::both:
        case Kind::either: {
            const bool first = holds(operands[0]);
            if (first == (test.kind == Kind::either)) return facts(operands[0]);
            if (first != holds(operands[1])) return facts(operands[1]);
            return start_of(facts(operands[0]) + " and " + facts(operands[1]), 200);
        }
        case Kind::unique:
            return why_not_unique(operands).value_or("no repeat");
        case Kind::in_array:
            return fmt::format("{} {} {}", briefly(value(operands[0])),
                               holds(test) ? "in" : "not in", name_of(operands[1]));
        case Kind::comparison: {
            const Value left = value(operands[0]);
            const Value right = value(operands[1]);
            const int order = compare(left, right);
            const char* relation = order == 0 ? "==" : order < 0 ? "<" : ">";
            return fmt::format("{} {} {}", briefly(left), relation, briefly(right));
        }
        default:
            return reader_.next_in_words();
    }
}

void Evaluator::set(const Expression& variable, const Value& value) {
    variables_[variable.variable].set(index_of(variable), value, budget_);
}

void Evaluator::unset(const Expression& variable) {
    budget_.spend(1);
    variables_[variable.variable].clear(budget_);
}

Index Evaluator::index_of(const Expression& variable) {
    if (variable.operands.empty()) return {};
    std::string text;
    for (const Expression& operand : variable.operands) {
        const Value part = integer(operand);
        const auto* small = std::get_if<std::int64_t>(&part);
        if (small && variable.operands.size() == 1) return *small;
        if (!text.empty()) text += ',';
        text += text_of(part);
        if (is_too_long_to_show(part) || text.size() > 1000) {
            throw Fault("an index is longer than 1,000 characters");
        }
    }
    return text;
}

// An array may be empty because a count in the input is 0. One that no command sets is a typo.
Variable& Evaluator::array(const Expression& variable) {
    if (!program_.names[variable.variable].is_ever_set) {
        throw Fault(name_of(variable) + " is not set");
    }
    return variables_[variable.variable];
}

std::string Evaluator::name_of(const Expression& variable, const Index& index) const {
    return start_of(element_name(program_.names[variable.variable].text, index), 70);
}

std::optional<std::string> Evaluator::why_not_unique(const std::vector<Expression>& names) {
    const auto size = [&](const Expression& name) { return array(name).size(); };
    const std::vector<Index> indices = array(*std::ranges::max_element(names, {}, size)).indices();
    std::vector<std::pair<std::size_t, const Index*>> hashes;
    hashes.reserve(indices.size());
    budget_.spend(names.size());
    for (const Index& index : indices) {
        std::size_t hash = 0;
        for (const Expression& name : names) {
            const Value* element = array(name).find(index);
            if (!element) return "no " + name_of(name, index);
            budget_.spend(1 + size_of(*element));
            hash = hash_of(*element, hash);
        }
        hashes.emplace_back(hash, &index);
    }
    std::sort(hashes.begin(), hashes.end());
    for (auto one = hashes.begin(); one != hashes.end(); ++one) {
        for (auto other = one + 1; other != hashes.end() && other->first == one->first; ++other) {
            const auto repeats = [&](const Expression& name) {
                const Value& element = *array(name).find(*one->second);
                budget_.spend(1 + size_of(element));
                return same(element, *array(name).find(*other->second));
            };
            if (!std::ranges::all_of(names, repeats)) continue;
            return fmt::format("{} in both {} and {}{}",
                               briefly(*array(names[0]).find(*one->second)),
                               name_of(names[0], *one->second), name_of(names[0], *other->second),
                               names.size() > 1 ? ", and a repeat in the other arrays there" : "");
        }
    }
    return std::nullopt;
}

}  // namespace grader::ctd
