#include "grader/os/interrupt.h"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "grader/tests/scratch.h"

namespace grader {
namespace interrupt_test {

// Exits with the signal's number if it was only noted.
[[noreturn]] void take_signal(bool while_nothing_to_clean_up) {
    std::signal(SIGTERM, SIG_DFL);
    catch_interrupts();
    {
        const NothingToCleanUp meanwhile;
        if (while_nothing_to_clean_up) std::raise(SIGTERM);
    }
    std::raise(SIGTERM);
    try {
        throw_if_interrupted();
    } catch (const Interrupted& interrupted) {
        std::_Exit(interrupted.signal);
    }
    std::_Exit(0);
}

TEST(InterruptDeathTest, IsAnExceptionUnlessThereIsNothingToCleanUp) {
    EXPECT_EXIT(take_signal(false), testing::ExitedWithCode(SIGTERM), "");
    EXPECT_EXIT(take_signal(true), testing::KilledBySignal(SIGTERM), "");
}

// Takes the signal in the middle of replacing the file, and then never looks for it.
[[noreturn]] void ignore_signal_while_writing(const fs::path& file) {
    std::signal(SIGTERM, SIG_DFL);
    leftovers().paths.clear();  // These are the parent's folders.
    catch_interrupts();
    const TemporaryFolder work(file.parent_path());
    write_file(work.path() / "draft", "x");
    stream_file(file, [](const Sink& sink) {
        sink("half");
        std::raise(SIGTERM);
        std::this_thread::sleep_for(std::chrono::seconds(60));
    });
    std::_Exit(0);
}

TEST(InterruptDeathTest, EndsWorkThatNeverLooksForItAndLeavesNothingHalfWritten) {
    const Scratch scratch;
    const fs::path file = scratch.write("file", "old");

    EXPECT_EXIT(ignore_signal_while_writing(file), testing::KilledBySignal(SIGTERM), "");

    EXPECT_EQ(scratch.read("file"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
}

}  // namespace interrupt_test
}  // namespace grader
