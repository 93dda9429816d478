// Everything passes through the judge:
//
//   solution --pipe--> judge --pipe--> interactor --pipe--> judge --pipe--> solution
//
// The judge always reads, so two programs that both write cannot block each other. It holds every
// pipe open until that pipe's writer has been reaped, so neither side sees the end of its input,
// or a SIGPIPE, before the order of their exits is known.

#include "execution/interaction.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "base/error.hpp"

namespace judge {
namespace {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;

  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("create a pipe");
    read_end = Descriptor(ends[0]);
    write_end = Descriptor(ends[1]);
  }
};

class Transcript {
 public:
  void add(char speaker, std::string_view bytes) {
    for (const char c : bytes.substr(bytes.size() - std::min(bytes.size(), kept))) {
      const bool at_line_start = text_.empty() || text_.back() == '\n';
      if (!at_line_start && speaker != speaker_) text_ += '\n';
      if (at_line_start || speaker != speaker_) text_ += {speaker, ' '};
      speaker_ = speaker;
      text_ += c;
    }
    if (text_.size() > 4 * kept) text_.erase(0, text_.size() - 2 * kept);
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr std::size_t kept = 2048;

  std::string text_;
  char speaker_ = 0;
};

// One program, and the way from its output to the other's input.
struct Side {
  Side(Participant who, char transcript_mark) : participant(std::move(who)), mark(transcript_mark) {
    fcntl(from.read_end.number(), F_SETFL, O_NONBLOCK);
    fcntl(onward.write_end.number(), F_SETFL, O_NONBLOCK);
  }

  void start(const Side& other) {
    participant.job.streams.input = &other.onward.read_end;
    participant.job.streams.output = &from.write_end;
    participant.runner.start(participant.job);
  }

  bool listen(Transcript& transcript) {
    std::array<char, 65536> chunk;
    const ssize_t count = read(from.read_end.number(), chunk.data(), chunk.size());
    if (count <= 0) return false;
    const bool had_overflowed = overflowed();
    written += count;
    if (overflowed() && !had_overflowed) participant.runner.stop();
    if (overflowed()) return true;
    waiting.append(chunk.data(), count);
    transcript.add(mark, {chunk.data(), static_cast<std::size_t>(count)});
    return true;
  }

  void pass_on() {
    if (passed < waiting.size()) {
      const ssize_t count =
          write(onward.write_end.number(), waiting.data() + passed, waiting.size() - passed);
      passed += std::max<ssize_t>(count, 0);
    }
    if (passed < waiting.size()) return;
    waiting.clear();
    passed = 0;
    if (result) onward.write_end.close();
  }

  void finish(Transcript& transcript) {
    result = participant.runner.finish();
    while (listen(transcript)) {
    }
    if (overflowed()) result->stop = Stop::output;
  }

  bool overflowed() const { return written > participant.job.limits.output_bytes; }
  pollfd end_event() const {
    return {result ? -1 : participant.runner.ended().number(), POLLIN, 0};
  }
  pollfd output_event() const { return {from.read_end.number(), POLLIN, 0}; }
  pollfd room_event() const {
    return {waiting.empty() ? -1 : onward.write_end.number(), POLLOUT, 0};
  }

  Participant participant;
  char mark;
  Pipe from;
  Pipe onward;
  std::string waiting;
  std::size_t passed = 0;
  std::int64_t written = 0;
  std::optional<Execution> result;
};

// Passing a message on takes time that is neither program's fault, so it is given back.
constexpr int messages_per_allowance = 100;
constexpr double allowance_seconds = 0.05;

}  // namespace

Interaction run_interaction(Participant solution, Participant interactor, int accepting_status) {
  Side ours(solution, '>');
  Side theirs(interactor, '<');
  theirs.start(ours);
  // The interactor waits for the solution, and so must outlast it.
  interactor.runner.extend_wall_limit(solution.job.limits.wall_seconds());
  ours.start(theirs);

  const InterruptibleWait wait;
  Transcript transcript;
  bool interactor_ended_first = false;
  for (int messages = 0; !ours.result || !theirs.result;) {
    std::array events{ours.output_event(), theirs.output_event(), ours.end_event(),
                      theirs.end_event(),  ours.room_event(),     theirs.room_event()};
    wait.poll(events);
    if (events[0].revents != 0) ours.listen(transcript);
    if (events[1].revents != 0 && theirs.listen(transcript) &&
        ++messages % messages_per_allowance == 0) {
      solution.runner.extend_wall_limit(allowance_seconds);
      interactor.runner.extend_wall_limit(allowance_seconds);
    }
    if (events[3].revents != 0) {
      theirs.finish(transcript);
      interactor_ended_first = !ours.result;
      const bool accepted =
          theirs.result->exited() && theirs.result->exit_status == accepting_status;
      if (interactor_ended_first && !accepted) solution.runner.stop();
    }
    if (events[2].revents != 0) ours.finish(transcript);
    ours.pass_on();
    theirs.pass_on();
  }
  return {*ours.result, *theirs.result, interactor_ended_first, transcript.text()};
}

}  // namespace judge
