#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "generator/diagnose.h"
#include "generator/diagnose/features.h"
#include "generator/diagnose/pool.h"
#include "reference/simulate.h"

namespace generator {
namespace {

using diagnosis::Features;

constexpr std::size_t fewest_failures = 5;
constexpr std::size_t games_at_a_time = 20;
constexpr int pool_depth = 1500;

struct Played {
    snake::Game game;
    Features features;
    int right = 0;
    std::optional<int> printed;
};

// Features that every failing game has, and how many games of each kind have them.
struct Pattern {
    Features features;
    std::size_t failing = 0;
    std::size_t passing = 0;
    std::size_t all_passing = 0;
};

struct Observer {
    const Answers& ask;
    bool is_slow;
    diagnosis::Pool pool;
    std::vector<Played> played;
    std::vector<Features> pool_features;
    std::vector<bool> is_asked = std::vector<bool>(pool_depth);
    // A known fault that gives some of the wrong answers. The games that it spoils are left out.
    const Fault* partial = nullptr;

    bool fails(const Played& each) const {
        return is_slow ? !each.printed : each.printed != each.right;
    }
    bool counts(const snake::Game& game, int right) const {
        return partial == nullptr || answer_with(*partial, game) == right;
    }

    // Returns whether there was time for all.
    bool play(std::span<const snake::Game> games) {
        const std::vector<std::optional<int>> answers =
            games.empty() ? std::vector<std::optional<int>>() : ask(games);
        for (std::size_t i = 0; i < answers.size(); ++i) {
            played.push_back({games[i], diagnosis::features_of(games[i]),
                              snake::solve(games[i]).time, answers[i]});
        }
        return answers.size() == games.size();
    }

    // Those of the pool's first `depth` games that are worth the most, if anything.
    bool play_best(int depth, const std::function<std::size_t(const Features&)>& worth) {
        std::vector<std::pair<std::size_t, int>> ranked;
        for (int number = 0; number < depth; ++number) {
            if (number == std::ssize(pool_features)) {
                pool_features.push_back(diagnosis::features_of(pool[number].game));
            }
            const std::size_t own = is_asked[number] ? 0 : worth(pool_features[number]);
            if (own > 0 && counts(pool[number].game, pool[number].right)) {
                ranked.emplace_back(own, number);
            }
        }
        std::ranges::stable_sort(ranked, std::greater(),
                                 [](const auto& each) { return each.first; });
        std::vector<snake::Game> games;
        for (std::size_t i = 0; i < std::min(ranked.size(), games_at_a_time); ++i) {
            is_asked[ranked[i].second] = true;
            games.push_back(pool[ranked[i].second].game);
        }
        return play(games);
    }

    // It never answers wrongly where the solution is right, and gives the same wrong number most
    // often. A solution that is wrong throughout agrees with some fault now and then by chance.
    std::string find_partial_fault() {
        const std::size_t failures =
            std::ranges::count_if(played, [&](const Played& each) { return fails(each); });
        std::size_t best = std::max<std::size_t>(2, failures / 5);
        for (const Fault& fault : fault_catalogue()) {
            std::size_t same = 0;
            std::size_t wrong = 0;
            const bool fits = std::ranges::all_of(played, [&](const Played& each) {
                const std::optional<int> answer = answer_with(fault, each.game);
                same += answer && answer != each.right && answer == each.printed ? 1 : 0;
                wrong += answer != each.right ? 1 : 0;
                return answer == each.right || fails(each);
            });
            // The catalogue has the plain ones first, and a narrower one has to do clearly better.
            if (fits && 2 * same > wrong && same > best + (partial != nullptr ? 2 : 0) &&
                fault.model.when.measure == faults::Measure::nothing) {
                std::tie(best, partial) = std::pair(same, &fault);
            }
        }
        if (partial == nullptr) return "";
        std::erase_if(played, [&](const Played& each) { return !counts(each.game, each.right); });
        return fmt::format(
            "In part: {} of its {} wrong answers are those of a known fault. {} [{}]", best,
            failures, partial->explanation, partial->name);
    }

    Features common_to_failures() const {
        Features common = Features().set();
        for (const Played& each : played) common &= fails(each) ? each.features : common;
        return common;
    }

    Pattern pattern_of(const Features& features) const {
        Pattern pattern{features};
        for (const Played& each : played) {
            pattern.all_passing += fails(each) ? 0 : 1;
            if ((each.features & features) == features) {
                ++(fails(each) ? pattern.failing : pattern.passing);
            }
        }
        return pattern;
    }

    // The one or two features that the fewest passing games have. A second must earn its place.
    Pattern best_pattern() const {
        const Features common = common_to_failures();
        Pattern best = pattern_of({});
        for (int added = 0; added < 2 && best.passing > 0; ++added) {
            const Pattern start = best;
            for (std::size_t i = 0; i < common.size(); ++i) {
                const Pattern other =
                    common[i] ? pattern_of(Features(start.features).set(i)) : best;
                if (other.passing < best.passing && 2 * other.passing + 3 < start.passing) {
                    best = other;
                }
            }
        }
        return best;
    }

    std::string describe(const Pattern& pattern) const {
        std::string phrases;
        for (std::size_t i = 0; i < pattern.features.size(); ++i) {
            if (pattern.features[i]) {
                phrases += (phrases.empty() ? "" : ", and ") + diagnosis::phrase_of(i);
            }
        }
        if (phrases.empty() || pattern.failing < fewest_failures ||
            3 * pattern.passing > pattern.all_passing) {
            return "";
        }
        return fmt::format(
            "Observed: {}it {} only {}. That holds for all {} games that it {}, and for {} of the "
            "{} others.",
            partial != nullptr ? "apart from that, " : "",
            is_slow ? "needs over a tenth of its time" : "fails", phrases, pattern.failing,
            is_slow ? "was slow on" : "failed", pattern.passing, pattern.all_passing);
    }
};

}  // namespace

std::vector<std::string> observe(std::span<const snake::Game> failing, const Answers& ask,
                                 bool is_slow) {
    Observer observer{ask, is_slow, diagnosis::Pool(failing)};
    const auto failures = [&] { return observer.pattern_of({}).failing; };
    bool has_time = observer.play(failing);
    for (int round = 1; has_time && round <= 10 && (round <= 3 || failures() < 15); ++round) {
        has_time = observer.play_best(round * static_cast<int>(games_at_a_time),
                                      [](const Features&) { return 1; });
    }
    std::vector<std::string> paragraphs{is_slow ? "" : observer.find_partial_fault()};
    // The games most like the failures, in turn with the pattern and without it, try to refute it.
    for (int round = 0; has_time && round < 8 && failures() > 0; ++round) {
        const Features common = observer.common_to_failures();
        const Features pattern = observer.best_pattern().features;
        has_time = observer.play_best(pool_depth, [&](const Features& own) {
            return ((own & pattern) == pattern) == (round % 4 == 0) ? (own & common).count() : 0;
        });
    }
    paragraphs.push_back(observer.describe(observer.best_pattern()));
    std::erase(paragraphs, "");
    return paragraphs;
}

const std::vector<Fault>& faults_off_by_one() {
    using enum faults::Defect;
    static const std::vector<Fault> all = [] {
        constexpr std::array numeric{clock_wraps,
                                     ring_overflows,
                                     turn_time_wraps,
                                     answer_wraps,
                                     stops,
                                     stops_at_area,
                                     gives_up_at_area,
                                     last_run_to_area,
                                     last_run_cut_at_area,
                                     last_run_to_second,
                                     stops_at_last_turn,
                                     last_run_short};
        std::vector<Fault> near;
        for (const Fault& fault : fault_catalogue()) {
            const faults::Condition& when = fault.model.when;
            const bool has_amount = std::ranges::count(numeric, fault.model.defect) > 0;
            for (const int step : {-1, 1}) {
                if (!has_amount && (when.min < 5 || when.max != std::numeric_limits<int>::max())) {
                    continue;
                }
                Fault& other = near.emplace_back(fault);
                (has_amount ? other.model.amount : other.model.when.min) += step;
                other.explanation +=
                    fmt::format(" Its own number is one {}.", step < 0 ? "less" : "more");
            }
        }
        return near;
    }();
    return all;
}

}  // namespace generator
