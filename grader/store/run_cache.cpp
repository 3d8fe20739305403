#include "grader/store/run_cache.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <csignal>

#include "grader/compile/toolchain.h"
#include "grader/os/hash.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// In the place of a case's key. Under the first, release 1.0 also kept errors that may pass, and
// those of sources that compile today, so they are compiled again.
constexpr const char* doubtful_compile_key = "compile";
constexpr const char* compile_key = "compile-error";

std::string stamp_of_files(const TestCase& test) {
    return stamp_of(test.input.file) + stamp_of(test.answer.file);
}

std::string absolute_path_of(const TestData& data) {
    return data.file.empty() ? "" : fs::absolute(data.file).native();
}

// A batch system that ends a job signals all of its processes, so a solution may die before the
// grader hears of it. And a machine that is short of memory kills any process.
bool may_have_been_killed(const Usage& usage) {
    return usage.exceeded == Exceeded::nothing &&
           (usage.signal == SIGTERM || usage.signal == SIGKILL || usage.signal == SIGINT ||
            usage.signal == SIGHUP);
}

// The module may be installed tomorrow, with no change to any key.
bool lacked_a_library(const Run& result) {
    return result.outcome.verdict == Verdict::run_time_error &&
           contains_any(result.excerpts.errors,
                        {"ModuleNotFoundError", "ImportError", "Cannot find module", "LoadError",
                         "NoClassDefFoundError", "error while loading shared libraries"});
}

// Release 1 let a dialogue outlast its wall time, chose between WA and RTE by chance, and lost the
// score of an early pass. Its other verdicts hold.
bool holds_under_new_dialogue_rules(const Run& result, bool has_scored_passes) {
    constexpr double least_wall_limit_ms = 1000;
    return result.outcome.verdict == Verdict::wrong_answer ||
           (!result.failed() && !has_scored_passes &&
            result.usage.wall_ms <= 2 * result.usage.cpu_ms + least_wall_limit_ms);
}

constexpr std::string_view dialogue_rules = " dialogue 2";

// The keys of a case and of its checker are those of version 1, for all that it could hold.
std::string identity_of_checker(Toolbox& toolbox) {
    const Problem& problem = toolbox.problem;
    const Checkers& checkers = problem.checkers;
    std::string identity = checkers.programs.empty()                      ? "tokens"
                           : checkers.protocol == CheckerProtocol::kattis ? "kattis"
                                                                          : "testlib";
    for (const fs::path& program : checkers.programs) {
        try {
            identity += toolbox.identity_of(Role::checker, program);
        } catch (const std::runtime_error&) {
            identity += "unbuilt";  // Building it will say why, if it is needed.
        }
    }
    if (problem.type.interactive) identity += " interactive";
    if (checkers.most_passes > 1) identity += fmt::format(" {}", checkers.most_passes);
    if (problem.type.is_dialogue()) identity += dialogue_rules;
    return identity +
           (problem.allows_file_writing ? hash_of({problem.input_file, problem.output_file}) : "");
}

std::string identity_of_case(const TestCase& test) {
    // One at a time, since they may be large.
    const std::string input = hash_of({load(test.input)});
    const std::string answer = hash_of({load(test.answer)});
    const bool is_plain = test.files.empty() && test.score.need == ScoreRule::Need::ignored;
    if (!is_plain) return hash_of({input, answer, settings_of(test)});
    return hash_of(
        {input, answer, hash_of_words(test.arguments), hash_of_words(test.checker_arguments)});
}

std::string identity_of_processor() {
    std::string identity = std::to_string(available_cores());
    const std::string processors = first_bytes("/proc/cpuinfo", 16 * kib);
    for (const std::string_view line :
         lines_of(std::string_view(processors).substr(0, processors.find("\n\n")))) {
        // The others change from moment to moment, or from one boot to the next.
        if (!contains_any(in_lower_case(std::string(line)),
                          {"mhz", "bogomips", "apicid", "core id"})) {
            identity += line;
        }
    }
    return identity;
}

bool is_worth_keeping(const Run& run) {
    return run.outcome.verdict != Verdict::judge_error && !may_have_been_killed(run.usage) &&
           !lacked_a_library(run);
}

}  // namespace

std::string key_on_this_machine(const std::string& program) {
    static const std::string processor = identity_of_processor();
    return hash_of({"check", processor, program});
}

std::string key_of_validation(std::string_view bytes, const ValidatorCall& call) {
    std::string key = settings_of({.arguments = call.like.arguments, .files = call.like.files}) +
                      (call.input.empty() ? "" : hash_of_file(call.input, mib));
    for (const auto& [name, arguments] : call.like.validator_arguments) {
        key += name + hash_of_words(arguments);
    }
    return hash_of({bytes, key});
}

RunCache::RunCache(const fs::path& folder, Toolbox& toolbox)
    : store_(folder),
      toolbox_(toolbox),
      checker_key_(identity_of_checker(toolbox)),
      cases_(toolbox.problem.cases.size()) {
    toolbox.pool.for_each(cases_.size(), [&](std::size_t i, Job&) {
        const TestCase& test = toolbox.problem.cases[i];
        cases_[i].stamp = stamp_of_files(test);
        cases_[i].identity = identity_of_case(test);
        cases_[i].names = {"", absolute_path_of(test.input), absolute_path_of(test.answer)};
    });
    // Equal cases are numbered, so that each keeps the time and memory of its own run.
    std::map<std::string, int> copies;
    for (Case& each : cases_) {
        const std::string copy = std::to_string(copies[each.identity]++);
        each.key = hash_of({each.identity, checker_key_, copy});
        if (toolbox.problem.type.is_dialogue()) {
            each.former_key =
                hash_of({each.identity, replaced(checker_key_, dialogue_rules, ""), copy});
        }
    }
}

std::string RunCache::key_of(const fs::path& solution) {
    try {
        return toolbox_.identity_of(Role::solution, solution);
    } catch (const std::runtime_error&) {
        return "";
    }
}

Outcome RunCache::recall(const std::string& program, const std::string& call,
                         const std::function<Outcome()>& run) {
    std::unique_lock lock(mutex_);
    Store::Log& log =
        tool_logs_.try_emplace(program, store_, key_on_this_machine(program)).first->second;
    lock.unlock();
    if (const auto kept = log.records.by_case_key.find(call);
        kept != log.records.by_case_key.end()) {
        return kept->second.result.outcome;
    }
    const Run made{.outcome = run()};
    if (is_worth_keeping(made)) log.append({call, made});
    return made.outcome;
}

std::optional<std::string> RunCache::warning() const {
    const std::scoped_lock guard(mutex_);
    if (damaged_.empty()) return std::nullopt;
    const std::size_t others = damaged_.size() - 1;
    return fmt::format("{}{}: damaged; the verdicts that the store lacked were run again",
                       damaged_.begin()->native(),
                       others > 0 ? " and " + counted(others, "other log") : "");
}

const Excerpts& RunCache::excerpts_of(std::size_t index) {
    const std::scoped_lock guard(mutex_);
    std::optional<Excerpts>& excerpts = cases_[index].excerpts;
    if (!excerpts) {
        const TestCase& test = toolbox_.problem.cases[index];
        excerpts = {start_of(load(test.input), excerpt_bytes),
                    start_of(load(test.answer), excerpt_bytes)};
    }
    return *excerpts;
}

RunCache::Entry::Entry(RunCache& cache, const fs::path& solution, const std::string& key)
    : cache_(cache),
      path_(solution),
      stamp_(stamp_of(solution)),
      name_(last_name_of(solution)),
      verdicts_(cache.store_, key) {
    const Problem& problem = cache.toolbox_.problem;
    if (!problem.is_judges_view) return;
    // A limit that is inferred, or given by a flag, is no part of this key.
    Limits limits = problem.limits;
    limits.cpu_seconds = problem.stated.seconds.value_or(1);
    timings_.emplace(cache.store_, key_on_this_machine(cache.toolbox_.identity_of(
                                                           Role::solution, solution, limits) +
                                                       cache.checker_key_));
}

std::optional<std::string> RunCache::Entry::compile_error() const {
    const auto& records = verdicts_.records.by_case_key;
    // A solution that has ever run did compile.
    if (!records.contains(compile_key) ||
        records.size() > 1 + records.count(doubtful_compile_key)) {
        return std::nullopt;
    }
    return result_of(records.at(compile_key), {name_}).outcome.message;
}

std::optional<Run> RunCache::Entry::find(const Records& records, const std::string& key,
                                         std::size_t index) const {
    const auto found = records.by_case_key.find(key);
    if (found == records.by_case_key.end() || lacked_a_library(found->second.result)) {
        return std::nullopt;
    }
    const Names& names = cache_.cases_[index].names;
    Run run = result_of(found->second, {name_, names.input, names.answer});
    run.from_store = true;
    if (run.failed()) {
        const Excerpts& of_case = cache_.excerpts_of(index);
        run.excerpts.input = of_case.input;
        run.excerpts.expected = of_case.expected;
    }
    return run;
}

std::optional<Run> RunCache::Entry::verdict_on(std::size_t index) const {
    const Case& test = cache_.cases_[index];
    if (auto run = find(verdicts_.records, test.key, index)) return run;
    const Problem& problem = cache_.toolbox_.problem;
    const auto former = find(verdicts_.records, test.former_key, index);
    return former && holds_under_new_dialogue_rules(*former,
                                                    problem.type.multi_pass && problem.type.scoring)
               ? former
               : std::nullopt;
}

std::optional<Run> RunCache::Entry::timing_on(std::size_t index,
                                              const std::vector<double>& stopped_after) const {
    // Release 1 kept the place of the difference in the message too.
    static const RE2 place(R"( \(first difference at line \d+, column \d+\))");
    for (std::size_t i = 0; timings_ && i <= stopped_after.size(); ++i) {
        const std::string key =
            hash_of({cache_.case_key(index), fmt::format("{}", i == 0 ? 0 : stopped_after[i - 1])});
        std::optional<Run> run = find(timings_->records, key, index);
        if (!run) continue;
        RE2::Replace(&run->outcome.message, place, "");
        return run;
    }
    return std::nullopt;
}

void RunCache::Entry::warn_of_damage() const {
    const std::scoped_lock guard(cache_.mutex_);
    cache_.damaged_.insert(verdicts_.records.damaged.begin(), verdicts_.records.damaged.end());
}

void RunCache::Entry::keep_compile_error(const std::string& error) {
    // The compiler was killed, which says nothing of the source.
    if (contains_any(error, {" with signal ", " signal terminated program ",
                             "unable to execute command: "})) {
        return;
    }
    verdicts_.append(record_of(compile_key, {.outcome = {Verdict::compile_error, error}}, {name_}));
}

void RunCache::Entry::keep(Store::Log& log, const std::string& key, std::size_t index,
                           const Run& run) {
    const Case& test = cache_.cases_[index];
    if (is_worth_keeping(run) && stamp_of(path_) == stamp_ &&
        stamp_of_files(cache_.toolbox_.problem.cases[index]) == test.stamp) {
        log.append(record_of(key, run, {name_, test.names.input, test.names.answer}));
    }
}

void RunCache::Entry::keep_verdict(std::size_t index, const Run& run) {
    keep(verdicts_, cache_.cases_[index].key, index, run);
}

void RunCache::Entry::keep_timing(std::size_t index, const Run& run, double seconds_given) {
    keep(
        *timings_,
        hash_of({cache_.case_key(index), fmt::format("{}", run.was_stopped() ? seconds_given : 0)}),
        index, run);
}

}  // namespace grader
