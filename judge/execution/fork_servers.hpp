#pragma once

#include <list>
#include <optional>

#include "execution/supervisor/protocol.hpp"
#include "execution/supervisor_process.hpp"

namespace judge {

// Whether a run was short enough to have been forked. A longer one was certainly made afresh.
inline bool may_be_of_fork(const Usage& usage) {
  return usage.wall_ms < 2 * supervisor::longest_fork_seconds * 1000;
}

// One runner's fork servers, for the last few programs that it ran. Each has its own supervisor,
// and its own sandbox if the program has one.
class ForkServers {
 public:
  class Server {
   public:
    explicit Server(const Job& job) : command_(job.command), limits_(job.limits) {}

    // Whether it was started in the way that this job would be.
    bool suits(const Job& job) const;
    // After a loss, some jobs go afresh. Their number doubles with each further loss, so a program
    // that is slow, or cannot be served, wastes little.
    bool sits_out();

    const SupervisorProcess& supervisor(const Job& job, const fs::path& folder);
    // Whether the run counts.
    bool take(const supervisor::Reply& reply);

   private:
    Command command_;
    Limits limits_;
    std::optional<SupervisorProcess> supervisor_;
    std::size_t pause_ = 0;  // In jobs, as is the next.
    std::size_t left_of_pause_ = 0;
  };

  // Null if the job is to run afresh.
  Server* for_job(const Job& job);
  void clear() { servers_.clear(); }

 private:
  std::list<Server> servers_;  // The latest first.
};

}  // namespace judge
