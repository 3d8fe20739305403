// Drives a page in headless Chromium. The tests are skipped where it is not installed.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "cli/tests/invoke.h"
#include "grader/tests/tools.h"

namespace cli {

struct BrowserTest : testing::Test {
    std::optional<grader::fs::path> chromium = grader::find_on_path("chromium");
    // Not in /tmp, which a snap cannot see.
    grader::fs::path folder = grader::fs::path(TEST_CACHE_DIR).replace_filename("browser") /
                              testing::UnitTest::GetInstance()->current_test_info()->name();

    void SetUp() override {
        REQUIRE_TOOL("chromium");
        grader::fs::create_directories(folder);
    }

    void TearDown() override {
        std::error_code ignored;
        grader::fs::remove_all(folder, ignored);
    }

    // Opens the page, calls a function of a script in this folder, and gives its result as JSON.
    std::string run(std::string page, const std::string& script,
                    const std::string& scenario) const {
        page += "<script>";
        for (const std::string& name : {script, std::string("browser.js")}) {
            page += grader::read_file(SOURCE_DIR "/cli/tests/" + name, grader::mib);
        }
        grader::write_file(folder / "page.html", page + "report(" + scenario + ");</script>");
        Call call{.arguments = {"--headless", "--disable-gpu", "--disable-dev-shm-usage",
                                "--disable-background-networking", "--window-size=1280,800",
                                "--user-data-dir=" + (folder / "profile").native(), "--dump-dom",
                                "file://" + (folder / "page.html").native()},
                  .program = {*chromium}};
        // Chromium will not start as root with its sandbox.
        if (geteuid() == 0) call.program.emplace_back("--no-sandbox");
        const Reply reply = invoke(call);
        const std::size_t start = reply.out.find("<xmp>");
        if (start == std::string::npos) throw std::runtime_error("no report: " + reply.err);
        return reply.out.substr(start + 5, reply.out.find("</xmp>") - start - 5);
    }
};

}  // namespace cli
