// Everything passes through the judge, which keeps a transcript:
//
//   solution --pipe--> judge --pipe--> interactor --pipe--> judge --pipe--> solution
//
// To the two programs this is a plain pair of pipes: a writer waits when its reader is behind, and
// a reader sees the end of its input when the writer closes it. Only SIGPIPE is left out, so that
// it cannot hide why a run ended.

#include "execution/runner.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "base/deadline.hpp"
#include "base/units.hpp"
#include "platform/interrupt.hpp"

namespace judge {
namespace {

// The end of what two programs said to each other, with a mark before each line.
class Transcript {
 public:
  void add(char speaker, std::string_view bytes) {
    constexpr std::size_t kept = 2048;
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
  std::string text_;
  char speaker_ = 0;
};

constexpr int page_bytes = 4096;
constexpr int tick_ms = 20;
// A longer wait for a tick means that the judge itself stood still, as after Ctrl-Z.
constexpr double longest_tick_seconds = 0.1;
// An exit closes the output too, so the other side learns of a closed output only after this time,
// in which the exit can be seen. Otherwise its reaction could seem to come first.
constexpr double closing_delay_seconds = 0.05;
constexpr double interactor_grace_seconds = 1;  // After the solution has failed.

// One program, and the way from its output to the other's input.
struct Side {
  Side(Participant who, char transcript_mark) : participant(std::move(who)), mark(transcript_mark) {
    // The first pipe is as small as can be, so that the two together hold about as much as one.
    fcntl(from.read_end.number(), F_SETPIPE_SZ, page_bytes);
    fcntl(from.read_end.number(), F_SETFL, O_NONBLOCK);
    fcntl(onward.write_end.number(), F_SETFL, O_NONBLOCK);
  }

  void start(const Side& other) {
    participant.job.streams = {&other.onward.read_end, &from.write_end};
    participant.job.has_wall_limit = false;
    participant.runner.start(participant.job);
    from.write_end.close();
  }

  // Says whether there was anything to read.
  bool listen(Transcript& transcript) {
    std::array<char, page_bytes> chunk;
    const ssize_t count = read(from.read_end.number(), chunk.data(), chunk.size());
    if (count == 0 && !closed) closed.emplace(closing_delay_seconds);
    if (count <= 0) return false;
    written += count;
    if (written > participant.job.limits.output_bytes) stop(Stop::output);
    waiting.assign(chunk.data(), count);
    transcript.add(mark, waiting);
    return true;
  }

  // A write of up to a page is whole or nothing.
  void pass_on(const Side& other) {
    if (!waiting.empty() && !other.result &&
        write(onward.write_end.number(), waiting.data(), waiting.size()) < 0) {
      return;
    }
    waiting.clear();
    if (closed && (result || closed->passed())) onward.write_end.close();
  }

  void stop(Stop reason) {
    if (result || stopped_for != Stop::none) return;
    stopped_for = reason;
    participant.runner.stop();
  }

  void finish() {
    result = participant.runner.finish();
    if (result->stop == Stop::asked || stopped_for == Stop::output) result->stop = stopped_for;
  }

  bool is_runnable() const { return !result && participant.runner.processes().is_runnable(); }
  double wall_limit() const { return participant.job.limits.wall_seconds(); }

  pollfd end_event() const {
    return {result ? -1 : participant.runner.ended().number(), POLLIN, 0};
  }
  pollfd output_event() const {
    return {closed || !waiting.empty() ? -1 : from.read_end.number(), POLLIN, 0};
  }
  pollfd room_event() const {
    return {waiting.empty() ? -1 : onward.write_end.number(), POLLOUT, 0};
  }

  Participant participant;
  char mark;
  Pipe from;
  Pipe onward;
  std::string waiting;
  std::int64_t written = 0;
  std::optional<Deadline> closed;
  double idle_seconds = 0;  // In which it was its turn, and it did nothing.
  Stop stopped_for = Stop::none;
  std::optional<Execution> result;
};

class Relay {
 public:
  Relay(Participant solution, Participant interactor, const std::vector<int>& accepting_statuses)
      : solution_(std::move(solution), '>'),
        interactor_(std::move(interactor), '<'),
        accepting_statuses_(accepting_statuses) {}

  Interaction run() {
    interactor_.start(solution_);
    solution_.start(interactor_);
    while (!solution_.result || !interactor_.result) step();
    for (Side* side : {&solution_, &interactor_}) side->listen(transcript_);
    return {*solution_.result, *interactor_.result, interactor_ended_first_, stall_,
            transcript_.text()};
  }

 private:
  void step() {
    solution_.participant.runner.throw_if_out_of_time();
    std::array events{solution_.output_event(), interactor_.output_event(),
                      solution_.end_event(),    interactor_.end_event(),
                      solution_.room_event(),   interactor_.room_event()};
    const Deadline waited(0);
    const bool is_quiet = !wait_.poll(events, tick_ms);
    if (events[0].revents != 0) solution_.listen(transcript_);
    if (events[1].revents != 0) interactor_.listen(transcript_);
    if (events[3].revents != 0) finish_interactor();
    if (events[2].revents != 0) solution_.finish();
    solution_.pass_on(interactor_);
    interactor_.pass_on(solution_);
    keep_time(std::min(waited.elapsed_seconds(), longest_tick_seconds), is_quiet);
  }

  void finish_interactor() {
    interactor_.finish();
    // A solution that has closed its output, or is being stopped, has had its last word.
    interactor_ended_first_ = !solution_.result && solution_.stopped_for == Stop::none &&
                              solution_.onward.write_end.is_open();
    if (!interactor_ended_first_) return;
    const Execution& ending = *interactor_.result;
    if (!ending.exited() || !contains(accepting_statuses_, ending.exit_status)) {
      solution_.stop(Stop::asked);
    }
  }

  // Time in which either side computes is bounded by the CPU limits, and is not counted here.
  void keep_time(double seconds, bool is_quiet) {
    if (solution_.result && !solution_.result->succeeded()) {
      seconds_after_failure_ += seconds;
      if (seconds_after_failure_ > interactor_grace_seconds) interactor_.stop(Stop::asked);
    } else if (!is_quiet) {
      talking_seconds_ += seconds;
      if (talking_seconds_ > solution_.participant.job.limits.talking_seconds()) {
        time_out("still talking with the interactor after " +
                 duration_text(talking_seconds_ * 1000));
      }
    } else if (!solution_.is_runnable() && !interactor_.is_runnable()) {
      count_idle(seconds);
    }
  }

  void count_idle(double seconds) {
    if (solution_.result ||
        (!interactor_.result && interactor_.participant.runner.processes().sleeps_on_timer())) {
      if ((interactor_.idle_seconds += seconds) > interactor_.wall_limit()) {
        interactor_.stop(Stop::wall);
      }
    } else if ((solution_.idle_seconds += seconds) > solution_.wall_limit()) {
      time_out(
          "still asleep or blocked after " + duration_text(solution_.idle_seconds * 1000) +
          (interactor_.waiting.empty() ? "; is its output flushed?" : "; does it read its input?") +
          (interactor_.written == 0 ? " The interactor has sent nothing either." : ""));
    }
  }

  void time_out(const std::string& reason) {
    if (stall_.empty()) stall_ = reason;
    solution_.stop(Stop::wall);
  }

  Side solution_;
  Side interactor_;
  const std::vector<int>& accepting_statuses_;
  InterruptibleWait wait_;
  Transcript transcript_;
  bool interactor_ended_first_ = false;
  std::string stall_;
  double talking_seconds_ = 0;
  double seconds_after_failure_ = 0;
};

}  // namespace

Interaction run_interaction(Participant solution, Participant interactor,
                            const std::vector<int>& accepting_statuses) {
  return Relay(std::move(solution), std::move(interactor), accepting_statuses).run();
}

}  // namespace judge
