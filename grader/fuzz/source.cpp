// Fuzzes what reads a solution's source: encodings, Java's names, the outline, constants and
// #include lines.
#include "grader/compile/java.h"
#include "grader/compile/language.h"
#include "grader/compile/precompiled.h"
#include "grader/compile/sources.h"
#include "grader/fuzz/target.h"
#include "grader/judge/hints/evidence.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

void check_encodings(const std::string& source) {
    recoded(source, Encoding::declared);
    const std::string text = recoded(source, Encoding::utf8);
    for (std::string_view rest = text; !rest.empty();) {
        const Character character = first_character(rest);
        assert(character.valid);
        rest.remove_prefix(character.length);
    }
}

void check_java_names(std::string_view source) {
    const std::string file = java_names(source).public_class + ".java";
    assert(file.size() <= 255 && file[0] != '.' && file.find('/') == file.npos);
}

void check_outline(std::string_view source, bool is_python) {
    const StrippedSource stripped = strip_source(source, is_python);
    for (const StrippedSource::Literal& literal : stripped.literals) {
        assert(stripped.code.substr(literal.at, 2) == "\"\"");
    }
}

void check_constants(std::string_view source) {
    assert(with_constants(source, {}) == source);
    // The values are as long as what they replace.
    const std::string filled =
        with_constants(source, {{"n.a", "1234567"}, {"m.value", "12345678901"}});
    assert(filled.size() == source.size());
}

void check_includes(std::string_view source) {
    static const Scratch scratch;
    static const fs::path header = scratch.write("lib/a.h", "#include \"../1.ans\"\n");
    static const fs::path answer = scratch.write("1.ans", "9\n");
    const Language language{.source = "solution.c", .headers = {".h"}};
    const Sources sources = read_sources(scratch.write("a.c", source), language).value();
    for (const auto& [name, text] : sources.files) {
        assert(name == "solution.c" || name == "lib/a.h");
    }
}

}  // namespace

void fuzz(std::string_view bytes) {
    check_encodings(std::string(bytes));
    check_java_names(bytes);
    check_outline(bytes, false);
    check_outline(bytes, true);
    check_constants(bytes);
    assert(!starts_with_whole_library(bytes) || contains(bytes, "bits/stdc++.h"));
    check_includes(bytes);
}

}  // namespace grader
