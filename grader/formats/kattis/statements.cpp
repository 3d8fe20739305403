// The statements, and the problem's name in each of their languages.
#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The plain name if the TeX gives one, else the argument of \problemname.
std::optional<std::string> name_in_tex(const fs::path& file) {
    constexpr std::string_view command = "\\problemname{";
    constexpr std::string_view plain = "plainproblemname:";
    const std::string text = replaced(first_bytes(file, 16 * mib), byte_order_mark, "");
    std::optional<std::string> name;
    for (std::string_view line : lines_of(text)) {
        if (line.starts_with("%%") && contains(line, plain)) {
            line.remove_prefix(line.find(plain) + plain.size());
            return std::string(line.substr(std::min(line.find_first_not_of(' '), line.size())));
        }
        const std::size_t start = line.find(command);
        if (name || start == line.npos || line.find('%') < start) continue;
        name.emplace();
        int depth = 1;
        for (const char c : line.substr(start + command.size())) {
            depth += (c == '{') - (c == '}');
            if (depth == 0) break;
            *name += c;
        }
    }
    return name;
}

// By language.
std::map<std::string, std::string> find_statements(PackageReader& reader,
                                                   const std::string& folder) {
    std::map<std::string, std::string> statements;
    for (const std::string& path : reader.children_of(folder)) {
        const std::vector<std::string> parts = pieces_of(last_name(path), ".");
        if (!reader.has_file(path) || parts[0] != "problem" || parts.size() > 3 ||
            !is_among(parts.back(), {"tex", "md", "pdf"})) {
            continue;
        }
        const std::string language = parts.size() == 3 ? parts[1] : reader.is_legacy() ? "en" : "";
        if (!is_language_code(language) || (reader.is_legacy() && parts.back() == "md")) {
            reader.report(Harm::warning, "statement-name", {path}, "not read as a statement",
                          fmt::format("Name it as in problem.en.tex, problem.pt-BR.pdf{}.",
                                      reader.is_legacy() ? "" : " or problem.ko.md"));
        } else if (const auto [first, is_new] = statements.emplace(language, path); !is_new) {
            reader.report(Harm::error, "two-statements", {path},
                          fmt::format("{} is in the same language", last_name(first->second)));
        }
    }
    return statements;
}

// The key `name` is in one of the languages, and does not say which.
void read_legacy_names(PackageReader& reader,
                       const std::map<std::string, std::string>& statements) {
    std::map<std::string, std::string>& names = reader.problem.metadata.names;
    const std::string stated = names["en"];
    names.clear();
    for (const auto& [language, path] : statements) {
        const bool is_tex = path.ends_with(".tex");
        const std::string name = is_tex ? name_in_tex(reader.path_of(path)).value_or("") : stated;
        if (!is_blank(name)) {
            names[language] = name;
        } else {
            reader.report(Harm::error, "problem-name", {path}, "the problem has no name here",
                          is_tex ? "Start the statement with \\problemname{The Name}."
                                 : "Add name to problem.yaml.");
        }
    }
    if (names.empty() && !stated.empty()) names["en"] = stated;
}

void match_names(PackageReader& reader, const std::map<std::string, std::string>& statements) {
    const std::map<std::string, std::string>& names = reader.problem.metadata.names;
    // That there is none has been reported.
    if (names.empty()) return;
    for (const auto& [language, path] : statements) {
        if (names.contains(language) && !names.at(language).empty()) continue;
        reader.report(Harm::error, "problem-name", {path},
                      fmt::format("problem.yaml gives no name in the language {}", language),
                      fmt::format("Make name a map of languages, with the key {}.", language));
    }
    const YamlReader yaml = reader.open_yaml("problem.yaml");
    for (const auto& [language, name] : names) {
        if (statements.contains(language)) continue;
        reader.report(
            Harm::error, "problem-name", {"problem.yaml", yaml.root()["name"].key_position},
            fmt::format("there is a name in the language {}, but no statement", language),
            "Give a name for exactly the statements' languages. A plain name is English.");
    }
}

}  // namespace

void read_statements(PackageReader& reader) {
    const std::string own = reader.is_legacy() ? "problem_statement" : "statement";
    const std::string other = reader.is_legacy() ? "statement" : "problem_statement";
    std::map<std::string, std::string> statements = find_statements(reader, own);
    if (reader.has_folder(other)) {
        reader.other_format(statements.empty() && !reader.is_draft ? Harm::error : Harm::warning,
                            {other}, other, own);
        if (statements.empty()) statements = find_statements(reader, other);
    } else if (statements.empty() && !reader.is_domjudge()) {
        reader.report(Harm::error, "missing-part", {""}, "there is no statement",
                      fmt::format("Add {}/problem.en.tex.", own));
    }
    if (statements.empty()) return;
    for (const auto& [language, path] : statements) {
        reader.problem.statements.push_back({reader.path_of(path), language});
    }
    if (statements.begin()->second.starts_with(other)) return;
    if (reader.is_legacy()) {
        read_legacy_names(reader, statements);
    } else {
        match_names(reader, statements);
    }
}

}  // namespace grader
