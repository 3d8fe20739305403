// Lists the package, with the rules for names and links. No other step looks at folders.
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "grader/formats/reader.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Links to folders can make a small package look endless.
constexpr std::size_t max_entries = 200'000;

bool is_valid_name(std::string_view name) {
    constexpr std::string_view allowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    return name[0] != '.' && name[0] != '-' && name.find_first_not_of(allowed) == name.npos;
}

bool has_valid_names(const fs::path& path) {
    return std::all_of(path.begin(), path.end(),
                       [](const fs::path& name) { return is_valid_name(name.native()); });
}

Harm gravity_of_losing(const std::string& path) {
    if (path.starts_with("data/") && !path.ends_with(".yaml")) return Harm::lost_case;
    const bool decides_verdicts =
        is_among(pieces_of(path, "/")[0],
                 {"data", "problem.yaml", ".timelimit", "domjudge-problem.ini", "include",
                  "output_validator", "output_validators", "static_validator", "graders"});
    return decides_verdicts && is_needed_for_grading(path) ? Harm::fatal : Harm::error;
}

void report_ignored(PackageReader& reader, const std::string& path, bool is_folder) {
    const std::string name = last_name(path);
    // Other tools leave hidden files everywhere, and macOS a ._NAME beside each NAME.
    const bool hides_cases = path.starts_with("data/") && !name.starts_with("._") &&
                             (is_folder || name.ends_with(".in"));
    if (name.starts_with('.') && !hides_cases) return;
    static const RE2 program(
        R"((submissions|\w+_validators?)/.*\.(c|cc|cpp|py|java|kt|js|rs|go|ctd))");
    const std::string message = "left out, as on a judge, since its name is not allowed";
    if (!RE2::FullMatch(path, program)) {
        return reader.report(Harm::warning, "ignored-name", {path}, message);
    }
    reader.report(Harm::error, not_checked_code, {path}, message,
                  "Use only a-z, A-Z, 0-9, _, . and -.");
}

// `above` holds the real paths of the folders that lead to the link, the package's first.
bool can_follow(PackageReader& reader, const std::string& path,
                const std::vector<fs::path>& above) {
    const fs::path written = fs::read_symlink(reader.path_of(path));
    std::error_code error;
    const fs::path target = fs::canonical(reader.path_of(path), error);
    const auto report = [&](Harm harm, std::string_view fault) {
        reader.report(harm, "bad-link", {path},
                      fmt::format("the link to {} {}", written.native(), fault),
                      "Replace it with a copy, or with a relative link within the package.");
    };
    if (error == std::errc::too_many_symbolic_link_levels ||
        std::find(above.begin(), above.end(), target) != above.end()) {
        report(gravity_of_losing(path), "makes a loop");
    } else if (error) {
        report(gravity_of_losing(path), "leads nowhere");
    } else if (!is_inside(target, above.front())) {
        // Contests share headers so. Any other file outside could be private.
        const bool is_shared_code = !path.starts_with("data/") && fs::is_regular_file(target) &&
                                    is_among(target.extension().native(),
                                             {".h", ".hpp", ".c", ".cc", ".cpp", ".py", ".java"});
        report(is_shared_code ? Harm::error : gravity_of_losing(path), "leaves the package");
        return is_shared_code;
    } else if (!has_valid_names(target.lexically_relative(above.front()))) {
        report(gravity_of_losing(path), "leads to a name that judges leave out");
    } else {
        if (written.is_absolute()) report(Harm::warning, "is absolute, so it breaks elsewhere");
        return true;
    }
    return false;
}

void list_folder(PackageReader& reader, const std::string& folder, std::vector<fs::path> above) {
    throw_if_interrupted();
    std::error_code error;
    const fs::directory_iterator listing(reader.path_of(folder), error);
    if (error) {
        throw std::system_error(error,
                                reader.path_of(folder).native() + ": cannot read the folder");
    }
    above.push_back(fs::canonical(reader.path_of(folder)));
    std::vector<fs::directory_entry> entries(fs::begin(listing), fs::end(listing));
    std::sort(entries.begin(), entries.end());

    for (const fs::directory_entry& entry : entries) {
        const std::string name = entry.path().filename();
        const std::string path = fs::path(folder) / name;
        if (!is_valid_name(name) && path != ".timelimit") {
            report_ignored(reader, path, entry.is_directory(error));
            continue;
        }
        if (entry.is_symlink() && !can_follow(reader, path, above)) continue;
        if (reader.tree.size() == max_entries) {
            throw std::runtime_error(fmt::format("{}: more than the limit of {} files and folders",
                                                 reader.problem.folder.native(), max_entries));
        }
        if (entry.is_directory()) {
            reader.tree[path] = {.is_folder = true, .is_link = entry.is_symlink()};
            list_folder(reader, path, above);
        } else if (entry.is_regular_file()) {
            reader.tree[path] = {.is_link = entry.is_symlink(), .bytes = entry.file_size()};
        } else {
            reader.report(gravity_of_losing(path), "special-file", {path},
                          "neither a regular file nor a folder", "Remove it.");
        }
    }
}

}  // namespace

void list_tree(PackageReader& reader) {
    list_folder(reader, "", {});
}

}  // namespace grader
