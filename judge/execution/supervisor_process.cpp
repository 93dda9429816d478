#include "execution/supervisor_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "execution/sandbox.hpp"
#include "execution/supervisor/protocol.hpp"
#include "platform/spawn.hpp"

namespace judge {
namespace {

std::int64_t bytes_in(const fs::path& folder) {
  constexpr std::int64_t entry_bytes = 4096;
  std::int64_t bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    bytes +=
        entry_bytes + (entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0);
  }
  return bytes;
}

}  // namespace

bool has_only_streams(const Job& job) {
  return job.in.empty() && job.out.empty() && job.folder.empty() && job.writable.empty() &&
         std::ranges::none_of(job.command.words, [](const std::string& word) {
           return Capture::number_at(word).has_value();
         });
}

SupervisorProcess::SupervisorProcess(const fs::path& scratch_home) {
  const Capture image = Capture::of(embedded_supervisor());
  pid_ = spawn_detached(image.path(), {"judge-run", scratch_home}, {open_channel().number()});
}

SupervisorProcess::SupervisorProcess(const Job& job, const fs::path& own)
    : bubblewrap_said_(std::in_place),
      own_folder_(own),
      reusable_(has_only_streams(job) ? job.command.sandbox : nullptr),
      output_bytes_(job.limits.output_bytes) {
  const std::int64_t room = job.limits.output_bytes + 64 * mib;
  Words words = bubblewrap_words(*job.command.sandbox, {own, job.folder.empty() ? own : job.folder,
                                                        room + bytes_in(own), room});
  append(words, {fmt::format("/proc/self/fd/{}", supervisor::own_image), "--sandboxed", own});

  const Descriptor theirs = open_channel();
  const Capture image = Capture::of(embedded_supervisor());
  const Descriptor folder = open_for_reading(own);
  const int said = bubblewrap_said_->descriptor().number();
  std::vector<int> inherited{theirs.number(), said, said, image.descriptor().number(),
                             folder.number()};
  for (const std::string& word : job.command.words) {
    if (const std::optional<int> number = Capture::number_at(word)) {
      inherited.push_back(*number);
      captures_.push_back(word);
    }
  }
  pid_ = spawn_detached(words[0], words, inherited);
}

SupervisorProcess::~SupervisorProcess() {
  channel_.close();
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
}

Descriptor SupervisorProcess::open_channel() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("create a socket");
  }
  channel_ = Descriptor(ends[0]);
  return Descriptor(ends[1]);
}

ProcessTree SupervisorProcess::processes() const {
  const std::vector<pid_t> inside = bubblewrap_said_ ? children_of(pid_) : std::vector<pid_t>();
  return ProcessTree(inside.empty() ? pid_ : inside[0]);
}

bool SupervisorProcess::suits(const Job& job) const {
  return reusable_ && job.command.sandbox == reusable_ &&
         job.limits.output_bytes == output_bytes_ && has_only_streams(job);
}

// The program is process 2 there, so its children can open this path too.
std::string SupervisorProcess::as_seen_inside(const std::string& word) const {
  const auto capture = std::ranges::find(captures_, word);
  if (capture == captures_.end()) return word;
  return fmt::format("/proc/2/fd/{}", supervisor::first_capture + (capture - captures_.begin()));
}

void SupervisorProcess::throw_failure(const std::string& program) const {
  if (bubblewrap_said_) throw Error(sandbox_failure(bubblewrap_said_->text()));
  throw Error("the supervisor process was killed while it ran {}", shown_path(program));
}

}  // namespace judge
