// What is known of a problem's input: its layout, the range of each field, and the rules between
// fields. This folder runs no program. Whoever calls it says which inputs are valid.
//
// A Model reads a text into Data, and writes Data as text. layout.h guesses layouts from examples,
// ctd.h reads one from Checktestdata and prints a model as that, and rules.h finds what holds of
// the examples. learn.h then asks a validator which of those guesses are true. generate.h makes
// Data in the shapes of shapes.h, and edit.h changes Data that exists. inputs.h and shrink.h put
// all that to work for a search.
#pragma once

#include <algorithm>

#include "grader/model/numbers.h"

namespace grader::model {

// An index of Model::fields.
using Id = std::size_t;
inline constexpr Id none = -1;

// No input is read or made with more than these.
inline constexpr std::size_t most_tokens = 4'000'000;
inline constexpr std::size_t most_input_bytes = 16 << 20;

// A number that follows from earlier fields, such as n - 1 or n * m.
struct Formula {
    // a, a * b, a + b, 2^a, and a * (a - 1) / 2.
    enum class Form { plain, product, sum, power, pairs };
    // With no `a`, it is the constant `plus`.
    Id a = none;
    Number plus = 0;
    int times = 1;
    Form form = Form::plain;
    Id b = none;

    // `latest` has the last value that was read of each field.
    Number value(const std::vector<Number>& latest) const;
    bool uses(Id field) const { return a == field || b == field; }
    // Whether it is a field plus a constant.
    bool is_offset() const { return a != none && form == Form::plain && times == 1; }
    bool operator==(const Formula&) const = default;
};

// Why something is believed: the examples show it, a validator refused its breach, or a .ctd says.
enum class Basis { seen, tested, stated };

struct Bound {
    Number value = 0;
    Basis basis = Basis::seen;
};

// The tokens that play one role, such as all the items of a list. Each repeat is a field too: its
// values are its numbers of rounds, and within it a formula takes it for the round, from 0.
struct Field {
    enum class Type { number, word, repeat } type = Type::number;
    // The innermost repeat around it.
    Id home = none;
    // Whether it is in one branch of a choice, and so not in every round.
    bool is_optional = false;
    // Of a word or a repeat. Without one, it goes on to a space, an end mark or the end.
    std::optional<Formula> length;
    // Of the number, or of the length.
    Bound least{greatest_number};
    Bound most{-greatest_number};
    int places = 0;
    bool pads = false;
    // The commonest first.
    std::string letters;
    // Its different tokens in the examples, unless there are many.
    std::vector<std::string> seen;
    std::string name;

    bool is_number() const { return type == Type::number; }
    bool is_word() const { return type == Type::word; }
    bool is_repeat() const { return type == Type::repeat; }
};

// The layout is a list of these. One space stands between any two tokens of a line.
struct Node {
    // A repeat has its body as children. A choice reads a word, and has a branch for each. A mark
    // is the rest of a line, and ends the repeat before it.
    enum class Kind { token, newline, repeat, choice, branch, mark } kind = Kind::token;
    Id field = none;
    std::vector<Node> children;
    // Of a branch, of a mark, and of the repeat that the mark ends.
    std::string text;
};

using Nodes = std::vector<Node>;

struct Rule {
    enum class Kind {
        // Each value, against `bound`.
        at_most,
        at_least,
        differs,
        parity,
        // Each token, against those seen: it is one of them, or is like them place by place.
        among,
        alike,
        no_leading_zero,
        // The values in one run of the field's repeat. With `other`, `distinct` is of pairs.
        ascending,
        descending,
        distinct,
        // The field and `other` are the ends of edges, on `bound` vertices.
        simple,
        connected,
        acyclic,
        // Of all the values or letters in one run of the repeat `other`: they make a symmetric
        // matrix, or one with a diagonal of `symbol`, or `symbol` occurs `bound` times.
        symmetric,
        diagonal,
        occurs,
        // The lengths of the field add up to at most `bound` in the whole input.
        total,
    } kind;
    Id field = none;
    Formula bound;
    Id other = none;
    Number symbol = 0;
    Basis basis = Basis::seen;
};

// A repeat whose rounds hold two indices of the same n things: edges, or the ends of ranges.
struct Edges {
    Id from = none;
    Id to = none;
    Id vertices = none;
    // The label of the first vertex.
    int base = 1;
};

struct Model {
    Nodes nodes;
    // In the order of the nodes.
    std::vector<Field> fields;
    std::vector<Rule> rules;
    // The shape whose inputs are most often valid. It is not "random" where there are rules that
    // the model does not know, as for a polygon.
    std::string_view safest_shape = "random";

    // Null if there is none.
    const Rule* rule(Rule::Kind kind, Id field) const;
    // Whether some length follows from it.
    bool is_count(Id field) const;
    // A count, a length that nothing counts, or a number that bounds a count or a later list's
    // items.
    bool is_size(Id field) const;
    // Whether it counts, or is, a repeat of whole tests: one whose rounds have sizes of their own.
    bool counts_tests(Id field) const;
    // The size that bounds the field, or none.
    Id indexed_by(Id field) const;
    std::optional<Edges> edges_in(Id repeat) const;
};

// One input. Each field has its values in the order in which they are read.
struct Data {
    explicit Data(const Model& model) : numbers(model.fields.size()), words(model.fields.size()) {}

    std::vector<std::vector<Number>> numbers;
    std::vector<std::vector<std::string>> words;

    std::size_t count(Id field) const { return numbers[field].size() + words[field].size(); }
    // A number, or the length of a word or a repeat.
    Number at(Id field, std::size_t index) const {
        return words[field].empty() ? numbers[field][index] : words[field][index].size();
    }
};

// A place in some Data: for each field, the index of its next value and its latest one.
struct Cursor {
    explicit Cursor(const Model& model) : next(model.fields.size()), latest(model.fields.size()) {}

    std::vector<std::size_t> next;
    std::vector<Number> latest;
};

// Null if the choice has no such branch.
const Node* branch_of(const Node& choice, std::string_view word);

// Whether the field is the word of a choice.
bool is_tag(const Nodes& nodes, Id field);

// Calls visit(node, cursor) at each node but the branches, before the cursor moves past it.
void walk(const Nodes& nodes, const Data& data, Cursor& at, const auto& visit) {
    for (const Node& node : nodes) {
        visit(node, at);
        if (node.field == none) continue;
        const std::size_t index = at.next[node.field]++;
        const Number value = at.latest[node.field] = data.at(node.field, index);
        if (node.kind == Node::Kind::choice) {
            walk(branch_of(node, data.words[node.field][index])->children, data, at, visit);
        }
        for (Number round = 0; node.kind == Node::Kind::repeat && round < value; ++round) {
            at.latest[node.field] = round;
            walk(node.children, data, at, visit);
        }
    }
}

// Calls visit(index, cursor) at each value of the field.
void for_each_value(const Model& model, const Data& data, Id field, const auto& visit) {
    Cursor start(model);
    walk(model.nodes, data, start, [&](const Node& node, const Cursor& at) {
        if (node.field == field) visit(at.next[field], at);
    });
}

// Nothing if the text does not have the layout. Ranges, rules and extra blanks do not count.
std::optional<Data> read(const Model& model, std::string_view text);

std::string text_of(const Model& model, const Data& data);

}  // namespace grader::model
