#include "grader/gen/add_case.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "grader/gen/build_data.h"
#include "grader/gen/placer.h"
#include "grader/os/text.h"
#include "grader/package/generators_yaml.h"
#include "grader/package/read.h"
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
std::optional<Entered> with_case(const Package& package, const CaseList& list,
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
    entered.renumbers =
        !std::ranges::equal(list.cases, longer.cases, {}, &ListedCase::input, &ListedCase::input);
    return entered;
}

SavedCase add_to_package(const fs::path& root, const fs::path& folder, const StressCase& test,
                         const LanguageFile& languages, Pool& pool) {
    const Package package = read_package(root, false).package;
    if (package.format == PackageFormat::polygon) {
        return {save_case(folder, test),
                "Polygon takes only the tests of problem.xml, so add the saved case there"};
    }
    const fs::path group = fs::absolute(folder / "")
                               .lexically_normal()
                               .parent_path()
                               .lexically_relative(fs::absolute(root / "").lexically_normal());
    const TestCase like = test.as_test();
    const std::string yaml =
        package.format == PackageFormat::legacy
            ? ""
            : yaml_for(like,
                       settings_lookup(root)(group.lexically_relative("data") / "stress", ""));
    std::optional<Entered> entered;
    {
        // No other run may change the list meanwhile.
        const Placer lock(root);
        const CaseList list = case_list_of(package);
        if (list.file.empty() || *group.begin() != "data") return {save_case(folder, test, yaml)};
        // A case's .files are found by its name, which a list may change.
        if (like.files.empty()) entered = with_case(package, list, group, name_for(test));
        if (!entered) {
            return {
                save_case(folder, test, yaml),
                list.file.native() +
                    " could not take the saved case; add it there, or BAPCtools will remove it"};
        }
        write_case(root / "generators/stress", name_for(test), test, yaml);
        rewrite_in_place(list.file, entered->text);
    }
    Progress unseen;
    build_data(package, languages, pool, unseen, entered->renumbers ? "" : entered->input);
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
