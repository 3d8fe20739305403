#include "grader/store/gen_runs.h"

#include <chrono>

#include "grader/compile/cache.h"
#include "grader/os/hash.h"
#include "grader/store/run_cache.h"

namespace grader {
namespace {

// System libraries and installed modules are in no key, so a run is not believed for long.
constexpr std::chrono::hours lifetime(1);

void remove_old_logs(const fs::path& folder) {
    const auto oldest = fs::file_time_type::clock::now() - lifetime;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        // Another process may be removing it too.
        std::error_code gone;
        if (file.extension() == ".log" && fs::last_write_time(file, gone) < oldest) {
            fs::remove(file);
        }
    }
}

std::string key_of_case(const TestCase& test) {
    return hash_of({load(test.input), load(test.answer), hash_of_words(test.arguments)});
}

}  // namespace

GenRuns::GenRuns(Toolbox& toolbox) : toolbox_(toolbox) {
    const fs::path cache = users_folder("XDG_CACHE_HOME", ".cache");
    if (cache.empty()) return;
    const fs::path folder = cache / "snakejudge/gen-runs";
    try {
        if (fs::exists(folder)) remove_old_logs(folder);
        store_.emplace(folder);
    } catch (const std::runtime_error&) {
        store_.reset();
    }
}

bool GenRuns::was_valid(const Validators& validators, std::string_view bytes,
                        const ValidatorCall& call) {
    const Store::Log* log = log_of(validators.identity());
    return log != nullptr && !log->records.by_case_key.empty() &&
           log->records.by_case_key.contains(key_of_validation(bytes, call));
}

void GenRuns::keep_valid(const Validators& validators, std::string_view bytes,
                         const ValidatorCall& call) {
    append(validators.identity(), key_of_validation(bytes, call), {});
}

void GenRuns::keep(const fs::path& submission, const Judge& judge, const TestCase& test,
                   const Run& run) {
    if (run.failed() || !run.printed_answer || !is_plain(test)) return;
    append(key_of_submission(submission, judge.build()), key_of_case(test), run.usage);
}

std::optional<Usage> GenRuns::usage_of(const fs::path& submission, const Judge& judge,
                                       const TestCase& test, double seconds) {
    const Store::Log* log = log_of(key_of_submission(submission, judge.build()));
    if (log == nullptr || log->records.by_case_key.empty() || !is_plain(test)) return std::nullopt;
    const auto found = log->records.by_case_key.find(key_of_case(test));
    if (found == log->records.by_case_key.end()) return std::nullopt;
    const Usage& usage = found->second.result.usage;
    if (std::max(usage.cpu_ms, usage.wall_ms) > 1000 * seconds) return std::nullopt;
    return usage;
}

// Whether a run on it is a matter of standard input and output alone.
bool GenRuns::is_plain(const TestCase& test) const {
    const Problem& problem = toolbox_.problem;
    return test.files.empty() && !problem.allows_file_writing && !problem.type.is_dialogue();
}

// With its name, since a copy of a submission is a second run of it, and with its command, which
// names what was built even if the source has been edited since.
std::string GenRuns::key_of_submission(const fs::path& submission, const Build& build) {
    const std::scoped_lock lock(mutex_);
    std::string& key = submission_keys_[submission];
    if (!key.empty()) return key;
    // The time is compared afterwards.
    Limits limits = toolbox_.problem.limits;
    limits.cpu_seconds = 1;
    const Command& command = build.program->command;
    Words parts = command.arguments;
    parts.insert(parts.end(), command.readable.begin(), command.readable.end());
    parts.push_back(toolbox_.identity_of(Role::solution, submission, limits));
    parts.push_back(toolbox_.problem.submission_at(submission)->name);
    return key = hash_of_words(parts);
}

Store::Log* GenRuns::log_of(const std::string& program) {
    if (!store_) return nullptr;
    const std::scoped_lock lock(mutex_);
    return &logs_.try_emplace(program, *store_, key_on_this_machine(program)).first->second;
}

void GenRuns::append(const std::string& program, const std::string& call, const Usage& usage) {
    try {
        if (Store::Log* log = log_of(program)) log->append({call, {.usage = usage}});
    } catch (const std::runtime_error&) {
        // The run will be made again.
    }
}

}  // namespace grader
