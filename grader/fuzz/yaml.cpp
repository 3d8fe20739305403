// Fuzzes the readers of YAML. A first line such as "# problem.yaml" makes the input that file of a
// small package. Any other input is a language file, and a glob followed by a path.
#include <stdexcept>

#include "grader/compile/language_file.h"
#include "grader/fuzz/target.h"
#include "grader/package/read.h"
#include "grader/package/read/glob.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

struct SmallPackage : Scratch {
    explicit SmallPackage(std::string_view problem_yaml) {
        write("problem.yaml", problem_yaml);
        write("data/secret/1.in", "1\n");
        write("data/secret/1.ans", "1\n");
        write("submissions/accepted/a.py", "print(1)\n");
    }
};

void check_package_file(const std::string& path, std::string_view bytes) {
    const bool is_legacy = path.ends_with("testdata.yaml");
    const SmallPackage package(is_legacy ? "" : "problem_format_version: 2025-09\n");
    package.write(path, bytes);
    const PackageReading reading = read_package(package.path());
    assert(reading.can_judge || !reading.findings.empty());
    for (const Finding& finding : reading.findings) assert(!finding.message.empty());
}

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
    for (const std::string path : {"problem.yaml", "submissions/submissions.yaml",
                                   "data/secret/test_group.yaml", "data/secret/testdata.yaml"}) {
        if (bytes.starts_with("# " + path + '\n')) return check_package_file(path, bytes);
    }
    check_language_file(bytes);
    check_glob(bytes);
}

}  // namespace grader
