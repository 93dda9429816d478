#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "judging/targets/targets.hpp"
#include "report/terminal.hpp"
#include "toolchain/standalone.hpp"

namespace judge {
namespace {

class BundleCommand {
 public:
  explicit BundleCommand(CLI::App& parser) {
    add_flags_options(parser, given_);
    add_option(parser, "source", source_, "", "A source file, or a problem's name")->required();
  }

  Exit run(Console& console) const {
    console.yield_standard_output();
    Context context(console, 1);
    const fs::path source = fs::is_regular_file(source_)
                                ? full_path(source_)
                                : find_target(context, source_, "").solution;
    const Standalone standalone =
        make_standalone(context.toolchain, source, {given_.solution_flags()});
    if (!standalone.build.program) {
      console.print(run_summary({.compile_error = standalone.build.errors}, console.screen()));
      return Exit::solution_failed;
    }
    console.print_raw(standalone.text);

    return Exit::ok;
  }

 private:
  Overrides given_;
  std::string source_;
};

}  // namespace

Subcommand add_bundle_command(CLI::App& app) {
  return subcommand<BundleCommand>(app, "bundle",
                                   "Print a solution as one file, with its local headers in place",
                                   R"(  judge bundle a.cpp > submit.cpp
  judge bundle a.cpp -I ~/ac-library)");
}

}  // namespace judge
