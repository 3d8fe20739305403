// What to believe of an input where no validator can be asked.
#include "grader/model/learn.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;

// Whether another field has one of this field's words, as keywords do.
bool is_shared(const Model& model, Id id) {
    const Field& field = model.fields[id];
    return field.is_word() && std::ranges::any_of(model.fields, [&](const Field& other) {
               return &other != &field &&
                      std::ranges::find_first_of(other.seen, field.seen) != other.seen.end();
           });
}

}  // namespace

void loosen(Model& model, const std::vector<Data>& examples) {
    std::erase_if(model.rules, [&](const Rule& rule) {
        const Field& field = model.fields[rule.field];
        std::size_t values = 0;
        // How many values follow a different one.
        std::size_t steps = 0;
        for (const Data& data : examples) {
            values += data.count(rule.field);
            for (std::size_t i = 1; i < data.count(rule.field); ++i) {
                steps += data.at(rule.field, i) != data.at(rule.field, i - 1) ? 1 : 0;
            }
        }
        switch (rule.kind) {
            case Kind::parity:
                return values < 5 || field.seen.size() == 1;
            case Kind::among:
                if (field.is_number() && model.is_count(rule.field)) return true;
                return rule.basis != Basis::stated &&
                       values < (field.is_word() ? field.seen.size() + 1 : 2 * field.seen.size()) &&
                       !is_shared(model, rule.field);
            case Kind::ascending:
            case Kind::descending:
                return steps < 2;
            default:
                return false;
        }
    });
}

void widen_guesses(Model& model, const std::vector<Data>& examples) {
    const Model seen = model;
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        Number& least = field.least.value;
        Number& most = field.most.value;
        std::size_t values = 0;
        for (const Data& data : examples) values += data.count(id);
        // Many values in a narrow range have shown all of it.
        const bool is_full = values >= 3 * (most - least + 1) && values > 4;
        if (field.length || is_full || (field.is_word() && (least == most || !seen.is_size(id)))) {
            continue;
        }
        if (seen.is_size(id)) {
            least = std::min<Number>(least, least <= 2 ? 1 : least / 2 + 1);
            most += most < 20 ? 6 : 0;
            continue;
        }
        // A bound is seldom just above the examples, unless it is a power of ten.
        Number power = 10;
        while (power < most) power *= 10;
        if (least > 1) least = least < 100 ? 1 : least / 2;
        if (most > 0) {
            most = field.home != none && most < 5
                       ? 2 * most + 3
                       : std::min(10 * most + 10, most < 50 ? 100 : power);
        }
        if (const Id size = seen.indexed_by(id); size != none) {
            most = std::max(most, model.fields[size].most.value);
        }
    }
}

}  // namespace grader::model
