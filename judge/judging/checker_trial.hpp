#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "model/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// Tests a checker or an interactor before its first AC is believed. One that follows another
// judge's convention takes the answer for the output, or exits with 0 whatever it finds. Giving it
// wrong outputs shows that without knowing the convention, which reading its words never could.
// Threads may share this.
class CheckerTrial {
 public:
  // The ruling on a solution that prints this text on this case.
  using Ruler = std::function<Ruling(const TestCase&, std::string_view text)>;

  // `builds` differs whenever one of the programs has been built anew.
  CheckerTrial(const Toolchain& toolchain, const Problem& problem, std::string builds);

  // Why an AC cannot be believed, if so. The first call makes the trial, unless these programs have
  // passed it before. It tries a few cases of the problem, and the one whose `output` was accepted.
  std::optional<std::string> doubt(const TestCase& test, const std::string& output,
                                   const Ruler& rule);

 private:
  std::string cache_entry(const TestCase& test) const;
  std::string advice() const;

  const Toolchain& toolchain_;
  std::vector<ProgramSpec> programs_;
  std::string builds_;
  std::vector<CaseRef> cases_;
  bool is_interactive_;
  std::mutex mutex_;
  bool is_over_ = false;
  std::optional<std::string> doubt_;
};

}  // namespace judge
