#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "remote/destination.hpp"
#include "report/terminal.hpp"
#include "toolchain/standalone.hpp"
#include "workspace/remembered.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

class BundleCommand {
 public:
  explicit BundleCommand(CLI::App& parser) {
    add_sandbox_options(parser, settings_.sandboxing);
    add_flags_options(parser, given_);
    add_strip_option(parser, strips_);
    add_option(parser, "source", source_, "", "A source file, or a problem's name")->required();
  }

  Exit run(Console& console) const {
    console.yield_standard_output();
    Context context(console, settings_);
    const Target target = fs::is_regular_file(source_) ? Target{source_, full_path(source_)}
                                                       : find_target(context, source_, "");
    // A source can be bundled whatever the state of its cases.
    Problem problem;
    try {
      problem = target.load(context.toolchain.cache());
    } catch (const Error& error) {
      console.note(error.what());
    }
    const Overrides options = with_remembered(given_, problem, &console);
    const Standalone standalone = make_standalone(
        context.toolchain, target.solution,
        {.flags = options.solution_flags(), .strangers = options.flag_strangers()}, strips_);
    if (!standalone.build.program) {
      console.print(run_summary({.compile_error = standalone.build.errors}, console.screen()));
      return Exit::solution_failed;
    }
    if (const auto warning = size_warning(standalone.text.size(), problem.url)) {
      console.note(*warning);
    }
    console.print_raw(standalone.text);

    return Exit::ok;
  }

 private:
  Overrides given_;
  std::string source_;
  bool strips_ = false;
  Context::Settings settings_;
};

}  // namespace

Subcommand add_bundle_command(CLI::App& app) {
  return subcommand<BundleCommand>(
      app, "bundle", "Print a solution as one file, with its own headers or modules in place",
      R"(  judge bundle a.cpp > submit.cpp
  judge bundle a.cpp -I ~/ac-library)");
}

}  // namespace judge
