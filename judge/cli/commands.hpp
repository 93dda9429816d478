#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

#include "cli/console.hpp"

namespace judge {

enum class Exit { ok = 0, solution_failed = 1, judge_failed = 2, interrupted = 130 };

struct Subcommand {
  CLI::App* parser;
  std::function<Exit(Console&)> run;
};

// A command is a class that declares its options in its constructor, and has `run`.
template <class Implementation>
Subcommand subcommand(CLI::App& app, const char* name, const char* summary, const char* examples) {
  CLI::App* parser = app.add_subcommand(name, summary);
  parser->footer(std::string("Examples:\n") + examples);
  const auto command = std::make_shared<Implementation>(*parser);
  return {parser, [command](Console& console) { return command->run(console); }};
}

Subcommand add_test_command(CLI::App& app);
Subcommand add_gen_command(CLI::App& app);
Subcommand add_verify_command(CLI::App& app);
Subcommand add_doctor_command(CLI::App& app);

}  // namespace judge
