#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>

#include "cli/console.hpp"

namespace judge {

struct Subcommand {
  CLI::App* parser;
  // Declaring options takes time, so only the command that is called does that.
  std::function<std::function<Exit(Console&)>()> declare;
};

// A command is a class that declares its options in its constructor, and has `run`.
template <class Implementation>
Subcommand subcommand(CLI::App& app, const char* name, const char* summary, const char* examples) {
  CLI::App* parser = app.add_subcommand(name, summary);
  parser->footer(std::string("Examples:\n") + examples);
  return {parser, [parser] {
            return [command = std::make_shared<Implementation>(*parser)](Console& console) {
              return command->run(console);
            };
          }};
}

Subcommand add_test_command(CLI::App& app);
Subcommand add_run_command(CLI::App& app);
Subcommand add_grade_command(CLI::App& app);
Subcommand add_report_command(CLI::App& app);
Subcommand add_gen_command(CLI::App& app);
Subcommand add_verify_command(CLI::App& app);
Subcommand add_export_command(CLI::App& app);
Subcommand add_stress_command(CLI::App& app);
Subcommand add_shape_command(CLI::App& app);
Subcommand add_worst_command(CLI::App& app);
Subcommand add_compare_command(CLI::App& app);
Subcommand add_new_command(CLI::App& app);
Subcommand add_listen_command(CLI::App& app);
Subcommand add_add_command(CLI::App& app);
Subcommand add_bundle_command(CLI::App& app);
Subcommand add_submit_command(CLI::App& app);
Subcommand add_doctor_command(CLI::App& app);
Subcommand add_complete_command(CLI::App& app);

template <class Value>
CLI::Option* add_option(CLI::App& parser, const char* name, Value& value, const char* type,
                        const char* help) {
  return parser.add_option(name, value, help)->type_name(type);
}

}  // namespace judge
