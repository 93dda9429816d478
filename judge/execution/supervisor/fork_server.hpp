#pragma once

#include <optional>

#include "base/deadline.hpp"
#include "execution/supervisor/fork_protocol.hpp"
#include "execution/supervisor/supervisor.hpp"

namespace judge::supervisor {

// A supervisor's fork server, which it starts when it needs one.
//
// Only the plainest runs count: those that exit by themselves, soon, far from every limit, and
// leave no process behind. Any other is ended and handed back, to be made afresh. So a crash, a
// time-out or a lack of memory is always measured in the ordinary way.
class ForkServer {
 public:
  explicit ForkServer(Events events) : events_(events) {}
  ForkServer(const ForkServer&) = delete;
  ForkServer& operator=(const ForkServer&) = delete;
  ~ForkServer() { end(); }

  // It closes the streams. All launches must be of one program, with the same lengths of lists.
  Reply run(const Launch& launch);

  // Nothing watches the server between runs, so it is ended if the next one does not come soon.
  void wait_for_judge();

 private:
  bool start(Launch launch);
  bool send_request(const Launch& launch) const;
  std::optional<fork_protocol::Report> await_report(const Launch& launch, double seconds);
  bool is_only_child();
  void end();

  Events events_;
  int socket_ = -1;  // Open for as long as there is a server.
  int children_ = -1;
  Deadline renewal_{0};
  Deadline next_look_{0};
};

}  // namespace judge::supervisor
