#include "grader/compile/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "grader/compile/executable.h"
#include "grader/compile/folder.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

void refuse_python_2(const Sources& sources, const Language& language, const fs::path& path) {
    const std::string& text = sources.files.at(sources.main_file);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (language.source.ends_with(".py") && first_line.starts_with("#!") &&
        contains(first_line, "python2")) {
        throw std::runtime_error(path.native() +
                                 ": its #! line makes it Python 2, which is not supported");
    }
}

// Why a package does not take the solution. Empty if it does.
std::string breach_of(const SourceRules& rules, const fs::path& path, const std::string& language) {
    const Words codes = codes_of(language);
    const auto is_allowed = [&](const auto& code) { return is_among(code, rules.languages); };
    if (!rules.languages.empty() && std::ranges::none_of(codes, is_allowed)) {
        return fmt::format("the problem takes only {}, not {}", fmt::join(rules.languages, ", "),
                           codes.front());
    }
    if (!rules.code_bytes || language == executable_language) return "";
    std::uintmax_t bytes = fs::is_directory(path) ? 0 : fs::file_size(path);
    if (fs::is_directory(path)) {
        for (const fs::path& file : files_below(path)) bytes += fs::file_size(path / file);
    }
    if (bytes <= *rules.code_bytes) return "";
    return fmt::format("its {} bytes are over the problem's code limit of {} KiB", bytes,
                       *rules.code_bytes / kib);
}

Plan plan_for_folder(const fs::path& folder, const SourceRules& rules, const Workshop& workshop) {
    const Languages& languages = workshop.languages;
    const std::string name = fs::canonical(folder).filename();
    std::string language_name = executable_language;
    try {
        BuildFiles files = read_folder(folder, languages, rules.constants);
        if (has_scripts(folder)) return ScriptPlan{std::move(files), name};
        const Language& language = language_of_folder(folder, languages);
        language_name = language.name;
        Sources sources = sources_of_folder(std::move(files), language, languages);
        if (rules.shebang_names_python) refuse_python_2(sources, language, folder);
        return SourcePlan{language, workshop.toolchains.of(language), std::move(sources), name};
    } catch (const UnfitFolder& error) {
        return Build{language_name, std::nullopt, name + ": " + error.what()};
    }
}

Plan plan_for_file(const fs::path& path, const Limits& limits, const SourceRules& rules,
                   const Workshop& workshop) {
    const Language* language = language_of_source(workshop.languages, path);
    if (language == nullptr) {
        return build_executable(path, limits, workshop.languages, workshop.toolchains);
    }
    const std::string name = path.filename();
    std::optional<Sources> sources = read_sources(path, *language, rules.constants);
    if (!sources) {
        return Build{language->name, std::nullopt,
                     fmt::format("{}: the source is larger than the limit of {} MiB", name,
                                 max_source_bytes / mib)};
    }
    if (rules.shebang_names_python) refuse_python_2(*sources, *language, path);
    return SourcePlan{*language, workshop.toolchains.of(*language), std::move(*sources), name};
}

}  // namespace

Plan plan_for(const fs::path& path, const Limits& limits, const SourceRules& rules,
              const Workshop& workshop) {
    checked(::access(path.c_str(), R_OK), path.native() + ": cannot read");
    refuse_special_file(path);
    const std::string language = language_name_of(path, workshop.languages);
    if (const std::string breach = breach_of(rules, path, language); !breach.empty()) {
        return Build{language, std::nullopt, path.filename().native() + ": " + breach};
    }
    Plan plan = fs::is_directory(path) ? plan_for_folder(path, rules, workshop)
                                       : plan_for_file(path, limits, rules, workshop);
    if (auto* source = std::get_if<SourcePlan>(&plan); source && rules.compiling) {
        source->compiling = *rules.compiling;
    }
    return plan;
}

std::string language_name_of(const fs::path& path, const Languages& languages) {
    if (std::error_code error; fs::is_directory(path, error)) {
        return language_name_of_folder(path, languages);
    }
    const Language* language = language_of_source(languages, path);
    return language != nullptr ? language->name : executable_language;
}

const Language* language_of_source(const Languages& languages, const fs::path& file) {
    const Language* language = language_of(languages, file);
    if (language == nullptr || !is_file_with(file, R_OK)) return language;
    std::string start = first_bytes(file, 256);
    if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
    if (!start.starts_with("#!")) return language;
    start = start.substr(0, start.find('\n'));
    // Perl has the same extension.
    if (language->name == "prolog" && contains(start, "perl")) return nullptr;
    if (language->interpreters.empty()) return language;
    for (const std::string& word : pieces_of(start, "#! \t\r")) {
        const Language* named = language_run_by(languages, word);
        // Only one later in the table: any Python file may say python3, even if meant for PyPy.
        if (named == nullptr || named <= language || named->source != language->source) continue;
        const auto is_installed = [](const auto& tool) { return find_on_path(tool).has_value(); };
        if (std::ranges::any_of(named->tools, is_installed)) return named;
    }
    return language;
}

}  // namespace grader
