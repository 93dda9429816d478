#include <fmt/core.h>

#include "cli/commands.hpp"
#include "core/printable.hpp"
#include "engine/checkup.hpp"
#include "process/machine.hpp"
#include "remote/accounts.hpp"

namespace judge {
namespace {

class DoctorCommand {
 public:
  explicit DoctorCommand(CLI::App& /*parser*/) {}

  // Something absent is the user's choice, and something broken only matters if they use it.
  static Exit run(Console& console) {
    Workshop workshop(console, available_cores());
    show(console, "Languages", check_languages(workshop));
    show(console, "Limits", check_limits(workshop));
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
