// The line that shows how far grading has come, and its estimate of the time left.
#include "grader/report/progress_line.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <array>
#include <atomic>

#include "grader/os/files.h"

namespace grader {
namespace progress_line_test {

using testing::HasSubstr;

TEST(Progress, SaysHowFarAndWhatIsRunning) {
    const Progress progress{10, 1, 1, 1};
    EXPECT_EQ(describe_progress(progress, {"x/a.c", "x/b.c"}, 10),
              "[==========          ]  50%  1/2 solutions, 1 failed  b.c");
    const auto line = [&](double left) {
        return describe_progress(progress, {"a", "b"}, 10, left);
    };
    EXPECT_THAT(line(0.2), HasSubstr("1 failed, 1 s left  b"));
    EXPECT_THAT(line(43), HasSubstr(", 45 s left"));
    EXPECT_THAT(line(200), HasSubstr(", 3 min left"));
    EXPECT_THAT(line(7500), HasSubstr(", 2 h 5 min left"));
}

TEST(Progress, ALogGetsPlainLinesAndMayCloseEarly) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe2");
    Fd reader(ends[0]);
    const Fd writer(ends[1]);
    std::atomic<int> calls = 0;
    const ProgressLine line(
        writer.get(), [&] { return ++calls > 0 ? "a\x1b" : ""; }, std::chrono::milliseconds(1));
    EXPECT_EQ(read_up_to(reader.get(), 12, "pipe"), "a\\x1b\na\\x1b\n");
    reader = {};
    for (const int last = calls + 2; calls < last;) usleep(10'000);
}

// The estimate after `seconds`, of 10,000 cases of which `done(time)` are done.
std::optional<double> time_left(int seconds, const std::function<int(double)>& done) {
    TimeLeft left;
    std::optional<double> estimate;
    for (int tick = 0; tick <= 10 * seconds; ++tick) {
        estimate = left.update(tick / 10.0, done(tick / 10.0), 10'000);
    }
    return estimate;
}

TEST(TimeLeft, LeavesOutOneBurstAndCountsThoseThatKeepComing) {
    const auto steady = [](double time) { return static_cast<int>(100 * time); };
    EXPECT_FALSE(time_left(1, steady));
    EXPECT_FALSE(time_left(30, [](double) { return 5000; }));
    EXPECT_NEAR(time_left(30, steady).value(), 70, 1);
    // A store answers half of the cases at once, at any time.
    for (const int at : {0, 15, 25}) {
        const auto resumed = [&](double time) { return steady(time) + (time > at ? 5000 : 0); };
        EXPECT_NEAR(time_left(30, resumed).value(), 20, 1) << at;
    }
    // Each second, a solution fails and its other cases are skipped.
    const auto skipping = [](double time) { return 100 * static_cast<int>(time); };
    EXPECT_NEAR(time_left(30, skipping).value(), 70, 1);
}

}  // namespace progress_line_test
}  // namespace grader
