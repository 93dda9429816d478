#include "execution/supervisor/run.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>

#include "execution/supervisor/huge_requests.hpp"
#include "execution/supervisor/process_tree.hpp"

namespace judge::supervisor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int look_interval_ms = 10;

void set_soft_limit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

// The stack may grow past the memory limit, so that a run which needs that much is an MLE and not
// a crash. It is finite because threads take their stack size from it.
rlim_t stack_bytes(const Limits& limits) {
  return std::min<rlim_t>((limits.memory_mib + 1024) * mib, machine_memory_bytes() / 2);
}

// Runs between vfork and exec, so it may only make system calls. It returns if they fail.
void exec_program(const Launch& launch) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (launch.in_background) setpriority(PRIO_PROCESS, 0, 19);
  for (int stream = 0; stream < stream_count; ++stream) dup2(launch.streams[stream], stream);
  set_soft_limit(RLIMIT_STACK, stack_bytes(launch.limits));
  // One byte over, so that output which fills the limit differs from output that was cut.
  set_soft_limit(RLIMIT_FSIZE, launch.limits.output_bytes + 1);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (chdir(launch.folder) != 0) return;
  execve(launch.words[0], launch.words.data(), launch.environment.data());
}

// The child shares our memory until it execs, which is how its errno comes back: a failure to
// start is never taken for the program's own exit.
pid_t spawn(const Launch& launch, int& start_error) {
  volatile int error = 0;
  const pid_t child = vfork();
  if (child == 0) {
    exec_program(launch);
    error = errno;
    _exit(127);
  }
  start_error = child < 0 ? errno : error;
  return child;
}

double milliseconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

class Run {
 public:
  Run(const Launch& launch, int child_events) : launch_(launch), child_events_(child_events) {}

  Reply finish() {
    program_ = spawn(launch_, reply_.start_error);
    if (program_ < 0) return reply_;
    while (!ended_ && reply_.stop == Stop::none) watch();
    reply_.usage.wall_ms = elapsed_seconds() * 1e3;
    end_descendants();
    if (reply_.stop == Stop::none) reply_.stop = cause_of_end();
    return reply_;
  }

 private:
  double elapsed_seconds() const {
    return std::chrono::duration<double>(Clock::now() - started_).count();
  }

  void watch() {
    std::array<pollfd, 2> events{
        {{child_events_, POLLIN, 0}, {launch_.in_background ? -1 : channel, POLLIN, 0}}};
    poll(events.data(), events.size(), look_interval_ms);
    if (events[0].revents != 0) {
      signalfd_siginfo event{};
      if (read(child_events_, &event, sizeof event) > 0) reap();
    }
    if (ended_) return;
    if (events[1].revents != 0) handle_request();
    if (reply_.stop != Stop::none || Clock::now() < next_look_) return;
    reply_.stop = passed_limit();
    next_look_ = Clock::now() + std::chrono::milliseconds(look_interval_ms);
  }

  // A closed channel means that the judge is gone.
  void handle_request() {
    Request request;
    if (recv(channel, &request, sizeof request, 0) > 0 && request.kind == Request::Kind::extend) {
      extra_wall_seconds_ += request.extra_wall_seconds;
    } else {
      reply_.stop = Stop::asked;
    }
  }

  // Collects the processes that have ended, and says whether others remain.
  bool reap(int options = WNOHANG) {
    for (;; options = WNOHANG) {
      int status = 0;
      rusage usage{};
      const pid_t pid = wait4(-1, &status, options, &usage);
      if (pid <= 0) return pid == 0;
      reply_.usage.cpu_ms += milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime);
      note_memory(usage.ru_maxrss);
      if (pid == program_) reply_.wait_status = status;
      ended_ = ended_ || pid == program_;
    }
  }

  void note_memory(std::int64_t kib) {
    reply_.usage.memory_kib = std::max(reply_.usage.memory_kib, kib);
  }

  Stop passed_limit() {
    const Limits& limits = launch_.limits;
    const ProcessTree tree;
    note_memory(tree.memory_kib(limits.memory_mib * 1024));
    if (reply_.usage.memory_kib > limits.memory_mib * 1024) return Stop::memory;
    if (wrote_too_much()) return Stop::output;
    if (reply_.usage.cpu_ms / 1e3 + tree.cpu_seconds() > limits.stop_cpu_seconds()) {
      return Stop::cpu;
    }
    const double overdue = elapsed_seconds() - limits.wall_seconds() - extra_wall_seconds_;
    return overdue > 0 && overdue > tree.queued_seconds() ? Stop::wall : Stop::none;
  }

  bool wrote_too_much() const {
    return std::any_of(launch_.streams.begin() + 1, launch_.streams.end(), [&](int stream) {
      struct stat status {};
      return fstat(stream, &status) == 0 && status.st_size > launch_.limits.output_bytes;
    });
  }

  // Orphans become our children, even after setsid, so killing children reaches every one.
  void end_descendants() {
    if (!ended_) kill(-program_, SIGKILL);
    for (bool remain = reap(); remain;) {
      const std::vector<pid_t> children = children_of(getpid());
      for (const pid_t child : children) kill(child, SIGKILL);
      remain = reap(children.empty() ? WNOHANG : 0);
    }
  }

  Stop cause_of_end() const {
    const int signal = WIFSIGNALED(reply_.wait_status) ? WTERMSIG(reply_.wait_status) : 0;
    if (signal == SIGXFSZ || wrote_too_much()) return Stop::output;
    if (signal == SIGSYS || (signal == SIGSEGV && has_huge_image(launch_.words[0]))) {
      return Stop::huge_request;
    }
    return Stop::none;
  }

  const Launch& launch_;
  int child_events_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_look_ = started_ + std::chrono::milliseconds(look_interval_ms);
  double extra_wall_seconds_ = 0;
  pid_t program_ = -1;
  bool ended_ = false;
  Reply reply_;
};

}  // namespace

Reply supervise(const Launch& launch, int child_events) {
  return Run(launch, child_events).finish();
}

}  // namespace judge::supervisor
