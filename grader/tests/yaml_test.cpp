#include "grader/os/yaml.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "grader/os/text.h"

namespace grader {
namespace yaml_test {

using testing::HasSubstr;
using namespace std::string_literals;

std::string yaml_fault_of(const std::string& bytes) {
    std::vector<YamlFault> faults;
    parse_yaml(bytes, faults);
    return faults.empty() ? "" : faults[0].code + ": " + faults[0].message;
}

TEST(Yaml, KeepsPlacesAndFollowsAliases) {
    std::vector<YamlFault> faults;
    const YamlNode root = parse_yaml(
        "\xef\xbb\xbf---\r\na: &x {b: 1, c: 2}\r\nd:\r\n  <<: *x\r\n  c: |\r\n    3\r\n", faults);
    EXPECT_TRUE(faults.empty());
    EXPECT_EQ(root["d"]["b"].text, "1");
    EXPECT_EQ(root["d"]["c"].text, "3\n");
    EXPECT_EQ(root["d"]["c"].path, "d.c");
    EXPECT_EQ(root["d"]["c"].key_position.line, 5);
    EXPECT_EQ(root["d"]["c"].key_position.column, 3);
}

TEST(Yaml, RefusesWhatIsBrokenOrTooLarge) {
    std::string bomb = "a0: &a0 [x, x]\n";
    for (int i = 1; i < 15; ++i) {
        const std::string last = "*a" + std::to_string(i - 1) + ", ";
        bomb += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" +
                replaced("........", ".", last) + "x]\n";
    }
    EXPECT_THAT(yaml_fault_of(bomb), HasSubstr("aliases"));
    EXPECT_THAT(yaml_fault_of("a: &a " + std::string(600 * kib, 'x') + "\nb: [*a, *a]\n"),
                HasSubstr("aliases"));
    EXPECT_THAT(yaml_fault_of("a: &a [*a]\n"), HasSubstr("holds itself"));
    EXPECT_THAT(yaml_fault_of(std::string(5000, '[')), HasSubstr("nested more than"));
    EXPECT_THAT(yaml_fault_of(std::string(mib, '[')), HasSubstr("yaml-too-large"));
    EXPECT_THAT(yaml_fault_of(std::string(mib + 1, '#')), HasSubstr("1 MiB"));
    EXPECT_THAT(yaml_fault_of("a: \"open\nb: 1\n"), HasSubstr("never closed"));
    EXPECT_THAT(yaml_fault_of("a: 1\n---\nb: 2\n"), HasSubstr("second document"));
    EXPECT_THAT(yaml_fault_of(","), HasSubstr("yaml-syntax"));
    EXPECT_THAT(yaml_fault_of("a\0:\0 \0"s), HasSubstr("UTF-16"));
    EXPECT_EQ(yaml_fault_of("# Only a comment."), "");
}

TEST(Yaml, NamesTheWrongKindOfSpace) {
    EXPECT_THAT(yaml_fault_of("a:\n\tb: 1\n"), HasSubstr("a tab is used"));
    EXPECT_THAT(yaml_fault_of("a:\n\u00a0\u00a0b: 1\n"), HasSubstr("no-break space"));
    EXPECT_THAT(yaml_fault_of("a:\u00a01\nb: 1\n"), HasSubstr("no-break space"));
    EXPECT_THAT(yaml_fault_of("a: \"x\u00a0y\"\nb: ]\n"), testing::EndsWith("illegal flow end"));
    EXPECT_EQ(yaml_fault_of("a: one\u00a0word\t\n"), "");
}

}  // namespace yaml_test
}  // namespace grader
