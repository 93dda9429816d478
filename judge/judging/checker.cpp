#include "judging/checker.hpp"

#include <array>

#include "base/error.hpp"
#include "judging/protocols.hpp"
#include "judging/scores.hpp"

namespace judge {
namespace {

constexpr std::array feedback_files{"judgemessage.txt", "judgeerror.txt", "teammessage.txt"};

std::string feedback_of(const Execution& execution) {
  for (const char* name : feedback_files) {
    if (!execution.files.contains(name)) continue;
    if (std::string message = read_start(execution.files.at(name), 4096); !trim(message).empty()) {
      return message;
    }
  }
  return execution.errors;
}

}  // namespace

Checker::Checker(Toolchain& toolchain, const ProgramSpec& spec, std::string role,
                 const Limits& limits)
    : role_(std::move(role)),
      protocol_(spec.protocol),
      program_(toolchain.build_helper(spec, role_)),
      limits_(limits) {}

Job Checker::job(const Files& files, const CaseSettings& settings) const {
  const Words& arguments = settings.checker_arguments;
  Command command = program_.command(limits_);
  if (protocol_ == Protocol::scorer) {
    command = command.with({files.input, files.output});
  } else if (protocol_ == Protocol::icpc) {
    command = command.with({files.input, files.answer, files.feedback / ""}).with(arguments);
  } else if (protocol_ == Protocol::cms) {
    command = command.with({files.input, files.answer, files.output});
  } else {
    // testlib would take any other word for the name of a report.
    const bool are_options =
        role_ == "checker" && !arguments.empty() && arguments[0].starts_with("--");
    command = command.with({files.input, files.output, files.answer})
                  .with(are_options ? arguments : Words());
  }
  Words out{next_pass_file, "score.txt", "score_multiplier.txt"};
  out.insert(out.end(), feedback_files.begin(), feedback_files.end());
  return {
      .command = command, .limits = program_.allowed(limits_), .in = program_.files, .out = out};
}

Ruling Checker::ruling(Execution execution, std::string_view printed,
                       const CaseScoring* scoring) const {
  const Limits limits = program_.allowed(limits_);
  if (protocol_ == Protocol::scorer) return read_score(execution, limits);
  Ruling ruling;
  if (protocol_ == Protocol::cms || protocol_ == Protocol::oi) {
    ruling = read_printed_ruling(protocol_, execution, limits, printed);
  } else {
    const bool lacks_line_end = !printed.empty() && !printed.ends_with('\n');
    execution.errors.insert(0, std::string(printed) + (lacks_line_end ? "\n" : ""));
    ruling = read_ruling(role_, protocol_, execution, limits, feedback_of(execution));
  }
  if (execution.files.contains(feedback_files[0])) {
    ruling.judge_message = read_start(execution.files.at(feedback_files[0]), 65536);
  }
  if (ruling.verdict == Verdict::JE) return ruling;
  try {
    apply_given_score(ruling, protocol_, execution, scoring);
  } catch (const Error& fault) {
    return {Verdict::JE, "the " + role_ + " " + fault.what()};
  }
  return ruling;
}

}  // namespace judge
