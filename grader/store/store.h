// A folder of verdicts that outlives a run.
//
// Each process appends to logs of its own, one for each solution, under names that no other will
// choose. So processes need no locks, stores merge by copying, and a kill tears at most a last
// line.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/os/files.h"
#include "grader/os/listing.h"
#include "grader/store/record.h"

namespace grader {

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
