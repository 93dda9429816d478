#include "toolchain/doctor.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "base/units.hpp"
#include "execution/faults.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

using State = Finding::State;

Finding check_language(Toolchain& toolchain, Worker& worker, const Language& language) {
  const auto finding = [&](State state, std::string_view detail) {
    return Finding{language.name, state, std::string(detail.substr(0, detail.find('\n')))};
  };
  if (const auto tool = language.missing_tool()) {
    return finding(State::absent, *tool + " is not installed");
  }
  if (language.empty_program.empty()) {
    return finding(State::works, "installed; it has no empty_program to try");
  }
  const Build build = toolchain.build_empty_program(language);
  if (!build.program) return finding(State::broken, trim(build.errors));
  const Job job = build.program->job({}, {});
  const Execution execution = worker.runner.run(job);
  if (const auto failure = helper_failure(execution, job.limits)) {
    return finding(State::broken, *failure);
  }
  return finding(State::works, fmt::format("{}  starts in {}, {}", join(language.extensions, " "),
                                           duration_text(execution.usage.cpu_ms),
                                           memory_text(execution.usage.memory_kib)));
}

struct LimitProbe {
  const char* subject;
  const char* command;  // Each ends by itself, should the limit fail.
  Limits limits;
  Stop stop;
};

constexpr std::array<LimitProbe, 4> limit_probes{{
    {"CPU limit",
     "dd if=/dev/zero of=/dev/null bs=1 count=20000000",
     {.cpu_seconds = 0.02},
     Stop::cpu},
    {"wall-clock limit", "sleep 5", {.cpu_seconds = 0.02}, Stop::wall},
    {"memory limit",
     "dd if=/dev/zero of=/dev/null bs=200M count=20",
     {.memory_mib = 32},
     Stop::memory},
    {"output limit", "dd if=/dev/zero bs=1M count=8", {.output_bytes = mib}, Stop::output},
}};

Finding check_limit(Worker& worker, const LimitProbe& probe) {
  Command command{split_words(probe.command)};
  const std::optional<fs::path> program = find_program(command.words[0]);
  if (!program) {
    return {probe.subject, State::absent, "not tried: " + command.words[0] + " is not installed"};
  }
  command.words[0] = *program;
  const Execution execution = worker.runner.run({command, probe.limits});
  if (execution.stop != probe.stop) {
    return {probe.subject, State::broken, "a program that passed it was not stopped"};
  }
  return {probe.subject, State::works, "stopped a program that passed it"};
}

}  // namespace

std::vector<Finding> check_languages(Toolchain& toolchain, WorkerPool& workers) {
  const auto& languages = toolchain.languages().all();
  std::vector<Finding> findings(languages.size());
  workers.for_each(languages.size(), [&](Worker& worker, std::size_t index) {
    try {
      findings[index] = check_language(toolchain, worker, *languages[index]);
    } catch (const Error& error) {
      findings[index] = {languages[index]->name, State::broken, error.what()};
    }
  });
  return findings;
}

std::vector<Finding> check_limits(WorkerPool& workers) {
  std::vector<Finding> findings(limit_probes.size());
  workers.for_each(limit_probes.size(), [&](Worker& worker, std::size_t index) {
    findings[index] = check_limit(worker, limit_probes.at(index));
  });
  using enum Resource;
  if (!inherited_limit(stack)) {
    findings.push_back({"stack", State::works, "may grow to the memory limit"});
  }
  for (const Resource resource : {stack, address_space, data, file_size, cpu_time}) {
    if (!inherited_limit(resource)) continue;
    findings.push_back({resource == stack ? "stack" : "ulimit", State::absent,
                        "programs run under " + inherited_limit_text(resource)});
  }
  return findings;
}

std::vector<Finding> check_sandbox() {
  try {
    try_sandbox();
    return {{"bubblewrap", State::works, "started a program in it"}};
  } catch (const Error& error) {
    return {{"bubblewrap", find_program("bwrap") ? State::broken : State::absent,
             replace_all(error.what(), "\n", ". ")}};
  }
}

std::vector<Finding> check_tools() {
  std::vector<Finding> findings;
  for (const auto& [tool, use] : {std::pair{"git", "compare --against"},
                                  {"valgrind", "compare --instructions"},
                                  {"unifdef", "--strip"}}) {
    const bool found = find_program(tool).has_value();
    findings.push_back(
        {tool, found ? State::works : State::absent,
         fmt::format("{} {}", found ? "for" : "not installed; only needed for", use)});
  }
  return findings;
}

}  // namespace judge
