// A package of Codeforces' Polygon, which problem.xml describes.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <pugixml.hpp>

#include "grader/formats/reader.h"
#include "grader/os/files.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Node = pugi::xml_node;

constexpr const char* problem_xml = "problem.xml";
constexpr std::size_t max_xml_bytes = 16 * mib;
constexpr std::size_t most_polygon_tests = 100'000;
// Each rule of each solution lists its tests.
constexpr std::size_t most_polygon_rules = 500;

struct PolygonReader {
    PackageReader& reader;
    Problem& package = reader.problem;
    const std::string text = read_file(reader.path_of(problem_xml), max_xml_bytes);

    std::vector<std::ptrdiff_t> line_ends;
    // By name.
    std::map<std::string, fs::path> generators;
    // The indices of the cases in each of the tests' groups.
    std::map<std::string, std::vector<std::size_t>> cases_of_group;

    int line_at(std::ptrdiff_t offset) const {
        return 1 +
               static_cast<int>(std::ranges::lower_bound(line_ends, offset) - line_ends.begin());
    }

    Place place_of(Node node) const { return {problem_xml, {line_at(node.offset_debug()), 1}}; }

    void refuse(Node node, const std::string& cause) const {
        reader.report(Harm::fatal, "bad-value", place_of(node), cause,
                      "Correct it, or download the package again.");
    }

    std::optional<double> number(Node node, const char* written, double least, double most) const {
        if (*written == '\0') return std::nullopt;
        const std::optional<double> value = decimal_number(written);
        if (value && least <= *value && *value <= most) return value;
        refuse(node, fmt::format("{}: expected a number from {} to {}, found \"{}\"", node.name(),
                                 least, most, start_of(written, 40)));
        return std::nullopt;
    }

    fs::path inner_path(Node node, const std::string& written) const {
        fs::path path = fs::path(replaced(written, "\\", "/")).lexically_normal();
        if (!path.empty() && path.is_relative() && *path.begin() != "..") return path;
        refuse(node, fmt::format("expected a path within the package, found \"{}\"",
                                 start_of(written, 60)));
        return "missing";
    }

    // By a pattern such as tests/%02d.a.
    fs::path numbered_path(Node testset, const char* tag, std::size_t number) const {
        std::string pattern = testset.child_value(tag);
        const std::size_t start = pattern.find('%');
        const std::size_t end = pattern.find('d', start);
        if (end == pattern.npos || end - start > 3) {
            refuse(testset, fmt::format("{}: expected a pattern such as tests/%02d", tag));
            return "missing";
        }
        const int width = std::max(pattern[end - 1] - '0', 1) % 10;
        return inner_path(
            testset, pattern.replace(start, end + 1 - start, fmt::format("{:0{}}", number, width)));
    }

    // Reports each child that is not one of these, since it may bear on verdicts.
    void allow_children(Node node, const std::vector<std::string>& known) const {
        for (const Node child : node.children()) {
            if (child.type() != pugi::node_element || is_among(child.name(), known)) continue;
            reader.report(
                Harm::warning, not_checked_code, place_of(child),
                fmt::format("<{}> is not known, and is passed over", start_of(child.name(), 40)),
                "Check what it does in Polygon.");
        }
    }

    // Empty if there is no such node, or its source is missing.
    fs::path program_of(Node node, Harm if_missing) const {
        const Node source = node.child("source");
        if (!node.empty() && !source) {
            reader.report(if_missing, not_checked_code, place_of(node),
                          fmt::format("this {} has no source, so it cannot be run", node.name()),
                          "Download a package that has the sources.");
        }
        if (!source) return {};
        fs::path path = package.folder / inner_path(source, source.attribute("path").value());
        if (fs::is_regular_file(path)) return path;
        reader.report(if_missing, "missing-part", place_of(source),
                      fmt::format("{} is missing", path.native()), "Download the package again.");
        return {};
    }

    void add_to_list(Node node, const TestCase& test) {
        ListedCase& listed = package.list.cases.emplace_back(
            ListedCase{test.name, test.answer.file.lexically_relative(package.folder),
                       line_at(node.offset_debug())});
        listed.from_file = node.attribute("from-file").value();
        const Words words = shell_words(node.attribute("cmd").value()).value_or(Words());
        if (words.empty()) return;
        const auto generator = generators.find(fs::path(words[0]).stem());
        listed.command = {generator != generators.end()
                              ? generator->second
                              : package.folder / "files" / fs::path(words[0]).filename(),
                          {words.begin() + 1, words.end()}};
    }

    // Returns the node of each case that has its files.
    std::vector<Node> read_tests(Node testset) {
        std::vector<Node> nodes(testset.child("tests").children("test").begin(),
                                testset.child("tests").children("test").end());
        nodes.resize(std::max<std::size_t>(
            nodes.size(),
            number(testset, testset.child_value("test-count"), 0, most_polygon_tests).value_or(0)));
        std::vector<Node> found;
        const auto arguments = std::make_shared<std::map<std::string, ValidatorArguments>>();
        package.list.read_settings = [arguments](const Words&) -> SettingsLookup {
            return [arguments](const std::string& input, const auto&) {
                return TestCase{.validator_arguments = arguments->at(input)};
            };
        };
        for (std::size_t i = 0; i < nodes.size() && reader.can_judge; ++i) {
            throw_if_interrupted();
            const fs::path input = numbered_path(testset, "input-path-pattern", i + 1);
            TestCase each{input,
                          {package.folder / input},
                          {package.folder / numbered_path(testset, "answer-path-pattern", i + 1)}};
            if (const std::string group = nodes[i].attribute("group").value(); !group.empty()) {
                each.validator_arguments[""] = {"--testset", "tests", "--group", group};
            }
            (*arguments)[input] = each.validator_arguments;
            add_to_list(nodes[i], each);
            if (!fs::exists(each.input.file) || !fs::exists(each.answer.file)) continue;
            cases_of_group[nodes[i].attribute("group").value()].push_back(package.cases.size());
            if (nodes[i].attribute("sample").as_bool()) {
                package.samples.insert(package.cases.size());
            }
            package.cases.push_back(std::move(each));
            found.push_back(nodes[i]);
        }
        if (found.size() < nodes.size() || nodes.empty()) {
            reader.report(found.empty() ? Harm::fatal : Harm::lost_case, "missing-part",
                          place_of(testset),
                          fmt::format("{} of {} lack an input or an answer",
                                      nodes.size() - found.size(), counted(nodes.size(), "test")),
                          "'snakejudge gen PACKAGE' builds them.");
        }
        return found;
    }

    // A test has points of its own. A complete group gives those of its tests only if all pass.
    void read_points(Node testset, const std::vector<Node>& tests) const {
        package.type.scoring =
            std::ranges::any_of(tests, [](Node test) { return !test.attribute("points").empty(); });
        if (!package.type.scoring) return;
        std::vector<TestGroup>& groups = package.groups = {
            {.stops_at_rejection = false, .verdicts = TestGroup::Verdicts::first_error, .most = 0}};
        std::map<std::string, std::size_t> indices{{"", 0}};
        const auto index_of = [&](const std::string& name) {
            return indices.contains(name) ? indices.at(name) : groups.size();
        };
        for (std::size_t i = 0; i < tests.size(); ++i) {
            const std::string name = tests[i].attribute("group").as_string("tests");
            const std::size_t index = index_of(name);
            if (index == groups.size()) {
                indices[name] = index;
                groups[0].items.push_back({index, true});
                groups.push_back({.name = name,
                                  .stops_at_rejection = false,
                                  .verdicts = TestGroup::Verdicts::first_error,
                                  .most = 0});
            }
            const double points =
                number(tests[i], tests[i].attribute("points").value(), 0, 1e9).value_or(0);
            package.cases[i].score = {ScoreRule::Need::optional, points};
            groups[index].items.push_back({i, false});
            groups[index].most += points;
            if (index != 0) groups[0].most += points;
        }
        std::set<std::size_t> described;
        for (const Node node : testset.child("groups").children("group")) {
            const std::size_t index = index_of(node.attribute("name").value());
            allow_children(node, {"dependencies"});
            if (index == 0 || index == groups.size()) continue;
            if (!described.insert(index).second) {
                return refuse(node, "this group is described twice");
            }
            TestGroup& group = groups[index];
            for (const Node dependency : node.child("dependencies").children("dependency")) {
                const std::size_t other = index_of(dependency.attribute("group").value());
                if (other >= index) {
                    reader.cannot_judge("a group that depends on a later one",
                                        place_of(dependency));
                }
                group.required.push_back(other);
            }
            const std::string policy = node.attribute("points-policy").as_string("each-test");
            if (policy == "each-test") continue;
            if (policy != "complete-group") {
                refuse(node, "points-policy: expected each-test or complete-group");
            }
            groups[0].most -= group.most;
            group.most =
                number(node, node.attribute("points").value(), 0, 1e9).value_or(group.most);
            groups[0].most += group.most;
            group.stops_at_rejection = true;
            // A checker's points for a test then stand for the whole group, and the least counts.
            group.scores = TestGroup::Scores::min;
            for (const TestGroup::Item item : group.items) {
                package.cases[item.index].score.most = group.most;
            }
        }
        const bool in_percent =
            testset.parent().attribute("treat-points-from-checker-as-percent").as_bool();
        for (TestCase& each : package.cases) each.score.in_percent = in_percent;
    }

    // The node has a tag, for all the tests or for those of one group. Nothing for a tag that we
    // cannot hold a solution to.
    std::optional<Expectation> rule_of(Node node) const {
        using enum Verdict;
        // What each tag requires of some test. With AC, that is all that it permits of any.
        const std::map<std::string, std::set<Verdict>> tags{
            {"main", {accepted}},
            {"accepted", {accepted}},
            {"wrong-answer", {wrong_answer}},
            {"presentation-error", {wrong_answer}},
            {"time-limit-exceeded", {time_limit}},
            {"memory-limit-exceeded", {run_time_error}},
            {"time-limit-exceeded-or-accepted", {time_limit, accepted}},
            {"time-limit-exceeded-or-memory-limit-exceeded", {time_limit, run_time_error}},
            {"rejected", {wrong_answer, time_limit, run_time_error}}};
        const std::string tag = node.attribute("tag").value();
        const std::string testset = node.attribute("testset").as_string("tests");
        if (tag == "do-not-run" || (!testset.empty() && testset != "tests")) return std::nullopt;
        if (!tags.contains(tag)) {
            reader.report(
                Harm::error, not_checked_code, place_of(node),
                fmt::format("a solution is not held to the tag \"{}\"", start_of(tag, 40)),
                "Check it in Polygon.");
            return std::nullopt;
        }
        Expectation rule{reader.path_of(problem_xml), place_of(node).position.line,
                         std::vector<std::size_t>(package.cases.size()), tags.at(tag),
                         tags.at(tag)};
        std::iota(rule.cases.begin(), rule.cases.end(), 0);
        if (const auto group = node.attribute("group")) {
            const auto found = cases_of_group.find(group.value());
            rule.cases = found != cases_of_group.end() ? found->second : std::vector<std::size_t>();
            if (rule.cases.empty()) {
                reader.report(Harm::warning, "matches-nothing", place_of(node),
                              "no test is in this group");
            }
        }
        rule.permitted.insert(accepted);
        if (rule.permitted.size() == 1) rule.time_bound = Expectation::Bound::lower;
        return rule;
    }

    void read_solution(Node node) const {
        allow_children(node, {"source", "binary", "extra-tags"});
        const std::optional<Expectation> whole = rule_of(node);
        const fs::path path = whole ? program_of(node, Harm::error) : fs::path();
        if (path.empty()) return;
        std::vector rules{*whole};
        for (const Node extra : node.child("extra-tags").children("extra-tag")) {
            if (const auto rule = rule_of(extra)) rules.push_back(*rule);
        }
        const std::string type = node.child("source").attribute("type").value();
        if (node.attribute("tag").value() == std::string("main")) package.model_solution = path;
        if (type.starts_with("python.pypy3")) package.rules.choices[path] = {"pypy"};
        if (type == "python.2" || type.starts_with("python.pypy2")) {
            package.rules.choices[path] = {"python2"};
        }
        package.submissions.push_back({path, path.lexically_relative(package.folder), rules});
    }

    // The tests that the package keeps for its validator and its checker.
    void read_own_tests(Node validator, Node checker) const {
        std::size_t number = 0;
        for (const Node test : validator.child("tests").children("test")) {
            const fs::path input = numbered_path(validator, "input-path-pattern", ++number);
            if (test.attribute("verdict").value() != std::string("invalid") ||
                !fs::exists(package.folder / input)) {
                continue;
            }
            TestCase& each =
                package.invalid_inputs.emplace_back(TestCase{input, {package.folder / input}});
            if (const auto group = test.attribute("group")) {
                each.validator_arguments[""] = {"--group", group.value()};
            }
        }
        number = 0;
        for (const Node test : checker.child("tests").children("test")) {
            ++number;
            const auto file = [&](const char* tag) {
                return package.folder / numbered_path(checker, tag, number);
            };
            const std::string verdict = test.attribute("verdict").value();
            if (verdict == "crashed" || !fs::exists(file("output-path-pattern"))) continue;
            const TestCase own{file("input-path-pattern"),
                               {file("input-path-pattern")},
                               {file("answer-path-pattern")}};
            package.output_cases.push_back(
                {own, file("output-path-pattern"), verdict == "ok", false});
        }
    }

    void read_programs(Node problem) const {
        const Node assets = problem.child("assets");
        allow_children(assets,
                       {"checker", "interactor", "validator", "validators", "solutions", "scorer"});
        if (const Node scorer = assets.child("scorer")) {
            reader.cannot_judge("a scorer", place_of(scorer));
        }
        if (const Node runs = assets.child("interactor").child("runs");
            runs.select_nodes("run").size() > 1) {
            reader.cannot_judge("run-count", place_of(runs));
        }
        package.type.interactive = !assets.child("interactor").empty();
        for (const char* role : {"interactor", "checker"}) {
            if (const fs::path path = program_of(assets.child(role), Harm::fatal); !path.empty()) {
                package.checkers.programs.push_back(path);
            }
        }
        for (const auto& resource :
             problem.select_nodes("files/resources/file[assets/asset/@name='solution']")) {
            reader.cannot_judge("files that are compiled with each solution",
                                place_of(resource.node()));
        }
        for (const auto& validator : assets.select_nodes("validators/validator | validator")) {
            if (const fs::path path = program_of(validator.node(), Harm::error); !path.empty()) {
                package.validators.push_back(path);
            }
        }
        for (const Node node : assets.child("solutions").children("solution")) read_solution(node);
        if (package.submissions.empty()) {
            reader.report(Harm::warning, not_checked_code, {problem_xml},
                          "there is no solution to run", "Add the main solution.");
        }
        for (const auto& stress : problem.select_nodes("stresses/list/stress")) {
            reader.report(Harm::warning, not_checked_code, place_of(stress.node()),
                          "Polygon's stresses are not run",
                          "'snakejudge check --search COUNT' looks for the same faults.");
        }
        read_own_tests(assets.child("validators").child("validator").child("testset"),
                       assets.child("checker").child("testset"));
    }

    void report_unnamed_programs(Node problem) const {
        std::set<fs::path> named;
        for (const auto& path : problem.select_nodes("//@path")) {
            named.insert(
                fs::path(replaced(path.attribute().value(), "\\", "/")).lexically_normal());
        }
        for (const fs::path folder : {"files", "solutions"}) {
            std::error_code missing;
            for (const fs::path& file : fs::directory_iterator(package.folder / folder, missing)) {
                const bool has_a_part =
                    folder == "solutions" ||
                    (package.checkers.programs.empty() &&
                     is_among(file.stem().native(), {"check", "checker", "interactor"}));
                if (!has_a_part || named.contains(folder / file.filename()) ||
                    !is_among(file.extension().native(),
                              {".c", ".cc", ".cpp", ".py", ".java", ".kt"})) {
                    continue;
                }
                reader.report(Harm::warning, not_checked_code, {folder / file.filename()},
                              "problem.xml does not name this program, so it is not run",
                              "Name it there, or remove it.");
            }
        }
    }

    // Polygon itself judges by the testset "tests" alone.
    void report_other_testsets(Node judging, Node judged) const {
        for (const Node other : judging.children("testset")) {
            if (other == judged || (!other.child("tests").first_child() &&
                                    other.child("test-count").text().as_int() == 0)) {
                continue;
            }
            reader.report(Harm::warning, not_checked_code, place_of(other),
                          fmt::format("the testset \"{}\" is left out",
                                      start_of(other.attribute("name").value(), 40)),
                          "Move its tests to the testset \"tests\" if they are to count.");
        }
    }

    void read() {
        for (auto end = text.find('\n'); end != text.npos; end = text.find('\n', end + 1)) {
            line_ends.push_back(static_cast<std::ptrdiff_t>(end));
        }
        pugi::xml_document document;
        if (const auto parsed = document.load_buffer(text.data(), text.size(),
                                                     pugi::parse_default | pugi::parse_trim_pcdata);
            !parsed) {
            return reader.report(Harm::fatal, "bad-xml", {problem_xml, {line_at(parsed.offset), 1}},
                                 parsed.description());
        }
        const Node problem = document.child("problem");
        const Node judging = problem.child("judging");
        const Node testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) return refuse(judging, "expected a testset with the name \"tests\"");
        if (problem.select_nodes("//tests/test").size() > most_polygon_tests ||
            problem.select_nodes("//solution | //extra-tag").size() > most_polygon_rules) {
            return refuse(
                problem, fmt::format("more than the limit of {} tests, or of {} solutions and tags",
                                     most_polygon_tests, most_polygon_rules));
        }
        allow_children(judging, {"testset"});
        allow_children(testset, {"time-limit", "memory-limit", "test-count", "input-path-pattern",
                                 "answer-path-pattern", "tests", "groups"});
        report_other_testsets(judging, testset);
        for (const Node name : problem.child("names").children("name")) {
            package.metadata.names[name.attribute("language").value()] =
                name.attribute("value").value();
        }
        if (const auto ms = number(testset, testset.child_value("time-limit"), 1, 3.6e6)) {
            package.stated.seconds = *ms / 1000;
        }
        if (const auto bytes =
                number(testset, testset.child_value("memory-limit"), mib, 65536.0 * mib)) {
            package.stated.memory_mib = *bytes / mib;
        }
        package.stated.accepted_margin = 2;
        package.stated.too_slow_margin = 1;
        for (auto [key, file] : {std::pair{"input-file", &package.input_file},
                                 {"output-file", &package.output_file}}) {
            const std::string name = judging.attribute(key).value();
            if (!is_among(name, {"", "stdin", "stdout"})) {
                *file = inner_path(judging, name).filename();
            }
            package.allows_file_writing |= !file->empty();
        }
        if (judging.attribute("run-count").as_int() > 1) {
            reader.cannot_judge("run-count", place_of(judging));
        }
        for (const Node node : problem.child("files").child("executables").children("executable")) {
            if (const fs::path path = program_of(node, Harm::warning); !path.empty()) {
                generators[path.stem()] = path;
            }
        }
        read_points(testset, read_tests(testset));
        read_programs(problem);
        report_unnamed_programs(problem);
    }
};

}  // namespace

// A damaged problem.xml counts, so that the damage is reported.
bool is_polygon_package(const fs::path& folder) {
    std::error_code error;
    if (!is_file_with(folder / problem_xml, R_OK) ||
        fs::exists(fs::symlink_status(folder / "problem.yaml", error))) {
        return false;
    }
    const std::string start = first_bytes(folder / problem_xml, mib);
    pugi::xml_document document;
    return !document.load_buffer(start.data(), start.size()) ||
           !document.select_node("//judging").node().empty();
}

void read_polygon(PackageReader& reader) {
    reader.format = "Polygon";
    Problem& problem = reader.problem;
    problem.settings_file = problem.folder / problem_xml;
    problem.data_folder = problem.folder / "tests";
    problem.list = {
        .file = problem.settings_file, .defines_tests = true, .seeds_from_any_argument = true};
    problem.checkers.protocol = CheckerProtocol::testlib;
    problem.validators_may_exit_0 = true;
    problem.limits.output_bytes = 64 * mib;
    PolygonReader{reader}.read();
    read_testlib_programs(reader);
    check_unused_programs(reader);
}

}  // namespace grader
