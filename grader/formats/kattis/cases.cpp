// The folder data: cases, their extra files and their groups.
#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/kattis/settings.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// What the cases below a folder of data are for.
enum class Use { judging, invalid_input, invalid_output, valid_output };

// The path without the ending that ties it to a case, or "" if it has none.
std::string case_of(const PackageReader& reader, const std::string& path) {
    static const std::vector<std::string> legacy =
        pieces_of(".in .ans .out .interaction .png .jpg .jpeg .svg .hint .desc", " ");
    static const std::vector<std::string> newer = pieces_of(
        ".in .ans .out .interaction .png .jpg .jpeg .svg .yaml .files .in.statement "
        ".ans.statement .in.download .ans.download",
        " ");
    for (const std::string& ending : reader.is_legacy() ? legacy : newer) {
        if (path.ends_with(ending) && reader.has_folder(path) == (ending == ".files")) {
            return path.substr(0, path.size() - ending.size());
        }
    }
    return "";
}

bool is_settings_file(const std::string& path) {
    return is_among(last_name(path), {"testdata.yaml", "test_group.yaml"});
}

// For a file that is not an input.
void check_extra(PackageReader& reader, const std::string& path) {
    const std::string base = case_of(reader, path);
    if (is_settings_file(path) || last_name(path).starts_with("README")) return;
    if (base.empty()) {
        reader.report(Harm::warning, "unknown-file", {path},
                      "left out, since its ending means nothing in this format",
                      "Name a case's files NAME.in and NAME.ans, or remove this one.");
        return;
    }
    // A sample may exist only to be shown.
    const bool is_shown =
        is_among(fs::path(path).extension().native(), {".interaction", ".statement", ".download"});
    if (reader.has_file(base + ".in") || (is_shown && path.starts_with("data/sample/"))) return;
    reader.report(path.ends_with(".ans") ? Harm::error : Harm::warning, "missing-input", {path},
                  fmt::format("there is no {}.in beside it", last_name(base)),
                  "Add the input, or remove this file.");
}

// Empty if there is none.
std::string find_answer(PackageReader& reader, const std::string& base, Use use) {
    if (reader.has_file(base + ".ans")) return base + ".ans";
    const bool takes_out = reader.is_legacy() && reader.has_file(base + ".out");
    reader.report(takes_out || use != Use::judging ? Harm::error : Harm::lost_case,
                  "missing-answer", {base + ".in"},
                  fmt::format("there is no {}.ans beside it", last_name(base)),
                  takes_out ? "Rename the .out file to .ans."
                            : "Add it, or let 'snakejudge gen PACKAGE' write it.");
    return takes_out ? base + ".out" : "";
}

void check_case_name(PackageReader& reader, const std::string& base) {
    if (reader.is_legacy() || (last_name(base) != "test_group" && !reader.has_folder(base))) return;
    reader.report(Harm::error, "case-name", {base + ".in"},
                  "a case cannot be named test_group, or as a folder beside it");
}

// The files that change how a case is shown, or handed out.
void check_display(PackageReader& reader, const std::string& base) {
    const auto count = [&](std::string_view endings) {
        return std::ranges::count_if(pieces_of(endings, " "), [&](const std::string& ending) {
            return reader.has_file(base + ending);
        });
    };
    const auto require = [&](bool holds, const char* rule) {
        if (holds) return;
        reader.report(Harm::error, "case-files", {base + ".in"}, rule);
    };
    require(count(".png .jpg .jpeg .svg") <= 1, "a case may have only one picture");
    if (reader.is_legacy() || reader.is_draft) return;
    require(count(".in.statement .interaction") <= 1 &&
                count(".out .ans.statement .interaction") <= 1 && count(".out .ans.download") <= 1,
            "only one of its files may take the place of the input, and one of the answer");
    // BAPCtools takes an .interaction on its own.
    if (count(".interaction") > 0) return;
    require(count(".in.statement") == count(".in.download") &&
                count(".ans.statement") == count(".ans.download"),
            "a .statement file and its .download file go together");
}

void check_interaction(PackageReader& reader, const std::string& path) {
    const ProblemType& type = reader.problem.type;
    const std::string text = first_bytes(reader.path_of(path), mib);
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        const bool fits =
            line.starts_with('<') || line.starts_with('>') || (type.multi_pass && line == "---");
        if (fits && type.is_dialogue()) continue;
        reader.report(Harm::error, "case-files", {path, {number, 1}},
                      fits ? "the problem is not interactive" : "expected < or > to start the line",
                      "An .interaction shows what the judge (<) and a solution (>) print in turn.");
        return;
    }
}

void read_case(PackageReader& reader, const std::string& base, const CaseSettings& inherited,
               Use use) {
    throw_if_interrupted();
    Problem& package = reader.problem;
    check_case_name(reader, base);
    check_display(reader, base);
    TestCase found = with_case_settings(reader, base + ".yaml", inherited);
    found.name = base.substr(base.find('/') + 1);
    found.input.file = reader.path_of(base + ".in");
    if (!reader.is_legacy() && reader.has_folder(base + ".files")) {
        found.files = reader.path_of(base + ".files");
    }
    if (use == Use::invalid_input) {
        // In that old folder, it is the answer that is invalid if there is one.
        if (!base.starts_with("data/bad/") || !reader.has_file(base + ".ans")) {
            package.invalid_inputs.push_back(std::move(found));
        }
        return;
    }
    // Such a sample is only shown.
    if (package.type.interactive && base.starts_with("data/sample/") &&
        reader.has_file(base + ".interaction") && !reader.has_file(base + ".ans")) {
        return;
    }
    const std::string answer = find_answer(reader, base, use);
    if (answer.empty()) return;
    found.answer.file = reader.path_of(answer);

    if (!reader.is_legacy() && reader.has_file(base + ".out")) {
        package.output_cases.push_back(
            {found, reader.path_of(base + ".out"), use != Use::invalid_output});
    } else if (use != Use::judging) {
        reader.report(Harm::error, "missing-output", {base + ".in"},
                      fmt::format("there is no {}.out beside it", last_name(base)));
    }
    if (use == Use::judging) package.cases.push_back(std::move(found));
}

bool holds_inputs(const PackageReader& reader, const std::string& path) {
    const std::vector<std::string> files = reader.files_in(path);
    return std::any_of(files.begin(), files.end(),
                       [](const std::string& file) { return file.ends_with(".in"); });
}

// For a folder below data/sample or data/secret.
void check_group(PackageReader& reader, const std::string& folder) {
    const bool is_group = reader.is_legacy() || reader.has_file(folder + "/test_group.yaml");
    if (is_group && !holds_inputs(reader, folder)) {
        reader.report(Harm::error, "bad-group", {folder}, "the group has no cases",
                      "Add a case, or remove the folder.");
    } else if (is_group && !reader.is_legacy() && fs::path(folder).parent_path() != "data/secret") {
        reader.report(Harm::error, "bad-group", {folder + "/test_group.yaml"},
                      "only a folder directly in data/secret can be a group",
                      "Move the settings up, or into each case's own .yaml file.");
    }
}

void check_groups_stand_alone(PackageReader& reader) {
    std::string group;
    std::string loose;
    for (const std::string& path : reader.children_of("data/secret")) {
        if (reader.has_file(path + "/test_group.yaml")) {
            group = path;
        } else if (loose.empty() && holds_inputs(reader, path)) {
            loose = path;
        }
    }
    if (group.empty() || loose.empty()) return;
    reader.report(Harm::error, "bad-group", {loose},
                  fmt::format("this is in no group, though {} is one", group),
                  "Put every secret case in a folder with a test_group.yaml, or none.");
}

void read_folder(PackageReader& reader, const std::string& folder, const CaseSettings& inherited,
                 Use use) {
    const CaseSettings settings = with_folder_settings(reader, folder, inherited);
    // Cases and folders are taken together, in order of their names without ".in".
    std::set<std::pair<std::string, bool>> items;
    for (const std::string& path : reader.children_of(folder)) {
        const std::string base = case_of(reader, path);
        if (reader.has_folder(path) && base.empty()) {
            items.emplace(path, true);
        } else if (path == base + ".in") {
            items.emplace(base, false);
        } else {
            check_extra(reader, path);
            if (path.ends_with(".interaction")) {
                check_interaction(reader, path);
            }
        }
    }
    for (const auto& [path, is_folder] : items) {
        if (is_folder) {
            if (use == Use::judging) check_group(reader, path);
            read_folder(reader, path, settings, use);
        } else {
            read_case(reader, path, settings, use);
        }
    }
}

}  // namespace

void read_cases(PackageReader& reader) {
    const std::map<std::string, Use> uses{{"data/sample", Use::judging},
                                          {"data/secret", Use::judging},
                                          {"data/invalid_input", Use::invalid_input},
                                          {"data/invalid_output", Use::invalid_output},
                                          {"data/valid_output", Use::valid_output}};
    const CaseSettings settings = with_folder_settings(reader, "data", package_settings(reader));
    for (const std::string& path : reader.children_of("data")) {
        const auto use = uses.find(path);
        if (use != uses.end() && use->second != Use::judging && reader.is_legacy()) {
            reader.other_format(Harm::error, {path}, path, "a folder outside data");
        } else if (use != uses.end() && reader.has_folder(path)) {
            read_folder(reader, path, settings, use->second);
        } else if (is_among(path, {"data/bad", "data/invalid_inputs"}) &&
                   holds_inputs(reader, path)) {
            reader.report(reader.is_legacy() ? Harm::error : Harm::warning, "misplaced-case",
                          {path}, "only an old BAPCtools knows this folder of invalid inputs",
                          reader.is_legacy() ? "Move it out of data before the upload."
                                             : "Rename it to invalid_input.");
            read_folder(reader, path, settings, Use::invalid_input);
        } else if (holds_inputs(reader, path)) {
            reader.report(reader.is_legacy() ? Harm::error : Harm::warning, "misplaced-case",
                          {path}, "left out, since it is in neither data/sample nor data/secret",
                          "Move it into one of them.");
        }
    }
    if (!reader.is_legacy()) check_groups_stand_alone(reader);

    if (!holds_inputs(reader, "data/secret")) {
        reader.report(
            reader.problem.cases.empty() ? Harm::fatal : Harm::error, "missing-part", {""},
            "there are no cases in data/secret",
            reader.has_file("generators/generators.yaml")
                ? "'snakejudge gen PACKAGE' builds them from generators.yaml."
                : "Add each as data/secret/NAME.in with NAME.ans. Judges run no generator.");
    } else if (reader.files_in("data/sample").empty()) {
        reader.report(Harm::warning, "no-samples", {"data"}, "there are no samples");
    }
}

}  // namespace grader
