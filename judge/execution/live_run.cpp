#include "execution/live_run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <array>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "platform/interrupt.hpp"

namespace judge {

Execution run_live(Runner& runner, Job job) {
  const auto own = [](int number) {
    return opened(fcntl(number, F_DUPFD_CLOEXEC, 3), "pass on a standard stream");
  };
  const Descriptor input = own(STDIN_FILENO);
  const Descriptor output = own(STDOUT_FILENO);
  const Descriptor errors = own(STDERR_FILENO);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("create a pipe");
  const Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  fcntl(reader.number(), F_SETFL, O_NONBLOCK);

  job.streams = {job.streams.input != nullptr ? job.streams.input : &input, &output, &writer};
  job.has_wall_limit = false;
  // The limit is on a file's size, and the user may be appending to one.
  if (struct stat status{}; fstat(STDOUT_FILENO, &status) == 0) {
    job.limits.output_bytes += status.st_size;
  }
  runner.start(job);

  const Capture said;
  const auto pass_on = [&] {
    std::array<char, 65536> chunk;
    const ssize_t count = read(reader.number(), chunk.data(), chunk.size());
    if (count <= 0) return false;
    const std::string_view bytes(chunk.data(), count);
    write_all(errors, bytes);
    if (said.size() < max_text_bytes) said.append(bytes);
    return true;
  };
  const InterruptibleWait wait;
  for (std::array<pollfd, 2> events{
           {{runner.ended().number(), POLLIN, 0}, {reader.number(), POLLIN, 0}}};
       events[0].revents == 0; pass_on()) {
    wait.poll(events);
  }
  for (bool has_more = true; has_more;) has_more = pass_on();
  Execution execution = runner.finish();
  execution.errors = said.abridged();
  return execution;
}

}  // namespace judge
