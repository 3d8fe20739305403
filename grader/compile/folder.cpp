#include "grader/compile/folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/compile/java.h"
#include "grader/compile/program.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// Main, in any package, or else the only class with a main method.
std::string main_class_in(const Sources& sources) {
    Words classes;
    for (const std::string& unit : sources.units) {
        std::string name = java_names(sources.files.at(unit)).main_class;
        if (('.' + name).ends_with(".Main")) return name;
        if (!name.empty()) classes.push_back(name);
    }
    if (classes.size() > 1) {
        throw UnfitFolder(fmt::format("both {} and {} have a main method; name one of them Main",
                                      classes[0], classes[1]));
    }
    return classes.empty() ? "" : classes.front();
}

// The language's usual entry point, or else the only source, or the only one outside subfolders.
std::string entry_point_of(const Sources& sources, const Language& language) {
    for (const std::string& name : language.entry_points) {
        if (sources.files.contains(name)) return name;
    }
    Words outermost = sources.units;
    if (outermost.size() > 1) {
        std::erase_if(outermost, [](const fs::path& unit) { return unit.has_parent_path(); });
    }
    if (outermost.size() == 1) return outermost.front();
    throw UnfitFolder("it is not clear which file to run; name it " + language.entry_points[0]);
}

}  // namespace

bool has_scripts(const fs::path& folder) {
    std::error_code error;
    return fs::is_regular_file(folder / "build", error) ||
           fs::is_regular_file(folder / "run", error);
}

const Language& language_of_folder(const fs::path& folder, const Languages& languages) {
    const std::vector<fs::path> names = files_below(folder);
    const auto is_unsupported = [&](const fs::path& name) {
        return is_in_unsupported_language(name) && language_of(languages, name) == nullptr;
    };
    if (const auto other = std::ranges::find_if(names, is_unsupported); other != names.end()) {
        throw std::runtime_error(fmt::format("{}: {} is not the extension of a known language",
                                             (folder / *other).native(),
                                             other->extension().native()));
    }
    const Language* found = nullptr;
    for (const fs::path& name : names) {
        const Language* language = language_of(languages, name);
        if (language == nullptr) continue;
        if (found != nullptr && found != language) {
            throw UnfitFolder(fmt::format("it has sources in both {} and {}, and no build script",
                                          found->name, language->name));
        }
        found = language;
    }
    if (found != nullptr) return *found;
    throw std::runtime_error(folder.native() +
                             ": holds no source in a known language, and no build or run script");
}

std::string language_name_of_folder(const fs::path& folder, const Languages& languages) {
    try {
        return has_scripts(folder) ? executable_language
                                   : language_of_folder(folder, languages).name;
    } catch (const std::runtime_error&) {
        return executable_language;  // Building it gives the cause.
    }
}

BuildFiles read_folder(const fs::path& folder, const Languages& languages,
                       const Constants& constants) {
    BuildFiles files;
    std::size_t room = max_folder_bytes;
    for (const fs::path& name : files_below(folder)) {
        const fs::path file = folder / name;
        if (!fs::exists(file)) {
            throw std::runtime_error(file.native() + ": a link that leads nowhere");
        }
        refuse_special_file(file);
        std::string bytes = first_bytes(file, room + 1);
        const Language* language = language_of(languages, name);
        if (language != nullptr && bytes.size() <= room) {
            bytes = recoded(std::move(bytes), language->encoding);
        }
        const bool is_text = bytes.find('\0') == std::string::npos;
        if (is_text && bytes.size() <= room) bytes = with_constants(bytes, constants, room);
        if (bytes.size() > room) {
            throw UnfitFolder(
                fmt::format("it is larger than the limit of {} MiB", max_folder_bytes / mib));
        }
        room -= bytes.size();
        files[name] = std::move(bytes);
    }
    return files;
}

Sources sources_of_folder(BuildFiles files, const Language& language, const Languages& languages,
                          const std::string& main_class) {
    Sources sources{.files = std::move(files), .is_folder = true};
    for (auto& [name, bytes] : sources.files) {
        const Language* own = language_of(languages, name);
        if (own != nullptr && own->source == language.source) sources.units.push_back(name);
        if (is_among(in_lower_case(fs::path(name).extension()), language.headers)) {
            bytes = recoded(std::move(bytes), language.encoding);
        }
    }
    if (sources.units.empty()) throw UnfitFolder("it has no source in " + language.name);
    sources.main_file =
        language.entry_points.empty() ? sources.units.at(0) : entry_point_of(sources, language);
    if (language.is_run_by_class()) {
        sources.main_class = main_class.empty() ? main_class_in(sources) : main_class;
    }
    return sources;
}

}  // namespace grader
