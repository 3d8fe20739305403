// A small sound package, for the tests of export to add to.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "cli/tests/invoke.h"
#include "grader/formats/formats.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace cli::export_test {

namespace fs = grader::fs;
using Files = std::map<std::string, std::string>;
using Words = std::vector<std::string>;

inline constexpr const char* takes_digits = "#!/bin/sh\ngrep -q '^[0-9]' && exit 42\nexit 43\n";

inline Files files_in(const fs::path& folder) {
    Files files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path& path = entry.path();
        if (fs::is_directory(path)) continue;
        files[path.lexically_relative(folder)] = grader::read_file(path, grader::mib);
    }
    return files;
}

// Builds the package "p" in a scratch folder, and exports it.
class Fixture : public testing::Test {
protected:
    Reply run(Words arguments) const {
        arguments.insert(arguments.begin(), "export");
        return invoke({.arguments = arguments, .directory = scratch.path()});
    }

    // Of the package "p". Returns what it says of losses. One that may change a verdict must first
    // be refused, with nothing written.
    std::string exported(const std::string& format, const std::string& out = "out") const {
        const bool existed = fs::exists(scratch.path() / out);
        Reply reply = run({"p", "--format", format, "--out", out});
        if (reply.exit_code == 2 && grader::contains(reply.err, "--allow-loss")) {
            EXPECT_EQ(fs::exists(scratch.path() / out), existed);
            reply = run({"p", "--format", format, "--out", out, "--allow-loss"});
        } else if (format != "flat") {
            EXPECT_FALSE(grader::contains(reply.err, "verdicts may change"));
        }
        EXPECT_EQ(reply.exit_code, 0) << reply.err;
        return reply.err;
    }

    void add(const Files& files) const {
        for (const auto& [path, bytes] : files) scratch.write("p/" + path, bytes);
    }

    void add_common_parts() const {
        add({{"data/sample/1.in", "1\n"},
             {"data/sample/1.ans", "2\n"},
             {"data/secret/a.in", "3\n"},
             {"data/secret/a.ans", "6\n"},
             {"submissions/accepted/a.py", "print(2 * int(input()))\n"}});
        scratch.write_executable("p/input_validators/digits/run", takes_digits);
    }

    void make_legacy(const std::string& yaml = "") const {
        add_common_parts();
        add({{"problem.yaml", yaml}, {"problem_statement/problem.tex", "\\problemname{Twice}\n"}});
    }

    void make_2025(const std::string& yaml = "") const {
        add_common_parts();
        add({{"problem.yaml",
              "problem_format_version: 2025-09\nname: A & B\n"
              "uuid: 0e6a7f4c-54d1-4c5b-9a57-7f1c2d3e4f50\n" +
                  yaml},
             {"statement/problem.en.tex", "\\problemname{}\n"}});
    }

    // Must have no errors.
    grader::Problem read_back(const std::string& out = "out") const {
        const grader::Reading reading = grader::read_package(scratch.path() / out);
        for (const grader::Finding& finding : reading.findings) {
            EXPECT_EQ(finding.severity, grader::Severity::warning)
                << finding.file << ": " << finding.message;
        }
        return reading.problem;
    }

    grader::Scratch scratch;
};

}  // namespace cli::export_test
