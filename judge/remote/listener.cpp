#include "remote/listener.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "remote/companion.hpp"

namespace judge {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_body = 16 << 20;

struct Refusal {
  int status;
  std::string reason;
};

// A browser names the page or the extension behind each POST, and no page can change that. The
// host is checked because a page can make its own name point here.
std::optional<Refusal> check_sender(const httplib::Request& request) {
  const std::string origin = request.get_header_value("Origin");
  if (request.has_header("Origin") &&
      !origin.substr(0, origin.find("://")).ends_with("-extension")) {
    return Refusal{403, "it comes from a web page: " + origin.substr(0, 100)};
  }
  const std::string address = request.get_header_value("Host");
  const std::string host = lowercase(address.substr(0, address.rfind(':')));
  if (host != "localhost" && host != loopback) return Refusal{403, "it is meant for another host"};
  if (request.method != "POST") return Refusal{405, "only POST brings a problem"};
  if (!lowercase(request.get_header_value("Content-Type")).starts_with("application/json")) {
    return Refusal{415, "it is not sent as application/json"};
  }
  if (request.get_header_value<std::uint64_t>("Content-Length") > largest_body) {
    return Refusal{413, "it is larger than 16 MiB"};
  }
  return std::nullopt;
}

class RequestHandler {
 public:
  explicit RequestHandler(Listener::Handlers handlers) : handlers_(std::move(handlers)) {}

  void refuse(const Refusal& refusal, httplib::Response& response) {
    response.status = refusal.status;
    response.set_content(refusal.reason + '\n', "text/plain");
    const std::scoped_lock lock(mutex_);
    handlers_.on_refusal(refusal.reason);
  }

  // Counted as it arrives, since a chunked or compressed body states no true length.
  std::optional<Refusal> receive(const httplib::ContentReader& read) {
    std::string body;
    if (!read([&](const char* data, std::size_t size) {
          return body.append(data, size).size() <= largest_body;
        })) {
      return body.size() > largest_body ? Refusal{413, "it is larger than 16 MiB"}
                                        : Refusal{400, "it is cut short"};
    }
    int status_on_error = 400;
    try {
      const ImportedProblem problem = parse_companion_message(body);
      status_on_error = 500;
      const std::scoped_lock lock(mutex_);
      handlers_.on_problem(problem);
    } catch (const std::exception& error) {
      return Refusal{status_on_error, error.what()};
    }
    return std::nullopt;
  }

 private:
  Listener::Handlers handlers_;
  std::mutex mutex_;
};

}  // namespace

Listener::Listener(int port, const Handlers& handlers)
    : server_(std::make_unique<httplib::Server>()), port_(port) {
  using Handled = httplib::Server::HandlerResponse;
  const auto handler = std::make_shared<RequestHandler>(handlers);
  server_->set_pre_routing_handler(
      [=](const httplib::Request& request, httplib::Response& response) {
        const std::optional<Refusal> refusal = check_sender(request);
        if (refusal) handler->refuse(*refusal, response);
        return refusal ? Handled::Handled : Handled::Unhandled;
      });
  server_->Post("/", [=](const httplib::Request&, httplib::Response& response,
                         const httplib::ContentReader& read) {
    if (const std::optional<Refusal> refusal = handler->receive(read)) {
      handler->refuse(*refusal, response);
    }
  });
  // One request a connection, so that the unread body of a refused one is never taken for another.
  server_->set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_read_timeout(1);
  // The default would share a port that is taken, and each listener would get half the problems.
  server_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  if (port == 0) port_ = server_->bind_to_any_port(loopback);
  if (port == 0 ? port_ < 0 : !server_->bind_to_port(loopback, port)) {
    throw Error(fmt::format(
        "cannot listen on port {}: it is taken or forbidden; choose another with --port, "
        "and add that to the extension's custom ports",
        port));
  }
  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) std::this_thread::yield();
}

Listener::~Listener() {
  server_->stop();
  thread_.join();
}

}  // namespace judge
