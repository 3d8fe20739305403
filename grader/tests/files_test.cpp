#include "grader/os/files.h"

#include <gmock/gmock.h>

#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace files_test {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Files, AnEndlessFileIsRefusedByName) {
    EXPECT_THAT(
        [] { read_file("/dev/zero", mib); },
        ThrowsMessage<std::exception>(HasSubstr("/dev/zero: larger than the limit of 1 MiB")));
}

TEST(Files, AFileOfExactlyTheLimitIsRead) {
    const Scratch scratch;
    EXPECT_EQ(read_file(scratch.write("a", std::string(kib, 'x')), kib).size(), kib);
}

TEST(Files, ReplacingFollowsLinksKeepsPermissionsAndLeavesNoTemporaryFile) {
    const Scratch scratch;
    const fs::path file = scratch.write_executable("file", "old");
    const fs::perms before = fs::status(file).permissions();
    fs::create_symlink(file, scratch.path() / "link");

    write_file(scratch.path() / "link", "new");

    EXPECT_EQ(scratch.read("file"), "new");
    EXPECT_EQ(fs::status(file).permissions(), before);
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 2);
}

TEST(Files, AFullDiskIsAnErrorThatNamesTheFile) {
    EXPECT_THAT([] { write_file("/dev/full", "x"); },
                ThrowsMessage<std::exception>(HasSubstr("/dev/full: cannot write: No space")));
}

TEST(Listing, RefusesFoldersThatAreTooDeep) {
    const Scratch scratch;
    fs::path deep;
    for (int level = 0; level < 64; ++level) deep /= "d";
    scratch.write(deep / "file", "");
    EXPECT_THAT(files_below(scratch.path()), testing::ElementsAre(deep / "file"));

    scratch.write(deep / "d/file", "");
    EXPECT_THAT([&] { files_below(scratch.path()); },
                ThrowsMessage<std::exception>(HasSubstr("the limit of 64 levels of folders")));
}

TEST(Listing, RefusesLinksThatMultiplyThePaths) {
    const Scratch scratch;
    for (int i = 0; i < 200; ++i) scratch.write("20/." + std::to_string(i), "");
    for (int level = 0; level < 20; ++level) {
        const fs::path folder = scratch.path() / std::to_string(level);
        fs::create_directory(folder);
        for (const char* name : {"a", "b"}) {
            fs::create_directory_symlink("../" + std::to_string(level + 1), folder / name);
        }
    }
    EXPECT_THAT([&] { files_below(scratch.path() / "0"); },
                ThrowsMessage<std::exception>(HasSubstr("that links lead to again")));
}

TEST(MemoryFile, IsReadFromItsStartWhereverItsOffsetIs) {
    const Fd file = memory_file("test");
    write_all(file.get(), "abc", "test");
    EXPECT_EQ(contents_of(file, 2), "ab");
    write_all(file.get(), "d", "test");
    EXPECT_EQ(contents_of(file, mib), "abcd");
}

TEST(Hash, TheBoundariesBetweenPartsCount) {
    EXPECT_NE(hash_of({"ab", "c"}), hash_of({"a", "bc"}));
}

}  // namespace files_test
}  // namespace grader
