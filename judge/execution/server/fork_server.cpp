// The fork server of C and C++. This is linked into each program, and runs before every
// constructor. Unless a supervisor asks it to serve, it returns at once.
//
// A contest program may well have a variable called `read` or `fork`, so this uses no such name.

#include <cxxabi.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "execution/supervisor/fork_protocol.hpp"
#include "execution/supervisor/packets.hpp"

// These are null unless the program has them: the mark of a dynamic link, and the constructor and
// destructor of libstdc++'s std::ios_base::Init.
[[gnu::weak]] extern const char dynamic_section asm("_DYNAMIC");
[[gnu::weak]] void open_streams(void* object) asm("_ZNSt8ios_base4InitC1Ev");
[[gnu::weak]] void flush_streams(void* object) asm("_ZNSt8ios_base4InitD1Ev");

namespace judge::fork_protocol {
namespace {

void send_report(const Report& report) {
  syscall(SYS_write, channel, &report, sizeof report);
}

Report wait_for(pid_t child) {
  int status = 0;
  rusage usage{};
  if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) _exit(1);
  const auto microseconds = [](timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
  return {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss};
}

// The lists keep their lengths, so the C library and main need not know that they have changed.
void take_words(char* next, const char* end, char** arguments, char** variables) {
  const auto take = [&] {
    char* word = next;
    next += std::strlen(word) + 1;
    return word;
  };
  if (syscall(SYS_chdir, take()) != 0) syscall(SYS_kill, syscall(SYS_getpid), SIGKILL);
  while (*++arguments != nullptr) *arguments = take();
  while (next < end) *variables++ = take();
}

// It returns only in a child, which then goes on to be the program.
void serve(char** arguments, char** variables) {
  // Not on the stack, where a variable that the program forgot to set would find it.
  auto* request = static_cast<char*>(sbrk(max_request));
  send_report({});
  while (true) {
    supervisor::Envelope envelope({request, max_request});
    const long size = syscall(SYS_recvmsg, channel, envelope.message(), 0);
    if (size <= 0) _exit(0);
    const supervisor::StreamNumbers streams = envelope.streams();
    const pid_t child = _Fork();
    for (int number = 0; number < 3; ++number) {
      if (child == 0) syscall(SYS_dup3, streams[number], number, 0);
      syscall(SYS_close, streams[number]);
    }
    if (child == 0) {
      syscall(SYS_close, channel);
      syscall(SYS_setpgid, 0, 0);
      syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
      return take_words(request, request + size, arguments, variables);
    }
    send_report(wait_for(child));
  }
}

// Setting up std::cin takes a sixth of a short run. A shared library is not ready for it yet.
void open_streams_early() {
  if (&dynamic_section != nullptr || open_streams == nullptr || flush_streams == nullptr) return;
  open_streams(nullptr);
  abi::__cxa_atexit(flush_streams, nullptr, nullptr);
}

void serve_if_asked(int /*count*/, char** arguments, char** variables) {
  char** end = variables;
  while (*end != nullptr) ++end;
  if (end == variables || end[-1] != mark) return;
  end[-1] = nullptr;
  open_streams_early();
  serve(arguments, variables);
}

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): it points to a function.
[[gnu::used, gnu::section(".preinit_array")]] constexpr auto* before_constructors = serve_if_asked;

}  // namespace
}  // namespace judge::fork_protocol
