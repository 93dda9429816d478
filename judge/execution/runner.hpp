#pragma once

#include <future>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "execution/capture.hpp"
#include "execution/core_pin.hpp"
#include "execution/execution.hpp"
#include "execution/fork_servers.hpp"
#include "execution/process_tree.hpp"
#include "execution/scratch.hpp"
#include "execution/supervisor_process.hpp"
#include "platform/interrupt.hpp"

namespace judge {

// Runs one program at a time under limits, through a supervisor process that it starts on first
// use. A program that cannot be started is an Error.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { shut_down(); }

  // Starts the supervisor while the caller does other things.
  void start_early();

  // Promises that no other runner works beside it, so that it can share a core with its
  // supervisor. Among busy cores that would only make it wait.
  void work_alone() { works_alone_ = true; }

  // Where its next job will run, for a command that has to name it.
  const fs::path& scratch_folder();

  // A job that has not ended by then is stopped, and throws OutOfTime.
  void cut_off_at(std::optional<Deadline> deadline);
  void throw_if_out_of_time();

  Execution run(const Job& job);

  // While this is on, `run` may fork a job from a server. Its streams must then be files at their
  // start, since they are rewound if it has to run afresh after all.
  void allow_forks(bool are_allowed) { may_fork_ = are_allowed; }
  std::size_t forked_runs() const { return forked_runs_; }

  // The same in parts, for a caller with more to wait for. `ended` is readable once it has.
  void start(const Job& job) { send_start(job, {}); }
  const Descriptor& ended() const { return supervisor().channel(); }
  void stop() const;
  ProcessTree processes() const { return supervisor().processes(); }
  Execution finish();

  // Runs the job at the lowest priority, even after the judge has exited. If it succeeds, its
  // folder is renamed to `destination`, and otherwise removed.
  static void run_in_background(const Job& job, const fs::path& destination);

 private:
  const SupervisorProcess& supervisor() const { return *supervisor_; }
  void prepare_supervisor();
  void start_supervisor();
  ForkServers::Server* server_for(const Job& job);  // Null if the job is to run afresh.
  void stage(const Job& job, ForkServers::Server* server);
  void send_start(const Job& job, const fs::path& destination, CorePin* pin = nullptr,
                  ForkServers::Server* server = nullptr);
  supervisor::Reply await_reply();
  Execution execution_of(const supervisor::Reply& reply);
  void shut_down();

  InterruptibleWait wait_;
  std::optional<Deadline> cut_off_;
  std::optional<Scratch> scratch_;
  fs::path folder_;  // Of the current job.
  int jobs_started_ = 0;
  bool works_alone_ = false;
  std::optional<SupervisorProcess> plain_;
  std::optional<SupervisorProcess> sandboxed_;  // Of the last fresh job, if that had a sandbox.
  bool left_no_trace_ = false;
  ForkServers servers_;
  bool may_fork_ = false;
  std::size_t forked_runs_ = 0;
  const SupervisorProcess* supervisor_ = nullptr;  // Of the current job.
  Command command_;                                // Of the current job.
  Words declared_outputs_;
  std::optional<Capture> errors_;  // Set while a program runs.
  std::optional<Capture> spare_errors_;
  std::future<void> early_start_;
};

struct Printed {
  std::string output;
  std::optional<std::string> failure;
};

// Runs a helper program and collects what it prints.
Printed run_for_output(Job job);

// Runs the job on the judge's own standard streams, where it names no others, and with no limit on
// waiting. Standard error is passed on as it comes, and is in the result too.
Execution run_live(Runner& runner, Job job);

struct Interaction {
  Execution solution;
  Execution interactor;
  bool interactor_ended_first = false;
  std::string stall;       // Why the solution ran out of wall-clock time, if it did.
  std::string transcript;  // Its end: "< " starts the interactor's lines, "> " the solution's.
};

struct Participant {
  Runner& runner;
  Job job;
};

// Runs the two with each one's output as the other's input. If the interactor ends first with
// anything but an accepting status, the solution is stopped. If the solution fails first, the
// interactor has one more second.
Interaction run_interaction(Participant solution, Participant interactor,
                            const std::vector<int>& accepting_statuses);

}  // namespace judge
