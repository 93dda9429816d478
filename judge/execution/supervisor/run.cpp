#include "execution/supervisor/supervisor.hpp"

#include <fcntl.h>
#include <linux/capability.h>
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
#include <climits>
#include <csignal>
#include <utility>

#include "base/deadline.hpp"
#include "execution/process_tree.hpp"
#include "execution/supervisor/fork_protocol.hpp"

namespace judge::supervisor {
namespace {

rlim_t hard_limit(decltype(RLIMIT_CPU) resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_max;
}

void set_soft_limit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  const rlim_t most = hard_limit(resource);
  const rlimit limit{std::min(value, most), most};
  setrlimit(resource, &limit);
}

// The stack may grow past the memory limit, so that a run which needs that much is an MLE and not
// a crash. Each thread reserves as much, so it is finite, and a small part of an inherited limit.
rlim_t stack_bytes(const Limits& limits) {
  const std::int64_t wanted_mib =
      limits.stack_mib > 0 ? limits.stack_mib : limits.memory_mib + 1024;
  return std::min<rlim_t>({static_cast<rlim_t>(wanted_mib * mib), machine_memory_bytes() / 2,
                           hard_limit(RLIMIT_AS) / 8, hard_limit(RLIMIT_DATA) / 8});
}

// Runs between vfork and exec, so it may only make system calls. It returns if they fail.
void exec_program(const Launch& launch) {
  launch.pin->release_in_child();
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (launch.is_in_background()) setpriority(PRIO_PROCESS, 0, 19);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) dup2(launch.streams[stream], stream);
  if (launch.fork_channel >= 0) {
    fcntl(dup2(launch.fork_channel, fork_protocol::channel), F_SETFD, 0);
  }
  set_soft_limit(RLIMIT_STACK, stack_bytes(launch.limits));
  // One byte over, so that output which fills the limit differs from output that was cut.
  set_soft_limit(RLIMIT_FSIZE, launch.limits.output_bytes + 1);
  // Root would pay no heed to the folder's mode.
  if (!launch.limits.may_create_files) prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (chdir(launch.folder) != 0) return;
  execve(launch.words[0], launch.words.data(), launch.environment.data());
}

double milliseconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

class Run {
 public:
  Run(Launch launch, Events events) : launch_(std::move(launch)), events_(events) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    for (const int stream : launch_.streams) close(stream);
  }

  Reply finish() {
    const ProcessorCounter counter(launch_.counted);
    program_ = spawn(launch_, reply_.start_error);
    if (program_ < 0) return reply_;
    // The reader of a pipe sees its end only once every copy of it is closed.
    if (!launch_.has_wall_limit) close(std::exchange(launch_.streams[1], -1));
    while (!ended_ && reply_.stop == Stop::none) watch();
    reply_.usage.wall_ms = since_start_.elapsed_seconds() * 1e3;
    end_descendants();
    reply_.usage.events = counter.count();
    // A program that was already on its way out keeps its own end.
    if (reply_.stop == Stop::asked && ending_signal() != SIGKILL) reply_.stop = Stop::none;
    if (reply_.stop == Stop::none) reply_.stop = cause_of_end();
    return reply_;
  }

 private:
  void watch() {
    std::array<pollfd, 3> events{{{events_.child_ended, POLLIN, 0},
                                  {launch_.is_in_background() ? -1 : channel, POLLIN, 0},
                                  {events_.huge_request, POLLIN, 0}}};
    poll(events.data(), events.size(), look_interval_ms);
    if (events[0].revents != 0) {
      signalfd_siginfo event{};
      if (read(events_.child_ended, &event, sizeof event) > 0) reap();
    }
    if (ended_) return;
    // The judge asks for a stop, or is gone.
    if (events[1].revents != 0) reply_.stop = Stop::asked;
    if (events[2].revents != 0) reply_.stop = Stop::huge_request;
    if (reply_.stop != Stop::none || !next_look_.passed()) return;
    // A look must not take the program's core while another is idle.
    launch_.pin->release();
    reply_.stop = passed_limit();
    next_look_ = Deadline(look_interval_ms / 1e3);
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
    const bool is_sandboxed = launch_.is_sandboxed();
    const ProcessTree tree(getpid(), is_sandboxed ? most_sandboxed_tasks : INT_MAX);
    note_memory(tree.memory_kib(memory_limit_kib(), is_sandboxed ? system_v_kib() : 0));
    if (reply_.usage.memory_kib > memory_limit_kib() / 2) {
      stack_kib_ = std::max(stack_kib_, tree.stack_kib());
    }
    if (reply_.usage.memory_kib > memory_limit_kib()) {
      stack_kib_ = std::max(stack_kib_, tree.deepest_thread_stack_kib());
      return overflowed_stack() ? Stop::stack : Stop::memory;
    }
    if (wrote_too_much(launch_)) return Stop::output;
    if (is_sandboxed && tree.tasks() > most_sandboxed_tasks) return Stop::processes;
    if (is_sandboxed && has_filled_a_folder(launch_.own_folder)) return Stop::disk;
    const double cpu_seconds = reply_.usage.cpu_ms / 1e3 + tree.cpu_seconds();
    if (cpu_seconds > limits.stop_cpu_seconds()) return Stop::cpu;
    if (!launch_.has_wall_limit) return Stop::none;
    // A long gap between two looks means that this process was kept waiting too.
    if (!tree.is_runnable()) blocked_seconds_ += std::min(next_look_.elapsed_seconds(), 0.1);
    return blocked_seconds_ + cpu_seconds > limits.wall_seconds() ? Stop::wall : Stop::none;
  }

  std::int64_t memory_limit_kib() const { return launch_.limits.memory_mib * 1024; }
  bool overflowed_stack() const {
    return reply_.usage.memory_kib > memory_limit_kib() && stack_kib_ > memory_limit_kib() / 2;
  }

  void end_descendants() {
    if (!ended_) kill(-program_, SIGKILL);
    kill_descendants([this](int options) { return reap(options); });
  }

  int ending_signal() const {
    return WIFSIGNALED(reply_.wait_status) ? WTERMSIG(reply_.wait_status) : 0;
  }

  Stop cause_of_end() const {
    if (ending_signal() == SIGXFSZ || wrote_too_much(launch_)) return Stop::output;
    if (launch_.is_sandboxed() && has_filled_a_folder(launch_.own_folder)) return Stop::disk;
    if (ending_signal() == SIGSEGV && has_huge_image(launch_.words[0])) return Stop::huge_request;
    return overflowed_stack() ? Stop::stack : Stop::none;
  }

  Launch launch_;
  Events events_;
  Deadline since_start_{0};
  Deadline next_look_{look_interval_ms / 1e3};
  double blocked_seconds_ = 0;
  std::int64_t stack_kib_ = 0;
  pid_t program_ = -1;
  bool ended_ = false;
  Reply reply_;
};

}  // namespace

// The child shares our memory until it execs, which is how its errno comes back.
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

// An inherited limit may cut the output short before ours does.
bool wrote_too_much(const Launch& launch) {
  const rlim_t cut_at = std::min<rlim_t>(launch.limits.output_bytes + 1, hard_limit(RLIMIT_FSIZE));
  return std::any_of(launch.streams.begin() + 1, launch.streams.end(), [&](int stream) {
    struct stat status {};
    return fstat(stream, &status) == 0 && static_cast<rlim_t>(status.st_size) >= cut_at;
  });
}

// Orphans become our children, even after setsid, so killing children reaches every one.
void kill_descendants(const std::function<bool(int options)>& reap) {
  // Only a sandbox has the supervisor as its process 1, and there this means all others in it.
  if (getpid() == 1) kill(-1, SIGKILL);
  for (bool remain = reap(WNOHANG); remain;) {
    const std::vector<pid_t> children = children_of(getpid());
    for (const pid_t child : children) kill(child, SIGKILL);
    remain = reap(children.empty() ? WNOHANG : 0);
  }
}

Reply supervise(Launch launch, Events events) {
  return Run(std::move(launch), events).finish();
}

}  // namespace judge::supervisor
