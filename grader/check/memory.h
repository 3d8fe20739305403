// What earlier checks have found out, kept in a store.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "grader/store/store.h"

namespace grader {

// Safe for several threads. With no folder it finds nothing, and asks for no key.
class CheckMemory {
public:
    explicit CheckMemory(const fs::path& folder);

    bool is_on() const { return store_.has_value(); }

    // `program` and `run` are hashes of all that could change the result. They hold only on this
    // kind of processor.
    std::optional<Run> find(const std::string& program, const std::string& run);
    void keep(const std::string& program, const std::string& run, const Run& result);

    // The kept outcome, or else the one that `make` gives.
    Outcome recall(const std::string& program, const std::function<std::string()>& run,
                   const std::function<Outcome()>& make);

private:
    struct Logs {
        Logs(Store& store, const std::string& key) : records(store.read(key)), log(store, key) {}
        const Records records;
        Store::Log log;
    };

    Logs& logs_of(const std::string& program);

    std::optional<Store> store_;
    std::string machine_;
    std::mutex mutex_;
    std::map<std::string, Logs> logs_;
};

}  // namespace grader
