// Small sound packages in both formats, as maps of files for a test to change and then read.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "grader/formats/formats.h"
#include "grader/tests/scratch.h"

namespace grader::package_test {

using Words = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

// As a file's contents, these stand for no file and for a link.
inline const std::string absent = "(absent)";
inline const std::string link_to = "-> ";

inline const std::string uuid = "uuid: 0b0e7c1e-51a4-4c0e-9d55-3f1f6a7d2b90\n";
inline const std::string legacy_yaml = uuid + "license: cc0\nauthor: Setters\n";
inline const std::string new_yaml =
    "problem_format_version: 2025-09\n" + uuid + "license: cc0\ncredits: Setters\nname: Add\n";

inline Files with(Files files, const Files& changes) {
    for (const auto& [path, bytes] : changes) files[path] = bytes;
    return files;
}

inline const Files common{
    {"data/sample/1.in", "1 2\n"},       {"data/sample/1.ans", "3\n"},
    {"data/secret/a.in", "2 2\n"},       {"data/secret/a.ans", "4\n"},
    {"input_validators/v.py", "pass\n"}, {"submissions/accepted/a.py", "pass\n"}};

inline Files legacy(const Files& changes = {}) {
    return with(with(common, {{"problem.yaml", legacy_yaml},
                              {"problem_statement/problem.tex", "\\problemname{Add}\n"}}),
                changes);
}

inline Files newer(const Files& changes = {}) {
    return with(with(common, {{"problem.yaml", new_yaml}, {"statement/problem.en.md", "Add.\n"}}),
                changes);
}

// More lines start at line 4 and line 6.
inline Files legacy_with(const std::string& lines) {
    return legacy({{"problem.yaml", legacy_yaml + lines}});
}

inline Files newer_with(const std::string& lines) {
    return newer({{"problem.yaml", new_yaml + lines}});
}

inline Files with_rules(const std::string& rules) {
    return newer({{"submissions/submissions.yaml", rules},
                  {"submissions/time_limit_exceeded/slow.py", "pass\n"}});
}

struct Written {
    Scratch scratch;
    fs::path folder = scratch.path() / "add";

    explicit Written(const Files& files) {
        for (const auto& [path, bytes] : files) {
            if (bytes.starts_with(link_to)) {
                fs::create_directories((folder / path).parent_path());
                fs::create_symlink(bytes.substr(link_to.size()), folder / path);
            } else if (bytes != absent) {
                scratch.write("add/" + path, bytes);
            }
        }
    }

    // As in "error unknown-key problem.yaml:4:1; warning ...", after "! " if it cannot be judged.
    std::string findings() const {
        const Reading reading = read_package(folder);
        std::string text;
        for (const Finding& each : reading.findings) {
            EXPECT_NE(each.remedy, "") << each.code;
            text += (text.empty() ? "" : "; ") + std::string(name_of(each.severity)) + " " +
                    each.code + " " + fs::path(each.file).lexically_relative(folder).native();
            if (each.line == 0) continue;
            text += ":" + std::to_string(each.line) + ":" + std::to_string(each.column);
        }
        return (reading.can_judge ? "" : "! ") + text;
    }
};

inline void expect_findings(const std::vector<std::pair<Files, std::string>>& table) {
    for (const auto& [files, findings] : table) EXPECT_EQ(Written(files).findings(), findings);
}

inline Problem package_of(const Files& files) {
    return read_package(Written(files).folder).problem;
}

}  // namespace grader::package_test
