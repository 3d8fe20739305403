// Tests that need an optional program say so and are skipped. CI installs them all, so there a
// missing one is a failure.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string_view>

#include "grader/compile/toolchain.h"
#include "grader/run/runner.h"

namespace grader {

inline bool is_in_ci() {
    const char* value = std::getenv("CI");
    return value != nullptr && std::string_view(value) == "true";
}

}  // namespace grader

#define REQUIRE_INSTALLED(is_there, name)                            \
    if (!(is_there)) {                                               \
        ASSERT_FALSE(grader::is_in_ci()) << (name) << " is missing"; \
        GTEST_SKIP() << (name) << " is not installed";               \
    }

#define REQUIRE_TOOL(name) REQUIRE_INSTALLED(grader::find_on_path(name), name)
#define REQUIRE_SANDBOX() REQUIRE_INSTALLED(grader::missing_guards().empty(), "Landlock or seccomp")
