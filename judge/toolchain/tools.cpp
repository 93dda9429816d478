#include "toolchain/tools.hpp"

#include <sstream>

#include "base/hash.hpp"
#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "languages/installations.hpp"
#include "platform/machine.hpp"

namespace judge {

fs::path InstalledTools::locate(const std::string& name) const {
  fs::path tool = find_program(name).value_or(name);
  const Words question = question_for_real_path(tool, is_for_sandbox_);
  if (question.empty()) return tool;

  // A stranger's folder could tell a version manager to run any program.
  const fs::path folder = is_for_sandbox_ ? "/" : fs::current_path();
  const std::string entry = hash_of(tool_stamp(tool)) + (folder == "/" ? ".global-tool" : ".tool");
  if (const auto known = cache_.recall(entry); known && is_executable(*known)) return *known;
  Runner runner;
  const Printed printed =
      run_for_output(runner, {.command = {question}, .limits = helper_limits, .folder = folder});
  if (const auto failure = helper_failure(printed.execution, helper_limits)) {
    // Outside the sandbox another version may work, so this is no reason to skip a program.
    if (is_for_sandbox_) {
      throw Error(tool.string() +
                  " has no working global version, and the sandbox takes no other; "
                  "choose one with its version manager: " +
                  *failure);
    }
    throw Unavailable(tool.string() + " does not work: " + *failure);
  }
  const std::string real(trim(printed.output));
  if (!is_executable(real)) return tool;
  cache_.remember(entry, real);
  return real;
}

std::string InstalledTools::ask(const Words& command) const {
  if (!find_program(command[0])) throw Unavailable(command[0] + " is needed, and is not installed");
  Words words = command;
  words[0] = locate(words[0]);
  Runner runner;
  Printed printed = run_for_output(runner, {{words}, helper_limits});
  if (const auto failure = helper_failure(printed.execution, helper_limits)) {
    throw Error(command[0] + " failed: " + *failure);
  }
  return std::move(printed.output);
}

Paths InstalledTools::ask_for_paths(const Words& command, const Paths& inputs) const {
  const auto paths_in = [](const std::string& answer) {
    Paths paths;
    std::istringstream list(answer);
    for (std::string path; std::getline(list, path, '\0');) paths.emplace_back(path);
    return paths;
  };
  const std::string key = hash_of_parts(command);
  if (const auto known = cache_.find(key)) return paths_in(read_file(*known / "paths"));
  const std::int64_t started_ns = now_ns();
  const std::string answer = ask(command);
  TemporaryFolder draft = cache_.draft(key);
  cache_.files().replace(draft.path() / "paths", answer);
  Paths deciding = paths_in(answer);
  deciding.insert(deciding.end(), inputs.begin(), inputs.end());
  cache_.publish(key, draft, deciding, started_ns);
  return paths_in(answer);
}

}  // namespace judge
