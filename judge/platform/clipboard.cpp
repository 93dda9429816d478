#include "platform/clipboard.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "base/text.hpp"
#include "platform/descriptor.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "platform/spawn.hpp"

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

}  // namespace

// Not through a Runner: these tools leave a child behind on purpose, to serve the clipboard.
bool copy_to_clipboard(const fs::path& file) {
  constexpr std::array tools{"wl-copy", "xclip -selection clipboard", "xsel --clipboard --input",
                             "clip.exe"};
  return std::ranges::any_of(tools, [&](const char* line) {
    const Words words = split_words(line);
    const std::optional<fs::path> tool = find_program(words[0]);
    return tool && succeeds_soon(spawn_detached(*tool, words, {open_for_reading(file).number()}));
  });
}

}  // namespace judge
