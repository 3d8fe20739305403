#include <fmt/format.h>

#include "grader/formats/write/shared_files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string as_tex(std::string_view plain) {
    const std::map<char, std::string_view> words{
        {'\\', "\\textbackslash{}"}, {'^', "\\^{}"}, {'~', "\\~{}"}};
    std::string tex;
    for (const char c : plain) {
        if (std::string_view("#$%&_{}").find(c) != std::string_view::npos) tex += '\\';
        tex += words.contains(c) ? words.at(c) : std::string_view(&c, 1);
    }
    return tex;
}

// Without the commands that came with 2025-09. The samples then follow the text.
std::string legacy_tex(std::string tex, const Problem& package, const std::string& language) {
    for (const auto& [name, value] : package.rules.constants) {
        tex = replaced(tex, fmt::format("\\constant{{{}}}", name), value);
    }
    for (const char* command : {"\\nextsample", "\\remainingsamples"}) {
        tex = replaced(tex, command, "");
    }
    if (!package.metadata.names.contains(language)) return tex;
    const std::string& name = package.metadata.names.at(language);
    const std::string title = "\\problemname{" + as_tex(name) + "}";
    tex = replaced(tex, "\\problemname{}", title);
    if (!contains(tex, "\\problemname")) tex = title + '\n' + tex;
    // Legacy takes the name from here, so one with markup needs its plain form too.
    if (contains(tex, "\\problemname{" + name + "}")) return tex;
    return fmt::format("%% plainproblemname: {}\n{}", replaced(name, "\n", " "), tex);
}

// A legacy package must have a statement in TeX or PDF, which is also where its name is read from.
void replace_markdown(Export& result, const fs::path& path, const Problem& package,
                      const std::string& language) {
    const std::string markdown = replaced(load(result.files.at(path).data), byte_order_mark, "");
    const std::string text = as_tex(filled_in(markdown, result.files.at(path).data.file, package));
    const fs::path tex = fs::path(path).replace_extension(".tex");
    result.files.erase(path);
    result.write(tex, legacy_tex("\\problemname{}\n\n" + text, package, language));
    result.notes.push_back(fmt::format(
        "legacy statements are TeX or PDF, so {} holds the Markdown as plain text; restore its "
        "headings, formulas and pictures by hand",
        tex.native()));
}

}  // namespace

void add_legacy_statements(Export& result, const Reading& reading) {
    const Problem& package = reading.problem;
    if (package.statements.empty()) {
        const auto& names = package.metadata.names;
        result.write(
            "problem_statement/problem.en.tex",
            "\\problemname{" +
                as_tex(names.empty() ? last_name_of(package.folder) : names.begin()->second) +
                "}\n");
        result.notes.emplace_back(
            "problem_statement/problem.en.tex holds only the name; write the statement there");
        return;
    }
    copy_as(result, reading, package.statements[0].file.parent_path().filename(),
            "problem_statement");
    if (reading.is_legacy()) return;
    for (const Statement& statement : package.statements) {
        const fs::path path = "problem_statement" / statement.file.filename();
        TestData& data = result.files.at(path).data;
        if (path.extension() == ".tex") {
            data = {.bytes = legacy_tex(load(data), package, statement.language)};
        } else if (path.extension() == ".md") {
            replace_markdown(result, path, package, statement.language);
        }
    }
}

void add_domjudge_statement(Export& result, const Reading& reading) {
    for (const std::string name : {"problem.pdf", "problem.html", "problem.txt"}) {
        copy_as(result, reading, name, name);
        if (result.files.contains(name) || result.files.contains("problem_statement/" + name)) {
            return;
        }
    }
    fs::path chosen;
    // Where Polygon keeps it.
    for (const char* language : {"russian", "english"}) {
        const fs::path file = reading.problem.folder / "statements/.pdf" / language / "problem.pdf";
        if (fs::exists(file)) chosen = file;
    }
    for (const Statement& statement : reading.problem.statements) {
        if (statement.file.extension() != ".pdf") continue;
        if (chosen.empty() || statement.language == "en") chosen = statement.file;
    }
    if (chosen.empty()) {
        result.notes.emplace_back("DOMjudge shows only a PDF, HTML or text statement; upload one");
    } else {
        result.copy("problem.pdf", chosen);
    }
}

}  // namespace grader
