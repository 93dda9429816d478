#include <random>
#include <set>

#include "execution/faults.hpp"
#include "tests/playground.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

class Forking : public Playground,
                public testing::WithParamInterface<std::tuple<const char*, Sandboxing>>,
                Observer {
 protected:
  void SetUp() override {
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME"}) {
      setenv(name, environment[name].c_str(), 1);
    }
    const auto [source, sandboxing] = GetParam();
    write(source, read_file(fixture(source)));
    const Build build = toolchain_.emplace(observer(), sandboxing).build(path(source));
    ASSERT_TRUE(build.program) << build.errors;
    program_ = *build.program;
    forking.allow_forks(true);
  }

  // All that a caller can see of a run, but for its measurements.
  std::string seen(Runner& runner, const std::string& orders, const std::string& argument = "") {
    const Capture text = Capture::of(orders);
    const InputFile input(text.path(), InputFile::Form::as_saved);
    const Capture output;
    const Limits limits{.cpu_seconds = contains(orders, "spin") ? 0.1 : 20,
                        .memory_mib = 48,
                        .output_bytes = 1 << 16};
    const Job job = program_.job({argument}, limits, {&input.descriptor(), &output.descriptor()});
    const Execution execution = runner.run(job);
    // How far a program gets before it is stopped is a matter of chance.
    if (const auto excess = find_excess(execution, job.limits)) {
      return std::string(name_of(excess->verdict));
    }
    return fmt::format("status {}, signal {}\n{}{}", execution.exit_status, execution.signal,
                       output.text(), execution.errors);
  }

  // On a busy machine a fork may take too long, and the next runs are then made afresh.
  void wait_until_it_forks() {
    const std::size_t before = forking.forked_runs();
    ASSERT_TRUE(eventually([&] { return seen(forking, ""), forking.forked_runs() > before; }));
  }

  Runner fresh;
  Runner forking;

 private:
  Observer& observer() { return *this; }
  void status(const std::string& /*text*/) override {}
  void note(const std::string& /*text*/) override {}

  std::optional<Toolchain> toolchain_;
  Program program_;
};

TEST_P(Forking, AForkedRunIsLikeAFreshOne) {
  const Words harmless{"count", "list", "warn", "write", "read", "variable", "thread"};
  const Words endings{"", "quit", "fail", "crash", "", "flood", "grow", "", "orphan", "spin"};
  std::mt19937 random(23);
  std::set<std::string> kinds;
  for (std::size_t run = 0; run < 2 * endings.size(); ++run) {
    std::string orders;
    while (random() % 5 != 0) orders += harmless[random() % harmless.size()] + ' ';
    orders += endings[run % endings.size()];
    const std::string argument = "a b " + std::to_string(random());
    wait_until_it_forks();
    const std::string expected = seen(fresh, orders, argument);
    ASSERT_EQ(seen(forking, orders, argument), expected) << orders;
    kinds.insert(expected.substr(0, expected.find('\n')));
  }
  EXPECT_THAT(kinds, ElementsAre("MLE", "OLE", "TLE", "status 0, signal 0", "status 0, signal 6",
                                 "status 3, signal 0"));
  EXPECT_EQ(fresh.forked_runs(), 0);

  wait_until_it_forks();
  std::set<std::string> seeds;
  for (int run = 0; run < 10; ++run) seeds.insert(seen(forking, "seed"));
  EXPECT_EQ(seeds.size(), 10);
}

INSTANTIATE_TEST_SUITE_P(Both, Forking,
                         testing::Combine(testing::Values("obedient.cpp", "obedient.py"),
                                          testing::Values(Sandboxing::none, Sandboxing::all)),
                         [](const auto& test) {
                           const bool is_sandboxed = std::get<1>(test.param) == Sandboxing::all;
                           return replace_all(std::get<0>(test.param), "obedient.", "") +
                                  (is_sandboxed ? "Sandboxed" : "");
                         });

}  // namespace
}  // namespace judge
