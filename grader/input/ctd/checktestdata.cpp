// Runs a program's commands over an input.
#include "grader/input/checktestdata.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <new>

#include "grader/input/ctd/evaluator.h"
#include "grader/input/ctd/pattern.h"
#include "grader/input/ctd/program.h"
#include "grader/input/ctd/reader.h"
#include "grader/input/ctd/value.h"
#include "grader/os/text.h"

namespace grader {
namespace ctd {
namespace {

class Interpreter {
public:
    Interpreter(const Program& program, std::string_view input, double cpu_seconds)
        : budget_(cpu_seconds), reader_(input), evaluator_(program, reader_, budget_) {}

    // Throws Mismatch or Fault.
    void run(const std::vector<Command>& commands) {
        for (const Command& command : commands) run(command);
    }

    // Where in the program the latest command starts.
    std::size_t offset() const { return offset_; }

private:
    void run(const Command& command) {
        using Kind = Command::Kind;
        const std::vector<Expression>& arguments = command.arguments;
        offset_ = command.offset;
        budget_.spend(1);
        switch (command.kind) {
            case Kind::space:
                return reader_.read_text(" ");
            case Kind::newline:
                return reader_.read_text("\n");
            case Kind::end_of_input:
                if (!reader_.rest().empty()) reader_.mismatch("the end of the input");
                return;
            case Kind::integer:
            case Kind::real:
                return read_number(command);
            case Kind::string:
                return reader_.read_text(evaluator_.string(arguments[0]));
            case Kind::regex:
                return read_match(command);
            case Kind::assertion:
                if (evaluator_.holds(arguments[0])) return;
                throw Mismatch{reader_.offset(),
                               printable(start_of(command.text, 100)) + " to hold",
                               evaluator_.facts(arguments[0])};
            case Kind::set:
                for (std::size_t i = 0; i < arguments.size(); i += 2) {
                    evaluator_.set(arguments[i], evaluator_.value(arguments[i + 1]));
                }
                return;
            case Kind::unset:
                for (const Expression& name : arguments) evaluator_.unset(name);
                return;
            case Kind::repeat:
            case Kind::repeat_while:
                return loop(command);
            case Kind::branch:
                return run(evaluator_.holds(arguments[0]) ? command.body : command.otherwise);
        }
    }

    void store(const Command& command, const Value& value) {
        if (command.target) evaluator_.set(*command.target, value);
    }

    std::int64_t count(const Expression& expression) {
        const Value value = evaluator_.integer(expression);
        const auto* small = std::get_if<std::int64_t>(&value);
        if (small && *small >= 0 && *small <= std::numeric_limits<std::uint32_t>::max()) {
            return *small;
        }
        throw Fault("a count must be from 0 to 2^32-1, not " + start_of(text_of(value), 60));
    }

    void loop(const Command& command) {
        const Expression& argument = command.arguments[0];
        const bool is_counted = command.kind == Command::Kind::repeat;
        const std::int64_t rounds = is_counted ? count(argument) : 0;
        for (std::int64_t round = 0;; ++round) {
            offset_ = command.offset;
            budget_.spend(1);
            store(command, round);
            if (is_counted ? round == rounds : !evaluator_.holds(argument)) return;
            if (round > 0) run(command.separator);
            run(command.body);
        }
    }

    void read_number(const Command& command) {
        const std::vector<Expression>& arguments = command.arguments;
        const bool is_float = command.kind == Command::Kind::real;
        const auto bound = [&](const Expression& argument) {
            return is_float ? evaluator_.number(argument) : evaluator_.integer(argument);
        };
        NumberFormat format{bound(arguments[0]), bound(arguments[1]), is_float, command.notation};
        if (arguments.size() == 4) format.decimals = {count(arguments[2]), count(arguments[3])};

        // An empty range that comes from variables may well be the input's doing.
        for (std::size_t i = 0; i < arguments.size(); i += 2) {
            if (arguments[i].constant && arguments[i + 1].constant &&
                (i == 0 ? compare(format.least, format.most) > 0
                        : format.decimals->first > format.decimals->second)) {
                throw Fault("the lower bound is above the upper bound");
            }
        }
        const std::size_t start = reader_.offset();
        const Value value = reader_.read_number(format);
        budget_.spend(reader_.offset() - start + size_of(value));
        store(command, value);
    }

    void read_match(const Command& command) {
        const std::string_view text = evaluator_.string(command.arguments[0]);
        if (patterns_.is_full()) patterns_ = {};
        const Pattern& pattern = command.pattern ? *command.pattern : patterns_.compiled(text);
        const std::optional<std::size_t> length = match(pattern, reader_.rest(), budget_);
        if (!length) reader_.mismatch("a match of " + text_of(text));
        store(command, reader_.read_bytes(*length));
    }

    Budget budget_;
    Reader reader_;
    Evaluator evaluator_;
    Patterns patterns_;  // Those that come from variables.
    std::size_t offset_ = 0;
};

}  // namespace
}  // namespace ctd

CtdError::CtdError(std::size_t at_line, std::size_t at_column, const std::string& why)
    : std::runtime_error(fmt::format("{}:{}: {}", at_line, at_column, why)),
      line(at_line),
      column(at_column),
      cause(why) {}

Checktestdata::Checktestdata(std::string_view program) : program_(ctd::parse(program)) {}

CtdResult Checktestdata::check(std::string_view input, double cpu_seconds) const {
    ctd::Interpreter interpreter(*program_, input, cpu_seconds);
    CtdResult result{CtdResult::Kind::fault};
    try {
        interpreter.run(program_->commands);
        return {};
    } catch (const ctd::Mismatch& mismatch) {
        const auto [line, column] = ctd::position_in(input, mismatch.offset);
        result = {CtdResult::Kind::mismatch, 0, line, column, mismatch.expected, mismatch.found};
    } catch (const ctd::Fault& fault) {
        result.cause = fault.what();
    } catch (const std::bad_alloc&) {
        result.cause = "out of memory";
    }
    result.program_line = ctd::position_in(program_->text, interpreter.offset()).line;
    return result;
}

}  // namespace grader
