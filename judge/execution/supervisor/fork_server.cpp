#include "execution/supervisor/fork_server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "execution/process_tree.hpp"

namespace judge::supervisor {
namespace {

constexpr double longest_start_seconds = 2;
constexpr int longest_idle_ms = 100;

// Forks share their addresses and Python's hash seed, so a bug that depends on those needs new
// servers to show. Each lives this many times as long as it took to start.
constexpr double lifetime_in_starts = 100;

std::int64_t half_of_memory_kib(const Limits& limits) {
  return limits.memory_mib * 1024 / 2;
}

bool takes_too_much(const Launch& launch) {
  const ProcessTree tree(getpid(), most_sandboxed_tasks);
  const std::int64_t most_kib = half_of_memory_kib(launch.limits);
  return tree.tasks() > most_sandboxed_tasks ||
         tree.memory_kib(most_kib, launch.is_sandboxed() ? system_v_kib() : 0) > most_kib;
}

// A fork is spared the program's start, which could take a fresh run past a limit.
bool is_plain(const Reply& reply, const Launch& launch) {
  return WIFEXITED(reply.wait_status) && !wrote_too_much(launch) &&
         reply.usage.cpu_ms < launch.limits.cpu_seconds * 1000 / 2 &&
         reply.usage.memory_kib < half_of_memory_kib(launch.limits);
}

}  // namespace

Reply ForkServer::run(const Launch& launch) {
  if (renewal_.passed()) end();
  const bool is_asked = (socket_ >= 0 || start(launch)) && send_request(launch);
  const Deadline clock(0);
  const auto report = is_asked ? await_report(launch, longest_fork_seconds) : std::nullopt;
  Reply reply{.forked = Forked::lost};
  if (report && is_only_child()) {
    reply.usage = {static_cast<double>(report->cpu_microseconds) / 1000,
                   clock.elapsed_seconds() * 1000, report->memory_kib};
    reply.wait_status = static_cast<int>(report->wait_status);
    reply.forked = is_plain(reply, launch) ? Forked::counts : Forked::doubtful;
  } else {
    end();
  }
  for (const int stream : launch.streams) close(stream);
  return reply;
}

void ForkServer::wait_for_judge() {
  pollfd judge{channel, POLLIN, 0};
  if (socket_ >= 0 && poll(&judge, 1, longest_idle_ms) == 0) end();
}

bool ForkServer::start(Launch launch) {
  const Deadline clock(0);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
  socket_ = ends[0];
  launch.fork_channel = ends[1];
  launch.streams.fill(open("/dev/null", O_RDWR | O_CLOEXEC));
  std::string mark(fork_protocol::mark);
  launch.environment.insert(launch.environment.end() - 1, mark.data());
  int error = 0;
  spawn(launch, error);
  close(launch.streams[0]);
  close(ends[1]);
  next_look_ = Deadline(look_interval_ms / 1e3);
  if (error != 0 || !await_report(launch, longest_start_seconds)) return false;
  renewal_ = Deadline(lifetime_in_starts * clock.elapsed_seconds());
  return true;
}

bool ForkServer::send_request(const Launch& launch) const {
  std::string request;
  const auto add = [&](const char* word) { request.append(word).push_back('\0'); };
  add(launch.folder);
  for (std::size_t i = launch.server_words; launch.words[i] != nullptr; ++i) add(launch.words[i]);
  for (std::size_t i = 0; i < launch.override_count; ++i) add(launch.environment[i]);
  return request.size() <= fork_protocol::max_request &&
         Envelope(request).send(socket_, launch.streams);
}

std::optional<fork_protocol::Report> ForkServer::await_report(const Launch& launch,
                                                              double seconds) {
  for (const Deadline deadline(seconds); !deadline.passed();) {
    std::array<pollfd, 3> events{
        {{socket_, POLLIN, 0}, {channel, POLLIN, 0}, {events_.huge_request, POLLIN, 0}}};
    poll(events.data(), events.size(), look_interval_ms);
    if (events[1].revents != 0 || events[2].revents != 0) break;
    // The looks keep their pace across runs, since the server itself could grow.
    if (next_look_.passed()) {
      if (takes_too_much(launch)) break;
      next_look_ = Deadline(look_interval_ms / 1e3);
    }
    if (events[0].revents == 0) continue;
    fork_protocol::Report report;
    if (recv(socket_, &report, sizeof report, 0) != sizeof report) break;
    return report;
  }
  return std::nullopt;
}

// What a run leaves behind becomes a child of ours. The list stays open, since that is much
// quicker.
bool ForkServer::is_only_child() {
  if (children_ < 0) children_ = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
  std::array<char, 64> list{};
  return pread(children_, list.data(), list.size(), 0) > 0 && std::ranges::count(list, ' ') == 1;
}

void ForkServer::end() {
  if (socket_ < 0) return;
  close(std::exchange(socket_, -1));
  kill_descendants([](int options) {
    pid_t ended = waitpid(-1, nullptr, options);
    while (ended > 0) ended = waitpid(-1, nullptr, WNOHANG);
    return ended == 0;
  });
}

}  // namespace judge::supervisor
