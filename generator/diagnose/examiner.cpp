#include "generator/diagnose/examiner.h"

#include <algorithm>
#include <limits>
#include <map>

namespace generator::diagnosis {
namespace {

// How many games of the pool a search looks at.
constexpr int glance = 48;
constexpr int shallow = 240;
constexpr int middling = 1200;
constexpr int deep = 3000;

// Each takes a whole time limit.
constexpr int most_hangs = 2;

constexpr int splitting_games = 6;
constexpr int clearing_games = 24;
constexpr int biting_games = 5;  // Of each sort.
constexpr int games_beyond_condition = 16;
// They are much alike, so they must not crowd out the others.
constexpr int most_near_failure = 3;

bool is_conditional(const Fault& fault) {
    return fault.model.when.measure != faults::Measure::nothing;
}

bool is_wrong(const Fault& fault, const Question& question) {
    return answer_with(fault, question.game) != question.right;
}

std::ptrdiff_t count_hanging(const Suspects& suspects, const Question& question) {
    return std::ranges::count_if(
        suspects, [&](const Fault* fault) { return hangs_with(*fault, question.game); });
}

// Divides each group by its members' answers, and drops those who are left alone.
bool split(std::vector<Suspects>& groups, const snake::Game& game) {
    std::vector<Suspects> parts;
    bool divided = false;
    for (const Suspects& group : groups) {
        std::map<std::optional<int>, Suspects> by_answer;
        for (const Fault* fault : group) by_answer[answer_with(*fault, game)].push_back(fault);
        divided = divided || by_answer.size() > 1;
        for (auto& [answer, part] : by_answer) {
            if (part.size() > 1) parts.push_back(std::move(part));
        }
    }
    groups = std::move(parts);
    return divided;
}

// The faults that a second bug is most likely to resemble.
Suspects rivals_of(const Fault& fault, std::span<const Fault> known) {
    Suspects rivals;
    for (const Fault& other : known) {
        const bool broad = !is_conditional(other) || other.name == other.family;
        if (&other != &fault && (broad || other.model.defect == fault.model.defect)) {
            rivals.push_back(&other);
        }
    }
    return rivals;
}

// The fault with each end of its condition moved in and out: by one, and by a quarter in case no
// game falls on the very edge.
std::vector<Fault> with_other_bounds(const Fault& fault) {
    std::vector<Fault> others;
    for (int faults::Condition::*end : {&faults::Condition::min, &faults::Condition::max}) {
        const int bound = fault.model.when.*end;
        if (bound == std::numeric_limits<int>::max()) continue;
        for (const int step : {-1, 1, -bound / 4, bound / 4}) {
            if (step == 0) continue;
            others.push_back({.model = fault.model});
            others.back().model.when.*end += step;
        }
    }
    return others;
}

}  // namespace

Examiner::Examiner(std::span<const snake::Game> failing, std::span<const Fault> known)
    : known_(known),
      pool_(failing),
      taken_(failing.begin(), failing.end()),
      hangs_left_(most_hangs) {}

Games Examiner::answerable(const Suspects& suspects) {
    const Question* best = nullptr;
    std::ptrdiff_t most = 0;
    for (int number = 0; number < glance; ++number) {
        const Question& question = pool_[number];
        if (question.right > short_game) continue;
        const auto count = std::ranges::count_if(suspects, [&](const Fault* fault) {
            return answer_with(*fault, question.game).has_value();
        });
        if (count <= most || count_hanging(suspects, question) > 0) continue;
        best = &question;
        most = count;
    }
    Games games;
    if (best != nullptr) take(*best, Fault{}, games);
    return games;
}

Games Examiner::splitting(const Suspects& suspects) {
    Games games;
    std::vector<Suspects> groups{suspects};
    const auto search = [&](int most_hanging, int count) {
        for (int number = 0; number < shallow && std::ssize(games) < count; ++number) {
            const Question& question = pool_[number];
            if (question.right > short_game) continue;
            std::vector<Suspects> parts = groups;
            if (split(parts, question.game) && count_hanging(suspects, question) <= most_hanging &&
                take(question, Fault{}, games)) {
                groups = std::move(parts);
            }
        }
    };
    // A hang is risked only where nothing else tells the suspects apart, and then on one game.
    search(0, splitting_games);
    if (games.empty()) search(static_cast<int>(suspects.size()) / 2, 1);
    return games;
}

Games Examiner::exposing(const Fault& fault, int count) {
    Games games;
    Games near_failure;
    const auto search = [&](int depth, int longest) {
        for (int number = 0; number < depth && std::ssize(games) < count; ++number) {
            const Question& question = pool_[number];
            if (question.near_failure && std::ssize(near_failure) == most_near_failure) continue;
            if (question.right > longest || !is_wrong(fault, question)) continue;
            take(question, fault, question.near_failure ? near_failure : games);
        }
    };
    search(middling, short_game);
    if (2 * std::ssize(games) < count) search(middling, std::numeric_limits<int>::max());
    if (games.size() < 2) search(deep, std::numeric_limits<int>::max());
    games.insert(games.end(), near_failure.begin(), near_failure.end());
    return games;
}

Games Examiner::clearing(const Fault& fault) {
    Games games;
    Suspects rivals = rivals_of(fault, known_);
    for (int number = 0; number < shallow && std::ssize(games) < clearing_games; ++number) {
        const Question& question = pool_[number];
        if (question.right > short_game || is_wrong(fault, question)) continue;
        Suspects uncaught = rivals;
        const auto caught = static_cast<int>(std::erase_if(
            uncaught, [&](const Fault* rival) { return is_wrong(*rival, question); }));
        // Choosy while many are left, since a game that catches many will soon come.
        if (caught > std::ssize(rivals) / 24 && take(question, fault, games)) rivals = uncaught;
    }
    return games;
}

Games Examiner::biting(const Fault& fault) {
    Games games;
    const auto search = [&](auto suits) {
        const std::size_t count = games.size() + biting_games;
        for (int number = 0; number < middling && games.size() < count; ++number) {
            const Question& question = pool_[number];
            if (question.ends_in_bite && suits(question) && !is_wrong(fault, question)) {
                take(question, fault, games);
            }
        }
    };
    search([](const Question& question) { return question.near_failure; });
    if (is_conditional(fault)) {
        // It is wrong just where the condition holds in the last second.
        const Fault marker{.model = {faults::Defect::crashes_at_end, 0, fault.model.when}};
        search([&](const Question& question) { return is_wrong(marker, question); });
    }
    return games;
}

Games Examiner::bounding(const Fault& fault) {
    Games games;
    if (!is_conditional(fault)) return games;
    const Fault always{.model = {fault.model.defect, fault.model.amount}};
    for (int number = 0; number < middling && std::ssize(games) < games_beyond_condition;
         ++number) {
        const Question& question = pool_[number];
        if (is_wrong(always, question) && !is_wrong(fault, question)) take(question, fault, games);
    }
    const std::vector<Fault> others = with_other_bounds(fault);
    Suspects neighbours;
    for (const Fault& other : others) neighbours.push_back(&other);
    tell_apart(fault, neighbours, middling, games);
    return games;
}

Games Examiner::separating(const Suspects& suspects) {
    Games games;
    tell_apart(*suspects.front(), {suspects.begin() + 1, suspects.end()}, deep, games);
    return games;
}

void Examiner::tell_apart(const Fault& fault, Suspects others, int depth, Games& games) {
    for (int number = 0; number < depth && !others.empty(); ++number) {
        const Question& question = pool_[number];
        const std::optional<int> answer = answer_with(fault, question.game);
        const auto differs = [&](const Fault* other) {
            return answer_with(*other, question.game) != answer;
        };
        if (std::ranges::any_of(others, differs) && take(question, fault, games)) {
            std::erase_if(others, differs);
        }
    }
}

// Adds the game unless it is old, or a solution with the fault would hang once too often.
bool Examiner::take(const Question& question, const Fault& fault, Games& games) {
    if (std::ranges::find(taken_, question.game) != taken_.end()) return false;
    if (hangs_with(fault, question.game)) {
        if (hangs_left_ == 0) return false;
        --hangs_left_;
    }
    taken_.push_back(question.game);
    games.push_back(question.game);
    return true;
}

}  // namespace generator::diagnosis
