#include "remote/server/server.hpp"

#include <httplib.h>

#include <memory>
#include <mutex>
#include <thread>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t largest_body = 16 << 20;

std::string lowercase_header(const httplib::Request& request, const char* name) {
  std::string value = request.get_header_value(name);
  std::ranges::transform(value, value.begin(), to_lower);
  return value;
}

// A browser names the page or the extension behind each POST, and no page can change that. The
// host is checked because a page can make its own name point here.
std::optional<Refusal> check_sender(const httplib::Request& request) {
  const std::string origin = request.get_header_value("Origin");
  if (request.has_header("Origin") &&
      !origin.substr(0, origin.find("://")).ends_with("-extension")) {
    return Refusal{403, "it comes from a web page: " + origin.substr(0, 100)};
  }
  const std::string address = lowercase_header(request, "Host");
  const std::string host = address.substr(0, address.rfind(':'));
  if (host != "localhost" && host != loopback) return Refusal{403, "it is meant for another host"};
  if (request.method != "POST") return Refusal{405, "only POST brings a problem"};
  if (!lowercase_header(request, "Content-Type").starts_with("application/json")) {
    return Refusal{415, "it is not sent as application/json"};
  }
  if (parse_number<std::uint64_t>(request.get_header_value("Content-Length")) > largest_body) {
    return Refusal{413, "it is larger than 16 MiB"};
  }
  return std::nullopt;
}

class HttpImportServer : public ImportServer {
 public:
  explicit HttpImportServer(Handlers handlers) : handlers_(std::move(handlers)) {
    using Handled = httplib::Server::HandlerResponse;
    server_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          return refuses(check_sender(request), response) ? Handled::Handled : Handled::Unhandled;
        });
    server_.Post("/",
                 [this](const httplib::Request&, httplib::Response& response,
                        const httplib::ContentReader& read) { refuses(receive(read), response); });
    // One request a connection, so that the unread body of a refused one is never taken for
    // another.
    server_.set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_read_timeout(1);
    // The default would share a port that is taken, and each listener would get half the problems.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
  }
  ~HttpImportServer() override { server_.stop(); }

  bool listen(int port) {
    port_ = port == 0 ? server_.bind_to_any_port(loopback) : port;
    if (port == 0 ? port_ < 0 : !server_.bind_to_port(loopback, port)) return false;
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
    return true;
  }

  int port() const override { return port_; }

 private:
  bool refuses(const std::optional<Refusal>& refusal, httplib::Response& response) {
    if (!refusal) return false;
    response.status = refusal->status;
    response.set_content(refusal->reason + '\n', "text/plain");
    const std::scoped_lock lock(mutex_);
    handlers_.on_refusal(refusal->reason);
    return true;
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
    const std::scoped_lock lock(mutex_);
    return handlers_.on_body(body);
  }

  Handlers handlers_;
  std::mutex mutex_;
  httplib::Server server_;
  int port_ = 0;
  std::jthread thread_;
};

}  // namespace

ImportServer* start_import_server(int port, const ImportServer::Handlers& handlers) {
  auto server = std::make_unique<HttpImportServer>(handlers);
  return server->listen(port) ? server.release() : nullptr;
}

}  // namespace judge
