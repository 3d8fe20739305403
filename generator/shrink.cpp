// Runs the passes in the order that gets a small game soonest, since time may run out at any point.
#include "generator/shrink.h"

#include <algorithm>
#include <utility>

#include "generator/shrink/edits.h"
#include "generator/shrink/gate.h"
#include "generator/shrink/stand_in.h"
#include "generator/shrink/suspects.h"

namespace generator {
namespace shrinking {
namespace {

using snake::Game;

constexpr int most_tries = 2500;
// Once no pass saves a line, all that is left is to make the numbers smaller.
constexpr int most_tries_at_the_end = 400;

// The tries in a row that save no line, after which a search gives up.
constexpr int glance = 16;
constexpr int short_search = 32;
constexpr int long_search = 120;

// A game this short is quick to finish, so it skips the passes that only save tries.
constexpr int few_lines = 8;

// The small games that are stretched. Theirs is the smallest board with an inside.
constexpr int size_to_stretch = 3;
constexpr int most_lines_to_stretch = 6;

const Candidates& small_candidates() {
    static const Candidates candidates = candidates_from(small_games());
    return candidates;
}

// Other ways to bring about what the game ends with: its own last stretch, and small games
// stretched to its board.
Games remakes_of(const Original& original) {
    const int lines = lines_of(original.game);
    Games games = restaged(original, static_cast<int>(original.moves.size()), lines);
    if (original.game.size <= largest_small_size) return games;
    for (const Candidate& small : small_candidates()) {
        if (lines_of(small.game) >= lines || lines_of(small.game) > most_lines_to_stretch) break;
        if (small.game.size != size_to_stretch) continue;
        if (auto game = enlarged(small.game, original.game.size)) games.push_back(std::move(*game));
    }
    return games;
}

class Shrinker {
public:
    Shrinker(const Game& failing, const Subject& subject)
        : subject_(subject), gate_(failing, subject, most_tries) {}

    Shrunk run() {
        suspects_.search({&small_candidates()}, glance);
        gate_.offer(trimmed(Original(gate_.best())));
        if (is_far_off()) follow_known_faults(subject_, gate_);
        if (is_far_off()) search_at_printed_second();
        if (is_far_off()) search(remakes_of(Original(gate_.best())), short_search);

        int searched_at = lines() + 1;
        while (!gate_.is_closed()) {
            const int before = lines();
            cut_lines();
            if (lines() < searched_at && !gate_.is_closed()) {
                searched_at = lines();
                search_at_length();
                if (is_far_off()) sweep(cut_meals, 1, gate_);
            }
            if (lines() == before && !lower_numbers()) break;
        }
        return {gate_.best(), gate_.tries(), gate_.cut_short()};
    }

private:
    int lines() const { return lines_of(gate_.best()); }
    bool is_far_off() const { return lines() > few_lines && !gate_.is_closed(); }

    void search(Games games, int patience) {
        std::erase_if(games, [&](const Game& game) {
            return std::pair(lines_of(game), game.size) >= std::pair(lines(), gate_.best().size);
        });
        const Candidates candidates = candidates_from(std::move(games));
        suspects_.search({&small_candidates(), &candidates}, patience);
    }

    // A solution that stops too soon went wrong in that second, or just before.
    void search_at_printed_second() {
        const Original first(gate_.trials().front().game);
        const int second = subject_.printed.value_or(0);
        if (second < 1 || second >= std::ssize(first.moves)) return;
        search(restaged(first, second, lines()), short_search);
    }

    void search_at_length() {
        const Original best(gate_.best());
        Games games = remakes_of(best);
        // A full list that no cut could shorten is part of the fault.
        for (Game& game : games) fill_lists_like(best, game);
        search(std::move(games), long_search);
    }

    bool sweep_all(std::initializer_list<const Edit*> edits, int lines_saved) {
        bool changed = false;
        for (const Edit* edit : edits) changed |= sweep(*edit, lines_saved, gate_);
        return changed;
    }

    void cut_lines() {
        gate_.offer(trimmed(Original(gate_.best())));
        sweep_all({&cut_ending, &drop_apples, &bypass_legs, &cut_legs, &shorten_legs, &drop_turns},
                  1);
    }

    bool lower_numbers() {
        gate_.allow_only(most_tries_at_the_end);
        return sweep_all(
            {&tidy, &remove_bands, &lower_size, &shorten_legs, &lower_times, &lower_apples}, 0);
    }

    const Subject& subject_;
    Gate gate_;
    Suspects suspects_{gate_};
};

}  // namespace
}  // namespace shrinking

Shrunk shrink(const snake::Game& failing, const Subject& subject) {
    return shrinking::Shrinker(failing, subject).run();
}

}  // namespace generator
