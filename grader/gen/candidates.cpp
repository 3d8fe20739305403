#include "grader/gen/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "grader/gen/choose.h"
#include "grader/os/text.h"
#include "grader/store/gen_runs.h"
#include "grader/stress/stress_solutions.h"

namespace grader {
namespace {

// These are shared among the subtasks.
constexpr std::size_t most_suite_bytes = 48 * mib;
constexpr std::size_t small_candidates = 3000;
constexpr double small_seconds = 20;
constexpr double large_seconds = 30;
constexpr double hunt_seconds = 12;

// A larger case is not traced, and counts as large.
constexpr std::size_t most_traced_bytes = 20 * kib;

// What a trait is worth to the choice. Only their order and rough ratios matter.
namespace worth {
constexpr double fails_submission = 1000;
constexpr double size_bound = 80;
constexpr double slowest = 70;
// Of the first shape at full size. The later ones are worth less and less.
constexpr double made_shape = 60;
constexpr double seen_shape = 45;
constexpr double kind_of_answer = 40;
constexpr double threshold = 40;
constexpr double value_bound = 30;
constexpr double mix_of_shapes = 30;
// More of what some case has already.
constexpr double more_large = 11;
constexpr double more_small = 5;
}  // namespace worth

Trait repeating(std::string purpose, double worth) {
    return {.purpose = std::move(purpose), .worth = worth, .repeats = true};
}

struct Candidate {
    StressCase test;
    bool is_agreed = false;
};

// Chooses the cases of one subtask.
class Chooser {
public:
    Chooser(const std::shared_ptr<GeneralCases>& cases, Tracers& tracers, double share,
            Progress& progress, Suite& suite)
        : source_(general_source(cases)),
          cases_(*cases),
          tracers_(tracers),
          share_(share),
          progress_(progress),
          suite_(suite) {}

    void gather() {
        progress_.begin("Reading the cases");
        std::vector<const TestCase*> existing;
        for (const TestCase& test : cases_.problem.cases) {
            if (cases_.is_in_group(test)) existing.push_back(&test);
        }
        in_turn(existing.size(), HUGE_VAL, [&](std::size_t i, Job& job) {
            return described({{load(existing[i]->input), load(existing[i]->answer),
                               "test " + existing[i]->name, false, existing[i]}},
                             job, true);
        });
        existing_ = all_.size();
        progress_.begin("Making small inputs", small_candidates * share_);
        in_turn(small_candidates * share_, small_seconds, [&](std::size_t i, Job& job) {
            return i % 4 == 1
                       ? made(middling(i), job)
                       : answered({cases_.new_input(model::Inputs::first_small_only + i, job)},
                                  job);
        });
        const std::vector<model::Limit> limits = unreached_limits(model_, model::Reached(model_));
        progress_.begin("Making large inputs", limits.size() + 3 * shapes_.size());
        in_turn(limits.size(), large_seconds, [&](std::size_t i, Job& job) {
            return made(cases_.inputs(job).make(limits[i], cases_.validator(job)), job);
        });
        in_turn(3 * shapes_.size(), large_seconds, [&](std::size_t i, Job& job) {
            const bool is_mixed = i >= shapes_.size();
            if (is_mixed && held_bytes_ > 2 * most_suite_bytes * share_) return Described();
            return made({.shape = shapes_[i % shapes_.size()],
                         .seed = cases_.settings.seed + i,
                         .mixes = is_mixed},
                        job);
        });
    }

    void hunt_for(const fs::path& path) {
        progress_.begin("Looking for slow inputs");
        const Judge judge(cases_.toolbox, cases_.toolbox.build(Role::solution, path));
        Search found = source_.hunt(judge, {2, hunt_seconds * share_ / 2, 1, Find::slow},
                                    progress_.settled_cases);
        StressCase test = found.failure ? found.failure->test : found.slowest;
        // The times of a quick solution are mostly noise.
        if (!found.failure && found.slowest_seconds < 0.02) return;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            const bool may_be_as_slow = marks_[i].exists && 2 * marks_[i].bytes > test.input.size();
            if (may_be_as_slow && judge.run_cold(all_[i].test.as_test(), job_).cpu_seconds() >
                                      0.6 * found.slowest_seconds) {
                return;
            }
        }
        add_for({"the slowest input found for " + name_of(path), worth::slowest}, std::move(test),
                "slowest");
    }

    // Chooses again and again, until the accepted solutions agree on all that is chosen.
    void choose(std::size_t count) {
        const Room room{count, count - std::min(count, existing_),
                        static_cast<std::size_t>(most_suite_bytes * share_)};
        for (int round = 0; round < 6; ++round) {
            chosen_ = choose_cases(marks_, room);
            std::vector<std::size_t> open;
            for (const auto& [i, purpose] : chosen_) {
                if (!all_[i].is_agreed) open.push_back(i);
            }
            if (open.empty()) return;
            progress_.begin("Running the accepted solutions", open.size());
            cases_.pool.for_each(open.size(), [&](std::size_t i, Job& job) {
                all_[open[i]].is_agreed = run_accepted(all_[open[i]].test, job);
                marks_[open[i]].is_ruled_out = !all_[open[i]].is_agreed;
                ++progress_.settled_cases;
            });
        }
        std::erase_if(chosen_, [&](const auto& each) { return !all_[each.first].is_agreed; });
    }

    // Makes sure of a case that the submission fails.
    void aim_at(const Submission& submission) {
        Result result{submission.path};
        const Build build = cases_.toolbox.build_solution(result);
        if (!build.program) return;
        progress_.begin("Trying the failing submissions");
        const bool must_be_slow = submission.must_time_out();
        const Trait trait{"fails " + submission.name, worth::fails_submission};
        const Judge judge(cases_.toolbox, build);
        for (const std::size_t i : by_size(true, must_be_slow)) {
            if (!is_sought(must_be_slow ? Find::slow : Find::any, all_[i].test,
                           judge.run_cold(all_[i].test.as_test(), job_))) {
                continue;
            }
            marks_[i].traits.push_back(trait);
            return;
        }
        std::optional<Counterexample> found;
        Progress unseen;
        stress_solutions(cases_.toolbox, {submission.path}, source_,
                         {.seconds = 8, .find = must_be_slow ? Find::slow : Find::any}, unseen,
                         [&](StressResult own) { found = std::move(own.counterexample); });
        if (found && add_for(trait, found->test, "against-" + submission.path.stem().native())) {
            return;
        }
        suite_.findings.push_back(as_warning(make_finding(not_checked_code, {submission.path},
                                                          "no input was found that it fails",
                                                          "Write a case for it by hand.")));
    }

    // From small to large.
    std::vector<NewCase> take() {
        std::vector<NewCase> taken;
        model::Reached reached = cases_.reached_by_given(job_);
        for (const std::size_t i : by_size(false, false)) {
            const StressCase& test = all_[i].test;
            if (const auto data = read(model_, test.input)) reached.add(model_, *data);
            const std::string& purpose = chosen_.at(i);
            taken.push_back({test.name, test.input, test.answer,
                             test.origin.starts_with(purpose) ? test.origin
                             : test.origin.empty()            ? purpose
                                                              : purpose + "; " + test.origin});
        }
        Words lacking;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            for (const Trait& trait : marks_[i].traits) {
                if (trait.worth == worth::fails_submission && !marks_[i].exists &&
                    !chosen_.contains(i)) {
                    lacking.push_back("one that " + trait.purpose);
                }
            }
        }
        for (const model::Limit& limit : unreached_limits(model_, reached)) {
            lacking.push_back(cases_.inputs(job_).purpose_of(limit));
        }
        for (const model::Shape* shape : unreached_shapes(model_, reached)) {
            lacking.push_back(std::string(shape->phrase) + " at full size");
        }
        if (!lacking.empty()) {
            suite_.findings.push_back(as_warning(make_finding(
                not_checked_code, {cases_.settings.out}, "the cases lack " + joined(lacking, "; "),
                "Raise --count, or write a generator for it.")));
        }
        return taken;
    }

    // Of the accepted solutions, on the cases that exist and those that are chosen.
    double run_for_slowest_seconds() {
        const std::vector<fs::path>& accepted = cases_.settings.accepted;
        cases_.pool.for_each(existing_ * accepted.size(), [&](std::size_t i, Job& job) {
            run_timed(accepted[i % accepted.size()], all_[i / accepted.size()].test, job);
        });
        return slowest_seconds_;
    }

private:
    using Described = std::optional<std::pair<Candidate, Choosable>>;

    std::string name_of(const fs::path& path) const {
        return cases_.problem.submission_at(path)->name;
    }

    // The indices of the chosen cases, and perhaps of those that exist.
    std::vector<std::size_t> by_size(bool with_existing, bool largest_first) const {
        std::vector<std::size_t> order;
        for (std::size_t i = 0; i < all_.size(); ++i) {
            if (chosen_.contains(i) || (with_existing && marks_[i].exists)) order.push_back(i);
        }
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t i) { return all_[i].test.input.size(); });
        if (largest_first) std::ranges::reverse(order);
        return order;
    }

    // Sizes at which an input holds many situations, and yet its answer can be of any kind.
    model::Recipe middling(std::size_t number) const {
        model::Chance chance(cases_.settings.seed, number);
        const std::size_t stride = chance.one_in(2) ? 1 : 5;
        return {chance.one_in(2) ? shapes_[0] : chance.among(shapes_),
                model::Number{10} << chance.below(7),
                model::power_of(4, 1 + chance.below(8) * stride),
                chance.next(),
                chance.one_in(2),
                true};
    }

    // Adds what `make` gives for each number, in their order, for at most that long.
    void in_turn(std::size_t count, double seconds,
                 const std::function<Described(std::size_t, Job&)>& make) {
        const Stopwatch watch;
        std::vector<Described> all(count);
        cases_.pool.scan(count, [&](std::size_t i, Job& job) {
            all[i] = make(i, job);
            ++progress_.settled_cases;
            return watch.seconds() < seconds * share_ ? Pool::Next::go_on : Pool::Next::stop;
        });
        for (Described& each : all) add(std::move(each));
    }

    // Gives its index, which is that of its twin if it has one.
    std::optional<std::size_t> add(Described described) {
        if (!described) return std::nullopt;
        const auto [known, is_new] =
            indices_.emplace(std::hash<std::string>()(described->first.test.input), all_.size());
        if (is_new) {
            all_.push_back(std::move(described->first));
            marks_.push_back(std::move(described->second));
        } else {
            for (const Trait& trait : described->second.traits) {
                std::vector<Trait>& traits = marks_[known->second].traits;
                if (std::ranges::count(traits, trait) == 0) traits.push_back(trait);
            }
        }
        return known->second;
    }

    bool add_for(const Trait& trait, StressCase test, const std::string& name) {
        test.has_answer = true;
        test.name = name;
        const auto index = add(answered({std::move(test)}, job_));
        if (index) marks_[*index].traits.push_back(trait);
        return index.has_value();
    }

    Described made(const model::Recipe& recipe, Job& job) {
        return made(cases_.inputs(job).make(recipe, cases_.validator(job)), job);
    }

    Described made(std::optional<model::NewInput> input, Job& job) {
        if (!input) return std::nullopt;
        const model::Recipe recipe = *input->recipe;
        Described own = answered({cases_.case_of(std::move(*input))}, job);
        if (!own || recipe.pin.field != model::none) return own;
        // The shapes are listed from the most telling down.
        const double rank = std::ranges::find(shapes_, recipe.shape) - shapes_.begin();
        const std::string phrase(recipe.shape->phrase);
        if (recipe.varies_sizes) {
            own->second.traits.push_back({phrase, worth::more_small});
        } else if (recipe.mixes) {
            own->second.traits.push_back(
                repeating("a mix of shapes at full size", worth::mix_of_shapes));
        } else {
            const bool may_exist = existing_ > 0 && rank > 0;
            own->second.traits.push_back(
                {phrase, (may_exist ? worth::more_large : worth::made_shape) / (1 + rank / 5)});
        }
        return own;
    }

    Described answered(Candidate candidate, Job& job) {
        if (candidate.test.input.empty()) return std::nullopt;
        if (const auto fault = cases_.reference->run_for_answer(
                candidate.test, job, true, cases_.problem.limits.cpu_seconds)) {
            report(cases_.reference->path(), "fails: " + gist_of(*fault), candidate.test);
            return std::nullopt;
        }
        return described(std::move(candidate), job, false);
    }

    Described described(Candidate candidate, Job& job, bool exists) {
        const StressCase& test = candidate.test;
        Choosable marks{.bytes = test.input.size() + test.answer.size(), .exists = exists};
        held_bytes_ += marks.bytes;
        const bool is_small = test.input.size() <= most_traced_bytes;
        if (is_small) marks.paths = tracers_.run_for_paths(test.input, *test.like, job);
        if (test.is_at_threshold) marks.traits.push_back(repeating(test.origin, worth::threshold));
        const std::set<std::string> kinds = kinds_of_answer(test.answer, reference_source_);
        for (const std::string& kind : kinds.size() < 10 ? kinds : std::set<std::string>()) {
            const std::string purpose = "an answer that is " + kind;
            marks.traits.push_back(repeating(purpose, worth::kind_of_answer));
            // The same answer may have other causes in a larger input.
            if (kinds.size() > 1) continue;
            const std::size_t scale =
                is_small ? std::bit_floor(test.input.size()) : most_traced_bytes;
            marks.traits.push_back(
                repeating(fmt::format("{}, to an input of {} bytes or more", purpose, scale),
                          is_small ? worth::more_small : worth::more_large));
        }
        if (const auto data = read(model_, test.input)) {
            model::Reached reached(model_);
            reached.add(model_, *data);
            const std::vector<model::Limit> lacking = unreached_limits(model_, reached, !exists);
            for (const model::Limit& limit : unreached_limits(model_, model::Reached(model_))) {
                if (std::ranges::count(lacking, limit) > 0 || data->count(limit.field) == 0) {
                    continue;
                }
                const std::string purpose = cases_.inputs(job).purpose_of(limit);
                // The first case at a bound is worth much, and each further one a little.
                marks.traits.push_back({purpose, model_.is_size(limit.field) ? worth::size_bound
                                                                             : worth::value_bound});
                marks.traits.push_back(repeating(purpose, worth::more_large));
            }
            for (const model::Shape* shape : unreached_shapes(model_, model::Reached(model_))) {
                if (reached.shapes.contains(shape)) {
                    marks.traits.push_back({std::string(shape->phrase), worth::seen_shape});
                }
            }
        }
        return std::pair(std::move(candidate), std::move(marks));
    }

    Run run_timed(const fs::path& solution, const StressCase& test, Job& job) {
        TestCase own = test.as_test();
        own.score_to_reach.reset();
        const Judge judge(cases_.toolbox, cases_.toolbox.build(Role::solution, solution));
        Run run = judge.run_cold(own, job);
        if (GenRuns* runs = cases_.settings.gen_runs) runs->keep(solution, judge, own, run);
        const std::scoped_lock lock(mutex_);
        if (!run.failed()) slowest_seconds_ = std::max(slowest_seconds_, run.cpu_seconds());
        return run;
    }

    bool run_accepted(const StressCase& test, Job& job) {
        const Problem& problem = cases_.problem;
        const double margin = problem.stated.margins_are_binding && problem.stated.seconds
                                  ? problem.stated.accepted_margin
                                  : 1;
        for (const fs::path& path : cases_.settings.accepted) {
            const Run run = run_timed(path, test, job);
            if (run.failed() || run.cpu_seconds() * margin > problem.limits.cpu_seconds) {
                report(path,
                       run.failed()
                           ? fmt::format("gets {}: {}", grader::name_of(run.outcome.verdict),
                                         gist_of(run.outcome.message))
                           : fmt::format(
                                 "takes {:.2f} s, which the time limit's margin does not allow",
                                 run.cpu_seconds()),
                       test);
                return false;
            }
        }
        return true;
    }

    // Once for each solution, with the shortest input.
    void report(const fs::path& path, const std::string& what, const StressCase& test) {
        Finding finding = make_finding(
            "accepted-disagree", {path},
            fmt::format("{}, on a valid input that is left out: {}", what,
                        test.input.size() < 100 ? on_one_line(test.input, 200) : test.origin));
        finding.input = test.input;
        const std::scoped_lock lock(mutex_);
        const auto known = std::ranges::find_if(suite_.findings, [&](const Finding& each) {
            return each.code == finding.code && each.file == path;
        });
        if (known == suite_.findings.end()) {
            suite_.findings.push_back(std::move(finding));
        } else if (test.input.size() < known->input.size()) {
            *known = std::move(finding);
        }
    }

    const CaseSource source_;
    GeneralCases& cases_;
    Tracers& tracers_;
    double share_;
    Progress& progress_;
    Suite& suite_;
    Job& job_ = cases_.pool.own_job();
    const model::Model& model_ = cases_.inputs(job_).full_model(cases_.validator(job_));
    const std::vector<const model::Shape*> shapes_ = shapes_of(model_);
    const std::string reference_source_ = source_of(cases_.reference->path());
    // These two go together.
    std::vector<Candidate> all_;
    std::vector<Choosable> marks_;
    // By the hash of the input.
    std::map<std::size_t, std::size_t> indices_;
    std::map<std::size_t, std::string> chosen_;
    // They come first.
    std::size_t existing_ = 0;
    double slowest_seconds_ = 0;
    std::atomic<std::size_t> held_bytes_ = 0;
    std::mutex mutex_;
};

}  // namespace

std::vector<NewCase> run_for_best_cases(const std::shared_ptr<GeneralCases>& cases,
                                        Tracers& tracers, const Portion& portion,
                                        Progress& progress, Suite& suite) {
    Chooser chooser(cases, tracers, portion.share, progress, suite);
    chooser.gather();
    const std::vector<fs::path>& accepted = cases->settings.accepted;
    for (std::size_t i = 0; i < accepted.size() && i < 4; ++i) chooser.hunt_for(accepted[i]);
    chooser.choose(portion.count);
    if (portion.fit_time_limit) portion.fit_time_limit(chooser.run_for_slowest_seconds());
    for (const Submission* submission : portion.to_fail) chooser.aim_at(*submission);
    if (!portion.to_fail.empty()) chooser.choose(portion.count);
    return chooser.take();
}

}  // namespace grader
