#include "remote/listener.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

using nlohmann::json;

template <class Value>
Value field_or(const json& object, const char* key, Value fallback) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return fallback;
  try {
    return found->get<Value>();
  } catch (const json::type_error&) {
    throw Error("its '{}' is of the wrong type: {}", key, found->type_name());
  }
}

// Parsers give 0 or nothing for a limit that they cannot find, and sometimes mistake its unit.
std::optional<double> plausible_limit(const char* name, double value, const char* unit,
                                      double least, double most, Words& notes) {
  if (value >= least && value <= most) return value;
  if (value != 0) {
    notes.push_back(
        fmt::format("a {} limit of {:g} {} is not plausible, so it has the default; problem.yaml "
                    "can change that",
                    name, value, unit));
  }
  return std::nullopt;
}

std::string named_file(const json& message, const char* key, Words& notes) {
  const auto stream = message.find(key);
  if (stream == message.end() || field_or<std::string>(*stream, "type", "std").starts_with("std")) {
    return {};
  }
  auto name = field_or<std::string>(*stream, "fileName", "");
  if (is_case_name(name)) return name;
  notes.push_back(
      fmt::format("its {0} file has no plain, fixed name, so it is judged on standard {0}", key));
  return {};
}

// Reads what the Competitive Companion extension sends. A malformed message is an Error.
ImportedProblem parse_companion_message(const std::string& body) {
  const json message = json::parse(body, nullptr, false);
  if (!message.is_object()) throw Error("it is no JSON object");
  if (!message.contains("name") || !message.contains("tests") || !message["tests"].is_array()) {
    throw Error("it needs a 'name' and a list of 'tests'");
  }
  ImportedProblem problem{.title = std::string(trim(field_or<std::string>(message, "name", ""))),
                          .group = field_or<std::string>(message, "group", ""),
                          .url = std::string(trim(field_or<std::string>(message, "url", ""))),
                          .interactive = field_or(message, "interactive", false)};
  problem.input_file = named_file(message, "input", problem.notes);
  problem.output_file = named_file(message, "output", problem.notes);
  const double seconds = field_or(message, "timeLimit", 0.0) * 0.001;
  problem.cpu_seconds = plausible_limit("time", seconds, "s", 0.02, 900, problem.notes);
  const double memory = field_or(message, "memoryLimit", 0.0);
  problem.memory_mib = plausible_limit("memory", memory, "MiB", 4, 32768, problem.notes);
  constexpr std::size_t most_samples = 200;
  if (message["tests"].size() > most_samples) throw Error("it has more than 200 tests");
  for (const json& test : message["tests"]) {
    if (!test.contains("input")) throw Error("one of its tests has no 'input'");
    problem.samples.push_back(
        {field_or<std::string>(test, "input", ""), field_or<std::string>(test, "output", "")});
  }
  return problem;
}

}  // namespace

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
      "cannot listen on port {}: it is taken or forbidden; choose another with --port, "
      "and add that to the extension's custom ports",
      port);
}

}  // namespace judge
