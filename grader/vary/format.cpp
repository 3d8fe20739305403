#include "grader/vary/format.h"

#include <algorithm>
#include <map>
#include <utility>

#include "grader/os/interrupt.h"
#include "grader/vary/numbers.h"

namespace grader::vary {

namespace {

using Kind = Length::Kind;

// A longer line is a list, and holds no counts but its own.
constexpr std::size_t widest_header = 6;
constexpr std::size_t most_expansions = 1500;

// Calls visit(step, first line, line count). Returns the lines taken, or nothing if it does not
// fit.
std::optional<std::size_t> walk(const Format& format, const Rows& rows, const auto& visit) {
    const std::size_t step_count = format.steps.size();
    std::vector<std::size_t> starts(step_count);
    std::size_t at = 0;
    const auto counted = [&](const Length& length) -> Number {
        const Row& row = rows[starts[length.count.step]];
        const auto number =
            length.count.column < row.size() ? number_of(row[length.count.column]) : std::nullopt;
        return number && *number >= 0 ? *number * length.times + length.plus : -1;
    };
    const auto take = [&](std::size_t begin, std::size_t end) {
        for (std::size_t step = begin; step < end; ++step) {
            const Length& length = format.steps[step];
            const auto left = static_cast<Number>(rows.size() - at);
            const Number lines = length.kind == Kind::one ? 1
                                 : length.kind == Kind::open
                                     ? left - static_cast<Number>(step_count - step - 1)
                                     : counted(length);
            if (lines < 0 || lines > left) return false;
            visit(step, starts[step] = at, static_cast<std::size_t>(lines));
            at += lines;
        }
        return true;
    };
    if (!take(0, format.block_begin)) return std::nullopt;
    const bool is_open = format.blocks.kind == Kind::open;
    Number blocks = format.blocks.kind == Kind::counted ? counted(format.blocks) : 0;
    while (is_open ? at + step_count - format.block_end < rows.size() : blocks-- > 0) {
        const std::size_t before = at;
        if (!take(format.block_begin, format.block_end) || at == before) return std::nullopt;
    }
    if (blocks < -1 || !take(format.block_end, step_count)) return std::nullopt;
    return at;
}

// For each line, where the stretch of lines like it ends.
std::vector<std::size_t> ends_of_stretches(const Rows& rows) {
    const auto has_own_length = [](const Row& row) {
        return !row.empty() && row[0] == std::to_string(row.size() - 1);
    };
    const auto is_same_kind = [](const std::string& a, const std::string& b) {
        const auto is_numeric = [](const std::string& token) {
            return !token.empty() && std::isdigit(static_cast<unsigned char>(token.back())) != 0;
        };
        return is_numeric(a) == is_numeric(b);
    };
    std::vector<std::size_t> alike(rows.size(), rows.size());
    std::vector<std::size_t> lists = alike;
    for (std::size_t i = rows.size(); i-- > 1;) {
        alike[i - 1] = std::ranges::equal(rows[i - 1], rows[i], is_same_kind) ? alike[i] : i;
        lists[i - 1] = has_own_length(rows[i - 1]) && has_own_length(rows[i]) ? lists[i] : i;
    }
    std::ranges::transform(alike, lists, alike.begin(),
                           [](std::size_t a, std::size_t b) { return std::max(a, b); });
    return alike;
}

// In tenths of a plain list of n lines.
int cost_of(const Length& length) {
    if (length.kind != Kind::counted) return length.kind == Kind::one ? 6 : 55;
    return length.times > 1 || length.plus > 0 ? 22 : length.plus < 0 ? 13 : 10;
}

// A search from the cheapest start of a format, through the ways to go on.
struct FormatSearch {
    const std::vector<Rows>& examples;
    std::vector<std::vector<std::size_t>> stretches;
    // By cost, each with the lines that it takes of every example.
    std::multimap<int, std::pair<Format, std::vector<std::size_t>>> queue;

    void offer(const Format& format) {
        int cost = format.blocks.kind == Kind::one ? 0 : format.blocks.kind == Kind::open ? 35 : 12;
        std::vector<int> unevenness(format.steps.size());
        std::vector<std::size_t> taken;
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const auto end = walk(format, examples[i],
                                  [&](std::size_t step, std::size_t first, std::size_t lines) {
                                      if (lines > 1 && stretches[i][first] < first + lines) {
                                          unevenness[step] = 12;
                                      }
                                  });
            if (!end) return;
            taken.push_back(*end);
        }
        for (std::size_t step = 0; step < format.steps.size(); ++step) {
            cost += cost_of(format.steps[step]) + unevenness[step];
        }
        queue.emplace(cost, std::pair(format, std::move(taken)));
    }

    // The latest first, since a count tends to stand just before what it counts.
    std::vector<Slot> slots_of(const Format& format) const {
        std::vector<Slot> slots;
        walk(format, examples.front(), [&](std::size_t step, std::size_t first, std::size_t) {
            if (format.steps[step].kind != Kind::one || format.is_in_block(step)) return;
            const std::size_t width = examples.front()[first].size();
            for (std::size_t column = width <= widest_header ? width : 0; column-- > 0;) {
                slots.push_back({step, column});
            }
        });
        std::ranges::reverse(slots);
        return slots;
    }

    void go_on_from(const Format& format) {
        const auto with = [](Format longer, const Length& step) {
            longer.steps.push_back(step);
            return longer;
        };
        const std::vector<Slot> slots = slots_of(format);
        for (const Slot slot : slots) {
            for (const auto& [times, plus] : usual_counts) {
                offer(with(format, {Kind::counted, slot, times, plus}));
            }
        }
        offer(with(format, {}));
        offer(with(format, {Kind::open}));
        offer(with(with(format, {Kind::open}), {}));
        for (std::size_t begin = 0; format.block_end == 0 && begin < format.steps.size(); ++begin) {
            if (begin + 1 == format.steps.size() && format.steps[begin].kind == Kind::one) break;
            for (const Slot slot : slots) {
                if (slot.step < begin) {
                    offer({format.steps, begin, format.steps.size(), {Kind::counted, slot}});
                }
            }
            const Format open{format.steps, begin, format.steps.size(), {Kind::open}};
            offer(open);
            offer(with(open, {}));
        }
    }
};

}  // namespace

std::size_t token_count(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return byte == ' ' || byte == '\n'; });
}

bool is_too_large_to_split(std::string_view text) {
    return text.size() > (64 << 20) || token_count(text) > 4'000'000;
}

Rows rows_of(std::string_view text) {
    Rows rows;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        Row& row = rows.emplace_back();
        for (std::size_t start = 0; !line.empty() && start <= line.size();
             start += row.back().size() + 1) {
            row.emplace_back(line.substr(start, line.find(' ', start) - start));
        }
    }
    return rows;
}

std::string text_of(const Rows& rows) {
    std::string text;
    for (const Row& row : rows) {
        for (const std::string& token : row) text.append(token).push_back(' ');
        if (!row.empty()) text.pop_back();
        text += '\n';
    }
    return text;
}

std::string text_of(const Document& document) {
    std::string text;
    for (const Part& part : document) text += text_of(part.rows);
    return text;
}

std::optional<Document> read_as(const Format& format, const Rows& rows) {
    Document document;
    const auto end =
        walk(format, rows, [&](std::size_t step, std::size_t first, std::size_t lines) {
            document.push_back({step, {rows.begin() + first, rows.begin() + first + lines}});
        });
    return end == rows.size() ? std::optional(std::move(document)) : std::nullopt;
}

std::vector<Format> formats_of(const std::vector<Rows>& examples, std::size_t most) {
    FormatSearch search{examples};
    std::vector<std::size_t> whole;
    for (const Rows& rows : examples) {
        search.stretches.push_back(ends_of_stretches(rows));
        whole.push_back(rows.size());
    }
    search.offer({});
    std::vector<Format> formats;
    // Small examples fit in countless ways, so only a few that reach the same lines go on.
    std::map<std::vector<std::size_t>, int> arrivals;
    int greatest_cost = 1000;
    for (std::size_t expansions = 0; !search.queue.empty() && formats.size() < most;) {
        throw_if_interrupted();
        const auto node = search.queue.extract(search.queue.begin());
        const auto& [format, taken] = node.mapped();
        if (node.key() > greatest_cost) break;
        if (taken == whole && !format.steps.empty()) {
            formats.push_back(format);
            greatest_cost = std::min(greatest_cost, node.key() + 30);
        }
        const auto is_open = [](const Length& length) { return length.kind == Kind::open; };
        const bool can_go_on =
            !is_open(format.blocks) && std::ranges::none_of(format.steps, is_open);
        if (can_go_on && ++arrivals[taken] <= 6 && ++expansions <= most_expansions) {
            search.go_on_from(format);
        }
    }
    return formats;
}

}  // namespace grader::vary
