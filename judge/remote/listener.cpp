#include "remote/listener.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/shared_library.hpp"
#include "remote/companion.hpp"

namespace judge {

std::unique_ptr<ImportServer> listen_for_imports(const std::string& module, int port,
                                                 const ImportHandlers& handlers) {
  const auto take = [on_problem =
                         handlers.on_problem](const std::string& body) -> std::optional<Refusal> {
    int status_on_error = 400;
    try {
      const ImportedProblem problem = parse_companion_message(body);
      status_on_error = 500;
      on_problem(problem);
    } catch (const std::exception& error) {
      return Refusal{status_on_error, error.what()};
    }
    return std::nullopt;
  };
  const decltype(&start_import_server) start =
      LazySymbol(module.c_str(), "start_import_server", "listening");
  std::unique_ptr<ImportServer> server(start(port, {take, handlers.on_refusal}));
  if (server) return server;
  throw Error(
      fmt::format("cannot listen on port {}: it is taken or forbidden; choose another with --port, "
                  "and add that to the extension's custom ports",
                  port));
}

}  // namespace judge
