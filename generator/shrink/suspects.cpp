// Guesses which untried game will fail.
#include "generator/shrink/suspects.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "reference/read.h"

namespace generator::shrinking {

using snake::Game;

namespace {

// The suite values an ending far above the rest because it has few of them. Here they are plenty.
constexpr int most_worth = 500;
// Against a situation that is merely new. Halved for each further pass.
constexpr int weight_of_suspect = 16;
// A smaller board alone is little gain.
constexpr int discount_for_same_lines = 8;

}  // namespace

Candidates candidates_from(Games games) {
    std::erase_if(games, [](const Game& game) { return !snake::is_valid(game); });
    std::ranges::sort(games, {}, [](const Game& game) {
        return std::tuple_cat(std::tuple(lines_of(game)),
                              std::tie(game.size, game.turns, game.apples));
    });
    games.erase(std::unique(games.begin(), games.end()), games.end());
    Candidates candidates;
    for (Game& game : games) {
        Situations situations = situations_of(game);
        candidates.push_back({std::move(game), std::move(situations)});
    }
    return candidates;
}

void Suspects::note_pass(const Situations& situations, Groups& groups) {
    for (const SituationGroup& group : situations) {
        std::uint64_t carried = group.bits;
        for (std::uint64_t& passed : groups[group.id].passed) {
            const std::uint64_t already = passed & carried;
            passed |= carried;
            carried = already;
        }
    }
}

void Suspects::catch_up() {
    for (; trials_noted_ < gate_.trials().size(); ++trials_noted_) {
        const Trial& trial = gate_.trials()[trials_noted_];
        const Situations situations = situations_of(trial.game);
        if (!trial.failed) {
            note_pass(situations, groups_);
            continue;
        }
        std::vector<std::uint64_t> bits(groups_.size());
        for (const SituationGroup& group : situations) bits[group.id] = group.bits;
        for (std::size_t id = 0; id < bits.size(); ++id) groups_[id].in_every_failure &= bits[id];
    }
}

std::int64_t Suspects::promise(const Candidate& candidate, const Groups& groups) const {
    const int lines_saved = lines_of(gate_.best()) - lines_of(candidate.game);
    if (lines_saved < 0 || (lines_saved == 0 && candidate.game.size > gate_.best().size)) return 0;
    std::int64_t sum = 0;
    for (const SituationGroup& situation : candidate.situations) {
        const Group& group = groups[situation.id];
        const auto add = [&](std::uint64_t bits, std::int64_t weight) {
            if (bits == 0) return;
            sum += weight * std::min(situation.worth, most_worth) * std::popcount(bits);
        };
        add(situation.bits & ~group.passed[0], 1);
        const std::uint64_t suspect = situation.bits & group.in_every_failure;
        if (suspect == 0) continue;
        int weight = weight_of_suspect;
        for (const std::uint64_t passed : group.passed) {
            add(suspect & ~passed, weight);
            weight /= 2;
        }
    }
    // A shorter game with nothing new still gets its turn, after all others.
    return lines_saved == 0 ? sum / discount_for_same_lines : sum * (lines_saved + 1) + 1;
}

// Each game is chosen as if those before it had passed. Promise only ever falls, so the figure in
// the queue is an upper bound, and only the top needs working out again.
std::vector<Suspects::Entry> Suspects::take_batch(Queue& queue) const {
    Groups hoped = groups_;
    std::vector<Entry> batch;
    while (batch.size() < batch_size && !queue.empty()) {
        Entry entry = queue.top();
        queue.pop();
        const std::int64_t now = promise(*entry.candidate, hoped);
        if (now < entry.promise - entry.promise / 4) {
            entry.promise = now;
            if (now > 0) queue.push(entry);
        } else if (gate_.admits(entry.candidate->game)) {
            note_pass(entry.candidate->situations, hoped);
            batch.push_back(entry);
        }
    }
    return batch;
}

void Suspects::search(std::initializer_list<const Candidates*> lists, int patience) {
    catch_up();
    Queue queue;
    int order = 0;
    for (const Candidates* list : lists) {
        for (const Candidate& candidate : *list) {
            const Entry entry{promise(candidate, groups_), ++order, &candidate};
            if (entry.promise > 0) queue.push(entry);
        }
    }
    for (int left = patience; left > 0 && !queue.empty() && !gate_.is_closed();) {
        const std::vector<Entry> batch = take_batch(queue);
        Games games;
        for (const Entry& entry : batch) games.push_back(entry.candidate->game);
        const int lines = lines_of(gate_.best());
        left -= static_cast<int>(games.size());
        if (gate_.offer(games)) {
            // Those after the failure were not run.
            for (const Entry& entry : batch) queue.push(entry);
            if (lines_of(gate_.best()) < lines) left = patience;
        }
        catch_up();
    }
}

}  // namespace generator::shrinking
