#include "grader/model/plan.h"

#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

constexpr std::size_t most_steps = 20;
constexpr std::size_t most_depth = 3;
// In lines read. It bounds the search on any input.
constexpr std::ptrdiff_t most_work = 1'500'000;

constexpr double line_cost = 2;
constexpr double repeat_cost = 1;

struct Follower {
    const Plan& plan;
    const Lines& lines;
    std::vector<Number> slots = std::vector<Number>(most_steps * slots_per_step, -1);
    const LineVisitor* visit = nullptr;
    std::ptrdiff_t work = 0;

    void take_line(std::size_t step, const Line& line) {
        ++work;
        for (std::size_t i = 0; i < slots_per_step; ++i) {
            slots[step * slots_per_step + i] =
                i < line.size() && line[i].size() < 9 ? number_of(line[i]).value_or(-1) : -1;
        }
        if (visit != nullptr) (*visit)(step, line, slots);
    }

    bool follow_repeat(std::size_t step, std::size_t& at) {
        const Step& own = plan[step];
        const Number rounds = own.count ? own.count->value(slots) : 0;
        for (Number round = 0; !own.count || round < rounds; ++round) {
            if (!own.count && at == lines.size()) return own.mark.empty();
            if (!own.mark.empty() && lines[at] == own.mark) return ++at != 0;
            slots[step * slots_per_step] = round;
            if (!follow_steps(step + 1, own.end, at)) return false;
        }
        return rounds >= 0;
    }

    bool follow_steps(std::size_t step, std::size_t end, std::size_t& at) {
        const std::size_t start = at;
        for (; step < end; step = std::max(step + 1, plan[step].end)) {
            if (plan[step].repeats() ? !follow_repeat(step, at) : at == lines.size()) return false;
            if (!plan[step].repeats()) take_line(step, lines[at++]);
        }
        return at > start;
    }
};

// Zeros, a -1, or one word such as END.
bool may_be_mark(const Line& line) {
    return !line.empty() &&
           ((line.size() == 1 && !number_of(line[0], 9)) ||
            std::ranges::all_of(line, [](auto token) { return token == "0" || token == "-1"; }));
}

// Reads the lines from the top, and tries each way to go on. A repeat's body is found in its first
// round, and the other rounds then test it.
struct PlanSearch {
    const Lines& lines;
    const std::function<double(const Plan&, double)>& take;
    double wanted = 60;
    // This pass gives the plans whose cost is above the first and at most the second.
    double floor = 0;
    double ceiling = 0;
    Plan plan;
    Follower follower{plan, lines};
    // The repeats whose bodies are not yet closed, each with its first line.
    std::vector<std::pair<std::size_t, std::size_t>> open;

    void close_repeat(double cost) {
        const auto [step, start] = open.back();
        const std::vector<Number> slots = follower.slots;
        open.pop_back();
        plan[step].end = plan.size();
        if (std::size_t at = start; follower.follow_repeat(step, at)) extend(at, cost);
        plan[step].end = most_steps;
        open.emplace_back(step, start);
        follower.slots = slots;
    }

    void open_repeat(Step step, std::size_t at, double cost) {
        if (cost + repeat_cost + line_cost > ceiling) return;
        step.end = most_steps;
        follower.slots[plan.size() * slots_per_step] = 0;
        const bool is_empty = step.count && step.count->value(follower.slots) == 0;
        open.emplace_back(plan.size(), at);
        plan.push_back(std::move(step));
        if (is_empty) {
            plan.emplace_back();
            close_repeat(cost + repeat_cost + line_cost);
            plan.pop_back();
        } else {
            extend(at, cost + repeat_cost);
        }
        plan.pop_back();
        open.pop_back();
    }

    void extend(std::size_t at, double cost) {
        if (cost > ceiling) return;
        follower.work += 5;
        if (follower.work > most_work) return;
        if (open.empty() && at == lines.size() && cost > floor) wanted = take(plan, cost);
        const bool has_body = open.empty() || plan.size() > open.back().first + 1;
        if (!open.empty() && has_body) close_repeat(cost);
        if (plan.size() + 2 > most_steps || cost + line_cost > ceiling) return;
        if (at < lines.size()) {
            follower.take_line(plan.size(), lines[at]);
            plan.emplace_back();
            extend(at + 1, cost + line_cost);
            plan.pop_back();
        }
        // A repeat of a repeat is a product.
        if (open.size() == most_depth || !has_body) return;
        const Number left = lines.size() - at;
        for (const Guess& guess : guesses_at(plan, plan.size(), 0, follower.slots)) {
            const Number rounds = guess.formula.value(follower.slots);
            if (rounds < 0 || rounds > left) continue;
            open_repeat({.count = guess.formula}, at, cost + guess.cost + (rounds == 0 ? 1 : 0));
        }
        if (!open.empty() || left < 2) return;
        if (may_be_mark(lines.back())) open_repeat({.mark = lines.back()}, at, cost + 1.5);
        if (left > 3) open_repeat({.count = Formula{.plus = left}}, at, cost + 4);
        open_repeat({}, at, cost + 4.5);
    }
};

}  // namespace

std::vector<Guess> guesses_at(const Plan& plan, std::size_t step, std::size_t own_columns,
                              const std::vector<Number>& slots) {
    using Form = Formula::Form;
    std::vector<Guess> guesses;
    std::vector<Id> counts;
    const auto add_columns = [&](std::size_t line, std::size_t columns) {
        for (Id slot = line * slots_per_step; slot < line * slots_per_step + columns; ++slot) {
            if (slots[slot] >= 0) counts.push_back(slot);
        }
    };
    for (std::size_t at = 0; at < step;) {
        if (!plan[at].repeats()) add_columns(at, slots_per_step);
        // A triangle has one more in each row.
        if (plan[at].end > step) guesses.push_back({{at * slots_per_step, 1}, 1.5});
        at = plan[at].repeats() && plan[at].end <= step ? plan[at].end : at + 1;
    }
    add_columns(step, own_columns);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const Id a = counts[i];
        const double base = a % slots_per_step > 2 ? 0.5 : 0;
        guesses.insert(guesses.end(), {{{a}, base},
                                       {{a, -1}, base + 1.2},
                                       {{a, 1}, base + 2.4},
                                       {{a, 0, 2}, base + 2.6},
                                       {{a, 0, 1, Form::product, a}, base + 3.2},
                                       {{a, 0, 1, Form::power}, base + 3.4},
                                       {{a, -1, 1, Form::power}, base + 4},
                                       {{a, 0, 1, Form::pairs}, base + 4}});
        if (i == 0) continue;
        guesses.push_back({{counts[i - 1], 0, 1, Form::product, a}, base + 3});
        guesses.push_back({{counts[i - 1], 0, 1, Form::sum, a}, base + 3.4});
    }
    return guesses;
}

bool follow(const Plan& plan, const Lines& lines, const LineVisitor& visit) {
    Follower follower{.plan = plan, .lines = lines, .visit = visit ? &visit : nullptr};
    std::size_t at = 0;
    return follower.follow_steps(0, plan.size(), at) && at == lines.size();
}

void find_plans(const Lines& lines, const std::function<double(const Plan&, double cost)>& take) {
    PlanSearch search{lines, take};
    while (search.ceiling < search.wanted && search.follower.work < most_work) {
        throw_if_interrupted();
        search.floor = search.ceiling;
        search.ceiling += 1.5;
        search.extend(0, 0);
    }
}

}  // namespace grader::model
