// Holds files that are named on their own to a problem's validators.
#include <fmt/format.h>
#include <unistd.h>

#include "grader/check/check.h"
#include "grader/os/files.h"
#include "grader/problem/case_files.h"

namespace grader {

CheckReport check_loose_inputs(const std::vector<std::string>& paths, Toolbox& toolbox) {
    const Problem& problem = toolbox.problem;
    const std::vector<CaseFiles> cases = list_cases(paths);
    const Validators validators = toolbox.build_validators();
    if (validators.all.empty()) throw std::runtime_error("there is no validator that can be run");
    const auto place = [](const fs::path& file) { return fs::absolute(file).lexically_normal(); };
    std::map<fs::path, const TestCase*> models;
    for (const TestCase& test : problem.cases) {
        models[place(test.input.file)] = models[place(test.input.file).parent_path()] = &test;
    }

    const TestCase plain;
    std::vector<std::optional<Finding>> rejections(cases.size());
    toolbox.pool.for_each(cases.size(), [&](std::size_t i, Job& job) {
        if (!cases[i].input) return;
        const std::string& file = *cases[i].input;
        auto model = models.find(place(file));
        if (model == models.end()) model = models.find(place(file).parent_path());
        if (cases[i].in_folder) refuse_special_file(file);
        const std::string bytes = file == standard_stream
                                      ? read_up_to(STDIN_FILENO, max_test_file_bytes, file)
                                      : read_file(file, max_test_file_bytes);
        rejections[i] =
            validators.validate(bytes, {model != models.end() ? *model->second : plain}, job);
    });

    CheckReport report;
    for (const fs::path& path : problem.validators) {
        if (is_viva(path)) report.findings.push_back(unrun_viva(path));
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto& [input, answers, in_folder] = cases[i];
        if (input) report.files.push_back(*input);
        if (std::optional<Finding>& finding = rejections[i]) {
            if (finding->file.empty()) finding->file = *input;
            report.findings.push_back(*finding);
        }
        if (in_folder && (!input || answers.empty())) {
            report.findings.push_back(as_warning(
                input
                    ? make_finding("missing-answer", {*input}, "there is no answer beside it")
                    : make_finding("orphan-answer", {answers[0]}, "there is no input beside it")));
        }
    }
    if (report.files.empty()) {
        throw std::runtime_error("expected an input to validate, found only answers");
    }
    return report;
}

}  // namespace grader
