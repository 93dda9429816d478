#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <mutex>
#include <set>
#include <string>

#include "base/observer.hpp"
#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

enum class Exit { ok = 0, solution_failed = 1, judge_failed = 2, interrupted = 130 };

Exit exit_for(Verdict verdict);
Exit exit_for(Verification::Status status);

bool is_yes(std::string_view reply);

// Results go to standard output; notes, errors and the progress line to standard error.
class Console : public Observer {
 public:
  explicit Console(std::string program_name);
  ~Console() override { erase_status(); }

  // For when standard output is to carry a report and nothing else.
  void yield_standard_output();

  const Screen& screen() const { return screen_; }

  // Clears a terminal for the next run of several.
  void start_page();

  // How the user called the judge, for commands that they can paste.
  const std::string& program_name() const { return program_name_; }

  // The text must be safe for a terminal already.
  void print(const std::string& text) { write(results_, text); }
  void prompt(const std::string& text) { write(stderr, text); }
  void print_raw(const std::string& bytes) { write(stdout, bytes); }

  void status(const std::string& text) override;
  using Observer::note;
  void note(const std::string& text) override;
  bool confirm(const std::string& question) override;
  void error(const std::string& text);

  // Reports an error that lets the command go on, but not succeed.
  void fail_later(const std::string& text);
  bool has_failed() const { return has_failed_; }

  // Reports an error in one piece of work, so that the next can still be done.
  Exit carry_on_after(const std::function<Exit()>& work,
                      const std::function<void(const std::string&)>& on_error = {});

 private:
  void write(std::FILE* stream, const std::string& text);
  bool try_write(std::FILE* stream, const std::string& text);
  void erase_status();

  std::string program_name_;
  std::FILE* results_ = stdout;
  Screen screen_;
  bool shows_status_;
  std::recursive_mutex mutex_;
  bool has_failed_ = false;
  bool status_shown_ = false;
  std::chrono::steady_clock::time_point status_time_;
  std::set<std::string> notes_;
};

}  // namespace judge
