#include "grader/os/interrupt.h"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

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

}  // namespace interrupt_test
}  // namespace grader
