// A worker takes a solution, compiles it and runs its cases in order. When no solution is left to
// take, it helps with the cases of the others, so that even one solution uses every core.
// What a store holds is taken from it first, and a solution with nothing to run is not compiled.
#include "grader/judge/grade.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>

#include "grader/judge/case_loader.h"
#include "grader/judge/hints.h"
#include "grader/judge/shelf.h"
#include "grader/judge/workers.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/store/archive.h"

namespace grader {
namespace {

Execution run_solution(const Program& program, const TestCase& test, const Input& input,
                       Runner& runner) {
    if (test.arguments.empty()) return runner.run(program.command, input, program.limits);
    Command command = program.command;
    command.arguments.insert(command.arguments.end(), test.arguments.begin(), test.arguments.end());
    return runner.run(command, input, program.limits);
}

SourceRules rules_for(const fs::path& solution, const GradeOptions& options) {
    if (options.rules_folder.empty()) return options.rules;
    // By where it lies, and not where a link leads.
    const fs::path folder = fs::weakly_canonical(fs::absolute(solution).parent_path()) / "";
    const fs::path root = fs::canonical(options.rules_folder) / "";
    return folder.native().starts_with(root.native()) ? options.rules : SourceRules{};
}

// Notes in the submission why there is no program, so that one bad file stops no other.
Build build_for(Submission& submission, Compiler& compiler, const GradeOptions& options,
                Runner& runner) {
    try {
        Build build = compiler.build(submission.path, options.limits, runner,
                                     rules_for(submission.path, options));
        if (!build.program) submission.compile_error = build.error;
        return build;
    } catch (const std::runtime_error& error) {
        submission.judge_error = error.what();
        return {};
    }
}

// Empty if it cannot be built. Then build_for() gives the cause.
std::string key_of(const fs::path& solution, Compiler& compiler, const GradeOptions& options) {
    try {
        return compiler.identity(solution, options.limits, rules_for(solution, options));
    } catch (const std::runtime_error&) {
        return "";
    }
}

// A solution whose cases are being run.
struct Active {
    std::size_t solution = 0;
    // The indices of its cases in this shard. A position in this is one in Submission::cases.
    std::vector<std::size_t> share;
    // The positions that are to be reported. A failure may bring this forward.
    std::size_t end = 0;
    // The positions that the store lacks. Those from `next` on are still to start.
    std::vector<std::size_t> missing;
    std::size_t next = 0;
    int running = 0;
    Build build;
    std::optional<Archive::Entry> stored;

    bool has_work() const { return next < missing.size() && missing[next] < end; }
};

class Scheduler {
public:
    Scheduler(const std::vector<fs::path>& solutions, const std::vector<TestCase>& cases,
              const GradeOptions& options, Compiler& compiler, Progress& progress)
        : solutions_(solutions),
          cases_(cases),
          options_(options),
          compiler_(compiler),
          progress_(progress),
          share_(options.shard, solutions, cases.size()),
          loader_(cases),
          keys_(solutions.size()),
          submissions_(solutions.size()) {
        if (!options.archive) judge();
    }

    std::vector<Submission> grade_all() {
        // A copy waits until its original is done, and then finds the verdicts in the store.
        std::vector<std::size_t> originals;
        std::vector<std::size_t> copies;
        std::set<std::string> seen;
        for (std::size_t solution = 0; solution < solutions_.size(); ++solution) {
            throw_if_interrupted();
            const std::size_t in_share = share_.cases_of(solution).size();
            progress_.settled_cases += cases_.size() - in_share;
            if (in_share == 0) {
                ++progress_.finished_solutions;
                continue;
            }
            std::string& key = keys_[solution];
            if (options_.archive) key = key_of(solutions_[solution], compiler_, options_);
            (key.empty() || seen.insert(key).second ? originals : copies).push_back(solution);
        }
        grade_each(originals);
        grade_each(copies);
        if (options_.shard.count > 1) {
            std::erase_if(submissions_, [](const Submission& each) { return each.path.empty(); });
        }
        return std::move(submissions_);
    }

private:
    // Held throughout, except while compiling, running or using the store.
    using Lock = std::unique_lock<std::mutex>;

    void grade_each(const std::vector<std::size_t>& solutions) {
        waiting_.assign(solutions.rbegin(), solutions.rend());
        const auto useful = std::min<std::size_t>(options_.jobs, solutions.size() * cases_.size());
        run_workers(static_cast<int>(useful), [&](const std::stop_token& stop) { work(stop); });
    }

    void work(const std::stop_token& stop) {
        Runner runner;
        std::shared_ptr<Active> current;
        Lock lock(mutex_);
        while (!stop.stop_requested()) {
            throw_if_interrupted();
            if (current && current->has_work()) {
                run_next_case(*current, runner, lock);
            } else if (!waiting_.empty()) {
                current = start_next_solution(runner, lock);
            } else {
                compiled_.wait(lock, stop, [&] { return find_work() || compiling_ == 0; });
                current = find_work();
                if (!current) return;
            }
        }
    }

    // Built when it is first needed, which is never if the store has everything.
    const OutputJudge& judge() {
        const std::scoped_lock guard(judge_mutex_);
        if (!judge_) judge_.emplace(options_.checkers);
        return *judge_;
    }

    std::shared_ptr<Active> find_work() const {
        const auto found = std::find_if(active_.begin(), active_.end(),
                                        [](const auto& active) { return active->has_work(); });
        return found != active_.end() ? *found : nullptr;
    }

    std::shared_ptr<Active> start_next_solution(Runner& runner, Lock& lock) {
        auto active = std::make_shared<Active>();
        active->solution = waiting_.back();
        waiting_.pop_back();
        progress_.current_solution = active->solution;
        ++compiling_;
        lock.unlock();
        // No other job touches it until it is active.
        Submission& submission = submissions_[active->solution];
        submission.path = solutions_[active->solution];
        submission.language = compiler_.language_name(submission.path);
        recall(*active, submission);
        if (active->has_work()) compile(*active, submission, runner);
        lock.lock();
        --compiling_;
        compiled_.notify_all();

        progress_.settled_cases += active->share.size() - active->missing.size();
        active_.push_back(active);
        finish_if_done(*active);
        return active;
    }

    // Fills in what the store has, and notes what is missing.
    void recall(Active& active, Submission& submission) {
        active.share = share_.cases_of(active.solution);
        submission.is_partial = active.share.size() < cases_.size();
        if (const std::string& key = keys_[active.solution]; !key.empty()) {
            active.stored.emplace(*options_.archive, submission.path, key);
            submission.compile_error = active.stored->take_compile_error();
        }
        active.end = submission.compile_error ? 0 : active.share.size();
        submission.cases.resize(active.end);
        for (std::size_t position = 0; position < active.end; ++position) {
            std::optional<CaseResult> result;
            if (active.stored) result = active.stored->take_result(active.share[position]);
            if (result) {
                settle(active, position, std::move(*result));
            } else {
                active.missing.push_back(position);
            }
        }
    }

    void compile(Active& active, Submission& submission, Runner& runner) {
        const OutputJudge& output_judge = judge();
        active.build = build_for(submission, compiler_, options_, runner);
        if (active.build.program) {
            output_judge.hide_from(active.build.program->command);
        } else {
            active.end = 0;
        }
        if (!active.stored) return;
        active.stored->warn_of_damage();
        // It may have been edited while it waited for its turn.
        if (key_of(submission.path, compiler_, options_) != keys_[active.solution]) {
            active.stored.reset();
        } else if (submission.compile_error) {
            active.stored->keep_compile_error(*submission.compile_error);
        }
    }

    void run_next_case(Active& active, Runner& runner, Lock& lock) {
        const std::size_t position = active.missing[active.next++];
        const std::size_t index = active.share[position];
        progress_.current_solution = active.solution;
        ++active.running;
        lock.unlock();
        CaseResult result =
            run_case(active.build, cases_[index], *loader_.get(index), judge(), runner);
        if (active.stored) active.stored->keep_result(index, result);
        lock.lock();
        --active.running;
        ++progress_.settled_cases;

        settle(active, position, std::move(result));
        finish_if_done(active);
    }

    void settle(Active& active, std::size_t position, CaseResult result) {
        if (result.failed() && !options_.all_cases) active.end = std::min(active.end, position + 1);
        submissions_[active.solution].cases[position] = std::move(result);
    }

    void finish_if_done(const Active& active) {
        if (active.has_work() || active.running > 0) return;
        // Other workers may have run cases past the first failure, which one job would not have.
        Submission& submission = submissions_[active.solution];
        submission.cases.resize(active.end);
        submission.cases.shrink_to_fit();
        submission.hint = hint_for(submission);
        if (options_.shelf) options_.shelf->put_away(submission);

        progress_.settled_cases += active.missing.size() - active.next;
        ++progress_.finished_solutions;
        if (submission.has_failed()) ++progress_.failed_solutions;
        std::erase_if(active_, [&](const auto& other) { return other.get() == &active; });
    }

    const std::vector<fs::path>& solutions_;
    const std::vector<TestCase>& cases_;
    const GradeOptions& options_;
    Compiler& compiler_;
    Progress& progress_;
    const Share share_;
    CaseLoader loader_;
    // Each solution's key in the store, if there is one.
    std::vector<std::string> keys_;

    std::mutex judge_mutex_;
    std::optional<OutputJudge> judge_;

    std::mutex mutex_;
    std::condition_variable_any compiled_;
    // The next is the last.
    std::vector<std::size_t> waiting_;
    int compiling_ = 0;
    std::vector<std::shared_ptr<Active>> active_;
    std::vector<Submission> submissions_;
};

}  // namespace

CaseResult run_case(const Build& build, const TestCase& test, const LoadedCase& loaded,
                    const OutputJudge& judge, Runner& runner) {
    const Execution run = run_solution(*build.program, test, loaded.input, runner);
    CaseResult result{.name = test.name, .usage = run.usage};
    result.ruling = rule_on(build, run, [&](std::string_view output) {
        Judgement judgement = judge.judge(test, loaded, output, runner);
        result.judge_message = std::move(judgement.judge_message);
        return judgement.ruling;
    });
    if (result.failed()) {
        result.excerpts = {loaded.input_excerpt, start_of(loaded.answer, excerpt_bytes),
                           start_of(run.output, excerpt_bytes),
                           end_of(build.program->in_authors_terms(run.errors), excerpt_bytes)};
    }
    return result;
}

std::vector<Submission> grade(const std::vector<fs::path>& solutions,
                              const std::vector<TestCase>& cases, const GradeOptions& options,
                              Compiler& compiler, Progress& progress) {
    return Scheduler(solutions, cases, options, compiler, progress).grade_all();
}

}  // namespace grader
