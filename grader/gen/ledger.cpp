#include "grader/gen/ledger.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "grader/compile/sources.h"
#include "grader/os/files.h"
#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::string_view ledger_heading = "snakejudge gen 1";

constexpr std::string_view found_mark = "found:";

std::string line_of(const std::string& path, const Ledger::Entry& entry) {
    return fmt::format("{}{}\t{}\t{}\n", entry.was_found ? found_mark : "", entry.recipe,
                       entry.contents, path);
}

// The files that a C or C++ source includes by a path of its own, at any depth.
void gather_included(const fs::path& source, std::set<fs::path>& found) {
    for (const std::string& name : includes_in(first_bytes(source, max_source_bytes), "\"")) {
        const fs::path file = (source.parent_path() / name).lexically_normal();
        if (is_file_with(file, R_OK) && found.size() < 1000 && found.insert(file).second) {
            gather_included(file, found);
        }
    }
}

// A checkout on Windows may have changed the line endings of sources.
std::string hash_of_sources(const fs::path& path) {
    std::error_code error;
    if (fs::is_regular_file(path, error)) return hash_of({load({path})});
    Words parts;
    for (const fs::path& file :
         fs::is_directory(path, error) ? files_below(path) : std::vector<fs::path>()) {
        if (file.extension() != ".pyc") {
            parts.insert(parts.end(), {file, hash_of_sources(path / file)});
        }
    }
    return hash_of_words(parts);
}

}  // namespace

Ledger::Ledger(fs::path package) : package_(std::move(package)) {
    const fs::path file = package_ / ledger_name;
    if (!fs::exists(file)) return;
    refuse_special_file(file);
    const std::string text = replaced(read_file(file, 256 * mib), byte_order_mark, "");
    const std::vector<std::string_view> lines = lines_of(text);
    if (!lines.empty() && lines[0] != ledger_heading) {
        throw std::runtime_error(
            fmt::format("{}:1: expected \"{}\"; use a newer snakejudge, or remove the file",
                        file.native(), ledger_heading));
    }
    for (const std::string_view line : lines) {
        const Words fields = pieces_of(line, "\t");
        // A damaged line only makes a file the user's.
        if (fields.size() != 3 || fields[2].starts_with('/') ||
            is_among("..", pieces_of(fields[2], "/"))) {
            continue;
        }
        entries_[fields[2]] = {replaced(fields[0], found_mark, ""), fields[1],
                               fields[0].starts_with(found_mark)};
    }
}

bool Ledger::has_recipe(const std::string& path, const std::string& recipe) const {
    return entries_.contains(path) && entries_.at(path).recipe == recipe;
}

bool Ledger::is_untouched(const std::string& path) const {
    const auto entry = entries_.find(path);
    if (entry == entries_.end()) return false;
    const fs::path file = package_ / path;
    return entry->second.contents == fingerprint_of(file) ||
           (fs::is_regular_file(fs::symlink_status(file)) &&
            entry->second.contents == fingerprint_of_bytes(load({file})));
}

void Ledger::note(const std::string& path, const Entry& entry) {
    const std::string line = line_of(path, entry);
    if (entries_.contains(path) && line_of(path, entries_.at(path)) == line) return;
    entries_[path] = entry;
    has_changed_ = true;
    const fs::path file = package_ / ledger_name;
    const Fd fd(checked(::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                        file.native() + ": cannot write"));
    write_all(fd.get(), fs::is_empty(file) ? fmt::format("{}\n{}", ledger_heading, line) : line,
              file.native());
}

void Ledger::forget(const std::string& path) {
    has_changed_ |= entries_.erase(path) > 0;
}

void Ledger::tidy() const {
    std::string text = fmt::format("{}\n", ledger_heading);
    for (const auto& [path, entry] : entries_) text += line_of(path, entry);
    if (has_changed_) write_file(package_ / ledger_name, text);
}

std::string fingerprint_of_bytes(std::string_view bytes) {
    return hash_of({bytes});
}

std::string fingerprint_of_link(const fs::path& target) {
    return hash_of({"link", target.native()});
}

std::string fingerprint_of(const fs::path& file) {
    const fs::file_status status = fs::symlink_status(file);
    if (fs::is_symlink(status)) return fingerprint_of_link(fs::read_symlink(file));
    if (!fs::is_regular_file(status)) return fs::exists(status) ? "not a file" : "";
    return fingerprint_of_bytes(read_file(file, max_test_file_bytes));
}

std::string recipe_of(const GeneratorCommand& command, const Problem& package) {
    Words parts = command.arguments;
    for (const fs::path& source :
         command.sources.empty() ? std::vector{command.program} : command.sources) {
        parts.push_back(hash_of_sources(source));
    }
    const bool has_headers =
        command.program.extension().native().starts_with(".c") && fs::exists(command.program);
    for (const fs::path& file :
         has_headers ? files_below(command.program.parent_path()) : std::vector<fs::path>()) {
        if (file.extension().native().starts_with(".h") && file.extension() != ".hint") {
            parts.push_back(hash_of_sources(command.program.parent_path() / file));
        }
    }
    std::set<fs::path> included;
    if (has_headers && fs::is_regular_file(command.program)) {
        gather_included(command.program, included);
    }
    for (const fs::path& file : included) {
        const bool is_counted = is_inside(file, command.program.parent_path().lexically_normal()) &&
                                file.extension().native().starts_with(".h");
        if (!is_counted) parts.push_back(hash_of_sources(file));
    }
    for (const auto& [name, value] : package.rules.constants) {
        parts.insert(parts.end(), {name, value});
    }
    return hash_of_words(parts);
}

std::string recipe_of_answer(const GeneratorCommand& solution, const std::string& input,
                             const TestCase& like, const Problem& package) {
    // Each of the others adds nothing where it is not used, so that older ledgers still hold.
    std::string program = recipe_of(solution, package) + package.input_file + package.output_file;
    for (const fs::path& folder : {package.rules.include, like.files}) {
        program += folder.empty() ? "" : hash_of_sources(folder);
    }
    if (const auto choice = package.rules.choices.find(solution.program);
        choice != package.rules.choices.end()) {
        program += choice->second.language + choice->second.entry_point;
    }
    if (package.type.interactive) {
        program += recipe_of(GeneratorCommand{package.checkers.programs.at(0)}, package);
    }
    return hash_of({input, program});
}

std::string recipe_of(const ListedCase& listed, const Problem& package) {
    Words parts{listed.command ? recipe_of(*listed.command, package) : "",
                std::to_string(listed.seed), std::to_string(listed.tries) + listed.from_file};
    for (const auto& [ending, file] : listed.files_to_copy()) {
        parts.insert(parts.end(), {ending, hash_of_sources(file)});
    }
    for (const auto* pairs : {&listed.contents, &listed.links}) {
        for (const auto& [ending, text] : *pairs) parts.insert(parts.end(), {ending, text});
    }
    for (const auto& [ending, pattern] : listed.matches) parts.push_back(ending + pattern);
    return hash_of_words(parts);
}

std::vector<Finding> findings_of_case_list(const Problem& package) {
    const CaseList& list = package.list;
    std::vector<Finding> findings;
    if (list.file.empty()) return findings;
    const Ledger ledger(package.folder);
    if (!list.is_sound()) {
        // What gen has written still shows whether the data is whole.
        for (const auto& [path, entry] : ledger.entries()) {
            if (!findings.empty() || !path.ends_with(".in") || fs::exists(package.folder / path)) {
                continue;
            }
            findings.push_back(make_finding("missing-data", {list.file},
                                            path + " is missing from the data",
                                            "Correct the list, and run gen."));
        }
        for (const Finding& each : list.findings) {
            findings.push_back(as_warning(
                make_finding(not_checked_code, {each.file, {each.line, each.column}},
                             "the data was not held to this list: " + each.message, each.remedy)));
        }
        return findings;
    }
    std::map<std::string, int> missing;
    std::map<std::string, int> stale;
    std::set<std::string> listed_inputs;
    for (const ListedCase& each : list.cases) {
        listed_inputs.insert(each.input);
        if (!fs::exists(package.folder / each.input)) {
            // A sample may have only the files that show it.
            if (each.has_recipe() || each.contents.empty()) missing[each.input] = each.line;
        } else if (each.has_recipe() && ledger.entries().contains(each.input) &&
                   !ledger.has_recipe(each.input, recipe_of(each, package))) {
            stale[each.input] = each.line;
        }
    }
    for (const auto& [path, index] : list.includes) {
        listed_inputs.insert(path);
        if (!fs::exists(package.folder / path)) missing[path] = 0;
    }
    for (const auto& [path, text] : list.settings) {
        if (!fs::exists(package.folder / path)) missing[path] = 0;
        if (ledger.entries().contains(path) && !ledger.has_recipe(path, hash_of({text}))) {
            stale[path] = 0;
        }
    }
    for (const auto& [path, entry] : ledger.entries()) {
        if (path.ends_with(".in") && !listed_inputs.contains(path) && !entry.was_found &&
            ledger.is_untouched(path)) {
            stale[path] = 0;
        }
    }
    const auto report = [&](const std::map<std::string, int>& paths, FindingCode code,
                            const char* state) {
        if (paths.empty()) return;
        findings.push_back(
            make_finding(code, {list.file, {paths.begin()->second}},
                         fmt::format("{} {}: {}{}", counted(paths.size(), "file"), state,
                                     paths.begin()->first, paths.size() > 1 ? " and others" : ""),
                         fmt::format("Run 'snakejudge gen {}'.", shell_word(package.folder))));
    };
    // Where the list defines the tests, the reading has told of those that are missing.
    if (!list.defines_tests) report(missing, "missing-data", "missing from the data");
    report(stale, "stale-data", "out of date with this list");
    return findings;
}

}  // namespace grader
