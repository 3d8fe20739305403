// A class's solutions and tests, in the forms in which they arrive.
#include "cli/tests/classroom.h"

#include <fstream>

namespace cli {
namespace classroom_test {

using testing::AllOf;
using testing::HasSubstr;

TEST_F(Classroom, AnyNameAndEncodingIsGraded) {
    REQUIRE_TOOL("python3");
    expect({{"[골드 4] 3190.\u2005뱀/뱀.cc", "// \xB9\xEC\r\n" + in_main(adds_three)},
            {"-o.CPP", "\ufeff" + in_main(adds_three)},
            {"-c.PY", "\ufeffprint(9)\r\nquit()\r\n"},
            {"kim/main.py", "print(9)"},
            {"lee/main.py", "print(8)", "WA"}});
    scratch.write("-a.py", "print(9)");
    EXPECT_EQ(graded({"--", "-a.py"}).at(0).at("verdict"), "AC");
}

TEST_F(Classroom, JavaHasSeveralClassesAndFalseMains) {
    REQUIRE_TOOL("javac");
    const std::string main = "public static void main(String[] a)";
    expect({{"a.JAVA", "\ufeff// class Main { " + main + " {} }\r\nclass Text { String s = \"" +
                           main + " {}\"; }\r\nclass 뱀 { " + main + " { System.out.print(9); } }"},
            {"c.java", "class C { IOException e; }", "CE", "import java.io.IOException"},
            {"b.java",
             "class B { " + main + " throws Exception {" +
                 R"(System.setIn(new java.io.FileInputStream("res/in.txt")); } })",
             "RTE", "local file \"res/in.txt\""}});
}

TEST_F(Classroom, PolygonsTestsAreGradedAndChecked) {
    for (const std::string name : {"p/tests/01", "p/tests/100"}) {
        scratch.write(name, grader::read_file(SOURCE_DIR "/data/snake/data/sample/1.in", 999));
        scratch.write(name + ".a", "9\n");
    }
    scratch.write("p/problem.xml", "<problem/>");
    scratch.write("p/files/tests/validator-tests/01", "bad");
    scratch.write_executable("right", "#!/bin/sh\necho 9\n");
    for (const char* folder : {"p", "p/tests"}) {
        const Reply reply = run({"grade", "right", "--tests", folder, "--json", "-"});
        EXPECT_EQ(reply.exit_code, 0);
        EXPECT_EQ(json::parse(reply.out).at("submissions").at(0).at("cases").size(), 2);
    }
    scratch.write("p/tests/01.a", "8\n");
    scratch.write("p/tests/02", "6\n");
    EXPECT_THAT(run({"check", "p"}).out,
                AllOf(HasSubstr("p/tests/01.a:1"), HasSubstr("expected 02.a")));
    EXPECT_THAT(run({"grade", "right", "--tests", "p"}).err, HasSubstr("expected 02.a"));
}

TEST_F(Classroom, ALargeInputIsNotChargedToTheSolution) {
    std::ofstream input(scratch.path() / "tests/1.in");
    for (int line = 0; line < 40 << 10; ++line) input << std::string(1023, 'x') << "\r\n";
    input.close();
    const std::string counts = R"(static char b[4096]; long n = 0, got;
        while ((got = fread(b, 1, sizeof b, stdin)) > 0) n += got;
        printf("%d", n == 40 << 20 ? 9 : 0);)";
    expect({{"a.c", in_main(counts)}}, {"--memory-limit", "8"});
}

TEST_F(Classroom, AFolderAmongAPackagesSubmissionsIsOneProgram) {
    scratch.write("p/problem.yaml", "name: Nine\n");
    scratch.write("p/submissions/accepted/two/main.c", in_main("nine();", "void nine();"));
    scratch.write("p/submissions/accepted/two/nine.c", "int puts(); void nine() { puts(\"9\"); }");
    for (const char* path : {"p/submissions", "p/submissions/accepted/two"}) {
        const json results = graded({path});
        ASSERT_EQ(results.size(), 1);
        EXPECT_EQ(results[0].at("path"), "p/submissions/accepted/two");
        EXPECT_EQ(results[0].at("verdict"), "AC");
    }
}

}  // namespace classroom_test
}  // namespace cli
