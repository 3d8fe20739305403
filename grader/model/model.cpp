#include "grader/model/model.h"

namespace grader::model {
namespace {

constexpr std::string_view blanks = " \t\r";

// Each function says whether the text has what the layout asks for.
struct TextReader {
    const Model& model;
    std::string_view rest;
    Data data{model};
    std::vector<Number> latest = std::vector<Number>(model.fields.size());
    std::size_t tokens = 0;

    void skip_blanks() {
        rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
    }

    bool is_at_line(std::string_view text) {
        skip_blanks();
        if (!rest.starts_with(text)) return false;
        const std::size_t end = rest.find_first_not_of(blanks, text.size());
        return end != rest.npos && rest[end] == '\n';
    }

    bool read_token(Id id) {
        const Field& field = model.fields[id];
        const Number length = field.length ? field.length->value(latest) : -1;
        skip_blanks();
        std::size_t end = 0;
        while (length != 0 && end < rest.size() && static_cast<unsigned char>(rest[end]) > ' ') {
            ++end;
        }
        const std::string_view token = rest.substr(0, end);
        rest.remove_prefix(end);
        if (++tokens > most_tokens) return false;
        if (field.is_word()) {
            latest[id] = data.words[id].emplace_back(token).size();
            return field.length ? length == latest[id] : end > 0;
        }
        const std::optional<Number> number = number_of(token, field.places);
        latest[id] = data.numbers[id].emplace_back(number.value_or(0));
        return number.has_value();
    }

    bool read_repeat(const Node& node) {
        const std::optional<Formula>& length = model.fields[node.field].length;
        const Number rounds = length ? length->value(latest) : 0;
        const bool is_list = node.children.back().kind == Node::Kind::token;
        Number round = 0;
        for (;; ++round) {
            if (length ? round >= rounds
                       : (node.text.empty() && !is_list ? rest.empty() : is_at_line(node.text))) {
                break;
            }
            latest[node.field] = round;
            const std::size_t before = rest.size();
            if (!read_all(node.children) || rest.size() == before) return false;
        }
        data.numbers[node.field].push_back(round);
        return rounds >= 0;
    }

    bool read_node(const Node& node) {
        if (node.kind == Node::Kind::repeat) return read_repeat(node);
        if (node.field == none) {
            if (!is_at_line(node.text)) return false;
            rest.remove_prefix(rest.find('\n') + 1);
            return true;
        }
        if (!read_token(node.field)) return false;
        if (node.kind == Node::Kind::token) return true;
        const Node* branch = branch_of(node, data.words[node.field].back());
        return branch != nullptr && read_all(branch->children);
    }

    bool read_all(const Nodes& nodes) {
        return std::ranges::all_of(nodes, [&](const Node& node) { return read_node(node); });
    }
};

}  // namespace

Number Formula::value(const std::vector<Number>& latest) const {
    if (a == none) return plus;
    // So that nothing overflows. No length is anywhere near this.
    const auto small = [&](Id id) {
        return std::clamp(latest[id], -power_of(10, 18), power_of(10, 18));
    };
    switch (form) {
        case Form::product:
            return times * small(a) * small(b) + plus;
        case Form::sum:
            return times * (latest[a] + latest[b]) + plus;
        case Form::power:
            return times * power_of(2, static_cast<int>(std::clamp<Number>(latest[a], 0, 100))) +
                   plus;
        case Form::pairs:
            return times * (small(a) * (small(a) - 1) / 2) + plus;
        default:
            return times * latest[a] + plus;
    }
}

const Rule* Model::rule(Rule::Kind kind, Id field) const {
    const auto found = std::ranges::find_if(
        rules, [&](const Rule& each) { return each.kind == kind && each.field == field; });
    return found != rules.end() ? &*found : nullptr;
}

bool Model::is_count(Id field) const {
    return fields[field].is_number() && std::ranges::any_of(fields, [&](const Field& each) {
               return each.length && each.length->uses(field);
           });
}

bool Model::is_size(Id field) const {
    const Field& own = fields[field];
    if (!own.is_number()) {
        return !own.length && rule(Rule::Kind::among, field) == nullptr &&
               rule(Rule::Kind::alike, field) == nullptr;
    }
    return is_count(field) || std::ranges::any_of(rules, [&](const Rule& each) {
               if (!each.bound.uses(field)) return false;
               return each.kind == Rule::Kind::at_least
                          ? is_count(each.field)
                          : each.kind == Rule::Kind::at_most && fields[each.field].home != own.home;
           });
}

bool Model::counts_tests(Id field) const {
    for (Id id = 0; id < fields.size(); ++id) {
        const Id home = fields[id].home;
        if (home != none && is_size(id) &&
            (home == field || (fields[home].length && fields[home].length->uses(field)))) {
            return true;
        }
    }
    return false;
}

Id Model::indexed_by(Id field) const {
    Id tightest = none;
    Number least = 2 * greatest_number;
    for (const Rule& each : rules) {
        const Id size = each.bound.a;
        if (each.kind == Rule::Kind::at_most && each.field == field && each.bound.is_offset() &&
            fields[size].is_number() && fields[size].home != fields[field].home &&
            fields[size].most.value + each.bound.plus < least) {
            tightest = size;
            least = fields[size].most.value + each.bound.plus;
        }
    }
    return tightest;
}

std::optional<Edges> Model::edges_in(Id repeat) const {
    for (Id from = repeat + 1; from + 1 < fields.size(); ++from) {
        const Field& first = fields[from];
        const Field& second = fields[from + 1];
        if (first.home != repeat || second.home != repeat || first.is_optional) continue;
        const int base = std::min(first.least.value, second.least.value) > 0 ? 1 : 0;
        for (const auto kind : {Rule::Kind::connected, Rule::Kind::simple, Rule::Kind::acyclic}) {
            if (const Rule* own = rule(kind, from)) {
                return Edges{from, from + 1, own->bound.a, base};
            }
        }
        if (indexed_by(from) != none && indexed_by(from) == indexed_by(from + 1)) {
            return Edges{from, from + 1, indexed_by(from), base};
        }
    }
    return std::nullopt;
}

const Node* branch_of(const Node& choice, std::string_view word) {
    const auto found = std::ranges::find(choice.children, word, &Node::text);
    return found != choice.children.end() ? &*found : nullptr;
}

bool is_tag(const Nodes& nodes, Id field) {
    return std::ranges::any_of(nodes, [&](const Node& node) {
        return (node.kind == Node::Kind::choice && node.field == field) ||
               is_tag(node.children, field);
    });
}

std::optional<Data> read(const Model& model, std::string_view text) {
    if (text.size() > 4 * most_input_bytes) return std::nullopt;
    if (!text.ends_with('\n')) return read(model, std::string(text) + '\n');
    TextReader reader{model, text};
    if (!reader.read_all(model.nodes) || reader.rest.find_first_not_of(" \t\r\n") != text.npos) {
        return std::nullopt;
    }
    return std::move(reader.data);
}

std::string text_of(const Model& model, const Data& data) {
    std::string text;
    const auto add = [&](std::string_view token) {
        if (!token.empty() && !text.empty() && text.back() != '\n') text += ' ';
        text += token;
    };
    Cursor start(model);
    walk(model.nodes, data, start, [&](const Node& node, const Cursor& at) {
        if (node.field == none) {
            add(node.text);
            text += '\n';
            return;
        }
        const Field& field = model.fields[node.field];
        const std::size_t index = at.next[node.field];
        if (field.is_word()) add(data.words[node.field][index]);
        if (field.is_number()) add(token_of(data.at(node.field, index), field.places, field.pads));
    });
    return text;
}

}  // namespace grader::model
