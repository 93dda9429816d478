#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "execution/execution.hpp"
#include "model/program_spec.hpp"
#include "model/test_case.hpp"
#include "model/verdict.hpp"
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

// Nothing unless the text, without its outer blanks, is one number that a double can hold.
std::optional<double> finite_number(std::string_view word);

// The meaning of a checker's or an interactor's end. `role` names it, `feedback` is its message.
Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback);

// A checker in the style of CMS or OI prints its verdict. Its share of the marks is returned in the
// ruling, and is not yet turned into a score.
Ruling read_printed_ruling(Protocol protocol, const Execution& execution, const Limits& limits,
                           std::string_view printed);

// Whoever failed first is to blame for an interactive run.
Ruling rule_interaction(const Ruling& interactor, bool interactor_ended_first,
                        const std::optional<Ruling>& solution_fault);

// What a scorer's end means. Its words on both streams are in `errors`.
Ruling read_score(const Execution& execution, const Limits& limits);

// Gives the case's usual score to a ruling that has none.
void complete_score(Ruling& ruling, const CaseScoring* scoring);

}  // namespace judge
