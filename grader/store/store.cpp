#include "grader/store/store.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/random.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <chrono>
#include <fstream>
#include <span>
#include <stdexcept>

#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t checksum_digits = 16;
// The key, the verdict and the seven figures of the usage.
constexpr std::size_t plain_fields = 9;

std::string checksum_of(std::string_view fields, std::string_view solution_key) {
    return hash_of({solution_key, fields}).substr(0, checksum_digits);
}

// In the order in which they are written.
auto texts_of(auto& record, auto& excerpts) {
    return std::array{&record.result.outcome.message,
                      &record.result.judge_message,
                      &excerpts.output,
                      &excerpts.errors,
                      &record.names.solution,
                      &record.names.input,
                      &record.names.answer};
}

void append_escaped(std::string& line, std::string_view text) {
    for (const char byte : text) {
        if (byte == '\\' || byte == '\t' || byte == '\n') line += '\\';
        line += byte == '\t' ? 't' : byte == '\n' ? 'n' : byte;
    }
}

std::string unescaped(std::string_view field) {
    std::string text;
    for (std::size_t at = 0; at < field.size(); ++at) {
        char byte = field[at];
        if (byte == '\\' && ++at < field.size()) {
            byte = field[at] == 't' ? '\t' : field[at] == 'n' ? '\n' : field[at];
        }
        text += byte;
    }
    return text;
}

std::vector<std::string_view> fields_of(std::string_view line) {
    std::vector<std::string_view> fields;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find('\t', start), line.size());
        fields.push_back(line.substr(start, end - start));
        start = end + 1;
    }
    return fields;
}

template <typename Number>
bool parse(std::string_view field, Number& number) {
    const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
    return error == std::errc() && end == field.end();
}

bool parse_verdict(std::string_view field, Verdict& verdict) {
    for (int each = 0; each <= static_cast<int>(Verdict::compile_error); ++each) {
        verdict = static_cast<Verdict>(each);
        if (name_of(verdict) == field) return true;
    }
    return false;
}

bool parse_usage(const std::string_view* fields, Usage& usage) {
    int exceeded = 0;
    const bool parsed = parse(fields[0], exceeded) && parse(fields[1], usage.exit_code) &&
                        parse(fields[2], usage.signal) && parse(fields[3], usage.exec_error) &&
                        parse(fields[4], usage.cpu_ms) && parse(fields[5], usage.wall_ms) &&
                        parse(fields[6], usage.memory_kib);
    usage.exceeded = static_cast<Exceeded>(exceeded);
    return parsed;
}

// What version 2 adds: the score or an empty field, and then five fields for each side of a
// difference.
constexpr std::size_t fields_of_spot = 5;

bool parse_additions(std::span<const std::string_view> fields, Outcome& outcome,
                     Excerpts& excerpts) {
    if (fields.empty()) return true;
    if (!fields[0].empty() && !parse(fields[0], outcome.score.emplace())) return false;
    if (fields.size() != 1 + 2 * fields_of_spot) return fields.size() == 1;
    const auto difference = std::make_shared<Difference>();
    excerpts.difference = difference;
    for (Spot* spot : {&difference->expected, &difference->found}) {
        if (!parse(fields[1], spot->line) || !parse(fields[2], spot->column)) return false;
        spot->before = unescaped(fields[3]);
        spot->marked = unescaped(fields[4]);
        spot->after = unescaped(fields[5]);
        fields = fields.subspan(fields_of_spot);
    }
    return true;
}

// Changes `from` only where it is not part of a longer name.
void rename_in(std::string& text, const std::string& from, const std::string& to,
               std::size_t start = 0) {
    if (from.empty() || from == to) return;
    const auto is_in_name = [&](std::size_t at) {
        return at < text.size() &&
               (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = start; (at = text.find(from, at)) != std::string::npos;) {
        if ((at > 0 && is_in_name(at - 1)) || is_in_name(at + from.size())) {
            ++at;
        } else {
            text.replace(at, from.size(), to);
            at += to.size();
        }
    }
}

// A message names the solution at its very start, or in the lines that quote stderr. The rest is
// the judge's own words, which must stay even for a solution called "1" or "code".
void rename_solution(Run& result, const std::string& from, const std::string& to) {
    if (from.empty()) return;
    if (result.failed()) rename_in(result.excerpts.errors, from, to);
    const Verdict verdict = result.outcome.verdict;
    std::string& message = result.outcome.message;
    if (verdict == Verdict::wrong_answer) return;
    // A compiler's error is still in raw bytes.
    const bool is_raw = verdict == Verdict::compile_error;
    const std::string old_name = is_raw ? from : printable(from);
    const std::string new_name = is_raw ? to : printable(to);
    const bool is_first = message.starts_with(old_name + ':');
    rename_in(message, old_name, new_name, message.find('\n', is_first ? old_name.size() : 0));
    if (is_first) message.replace(0, old_name.size(), new_name);
}

void rename_test_file(Run& result, const std::string& from, const std::string& to) {
    rename_in(result.judge_message, from, to);
    rename_in(result.outcome.message, printable(from), printable(to));
}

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

Record record_of(std::string case_key, Run result, const Names& names) {
    const auto if_printed = [&](const std::string& path) {
        const bool is_printed =
            contains(result.judge_message, path) || contains(result.outcome.message, path);
        return is_printed ? path : "";
    };
    Names used{result.failed() ? names.solution : "", if_printed(names.input),
               if_printed(names.answer)};
    return {std::move(case_key), std::move(result), std::move(used)};
}

Run result_of(Record record, const Names& today) {
    rename_solution(record.result, record.names.solution, today.solution);
    rename_test_file(record.result, record.names.input, today.input);
    rename_test_file(record.result, record.names.answer, today.answer);
    return std::move(record.result);
}

std::string encode(const Record& record, std::string_view solution_key) {
    const Run& result = record.result;
    const Usage& usage = result.usage;
    std::string fields = fmt::format(
        "{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}", record.case_key, name_of(result.outcome.verdict),
        static_cast<int>(usage.exceeded), usage.exit_code, usage.signal, usage.exec_error,
        usage.cpu_ms, usage.wall_ms, usage.memory_kib);
    for (const std::string* text : texts_of(record, result.excerpts)) {
        append_escaped(fields += '\t', *text);
    }
    fields += result.outcome.score ? fmt::format("\t{}", *result.outcome.score) : "\t";
    if (result.excerpts.difference) {
        const Difference& difference = *result.excerpts.difference;
        for (const Spot* spot : {&difference.expected, &difference.found}) {
            fields += fmt::format("\t{}\t{}", spot->line, spot->column);
            for (const auto* text : {&spot->before, &spot->marked, &spot->after}) {
                append_escaped(fields += '\t', *text);
            }
        }
    }
    return fmt::format("{}\t{}\n", checksum_of(fields, solution_key), fields);
}

std::optional<Record> decode(std::string_view line, std::string_view solution_key) {
    if (line.size() <= checksum_digits || line[checksum_digits] != '\t') return std::nullopt;
    const std::string_view rest = line.substr(checksum_digits + 1);
    if (!line.starts_with(checksum_of(rest, solution_key))) return std::nullopt;

    const std::vector<std::string_view> fields = fields_of(rest);
    Record record{std::string(fields[0])};
    Excerpts excerpts;
    const auto texts = texts_of(record, excerpts);
    if (fields.size() < plain_fields + texts.size() ||
        !parse_additions(std::span(fields).subspan(plain_fields + texts.size()),
                         record.result.outcome, excerpts) ||
        !parse_verdict(fields[1], record.result.outcome.verdict) ||
        !parse_usage(&fields[2], record.result.usage)) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < texts.size(); ++i) *texts[i] = unescaped(fields[plain_fields + i]);
    if (record.result.failed()) record.result.excerpts = std::move(excerpts);
    return record;
}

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
