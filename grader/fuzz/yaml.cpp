// Fuzzes the readers of YAML, language files and globs. A glob is followed by a path.
#include <stdexcept>

#include "grader/compile/language.h"
#include "grader/formats/kattis/rules.h"
#include "grader/fuzz/target.h"

namespace grader {
namespace {

void check_language_file(std::string_view bytes) {
    try {
        for (const Language& language : languages_with({"mine.yaml", std::string(bytes)})) {
            assert(!language.tools.empty() && !language.run.empty());
        }
    } catch (const std::runtime_error& refusal) {
        assert(std::string_view(refusal.what()).starts_with("mine.yaml"));
    }
}

void check_glob(std::string_view bytes) {
    const std::string_view pattern = take_part(bytes);
    if (!is_valid_glob(pattern) || !glob_matches(pattern, bytes)) return;
    assert(glob_matches(pattern, std::string(bytes) + "/below"));
}

}  // namespace

void fuzz(std::string_view bytes) {
    check_language_file(bytes);
    check_glob(bytes);
}

}  // namespace grader
