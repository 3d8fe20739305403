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
    if (like.checker_arguments != inherited.checker_arguments)
        node["output_validator_args"] = like.checker_arguments;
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

// The list's text with the entry added, and the path of the input that this gives.
struct Entered {
    std::string text;
    std::string input;
    bool renumbers = false;
};

// Nothing unless the new text lists the same cases as before, and this one besides.
std::optional<Entered> with_case(const Problem& package, const CaseList& list,
                                 const std::string& group, const std::string& name) {
    if (!list.is_sound() || !list.data_keys.contains(group)) return std::nullopt;
    Entered entered{with_entry(read_file(list.file, max_yaml_bytes), list.data_keys.at(group),
                               fmt::format("{0}: {{copy: stress/{0}}}", name))};
    CaseList longer = read_generators_yaml(package, list.file, entered.text);
    const auto added = std::ranges::find_if(longer.cases, [&](const ListedCase& each) {
        return each.copy.stem() == name && fs::path(each.input).parent_path() == group;
    });
    if (!longer.is_sound() || added == longer.cases.end()) return std::nullopt;
    entered.input = added->input;
    longer.cases.erase(added);
    const auto is_same = [&](const ListedCase& a, const ListedCase& b) {
        return recipe_of(a, package) == recipe_of(b, package);
    };
    if (!std::ranges::equal(list.cases, longer.cases, is_same)) return std::nullopt;
    for (std::size_t i = 0; i < list.cases.size(); ++i) {
        const ListedCase& old = list.cases[i];
        if (old.input == longer.cases[i].input) continue;
        // What the user keeps under the old number would be left behind.
        if (!old.has_recipe() || fs::exists(package.folder / old.path_of(".files")))
            return std::nullopt;
        entered.renumbers = true;
    }
    return entered;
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
    const auto entered =
        like.files.empty() ? with_case(package, list, group, name_for(test)) : std::nullopt;
    if (!entered) {
        return {save_case(folder, test, yaml),
                list.file.native() +
                    " could not take the saved case; add it there, or BAPCtools will remove it"};
    }
    write_case(root / "generators/stress", name_for(test), test, yaml);
    rewrite_in_place(list.file, entered->text);
    lock.reset();
    Progress unseen;
    build_data(root, languages, pool, unseen, entered->renumbers ? "" : entered->input);
    if (fs::exists(root / entered->input)) return {folder / fs::path(entered->input).filename()};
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

}  // namespace grader
