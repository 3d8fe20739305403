// The compile cache when it is damaged, full, shared or unwritable.
#include "grader/compile/cache.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <chrono>
#include <thread>

#include "grader/tests/scoped_variable.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace cache_test {

struct CacheTest : testing::Test {
    static CacheEntry put(Cache& cache, const std::string& key, const std::string& bytes = "x") {
        CacheEntry entry = cache.draft();
        write_file(entry.folder / "file", bytes);
        cache.store(entry, key);
        return entry;
    }

    static void age(const fs::path& folder, int hours) {
        fs::last_write_time(folder, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    }

    Scratch scratch;
    ScopedVariable home{"XDG_CACHE_HOME", scratch.path()};
};

TEST_F(CacheTest, ReplacesADamagedEntry) {
    Cache cache;
    const std::vector<void (*)(const fs::path&)> damages{
        [](const fs::path& folder) { write_file(folder / "file", "y"); },
        [](const fs::path& folder) { fs::remove(folder / "file"); },
        [](const fs::path& folder) { fs::permissions(folder / "file", fs::perms::owner_all); },
        [](const fs::path& folder) { fs::remove(folder / ".manifest"); },
        [](const fs::path& folder) {
            fs::remove(folder / ".manifest");
            mkfifo((folder / ".manifest").c_str(), 0600);
        },
        [](const fs::path& folder) { fs::remove_all(folder), write_file(folder, ""); },
    };
    const fs::path folder = put(cache, "key").folder;
    for (const auto damage : damages) {
        damage(folder);
        EXPECT_FALSE(cache.find("key"));
        EXPECT_EQ(put(cache, "key").folder, folder);
        EXPECT_TRUE(cache.find("key"));
    }
}

TEST_F(CacheTest, DropsTheLeastRecentlyUsedEntriesThatAreNotInUse) {
    Cache cache(3 * mib + 64 * kib);
    const std::string bytes(mib, 'x');
    const CacheEntry held = put(cache, "held", bytes);
    age(held.folder, 9);
    age(put(cache, "used again", bytes).folder, 8);
    age(put(cache, "old", bytes).folder, 7);
    const fs::path abandoned = held.folder.parent_path() / "snakejudge-abcdef";
    fs::create_directory(abandoned);
    age(abandoned, 1);
    ASSERT_TRUE(cache.find("used again"));
    put(cache, "new", bytes);
    put(cache, "newer", bytes);
    EXPECT_FALSE(cache.find("old"));
    EXPECT_FALSE(fs::exists(abandoned));
    for (const char* key : {"held", "used again", "new", "newer"}) EXPECT_TRUE(cache.find(key));
}

TEST_F(CacheTest, KeepsAnEntryWholeWhileOthersStoreAndTrim) {
    std::vector<std::jthread> users(4);
    for (std::jthread& user : users) {
        user = std::jthread([] {
            Cache cache(256 * kib);
            for (int round = 0; round < 60; ++round) {
                const std::string key = std::to_string(round % 5);
                std::optional<CacheEntry> entry = cache.find(key);
                if (!entry) entry = put(cache, key, key);
                std::this_thread::yield();
                EXPECT_EQ(read_file(entry->folder / "file", kib), key);
            }
        });
    }
}

TEST_F(CacheTest, FallsBackToATemporaryFolderThatLastsAsLongAsItsEntries) {
    const ScopedVariable unusable("XDG_CACHE_HOME", scratch.write("a file", ""));
    std::optional<CacheEntry> entry;
    {
        Cache cache;
        entry = put(cache, "key");
    }
    const fs::path folder = entry->folder;
    EXPECT_EQ(read_file(folder / "file", kib), "x");
    entry.reset();
    EXPECT_FALSE(fs::exists(folder.parent_path()));
}

}  // namespace cache_test
}  // namespace grader
