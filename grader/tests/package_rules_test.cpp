// The rules that a package's folders and submissions.yaml give its submissions.
#include "grader/formats/kattis/rules.h"
#include "grader/os/text.h"
#include "grader/tests/package_files.h"

namespace grader::package_test {
namespace package_rules_test {

// Each as its cases, what is permitted, what is required, and its bound.
Words expectations_of(const Files& files, const std::string& name) {
    Words described;
    for (const Submission& submission : package_of(files).submissions) {
        if (submission.name != name) continue;
        for (const Expectation& each : submission.expectations) {
            std::string text;
            for (const std::size_t index : each.cases) text += std::to_string(index);
            for (const std::set<Verdict>& verdicts : {each.permitted, each.required}) {
                text += verdicts.size() == 4 ? " any" : " ";
                for (const Verdict verdict : verdicts) {
                    if (verdicts.size() < 4) text += name_of(verdict).front();
                }
            }
            text += Words{"", " lower", " upper"}[static_cast<int>(each.time_bound)];
            described.push_back(text + each.message);
        }
    }
    return described;
}

TEST(Glob, MatchesWithinNamesAndThroughParents) {
    for (const char* pattern : {"secret", "secret/", "*", "*/big-*", "s{ample, ecret}/*{,x}1"}) {
        EXPECT_TRUE(glob_matches(pattern, "secret/big-1")) << pattern;
    }
    for (const char* pattern :
         {"", "sec", "*1", "big-1", "secret/big", "secret/big-1/*", "{a,b}"}) {
        EXPECT_FALSE(glob_matches(pattern, "secret/big-1")) << pattern;
    }
    EXPECT_FALSE(
        glob_matches(replaced(std::string(60, '.'), ".", "*{a,a}") + "b", std::string(200, 'a')));
    for (const char* pattern : {"**", "[ab]", "{a", "a}", "}{", "{a,{b,c}}"}) {
        EXPECT_FALSE(is_valid_glob(pattern)) << pattern;
    }
}

TEST(ReadPackage, GivesEachSubmissionItsRules) {
    const std::string slow = "time_limit_exceeded/slow.py";
    const Files wrong{{"submissions/" + slow, ""}, {"submissions/wrong_answer/w.py", ""}};
    EXPECT_EQ(expectations_of(legacy(wrong), slow), Words{"01 AWT T upper"});
    EXPECT_EQ(expectations_of(newer(wrong), slow), Words{"01 AT T upper"});
    EXPECT_EQ(expectations_of(legacy(wrong), "wrong_answer/w.py"), Words{"01 AW W"});
    EXPECT_EQ(expectations_of(newer(wrong), "wrong_answer/w.py"), Words{"01 AW W lower"});

    const std::map<std::string, Words> table{
        {"time_limit_exceeded: {permitted: [AC, WA, TLE]}", {"01 AWT T upper"}},
        {"time_limit_exceeded: {use_for_time_limit: false}", {"01 AT T"}},
        {"time_limit_exceeded/*: {message: '!'}", {"01 AT T upper", "01 any any!"}},
        {"'*/{slow,x}.py': {sample: {permitted: [AC]}}",
         {"01 AT T upper", "01 any any", "0 A any lower"}},
        {"time_limit_exceeded: {secret/*: {use_for_time_limit: upper}}",
         {"01 AT T upper", "1 any any", "1 any T upper"}},
    };
    for (const auto& [rules, expected] : table) {
        EXPECT_EQ(expectations_of(with_rules(rules), slow), expected) << rules;
    }
}

TEST(ReadPackage, ChecksSubmissionsYaml) {
    const std::string file = " submissions/submissions.yaml";
    expect_findings({
        {with_rules("accepted/*: {permitted: [WA]}\n"),
         "error contradictory-rules" + file + ":1:1"},
        {with_rules("accepted: {required: [TLE]}\n"), "error contradictory-rules" + file + ":1:1"},
        {with_rules("accepted: {permitted: [MLE]}\n"), "error bad-value" + file + ":1:24"},
        {with_rules("accepted: {permited: [AC]}\n"), "error unknown-key" + file + ":1:12"},
        {with_rules("accepted/b.py: {}\n"), "warning matches-nothing" + file + ":1:1"},
        {with_rules("accepted: {secret/z: {}}\n"), "warning matches-nothing" + file + ":1:12"},
        {with_rules("accepted/**: {}\n"), "error bad-pattern" + file + ":1:1"},
        {with_rules("accepted: {use_for_time_limit: false}\n"), "error no-lower-bound" + file},
        {with_rules("accepted: {language: python3, entrypoint: a.py}\n"), ""},

    });
}

TEST(ReadPackage, ARuleMayNameTheLanguageThatTheExtensionGives) {
    for (const auto& [file, language] :
         Files{{"b.rs", "rust"}, {"b.go", "go"}, {"b.kt", "kotlin"}, {"b.py3", "python3"}}) {
        const std::string rule = "accepted/b.*: {language: " + language + "}\n";
        EXPECT_EQ(
            Written(with(with_rules(rule), {{"submissions/accepted/" + file, ""}})).findings(), "");
    }
}

}  // namespace package_rules_test
}  // namespace grader::package_test
