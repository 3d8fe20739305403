#include "grader/judge/hints/evidence.h"

#include "grader/os/text.h"

namespace grader {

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
