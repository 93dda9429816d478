#include <fmt/core.h>

#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "judging/context.hpp"
#include "platform/machine.hpp"
#include "remote/accounts.hpp"
#include "toolchain/doctor.hpp"

namespace judge {
namespace {

class DoctorCommand {
 public:
  explicit DoctorCommand(CLI::App& /*parser*/) {}

  // Always exits with 0: the user may have no need of what is absent or broken.
  static Exit run(Console& console) {
    Context context(console, {static_cast<std::size_t>(available_cores())});
    show(console, "Languages", check_languages(context.toolchain, context.workers));
    show(console, "Limits", check_limits(context.workers));
    show(console, "Sandbox", check_sandbox());
    show(console, "Credentials", check_accounts());
    show(console, "Tools", check_tools());
    console.print(printable_lines(fmt::format("Settings: {}\nCache: {}\n", settings_file().string(),
                                              cache_folder().string())));
    return Exit::ok;
  }

 private:
  static void show(Console& console, std::string_view title, const std::vector<Finding>& findings) {
    const Screen& screen = console.screen();
    const std::array labels{screen.paint(Colour::green, "ok    "),
                            screen.paint(Colour::yellow, "no    "),
                            screen.paint(Colour::red, "broken")};
    console.print(screen.paint(Colour::bold, title) + '\n');
    for (const auto& [subject, state, detail] : findings) {
      console.print(fmt::format("  {}  {:<18}{}\n", labels.at(static_cast<std::size_t>(state)),
                                printable(subject), printable(detail)));
    }
  }
};

}  // namespace

Subcommand add_doctor_command(CLI::App& app) {
  return subcommand<DoctorCommand>(
      app, "doctor", "Say which languages, limits and credentials work on this machine",
      "  judge doctor");
}

}  // namespace judge
