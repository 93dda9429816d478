#pragma once

#include <functional>
#include <optional>
#include <string>

namespace judge {

struct Refusal {
  int status;
  std::string reason;
};

// Takes the browser extension's requests on loopback, for as long as it exists. It is a module that
// only `judge listen` loads, because the HTTP library's start-up takes longer than judging a case.
class ImportServer {
 public:
  // These are called from other threads, but one at a time.
  struct Handlers {
    std::function<std::optional<Refusal>(const std::string&)> on_body;
    std::function<void(const std::string&)> on_refusal;
  };

  virtual ~ImportServer() = default;
  virtual int port() const = 0;
};

// The caller owns it. Null if the port cannot be had; port 0 takes any that is free.
extern "C" ImportServer* start_import_server(int port, const ImportServer::Handlers& handlers);

}  // namespace judge
