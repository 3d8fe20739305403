#include "grader/compat/release_1_0.h"

#include <algorithm>
#include <array>
#include <exception>
#include <thread>

namespace grader {
namespace {

constexpr std::array<std::string_view, 5> stage_names{"compiling", "searching", "shrinking",
                                                      "confirming", "diagnosing"};

const Problem& plain_problem() {
    static const Problem problem;
    return problem;
}

const OutputJudge& token_judge() {
    static const OutputJudge judge({});
    return judge;
}

GradeOptions options_of(const Problem& problem) {
    return {.limits = problem.limits,
            .checkers = problem.checkers,
            .rules = problem.rules,
            .rules_folder = problem.folder};
}

CheckSettings settings_of(const CheckOptions& options) {
    return {options.languages, options.data_only, {.unfit_cases = options.unfit_cases}};
}

// Does a step of today's check with what the old one holds, and adds to the old one's report.
void with_check(Checking& old, const std::function<void(PackageCheck&)>& step) {
    const CheckSettings settings = settings_of(old.options);
    Pool pool(old.options.jobs);
    PackageCheck check(old.package, settings, pool, old.progress);
    check.problem.limits = old.grading.limits;
    check.problem.rules = old.grading.rules;
    check.fit_cases = old.fit_cases;
    step(check);
    append(old.report, check.report);
}

}  // namespace

Outline outline_of(std::string_view source, bool is_python) {
    return strip_source(source, is_python);
}

std::vector<std::string> survey(std::vector<TestCase>& cases, EmptyAnswer empty) {
    return data_warnings(cases, empty);
}

// Not on a Pool, whose calls need not all run at once.
void run_workers(int count, const std::function<void(const std::stop_token&)>& work) {
    std::stop_source stop;
    std::exception_ptr first_failure;
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (...) {
            // Only the first request returns true.
            if (stop.request_stop()) first_failure = std::current_exception();
        }
    };
    std::vector<std::thread> threads;
    attempt([&] {
        for (int i = 0; i < count; ++i) {
            threads.emplace_back([&] { attempt([&] { work(stop.get_token()); }); });
        }
    });
    for (std::thread& thread : threads) thread.join();
    if (first_failure) std::rethrow_exception(first_failure);
}

void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
    Pool(jobs).for_each(count, [&](std::size_t index, Job&) { work(index); });
}

Task task_at(const fs::path& path, bool has_checker) {
    const Problem problem = problem_at(path, has_checker);
    return {{problem.cases, problem.warnings}, options_of(problem)};
}

GradeOptions grade_options_of(const Package& package) {
    return options_of(problem_of(package));
}

TestSet tests_of(const Package& package) {
    TestSet tests{package.test_cases()};
    const bool has_checker = !package.output_validators.empty();
    tests.warnings = survey(tests.cases, has_checker ? EmptyAnswer::allow : EmptyAnswer::warn);
    return tests;
}

CaseResult run_case(const Build& build, const TestCase& test, const LoadedCase& loaded,
                    const OutputJudge& judge, Runner& runner) {
    return case_result(test, loaded,
                       Judge(plain_problem(), judge, build).run_cold(test, loaded, runner));
}

std::vector<Submission> grade(const std::vector<fs::path>& solutions,
                              const std::vector<TestCase>& cases, const GradeOptions& options,
                              Compiler& compiler, Progress& progress) {
    const Problem problem{.limits = options.limits,
                          .cases = cases,
                          .checkers = options.checkers,
                          .folder = options.rules_folder,
                          .rules = options.rules};
    Pool pool(options.jobs);
    return grade(problem, solutions,
                 {options.all_cases, options.archive, options.shard, options.shelf}, compiler, pool,
                 progress);
}

void Checking::add(Severity severity, std::string code, const fs::path& file, std::string message,
                   std::string remedy) {
    report.findings.push_back(
        {severity, std::move(code), file, 0, 0, std::move(message), std::move(remedy)});
}

std::vector<std::optional<Build>> Checking::build_all(const std::vector<fs::path>& paths,
                                                      const Limits& limits) {
    std::vector<std::optional<Build>> builds;
    with_check(*this, [&](PackageCheck& check) {
        builds = check.build_all(paths, limits, grading.rules);
    });
    return builds;
}

void Checking::run_stage(const char* name, std::size_t count,
                         const std::function<void(std::size_t, Runner&)>& step) {
    with_check(*this, [&](PackageCheck& check) {
        check.run_stage(name, count, [&](std::size_t i, Job& job) { step(i, job.runner); });
    });
}

CheckReport check_package(const PackageReading& reading, const CheckOptions& options,
                          CheckProgress& progress) {
    Pool pool(options.jobs);
    return check_package(reading, settings_of(options), pool, progress);
}

void check_inputs(Checking& checking) {
    with_check(checking, [](PackageCheck& check) { check_inputs(check); });
}

void check_outputs(Checking& checking, const OutputJudge& judge) {
    with_check(checking, [&](PackageCheck& check) { check_outputs(check, judge); });
}

void check_submissions(Checking& checking, const OutputJudge& judge, PackageFacts& facts) {
    with_check(checking, [&](PackageCheck& check) { check_submissions(check, judge, facts); });
}

void run_lower_bounds(Checking& checking, const OutputJudge& judge,
                      std::vector<SubmissionTrial>& trials) {
    with_check(checking, [&](PackageCheck& check) { make_runs(check, judge, trials, {}); });
}

void run_trials(Checking& checking, const OutputJudge& judge, std::vector<SubmissionTrial>& trials,
                double limit) {
    with_check(checking, [&](PackageCheck& check) { make_runs(check, judge, trials, limit); });
}

Stage StressProgress::StageView::load() const {
    return static_cast<Stage>(std::ranges::find(stage_names, name.load()) - stage_names.begin());
}

void StressProgress::StageView::store(Stage next) {
    name = stage_names.at(static_cast<std::size_t>(next)).data();
}

Testee::Testee(const Build& build, WarmPool* warm) : Judge(plain_problem(), token_judge(), build) {
    start_from(warm);
}

StressProblem external_problem(const ExternalPrograms& programs, std::uint64_t seed,
                               const Limits& limits, Compiler& compiler, Crew& crew) {
    const auto problem =
        std::make_shared<Problem>(Problem{.limits = limits,
                                          .checkers = {.languages = compiler.languages()},
                                          .generator = programs.generator,
                                          .reference = programs.reference});
    CaseSource source = general_source(*problem, {seed}, crew);
    // This keeps the problem alive.
    source.make_case = [problem, make = source.make_case](std::size_t index, Job& job) {
        return make(index, job);
    };
    return source;
}

StressResult Stresser::stress_next(StressProgress& progress) {
    StressResult next;
    stress_solutions({.limits = options_.limits}, {solutions_.at(next_++)}, problem_,
                     {options_.count, options_.seconds}, compiler_, crew_, progress,
                     [&](StressResult result) { next = std::move(result); });
    return next;
}

}  // namespace grader
