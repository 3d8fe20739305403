// Fuzzes the readers of compilers' errors and sanitizers' reports. The parts are what was printed,
// and the name and the text of a second source.
#include "grader/compile/diagnostics.h"
#include "grader/fuzz/target.h"
#include "grader/judge/verdict.h"

namespace grader {

void fuzz(std::string_view bytes) {
    const Execution run{.usage = {.exit_code = 1}, .errors = std::string(take_part(bytes))};
    for (const char* copy : {"main.cpp", ""}) {
        const std::string error = first_error(run, {}, {"error"}, {"/build", copy, "my.cpp"});
        assert(error.starts_with("my.cpp:") && error.find('\n') == error.npos);
        lies_in_the_source(run, error, "my.cpp");
    }

    Sources sources{.files = {{"main.cpp", "int main() {\n}\n"}}, .main_file = "main.cpp"};
    const std::string name(take_part(bytes));
    if (!name.empty()) sources.files.emplace(name, bytes);
    const Program program{.sanitized_sources = std::make_shared<Sources>(sources)};
    const std::string finding = sanitizer_finding(program, run.errors).value_or("");
    const std::vector<std::string_view> lines = lines_of(finding);
    assert(lines.size() <= 2 && std::ranges::all_of(lines, is_printable));
}

}  // namespace grader
