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

// The least evidence for a name.
constexpr int fewest_wrong_answers = 3;
constexpr int fewest_numbers = 10;
// No answer to a longer game may mean only that the solution is slow.
constexpr int longest_light_game = 500;

class Inquiry {
public:
    Inquiry(std::span<const snake::Game> failing, const Answers& ask)
        : ask_(ask), examiner_(failing) {
        for (const Fault& fault : fault_catalogue()) suspects_.push_back(&fault);
        compare(failing);
        if (wrong_answers_ == 0) suspects_.clear();
    }

    Diagnosis conclude() {
        while (!suspects_.empty() && !out_of_time_ && compared_ < most_games) {
            if (suspects_.size() > 1) {
                const Games games = examiner_.splitting(suspects_);
                compare(games);
                if (!games.empty()) continue;
            }
            if (examine(*suspects_.front())) return {worth_naming(), compared_};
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
            const int right = snake::solve(games[i]).time;
            ++compared_;
            if (answers[i]) ++numbers_;
            if (answers[i] == right) continue;
            ++wrong_answers_;
            more_than_slow_ = more_than_slow_ || answers[i] || right <= longest_light_game;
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
        return survives_in_time(examiner_.exposing(fault, first_exposing_games)) &&
               survives_in_time(examiner_.bounding(fault)) &&
               survives_in_time(examiner_.clearing(fault)) &&
               survives(examiner_.exposing(fault, more_exposing_games)) &&
               survives(examiner_.separating(suspects_));
    }

    // One of each family. The catalogue has the plain and the common ones first.
    Suspects worth_naming() const {
        Suspects named;
        if (wrong_answers_ < fewest_wrong_answers || numbers_ < fewest_numbers ||
            !more_than_slow_) {
            return named;
        }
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
    bool more_than_slow_ = false;
};

}  // namespace

Diagnosis diagnose(std::span<const snake::Game> failing, const Answers& ask) {
    return Inquiry(failing, ask).conclude();
}

}  // namespace generator
