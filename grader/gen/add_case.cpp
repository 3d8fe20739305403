#include "grader/gen/add_case.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "grader/formats/formats.h"
#include "grader/formats/kattis/generators_yaml.h"
#include "grader/gen/build_data.h"
#include "grader/gen/placer.h"
#include "grader/os/text.h"
#include "grader/stress/save.h"

namespace grader {
namespace {

// The case's own settings file, with what it would not inherit. Empty if it needs none.
std::string yaml_for(const TestCase& like, const TestCase& inherited) {
    YAML::Node node;
    if (like.arguments != inherited.arguments) node["args"] = like.arguments;
    if (like.checker_arguments != inherited.checker_arguments) {
        node["output_validator_args"] = like.checker_arguments;
    }
    if (const ValidatorArguments& own = like.validator_arguments;
        own != inherited.validator_arguments) {
        node["input_validator_args"] =
            own.empty() || own.contains("") ? YAML::Node(arguments_for("", own)) : YAML::Node(own);
    }
    if (node.size() == 0) return "";
    YAML::Emitter out;
    out.SetStringFormat(YAML::DoubleQuoted);
    out.SetSeqFormat(YAML::Flow);
    return std::string((out << node).c_str()) + '\n';
}

// The list's text with the entries added, and the paths of the inputs that this gives.
struct Entered {
    std::string text;
    std::vector<std::string> inputs;
    bool renumbers = false;
};

// Each entry copies the file of its name from `source`, below generators/. Nothing unless the new
// text lists the same cases as before, and these besides.
std::optional<Entered> with_cases(const Problem& package, const std::string& group,
                                  const fs::path& source, const std::vector<NewCase>& cases) {
    const CaseList& list = package.list;
    if (!list.is_sound() || !list.data_keys.contains(group)) return std::nullopt;
    Entered entered{read_file(list.file, max_yaml_bytes)};
    for (const NewCase& each : cases) {
        const std::string entry =
            fmt::format("{}: {{copy: {}}}", each.name, (source / each.name).native());
        entered.text = with_entry(entered.text, list.data_keys.at(group), entry);
        const std::size_t end = entered.text.rfind(entry) + entry.size();
        if (!each.description.empty() && contains("\r\n", entered.text.substr(end, 1))) {
            entered.text.insert(end, "  # " + printable(each.description));
        }
    }
    CaseList longer = read_generators_yaml(package, list.file, entered.text);
    for (const NewCase& own : cases) {
        const auto added = std::ranges::find_if(longer.cases, [&](const ListedCase& each) {
            return each.copy.stem() == own.name && fs::path(each.input).parent_path() == group;
        });
        if (!longer.is_sound() || added == longer.cases.end()) return std::nullopt;
        entered.inputs.push_back(added->input);
        longer.cases.erase(added);
    }
    const auto is_same = [&](const ListedCase& a, const ListedCase& b) {
        return recipe_of(a, package) == recipe_of(b, package);
    };
    if (!std::ranges::equal(list.cases, longer.cases, is_same)) return std::nullopt;
    for (std::size_t i = 0; i < list.cases.size(); ++i) {
        const ListedCase& old = list.cases[i];
        if (old.input == longer.cases[i].input) continue;
        // What the user keeps under the old number would be left behind.
        if (!old.has_recipe() || fs::exists(package.folder / old.path_of(".files"))) {
            return std::nullopt;
        }
        entered.renumbers = true;
    }
    return entered;
}

std::string unlisted_warning(const CaseList& list) {
    return list.file.native() +
           " could not take what was saved; add it there, or BAPCtools will remove it";
}

// Gives each case a name that a judge takes, and that no file in the folders has.
std::vector<NewCase> with_free_names(std::vector<NewCase> cases,
                                     const std::vector<fs::path>& folders, bool numbers) {
    std::set<std::string> taken;
    std::size_t number = 0;
    std::error_code missing;
    for (const fs::path& folder : folders) {
        for (const auto& entry : fs::directory_iterator(folder, missing)) {
            taken.insert(entry.path().stem());
            number += folder == folders[0] && entry.path().extension() == ".in" ? 1 : 0;
        }
    }
    const std::size_t digits =
        std::max<std::size_t>(2, std::to_string(number + cases.size()).size());
    for (NewCase& each : cases) {
        std::ranges::replace_if(
            each.name,
            [](unsigned char letter) { return letter > 'z' || std::isalnum(letter) == 0; }, '-');
        const std::string stem =
            numbers ? fmt::format("{:0{}}-{}", ++number, digits, each.name) : each.name;
        each.name = stem;
        for (int copy = 2; !taken.insert(each.name).second; ++copy) {
            each.name = fmt::format("{}-{}", stem, copy);
        }
    }
    return cases;
}

SavedCase add_to_package(const fs::path& root, const fs::path& folder, const StressCase& test,
                         const LanguageFile& languages, Pool& pool) {
    // No other run may change the list meanwhile.
    std::optional<Placer> lock(root);
    const Problem package = read_package(root, false).problem;
    const CaseList& list = package.list;
    if (list.defines_tests) {
        return {save_case(folder, test),
                fmt::format("a judge takes only the tests of {}, so add the saved case there",
                            list.file.native())};
    }
    const fs::path group = fs::absolute(folder / "")
                               .lexically_normal()
                               .parent_path()
                               .lexically_relative(fs::absolute(root / "").lexically_normal());
    const TestCase like = test.as_test();
    const SettingsLookup settings_of = list.read_settings({});
    std::string yaml = yaml_for(like, settings_of(group / "stress.in", ""));
    // The format may give a case no settings of its own.
    if (yaml == yaml_for(like, settings_of(group / "stress.in", yaml))) yaml.clear();
    if (list.file.empty() || *group.begin() != "data") return {save_case(folder, test, yaml)};
    // A case's .files are found by its name, which a list may change.
    const auto entered = like.files.empty()
                             ? with_cases(package, group, "stress", {{name_for(test)}})
                             : std::nullopt;
    if (!entered) return {save_case(folder, test, yaml), unlisted_warning(list)};
    const std::string& input = entered->inputs[0];
    write_case(root / "generators/stress", name_for(test), test, yaml);
    rewrite_in_place(list.file, entered->text);
    lock.reset();
    Progress unseen;
    build_data(root, languages, pool, unseen, entered->renumbers ? "" : input);
    if (fs::exists(root / input)) return {folder / fs::path(input).filename()};
    return {root / "generators/stress" / (name_for(test) + ".in"),
            "the case is listed, but could not be built; 'snakejudge gen' says why"};
}

}  // namespace

SavedCase add_case(const fs::path& folder, const StressCase& test, const LanguageFile& languages,
                   Pool& pool) {
    if (const auto holder = file_holding(folder, test)) return {*holder};
    const std::optional<fs::path> root = package_holding(folder / "");
    if (root && is_package(*root)) return add_to_package(*root, folder, test, languages, pool);
    return {save_case(folder, test, yaml_for(test.as_test(), {}))};
}

std::vector<SavedCase> add_cases(const fs::path& root, const fs::path& group,
                                 std::vector<NewCase> cases, const LanguageFile& languages,
                                 Pool& pool) {
    if (cases.empty()) return {};
    std::optional<Placer> lock(root);
    const Problem package = read_package(root, false).problem;
    const fs::path source = "suite" / group.lexically_relative("data/secret");
    const fs::path kept = (root / "generators" / source).lexically_normal();
    const auto probe = with_cases(package, group, "suite", {{"probe"}});
    const bool list_numbers = probe && fs::path(probe->inputs[0]).stem() != "probe";
    cases = with_free_names(std::move(cases), {root / group, kept}, !list_numbers);
    const auto entered =
        probe ? with_cases(package, group, source.lexically_normal(), cases) : std::nullopt;
    std::vector<SavedCase> saved;
    if (!entered) {
        write_tests(root / group, cases.size(), [&](std::size_t i) {
            return NewCase{cases[i].name, cases[i].input, cases[i].answer};
        });
        for (const NewCase& each : cases) {
            saved.push_back({root / group / (each.name + ".in"),
                             package.list.file.empty() ? "" : unlisted_warning(package.list)});
        }
        return saved;
    }
    // Only the inputs, so that the answers follow the solution. Nothing writes those of a dialogue.
    fs::create_directories(kept);
    for (const NewCase& each : cases) {
        if (package.type.is_dialogue()) write_file(kept / (each.name + ".ans"), each.answer);
        write_file(kept / (each.name + ".in"), each.input);
    }
    rewrite_in_place(package.list.file, entered->text);
    lock.reset();
    Progress unseen;
    build_data(root, languages, pool, unseen);
    for (const std::string& input : entered->inputs) saved.push_back({root / input});
    if (!std::ranges::all_of(saved, [](const SavedCase& each) { return fs::exists(each.input); })) {
        saved[0].warning =
            "some cases are listed, but could not be built; 'snakejudge gen' says why";
    }
    return saved;
}

}  // namespace grader
