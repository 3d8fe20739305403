// Each plan of the lines (plan.h) gets a few forms for each of its lines. Every choice has a cost,
// which is higher the more unusual it is and the less it explains, and the cheapest wholes win.
#include "grader/model/layout.h"

#include <map>
#include <set>

#include "grader/model/plan.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

// How much more than the best layout another may cost.
constexpr double cost_margin = 5;
// A line's form is found from this many of its occurrences, and from any of a new kind.
constexpr std::size_t most_occurrences = 40;

struct Occurrence {
    const Line* line;
    std::vector<Number> slots;
};

using Occurrences = std::vector<Occurrence>;

// What a line holds: some fixed columns, and then perhaps a list of items. Or else its first word
// chooses a form for the rest.
struct Form {
    double cost = 0;
    std::vector<Field> fixed;
    std::vector<Field> item;
    std::optional<Formula> count;
    std::string mark;
    std::vector<Form> branches;
    // Of a branch.
    std::string word;
};

Lines split(std::string_view text) {
    Lines lines;
    for (std::string_view rest : lines_of(text)) {
        Line& line = lines.emplace_back();
        for (std::size_t at = 0; (at = rest.find_first_not_of(" \t\r", at)) != rest.npos;) {
            at += line.emplace_back(rest.substr(at, rest.find_first_of(" \t\r", at) - at)).size();
        }
    }
    return lines;
}

template <typename Costed>
void keep_cheapest(std::vector<Costed>& all, std::size_t most) {
    std::ranges::stable_sort(all, {}, &Costed::cost);
    if (all.size() > most) all.erase(all.begin() + most, all.end());
}

// The forms of one step. The columns before `first` are taken already.
struct FormFinder {
    const Plan& plan;
    std::size_t step;
    const Occurrences& all;
    std::size_t first = 0;
    std::vector<Form> forms;

    // The guesses that give `length` of every line.
    std::vector<Guess> guesses_for(std::size_t own_columns, const auto& length) const {
        std::vector<Guess> guesses =
            guesses_at(plan, step, std::min(own_columns, slots_per_step), all[0].slots);
        std::erase_if(guesses, [&](const Guess& guess) {
            return std::ranges::any_of(all, [&](const Occurrence& each) {
                return guess.formula.value(each.slots) != Number(length(*each.line));
            });
        });
        return guesses;
    }

    // The field of one column, or with a stride of every such column. It adds to the cost.
    Field field_at(std::size_t column, std::size_t stride, Form& form) const {
        Line tokens;
        for (const Occurrence& each : all) {
            const std::size_t end = each.line->size() - (form.mark.empty() ? 0 : 1);
            for (std::size_t i = column; i < end && tokens.size() < 5000;
                 i += stride ? stride : end) {
                tokens.push_back((*each.line)[i]);
            }
        }
        Field field;
        for (const auto token : tokens) field.places = std::max(field.places, places_of(token));
        const auto is_number = [&](auto token) {
            return number_of(token, field.places).has_value();
        };
        const auto has_digits = [](auto token) {
            return token.find_first_not_of("-.0123456789") == token.npos;
        };
        form.cost += 0.3;
        if (std::ranges::all_of(tokens, is_number)) {
            field.pads = std::ranges::all_of(
                tokens, [&](auto token) { return places_of(token) == field.places; });
            return field;
        }
        if (std::ranges::any_of(tokens, is_number) && !std::ranges::all_of(tokens, has_digits)) {
            form.cost += 3;
        }
        return {Field::Type::word};
    }

    Form with_fixed(std::size_t columns) const {
        Form form;
        for (std::size_t i = first; i < columns; ++i) form.fixed.push_back(field_at(i, 0, form));
        return form;
    }

    // Also the forms in which a column is a word of a counted length, or a word of bits.
    void add_fixed(std::size_t columns) {
        const Form plain = forms.emplace_back(with_fixed(columns));
        for (std::size_t i = first; i < columns; ++i) {
            const bool is_word = plain.fixed[i - first].is_word();
            // A digit among other columns would fit any count that happens to be 1.
            if (!is_word && columns > 1 && std::ranges::all_of(all, [&](const Occurrence& each) {
                    return (*each.line)[i].size() == 1;
                })) {
                continue;
            }
            const auto long_ones = std::ranges::count_if(
                all, [&](const Occurrence& each) { return (*each.line)[i].size() > 2; });
            const bool is_bits = std::ranges::all_of(all, [&](const Occurrence& each) {
                return (*each.line)[i].find_first_not_of("01") == std::string::npos;
            });
            const auto add = [&](double cost, std::optional<Formula> length) {
                Form& form = forms.emplace_back(plain);
                form.fixed[i - first] = {.type = Field::Type::word, .length = length};
                form.cost += cost;
            };
            const bool is_mixed = std::ranges::any_of(all, [&](const Occurrence& each) {
                return std::ranges::count((*each.line)[i], '1') > 2;
            });
            if (!is_word && long_ones > 0) add(is_bits && is_mixed ? -0.5 : 3, std::nullopt);
            for (const Guess& guess :
                 guesses_for(i, [&](const Line& line) { return line[i].size(); })) {
                const double evidence =
                    std::min<double>(long_ones, 2) + (is_word || is_bits ? 1.5 : 0);
                add(guess.cost + 1.5 - evidence, guess.formula);
            }
        }
    }

    void add_lists(std::size_t columns, std::size_t stride, bool is_even) {
        const auto items = [&](const Line& line) { return (line.size() - columns) / stride; };
        if (std::ranges::any_of(all, [&](const Occurrence& each) {
                return each.line->size() < columns || (each.line->size() - columns) % stride != 0;
            })) {
            return;
        }
        const auto add = [&](double cost, std::optional<Formula> count,
                             std::string_view mark = "") {
            Form& form = forms.emplace_back(with_fixed(columns));
            form.mark = mark;
            form.count = count;
            form.cost += cost + 0.6 * (columns - first) + 1.5 * (stride - 1);
            for (std::size_t i = 0; i < stride; ++i) {
                form.item.push_back(field_at(columns + i, stride, form));
            }
        };
        // Two or three numbers in each of many lines are seldom a list.
        const std::size_t first_items = items(*all[0].line);
        const double doubt = is_even && first_items < 4 ? (all.size() > 2 ? 1.6 : 0.6) : 0;
        for (const Guess& guess : guesses_for(columns, items)) {
            add(guess.cost + doubt, guess.formula);
        }
        if (stride > 1 || columns > first + 1) return;
        if (is_even && first_items > 6) add(1.5, Formula{.plus = first_items});
        add(is_even ? 4 : 3.5 + 0.5 * std::min<double>(all.size(), 20), std::nullopt);
        for (const std::string_view mark : {"0", "-1"}) {
            const auto is_marked = [&](const Occurrence& each) {
                return each.line->size() > columns && each.line->back() == mark;
            };
            if (!is_even && std::ranges::all_of(all, is_marked)) add(2, std::nullopt, mark);
        }
    }

    void add_choice(bool is_even) {
        std::map<std::string, Occurrences> kinds;
        for (const Occurrence& each : all) {
            if (each.line->empty() ||
                number_of(each.line->front(), 9).value_or(0) > power_of(10, 10)) {
                return;
            }
            kinds[std::string(each.line->front())].push_back(each);
        }
        const bool is_numbered = number_of(kinds.begin()->first, 9).has_value();
        if (kinds.size() < 2 || kinds.size() > (is_even ? 4 : 12) ||
            (is_even &&
             (all[0].line->size() < (is_numbered ? 3U : 2U) || kinds.size() == all.size()))) {
            return;
        }
        // With lines of one length, it is tried first but stands only if no other word is valid.
        Form form{is_even ? 0.3 * all[0].line->size() - 0.1 : 1.5};
        for (const auto& [word, own] : kinds) {
            Form branch = FormFinder{plan, step, own, 1}.find().front();
            form.cost += is_even ? std::max(0.0, branch.cost - 0.3 * all[0].line->size())
                                 : 0.4 + branch.cost / 2;
            branch.word = word;
            form.branches.push_back(std::move(branch));
        }
        forms.push_back(std::move(form));
    }

    std::vector<Form> find() {
        if (all.empty()) return {{.cost = 4, .fixed = {Field{}, Field{}}}};
        const std::size_t width = all[0].line->size();
        const bool is_even = std::ranges::all_of(
            all, [&](const Occurrence& each) { return each.line->size() == width; });
        if (is_even && width <= 12) add_fixed(width);
        for (std::size_t columns = first; columns <= first + 3; ++columns) {
            for (std::size_t stride = 1; stride <= 3; ++stride) add_lists(columns, stride, is_even);
        }
        if (first == 0 && plan.size() > 1) add_choice(is_even);
        keep_cheapest(forms, 6);
        return forms;
    }
};

// A form for each of the first steps of a plan.
struct Draft {
    double cost = 0;
    Plan plan;
    std::vector<Form> forms;
    std::set<Id> counts;

    // Whether the formula's slots are numbers of fixed columns. It is a good sign if one was not
    // yet explained, and more so if those before it in its line were.
    bool use(const std::optional<Formula>& formula) {
        for (const Id slot : {formula ? formula->a : none, formula ? formula->b : none}) {
            if (slot == none || plan[slot / slots_per_step].repeats()) continue;
            const std::vector<Field>& fixed = forms[slot / slots_per_step].fixed;
            const std::size_t column = slot % slots_per_step;
            if (column >= fixed.size() || !fixed[column].is_number() || fixed[column].places > 0) {
                return false;
            }
            if (counts.insert(slot).second) {
                cost -= column == 0 || counts.contains(slot - 1) ? 0.8 : 0.7;
            }
        }
        return true;
    }

    bool add(const Form& form) {
        cost += form.cost;
        forms.push_back(form);
        return use(plan[forms.size() - 1].count) && use(form.count) &&
               std::ranges::all_of(form.fixed, [&](const Field& each) { return use(each.length); });
    }
};

// Gives each slot and each column its field.
struct ModelBuilder {
    const Draft& draft;
    Model model;
    std::map<Id, Id> fields{{none, none}};

    Node add(Field field, Id home, bool is_optional) {
        if (auto& length = field.length) {
            length = fields.contains(length->a) && fields.contains(length->b)
                         ? std::optional(Formula{fields[length->a], length->plus, length->times,
                                                 length->form, fields[length->b]})
                         : std::nullopt;
        }
        field.home = home;
        field.is_optional = is_optional;
        model.fields.push_back(field);
        return {field.is_repeat() ? Node::Kind::repeat : Node::Kind::token,
                model.fields.size() - 1};
    }

    void add_line(const Form& form, std::size_t step, Id home, bool is_branch, Nodes& nodes) {
        std::size_t column = is_branch ? 1 : 0;
        for (const Field& field : form.fixed) {
            nodes.push_back(add(field, home, is_branch));
            if (column < slots_per_step) {
                fields[step * slots_per_step + column++] = nodes.back().field;
            }
        }
        if (!form.item.empty()) {
            Node& list = nodes.emplace_back(
                add({.type = Field::Type::repeat, .length = form.count}, home, is_branch));
            list.text = form.mark;
            for (const Field& field : form.item) {
                list.children.push_back(add(field, list.field, false));
            }
        }
        if (form.branches.empty()) {
            nodes.push_back(
                {form.mark.empty() ? Node::Kind::newline : Node::Kind::mark, none, {}, form.mark});
            return;
        }
        Node& choice = nodes.emplace_back(add({Field::Type::word}, home, false));
        choice.kind = Node::Kind::choice;
        for (const Form& own : form.branches) {
            add_line(own, step, home, true,
                     choice.children.emplace_back(Node{Node::Kind::branch, none, {}, own.word})
                         .children);
        }
    }

    void add_steps(std::size_t step, std::size_t end, Id home, Nodes& nodes) {
        for (; step < end; step = std::max(step + 1, draft.plan[step].end)) {
            const Step& own = draft.plan[step];
            if (!own.repeats()) {
                add_line(draft.forms[step], step, home, false, nodes);
                continue;
            }
            Node repeat = add({.type = Field::Type::repeat, .length = own.count}, home, false);
            repeat.text = joined({own.mark.begin(), own.mark.end()}, " ");
            fields[step * slots_per_step] = repeat.field;
            add_steps(step + 1, own.end, repeat.field, repeat.children);
            nodes.push_back(repeat);
            if (!own.mark.empty()) nodes.push_back({Node::Kind::mark, none, {}, repeat.text});
        }
    }
};

Model model_of(const Draft& draft) {
    ModelBuilder builder{draft};
    builder.add_steps(0, draft.plan.size(), none, builder.model.nodes);
    return std::move(builder.model);
}

std::vector<Draft> drafts_of(const Plan& plan, double cost, const std::vector<Lines>& examples) {
    if (!std::ranges::all_of(examples,
                             [&](const Lines& each) { return follow(plan, each, nullptr); })) {
        return {};
    }
    std::vector<Occurrences> by_step(plan.size());
    std::set<std::tuple<std::size_t, std::size_t, std::string_view>> kinds;
    for (const Lines& lines : examples) {
        std::vector<std::size_t> taken(plan.size());
        follow(
            plan, lines, [&](std::size_t step, const Line& line, const std::vector<Number>& slots) {
                const std::string_view word = line.empty() || number_of(line[0]) > 9 ? "" : line[0];
                if (++taken[step] <= most_occurrences ||
                    (kinds.size() < 200 && kinds.emplace(step, line.size(), word).second)) {
                    by_step[step].push_back({&line, slots});
                }
            });
    }
    std::vector<Draft> drafts{{cost, plan}};
    for (std::size_t step = 0; step < plan.size() && !drafts.empty(); ++step) {
        std::vector<Draft> longer;
        for (const Form& form : plan[step].repeats()
                                    ? std::vector<Form>(1)
                                    : FormFinder{plan, step, by_step[step]}.find()) {
            for (Draft draft : drafts) {
                if (draft.add(form)) longer.push_back(std::move(draft));
            }
        }
        keep_cheapest(drafts = std::move(longer), 20);
    }
    return drafts;
}

}  // namespace

std::vector<Model> layouts_of(const std::vector<std::string>& examples, std::size_t most) {
    std::vector<Lines> all(examples.size());
    std::ranges::transform(examples, all.begin(), split);
    // The more lines, the fewer plans fit by chance. But each try reads them all.
    const Lines& telling = *std::ranges::max_element(all, {}, [](const Lines& lines) {
        return lines.size() <= 200 ? static_cast<long>(lines.size())
                                   : -static_cast<long>(lines.size());
    });
    std::vector<Draft> drafts;
    // In lines read, as the plans' own search counts it.
    std::size_t work = 0;
    std::size_t lines = 30;
    for (const Lines& each : all) lines += each.size() / 10;
    find_plans(telling, [&](const Plan& plan, double cost) {
        if (work > 200'000) return 0.0;
        const std::vector<Draft> own = drafts_of(plan, cost, all);
        work += own.empty() ? 1 : lines;
        drafts.insert(drafts.end(), own.begin(), own.end());
        keep_cheapest(drafts, 2 * most);
        return drafts.empty() ? 60 : drafts[0].cost + cost_margin;
    });
    drafts.push_back({0, {{2}, {}}, {{}, {.item = {{Field::Type::word}}}}});
    std::vector<Model> models;
    for (const Draft& draft : drafts) {
        if (models.size() + 1 >= most && &draft != &drafts.back()) continue;
        Model model = model_of(draft);
        const auto fits = [&](const std::string& text) { return read(model, text).has_value(); };
        if (std::ranges::all_of(examples, fits)) models.push_back(std::move(model));
    }
    return models;
}

}  // namespace grader::model
