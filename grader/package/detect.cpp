#include "grader/package/detect.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

struct UnreadFormat {
    const char* mark;
    const char* name;
    // Other tools use the mark's name too, so beside loose cases it means nothing.
    bool has_common_mark = false;
};

constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {"problem.json", "the format of IOI's tps", true},
    {"task.yaml", "the format of CMS"},
    {"task.yaml.orig", "the format of CMS"},
    {"PROBLEM", "the format of rime"},
    {"init.yml", "the format of DMOJ"},
    {"info.toml", "the format of Library Checker", true},
    {"domjudge-problem.ini", "DOMjudge's format with no problem.yaml"},
});

// A broken link counts, so that it is reported and the package's settings are not passed over.
bool has_entry(const fs::path& folder, const char* name) {
    std::error_code error;
    return fs::exists(fs::symlink_status(folder / name, error));
}

const UnreadFormat* unread_format_of(const fs::path& folder) {
    if (is_package(folder)) return nullptr;
    for (const UnreadFormat& format : unread_formats) {
        if (!is_file_with(folder / format.mark, F_OK)) continue;
        const auto is_input = [](const fs::path& file) { return file.extension() == ".in"; };
        if (!format.has_common_mark || std::none_of(fs::directory_iterator(folder), {}, is_input))
            return &format;
    }
    return nullptr;
}

void gather_problems(const fs::path& folder, int levels, std::vector<fs::path>& found) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        throw_if_interrupted();
        if (!entry.is_directory(error) || entry.path().filename().native().starts_with('.'))
            continue;
        if (is_meant_as_package(entry) || unread_format_of(entry) != nullptr) {
            found.push_back(entry);
        } else if (levels > 1) {
            gather_problems(entry, levels - 1, found);
        }
    }
}

}  // namespace

bool is_polygon_package(const fs::path& folder) {
    const fs::path file = folder / "problem.xml";
    if (has_entry(folder, "problem.yaml") || !is_file_with(file, R_OK)) return false;
    // A damaged file counts, so that the damage is reported.
    const std::string start = first_bytes(file, mib);
    pugi::xml_document document;
    return !document.load_buffer(start.data(), start.size()) ||
           !document.select_node("//judging").node().empty();
}

bool is_package(const fs::path& folder) {
    return has_entry(folder, "problem.yaml") || is_polygon_package(folder);
}

bool is_meant_as_package(const fs::path& folder) {
    const auto has = [&](const char* name) {
        std::error_code error;
        return fs::is_directory(folder / name, error);
    };
    return is_package(folder) ||
           (has("data") && (has("input_validators") || has("problem_statement") ||
                            has("statement") || has("submissions")));
}

bool is_package_name(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == name.npos;
}

void refuse_unread_format(const fs::path& path) {
    if (is_among(in_lower_case(path.extension()), {".zip", ".kpp"}) && is_file_with(path, F_OK)) {
        throw std::runtime_error(path.native() + ": a zip is not read; unpack it first");
    }
    if (const UnreadFormat* format = unread_format_of(path)) {
        throw std::runtime_error(
            fmt::format("{}: this problem is in {} ({}), which is not read; its folder of cases "
                        "alone can be used",
                        path.native(), format->name, format->mark));
    }
}

std::vector<fs::path> problems_below(const fs::path& folder) {
    std::vector<fs::path> found;
    gather_problems(folder, 3, found);
    std::ranges::sort(found);
    return found;
}

std::optional<fs::path> package_holding(const fs::path& path) {
    for (fs::path folder = fs::absolute(path).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (is_package(folder) || unread_format_of(folder) != nullptr) {
            return path.is_absolute() ? folder : fs::proximate(folder);
        }
    }
    return std::nullopt;
}

}  // namespace grader
