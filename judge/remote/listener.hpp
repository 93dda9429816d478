#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "model/imported_problem.hpp"

namespace httplib {
class Server;
}

namespace judge {

// Serves the Competitive Companion extension on loopback, for as long as it exists.
class Listener {
 public:
  // These are called from other threads, but one at a time.
  struct Handlers {
    std::function<void(const ImportedProblem&)> on_problem;
    std::function<void(const std::string&)> on_refusal;
  };

  // Port 0 takes any that is free.
  Listener(int port, const Handlers& handlers);
  ~Listener();

  int port() const { return port_; }

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::thread thread_;
};

}  // namespace judge
