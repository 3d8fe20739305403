#include "grader/input/ctd/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "grader/os/text.h"

namespace grader::ctd {
namespace {

constexpr std::size_t most_program_bytes = 256 << 10;

// Of blocks and of expressions. Parsing, running and destroying them all recurse.
constexpr int most_levels = 500;

enum Precedence { logical = 1, comparing, adding, multiplying, raising };

struct Operator {
    Expression::Kind kind;
    Precedence precedence;
};

const Operator* operator_of(std::string_view symbol) {
    using enum Expression::Kind;
    static const std::map<std::string_view, Operator> operators = {
        {"&&", {both, logical}},          {"||", {either, logical}},
        {"<", {comparison, comparing}},   {"<=", {comparison, comparing}},
        {">", {comparison, comparing}},   {">=", {comparison, comparing}},
        {"==", {comparison, comparing}},  {"!=", {comparison, comparing}},
        {"+", {arithmetic, adding}},      {"-", {arithmetic, adding}},
        {"*", {arithmetic, multiplying}}, {"/", {arithmetic, multiplying}},
        {"%", {arithmetic, multiplying}}, {"^", {arithmetic, raising}}};
    const auto found = operators.find(symbol);
    return found == operators.end() ? nullptr : &found->second;
}

const Command::Kind* command_of(std::string_view keyword) {
    using enum Command::Kind;
    static const std::map<std::string_view, Command::Kind> commands = {
        {"SPACE", space},   {"NEWLINE", newline},    {"EOF", end_of_input},
        {"INT", integer},   {"FLOAT", real},         {"FLOATP", real},
        {"STRING", string}, {"REGEX", regex},        {"ASSERT", assertion},
        {"SET", set},       {"UNSET", unset},        {"REP", repeat},
        {"REPI", repeat},   {"WHILE", repeat_while}, {"WHILEI", repeat_while},
        {"IF", branch}};
    const auto found = commands.find(keyword);
    return found == commands.end() ? nullptr : &found->second;
}

class Parser {
public:
    explicit Parser(Program& program) : program_(program), token_(token_at(program.text, 0)) {}

    void parse_all() {
        program_.commands = block();
        if (token_.kind != Token::Kind::end) refuse_token("a command");
        program_.commands.push_back({Command::Kind::end_of_input, taken_end_});
    }

private:
    [[noreturn]] void refuse(std::size_t offset, const std::string& cause) const {
        refuse_at(program_.text, offset, cause);
    }

    [[noreturn]] void refuse_token(std::string_view expected) const {
        const bool at_end = token_.kind == Token::Kind::end;
        refuse(token_.offset,
               fmt::format("expected {}, found {}", expected,
                           at_end ? "the end of the program" : text_of(token_.text)));
    }

    void limit_levels(int levels) const {
        if (levels <= most_levels) return;
        refuse(token_.offset, fmt::format("this is more than {} levels deep", most_levels));
    }

    void advance() {
        taken_end_ = token_.offset + token_.text.size();
        token_ = token_at(program_.text, taken_end_);
    }

    bool take(std::string_view symbol) {
        if (token_.text != symbol) return false;
        advance();
        return true;
    }

    void expect(std::string_view symbol) {
        if (!take(symbol)) refuse_token(text_of(symbol));
    }

    std::vector<Command> block() {
        limit_levels(++depth_);
        std::vector<Command> commands;
        while (token_.kind != Token::Kind::end && token_.text != "END" && token_.text != "ELSE") {
            commands.push_back(command());
        }
        --depth_;
        return commands;
    }

    Command command() {
        const std::string_view keyword = token_.text;
        const Command::Kind* kind = command_of(keyword);
        if (!kind) refuse_token("a command");
        Command made{*kind, token_.offset};
        advance();
        if (*kind <= Command::Kind::end_of_input) return made;

        expect("(");
        add_arguments(made, keyword);
        expect(")");
        made.text = std::string_view(program_.text).substr(made.offset, taken_end_ - made.offset);
        if (*kind < Command::Kind::repeat) return made;

        made.body = block();
        if (*kind == Command::Kind::branch && take("ELSE")) made.otherwise = block();
        if (token_.kind == Token::Kind::end) {
            refuse(made.offset, fmt::format("this {} has no END", keyword));
        }
        expect("END");
        return made;
    }

    void add_arguments(Command& made, std::string_view keyword) {
        using enum Command::Kind;
        std::vector<Expression>& arguments = made.arguments;
        switch (made.kind) {
            case integer:
            case real:
                for (int i = 0; i < (keyword == "FLOATP" ? 4 : 2); ++i) {
                    if (i > 0) expect(",");
                    arguments.push_back(value());
                }
                if (take(",")) made.target = target();
                if (made.kind == real && take(",")) made.notation = notation();
                return;
            case string:
                return arguments.push_back(value());
            case regex:
                arguments.push_back(value());
                made.pattern = literal_pattern(arguments[0]);
                if (take(",")) made.target = target();
                return;
            case set:
                do {
                    arguments.push_back(target());
                    expect("=");
                    arguments.push_back(value());
                } while (take(","));
                return;
            case unset:
                arguments = names();
                return;
            case repeat:
            case repeat_while:
                if (keyword.ends_with('I')) {
                    made.target = target();
                    expect(",");
                }
                arguments.push_back(made.kind == repeat ? value() : test());
                if (take(",")) made.separator.push_back(separator());
                return;
            default:
                return arguments.push_back(test());
        }
    }

    Command separator() {
        const Command::Kind* kind = command_of(token_.text);
        if (kind && *kind >= Command::Kind::repeat) refuse_token("a command that needs no END");
        return command();
    }

    Notation notation() {
        if (take("FIXED")) return Notation::fixed;
        if (take("SCIENTIFIC")) return Notation::scientific;
        refuse_token("FIXED or SCIENTIFIC");
    }

    const Pattern* literal_pattern(const Expression& argument) {
        if (argument.kind != Expression::Kind::string) return nullptr;
        try {
            const Pattern& pattern = program_.patterns.compiled(argument.text);
            if (program_.patterns.is_full()) throw Fault("the patterns are too many or too large");
            return &pattern;
        } catch (const Fault& fault) {
            refuse(argument.offset, fault.what());
        }
    }

    Expression name() {
        if (token_.kind != Token::Kind::name) refuse_token("a variable, such as n or x1");
        const auto [known, is_new] = variables_.emplace(token_.text, variables_.size());
        if (is_new) program_.names.push_back({std::string(token_.text)});
        Expression made{Expression::Kind::variable, token_.offset};
        made.variable = known->second;
        advance();
        return made;
    }

    std::vector<Expression> names() {
        std::vector<Expression> all;
        do {
            all.push_back(name());
        } while (take(","));
        return all;
    }

    Expression element() {
        Expression made = name();
        if (!take("[")) return made;
        do {
            made.operands.push_back(value());
        } while (take(","));
        expect("]");
        return finished(std::move(made));
    }

    Expression target() {
        Expression made = element();
        program_.names[made.variable].is_ever_set = true;
        return made;
    }

    // A parenthesis may open a value or a test, so one grammar reads both and checks afterwards.
    Expression value(int precedence = adding) { return typed(expression(precedence), false); }
    Expression test(int precedence = logical) { return typed(expression(precedence), true); }

    Expression typed(Expression made, bool as_test) const {
        if (made.is_test() == as_test) return made;
        refuse(made.offset,
               as_test ? "expected a test, found a value" : "expected a value, found a test");
    }

    Expression expression(int least_precedence) {
        limit_levels(++depth_);
        Expression left = operand();
        for (const Operator* op = operator_of(token_.text);
             op && op->precedence >= least_precedence; op = operator_of(token_.text)) {
            Expression made{op->kind, left.offset, {}, std::string(token_.text)};
            advance();
            made.operands.push_back(typed(std::move(left), op->precedence == logical));
            made.operands.push_back(
                typed(expression(op->precedence + 1), op->precedence == logical));
            left = finished(std::move(made));
        }
        --depth_;
        return left;
    }

    Expression operand() {
        using enum Expression::Kind;
        if (token_.kind == Token::Kind::name) return element();
        if (take("(")) {
            Expression inner = expression(logical);
            expect(")");
            return inner;
        }
        Expression made{number, token_.offset, {}, token_.bytes, token_.numeral};
        if (token_.kind == Token::Kind::number || token_.kind == Token::Kind::string) {
            if (token_.kind == Token::Kind::string) made.kind = string;
            advance();
        } else if (take("-")) {
            made.kind = negative;
            made.operands.push_back(value(raising));
        } else if (take("!")) {
            made.kind = negation;
            made.operands.push_back(test(comparing));
        } else if (take("ISEOF")) {
            made.kind = at_end;
        } else {
            add_call(made);
        }
        return finished(std::move(made));
    }

    void add_call(Expression& made) {
        using enum Expression::Kind;
        made.kind = take("STRLEN")    ? length
                    : take("MATCH")   ? next_among
                    : take("UNIQUE")  ? unique
                    : take("INARRAY") ? in_array
                                      : number;
        if (made.kind == number) refuse_token("a number, a string, a variable or a test");
        expect("(");
        if (made.kind == unique) {
            made.operands = names();
        } else {
            made.operands.push_back(value());
        }
        if (made.kind == in_array) {
            expect(",");
            made.operands.push_back(name());
        }
        expect(")");
    }

    Expression finished(Expression made) {
        bool is_constant = !made.is_test() && made.kind != Expression::Kind::variable;
        for (const Expression& part : made.operands) {
            made.height = std::max(made.height, part.height + 1);
            is_constant = is_constant && part.constant;
        }
        limit_levels(made.height);
        if (is_constant) made.constant = program_.constants++;
        return made;
    }

    Program& program_;
    Token token_;
    std::size_t taken_end_ = 0;
    int depth_ = 0;
    std::map<std::string_view, std::size_t> variables_;
};

}  // namespace

std::shared_ptr<const Program> parse(std::string_view text) {
    if (text.size() > most_program_bytes) refuse_at(text, 0, "the program is larger than 256 KiB");
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    auto program = std::make_shared<Program>();
    program->text = replaced(text, "\r\n", "\n");
    Parser(*program).parse_all();
    return program;
}

}  // namespace grader::ctd
