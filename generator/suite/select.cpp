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
    for (std::size_t index = fixed; index < pool.size(); ++index) {
        queue.emplace(gain_of(index), index);
    }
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

// Finds the games of the pool that catch the catalogue's faults.
class FaultHunt {
public:
    explicit FaultHunt(const std::vector<snake::Game>& pool) : pool_(pool) {
        for (std::size_t index = 0; index < pool.size(); ++index) {
            answers_.push_back(snake::solve(pool[index]).time);
            quickest_first_.push_back(index);
        }
        std::ranges::stable_sort(quickest_first_, {}, [&](std::size_t i) { return answers_[i]; });
    }

    // A game for the first fault that the pool catches and the chosen games do not.
    std::optional<Choice> next_patch(const std::vector<Choice>& chosen) {
        std::vector<bool> is_chosen(pool_.size());
        for (const Choice& choice : chosen) is_chosen[choice.index] = true;
        for (std::size_t f = 0; f < faults_.size(); ++f) {
            std::optional<std::size_t>& catcher = catchers_[f];
            if (hopeless_[f] || (catcher && is_chosen[*catcher])) continue;
            catcher = catcher_of(faults_[f], [&](std::size_t i) { return is_chosen[i]; });
            if (catcher) continue;
            catcher = catcher_of(faults_[f], [](std::size_t) { return true; });
            if (catcher) return Choice{*catcher, &faults_[f]};
            hopeless_[f] = true;
        }
        return std::nullopt;
    }

private:
    // The quickest game that catches the fault, of those that `may_use` allows.
    template <typename Filter>
    std::optional<std::size_t> catcher_of(const Fault& fault, Filter may_use) const {
        for (const std::size_t index : quickest_first_) {
            if (may_use(index) && answer_with(fault, pool_[index]) != answers_[index]) return index;
        }
        return std::nullopt;
    }

    const std::vector<snake::Game>& pool_;
    const std::vector<Fault>& faults_ = fault_catalogue();
    std::vector<int> answers_;
    std::vector<std::size_t> quickest_first_;
    // For each fault, the game that last caught it, and whether none in the pool does.
    std::vector<std::optional<std::size_t>> catchers_ =
        std::vector<std::optional<std::size_t>>(faults_.size());
    std::vector<bool> hopeless_ = std::vector<bool>(faults_.size());
};

}  // namespace

std::vector<Choice> select_games(const std::vector<snake::Game>& pool, std::size_t fixed,
                                 std::size_t most) {
    fixed = std::min(fixed, most);
    std::vector<Choice> chosen = cover_situations(pool, fixed, most);

    // Each fault that slips through gets a game, in place of the least missed of the others.
    FaultHunt hunt(pool);
    std::size_t replaceable_end = chosen.size();
    while (chosen.size() < most || replaceable_end > fixed) {
        const std::optional<Choice> patch = hunt.next_patch(chosen);
        if (!patch) break;
        if (chosen.size() == most) chosen.erase(chosen.begin() + --replaceable_end);
        chosen.push_back(*patch);
    }
    return chosen;
}

}  // namespace generator
