#pragma once

#include <string>

#include "execution/job.hpp"
#include "model/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// A checker or an interactor, built.
class Checker {
 public:
  Checker(Toolchain& toolchain, const ProgramSpec& spec, std::string role, const Limits& limits);

  Protocol protocol() const { return protocol_; }
  const Words& words() const { return program_.pattern.words; }

  struct Files {
    std::string input;
    std::string output;
    std::string answer;
    fs::path feedback;  // The folder in which the job will run.
  };
  Job job(const Files& files, const CaseSettings& settings) const;

  // The meaning of its end, with any score that it gave on a case that is worth `scoring`.
  // `printed` is its standard output, if that was kept apart from its errors.
  Ruling ruling(Execution execution, std::string_view printed, const CaseScoring* scoring) const;

 private:
  std::string role_;
  Protocol protocol_;
  Program program_;
  Limits limits_;
};

// An ICPC validator that accepts and leaves this file asks for another pass, on its contents.
constexpr const char* next_pass_file = "nextpass.in";

}  // namespace judge
