#include "cli/console.hpp"

#include <array>
#include <utility>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "platform/terminal.hpp"

namespace judge {
namespace {

bool is_capable_terminal(std::FILE* stream) {
  return is_terminal(stream) && environment_variable("TERM") != "dumb";
}

Screen screen_of(std::FILE* stream) {
  Screen screen{is_capable_terminal(stream) && !environment_variable("NO_COLOR")};
  if (const auto size = terminal_size(stream)) std::tie(screen.width, screen.height) = *size;
  return screen;
}

}  // namespace

Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::JE) return Exit::judge_failed;
  return is_failure(verdict) ? Exit::solution_failed : Exit::ok;
}

Exit exit_for(Verification::Status status) {
  constexpr std::array exits{Exit::ok, Exit::ok, Exit::solution_failed, Exit::judge_failed};
  return exits.at(static_cast<std::size_t>(status));
}

bool is_yes(std::string_view reply) {
  return is_one_of(lowercase(trim(reply)), {"y", "yes"});
}

Console::Console(std::string program_name)
    : program_name_(std::move(program_name)),
      screen_(screen_of(stdout)),
      shows_status_(is_capable_terminal(stdout) && is_capable_terminal(stderr)) {}

void Console::yield_standard_output() {
  results_ = stderr;
  screen_ = screen_of(stderr);
}

void Console::start_page() {
  notes_.clear();
  screen_ = screen_of(results_);
  if (is_capable_terminal(results_)) print("\033[H\033[2J");
}

Exit Console::carry_on_after(const std::function<Exit()>& work,
                             const std::function<void(const std::string&)>& on_error) {
  try {
    return work();
  } catch (const std::runtime_error& failure) {
    error(failure.what());
    if (on_error) on_error(failure.what());
    return Exit::judge_failed;
  }
}

void Console::status(const std::string& text) {
  if (!shows_status_) return;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (status_shown_ && now - status_time_ < std::chrono::milliseconds(40)) return;
  // A line that wraps could not be rewritten in place.
  std::fputs(("\r" + fitted(text, screen_.width) + "\033[K").c_str(), stderr);
  status_shown_ = true;
  status_time_ = now;
}

// A note is shown once, though several targets may share its problem.
void Console::note(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  if (!notes_.insert(text).second) return;
  write(stderr, screen_of(stderr).paint(Colour::yellow, "note: ") + printable_lines(text) + '\n');
}

void Console::error(const std::string& text) {
  try_write(stderr, screen_of(stderr).paint(Colour::red, "judge: ") + printable_lines(text) + '\n');
}

void Console::fail_later(const std::string& text) {
  has_failed_ = true;
  error(text);
}

bool Console::confirm(const std::string& question) {
  if (!is_terminal(stdin) || !is_terminal(stderr)) return false;
  const std::scoped_lock lock(mutex_);
  prompt(printable_lines(question) + " [y/N] ");
  return is_yes(read_input_line());
}

void Console::write(std::FILE* stream, const std::string& text) {
  if (!try_write(stream, text) && stream == stdout) throw_system_error("write to standard output");
}

bool Console::try_write(std::FILE* stream, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  erase_status();
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  return std::fflush(stream) == 0 && written;
}

void Console::erase_status() {
  if (std::exchange(status_shown_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace judge
