#include "process/clipboard.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "core/text.hpp"
#include "process/interrupt.hpp"
#include "process/machine.hpp"

namespace judge {
namespace {

// Not through a Runner: these tools leave a child behind on purpose, to serve the clipboard.
pid_t start_clipboard_tool(std::vector<std::string> words, const fs::path& file) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, file.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t tool = -1;
  posix_spawnp(&tool, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return tool;
}

// One that cannot reach its display may hang.
bool succeeds_soon(pid_t tool) {
  const InterruptibleWait wait;
  int status = -1;
  for (int tick = 0; waitpid(tool, &status, WNOHANG) == 0; ++tick) {
    if (tick == 300) kill(tool, SIGKILL);
    wait.sleep(10);
  }
  return status == 0;
}

}  // namespace

bool copy_to_clipboard(const fs::path& file) {
  constexpr std::array tools{"wl-copy", "xclip -selection clipboard", "xsel --clipboard --input",
                             "clip.exe"};
  return std::ranges::any_of(tools, [&](const char* line) {
    const std::vector<std::string> words = split_words(line);
    const pid_t tool = find_program(words[0]) ? start_clipboard_tool(words, file) : -1;
    return tool > 0 && succeeds_soon(tool);
  });
}

}  // namespace judge
