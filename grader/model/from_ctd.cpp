#include <map>
#include <utility>

#include "grader/input/ctd/program.h"
#include "grader/model/ctd.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

using ctd::Command;
using ctd::Expression;
using Commands = std::vector<Command>;

// The description does something that a model cannot hold.
struct Unusual {};

bool reads(const Commands& commands) {
    return std::ranges::any_of(commands, [](const Command& each) {
        return (each.kind <= Command::Kind::regex && each.kind != Command::Kind::end_of_input) ||
               reads(each.body) || reads(each.otherwise);
    });
}

std::optional<Formula> combined(char operation, Formula a, Formula b) {
    using Form = Formula::Form;
    const auto is_small = [](const Formula& each) {
        return std::max(each.plus, -each.plus) <= power_of(10, 18);
    };
    if (!is_small(a) || !is_small(b)) return std::nullopt;
    if (a.a == none && (operation == '+' || operation == '*')) std::swap(a, b);
    const bool are_fields = a == Formula{a.a} && b == Formula{b.a} && b.a != none;
    if (operation == '^' && a == Formula{.plus = 2} && b == Formula{b.a} && b.a != none) {
        return Formula{b.a, 0, 1, Form::power};
    }
    if (are_fields && (operation == '*' || operation == '+')) {
        return Formula{a.a, 0, 1, operation == '*' ? Form::product : Form::sum, b.a};
    }
    if (b.a != none) return std::nullopt;
    if (operation == '+' || operation == '-') {
        return (a.plus += operation == '+' ? b.plus : -b.plus, a);
    }
    if (operation == '*' && (a.a == none || (a.is_offset() && b.plus > 0 && b.plus < 10))) {
        return Formula{a.a, a.plus * b.plus, a.a == none ? 1 : static_cast<int>(b.plus)};
    }
    Number power = 1;
    for (Number i = 0; operation == '^' && i < std::min<Number>(b.plus, 130); ++i) {
        if (__builtin_mul_overflow(power, a.plus, &power) || power > greatest_number) {
            return std::nullopt;
        }
    }
    return operation == '^' && a.a == none ? std::optional(Formula{.plus = power}) : std::nullopt;
}

struct Translator {
    const ctd::Program& program;
    Model model;
    // What each variable holds, where that is a formula.
    std::map<std::size_t, Formula> variables;
    Id home = none;
    bool is_optional = false;

    std::optional<Formula> formula_of(const Expression& expression, int places = 0) const {
        using Type = Expression::Kind;
        const ctd::Numeral& numeral = expression.numeral;
        if (expression.kind == Type::number && numeral.exponent.empty()) {
            const auto number =
                number_of(std::string(numeral.whole) + (numeral.decimals.empty() ? "" : ".") +
                              std::string(numeral.decimals),
                          places);
            return number ? std::optional(Formula{.plus = numeral.negative ? -*number : *number})
                          : std::nullopt;
        }
        if (expression.kind == Type::variable && variables.contains(expression.variable) &&
            places == 0) {
            return variables.at(expression.variable);
        }
        if (expression.kind != Type::negative &&
            (expression.kind != Type::arithmetic || places > 0)) {
            return std::nullopt;
        }
        const auto a = formula_of(expression.operands.front(), places);
        const auto b = formula_of(expression.operands.back(), places);
        if (!a || !b) return std::nullopt;
        if (expression.kind == Type::negative) {
            return Formula{a->a, -a->plus, a->a == none ? 1 : -a->times, a->form, a->b};
        }
        return combined(expression.text[0], *a, *b);
    }

    Id add(Field field, const Command& command, Nodes& nodes) {
        const Id id = model.fields.size();
        field.home = home;
        field.is_optional = is_optional;
        if (command.target) {
            field.name = program.names[command.target->variable].text;
            variables[command.target->variable] = {id};
        }
        nodes.push_back({field.is_repeat() ? Node::Kind::repeat : Node::Kind::token, id});
        model.fields.push_back(std::move(field));
        return id;
    }

    void add_number(const Command& command, Nodes& nodes) {
        Field field;
        if (command.kind == Command::Kind::real) {
            const auto places = [&](std::size_t i) {
                return i < command.arguments.size()
                           ? formula_of(command.arguments[i]).value_or(Formula{}).plus
                           : 6 * (i - 2);
            };
            field.places = static_cast<int>(std::clamp<Number>(places(3), 0, 15));
            field.pads = places(2) > 0;
        }
        for (const Rule::Kind kind : {Rule::Kind::at_least, Rule::Kind::at_most}) {
            const auto bound =
                formula_of(command.arguments[kind == Rule::Kind::at_most ? 1 : 0], field.places);
            if (!bound) continue;
            if (bound->a != none) {
                model.rules.push_back({.kind = kind,
                                       .field = model.fields.size(),
                                       .bound = *bound,
                                       .basis = Basis::stated});
            }
            if (bound->a == none) {
                (kind == Rule::Kind::at_most ? field.most : field.least) = {bound->plus,
                                                                            Basis::stated};
            }
        }
        add(field, command, nodes);
    }

    void add_repeat(const Command& command, Nodes& nodes) {
        Field field{Field::Type::repeat};
        if (command.kind == Command::Kind::repeat) {
            field.length = formula_of(command.arguments[0]);
            if (!field.length) throw Unusual();
        }
        const bool has_blanks = !command.separator.empty() ||
                                std::ranges::any_of(command.body, [](const Command& each) {
                                    return each.kind <= Command::Kind::newline || reads(each.body);
                                });
        // It reads a word letter by letter.
        if (!has_blanks) {
            return void(add({.type = Field::Type::word, .length = field.length}, {}, nodes));
        }
        const Id outer = std::exchange(home, add(field, command, nodes));
        const bool was_optional = std::exchange(is_optional, false);
        Nodes& body = nodes.back().children;
        add_all(command.body, body);
        // The line break after the last round is then the last round's own.
        if (!command.separator.empty() && command.separator[0].kind == Command::Kind::newline) {
            body.push_back({Node::Kind::newline});
            skips_newline = true;
        }
        if (body.empty()) throw Unusual();
        home = outer;
        is_optional = was_optional;
    }

    // A test that the word or number which opens the line is some constant.
    void add_branch(const Command& command, Nodes& nodes) {
        const Expression& test = command.arguments[0];
        if (test.text != "==" || nodes.empty() || is_optional ||
            formula_of(test.operands[0]) != Formula{nodes.back().field}) {
            throw Unusual();
        }
        Node& choice = nodes.back();
        const auto number = formula_of(test.operands[1]);
        choice.kind = Node::Kind::choice;
        model.fields[choice.field] = {
            .type = Field::Type::word, .home = home, .name = model.fields[choice.field].name};
        is_optional = true;
        add_all(command.body,
                choice.children
                    .emplace_back(Node{Node::Kind::branch,
                                       none,
                                       {},
                                       number ? token_of(number->plus) : test.operands[1].text})
                    .children);
        is_optional = false;
        if (choice.children.back().children.empty() ||
            choice.children.back().children.back().kind != Node::Kind::newline) {
            throw Unusual();
        }
        add_all(command.otherwise, nodes);
    }

    void add_all(const Commands& commands, Nodes& nodes) {
        using Type = Command::Kind;
        for (const Command& command : commands) {
            const std::vector<Expression>& arguments = command.arguments;
            if (command.kind == Type::newline && !std::exchange(skips_newline, false)) {
                nodes.push_back({Node::Kind::newline});
            }
            if (command.kind == Type::integer || command.kind == Type::real) {
                add_number(command, nodes);
            }
            if (command.kind == Type::string || command.kind == Type::regex) {
                add({Field::Type::word}, command, nodes);
            }
            for (std::size_t i = 0; command.kind == Type::set && i < arguments.size(); i += 2) {
                const auto value = formula_of(arguments[i + 1]);
                variables.erase(arguments[i].variable);
                if (value && home == none) variables[arguments[i].variable] = *value;
            }
            if (command.kind == Type::assertion && arguments[0].text == "==" &&
                arguments[0].operands[0].kind == Expression::Kind::length) {
                const auto word = formula_of(arguments[0].operands[0].operands[0]);
                const auto length = formula_of(arguments[0].operands[1]);
                if (word && length && word->a != none &&
                    (length->a == none || length->a < word->a)) {
                    model.fields[word->a].length = length;
                }
            }
            if (!reads(command.body) && !reads(command.otherwise)) continue;
            command.kind == Type::branch ? add_branch(command, nodes) : add_repeat(command, nodes);
        }
    }

    bool skips_newline = false;
};

}  // namespace

std::optional<Model> from_ctd(const Checktestdata& description) {
    Translator translator{description.program()};
    try {
        translator.add_all(description.program().commands, translator.model.nodes);
    } catch (const Unusual&) {
        return std::nullopt;
    }
    return translator.model.fields.empty() ? std::nullopt
                                           : std::optional(std::move(translator.model));
}

}  // namespace grader::model
