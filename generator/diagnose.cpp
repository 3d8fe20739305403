// Rules out faults until none is left, or the first has passed every test.
#include "generator/diagnose.h"

#include <algorithm>

#include "generator/diagnose/examiner.h"
#include "reference/simulate.h"

namespace generator {
namespace {

using diagnosis::Examiner;
using diagnosis::Games;
using diagnosis::Suspects;

// A wrong suspect seldom survives the first few games that expose it.
constexpr int first_exposing_games = 3;
constexpr int more_exposing_games = 20;
// No new suspect is examined after this many.
constexpr int most_games = 120;
constexpr std::size_t most_named = 3;

// The least evidence for a name. More is needed if some of the games could not be run.
constexpr int fewest_numbers = 10;
constexpr int fewest_wrong_answers = 3;
constexpr int fewest_wrong_answers_in_haste = 10;

bool is_long(const snake::Game& game) {
    return snake::solve(game).time > diagnosis::short_game;
}

class Inquiry {
public:
    Inquiry(std::span<const snake::Game> failing, const Answers& ask, std::span<const Fault> known)
        : ask_(ask), examiner_(failing, known) {
        for (const Fault& fault : known) suspects_.push_back(&fault);
        compare(failing);
        if (wrong_answers_ == 0) suspects_.clear();
    }

    Diagnosis conclude() {
        while (!suspects_.empty() && !out_of_time_ && compared_ < most_games) {
            // A program that never answers is found out at the least cost in hangs.
            Games games = numbers_ == 0 ? examiner_.answerable(suspects_) : Games{};
            if (games.empty() && suspects_.size() > 1) games = examiner_.splitting(suspects_);
            if (!games.empty()) {
                compare(games);
            } else if (examine(*suspects_.front())) {
                return {worth_naming(), compared_};
            }
        }
        return {{}, compared_};
    }

private:
    // Drops the suspects that answer otherwise than the solution.
    void compare(std::span<const snake::Game> games) {
        if (games.empty() || out_of_time_) return;
        const std::vector<std::optional<int>> answers = ask_(games);
        out_of_time_ = answers.size() < games.size();
        for (std::size_t i = 0; i < std::min(games.size(), answers.size()); ++i) {
            std::erase_if(suspects_, [&](const Fault* fault) {
                return answer_with(*fault, games[i]) != answers[i];
            });
            ++compared_;
            if (answers[i]) ++numbers_;
            if (answers[i] == snake::solve(games[i]).time) continue;
            ++wrong_answers_;
            if (answers[i] || !is_long(games[i])) may_be_only_slow_ = false;
        }
    }

    // Whether the fault is still the first suspect after games that could each rule it out.
    bool examine(const Fault& fault) {
        const auto survives = [&](const Games& games) {
            compare(games);
            return !suspects_.empty() && suspects_.front() == &fault;
        };
        const auto survives_in_time = [&](const Games& games) {
            return survives(games) && !out_of_time_;
        };
        Games opening = examiner_.exposing(fault, first_exposing_games);
        if (may_be_only_slow_) std::erase_if(opening, is_long);
        if (!survives_in_time(opening)) return false;
        if (may_be_only_slow_) {
            // A fault that shows only as silence on long games cannot be told from slowness.
            suspects_.erase(suspects_.begin());
            return false;
        }
        return survives_in_time(examiner_.bounding(fault)) &&
               survives_in_time(examiner_.biting(fault)) &&
               survives_in_time(examiner_.clearing(fault)) &&
               survives_in_time(examiner_.separating(suspects_)) &&
               survives(examiner_.exposing(fault, more_exposing_games));
    }

    // One of each family. The catalogue has the plain and the common ones first.
    Suspects worth_naming() const {
        const int needed = out_of_time_ ? fewest_wrong_answers_in_haste : fewest_wrong_answers;
        if (wrong_answers_ < needed || numbers_ < fewest_numbers) return {};
        Suspects named;
        for (const Fault* fault : suspects_) {
            if (std::ranges::find(named, fault->family, &Fault::family) == named.end()) {
                named.push_back(fault);
            }
        }
        if (named.size() > most_named) named.clear();
        return named;
    }

    const Answers& ask_;
    Examiner examiner_;
    Suspects suspects_;
    bool out_of_time_ = false;
    int compared_ = 0;
    int numbers_ = 0;
    int wrong_answers_ = 0;
    bool may_be_only_slow_ = true;
};

}  // namespace

Diagnosis diagnose(std::span<const snake::Game> failing, const Answers& ask,
                   std::span<const Fault> known) {
    return Inquiry(failing, ask, known).conclude();
}

}  // namespace generator
