#include "grader/store/stored_verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "grader/compile/locate.h"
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

}  // namespace

std::string identity_of(const Checkers& checkers) {
    if (checkers.programs.empty()) return "tokens";
    Compiler compiler({.languages = checkers.languages});
    std::string identity = checkers.protocol == CheckerProtocol::kattis ? "kattis" : "testlib";
    for (const fs::path& program : checkers.programs) {
        identity += compiler.identity(program, checkers.limits, checkers.rules);
    }
    if (checkers.interactive) identity += " interactive";
    if (checkers.most_passes > 1) identity += fmt::format(" {}", checkers.most_passes);
    if (checkers.interactive || checkers.most_passes > 1) identity += dialogue_rules;
    return identity;
}

std::string identity_of(const TestCase& test) {
    // One at a time, since they may be large.
    const std::string input = hash_of({load(test.input)});
    const std::string answer = hash_of({load(test.answer)});
    const bool is_plain = test.files.empty() && test.score.need == ScoreRule::Need::ignored;
    if (!is_plain) return hash_of({input, answer, settings_of(test)});
    return hash_of(
        {input, answer, hash_of_words(test.arguments), hash_of_words(test.checker_arguments)});
}

std::string identity_of_files(const Problem& problem) {
    return problem.allows_file_writing ? hash_of({problem.input_file, problem.output_file}) : "";
}

bool is_worth_keeping(const Run& result) {
    return result.outcome.verdict != Verdict::judge_error && !may_have_been_killed(result.usage) &&
           !lacked_a_library(result);
}

StoredVerdicts::StoredVerdicts(const fs::path& folder, const std::vector<TestCase>& cases,
                               const Checkers& checkers, const std::string& files_identity)
    : store_(folder), has_passes_(checkers.most_passes > 1), tests_(cases) {
    const std::string judge = identity_of(checkers) + files_identity;
    // Equal cases are numbered, so that each keeps the time and memory of its own run.
    std::map<std::string, int> copies;
    for (const TestCase& test : cases) {
        throw_if_interrupted();
        std::string stamp = stamp_of_files(test);
        const std::string identity = identity_of(test);
        const std::string copy = std::to_string(copies[identity]++);
        cases_.push_back({hash_of({identity, judge, copy}),
                          hash_of({identity, replaced(judge, dialogue_rules, ""), copy}),
                          std::move(stamp),
                          {"", absolute_path_of(test.input), absolute_path_of(test.answer)}});
    }
}

std::optional<std::string> StoredVerdicts::warning() const {
    const std::scoped_lock guard(mutex_);
    if (damaged_.empty()) return std::nullopt;
    const std::size_t others = damaged_.size() - 1;
    return fmt::format("{}{}: damaged; the verdicts that the store lacked were run again",
                       damaged_.begin()->native(),
                       others > 0 ? " and " + counted(others, "other log") : "");
}

const Excerpts& StoredVerdicts::excerpts_of(std::size_t index) {
    const std::scoped_lock guard(mutex_);
    std::optional<Excerpts>& excerpts = cases_[index].excerpts;
    if (!excerpts) {
        excerpts = {start_of(load(tests_[index].input), excerpt_bytes),
                    start_of(load(tests_[index].answer), excerpt_bytes)};
    }
    return *excerpts;
}

StoredVerdicts::Entry::Entry(StoredVerdicts& verdicts, const fs::path& solution,
                             const std::string& key)
    : verdicts_(verdicts),
      path_(solution),
      stamp_(stamp_of(solution)),
      name_(last_name_of(solution)),
      records_(verdicts.store_.read(key)),
      log_(verdicts.store_, key) {}

std::optional<std::string> StoredVerdicts::Entry::take_compile_error() {
    records_.by_case_key.erase(doubtful_compile_key);
    auto found = records_.by_case_key.extract(compile_key);
    // A solution that has ever run did compile.
    if (!found || !records_.by_case_key.empty()) return std::nullopt;
    return result_of(std::move(found.mapped()), {name_}).outcome.message;
}

std::optional<Run> StoredVerdicts::Entry::take_result(std::size_t index) {
    auto found = records_.by_case_key.extract(verdicts_.cases_[index].key);
    if (!found) {
        found = records_.by_case_key.extract(verdicts_.cases_[index].former_key);
        const bool has_scored_passes =
            verdicts_.has_passes_ && verdicts_.tests_[index].score.need != ScoreRule::Need::ignored;
        if (found && !holds_under_new_dialogue_rules(found.mapped().result, has_scored_passes))
            return std::nullopt;
    }
    if (!found || lacked_a_library(found.mapped().result)) return std::nullopt;
    Run result = result_of(std::move(found.mapped()), names_for(index));
    result.name = verdicts_.tests_[index].name;
    result.from_store = true;
    if (result.failed()) {
        const Excerpts& of_case = verdicts_.excerpts_of(index);
        result.excerpts.input = of_case.input;
        result.excerpts.expected = of_case.expected;
    }
    return result;
}

void StoredVerdicts::Entry::warn_of_damage() {
    const std::scoped_lock guard(verdicts_.mutex_);
    verdicts_.damaged_.insert(records_.damaged.begin(), records_.damaged.end());
}

void StoredVerdicts::Entry::keep_compile_error(const std::string& error) {
    // The compiler was killed, which says nothing of the source.
    if (contains_any(error, {" with signal ", " signal terminated program ",
                             "unable to execute command: "})) {
        return;
    }
    log_.append(record_of(compile_key, {.outcome = {Verdict::compile_error, error}}, {name_}));
}

void StoredVerdicts::Entry::keep_result(std::size_t index, const Run& result) {
    const Case& test = verdicts_.cases_[index];
    if (!is_worth_keeping(result) || stamp_of(path_) != stamp_ ||
        stamp_of_files(verdicts_.tests_[index]) != test.stamp) {
        return;
    }
    log_.append(record_of(test.key, result, names_for(index)));
}

Names StoredVerdicts::Entry::names_for(std::size_t index) const {
    const Names& of_case = verdicts_.cases_[index].names;
    return {name_, of_case.input, of_case.answer};
}

}  // namespace grader
