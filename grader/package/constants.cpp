#include "grader/package/constants.h"

#include <algorithm>

namespace grader {

std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants, std::size_t most) {
    std::string result;
    while (result.size() <= most) {
        const std::size_t open = text.find("{{");
        result += text.substr(0, open);
        if (open == std::string_view::npos) break;
        text.remove_prefix(open);
        const std::size_t close = std::min(text.find_first_of("{}", 2), text.size());
        const auto found = constants.find(std::string(text.substr(2, close - 2)));
        const bool is_constant = found != constants.end() && text.substr(close).starts_with("}}");
        result += is_constant ? found->second : "{";
        text.remove_prefix(is_constant ? close + 2 : 1);
    }
    return result;
}

}  // namespace grader
