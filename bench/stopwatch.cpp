#include "bench/stopwatch.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "execution/capture.hpp"

namespace bench {

Ended spawn(const Words& words, const std::string& input, const std::string& output) {
  std::vector<char*> arguments;
  for (const std::string& word : words) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  errno = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  if (errno != 0) judge::throw_system_error("start " + words[0]);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, usage.ru_maxrss};
}

std::string printed_by(const Words& words, int expected_status) {
  const judge::Capture output;
  const int status = spawn(words, "/dev/null", output.path()).status;
  if (status == expected_status) return output.text();
  throw judge::Error(
      fmt::format("{} exited with {}:\n{}", judge::join(words, " "), status, output.abridged()));
}

std::vector<double> race(int rounds, const std::vector<std::function<void()>>& contenders) {
  using Clock = std::chrono::steady_clock;
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      const Clock::time_point start = Clock::now();
      contenders[i]();
      times[i].push_back(std::chrono::duration<double>(Clock::now() - start).count());
    }
  }
  std::vector<double> medians;
  std::ranges::transform(times, std::back_inserter(medians), judge::median_of);
  return medians;
}

ScratchFolder::ScratchFolder() {
  fs::current_path(folder_.path());
  setenv("XDG_CACHE_HOME", (folder_.path() / "cache").c_str(), 1);
  setenv("XDG_CONFIG_HOME", (folder_.path() / "config").c_str(), 1);
}

int run_parts(const Words& arguments, const std::map<std::string, void (*)()>& parts) {
  return run_main([&] {
    for (const std::string& name : arguments) {
      if (!parts.contains(name)) throw judge::Error("there is no part " + name);
    }
    for (const auto& [name, measure] : parts) {
      if (!arguments.empty() && std::ranges::count(arguments, name) == 0) continue;
      const ScratchFolder scratch;
      measure();
    }
    return 0;
  });
}

int run_main(const std::function<int()>& work) {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  try {
    return work();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}

}  // namespace bench
