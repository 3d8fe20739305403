// The package that is built into the binary.
#include "cli/snake/builtin.h"
#include "embedded/built_in_rest.h"
#include "embedded/built_in_suite.h"
#include "grader/formats/write/export.h"

namespace cli::builtin {

grader::Problem problem() {
    return {.cases = grader::tests_in_memory(built_in_suite()).cases};
}

grader::fs::path unpack_package(const grader::fs::path& parent) {
    grader::Export files;
    for (const auto& [path, bytes] : built_in_suite()) {
        files.write("data/" + std::string(path), std::string(bytes));
    }
    for (const auto& [path, bytes] : built_in_rest()) {
        files.write(std::string(path), std::string(bytes));
    }
    grader::save_export(files, parent / "snake");
    return parent / "snake";
}

}  // namespace cli::builtin
