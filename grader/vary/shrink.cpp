#include "grader/vary/shrink.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_set>

#include "grader/vary/axis.h"

namespace grader::vary {

namespace {

using Places = std::vector<std::size_t>;

// Up to this many tokens, each is tried on its own.
constexpr std::size_t few_tokens = 250;
// A way of cutting is given up after this many scans with no valid result.
constexpr int most_refusals = 3;

// What stays when one of `pieces` slices is cut, or when all but a few are.
std::vector<std::function<bool(std::size_t)>> cuts_of(std::size_t size, std::size_t pieces) {
    std::vector<std::function<bool(std::size_t)>> cuts;
    const std::size_t length = (size + pieces - 1) / pieces;
    if (pieces == 2 && size > 32) cuts.emplace_back([=](std::size_t i) { return i < size / 16; });
    for (std::size_t end = size; end > 0; end -= std::min(end, length)) {
        cuts.emplace_back([=](std::size_t i) { return i >= end || i + length < end; });
    }
    if (pieces == 2 && size > 3) cuts.emplace_back([](std::size_t i) { return i % 2 == 0; });
    // The same cut in each of two or three copies, or at both ends of a palindrome.
    for (std::size_t copies = 2; copies <= 3 && pieces >= 4 && size >= 2 * copies; ++copies) {
        const std::size_t period = size / copies;
        const std::size_t own = std::max<std::size_t>(1, std::min(length, period) / 2);
        for (std::size_t start = 0; start + own <= period && cuts.size() < 4 * pieces;
             start += own) {
            cuts.emplace_back(
                [=](std::size_t i) { return i >= copies * period || i % period - start >= own; });
            if (size % copies != 0) {
                cuts.emplace_back([=](std::size_t i) {
                    return size - 1 - i >= copies * period ||
                           (size - 1 - i) % period - start >= own;
                });
            }
            if (copies == 2) {
                cuts.emplace_back(
                    [=](std::size_t i) { return std::min(i, size - 1 - i) - start >= own; });
            }
        }
    }
    return cuts;
}

// The simplest first.
std::vector<std::string> simpler_tokens(const std::string& token) {
    const int places = places_of(token);
    const std::optional<Number> value = places <= 18 ? number_of(token, places) : std::nullopt;
    std::vector<std::string> tokens;
    if (!value) {
        for (std::size_t i = 0; i < token.size() && token.size() <= 40; ++i) {
            const char letter = token[i];
            for (const char other : {std::ranges::min(token), letter <= '9'   ? '0'
                                                              : letter <= 'Z' ? 'A'
                                                                              : 'a'}) {
                if (other < letter) tokens.push_back(std::string(token).replace(i, 1, 1, other));
            }
        }
        return tokens;
    }
    const Number unit = power_of_ten(places);
    std::set<Number> smaller{0, *value / 10, *value / 2, std::abs(*value) <= 20 ? *value - 1 : 0};
    for (Number power = 1; power <= std::abs(*value) && power < greatest_number; power *= 10) {
        smaller.insert({*value < 0 ? -power : power, *value < 0 ? -2 * power : 2 * power,
                        *value / power * power});
    }
    if (places == 0) smaller.insert({1, 2, 3});
    for (const Number each : smaller) {
        tokens.push_back(token_of(each, places));
        if (unit > 1) tokens.push_back(token_of(each, places, true));
    }
    std::erase_if(tokens, [&](const std::string& each) { return !is_simpler(each, token); });
    std::ranges::sort(tokens, is_simpler);
    return tokens;
}

// Changes many numbers at once, in a way that keeps their order or their differences.
void lower_together(const std::vector<std::string*>& tokens, std::size_t way) {
    int places = 0;
    for (const std::string* token : tokens) {
        places = std::max(places, std::min(places_of(*token), 12));
    }
    std::map<Number, Number> ranks;
    for (const std::string* token : tokens) {
        if (const auto value = number_of(*token, places)) ranks[*value] = 0;
    }
    const Number unit = power_of_ten(places);
    Number rank = ranks.contains(0) ? -std::distance(ranks.begin(), ranks.find(0)) : 1;
    for (auto& entry : ranks) entry.second = std::min(rank++, greatest_number / unit) * unit;
    for (std::string* token : tokens) {
        const std::optional<Number> value = number_of(*token, places);
        if (!value) continue;
        const auto divided = [&](Number divisor) {
            return *value / divisor == 0 && *value > 0 && places == 0 ? 1 : *value / divisor;
        };
        const std::array results{Number{0},
                                 unit,
                                 ranks[*value],
                                 *value - ranks.begin()->first + unit,
                                 divided(1'000'000),
                                 divided(1000),
                                 divided(10),
                                 divided(2),
                                 *value / unit * unit,
                                 places > 1 ? *value / (unit / 10) * (unit / 10) : *value,
                                 places > 3 ? *value / (unit / 1000) * (unit / 1000) : *value};
        *token = token_of(results.at(way / 2), places, way % 2 == 1);
    }
}

// Each of the 11 results, with and without padding.
constexpr std::size_t ways_to_lower = 22;

struct Shrinker {
    const Gate& gate;
    std::string best;
    std::vector<Rows> examples;
    std::unordered_set<std::size_t> tried;

    Attempt attempt(std::size_t count, const Candidates& make) {
        if (gate.out_of_time()) return {};
        std::vector<std::size_t> hashes(count);
        const Attempt outcome = gate.try_in_order(count, [&](std::size_t i) {
            std::string text = make(i);
            hashes[i] = std::hash<std::string>()(text);
            return !tried.contains(hashes[i]) && is_simpler(text, best) ? text : "";
        });
        tried.insert(hashes.begin(), hashes.begin() + static_cast<std::ptrdiff_t>(
                                                          outcome.first_failure.value_or(count)));
        if (outcome.first_failure) best = make(*outcome.first_failure);
        return outcome;
    }

    // An axis, and the axis without each list that may have its length by chance.
    static std::vector<std::pair<Axis, Indices>> ways_to_cut(const Layout& layout,
                                                             const Axis& axis) {
        std::vector<Axis> readings{axis};
        for (std::size_t i = 0;
             i < axis.measures.size() && axis.measures.size() > 1 && axis.measures.size() < 6;
             ++i) {
            if (axis.measures[i].first.of < Measure::Of::tokens) continue;
            readings.push_back(axis);
            readings.back().measures.erase(readings.back().measures.begin() +
                                           static_cast<std::ptrdiff_t>(i));
        }
        std::vector<std::pair<Axis, Indices>> ways;
        for (const Axis& reading : readings) {
            for (const Indices indices :
                 {Indices::merged, Indices::untouched, Indices::ranked, Indices::dropped}) {
                if (indices == Indices::untouched || has_indices(layout, axis)) {
                    ways.emplace_back(reading, indices);
                }
            }
        }
        return ways;
    }

    bool cut_once(const Layout& layout, const Document& document, const Axis& axis,
                  std::size_t pieces, std::map<std::size_t, int>& refusals, std::size_t& next) {
        const auto cuts = cuts_of(axis.size, pieces);
        const auto ways = ways_to_cut(layout, axis);
        for (std::size_t way = 0; way < ways.size(); ++way) {
            if (refusals[way] >= most_refusals && axis.size > 8) continue;
            // It goes on where the last cut was made, since those before it have just been tried.
            const Attempt outcome = attempt(cuts.size(), [&](std::size_t i) {
                Places items;
                for (std::size_t item = 0; item < axis.size; ++item) {
                    if (cuts[(next + i) % cuts.size()](item)) items.push_back(item);
                }
                return text_of(
                    with_items(layout, document, ways[way].first, items, ways[way].second));
            });
            refusals[way] = outcome.first_failure || outcome.any_valid ? 0 : refusals[way] + 1;
            if (!outcome.first_failure) continue;
            next = pieces > 4 ? (next + *outcome.first_failure) % cuts.size() : 0;
            return true;
        }
        return false;
    }

    // Every axis in halves, then every axis in quarters, and so on.
    void cut(const Layout& layout, std::size_t most_pieces) {
        std::map<std::size_t, std::map<std::size_t, int>> refusals;
        std::optional<Document> document = read_as(layout.format, rows_of(best));
        std::vector<Axis> axes = document ? axes_of(layout, *document) : std::vector<Axis>();
        for (std::size_t pieces = 2; pieces <= most_pieces && pieces <= 2 * best.size();
             pieces *= 2) {
            for (std::size_t i = 0, next = 0; i < axes.size() && !gate.out_of_time();) {
                if (pieces > 2 * axes[i].size ||
                    !cut_once(layout, *document, axes[i], pieces, refusals[i], next)) {
                    ++i;
                    next = 0;
                    continue;
                }
                document = read_as(layout.format, rows_of(best));
                if (!document) return;
                axes = axes_of(layout, *document);
            }
        }
    }

    // Each field, then each step, then all the numbers that are neither counts nor indices.
    void lower_fields(const Layout& layout) {
        std::vector<std::function<bool(const Field&)>> choices{
            [&](const Field& field) { return layout.facts_of(field).within.empty(); }};
        for (const auto& entry : layout.fields) {
            const Field own = entry.first;
            if (own.column == 1) {
                choices.emplace_back([own](const Field& field) { return field.step == own.step; });
            }
            if (choices.size() < 30) {
                choices.emplace_back([own](const Field& field) { return field == own; });
            }
        }
        for (const auto& is_chosen : choices) {
            for (bool has_moved = true; has_moved;) {
                const std::optional<Document> start = read_as(layout.format, rows_of(best));
                has_moved =
                    start &&
                    attempt(ways_to_lower, [&](std::size_t way) {
                        Document document = *start;
                        std::vector<std::string*> tokens;
                        for (const Column& column : columns_of(layout, document)) {
                            const FieldFacts& facts = layout.facts_of(column.field);
                            if (facts.is_count || !facts.is_number || !is_chosen(column.field) ||
                                (way % 2 == 1 && facts.places == 0)) {
                                continue;
                            }
                            tokens.insert(tokens.end(), column.tokens.begin(), column.tokens.end());
                        }
                        lower_together(tokens, way);
                        return text_of(document);
                    }).first_failure;
            }
        }
    }

    // Each token alone, and with all that are equal to it.
    void lower_tokens() {
        Rows rows = rows_of(best);
        for (std::size_t line = 0; line < rows.size(); ++line) {
            for (std::size_t at = 0; at < rows[line].size();) {
                const std::string old = rows[line][at];
                const std::vector<std::string> tokens = simpler_tokens(old);
                const Attempt outcome = attempt(2 * tokens.size(), [&](std::size_t i) {
                    Rows changed = rows;
                    if (i % 2 == 1) changed[line][at] = tokens[i / 2];
                    for (std::size_t other = 0; i % 2 == 0 && other < changed.size(); ++other) {
                        std::ranges::replace(changed[other], old, tokens[i / 2]);
                    }
                    return text_of(changed);
                });
                rows = rows_of(best);
                if (!outcome.first_failure) ++at;
            }
        }
    }

    // With no layout: drops a line or a token, and lowers any one small number before it, or none.
    void cut_blindly() {
        const Rows rows = rows_of(best);
        std::vector<std::string> texts;
        const auto add_with_counts = [&](Rows changed, std::size_t end) {
            texts.push_back(text_of(changed));
            for (std::size_t line = 0; line < end; ++line) {
                for (std::string& token : changed[line]) {
                    const Number value = number_of(token).value_or(0);
                    if (value < 1 || value > 50 || changed[line].size() > 5 ||
                        (line > 1 && line + 3 < end && changed[line].size() > 1)) {
                        continue;
                    }
                    token = token_of(value - 1);
                    texts.push_back(text_of(changed));
                    token = token_of(value);
                }
            }
        };
        for (std::size_t line = rows.size(); line-- > 0;) {
            Rows changed = rows;
            changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(line));
            add_with_counts(changed, line);
            for (std::size_t at = 0;
                 at < rows[line].size() && (rows[line].size() > 3 || rows.size() < 5); ++at) {
                changed = rows;
                changed[line].erase(changed[line].begin() + static_cast<std::ptrdiff_t>(at));
                add_with_counts(changed, line + 1);
                // Where a sum is what fails, the number is better added to its neighbour than lost.
                const auto dropped = number_of(rows[line][at]);
                const auto kept = at > 0 ? number_of(rows[line][at - 1]) : std::nullopt;
                if (!dropped || !kept) continue;
                changed[line][at - 1] = token_of(*kept + *dropped);
                add_with_counts(changed, line);
            }
        }
        attempt(texts.size(), [&](std::size_t i) { return texts[i]; });
    }

    // What holds in all the examples is the better evidence, but the input may have a form of its
    // own.
    std::vector<Layout> layouts(bool thorough) const {
        std::vector<Layout> all;
        std::vector<Rows> evidence = examples;
        evidence.insert(evidence.begin(), rows_of(best));
        for (const Format& format : formats_of(evidence, thorough ? 3 : 1)) {
            all.push_back(layout_of(format, evidence));
        }
        evidence.resize(1);
        for (const Format& format : thorough ? formats_of(evidence, 3) : std::vector<Format>()) {
            all.push_back(layout_of(format, evidence));
        }
        return all;
    }

    // Costly ways are tried only once the cheap ones give nothing more.
    void run() {
        for (int effort = 0; effort < 3 && !gate.out_of_time();) {
            const std::string before = best;
            const std::vector<Layout> guesses = layouts(effort > 0);
            for (const Layout& layout : guesses) {
                cut(layout, effort == 2 || best.size() < 1000 ? nowhere / 4 : effort == 1 ? 32 : 8);
            }
            if (best == before || best.size() < 1000) lower_fields(guesses.front());
            if (best == before && token_count(best) <= few_tokens) lower_tokens();
            // Cutting blindly holds thousands of copies of the input at once.
            const bool is_tiny = token_count(best) <= few_tokens / 4 && best.size() < 20'000;
            if (best == before && effort == 2 && is_tiny) cut_blindly();
            // The input that it started from shows which numbers are counts.
            if (best != before && examples.size() < 40 && before.size() < 300'000 &&
                2 * best.size() < before.size()) {
                examples.push_back(rows_of(before));
            }
            effort = best == before ? effort + 1 : 0;
        }
    }
};

}  // namespace

bool is_simpler(const std::string& a, const std::string& b) {
    return std::tuple(token_count(a), a.size(), std::string_view(a)) <
           std::tuple(token_count(b), b.size(), std::string_view(b));
}

std::string shrink(const std::string& failing, const std::vector<std::string>& examples,
                   const Gate& gate) {
    if (is_too_large_to_split(failing)) return failing;
    Shrinker shrinker{gate, failing, std::vector<Rows>(examples.size())};
    std::ranges::transform(examples, shrinker.examples.begin(), rows_of);
    shrinker.run();
    return shrinker.best;
}

}  // namespace grader::vary
