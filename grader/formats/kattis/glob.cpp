#include "grader/formats/kattis/glob.h"

#include <vector>

namespace grader {
namespace {

// For each length, whether the pattern so far can match that much of the path. Keeping them all
// avoids backtracking, which takes exponential time.
using Reach = std::vector<char>;

// `pattern` has no braces.
Reach advance(Reach reach, std::string_view pattern, std::string_view path) {
    for (const char c : pattern) {
        if (c == '*') {
            for (std::size_t i = 0; i < path.size(); ++i) {
                reach[i + 1] |= reach[i] && path[i] != '/';
            }
        } else {
            for (std::size_t i = path.size(); i > 0; --i) {
                reach[i] = reach[i - 1] && path[i - 1] == c;
            }
            reach[0] = false;
        }
    }
    return reach;
}

Reach advance_by_any(const Reach& reach, std::string_view choices, std::string_view path) {
    Reach any(reach.size());
    for (std::size_t start = 0; start <= choices.size();) {
        std::string_view choice = choices.substr(start, choices.find(',', start) - start);
        start += choice.size() + 1;
        while (choice.starts_with(' ')) choice.remove_prefix(1);
        while (choice.ends_with(' ')) choice.remove_suffix(1);
        const Reach one = advance(reach, choice, path);
        for (std::size_t i = 0; i < any.size(); ++i) any[i] |= one[i];
    }
    return any;
}

}  // namespace

bool is_valid_glob(std::string_view pattern) {
    int depth = 0;
    for (const char c : pattern) {
        depth += (c == '{') - (c == '}');
        if (depth < 0 || depth > 1 || c == '[' || c == ']') return false;
    }
    return depth == 0 && pattern.find("**") == std::string_view::npos;
}

bool glob_matches(std::string_view pattern, std::string_view path) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    Reach reach{true};
    reach.resize(path.size() + 1);
    for (auto open = pattern.find('{'); open != pattern.npos; open = pattern.find('{')) {
        const std::size_t close = pattern.find('}');
        reach = advance_by_any(advance(reach, pattern.substr(0, open), path),
                               pattern.substr(open + 1, close - open - 1), path);
        pattern.remove_prefix(close + 1);
    }
    reach = advance(reach, pattern, path);
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (reach[i] && path[i] == '/') return true;
    }
    return reach.back();
}

}  // namespace grader
