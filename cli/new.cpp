// The new command: a small, complete package to start from.
#include <fmt/format.h>

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "cli/command.h"
#include "cli/output.h"
#include "embedded/starter_files.h"
#include "embedded/starter_types.h"
#include "grader/formats/formats.h"
#include "grader/formats/write/export.h"
#include "grader/formats/write/shared_files.h"
#include "grader/os/text.h"

namespace cli {
namespace {

// The plain package, with the files of that type in place of its own.
grader::Export starter_of(const std::optional<std::string>& type) {
    grader::Export files;
    for (const auto& [path, bytes] : starter_files()) {
        files.write(std::string(path), std::string(bytes));
    }
    if (!type) return files;
    if (!grader::is_among(*type, {"checker", "scoring", "interactive"})) {
        throw UsageError(
            fmt::format("--type: expected checker, scoring or interactive, found '{}'", *type));
    }
    for (const auto& [path, bytes] : starter_types()) {
        if (path.starts_with(*type + '/')) {
            files.files[std::string(path.substr(type->size() + 1))] = {
                {.bytes = std::string(bytes)}};
        }
    }
    if (type != "checker") files.files.at("problem.yaml").data.bytes += "type: " + *type + '\n';
    return files;
}

Exit run_new(const Arguments& arguments) {
    if (arguments.operands.size() != 1 || arguments.operands[0] == standard_stream) {
        throw UsageError("expected the name of one new folder");
    }
    const grader::fs::path folder = arguments.operands[0];
    if (grader::fs::exists(folder) &&
        !(grader::fs::is_directory(folder) && grader::fs::is_empty(folder))) {
        throw std::runtime_error(folder.native() +
                                 ": exists, and is not an empty folder; choose another name");
    }
    const std::string name = grader::short_name_of(folder / "");
    grader::Export files = starter_of(arguments.text("type"));
    std::string& settings = files.files.at("problem.yaml").data.bytes;
    settings = grader::replaced(settings, "00000000-0000-0000-0000-000000000000",
                                to_string(boost::uuids::random_generator()()));
    settings = grader::replaced(settings, "name: starter", "name: " + grader::yaml_text(name));
    grader::save_export(files, folder / "");

    const std::string word = grader::shell_word(folder);
    print_for_people(
        fmt::format("Wrote {} to {}. Build its data and check it:\n  snakejudge gen {}\n  "
                    "snakejudge check {}\n",
                    grader::counted(files.files.size(), "file"), grader::printable(folder.native()),
                    word, word));
    if (!grader::is_package_name(name)) warn("a judge takes only a-z and 0-9 in a package's name");
    return Exit::passed;
}

}  // namespace

Command new_command() {
    return {
        .name = "new",
        .operands = "FOLDER",
        .summary = "Write a small, complete problem package to start from",
        .flags = {{"type", "TYPE", "checker, scoring (with subtasks) or interactive"}},
        .notes =
            "The package is in the 2025-09 format, and is named after the folder. Its\n"
            "comments say what to change. No file is ever overwritten.\n",
        .examples = {{"hello", "start the package hello"},
                     {"ask --type interactive", "one with an interactor"}},
        .run = run_new,
    };
}

}  // namespace cli
