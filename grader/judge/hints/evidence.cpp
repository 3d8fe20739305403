#include "grader/judge/hints/evidence.h"

#include <algorithm>
#include <cctype>

#include "grader/os/text.h"

namespace grader {
namespace {

// Up to and including `closer`, which is looked for from `from` on.
std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
    const std::size_t at = text.find(closer, from);
    return at == std::string_view::npos ? text.size() : at + closer.size();
}

// A quote that its line does not close, as in Rust's 'a, ends with the line.
std::size_t closing_quote(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text[0] && text[at] != '\n') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return std::min(at, text.size());
}

// By how much the directive changes the depth of conditions.
int nesting_of(std::string_view directive) {
    const std::vector<std::string_view> words = identifiers_in(directive);
    if (words.empty()) return 0;
    if (words[0] == "endif") return -1;
    return words[0] == "if" || words[0] == "ifdef" || words[0] == "ifndef" ? 1 : 0;
}

}  // namespace

int StrippedSource::count(std::string_view name) const {
    return static_cast<int>(std::ranges::count(identifiers_in(code), name));
}

StrippedSource strip_source(std::string_view source, bool is_python) {
    StrippedSource stripped;
    int conditions = 0;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source[0] == '#' || (!is_python && source.starts_with("//"))) {
            length = std::min(source.find('\n'), source.size());
            if (!is_python && source[0] == '#') conditions += nesting_of(source.substr(0, length));
        } else if (!is_python && source.starts_with("/*")) {
            length = length_through(source, "*/", 2);
        } else if (source.starts_with(R"(""")") || source.starts_with("'''")) {
            length = length_through(source, source.substr(0, 3), 3);
        } else if (source[0] == '"' || source[0] == '\'' || source[0] == '`') {
            const std::size_t end = closing_quote(source);
            length = std::min(end + 1, source.size());
            if (conditions == 0) {
                stripped.literals.push_back(
                    {std::string(source.substr(1, end - 1)), stripped.code.size()});
                stripped.code += "\"\"";
            }
        } else if (conditions == 0) {
            stripped.code += source[0];
        }
        source.remove_prefix(length);
    }
    return stripped;
}

std::vector<std::string_view> identifiers_in(std::string_view text) {
    const auto is_in_name = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_';
    };
    std::vector<std::string_view> names;
    for (std::string_view::iterator end = text.begin();;) {
        const std::string_view::iterator start = std::find_if(end, text.end(), is_in_name);
        if (start == text.end()) return names;
        end = std::find_if_not(start, text.end(), is_in_name);
        names.emplace_back(start, end);
    }
}

std::string quoted_after(std::string_view text, std::string_view lead) {
    const std::size_t at = text.find(lead);
    if (at == std::string_view::npos) return "";
    const std::string rest = replaced(replaced(text.substr(at), "\u2018", "'"), "\u2019", "'");
    const std::size_t open = rest.find('\'');
    if (open == std::string::npos) return "";
    return rest.substr(open + 1, rest.find('\'', open + 1) - open - 1);
}

std::string used_name(std::string_view text, std::string_view names, const StrippedSource& source) {
    const std::vector<std::string> known = pieces_of(names, " ");
    for (const std::string_view word : identifiers_in(text)) {
        if (is_among(word, known) && source.count(word) > 0) return std::string(word);
    }
    return "";
}

}  // namespace grader
