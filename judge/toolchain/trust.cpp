#include "toolchain/trust.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/printable.hpp"
#include "execution/runner.hpp"
#include "execution/sandbox.hpp"
#include "platform/files.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

fs::path trusted_file() {
  return config_folder() / "trusted.txt";
}

std::string trusted_line(const fs::path& place) {
  return fmt::format("{} {}", fs::is_directory(place) ? birth_stamp(place) : file_stamp(place),
                     printable(fs::weakly_canonical(place).native()));
}

}  // namespace

bool is_trusted(const fs::path& place) {
  const std::string lines = read_start(trusted_file(), max_text_bytes);
  return !lines.empty() && contains(split_lines(without_bom(lines)), trusted_line(place));
}

bool remember_trust(const fs::path& place, Observer& observer) {
  if (is_trusted(place)) return true;
  const fs::path file = trusted_file();
  const std::string before = read_start(file, max_text_bytes);
  try {
    WritableFolder::around(file).append(
        file, (before.empty() || before.ends_with('\n') ? "" : "\n") + trusted_line(place) + '\n');
  } catch (const Error& failure) {
    observer.note("{} is trusted only for now: {}", shown_path(place), failure.what());
    return false;
  }
  return true;
}

void try_sandbox() {
  const Command nothing{{"/bin/sh", "-c", ":"}, {}, std::make_shared<Sandbox>()};
  const Printed printed = run_for_output({nothing, helper_limits});
  if (printed.failure) throw Error(sandbox_failure(*printed.failure));
}

SandboxGate::SandboxGate(Sandboxing mode, Observer& observer) : mode_(mode), observer_(observer) {
  if (mode != Sandboxing::all) return;
  try_sandbox();
  failure_ = "";
}

bool SandboxGate::is_open() {
  if (mode_ == Sandboxing::none) return false;
  const std::scoped_lock lock(mutex_);
  if (!failure_) {
    try {
      try_sandbox();
      failure_ = "";
    } catch (const Error& error) {
      failure_ = error.what();
    }
  }
  return failure_->empty();
}

bool SandboxGate::requires_sandbox(const Strangers& strangers) {
  if (!wants(strangers)) return false;
  if (is_open()) return true;
  const std::scoped_lock lock(mutex_);
  const std::string& failure = failure_.value();
  for (const Stranger& stranger : strangers) {
    const auto [answer, is_new] = answers_.try_emplace(stranger.place);
    if (is_new) {
      answer->second = observer_.confirm(
          fmt::format("The programs and flags of {} need the sandbox, but {}\nTrust it from now "
                      "on, and run them with all of your rights?",
                      shown_path(stranger.place), failure.substr(0, failure.find('\n'))));
      throw_if_interrupted();
      if (answer->second) remember_trust(stranger.place, observer_);
    }
    if (!answer->second) throw Error("{}\n{}", failure, advice_to_trust(stranger));
  }
  return false;
}

}  // namespace judge
