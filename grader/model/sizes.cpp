// Chooses an input's sizes before it is made, so that it keeps the bounds on totals and on bytes.
#include "grader/model/generate.h"

namespace grader::model {
namespace {

// What the parts that a shape wants small are held to.
constexpr Number thin = 3;

struct Sizer {
    const Model& model;
    const Recipe& recipe;
    std::vector<Number> sizes;
    std::vector<Number> limits;

    bool fits() const {
        std::vector<Number> latest = sizes;
        // Of each field: how many values it has, and what their lengths add up to.
        std::vector<double> totals(sizes.size());
        double tokens = 0;
        double bytes = 0;
        for (Id id = 0; id < sizes.size(); ++id) {
            const Field& field = model.fields[id];
            const double values =
                (field.home == none ? 1 : totals[field.home]) * (field.is_optional ? 0.6 : 1);
            for (const Rule& rule : model.rules) {
                if (rule.field != id || rule.kind != Rule::Kind::at_least ||
                    id == recipe.pin.field) {
                    continue;
                }
                latest[id] = std::max(latest[id], rule.bound.value(latest));
            }
            if (field.length) latest[id] = field.length->value(latest);
            totals[id] = values * static_cast<double>(std::max<Number>(latest[id], 0));
            if (field.is_repeat()) {
                latest[id] /= 2;
                continue;
            }
            const Id index = model.indexed_by(id);
            const Number longest =
                index != none
                    ? sizes[index]
                    : std::min(std::max(field.most.value, -field.least.value), recipe.magnitude);
            tokens += values;
            bytes +=
                field.is_word() ? totals[id] + values : values * (token_of(longest).size() + 0.5);
        }
        for (const Rule& rule : model.rules) {
            if (rule.kind != Rule::Kind::total) continue;
            const double bound = static_cast<double>(rule.bound.plus);
            if (totals[rule.field] > (model.fields[rule.field].is_optional ? 0.6 * bound : bound)) {
                return false;
            }
        }
        return tokens <= most_tokens && bytes <= recipe.most_bytes;
    }

    // Raises these sizes together, each to at most `most`, as far as the input fits.
    void raise(const std::vector<Id>& group, Number most) {
        const std::vector<Number> start = sizes;
        const auto set = [&](Number level) {
            for (const Id id : group) sizes[id] = std::max(start[id], std::min(level, limits[id]));
            return fits();
        };
        Number low = 0;
        Number high = 0;
        for (const Id id : group) high = std::max(high, std::min(most, limits[id]));
        if (set(high)) return;
        while (high - low > 1) {
            const Number middle = high > 64 * low + 64 ? 8 * low + 8 : (low + high) / 2;
            (set(middle) ? low : high) = middle;
        }
        set(low);
    }

    // A graph's shape sets its edges by its vertices, or the reverse.
    void limit_graph(Growth growth) {
        for (Id id = 0; id < sizes.size(); ++id) {
            const std::optional<Formula>& count = model.fields[id].length;
            const auto edges = model.fields[id].is_repeat() ? model.edges_in(id) : std::nullopt;
            if (!edges) continue;
            if (!count || !count->is_offset() || count->a == edges->vertices) return;
            Number& vertices = limits[edges->vertices];
            Number root = 2;
            while (root < 4000 && root * (root - 1) / 2 < limits[count->a]) ++root;
            if (growth == Growth::dense) vertices = std::min(vertices, root);
            if (growth != Growth::sparse) return;
            // One time in two, a path is closed to a cycle.
            vertices = std::min(vertices, limits[count->a] + 1);
            limits[count->a] = std::min(limits[count->a], vertices - 1 + recipe.seed % 2);
            return;
        }
    }
};

}  // namespace

std::optional<std::vector<Number>> sizes_for(const Model& model, const Recipe& recipe) {
    const Growth growth = recipe.shape->growth;
    Sizer sizer{model, recipe};
    std::vector<Id> tests;
    std::vector<Id> others;
    for (Id id = 0; id < model.fields.size(); ++id) {
        const Field& field = model.fields[id];
        const bool is_pinned = id == recipe.pin.field && recipe.pin.value.a == none;
        const bool is_tests = model.counts_tests(id);
        sizer.sizes.push_back(is_pinned ? recipe.pin.value.plus : field.least.value);
        sizer.limits.push_back(is_tests && growth == Growth::tiny_tests
                                   ? std::min<Number>(field.most.value, 2000)
                                   : std::min(field.most.value, recipe.size));
        if (!is_pinned && model.is_size(id)) (is_tests ? tests : others).push_back(id);
    }
    if (!sizer.fits()) return std::nullopt;
    sizer.limit_graph(growth);
    sizer.raise(tests, 1);
    if (growth == Growth::last) std::ranges::reverse(others);
    if (growth == Growth::first || growth == Growth::last) {
        sizer.raise(others, 1 + recipe.seed % thin);
        if (!others.empty()) sizer.raise({others[0]}, greatest_number);
        return sizer.sizes;
    }
    if (growth == Growth::tests || growth == Growth::tiny_tests) {
        sizer.raise(others, growth == Growth::tests ? 1 + recipe.seed % thin : thin + 1);
        sizer.raise(tests, greatest_number);
        if (growth == Growth::tiny_tests) return sizer.sizes;
    }
    sizer.raise(others, greatest_number);
    for (const Id id : others) sizer.raise({id}, greatest_number);
    if (recipe.pin.field == none) sizer.raise(tests, recipe.varies_sizes ? thin : greatest_number);
    return sizer.sizes;
}

}  // namespace grader::model
