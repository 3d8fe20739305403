// Accidents that a compiler's first error gives away.
#include <fmt/format.h>

#include "grader/judge/hints/evidence.h"
#include "grader/os/files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string clashing_global(std::string_view error, const StrippedSource& source) {
    const std::string subject = quoted_after(error, "error: ");
    std::string name;
    if (contains(error, "different kind of")) {
        name = used_name(subject,
                         "time clock index y0 y1 yn j0 j1 jn link read write remove signal pipe "
                         "random rand div exp log round floor pow sleep pause free dup access",
                         source);
    } else if (contains(error, "reference to") && contains(error, "is ambiguous") &&
               source.count("namespace") > 0) {
        name = used_name(subject,
                         "left right next prev count size data begin end move rank map set list "
                         "queue stack deque array vector pair hash distance min max empty byte "
                         "visit apply fill find sort swap rotate reverse search plus minus ws",
                         source);
    }
    if (name.empty()) return "";
    return fmt::format("the global name '{}' is also the standard library's; rename it", name);
}

std::string missing_include(std::string_view error, const StrippedSource& source) {
    if (!contains_any(error, {"was not declared", "undeclared", "is not a member of"})) return "";
    const std::string subject = quoted_after(error, "error: ");
    for (const auto& [header, names] : {std::pair{"cstring", "memset memcpy strlen strcmp strcpy"},
                                        {"climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"},
                                        {"cstdio", "scanf printf getchar puts freopen"}}) {
        const std::string name = used_name(subject, names, source);
        if (!name.empty()) return fmt::format("{} needs #include <{}>", name, header);
    }
    return "";
}

std::string windows_header(std::string_view error) {
    if (!contains_any(error, {"No such file", "file not found"})) return "";
    const std::string lower = in_lower_case(std::string(error));
    for (const std::string header : {"stdafx.h", "pch.h", "windows.h", "conio.h", "tchar.h"}) {
        if (contains_any(lower, {' ' + header, '\'' + header})) {
            return header + " belongs to Windows or Visual Studio; remove its #include";
        }
    }
    return "";
}

std::string missing_java_import(std::string_view error, const StrippedSource& source) {
    if (!contains(error, "cannot find symbol class") || contains(source.code, "java.io.*")) {
        return "";
    }
    const std::string type =
        used_name(error, "IOException BufferedReader InputStreamReader BufferedWriter", source);
    return type.empty() ? "" : fmt::format("{0} needs import java.io.{0}", type);
}

std::string visual_studio_function(std::string_view error, const StrippedSource& source) {
    if (!contains_any(error, {"not declared", "undeclared", "undefined reference"})) return "";
    const std::string name = used_name(
        error, "scanf_s sscanf_s printf_s sprintf_s strcpy_s strcat_s fopen_s freopen_s", source);
    if (name.empty()) return "";
    return fmt::format("{} is Visual Studio's; use {}", name, name.substr(0, name.size() - 2));
}

}  // namespace

std::string hint_for_compile_error(const Result& submission, const StrippedSource& source) {
    // Without the file's name, which could hold any of the words below.
    std::string_view error = *submission.compile_error;
    const std::string name = fs::path(submission.path).filename();
    if (error.starts_with(name)) error.remove_prefix(name.size());

    if (contains(error, "Missing parentheses in call to 'print'")) {
        return "this is Python 2, and solutions are run as Python 3: write print(...)";
    }
    if (std::string hint = windows_header(error); !hint.empty()) return hint;
    if (submission.language == "c" &&
        contains_any(error, {" iostream: ", " queue: ", " vector: ", " deque: ", " cstdio: ",
                             " algorithm: ", " bits/stdc++.h: "})) {
        return "this is C++ in a .c file; name it .cpp";
    }
    if (std::string hint = missing_java_import(error, source); !hint.empty()) return hint;
    if (std::string hint = visual_studio_function(error, source); !hint.empty()) return hint;
    if (contains(error, "main") && contains(error, "must return")) {
        return "declare main as int main";
    }
    if (std::string hint = clashing_global(error, source); !hint.empty()) return hint;
    return submission.language == "cpp" ? missing_include(error, source) : "";
}

}  // namespace grader
