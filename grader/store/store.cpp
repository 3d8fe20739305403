#include "grader/store/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/random.h>

#include <charconv>
#include <chrono>
#include <fstream>
#include <stdexcept>

namespace grader {
namespace {

std::vector<std::string> names_in(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator entries(folder, error);
    if (error) throw std::system_error(error, folder.native() + ": cannot read the store");
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : entries) names.push_back(entry.path().filename());
    return names;
}

void make_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw std::system_error(error, folder.native() + ": cannot make the store");
}

void refuse_newer_versions(const fs::path& folder) {
    for (const std::string& name : names_in(folder)) {
        if (!name.starts_with(store_folder_prefix)) continue;
        int version = 0;
        std::from_chars(name.data() + store_folder_prefix.size(), name.data() + name.size(),
                        version);
        if (version <= store_version) continue;
        throw std::runtime_error(
            fmt::format("{}: the store has version {}, and this snakejudge knows only version {}; "
                        "use a newer snakejudge, or another folder",
                        folder.native(), version, store_version));
    }
}

// Keeps every sound line, and returns whether there were only such.
bool read_log(const fs::path& file, const std::string& solution_key, Records& records) {
    // Opening a pipe could block for ever.
    if (std::error_code error; !fs::is_regular_file(file, error)) return false;
    std::ifstream stream(file, std::ios::binary);
    bool is_sound = stream.peek() != std::ifstream::traits_type::eof();
    // Longer than any record, and yet a bound on what garbage can cost.
    std::string line(256 * kib, '\0');
    while (stream.peek() != std::ifstream::traits_type::eof()) {
        stream.getline(line.data(), static_cast<std::streamsize>(line.size()));
        std::optional<Record> record;
        if (stream.good()) {
            const auto length = static_cast<std::size_t>(stream.gcount()) - 1;
            record = decode({line.data(), length}, solution_key);
        }
        if (stream.bad()) return false;
        stream.clear();
        is_sound = is_sound && record.has_value();
        if (!record) continue;
        const std::string case_key = record->case_key;
        records.by_case_key.try_emplace(case_key, std::move(*record));
    }
    return is_sound;
}

// The time comes first, so that older logs sort before newer ones.
std::string unique_log_name(const std::string& solution_key) {
    std::uint64_t random = 0;
    checked(::getrandom(&random, sizeof random, 0), "getrandom");
    const auto now = std::chrono::duration_cast<std::chrono::microseconds>(
        std::chrono::system_clock::now().time_since_epoch());
    return fmt::format("{}-{:014x}-{:016x}.log", solution_key, now.count(), random);
}

}  // namespace

Store::Store(const fs::path& folder)
    : folder_(folder / fmt::format("{}{}", store_folder_prefix, store_version)) {
    make_folder(folder);
    refuse_newer_versions(folder);
    for (int version = 1; version <= store_version; ++version) {
        const fs::path own = folder / fmt::format("{}{}", store_folder_prefix, version);
        if (!fs::exists(own)) continue;
        for (const std::string& name : names_in(own)) {
            if (name.ends_with(".log")) logs_.emplace(name, own / name);
        }
    }
    // A store that has everything may be read-only.
    if (logs_.empty()) make_folder(folder_);
}

Records Store::read(const std::string& solution_key) const {
    std::unique_lock lock(mutex_);
    // '.' is the character after '-'.
    const std::map logs(logs_.lower_bound(solution_key + '-'),
                        logs_.lower_bound(solution_key + '.'));
    lock.unlock();
    Records records;
    for (const auto& [name, file] : logs) {
        if (!read_log(file, solution_key, records)) records.damaged.push_back(file);
    }
    return records;
}

Fd Store::create_log(const std::string& solution_key) {
    make_folder(folder_);
    const std::string name = unique_log_name(solution_key);
    const std::string failure = folder_.native() + ": cannot write to the store";
    Fd file(checked(::open((folder_ / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666),
                    failure));
    const std::scoped_lock guard(mutex_);
    logs_.emplace(name, folder_ / name);
    return file;
}

void Store::Log::append(const Record& record) {
    const std::string line = encode(record, solution_key_);
    const std::scoped_lock guard(mutex_);
    if (!file_) file_ = store_.create_log(solution_key_);
    write_all(file_.get(), line, store_.folder_.native());
}

}  // namespace grader
