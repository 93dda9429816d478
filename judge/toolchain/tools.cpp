#include "toolchain/tools.hpp"

#include <sstream>

#include "base/hash.hpp"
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
  const auto [output, failure] =
      run_for_output({.command = {question}, .limits = helper_limits, .folder = folder});
  if (failure) {
    // Outside the sandbox another version may work, so this is no reason to skip a program.
    if (is_for_sandbox_) {
      throw Error(
          "{} has no working global version, and the sandbox takes no other; choose one with its "
          "version manager: {}",
          tool.string(), *failure);
    }
    throw Unavailable("{} does not work: {}", tool.string(), *failure);
  }
  const std::string real(trim(output));
  if (!is_executable(real)) return tool;
  cache_.remember(entry, real);
  return real;
}

std::string InstalledTools::ask(const Words& command) const {
  if (!find_program(command[0])) {
    throw Unavailable("{} is needed, and is not installed", command[0]);
  }
  Words words = command;
  words[0] = locate(words[0]);
  const auto [output, failure] = run_for_output({{words}, helper_limits});
  if (failure) throw Error("{} failed: {}", command[0], *failure);
  return output;
}

std::string InstalledTools::ask_about(const Words& command, const fs::path& file) const {
  const std::string stamp = content_stamp(file);
  const std::string entry =
      hash_of_parts(Command{command}.with({tool_stamp(locate(command[0])), stamp}).words) +
      ".answer";
  if (const std::optional<std::string> known = cache_.recall(entry)) return *known;
  std::string answer = ask(Command{command}.with({file}).words);
  if (content_stamp(file) == stamp) cache_.remember(entry, answer);
  return answer;
}

Paths InstalledTools::ask_for_paths(const Words& command, const Paths& inputs) const {
  const auto paths_in = [](const std::string& answer) {
    Paths paths;
    std::istringstream list(answer);
    for (std::string path; std::getline(list, path, '\0');) paths.emplace_back(path);
    return paths;
  };
  const std::string key = hash_of_parts({hash_of_parts(command), tool_stamp(locate(command[0]))});
  if (const auto known = cache_.find(key)) return paths_in(read_file(*known / "paths"));
  const std::int64_t started_ns = now_ns();
  const std::string answer = ask(command);
  TemporaryFolder draft = cache_.draft(key);
  cache_.files().replace(draft.path() / "paths", answer);
  Paths deciding = paths_in(answer);
  append(deciding, inputs);
  cache_.publish(key, draft, deciding, started_ns);
  return paths_in(answer);
}

}  // namespace judge
