#include <atomic>
#include <thread>

#include "judging/scheduler.hpp"
#include "judging/timeouts.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

TEST(Scheduler, EveryTaskBelowAStopIsDoneOnce) {
  for (const std::size_t size : {1, 2, 8}) {
    std::vector<std::atomic<int>> done(1000);
    WorkerPool(size).for_each_until(done.size(), [&](Worker&, std::size_t index) {
      ++done[index];
      return index >= 500 ? Next::stop : Next::go_on;
    });
    for (std::size_t i = 0; i <= 500; ++i) ASSERT_EQ(done[i], 1) << i;
    EXPECT_EQ(done[500 + size], 0);
  }
}

TEST(Scheduler, TheExceptionOfTheLowestTaskIsThrown) {
  const auto work = [] {
    WorkerPool(8).for_each(100, [](Worker&, std::size_t index) {
      if (index == 10) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (index >= 10) throw Error(std::to_string(index));
    });
  };
  EXPECT_THAT(work, testing::ThrowsMessage<Error>(testing::StrEq("10")));
}

CaseResult timed_out(Stop stop) {
  return {{Verdict::TLE}, nullptr, {}, stop};
}

TEST(Scheduler, ARerunHasTheMachineToItself) {
  TimeoutConfirmer confirmer({.parallel = true});
  std::atomic<int> running = 0;
  WorkerPool(8).for_each_until(200, [&](Worker&, std::size_t index) {
    int attempts = 0;
    const CaseResult result = confirmer.judge([&] {
      ++running;
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      const bool alone = running-- == 1;
      const bool fails = ++attempts == 1 ? index % 5 == 0 : !alone;
      return fails ? timed_out(Stop::cpu) : CaseResult();
    });
    EXPECT_EQ(result.verdict, Verdict::AC);
    EXPECT_EQ(attempts, index % 5 == 0 ? 2 : 1);
    return Next::go_on;
  });
}

TEST(Scheduler, OnlyADoubtfulTimeOutIsRunAgain) {
  const auto runs_of_two = [](TimeoutConfirmer::Conditions conditions, Stop stop) {
    TimeoutConfirmer confirmer(conditions);
    int runs = 0;
    for (int i = 0; i < 2; ++i) confirmer.judge([&] { return ++runs, timed_out(stop); });
    return runs;
  };
  EXPECT_EQ(runs_of_two({}, Stop::none), 4);
  EXPECT_EQ(runs_of_two({}, Stop::cpu), 2);
  EXPECT_EQ(runs_of_two({.parallel = true}, Stop::cpu), 3);
  EXPECT_EQ(runs_of_two({.parallel = true, .confirms_each = true}, Stop::cpu), 4);
  EXPECT_EQ(runs_of_two({.parallel = true}, Stop::wall), 2);
  EXPECT_EQ(runs_of_two({.parallel = true, .interactive = true}, Stop::wall), 3);
}

class SchedulerWithPrograms : public Playground, public Observer {
 protected:
  SchedulerWithPrograms() {
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME"}) {
      setenv(name, environment[name].c_str(), 1);
    }
  }
  void status(const std::string& /*text*/) override {}
  void note(const std::string& /*text*/) override {}
};

TEST_F(SchedulerWithPrograms, ResultsComeInTheOrderOfTheCasesUpToTheFirstFailure) {
  write_script("nap", "read seconds; sleep $seconds; echo done");
  Problem problem;
  for (int i = 0; i < 24; ++i) {
    const std::string name = std::to_string(i);
    write_case(name, i % 6 == 0 ? "0.05" : "0", i >= 18 ? "other" : "done");
    problem.cases.push_back(std::make_shared<TestCase>(
        TestCase{name, path(name + ".in"), path(name + ".ans"), "", problem.settings}));
  }
  Context context(*this, {6});
  std::vector<CaseRef> reported;
  const std::vector<CaseResult> results = judge_cases(
      context, {context.toolchain, problem, {.cpu_seconds = 20}}, {{{path("nap")}}},
      {problem.cases, true, [&](const CaseResult& result) { reported.push_back(result.test); }});
  EXPECT_EQ(reported, std::vector(problem.cases.begin(), problem.cases.begin() + 19));
  EXPECT_EQ(results.back().verdict, Verdict::WA);
}

}  // namespace
}  // namespace judge
