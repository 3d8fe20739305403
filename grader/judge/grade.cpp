// A worker takes a solution, compiles it and runs its cases in order. When no solution is left to
// take, it helps with the cases of the others, so that even one solution uses every core.
#include "grader/judge/grade.h"

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "grader/judge/case_loader.h"
#include "grader/judge/shelf.h"
#include "grader/judge/workers.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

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
    submission.language = compiler.language_name(submission.path);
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

// A compiled solution whose cases are being run.
struct Active {
    std::size_t solution = 0;
    Build build;
    // Cases from `next` up to `end` are still to start. A failure may bring `end` forward.
    std::size_t end = 0;
    std::size_t next = 0;
    int running = 0;

    bool has_work() const { return next < end; }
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
          judge_(options.checkers),
          loader_(cases),
          submissions_(solutions.size()) {}

    void work(const std::stop_token& stop) {
        Runner runner;
        std::shared_ptr<Active> current;
        Lock lock(mutex_);
        while (!stop.stop_requested()) {
            throw_if_interrupted();
            if (current && current->has_work()) {
                run_next_case(*current, runner, lock);
            } else if (next_solution_ < solutions_.size()) {
                current = compile_next_solution(runner, lock);
            } else {
                compiled_.wait(lock, stop, [&] { return find_work() || compiling_ == 0; });
                current = find_work();
                if (!current) return;
            }
        }
    }

    std::vector<Submission> take_submissions() { return std::move(submissions_); }

private:
    // Held throughout, except while compiling or running.
    using Lock = std::unique_lock<std::mutex>;

    std::shared_ptr<Active> find_work() const {
        const auto found = std::find_if(active_.begin(), active_.end(),
                                        [](const auto& active) { return active->has_work(); });
        return found != active_.end() ? *found : nullptr;
    }

    std::shared_ptr<Active> compile_next_solution(Runner& runner, Lock& lock) {
        const std::size_t solution = next_solution_++;
        progress_.current_solution = solution;
        ++compiling_;
        lock.unlock();
        // No other job touches it until it is active.
        Submission& submission = submissions_[solution];
        submission.path = solutions_[solution];
        Build build = build_for(submission, compiler_, options_, runner);
        if (build.program) judge_.hide_from(build.program->command);
        lock.lock();
        --compiling_;
        compiled_.notify_all();

        submission.cases.resize(build.program ? cases_.size() : 0);
        auto active =
            std::make_shared<Active>(Active{solution, std::move(build), submission.cases.size()});
        active_.push_back(active);
        finish_if_done(*active);
        return active;
    }

    void run_next_case(Active& active, Runner& runner, Lock& lock) {
        const std::size_t index = active.next++;
        progress_.current_solution = active.solution;
        ++active.running;
        lock.unlock();
        CaseResult result =
            run_case(active.build, cases_[index], *loader_.get(index), judge_, runner);
        lock.lock();
        --active.running;
        ++progress_.settled_cases;

        if (result.failed() && !options_.all_cases) active.end = std::min(active.end, index + 1);
        submissions_[active.solution].cases[index] = std::move(result);
        finish_if_done(active);
    }

    void finish_if_done(const Active& active) {
        if (active.has_work() || active.running > 0) return;
        // Other workers may have run cases past the first failure, which one job would not have.
        Submission& submission = submissions_[active.solution];
        submission.cases.resize(active.end);
        submission.cases.shrink_to_fit();
        if (options_.shelf) options_.shelf->put_away(submission);

        progress_.settled_cases += cases_.size() - active.next;
        ++progress_.finished_solutions;
        if (submission.verdict() != Verdict::accepted) ++progress_.failed_solutions;
        std::erase_if(active_, [&](const auto& other) { return other.get() == &active; });
    }

    const std::vector<fs::path>& solutions_;
    const std::vector<TestCase>& cases_;
    const GradeOptions& options_;
    Compiler& compiler_;
    Progress& progress_;
    const OutputJudge judge_;
    CaseLoader loader_;

    std::mutex mutex_;
    std::condition_variable_any compiled_;
    std::size_t next_solution_ = 0;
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
    Scheduler scheduler(solutions, cases, options, compiler, progress);
    const std::size_t useful = std::min<std::size_t>(options.jobs, solutions.size() * cases.size());
    run_workers(static_cast<int>(useful),
                [&](const std::stop_token& stop) { scheduler.work(stop); });
    return scheduler.take_submissions();
}

}  // namespace grader
