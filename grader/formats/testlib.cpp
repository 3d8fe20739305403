// Programs that are written with testlib, in a package whose own judge calls programs otherwise.
#include <algorithm>

#include "grader/compile/folder.h"
#include "grader/compile/sources.h"
#include "grader/formats/reader.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// How far above a package the header of its contest may lie.
constexpr int most_levels = 3;

std::vector<fs::path> cpp_files_of(const fs::path& program) {
    std::vector<fs::path> files{program};
    if (fs::is_directory(program)) {
        files = files_below(program);
        for (fs::path& file : files) file = program / file;
    }
    std::erase_if(files, [](const fs::path& file) {
        return !is_file_with(file, R_OK) ||
               !is_among(file.extension().native(), {".cpp", ".cc", ".cxx"});
    });
    return files;
}

// Forks of testlib for Kattis and DOMjudge keep those judges' protocol.
bool keeps_testlibs_protocol(const fs::path& header) {
    return header.empty() || !contains(first_bytes(header, max_source_bytes), "judgemessage.txt");
}

}  // namespace

fs::path testlib_for(const fs::path& program, const fs::path& package) {
    std::vector<fs::path> folders{program, program.parent_path()};
    fs::path above = fs::weakly_canonical(fs::absolute(package));
    for (int level = 0; level <= most_levels; ++level, above = above.parent_path()) {
        for (const char* name : {"", "files", "include", "lib", "common", "testlib", "generators",
                                 "input_validators"}) {
            folders.push_back(above / name);
        }
    }
    for (const fs::path& folder : folders) {
        if (is_file_with(folder / "testlib.h", R_OK)) return folder / "testlib.h";
    }
    return {};
}

std::vector<fs::path> testlib_sources_of(const fs::path& program) {
    const std::vector<fs::path> files =
        has_scripts(program) ? std::vector<fs::path>() : cpp_files_of(program);
    const auto includes_it = [](const fs::path& file) {
        return is_among("testlib.h", includes_in(first_bytes(file, max_source_bytes), "\"<"));
    };
    return std::ranges::any_of(files, includes_it) ? files : std::vector<fs::path>();
}

void read_testlib_programs(PackageReader& reader) {
    Problem& problem = reader.problem;
    const auto uses_it = [&](const fs::path& program) {
        if (testlib_sources_of(program).empty()) return false;
        const fs::path header = testlib_for(program, problem.folder);
        const std::string path = program.lexically_relative(problem.folder);
        if (header.empty()) {
            reader.report(Harm::error, "missing-part", {path},
                          "it includes testlib.h, which is neither beside it nor in the contest",
                          "Copy testlib.h into the package, or into the contest's folder.");
        } else if (keeps_testlibs_protocol(header) && reader.is_kattis()) {
            reader.report(
                Harm::warning, "program-form", {path},
                "a Kattis or DOMjudge judge would not call this testlib program as it expects",
                "Upload what 'snakejudge export' writes, which adapts it.");
        }
        if (problem.rules.testlib.empty()) problem.rules.testlib = header;
        return keeps_testlibs_protocol(header);
    };
    for (const fs::path& validator : problem.validators) {
        if (uses_it(validator)) problem.testlib_validators.insert(validator);
    }
    if (std::ranges::count_if(problem.checkers.programs, uses_it) > 0) {
        problem.checkers.protocol = CheckerProtocol::testlib;
    }
    // A generator may need it too.
    if (problem.rules.testlib.empty()) {
        problem.rules.testlib = testlib_for(problem.folder, problem.folder);
    }
}

}  // namespace grader
