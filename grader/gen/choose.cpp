#include "grader/gen/choose.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace grader {
namespace {

// What a rare path is worth, and what all paths together are at most.
constexpr double path_worth = 12;
constexpr double all_paths_worth = 1500;

// Each trait, with the cases that have it.
using Holders = std::vector<std::pair<Trait, std::vector<std::size_t>>>;

Holders holders_of(const std::vector<Choosable>& all) {
    std::map<Trait, std::vector<std::size_t>> by_trait;
    std::map<int, std::vector<std::size_t>> by_path;
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (const Trait& trait : all[i].traits) by_trait[trait].push_back(i);
        for (const int path : all[i].paths) by_path[path].push_back(i);
    }
    Holders holders(by_trait.begin(), by_trait.end());
    std::set<std::vector<std::size_t>> sets;
    for (const auto& [path, cases] : by_path) sets.insert(cases);
    for (const std::vector<std::size_t>& cases : sets) {
        const double rarity = 1 - std::sqrt(static_cast<double>(cases.size()) / all.size());
        holders.push_back({{"a rare path through a solution",
                            rarity * std::min(path_worth, all_paths_worth / sets.size()), true},
                           cases});
    }
    return holders;
}

}  // namespace

std::map<std::size_t, std::string> choose_cases(const std::vector<Choosable>& all, Room room) {
    const Holders holders = holders_of(all);
    std::vector<std::vector<std::size_t>> traits(all.size());
    std::vector<int> times(holders.size());
    for (std::size_t trait = 0; trait < holders.size(); ++trait) {
        for (const std::size_t i : holders[trait].second) {
            traits[i].push_back(trait);
            times[trait] += all[i].exists ? 1 : 0;
        }
    }
    std::map<std::size_t, std::string> chosen;
    const auto worth_of = [&](std::size_t trait) {
        const Trait& own = holders[trait].first;
        if (chosen.size() >= room.plain_cases && (times[trait] > 0 || own.worth < path_worth)) {
            return 0.0;
        }
        return times[trait] == 0 || own.repeats ? own.worth / std::pow(1 + times[trait], 1.5) : 0;
    };
    while (chosen.size() < room.cases) {
        std::vector<double> worths(holders.size());
        for (std::size_t trait = 0; trait < holders.size(); ++trait) {
            worths[trait] = worth_of(trait);
        }
        std::size_t best = all.size();
        double most = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].exists || all[i].is_ruled_out || chosen.contains(i) ||
                all[i].bytes > room.bytes) {
                continue;
            }
            double gain = 0;
            for (const std::size_t trait : traits[i]) gain += worths[trait];
            gain /= 1 + static_cast<double>(all[i].bytes) / room.bytes;
            if (gain <= most) continue;
            best = i;
            most = gain;
        }
        if (best == all.size()) break;
        chosen[best] = holders[std::ranges::max(traits[best], {}, [&](std::size_t trait) {
                           return worths[trait];
                       })].first.purpose;
        room.bytes -= all[best].bytes;
        for (const std::size_t trait : traits[best]) ++times[trait];
    }
    return chosen;
}

}  // namespace grader
