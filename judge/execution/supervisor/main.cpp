// The supervisor: a tiny program that runs one command after another for a Runner.
//
//   judge --socket--> supervisor --vfork--> program --> its descendants
//   judge --socket--> supervisor --socket--> fork server --fork--> program, in a search
//
// It is a process of its own for three reasons. A child's peak memory starts from its parent's,
// so the parent must be small. Orphans go to the nearest subreaper, so parallel runs need one
// each. And when the judge dies, even of SIGKILL, it sees the socket close and cleans up.
// It measures and never judges. Its one argument, unless empty, is a folder to remove at its end.
// Called as `--sandboxed FOLDER`, it is process 1 of a sandbox, and the job may write that folder.
// Called as `--errors-to FILE COMMAND...`, it only turns into that command.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "execution/supervisor/fork_server.hpp"
#include "execution/supervisor/supervisor.hpp"
#include "platform/remove_tree.hpp"

namespace judge::supervisor {
namespace {

Events prepare_process() {
  prctl(PR_SET_NAME, "judge-run");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);

  // Only the socket ends a supervisor, so that `pkill judge` cannot stop it from cleaning up.
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  return {signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), trap_huge_requests()};
}

// Before Linux 5.14 the limit on processes counts all of the user's, and not just the sandbox's.
bool counts_tasks_by_namespace() {
  utsname system{};
  uname(&system);
  char* rest = nullptr;
  const long major = std::strtol(system.release, &rest, 10);
  return std::pair(major, std::strtol(rest + 1, nullptr, 10)) >= std::pair(5L, 14L);
}

void prepare_sandbox() {
  // The program has the same user, and must not trace this process or take its descriptors.
  prctl(PR_SET_DUMPABLE, 0);
  close(own_image);
  fcntl(outer_folder, F_SETFD, FD_CLOEXEC);
  // A message queue would outlast the run, unseen.
  const rlimit none{0, 0};
  setrlimit(RLIMIT_MSGQUEUE, &none);
  // A little over the bound, so that a look can see that being passed.
  const rlimit tasks{most_sandboxed_tasks + 64, most_sandboxed_tasks + 64};
  if (counts_tasks_by_namespace()) setrlimit(RLIMIT_NPROC, &tasks);
}

// The mode of the folder is set outside the looks for traces, since that is a change too.
Reply run_in_folder(const Launch& launch, Events events, ForkServer& server) {
  const auto look = [&] {
    return launch.is_sandboxed() ? traces(launch.own_folder) : std::vector<std::int64_t>();
  };
  if (!launch.limits.may_create_files) chmod(launch.folder, S_IRUSR | S_IXUSR);
  const std::vector<std::int64_t> before = look();
  Reply reply = launch.server_words > 0 ? server.run(launch) : supervise(launch, events);
  reply.left_no_trace = look() == before;
  if (!launch.limits.may_create_files) chmod(launch.folder, S_IRWXU);
  return reply;
}

Reply run_with_copies(const Launch& launch, Events events, ForkServer& server) {
  if (!copy_in(launch.own_folder)) return {.start_error = errno == 0 ? EIO : errno};
  Reply reply = run_in_folder(launch, events, server);
  if (launch.returns_files && reply.stop == Stop::none && !copy_out(launch.own_folder)) {
    reply.stop = Stop::disk;
  }
  if (!launch.returns_files && !reply.left_no_trace) copy_out_names(launch.own_folder);
  return reply;
}

// The part of the buffer that was filled; empty when the judge has gone.
std::span<char> receive(std::span<char> buffer, StreamNumbers& streams) {
  Envelope envelope(buffer);
  const ssize_t size = recvmsg(channel, envelope.message(), MSG_CMSG_CLOEXEC);
  if (size <= 0) return {};
  streams = envelope.streams();
  return buffer.first(size);
}

// Programs differ in which of two variables of one name they take.
bool sets_same_name(std::span<char* const> variables, std::string_view variable) {
  const std::string_view name = variable.substr(0, variable.find('=') + 1);
  return std::ranges::any_of(variables, [&](const char* other) {
    return std::strncmp(other, name.data(), name.size()) == 0;
  });
}

void unpack(std::span<char> strings, Launch& launch) {
  std::vector<char*> all;
  for (std::size_t at = 0; at < strings.size(); at += std::strlen(&strings[at]) + 1) {
    all.push_back(&strings[at]);
  }
  const std::span<char*> words = std::span(all).subspan(2, launch.word_count);
  const std::span<char*> variables = std::span(all).subspan(2 + launch.word_count);
  const std::span<char*> overrides = variables.first(launch.override_count);
  launch.folder = all[0];
  launch.destination = all[1];
  launch.words.assign(words.begin(), words.end());
  launch.words.push_back(nullptr);
  launch.environment.assign(overrides.begin(), overrides.end());
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!sets_same_name(overrides, *variable)) launch.environment.push_back(*variable);
  }
  for (char* variable : variables.subspan(overrides.size())) {
    if (!sets_same_name(launch.environment, variable)) launch.environment.push_back(variable);
  }
  launch.environment.push_back(nullptr);
}

void serve(Events events, const char* own_folder = nullptr) {
  std::array<char, max_packet> buffer;
  CorePin pin;
  ForkServer server(events);
  while (true) {
    server.wait_for_judge();
    StreamNumbers streams{};
    const std::span<char> packet = receive(buffer, streams);
    if (packet.empty()) return;
    Request request;
    std::memcpy(&request, packet.data(), sizeof request);
    // Other kinds were meant for a run that has ended in the meantime.
    if (request.kind != Request::Kind::start) continue;
    pin.move_to(request.core);
    Launch launch{request, streams, &pin, own_folder};
    unpack(packet.subspan(sizeof request), launch);
    // In a sandbox, only a job without files is forked.
    const Reply reply = launch.is_sandboxed() && launch.server_words == 0
                            ? run_with_copies(launch, events, server)
                            : run_in_folder(launch, events, server);
    if (launch.is_in_background() &&
        (reply.wait_status != 0 || std::rename(launch.folder, launch.destination) != 0)) {
      remove_tree(launch.folder);
    }
    send(channel, &reply, sizeof reply, MSG_NOSIGNAL);
  }
}

}  // namespace
}  // namespace judge::supervisor

int main(int argc, char** argv) {
  if (argc > 3 && std::string_view(argv[1]) == "--errors-to") {
    dup2(open(argv[2], O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    execv(argv[3], argv + 3);
    return 127;
  }
  if (argc == 3 && std::string_view(argv[1]) == "--sandboxed") {
    judge::supervisor::prepare_sandbox();
    judge::supervisor::serve(judge::supervisor::prepare_process(), argv[2]);
    return 0;
  }
  if (argc != 2) return 2;
  judge::supervisor::serve(judge::supervisor::prepare_process());
  if (*argv[1] != '\0') judge::remove_tree(argv[1]);
}
