#include "platform/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/descriptor.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// A tool that cannot reach its display may hang, so it gets three seconds.
bool succeeds_soon(pid_t tool) {
  const InterruptibleWait wait;
  int status = -1;
  for (int tick = 0; waitpid(tool, &status, WNOHANG) == 0; ++tick) {
    if (tick == 300) kill(tool, SIGKILL);
    wait.sleep(10);
  }
  return status == 0;
}

// Not through a Runner: some of these tools leave a child behind on purpose, to serve the
// clipboard.
bool any_tool_succeeds(const Words& tools, const fs::path& input, const std::vector<int>& output) {
  return std::ranges::any_of(tools, [&](const std::string& line) {
    const Words words = split_words(line);
    const std::optional<fs::path> tool = find_program(words[0]);
    if (!tool) return false;
    const Descriptor file = open_for_reading(input);
    std::vector<int> descriptors{file.number()};
    append(descriptors, output);
    return succeeds_soon(spawn_detached(*tool, words, descriptors));
  });
}

}  // namespace

int spawn_detached(const std::string& program, std::vector<std::string> words,
                   const std::vector<int>& descriptors) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  // They are moved out of the way first, since one may have the number that another is to get.
  const int count = std::max(static_cast<int>(descriptors.size()), 3);
  std::vector<Descriptor> moved(descriptors.size());
  for (std::size_t i = 0; i < moved.size(); ++i) {
    moved[i] = opened(fcntl(descriptors[i], F_DUPFD_CLOEXEC, count), "pass on a file");
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < count; ++number) {
    if (number < std::ssize(moved)) {
      posix_spawn_file_actions_adddup2(&actions, moved[number].number(), number);
    } else {
      posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_WRONLY, 0);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, count);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  pid_t pid = -1;
  const int error =
      posix_spawn(&pid, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw_system_error("start " + words[0], error);
  return pid;
}

bool copy_to_clipboard(const fs::path& file) {
  return any_tool_succeeds(
      {"wl-copy", "xclip -selection clipboard", "xsel --clipboard --input", "clip.exe"}, file, {});
}

bool paste_from_clipboard(int descriptor) {
  return any_tool_succeeds(
      {"wl-paste", "xclip -selection clipboard -out", "xsel --clipboard --output",
       "powershell.exe -NoProfile -Command "
       "[Console]::OutputEncoding=[Text.Encoding]::UTF8;Get-Clipboard"},
      "/dev/null", {descriptor});
}

}  // namespace judge
