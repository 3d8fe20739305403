#include "generator/suite/select.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <queue>

#include "generator/suite/situations.h"
#include "reference/simulate.h"

namespace generator {
namespace {

// Takes the game that adds most, again and again, so the last one taken is the least missed.
std::vector<Choice> cover_situations(const std::vector<snake::Game>& pool, std::size_t fixed,
                                     std::size_t most) {
    std::vector<Situations> situations(pool.size());
    std::transform(pool.begin(), pool.end(), situations.begin(), situations_of);
    std::vector<std::uint64_t> covered(situation_group_count);
    const auto gain_of = [&](std::size_t index) {
        int gain = 0;
        for (const SituationGroup& group : situations[index]) {
            const std::uint64_t fresh = group.bits & ~covered[group.id];
            if (fresh != 0) gain += group.worth * std::popcount(fresh);
        }
        return gain;
    };
    std::vector<Choice> chosen;
    const auto take = [&](std::size_t index) {
        chosen.push_back({index});
        for (const SituationGroup& group : situations[index]) covered[group.id] |= group.bits;
    };
    for (std::size_t index = 0; index < fixed; ++index) take(index);

    // A gain only ever falls, so a game whose fresh gain beats all the stale ones is the best.
    std::priority_queue<std::pair<int, std::size_t>> queue;
    for (std::size_t index = fixed; index < pool.size(); ++index)
        queue.emplace(gain_of(index), index);
    while (chosen.size() < most && !queue.empty()) {
        const std::size_t index = queue.top().second;
        queue.pop();
        const int gain = gain_of(index);
        if (gain == 0) continue;
        if (queue.empty() || gain >= queue.top().first) {
            take(index);
        } else {
            queue.emplace(gain, index);
        }
    }
    return chosen;
}

class FaultHunt {
public:
    explicit FaultHunt(const std::vector<snake::Game>& pool) : pool_(pool) {
        for (std::size_t index = 0; index < pool.size(); ++index) {
            answers_.push_back(snake::solve(pool[index]).time);
            quickest_first_.push_back(index);
        }
        std::ranges::stable_sort(quickest_first_, {}, [&](std::size_t i) { return answers_[i]; });
    }

    // The quickest game that catches the fault, of those that `may_use` allows.
    template <typename Filter>
    std::optional<std::size_t> catcher_of(const Fault& fault, Filter may_use) const {
        for (const std::size_t index : quickest_first_) {
            if (may_use(index) && answer_with(fault, pool_[index]) != answers_[index]) return index;
        }
        return std::nullopt;
    }

private:
    const std::vector<snake::Game>& pool_;
    std::vector<int> answers_;
    std::vector<std::size_t> quickest_first_;
};

}  // namespace

std::vector<Choice> select_games(const std::vector<snake::Game>& pool, std::size_t fixed,
                                 std::size_t most) {
    fixed = std::min(fixed, most);
    std::vector<Choice> chosen = cover_situations(pool, fixed, most);
    std::vector<char> is_chosen(pool.size());
    for (const Choice& choice : chosen) is_chosen[choice.index] = 1;

    // Each fault that slips through gets a game, in place of the least missed of the others. The
    // faults that only that one caught are then looked at again.
    const FaultHunt hunt(pool);
    const std::vector<Fault>& faults = fault_catalogue();
    std::vector<std::optional<std::size_t>> catchers(faults.size());
    std::vector<bool> hopeless(faults.size());
    std::size_t replaceable_end = chosen.size();
    for (std::size_t f = 0; f < faults.size(); ++f) {
        std::optional<std::size_t>& catcher = catchers[f];
        if (hopeless[f] || (catcher && is_chosen[*catcher] != 0)) continue;
        catcher = hunt.catcher_of(faults[f], [&](std::size_t i) { return is_chosen[i] != 0; });
        if (catcher) continue;
        if (chosen.size() == most && replaceable_end == fixed) break;
        catcher = hunt.catcher_of(faults[f], [](std::size_t) { return true; });
        hopeless[f] = !catcher;
        if (!catcher) continue;

        is_chosen[*catcher] = 1;
        chosen.push_back({*catcher, &faults[f]});
        if (chosen.size() > most) {
            is_chosen[chosen[--replaceable_end].index] = 0;
            chosen.erase(chosen.begin() + replaceable_end);
            f = -1;
        }
    }
    return chosen;
}

}  // namespace generator
