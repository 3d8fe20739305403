// The pool of workers. These tests also run under ThreadSanitizer.
#include "grader/run/pool.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>

namespace grader {
namespace pool_test {

using Next = Pool::Next;

TEST(Pool, EndsAsOneJobWould) {
    for (const int jobs : {1, 2, 7}) {
        Pool pool(jobs);
        for (std::size_t stop = 0; stop < 300; ++stop) {
            std::vector<std::atomic<int>> calls(200);
            const std::size_t made = pool.scan(calls.size(), [&](std::size_t index, Job&) {
                ++calls[index];
                if (index > stop && index % 2 == 0) throw std::runtime_error("too late to count");
                return index >= stop ? Next::stop : Next::go_on;
            });
            ASSERT_EQ(made, std::min(stop + 1, calls.size()));
            for (std::size_t index = 0; index < made; ++index) ASSERT_EQ(calls[index], 1);
        }
        EXPECT_EQ(pool.scan(0, {}), 0U);
    }
}

TEST(Pool, ThrowsTheErrorOfTheLowestIndex) {
    Pool pool(4);
    const auto work = [](std::size_t index, Job&) {
        if (index >= 50) throw index;
        return Next::go_on;
    };
    for (int round = 0; round < 50; ++round) {
        try {
            pool.scan(100, work);
            FAIL();
        } catch (std::size_t index) {
            ASSERT_EQ(index, 50U);
        }
    }
}

TEST(Pool, InnerScansEndAsOneJobWouldAndNoJobIsUsedTwiceAtOnce) {
    for (const int jobs : {1, 2, 7}) {
        Pool pool(jobs);
        // Not atomic, so that ThreadSanitizer sees any job that two threads share.
        std::vector<std::size_t> calls_by_job(pool.size());
        std::vector<std::size_t> made(40);
        pool.for_each(made.size(), [&](std::size_t row, Job& outer) {
            EXPECT_EQ(&pool.own_runner(), &outer.runner);
            made[row] = pool.scan(30, [&](std::size_t index, Job& job) {
                pool.for_each(2, [&](std::size_t, Job& inner) { ++calls_by_job[inner.number]; });
                ++calls_by_job[job.number];
                return index >= row ? Next::stop : Next::go_on;
            });
        });
        for (std::size_t row = 0; row < made.size(); ++row) {
            EXPECT_EQ(made[row], std::min<std::size_t>(row + 1, 30));
        }
    }
}

TEST(Pool, EveryJobHelpsWithTheLastInnerScan) {
    Pool pool(4);
    for (std::size_t busy_row = 0; busy_row < 4; ++busy_row) {
        // This ends only if all four calls are made at once.
        std::latch all_here(4);
        std::atomic<int> calls = 0;
        pool.for_each(4, [&](std::size_t row, Job&) {
            pool.for_each(row == busy_row ? 4 : 0, [&](std::size_t, Job&) {
                all_here.arrive_and_wait();
                ++calls;
            });
        });
        EXPECT_EQ(calls, 4);
    }
}

TEST(Pool, AnInnerErrorEndsTheOuterScan) {
    Pool pool(3);
    const auto row = [&](std::size_t number, Job&) {
        pool.for_each(5, [&](std::size_t, Job&) {
            if (number == 2) throw std::runtime_error("inner");
        });
    };
    EXPECT_THROW(pool.for_each(100, row), std::runtime_error);
    EXPECT_EQ(pool.scan(9, [](std::size_t, Job&) { return Next::go_on; }), 9U);
}

}  // namespace pool_test
}  // namespace grader
