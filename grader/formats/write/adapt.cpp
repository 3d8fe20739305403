// What lets a package with Polygon's names, or with programs for testlib, go to a Kattis judge.
#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/reader.h"
#include "grader/formats/write/shared_files.h"
#include "grader/os/listing.h"

namespace grader {
namespace {

// Each `run` script starts so. `call` keeps a program's words, and gives Kattis' exit codes.
constexpr const char* script_head = R"(#!/bin/sh
# Calls a program that is written with testlib as the problem package format calls its own.
here=$(dirname "$0")
)";

constexpr const char* judging_function = R"(feedback=$3
call() {
    "$@" 2>>"$feedback/judgemessage.txt"
    case $? in
        0) ;;
        1 | 2 | 4 | 8) exit 43 ;;
        *) exit 1 ;;
    esac
}
)";

void erase_below(Export& result, const std::string& prefix) {
    std::erase_if(result.files, [&](const auto& file) {
        return file.first == prefix || file.first.starts_with(prefix + '/');
    });
}

// Copies the program's files, and returns the line that builds it as `name`.
std::string add_program(Export& result, const Problem& package, const fs::path& program,
                        const std::string& folder, const std::string& name) {
    const auto add = [&](const fs::path& file) {
        const std::string path = folder / file.filename();
        if (!result.files.contains(path) || file.filename() != "testlib.h") result.copy(path, file);
    };
    const std::vector<fs::path> sources = testlib_sources_of(program);
    const fs::path header = testlib_for(program, package.folder);
    if (sources.empty() || header.empty()) {
        throw std::runtime_error(program.native() +
                                 ": nothing was exported, since only a program in C++ that has its "
                                 "testlib.h can be adapted");
    }
    add(header);
    std::string command = "g++ -O2 -std=gnu++20 -I. -o " + name;
    for (const fs::path& source : sources) {
        add(source);
        command += ' ' + shell_word("./" + source.filename().native());
        for (const std::string& included : includes_in(load({source}), "\"")) {
            const fs::path file = source.parent_path() / included;
            if (fs::is_regular_file(file) && !result.files.contains(folder / file.filename())) {
                add(file);
            }
        }
        if (contains_any(load({source}), {"quitp(", "_pc("})) {
            result.warnings.push_back(program.filename().native() +
                                      " gives partial points, which become a judge error");
        }
    }
    return command + '\n';
}

void add_scripts(Export& result, const std::string& folder, const std::string& build,
                 const std::string& run) {
    for (const auto& [name, text] :
         {std::pair("/build", "#!/bin/sh\nset -e\n" + build + "chmod +x run\n"),
          {"/run", script_head + run + "exit 42\n"}}) {
        result.write(folder + name, text);
        result.files.at(folder + name).executable = true;
    }
}

}  // namespace

void adapt_testlib_programs(Export& result, const Reading& reading, bool is_legacy) {
    const Problem& package = reading.problem;
    for (const fs::path& validator : package.testlib_validators) {
        const std::string folder = "input_validators" / validator.stem();
        erase_below(result, "input_validators" / validator.filename());
        add_scripts(result, folder,
                    add_program(result, package, validator, folder, "testlib-validator"),
                    "\"$here/testlib-validator\" \"$@\" || exit 43\n");
    }
    const std::vector<fs::path>& programs = package.checkers.programs;
    if (package.checkers.protocol != CheckerProtocol::testlib || programs.empty()) return;
    erase_below(result, "output_validator");
    erase_below(result, "output_validators");
    const std::string folder = is_legacy ? "output_validators/validator" : "output_validator";
    std::string build;
    std::string run = std::string(judging_function) +
                      (package.type.interactive ? "" : "cat >\"$feedback/output\"\n");
    for (std::size_t i = 0; i < programs.size(); ++i) {
        const std::string name = fmt::format("testlib-{}", i + 1);
        build += add_program(result, package, programs[i], folder, name);
        run += fmt::format("call \"$here/{}\" \"$1\" \"$feedback/output\" \"$2\"\n", name);
    }
    add_scripts(result, folder, build, run);
}

Reading with_kattis_names(Reading reading) {
    Problem& package = reading.problem;
    for (const fs::path& file : files_below(package.folder)) reading.files.push_back(file);
    std::ranges::sort(reading.files);
    const auto folder_of = [](const std::string& group) {
        std::string name = "secret/" + group;
        std::replace_if(
            name.begin() + 7, name.end(),
            [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
        return group.empty() ? "secret" : name;
    };
    const std::size_t digits = std::to_string(package.cases.size()).size();
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        TestCase& test = package.cases[i];
        const Words arguments = arguments_for("", test.validator_arguments);
        const std::string group =
            arguments.empty() ? package.type.scoring ? "tests" : "" : arguments.back();
        // A sample that has points stays among the cases that give them.
        test.name = fmt::format(
            "{}/{:0{}}",
            package.samples.contains(i) && !package.type.scoring ? "sample" : folder_of(group),
            i + 1, digits);
    }
    for (TestGroup& group : package.groups) {
        group.name = group.name.empty() ? "" : folder_of(group.name);
    }
    std::map<std::string, std::string>& names = package.metadata.names;
    names = {{"en", names.empty()               ? last_name_of(package.folder)
                    : names.contains("english") ? names.at("english")
                                                : names.begin()->second}};
    return reading;
}

}  // namespace grader
