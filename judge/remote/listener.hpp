#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "model/imported_problem.hpp"
#include "remote/server/server.hpp"

namespace judge {

// The bytes of the server's module.
std::string_view embedded_import_server();

struct ImportHandlers {
  std::function<void(const ImportedProblem&)> on_problem;
  std::function<void(const std::string&)> on_refusal;
};

// Serves the Competitive Companion extension. `module` is a file that holds those bytes.
std::unique_ptr<ImportServer> listen_for_imports(const std::string& module, int port,
                                                 const ImportHandlers& handlers);

}  // namespace judge
