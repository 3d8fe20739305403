// Common accidents get a hint, and what only looks like one does not.
#include "cli/tests/classroom.h"

namespace cli {
namespace hints_test {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Classroom, AccidentsInCGetHints) {
    const std::string reopens = "freopen(\"input.txt\", \"r\", stdin);\n";
    const std::string library = "#include <ctime>\n#include <ios>\nusing namespace std;\n";
    expect({{"file.c", in_main(reopens + adds_three), "WA", "local file \"input.txt\""},
            {"guarded.c", in_main("#ifndef ONLINE_JUDGE\n" + reopens + "#endif\n" + adds_three)},
            {"prompt.c", in_main(R"(printf("Enter N: ");)" + adds_three), "WA", "\"Enter N:\""},
            {"debug.c", in_main(R"(printf("1 2\n3 4\n");)" + adds_three), "WA", "debug output"},
            {"status.c", in_main(adds_three + "return 1;"), "RTE", "return 0 from main"},
            {"time.cpp", in_main("", library + "int time;"), "CE", "global name 'time'"},
            {"left.cpp", in_main("left = 1;", library + "int left;"), "CE", "global name 'left'"},
            {"void.cpp", "void main() {}", "CE", "int main"},
            {"secure.cpp", in_main("scanf_s(\"\");"), "CE", "use scanf"},
            {"memset.cpp", in_main("memset(0, 0, 0);"), "CE", "<cstring>"},
            {"plus.c", "#include <queue>\n", "CE", "name it .cpp"},
            {"header.c", "#include \"stdafx.h\"\n", "CE", "stdafx.h belongs"}});
}

TEST_F(Classroom, ALookalikeGetsNoHint) {
    const std::string reopens = "freopen(\"in.txt\", \"r\", stdin);\n";
    expect({{"comment.c", in_main("// " + reopens + "/* " + reopens + "*/"), "WA"},
            {"guarded.c", in_main("#ifdef LOCAL\n" + reopens + "#endif"), "WA"},
            {"tested.c", in_main(R"(if (fopen("in.txt", "r")) {)" + reopens + "}"), "WA"},
            {"twice.c", in_main(R"(printf("7\n8\n"); printf("9\n");)"), "WA"},
            {"nineteen.c", in_main(R"(printf("N: 19");)"), "WA"},
            {"wrong.c", in_main(R"(puts("8"); return 1;)"), "RTE"},
            {"time.cpp", "int mine; void mine(); int time;", "CE"}});
}

TEST_F(Classroom, AccidentsInPythonGetHintsInStressToo) {
    REQUIRE_TOOL("python3");
    EXPECT_THAT(expect({{"exit.py", "print(9)\nexit(1)", "RTE", "exit code"}})["exit.py"].dump(),
                testing::Not(HasSubstr("main")));
    expect({{"file.py", "open('input.txt')", "RTE", "local file \"input.txt\""},
            {"prompt.py", "print(int(input('크기: ')) + 3)", "WA", "\"크기:\""},
            {"print.py", "print 9", "CE", "Python 2"},
            {"raw.py", "raw_input()", "RTE", "Python 2"},
            {"module.py", "import no_such_module", "RTE", "'no_such_module' is not"},
            {"deep.py", "def f(): f()\nf()", "RTE", "setrecursionlimit"},
            {"crash.py", "# open('input.txt')\n1 / 0", "RTE"}});
    EXPECT_THAT(run({"stress", "class/print.py", "class/file.py", "--count", "1"}).out,
                AllOf(HasSubstr("Hint: this is Python 2"), HasSubstr("Hint: it opens the local")));
}

TEST_F(Classroom, NodeReadsDevStdinButNoLocalFile) {
    REQUIRE_TOOL("node");
    expect({{"a.js", "console.log(+require('fs').readFileSync('/dev/stdin') + 3)"},
            {"b.js", "require('fs').readFileSync('./in.txt')", "RTE", "local file \"./in.txt\""}});
}

}  // namespace hints_test
}  // namespace cli
