#include "grader/compile/constants.h"

namespace grader {

std::string with_constants(std::string_view text, const Constants& constants, std::size_t most) {
    std::string result;
    // From the closing braces back, so that {{{n}}} is an initialiser list that holds n.
    for (std::size_t close = text.find("}}"); close != text.npos && result.size() <= most;
         close = text.find("}}")) {
        const std::size_t open = text.rfind("{{", close);
        auto found = constants.end();
        if (open != std::string_view::npos) {
            std::string name(text.substr(open + 2, close - open - 2));
            if (name.ends_with(".value") && !constants.contains(name)) name.erase(name.rfind('.'));
            found = constants.find(name);
        }
        if (found != constants.end()) {
            result.append(text.substr(0, open)).append(found->second);
        } else {
            result.append(text.substr(0, close + 2));
        }
        text.remove_prefix(close + 2);
    }
    return result.append(text);
}

}  // namespace grader
