#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "base/text.hpp"
#include "execution/capture.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

fs::path source_folder();
fs::path build_folder();
std::string judge_program();
std::string fixture(const std::string& name);

// Waits for the condition, and says whether it came true. The deadline only keeps a broken build
// from hanging.
bool eventually(const std::function<bool()>& condition);

struct Outcome {
  int status = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;

  std::string all() const { return out + err; }
  nlohmann::json json() const;

  // From `--json -`: each case of the first run as "NAME VERDICT".
  Words verdicts() const;
};

// Checks the exit status, and that something was said.
testing::AssertionResult ended(const Outcome& outcome, int status, const std::string& said = "");

// A real process. One that is still running at the end of a test is killed.
class Child {
 public:
  Child(const Words& words, const fs::path& folder,
        const std::map<std::string, std::string>& environment, const std::string& input);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int pid() const { return pid_; }
  std::string printed() const { return out_.text() + err_.text(); }
  bool prints(const std::string& text, std::size_t times = 1) const;
  Outcome wait();
  Outcome end_with(int signal);

 private:
  Capture out_;
  Capture err_;
  int pid_ = -1;
};

// An empty folder to work in, with the user's settings out of reach.
class Playground : public testing::Test {
 protected:
  Playground();

  fs::path path(const std::string& name = ".") const {
    return full_path(home_.path() / "work" / name);
  }
  void write(const std::string& name, const std::string& content) const;
  void write_case(const std::string& name, const std::string& input,
                  const std::string& answer) const;
  void write_script(const std::string& name, const std::string& body) const;
  std::string read(const std::string& name) const { return read_file(path(name)); }
  bool exists(const std::string& name) const { return fs::exists(path(name)); }

  // Copies solutions/ and cases/ of the real kit here, without generated cases.
  void copy_kit() const;

  // Command lines are split into words, and no shell sees them.
  Child start(const std::string& line, const std::string& input = "") const;
  Outcome run(const std::string& line, const std::string& input = "") const;
  Child start_judge(const std::string& arguments) const;
  Outcome judge(const std::string& arguments, const std::string& input = "") const;

  // With a terminal for all three streams.
  Outcome on_terminal(const std::string& line, const std::string& typed = "") const;

  std::map<std::string, std::string> environment;

 private:
  TemporaryFolder home_;
};

}  // namespace judge
