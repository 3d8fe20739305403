#include "grader/model/shrink.h"

#include <array>
#include <map>
#include <mutex>
#include <utility>

#include "grader/model/edit.h"
#include "grader/os/interrupt.h"

namespace grader::model {
namespace {

// Single values and letters are worth trying only in an input of at most this many bytes.
constexpr std::size_t most_detailed_bytes = 3000;

std::size_t token_count(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        count += text[i] > ' ' && (i == 0 || text[i - 1] <= ' ') ? 1 : 0;
    }
    return count;
}

std::string text_after(const Shrinking& state, const std::function<void(Data&)>& change) {
    Data data = *state.data;
    change(data);
    return text_of(state.model, data);
}

// Removes pieces of some items, the long pieces first. `without` gives each of `ways` candidates
// for one piece, and `count` says how many items there are now.
void cut_pieces(Shrinking& state, std::size_t ways, const std::function<std::size_t()>& count,
                const std::function<std::string(std::size_t begin, std::size_t end,
                                                std::size_t way)>& without) {
    for (std::size_t length = (count() + 1) / 2; length > 0 && count() / length <= state.pieces;
         length = length == 1 ? 0 : (length + 1) / 2) {
        for (std::size_t begin = 0; begin < count() && count() > 1;) {
            const std::size_t items = count();
            const auto found =
                state.attempt((items - begin + length - 1) / length * ways, [&](std::size_t i) {
                    const std::size_t first = begin + i / ways * length;
                    return without(first, std::min(first + length, items), i % ways);
                });
            if (!found) break;
            begin += *found / ways * length;
        }
    }
}

// Calls visit(size, index, ways) for each value of each size, where `ways` are those to mend
// indices.
void for_each_size(Shrinking& state,
                   const std::function<void(Id, std::size_t, const std::vector<Indices>&)>& visit) {
    const Model& model = state.model;
    for (Id id = 0; id < model.fields.size(); ++id) {
        std::vector<Indices> ways{Indices::untouched};
        for (Id other = id; other < model.fields.size(); ++other) {
            if (model.indexed_by(other) == id) ways = {Indices::ranked, Indices::untouched};
        }
        for (Id other = id; other < model.fields.size(); ++other) {
            if (model.fields[other].is_repeat() &&
                model.edges_in(other).value_or(Edges{}).vertices == id) {
                ways = {Indices::merged, Indices::dropped, Indices::ranked};
            }
        }
        for (std::size_t i = 0; model.is_size(id) && state.data &&
                                i < std::min(state.data->count(id), 2 * state.pieces);
             ++i) {
            if (state.data->at(id, i) > 1 && state.data->at(id, i) <= most_tokens) {
                visit(id, i, ways);
            }
        }
    }
}

std::string with_selection(const Shrinking& state, const Selection& selection) {
    const auto data = with_items(state.model, *state.data, selection);
    return data ? text_of(state.model, *data) : "";
}

// Most faults need only a few items, and a small candidate costs little.
void keep_few(Shrinking& state) {
    for_each_size(state, [&](Id id, std::size_t index, const std::vector<Indices>& ways) {
        const auto items = static_cast<std::size_t>(state.data->at(id, index));
        std::size_t lengths = 0;
        while (std::size_t{4} << 2 * lengths < items) ++lengths;
        state.attempt(3 * lengths, [&](std::size_t i) {
            const std::size_t length = std::size_t{2} << i / 3 * 2;
            Selection selection{id, index, std::vector<std::uint8_t>(items), ways[0]};
            // The first ones, the last ones, and some from all over.
            for (std::size_t k = 0; k < length; ++k) {
                selection.copies[std::array{k, items - 1 - k, k * (items / length)}[i % 3]] = 1;
            }
            return with_selection(state, selection);
        });
    });
}

void cut_items(Shrinking& state) {
    for_each_size(state, [&](Id id, std::size_t index, const std::vector<Indices>& ways) {
        const auto count = [&] {
            return state.data && index < state.data->count(id)
                       ? static_cast<std::size_t>(state.data->at(id, index))
                       : 0;
        };
        cut_pieces(
            state, ways.size(), count, [&](std::size_t begin, std::size_t end, std::size_t way) {
                Selection selection{id, index, std::vector<std::uint8_t>(count(), 1), ways[way]};
                std::fill(selection.copies.begin() + begin, selection.copies.begin() + end, 0);
                return with_selection(state, selection);
            });
    });
}

// The vertices that no edge has go all at once.
void drop_unused(Shrinking& state) {
    for_each_size(state, [&](Id id, std::size_t index, const std::vector<Indices>& ways) {
        if (ways.size() == 1) return;
        Selection selection{id, index, std::vector<std::uint8_t>(state.data->at(id, index)),
                            Indices::ranked};
        for (Id other = id; other < state.model.fields.size(); ++other) {
            if (state.model.indexed_by(other) != id) continue;
            for (const Number value : state.data->numbers[other]) {
                const Number item = value - (state.model.fields[other].least.value > 0 ? 1 : 0);
                if (item >= 0 && item < selection.copies.size()) selection.copies[item] = 1;
            }
        }
        selection.copies.front() = selection.copies.back() = 1;
        state.attempt(1, [&](std::size_t) { return with_selection(state, selection); });
    });
}

Number origin_of(const Field& field) {
    return std::clamp<Number>(0, field.least.value, std::max(field.least.value, field.most.value));
}

// Replaces values by their ranks, which keeps their order and which of them are equal.
void rank_values(const Model& model, Data& data, const std::vector<Id>& fields) {
    std::map<Number, Number> ranks;
    Number next = 0;
    for (const Id id : fields) {
        next = std::max(next, origin_of(model.fields[id]));
        for (const Number value : data.numbers[id]) ranks[value];
    }
    for (auto& [value, rank] : ranks) rank = next++;
    for (const Id id : fields) {
        for (Number& value : data.numbers[id]) value = ranks[value];
    }
}

// All the values of a field at once, or those of all fields.
void lower_fields(Shrinking& state) {
    const Model& model = state.model;
    std::vector<std::vector<Id>> groups(1);
    for (Id id = 0; id < model.fields.size(); ++id) {
        if (!model.fields[id].is_number() || model.is_count(id)) continue;
        if (model.indexed_by(id) == none) groups[0].push_back(id);
        groups.push_back({id});
    }
    constexpr std::array<Number, 7> divisors{greatest_number, 0, -10, 1'000'000, 1000, 10, 2};
    for (const std::vector<Id>& group : groups) {
        const auto lowered = [&](std::size_t way) {
            return text_after(state, [&](Data& data) {
                if (divisors[way] == 0) return rank_values(model, data, group);
                for (const Id id : group) {
                    const Number origin = origin_of(model.fields[id]);
                    for (Number& value : data.numbers[id]) {
                        value = origin + (divisors[way] < 0 ? (value - origin) % 10
                                                            : (value - origin) / divisors[way]);
                    }
                }
            });
        };
        while (state.data && state.attempt(divisors.size(), lowered)) continue;
    }
}

// Each value by itself, and then together with every value that equals it.
void lower_values(Shrinking& state) {
    const Model& model = state.model;
    for (Id id = 0; id < model.fields.size(); ++id) {
        if (!model.fields[id].is_number() || model.is_count(id)) continue;
        for (std::size_t index = 0; state.data && state.best.size() <= most_detailed_bytes &&
                                    index < state.data->count(id);) {
            const Number value = state.data->at(id, index);
            const Number origin = origin_of(model.fields[id]);
            const Number sign = value < origin ? -1 : 1;
            std::vector<Number> lower{origin, origin + sign, origin + 2 * sign, -value};
            for (Number unit = 10; unit < sign * value; unit *= 10) {
                lower.insert(lower.begin() + 4, {value / unit, value / unit * unit});
            }
            for (Number step = (value - origin) / 2;
                 step != 0 && lower.size() < 8 + 4 * state.pieces; step /= 2) {
                lower.push_back(value - step);
            }
            const auto found = state.attempt(2 * lower.size(), [&](std::size_t i) {
                return text_after(state, [&](Data& data) {
                    data.numbers[id][index] = lower[i % lower.size()];
                    for (Id other = 0; other < model.fields.size() && i >= lower.size(); ++other) {
                        if (model.fields[other].is_number() && !model.is_count(other)) {
                            std::ranges::replace(data.numbers[other], value,
                                                 lower[i % lower.size()]);
                        }
                    }
                });
            });
            if (!found) ++index;
        }
    }
}

// Where only a sum matters, an item of a list is cut and added to the next.
void join_values(Shrinking& state) {
    const Model& model = state.model;
    for (Id id = 1; id < model.fields.size() && state.best.size() <= most_detailed_bytes; ++id) {
        const std::optional<Formula>& count = model.fields[id - 1].length;
        if (model.fields[id].home != id - 1 || !model.fields[id].is_number() || !count ||
            !count->is_offset() || !state.data || state.data->count(id - 1) != 1 ||
            state.data->count(id) < 2) {
            continue;
        }
        state.attempt(state.data->count(id) - 1, [&](std::size_t i) {
            Data data = *state.data;
            data.numbers[id][i + 1] += data.numbers[id][i];
            Selection selection{count->a, 0, std::vector<std::uint8_t>(data.count(id), 1)};
            selection.copies[i] = 0;
            const auto joined = with_items(model, data, selection);
            return joined ? text_of(model, *joined) : "";
        });
    }
}

void simplify_letters(Shrinking& state) {
    for (Id id = 0; id < state.model.fields.size(); ++id) {
        const Field& field = state.model.fields[id];
        if (!field.is_word() || state.model.rule(Rule::Kind::among, id) != nullptr) continue;
        for (std::size_t index = 0; state.data && state.best.size() <= most_detailed_bytes / 10 &&
                                    index < state.data->count(id);) {
            const auto found = state.attempt(state.data->at(id, index), [&](std::size_t i) {
                Data data = *state.data;
                data.words[id][index][i] = std::ranges::min(field.letters);
                return is_tag(state.model.nodes, id) ? "" : text_of(state.model, data);
            });
            if (!found) ++index;
        }
    }
}

// Cuts the text itself, at each of the separators, for what the model does not understand.
void cut_text(Shrinking& state, std::string_view separators) {
    if (state.data && state.best.size() > most_detailed_bytes && state.pieces < 16) return;
    std::vector<std::size_t> starts;
    std::size_t size = 0;
    const auto count = [&] {
        if (std::exchange(size, state.best.size()) == size) return starts.size() - 1;
        starts = {0};
        for (std::size_t i = 0; i < size; ++i) {
            if (separators.empty() || separators.find(state.best[i]) != separators.npos ||
                i + 1 == size) {
                starts.push_back(i + 1);
            }
        }
        return starts.size() - 1;
    };
    cut_pieces(state, 2, count, [&](std::size_t begin, std::size_t end, std::size_t way) {
        // A token at the end of its line goes with the space before it.
        const std::size_t shift = std::min(way, starts[begin]);
        return std::string(state.best).erase(starts[begin] - shift, starts[end] - starts[begin]);
    });
}

constexpr std::array all_passes{
    Pass{"keep few", keep_few},
    Pass{"drop unused", drop_unused},
    Pass{"cut items", cut_items},
    Pass{"lower fields", lower_fields},
    Pass{"lower values", lower_values},
    Pass{"join values", join_values},
    Pass{"simplify letters", simplify_letters},
    Pass{"cut lines", [](Shrinking& state) { cut_text(state, "\n"); }, false},
    Pass{"cut tokens", [](Shrinking& state) { cut_text(state, " \n"); }, false},
    Pass{"cut bytes", [](Shrinking& state) { cut_text(state, ""); }, false},
};

}  // namespace

bool is_simpler(const std::string& a, const std::string& b) {
    const auto key = [](const std::string& text) {
        return std::tuple(token_count(text), text.size(), std::string_view(text));
    };
    return key(a) < key(b);
}

std::optional<std::size_t> Shrinking::attempt(std::size_t count, const Candidates& candidates) {
    throw_if_interrupted();
    if (count == 0 || gate.out_of_time()) return std::nullopt;
    // Noted only afterwards, so that the number of jobs changes nothing.
    std::mutex mutex;
    std::map<std::size_t, std::size_t> hashes;
    const auto found = gate.first_failure(count, [&](std::size_t index) {
        std::string text = candidates(index);
        const std::size_t hash = std::hash<std::string>()(text);
        if (text.empty() || tried.contains(hash) || !is_simpler(text, best)) return std::string();
        const std::scoped_lock lock(mutex);
        hashes[index] = hash;
        return text;
    });
    for (const auto& [index, hash] : hashes) {
        if (!found || index < *found) tried.insert(hash);
    }
    if (found) data = read(model, best = candidates(*found));
    return found;
}

std::span<const Pass> passes() {
    return all_passes;
}

std::string shrink(const Model& model, const std::string& failing, const Gate& gate) {
    Shrinking state{model, gate, failing};
    while (!gate.out_of_time()) {
        const std::size_t size = state.best.size();
        const std::size_t hash = std::hash<std::string>()(state.best);
        for (const Pass& pass : passes()) {
            // While items can still be cut, that gains more than anything later.
            if (&pass - passes().data() > 2 && state.best.size() < size * 3 / 4) break;
            if (state.data || !pass.needs_data) pass.run(state);
        }
        if (hash == std::hash<std::string>()(state.best) && state.pieces >= size) break;
        if (state.best.size() >= size * 3 / 4) state.pieces = std::min(4 * state.pieces, 4 * size);
    }
    return state.best;
}

}  // namespace grader::model
