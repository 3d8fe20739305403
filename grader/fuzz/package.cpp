// Fuzzes the reading and the export of a package. A first line such as "# problem.yaml" makes the
// rest that file of a small package, in each format.
#include <stdexcept>

#include "grader/formats/formats.h"
#include "grader/formats/kattis/generators_yaml.h"
#include "grader/fuzz/target.h"
#include "grader/gen/ledger.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

void check_exports(const Reading& reading) {
    for (const Format& format : formats()) {
        if (format.write == nullptr || !obstacles_to(format, reading).empty()) continue;
        try {
            assert(!make_export(format, reading).files.empty());
        } catch (const std::runtime_error& refusal) {
            assert(*refusal.what() != '\0');
        }
    }
}

void check_package(bool is_legacy, const std::string& path, std::string_view bytes) {
    const Scratch package;
    package.write("problem.yaml", is_legacy ? "name: A\n"
                                            : "problem_format_version: 2025-09\nname: A\n"
                                              "uuid: 5f0c2a52-6d0e-4c55-9d3e-0a8a4c1f7b11\n");
    if (path == "problem.xml") fs::remove(package.path() / "problem.yaml");
    package.write("data/secret/1.in", "1\n");
    package.write("data/secret/1.ans", "1\n");
    package.write("submissions/accepted/a.py", "print(1)\n");
    package.write(path, bytes);
    Reading reading;
    try {
        reading = read_package(package.path());
    } catch (const std::runtime_error& refusal) {
        assert(
            contains_any(refusal.what(), {"the limit of", "not a problem package", "is not read"}));
        return;
    }
    assert(reading.can_judge || !reading.findings.empty());
    for (const Finding& finding : reading.findings) assert(!finding.message.empty());
    check_exports(reading);
    try {
        for (const ListedCase& each : reading.problem.list.cases) {
            assert(!contains(each.input, "/../"));
        }
        for (const auto& [group, key] : reading.problem.list.data_keys) {
            assert(with_entry(std::string(bytes), key, "a: b").size() > bytes.size());
        }
        const Ledger ledger(package.path());
        for (const auto& [name, entry] : ledger.entries()) {
            assert(!name.starts_with('/') && !contains(name, "/../"));
        }
    } catch (const std::runtime_error& refusal) {
        assert(contains(refusal.what(), ledger_name));
    }
}

}  // namespace

void fuzz(std::string_view bytes) {
    for (const std::string path :
         {"problem.yaml", "submissions/submissions.yaml", "data/secret/test_group.yaml",
          "data/secret/testdata.yaml", "data/secret/1.in", "domjudge-problem.ini", ".timelimit",
          "problem_statement/problem.en.tex", "statement/problem.en.md",
          "generators/generators.yaml", "problem.xml", ledger_name}) {
        const std::string heading = "# " + path + '\n';
        if (!bytes.starts_with(heading)) continue;
        for (const bool is_legacy : {true, false}) {
            check_package(is_legacy, path, bytes.substr(heading.size()));
        }
    }
}

}  // namespace grader
