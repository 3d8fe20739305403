// Looks for the input on which a solution is slowest.
//
// Each round tries every shape at a modest size, and then ever fewer of them at ever greater sizes:
// those whose cost has grown fastest. Later rounds mix the shapes, and vary the slowest so far.
#include <cmath>

#include "grader/stress/general_cases.h"

namespace grader {
namespace {

constexpr std::array<std::size_t, 4> level_bytes{24 * kib, 100 * kib, 500 * kib,
                                                 model::most_input_bytes};
constexpr std::size_t remixes = 6;

struct Contender {
    model::Recipe recipe;
    double seconds = 0;
    // What the next level would cost, if it grows as it has.
    double promise = 0;
    // It has reached its full size, or has no valid input.
    bool is_done = false;
};

struct Hunter {
    GeneralCases& cases;
    const Judge& judge;
    const SearchBounds& bounds;
    std::atomic<std::size_t>& runs;
    Stopwatch watch;
    std::mutex mutex;
    Search found;
    model::Recipe slowest;
    // The reference has been too slow for an input of this many bytes.
    std::atomic<std::size_t> unanswered_bytes = bounds.find == Find::slow ? 0 : -1;

    bool is_over() {
        const std::scoped_lock lock(mutex);
        return found.failure || watch.seconds() >= bounds.seconds;
    }

    void run(Contender& contender, Job& job) {
        auto made = cases.inputs(job).make(contender.recipe, cases.validator(job));
        contender.is_done = !made || made->text.size() < contender.recipe.most_bytes / 3;
        if (!made) return;
        StressCase test = cases.case_of(std::move(*made));
        test.has_answer = false;
        if (test.input.size() < unanswered_bytes && cases.is_within_reach(contender.recipe, job)) {
            if (StressCase answered = cases.answered(test, job); !answered.is_void) {
                test = std::move(answered);
            }
            if (!test.has_answer) unanswered_bytes = test.input.size() / 2;
        }
        Run run = judge.run(test.as_test(), job);
        ++runs;
        const double seconds = std::max(run.cpu_seconds(), 0.001);
        contender.promise =
            seconds * (contender.seconds > 0 ? std::sqrt(seconds / contender.seconds) : 1);
        contender.seconds = seconds;
        const bool fails = is_sought(bounds.find, test, run) && cases.confirm_input(test, job);
        const std::scoped_lock lock(mutex);
        ++found.tried;
        if (found.note_time(test, run)) slowest = contender.recipe;
        if (fails && !found.failure) found.failure = {std::move(test), std::move(run)};
    }

    void run_round(std::size_t round, const std::vector<const model::Shape*>& shapes) {
        model::Chance chance(cases.settings.seed, round);
        std::vector<Contender> field;
        for (std::size_t i = 0; i < shapes.size() + (round > 0 ? remixes : 0); ++i) {
            field.push_back({{.shape = i < shapes.size() ? shapes[i] : slowest.shape,
                              .seed = chance.next(),
                              .mixes = round > 0}});
        }
        for (const std::size_t bytes : level_bytes) {
            cases.pool.scan(field.size(), [&](std::size_t i, Job& job) {
                field[i].recipe.most_bytes = bytes;
                if (!is_over()) run(field[i], job);
                return Pool::Next::go_on;
            });
            std::erase_if(field, [](const Contender& each) { return each.is_done; });
            std::ranges::stable_sort(field, std::greater(), &Contender::promise);
            field.resize(std::min(field.size(), std::max<std::size_t>(field.size() / 3, 2)));
        }
    }
};

}  // namespace

Search hunt(GeneralCases& cases, const Judge& judge, const SearchBounds& bounds,
            std::atomic<std::size_t>& runs) {
    Hunter hunter{cases, judge, bounds, runs};
    Job& job = cases.pool.own_job();
    const auto shapes = shapes_of(cases.inputs(job).full_model(cases.validator(job)));
    for (std::size_t round = 0; round < bounds.count && !hunter.is_over(); ++round) {
        hunter.run_round(round, shapes);
    }
    return std::move(hunter.found);
}

}  // namespace grader
