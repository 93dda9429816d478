#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/file_text.hpp"
#include "execution/runner.hpp"
#include "platform/interrupt.hpp"

namespace judge {
namespace {

Descriptor own_stream(int number) {
  return opened(fcntl(number, F_DUPFD_CLOEXEC, 3), "pass on a standard stream");
}

// A pipe from the program to a stream of the judge's.
struct Outlet {
  explicit Outlet(int number) : stream(own_stream(number)) {
    fcntl(pipe.read_end.number(), F_SETFL, O_NONBLOCK);
  }

  // Says whether there was anything.
  bool pass_on(const Capture* copy = nullptr) const {
    std::array<char, 65536> chunk;
    const ssize_t count = read(pipe.read_end.number(), chunk.data(), chunk.size());
    if (count <= 0) return false;
    const std::string_view bytes(chunk.data(), count);
    write_all(stream, bytes);
    if (copy != nullptr && copy->size() < max_text_bytes) copy->append(bytes);
    return true;
  }

  Descriptor stream;
  Pipe pipe;
};

// A pipe from the judge's standard input to the program.
struct Inlet {
  Inlet() { fcntl(pipe.write_end.number(), F_SETFL, O_NONBLOCK); }

  pollfd event() const {
    if (!waiting.empty()) return {pipe.write_end.number(), POLLOUT, 0};
    return {pipe.write_end.is_open() ? STDIN_FILENO : -1, POLLIN, 0};
  }

  // A write of up to a page is whole or nothing.
  void pass_on() {
    if (waiting.empty()) {
      std::array<char, 4096> chunk;
      const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
      if (count <= 0) return pipe.write_end.close();
      waiting.assign(chunk.data(), count);
    }
    if (write(pipe.write_end.number(), waiting.data(), waiting.size()) > 0) waiting.clear();
  }

  Pipe pipe;
  std::string waiting;
};

}  // namespace

Execution run_live(Runner& runner, Job job) {
  const Descriptor own_input = own_stream(STDIN_FILENO);
  const Outlet output(STDOUT_FILENO);
  const Outlet errors(STDERR_FILENO);
  Inlet input;
  // A program in a sandbox must not get hold of the terminal, or of a file of the user's.
  const bool relays = job.command.sandbox != nullptr;
  if (!relays || job.streams.input != nullptr) input.pipe.write_end.close();
  if (job.streams.input == nullptr) job.streams.input = relays ? &input.pipe.read_end : &own_input;
  job.streams.output = relays ? &output.pipe.write_end : &output.stream;
  job.streams.errors = &errors.pipe.write_end;
  job.has_wall_limit = false;
  // The limit is on a file's size, and the user may be appending to one.
  if (struct stat status{}; fstat(STDOUT_FILENO, &status) == 0) {
    job.limits.output_bytes += status.st_size;
  }
  runner.start(job);

  const Capture said;
  const InterruptibleWait wait;
  for (bool has_ended = false; !has_ended;) {
    std::array<pollfd, 4> events{{{runner.ended().number(), POLLIN, 0},
                                  input.event(),
                                  {output.pipe.read_end.number(), POLLIN, 0},
                                  {errors.pipe.read_end.number(), POLLIN, 0}}};
    wait.poll(events);
    has_ended = events[0].revents != 0;
    if (events[1].revents != 0) input.pass_on();
    for (bool has_more = true; has_more; has_more = has_more && has_ended) {
      has_more = output.pass_on();
      has_more = errors.pass_on(&said) || has_more;
    }
  }
  Execution execution = runner.finish();
  execution.errors = said.abridged();
  return execution;
}

}  // namespace judge
