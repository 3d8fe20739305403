#include "grader/check/check_report.h"

#include <stdexcept>

#include "grader/os/files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

Fix rewrite(const CheckedFile& file, std::string_view bytes) {
    refuse_special_file(file.name);
    require_writable(file.name);
    rewrite_in_place(file.name, bytes);
    Fix fix{file.name};
    for (const Finding& finding : file.findings) {
        if (std::count(fix.codes.begin(), fix.codes.end(), finding.code) == 0) {
            fix.codes.push_back(finding.code);
        }
    }
    return fix;
}

}  // namespace

std::vector<Finding> findings_of(const PackageFacts& package, const CheckReport& report) {
    std::vector<Finding> own;
    std::ranges::copy_if(report.findings, std::back_inserter(own),
                         [&](const Finding& each) { return is_inside(each.file, package.folder); });
    return own;
}

void move_files(CheckReport& report, const fs::path& from, const fs::path& to) {
    const auto move = [&](std::string& text) { text = replaced(text, from.native(), to.native()); };
    std::ranges::for_each(report.files, move);
    for (Finding& each : report.findings) {
        for (std::string* text : {&each.file, &each.message, &each.remedy}) move(*text);
    }
    for (PackageFacts& package : report.packages) {
        move(package.folder);
        for (CheckedSubmission& each : package.submissions) move(each.result.path);
    }
}

void append(CheckReport& report, const CheckReport& more) {
    const auto extend = [](auto& list, const auto& added) {
        list.insert(list.end(), added.begin(), added.end());
    };
    extend(report.files, more.files);
    extend(report.findings, more.findings);
    extend(report.fixes, more.fixes);
    extend(report.packages, more.packages);
    if (more.strength) report.strength = more.strength;
}

void weigh_findings(CheckReport& report, const std::vector<std::string>& ignored, bool strict) {
    for (Finding& finding : report.findings) {
        if (is_among(finding.code, ignored)) report.ignored += finding.count();
        // These files were passed over, as on a judge.
        const bool is_left_out = is_among(finding.code, {"ignored-name", "unknown-folder"});
        if (strict && (finding.is_unchecked() || is_left_out)) finding.severity = Severity::error;
    }
    std::erase_if(report.findings,
                  [&](const Finding& each) { return is_among(each.code, ignored); });
}

bool fix_file(CheckReport& report, const CheckedFile& file) {
    if (!file.cleaned) return false;
    try {
        report.fixes.push_back(rewrite(file, *file.cleaned));
        return true;
    } catch (const std::runtime_error& error) {
        // We go on, so that the report still says which files were changed.
        report.findings.push_back({.code = cannot_fix_code,
                                   .file = file.name,
                                   .message = error.what(),
                                   .remedy = "Make it writable, or fix a copy."});
        return false;
    }
}

void add_file(CheckReport& report, const CheckedFile& file, bool fix) {
    report.files.push_back(file.name);
    if (fix && fix_file(report, file)) return;
    report.findings.insert(report.findings.end(), file.findings.begin(), file.findings.end());
}

}  // namespace grader
