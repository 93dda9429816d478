#include "judging/protocols.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "base/units.hpp"
#include "execution/faults.hpp"

namespace judge {
namespace {

std::optional<Verdict> verdict_of_status(Protocol protocol, int status) {
  if (status == (protocol == Protocol::icpc ? 42 : 0)) return Verdict::AC;
  // testlib's 2, 4 and 8 are kinds of malformed output.
  const bool rejects = protocol == Protocol::icpc
                           ? status == 43
                           : status == 1 || status == 2 || status == 4 || status == 8;
  return rejects ? std::optional(Verdict::WA) : std::nullopt;
}

// A traceback names its cause last.
std::string gist_of(std::string_view feedback) {
  const bool is_traceback = contains(feedback, "Traceback (most recent call last)");
  return shortened(is_traceback ? split_lines(trim(feedback)).back() : feedback, longest_quote);
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  const auto separates = [](char c) { return is_blank(c) || contains("=:;()[]", {&c, 1}); };
  for (const auto* at = text.begin(); at != text.end();
       at = std::find_if_not(at, text.end(), separates)) {
    const auto* end = std::find_if(at, text.end(), separates);
    std::string word(at, end);
    if (word.ends_with(',') || word.ends_with('.')) word.pop_back();
    const double number = static_cast<double>(parse_float(word).value_or(NAN));
    if (std::isfinite(number)) numbers.push_back(number);
    at = end;
  }
  return numbers;
}

bool has_line_starting(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) {
    return text.starts_with(start) || contains(text, '\n' + std::string(start));
  });
}

bool words_reject(std::string_view errors) {
  return has_line_starting(errors, {"wrong answer", "wrong output format", "FAIL ", "points ",
                                    "translate:wrong", "translate:partial"}) ||
         is_one_of(lowercase(trim(errors)), {"wa", "wrong", "wrong answer", "0.0"});
}

// An uncaught exception exits with 1 or 2 in these runtimes, just as a testlib rejection does.
bool says_it_crashed(std::string_view errors) {
  return contains_any(errors,
                      {"Traceback (most recent call last)", "Exception in thread \"", "\nNode.js v",
                       "\ngoroutine 1 [", "ERROR: AddressSanitizer", ": No such file or directory",
                       ": command not found", ": Syntax error: "});
}

}  // namespace

Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback) {
  const std::string said = gist_of(feedback);
  const auto judge_error = [&](const std::string& what) {
    return Ruling{Verdict::JE,
                  "the " + std::string(role) + " " + what + (said.empty() ? "" : ": " + said)};
  };
  if (!execution.exited() || find_excess(execution, limits)) {
    return judge_error("failed: " + find_fault(execution, limits).value_or(Ruling{}).message);
  }
  const int status = execution.exit_status;
  if (protocol == Protocol::testlib) {
    // The status of testlib's _pc(n) is n, so only the words tell it from any other end.
    if (has_line_starting(execution.errors, {"partially correct"})) return {Verdict::WA, said};
    if (status == 7 && has_line_starting(execution.errors, {"points "})) return {Verdict::AC, said};
    if (status == 0 && words_reject(execution.errors)) {
      return judge_error("exited with status 0, which accepts, but its words do not");
    }
  }
  if (const std::optional<Verdict> verdict = verdict_of_status(protocol, status)) {
    if (verdict == Verdict::AC) return {Verdict::AC, said};
    if (protocol == Protocol::testlib && says_it_crashed(execution.errors)) {
      return judge_error("crashed");
    }
    return {Verdict::WA, said.empty() ? "rejected by the " + std::string(role) : said};
  }
  const std::string exited = "exited with status " + std::to_string(status);
  if (protocol == Protocol::icpc) return judge_error(exited + ", not 42 or 43");
  if (status == 42 || status == 43) return judge_error(exited + "; try --style icpc");
  return judge_error(status == 7 ? exited + ", but gave no points" : exited);
}

Ruling read_score(const Execution& execution, const Limits& limits) {
  const std::string_view text = trim(execution.errors);
  const std::string said = gist_of(text);
  if (!execution.exited() || find_excess(execution, limits)) {
    return {Verdict::JE,
            "the scorer failed: " + find_fault(execution, limits).value_or(Ruling{}).message};
  }
  if (execution.exit_status != 0) {
    const bool crashed = says_it_crashed(text) || contains(text, " panicked at ");
    if (crashed) return {Verdict::JE, "the scorer crashed: " + said};
    return {Verdict::WA, fmt::format("the scorer exited with status {}{}{}", execution.exit_status,
                                     said.empty() ? "" : ": ", said)};
  }
  const std::size_t label = text.rfind("Score =");
  const std::vector<double> numbers =
      numbers_in(label == std::string_view::npos ? text : split_lines(text.substr(label))[0]);
  if (numbers.empty() || (label == std::string_view::npos && numbers.size() > 1)) {
    return {Verdict::JE, "the scorer printed neither `Score = N` nor just one number" +
                             (said.empty() ? "" : ": " + said)};
  }
  // AtCoder's tools say what is wrong with an output, and then give it 0.
  const auto is_complaint = [](std::string_view line) {
    return !contains(line, "Score =") && !trim(line).empty();
  };
  if (numbers[0] == 0 && label != std::string_view::npos &&
      std::ranges::any_of(split_lines(text), is_complaint)) {
    return {Verdict::WA, said};
  }
  return {Verdict::AC, "score " + score_text(numbers[0]), numbers[0]};
}

Ruling rule_interaction(const Ruling& interactor, bool interactor_ended_first,
                        const std::optional<Ruling>& solution_fault) {
  if (interactor_ended_first && interactor.verdict != Verdict::AC) return interactor;
  if (interactor.verdict != Verdict::JE) return solution_fault.value_or(interactor);
  if (!solution_fault) {
    return {Verdict::JE, "after the solution had ended with status 0, " + interactor.message};
  }
  return {.verdict = solution_fault->verdict,
          .message = solution_fault->message + "\nthen " + interactor.message,
          .interactor_failed = true};
}

}  // namespace judge
