// What is written here must also run in DOMjudge's checktestdata and in pyctd, so it keeps to what
// the three agree on.
#include <fmt/format.h>

#include <array>
#include <set>
#include <utility>

#include "grader/model/ctd.h"
#include "grader/model/rules.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;
using Words = std::vector<std::string>;

// In these, {0} and {1} are the ends of the edges, {2} and {3} the first and the last vertex, and
// {4} and {5} the numbers of edges and of vertices.
constexpr const char* connected_lines = R"(# The edges {0}, {1} join all the vertices.
SET(at = {2}) WHILE(at <= {3}) SET(root[at] = at) SET(at = at + 1) END
SET(parts = {5})
REPI(at, {4})
    SET(one = {0}[at], two = {1}[at])
    WHILE(root[one] != one) SET(root[one] = root[root[one]]) SET(one = root[one]) END
    WHILE(root[two] != two) SET(root[two] = root[root[two]]) SET(two = root[two]) END
    IF(one != two) SET(root[one] = two, parts = parts - 1) END
END
ASSERT(parts <= 1))";

constexpr const char* acyclic_lines = R"(# The edges from {0} to {1} make no cycle.
SET(at = {2}) WHILE(at <= {3}) SET(first[at] = -1, into[at] = 0) SET(at = at + 1) END
REPI(at, {4})
    SET(next[at] = first[{0}[at]]) SET(first[{0}[at]] = at, into[{1}[at]] = into[{1}[at]] + 1)
END
SET(done = 0, one = {2})
WHILE(one <= {3}) IF(into[one] == 0) SET(ready[done] = one) SET(done = done + 1) END SET(one = one + 1) END
WHILEI(at, at < done)
    SET(one = first[ready[at]])
    WHILE(one >= 0)
        SET(two = {1}[one]) SET(into[two] = into[two] - 1, one = next[one])
        IF(into[two] == 0) SET(ready[done] = two) SET(done = done + 1) END
    END
END
ASSERT(done == {5}))";

constexpr const char* simple_lines = R"(# No two edges {0}, {1} join the same vertices.
UNSET(low, high)
REPI(at, {4})
    IF({0}[at] < {1}[at]) SET(low[at] = {0}[at], high[at] = {1}[at])
    ELSE SET(low[at] = {1}[at], high[at] = {0}[at]) END
END
IF({4} > 0) ASSERT(UNIQUE(low, high)) END)";

std::string as_string(std::string_view text) {
    return '"' + replaced(replaced(replaced(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + '"';
}

std::string as_pattern(std::string_view text) {
    std::string pattern;
    for (const char letter : text) {
        pattern += contains("\\^$.|?*+()[]{}", {&letter, 1}) ? std::string{'\\', letter}
                                                             : std::string{letter};
    }
    return pattern;
}

// The implementations differ on escapes in brackets, so each awkward letter goes where it needs
// none.
std::string class_of(std::string letters) {
    // The implementations also differ on whether a letter is a byte.
    if (std::ranges::any_of(letters, [](unsigned char letter) { return letter > 127; })) {
        return "[^ \n]";
    }
    if (letters.size() == 1) return as_pattern(letters);
    std::ranges::sort(letters);
    const auto take = [&](char letter) { return std::string(std::erase(letters, letter), letter); };
    const std::string first = take(']');
    const std::string caret = take('^') + take('[') + replaced(take('\\'), "\\", "\\\\");
    const std::string dash = take('-');
    std::string middle;
    for (std::size_t at = 0, end = 0; at < letters.size(); at = end) {
        while (end < letters.size() && letters[end] - letters[at] == static_cast<int>(end - at)) {
            ++end;
        }
        middle += end - at > 3 ? std::string{letters[at], '-', letters[end - 1]}
                               : letters.substr(at, end - at);
    }
    return '[' + first + ((first + middle).empty() ? dash + caret : middle + caret + dash) + ']';
}

std::string choice_of(Words words) {
    std::ranges::stable_sort(words, std::greater(), &std::string::size);
    for (std::string& word : words) word = as_pattern(word);
    return joined(words, "|");
}

struct Printer {
    const Model& model;
    std::string text;
    int depth = 0;
    // The line being written, what in it is a guess, and the lines that are to follow it.
    Words line;
    Words guesses;
    Words pending;
    bool needs_space = false;

    static std::string guess_note(const std::string& what) { return "  # guess" + what; }

    void add_lines(const std::string& lines) {
        for (const std::string_view each : lines_of(lines)) {
            text += std::string(4 * depth, ' ') + std::string(each) + '\n';
        }
    }

    void end_line() {
        if (!line.empty()) {
            add_lines(joined(line, " ") +
                      (guesses.empty() ? "" : guess_note(": " + joined(guesses, ", "))));
        }
        for (const std::string& each : pending) add_lines(each);
        line = guesses = pending = {};
    }

    void add_rule(const Rule& rule, const std::string& commands) {
        pending.push_back(commands + (rule.basis == Basis::seen ? guess_note("") : ""));
    }

    // With its indices, if some rule needs all the values of a list.
    std::string variable(Id id) const {
        const Field& field = model.fields[id];
        std::string index;
        for (const Rule& rule : model.rules) {
            if (rule.kind < Kind::ascending || rule.kind > Kind::diagonal) continue;
            if (rule.kind >= Kind::symmetric && rule.field == id) {
                return fmt::format("{}[{}, {}]", field.name, model.fields[rule.other].name,
                                   model.fields[field.home].name);
            }
            if (rule.kind < Kind::symmetric && (rule.field == id || rule.other == id)) {
                index = '[' + model.fields[field.home].name + ']';
            }
        }
        return field.name + index;
    }

    std::string number(Number value, int places = 0) const {
        const std::string token = token_of(value, places);
        const std::size_t zeros = token.size() - token.find_last_not_of('0') - 1;
        const std::string lead = token.substr(0, token.size() - zeros);
        return places > 0 || zeros < 6 || (lead != "1" && lead != "-1")
                   ? token
                   : fmt::format("{}0^{}", lead, zeros);
    }

    std::string expression(const Formula& formula, int places = 0) const {
        if (formula.a == none) return number(formula.plus, places);
        constexpr std::array forms{"{0}", "{0} * {1}", "{0} + {1}", "2^{0}", "{0} * ({0} - 1) / 2"};
        std::string own =
            fmt::format(fmt::runtime(forms[static_cast<int>(formula.form)]), variable(formula.a),
                        formula.b == none ? "" : variable(formula.b));
        if (formula.times != 1) {
            own = formula.times == -1 ? '-' + own : fmt::format("{} * {}", formula.times, own);
        }
        if (formula.plus == 0) return own;
        return own + (formula.plus > 0 ? " + " : " - ") +
               number(formula.plus > 0 ? formula.plus : -formula.plus, places);
    }

    // A rule takes the place of a constant that says no more than it does.
    std::string bound_of(Id id, Kind kind, std::set<const Rule*>& printed) {
        const Field& field = model.fields[id];
        const Bound& own = kind == Kind::at_most ? field.most : field.least;
        const std::string what =
            (kind == Kind::at_most ? "the greatest " : "the least ") + field.name;
        for (const Rule& rule : model.rules) {
            if (rule.kind != kind || rule.field != id || !rule.bound.is_offset()) continue;
            const Field& other = model.fields[rule.bound.a];
            const Number implied =
                rule.bound.plus + (kind == Kind::at_least
                                       ? other.least.value
                                       : other.most.value - (other.is_repeat() ? 1 : 0));
            if (own.basis != Basis::seen &&
                (kind == Kind::at_most ? own.value < implied : own.value > implied)) {
                continue;
            }
            printed.insert(&rule);
            if (rule.basis == Basis::seen) guesses.push_back(what);
            return expression(rule.bound, field.places);
        }
        if (own.basis == Basis::seen) guesses.push_back(what);
        return number(own.value, field.places);
    }

    void add_number(Id id) {
        const Field& field = model.fields[id];
        const std::string own = variable(id);
        std::set<const Rule*> printed;
        const std::string least = bound_of(id, Kind::at_least, printed);
        const std::string most = bound_of(id, Kind::at_most, printed);
        line.push_back(field.places == 0
                           ? fmt::format("INT({}, {}, {})", least, most, own)
                           : fmt::format("FLOATP({}, {}, {}, {}, {})", least, most,
                                         field.pads ? field.places : 0, field.places, own));
        for (const Rule& rule : model.rules) {
            if (rule.field != id || printed.contains(&rule)) continue;
            const std::string& round = model.fields[field.home == none ? id : field.home].name;
            if (rule.kind <= Kind::differs) {
                add_rule(rule,
                         fmt::format("ASSERT({} {} {})", own,
                                     std::array{"<=", ">=", "!="}[static_cast<int>(rule.kind)],
                                     expression(rule.bound, field.places)));
            } else if (rule.kind == Kind::parity && field.places == 0) {
                add_rule(rule, fmt::format("ASSERT({} % 2 {} 0)", own,
                                           rule.bound.plus == 0 ? "==" : "!="));
            } else if (rule.kind == Kind::among) {
                add_rule(rule, fmt::format("ASSERT({} == {})", own,
                                           joined(field.seen, " || " + own + " == ")));
            } else if (rule.kind == Kind::ascending || rule.kind == Kind::descending) {
                const std::string before = own.substr(0, own.size() - 1) + " - 1]";
                add_rule(rule, fmt::format("IF({} > 0) ASSERT({} {} {}) END", round, before,
                                           rule.kind == Kind::ascending ? "<=" : ">=", own));
            } else if (rule.kind == Kind::symmetric || rule.kind == Kind::diagonal) {
                const std::string& row = model.fields[rule.other].name;
                add_rule(rule, rule.kind == Kind::diagonal
                                   ? fmt::format("IF({} == {}) ASSERT({} == {}) END", round, row,
                                                 own, number(rule.symbol, field.places))
                                   : fmt::format("IF({0} < {1}) ASSERT({2} == {3}[{0}, {1}]) END",
                                                 round, row, own, field.name));
            } else if (rule.kind == Kind::occurs) {
                pending.push_back(counting(rule, own + " == " + number(rule.symbol, field.places)));
            }
        }
    }

    std::string counter_of(const Rule& rule) const {
        return fmt::format(
            "{}{}", rule.kind == Kind::total ? "total" : "found",
            std::ranges::count(model.rules.data(), &rule + 1, rule.kind, &Rule::kind));
    }

    std::string counting(const Rule& rule, const std::string& test) const {
        return fmt::format("IF({1}) SET({0} = {0} + 1) END", counter_of(rule), test);
    }

    void add_length(Id id, const std::string& length) {
        const Field& field = model.fields[id];
        if (!field.length && model.is_size(id)) {
            const bool is_guess =
                field.least.basis == Basis::seen || field.most.basis == Basis::seen;
            pending.push_back(fmt::format("ASSERT({1} <= {0} && {0} <= {2}){3}", length,
                                          number(field.least.value), number(field.most.value),
                                          is_guess ? guess_note("") : ""));
        }
        if (const Rule* rule = model.rule(Kind::total, id)) {
            add_rule(*rule, fmt::format("SET({0} = {0} + {1}) ASSERT({0} <= {2})",
                                        counter_of(*rule), length, number(rule->bound.plus)));
        }
    }

    void add_word(Id id) {
        const Field& field = model.fields[id];
        const std::string own = variable(id);
        std::string pattern = class_of(field.letters) + (field.length ? '*' : '+');
        const Rule* rule = model.rule(Kind::among, id);
        if (rule == nullptr) rule = model.rule(Kind::alike, id);
        if (rule != nullptr && rule->kind == Kind::among) {
            pattern = choice_of(field.seen);
        } else if (rule != nullptr) {
            pattern.clear();
            for (const unsigned char letter : field.seen[0]) {
                pattern += std::isdigit(letter)   ? "[0-9]"
                           : std::islower(letter) ? "[a-z]"
                           : std::isupper(letter) ? "[A-Z]"
                                                  : as_pattern(std::string(1, letter));
            }
        } else if (model.rule(Kind::no_leading_zero, id) != nullptr) {
            pattern = "[1-9][0-9]*|0";
        }
        if (rule != nullptr && rule->basis == Basis::seen) {
            guesses.push_back("the words " + field.name);
        }
        line.push_back(fmt::format("REGEX({}, {})", as_string(pattern), own));
        if (field.length) {
            pending.push_back(
                fmt::format("ASSERT(STRLEN({}) == {})", own, expression(*field.length)));
        }
        add_length(id, "STRLEN(" + own + ')');
        // A letter can be counted only where it is read by itself.
        if (model.rule(Kind::occurs, id) == nullptr || !field.length) return;
        line.back() = fmt::format("REP({})", expression(*field.length));
        end_line();
        text.erase(text.rfind('\n', text.rfind("ASSERT(STRLEN")) + 1);
        add_lines(fmt::format("    REGEX({}, {})", as_string(class_of(field.letters)), own));
        for (const Rule& each : model.rules) {
            if (each.kind == Kind::occurs && each.field == id) {
                add_lines("    " +
                          counting(each, own + " == " + as_string(std::string(1, each.symbol))));
            }
        }
        line = {"END"};
    }

    // What is to be done before a run of the repeat, and what is checked after it.
    std::pair<Words, Words> around(Id repeat) {
        Words before;
        const std::string& count = model.fields[repeat].name;
        for (const Rule& rule : model.rules) {
            const Field& field = model.fields[rule.field];
            if (rule.kind == Kind::occurs && rule.other == repeat &&
                (field.is_number() || field.length)) {
                before.push_back(fmt::format("SET({} = 0)", counter_of(rule)));
                add_rule(rule, fmt::format("ASSERT({} == {})", counter_of(rule), rule.bound.plus));
            }
            if (field.home != repeat || rule.kind < Kind::distinct || rule.kind > Kind::acyclic) {
                continue;
            }
            const std::string other = rule.other == none ? "" : model.fields[rule.other].name;
            if (rule.kind == Kind::distinct) {
                const std::string names = field.name + (other.empty() ? "" : ", " + other);
                if (model.fields[repeat].home != none) before.push_back("UNSET(" + names + ')');
                add_rule(rule, fmt::format("IF({} > 0) ASSERT(UNIQUE({})) END", count, names));
                continue;
            }
            const char* lines = rule.kind == Kind::simple      ? simple_lines
                                : rule.kind == Kind::connected ? connected_lines
                                                               : acyclic_lines;
            add_rule(rule, fmt::format(fmt::runtime(lines), field.name, other, rule.symbol,
                                       expression({rule.bound.a, rule.symbol - 1}), count,
                                       variable(rule.bound.a)));
        }
        add_length(repeat, count);
        return {before, std::exchange(pending, {})};
    }

    void add_repeat(const Node& node) {
        const Field& field = model.fields[node.field];
        const bool is_list = node.children.back().kind == Node::Kind::token;
        const bool has_separator = is_list && !needs_space && node.text.empty();
        if (is_list && needs_space && !node.text.empty()) line.emplace_back("SPACE");
        needs_space &= node.text.empty();
        end_line();
        const auto [before, after] = around(node.field);
        const std::string reads_mark =
            fmt::format("REGEX({}, mark)", as_string('(' + as_pattern(node.text) + "\n)?"));
        pending = before;
        if (!node.text.empty()) pending.push_back(reads_mark);
        const std::string test = !node.text.empty() ? "mark == \"\""
                                 : is_list          ? "!MATCH(\"\\n\")"
                                                    : "!ISEOF";
        pending.push_back(fmt::format("{}({}, {}{})", field.length ? "REPI" : "WHILEI", field.name,
                                      field.length ? expression(*field.length) : test,
                                      has_separator ? ", SPACE" : ""));
        end_line();
        ++depth;
        add_all(node.children);
        if (is_list && !node.text.empty()) line.emplace_back("SPACE");
        if (!node.text.empty()) pending.push_back(reads_mark);
        end_line();
        --depth;
        line = {"END"};
        pending = after;
        needs_space = is_list && node.text.empty();
        if (!needs_space) end_line();
    }

    void add_choice(const Node& node) {
        Words words;
        for (const Node& branch : node.children) words.push_back(branch.text);
        const std::string name = variable(node.field);
        line.push_back(fmt::format("REGEX({}, {})", as_string(choice_of(words)), name));
        guesses.emplace_back("that there is no other kind");
        end_line();
        for (const Node& branch : node.children) {
            add_lines(fmt::format("IF({} == {})", name, as_string(branch.text)));
            ++depth;
            needs_space = true;
            add_all(branch.children);
            end_line();
            --depth;
            add_lines("END");
        }
    }

    void add_all(const Nodes& nodes) {
        for (const Node& node : nodes) {
            if (node.kind == Node::Kind::repeat) add_repeat(node);
            if (node.kind == Node::Kind::choice) add_choice(node);
            if (node.kind == Node::Kind::newline) {
                line.emplace_back("NEWLINE");
                end_line();
                needs_space = false;
            }
            if (node.kind != Node::Kind::token) continue;
            if (line.size() > 4) end_line();
            if (std::exchange(needs_space, true)) line.emplace_back("SPACE");
            model.fields[node.field].is_word() ? add_word(node.field) : add_number(node.field);
        }
    }
};

}  // namespace

void name_fields(Model& model) {
    std::set<std::string> taken{"at",   "root", "parts", "one",   "two", "first",
                                "next", "into", "done",  "ready", "low", "high",
                                "mark", "i",    "j",     "h",     "g"};
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        if (field.is_repeat()) {
            std::size_t depth = 0;
            for (Id home = field.home; home != none; home = model.fields[home].home) ++depth;
            field.name = depth < 4 ? std::string(1, "ijhg"[depth]) : fmt::format("i{}", depth);
            continue;
        }
        const auto edges = field.home == none ? std::nullopt : model.edges_in(field.home);
        const char* usual = field.is_word() ? "s w r"
                            : id == 0 && model.counts_tests(id) && model.fields[1].is_repeat()
                                ? "t n m"
                            : model.is_size(id)                               ? "n m q k"
                            : edges && (id == edges->from || id == edges->to) ? "u v l r"
                            : field.home == none                              ? "x y z k p"
                                                                              : "a b c d e f";
        Words names = pieces_of(field.name + ' ' + usual, " ");
        names.push_back(fmt::format("{}{}", usual[0], id));
        taken.insert(field.name = *std::ranges::find_if(names, [&](const std::string& name) {
                         return !taken.contains(name) || &name == &names.back();
                     }));
    }
}

std::string to_ctd(Model model) {
    drop_implied(model, true);
    Printer printer{model};
    for (const Rule& rule : model.rules) {
        if (rule.kind == Kind::total) {
            printer.add_lines("SET(" + printer.counter_of(rule) + " = 0)");
        }
    }
    printer.add_all(model.nodes);
    printer.end_line();
    return printer.text;
}

}  // namespace grader::model
