// A folder of verdicts that outlives a run.
//
// Each process appends to logs of its own, one for each solution, under names that no other will
// choose. So processes need no locks, stores merge by copying, and a kill tears at most a last
// line.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/result.h"
#include "grader/os/files.h"
#include "grader/os/listing.h"

namespace grader {

// One verdict as a line of a log. docs/large-runs.md describes the format.

// What a verdict's texts call the files that it is about.
struct Names {
    std::string solution;
    // Absolute paths, which a checker is given and may print.
    std::string input;
    std::string answer;
};

struct Record {
    std::string case_key;
    // Without the name, input and answer of the case, which the key stands for.
    Run result;
    // Only those that the texts hold.
    Names names;
};

Record record_of(std::string case_key, Run result, const Names& names);

// The result, with its texts changed to use today's names.
Run result_of(Record record, const Names& today);

// With its line break. The checksum covers the solution's key, so a line counts only in a log of
// that solution.
std::string encode(const Record& record, std::string_view solution_key);

// Takes a line without its break. Empty if it is damaged.
std::optional<Record> decode(std::string_view line, std::string_view solution_key);

// The logs are in a subfolder named with store_folder_prefix and the version. Raise the version
// when a line changes its form, or when the same run would get another verdict.
// Version 2 adds the score and the first difference, and reads the logs of version 1 in place.
inline constexpr int store_version = 2;

// What the logs of one solution hold.
struct Records {
    // Of several records for a case, the one in the oldest log.
    std::map<std::string, Record> by_case_key;
    // The logs that could not be read in full.
    std::vector<fs::path> damaged;
};

// Safe for several threads. It sees its own logs, and those that were there when it was opened.
class Store {
public:
    // Makes the folder if need be. Throws if it cannot, or if a newer version has written there.
    explicit Store(const fs::path& folder);

    Records read(const std::string& solution_key) const;

    // The file is made by the first append, so a store that has everything may be read-only.
    class Log {
    public:
        Log(Store& store, const std::string& solution_key)
            : records(store.read(solution_key)), store_(store), solution_key_(solution_key) {}

        // What there was when it was opened.
        const Records records;

        // Throws if it cannot be written.
        void append(const Record& record);

    private:
        Store& store_;
        std::string solution_key_;
        std::mutex mutex_;
        Fd file_;
    };

private:
    Fd create_log(const std::string& solution_key);

    fs::path folder_;
    mutable std::mutex mutex_;
    // By file name.
    std::map<std::string, fs::path> logs_;
};

}  // namespace grader
