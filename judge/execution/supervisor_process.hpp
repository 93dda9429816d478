#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "execution/capture.hpp"
#include "execution/execution.hpp"
#include "execution/process_tree.hpp"

namespace judge {

// The supervisor's executable is part of ours, so that `judge` is one file wherever it is put.
std::string_view embedded_supervisor();

// Whether the job is given no file and returns none. Only then can its sandbox serve another.
bool has_only_streams(const Job& job);

// A running supervisor, and the socket to it. It ends with this object.
class SupervisorProcess {
 public:
  // One for any number of jobs. It removes the folder, if there is one, when it ends.
  explicit SupervisorProcess(const fs::path& scratch_home);

  // One inside the job's sandbox. `own` is the folder that the job may write.
  SupervisorProcess(const Job& job, const fs::path& own);

  SupervisorProcess(const SupervisorProcess&) = delete;
  SupervisorProcess& operator=(const SupervisorProcess&) = delete;
  ~SupervisorProcess();

  const Descriptor& channel() const { return channel_; }
  ProcessTree processes() const;

  const fs::path& own_folder() const { return own_folder_; }

  // Whether its sandbox is the one that this job would get anew. Making one takes longer than most
  // cases do.
  bool suits(const Job& job) const;

  // The word as its job must get it, since a sandbox has other paths for captures.
  std::string as_seen_inside(const std::string& word) const;

  // For when it has gone without a reply.
  [[noreturn]] void throw_failure(const std::string& program) const;

  // Lets it outlive the judge.
  void release() { pid_ = -1; }

 private:
  Descriptor open_channel();

  Descriptor channel_;
  int pid_ = -1;
  std::optional<Capture> bubblewrap_said_;
  fs::path own_folder_;
  SandboxRef reusable_;  // Null if its job had files of its own.
  std::int64_t output_bytes_ = 0;
  Words captures_;  // The paths of those that it has inherited, in order.
};

}  // namespace judge
