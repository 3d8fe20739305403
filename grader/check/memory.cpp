#include "grader/check/memory.h"

#include "grader/os/files.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"
#include "grader/run/pool.h"
#include "grader/store/stored_verdicts.h"

namespace grader {

CheckMemory::CheckMemory(const fs::path& folder) {
    if (folder.empty()) return;
    store_.emplace(folder);
    machine_ = std::to_string(available_cores());
    const std::string processors = first_bytes("/proc/cpuinfo", 16 * kib);
    for (const std::string_view line :
         lines_of(std::string_view(processors).substr(0, processors.find("\n\n")))) {
        // The others change from moment to moment, or from one boot to the next.
        if (!contains_any(in_lower_case(std::string(line)),
                          {"mhz", "bogomips", "apicid", "core id"})) {
            machine_ += line;
        }
    }
}

CheckMemory::Logs& CheckMemory::logs_of(const std::string& program) {
    const std::scoped_lock lock(mutex_);
    return logs_.try_emplace(program, *store_, hash_of({"check", machine_, program})).first->second;
}

std::optional<Run> CheckMemory::find(const std::string& program, const std::string& run) {
    if (!is_on()) return std::nullopt;
    const auto& records = logs_of(program).records.by_case_key;
    const auto found = records.find(run);
    return found != records.end() ? std::optional(found->second.result) : std::nullopt;
}

void CheckMemory::keep(const std::string& program, const std::string& run, const Run& result) {
    if (is_on() && is_worth_keeping(result)) logs_of(program).log.append({run, result});
}

Outcome CheckMemory::recall(const std::string& program, const std::function<std::string()>& run,
                            const std::function<Outcome()>& make) {
    if (!is_on()) return make();
    const std::string key = run();
    if (const std::optional<Run> kept = find(program, key)) return kept->outcome;
    Outcome outcome = make();
    keep(program, key, {.outcome = outcome});
    return outcome;
}

}  // namespace grader
