#include "judging/checker.hpp"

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

bool has_line_starting(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) {
    return text.starts_with(start) || contains(text, '\n' + std::string(start));
  });
}

// The program that was to rule is at fault. `said` is the gist of its own words.
Ruling blame(std::string_view role, const std::string& what, const std::string& said) {
  return {Verdict::JE, fmt::format("the {} {}{}", role, what, preceded(": ", said))};
}

bool ended_abnormally(const Execution& execution, const Limits& limits) {
  return !execution.exited() || find_excess(execution, limits);
}

std::string how_it_failed(const Execution& execution, const Limits& limits) {
  return "failed: " + find_fault(execution, limits).value_or(Ruling{}).message;
}

// The N of `Score = N`. A remark may follow, but nothing that could be more of the number.
std::optional<double> labelled_score(std::string_view line) {
  const std::string_view rest = trim(line.substr(line.find('=') + 1));
  std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
  const std::string_view remark = trim(rest.substr(word.size()));
  if (word.ends_with(',') || word.ends_with('.')) word.remove_suffix(1);
  return !remark.empty() && is_digit(remark[0]) ? std::nullopt : finite_number(word);
}

// Text such as "total: 25". Taking it for a score or for a complaint would both be guesses.
bool may_be_meant_as_score(std::string_view text) {
  std::vector<std::string_view> words = identifiers_in(text);
  const bool has_number =
      std::erase_if(words, [](std::string_view word) { return is_digit(word[0]); }) > 0;
  return words.size() <= (has_number ? 1 : 0) || contains(lowercase(text), "score");
}

}  // namespace

std::optional<double> finite_number(std::string_view word) {
  const double number = static_cast<double>(parse_float(std::string(trim(word))).value_or(NAN));
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Ruling read_printed_ruling(Protocol protocol, const Execution& execution, const Limits& limits,
                           std::string_view printed) {
  const std::string said = gist_of(std::string(printed) + execution.errors);
  std::vector<std::string_view> lines = split_lines(printed);
  lines.resize(std::max<std::size_t>(lines.size(), 3));
  const std::string_view first = trim(lines[0]);
  // OI's checkers may also end with 1 or 2 once they have rejected.
  const bool rejects =
      protocol == Protocol::oi && !first.empty() && first != "OK" && execution.exit_status <= 2;
  if (ended_abnormally(execution, limits) || (execution.exit_status != 0 && !rejects)) {
    return blame("checker", how_it_failed(execution, limits), said);
  }
  if (first.empty()) return blame("checker", "printed no verdict on standard output", said);
  if (protocol == Protocol::cms) {
    const std::optional<double> share = finite_number(first);
    if (!share) return blame("checker", "printed no fraction from 0 to 1", said);
    const std::string message = gist_of(execution.errors);
    return {.message = message.empty() ? "the checker gives " + said : message, .share = share};
  }
  if (rejects) {
    // A checker of CMS's would seem to reject everything.
    if (finite_number(first) > 0) {
      return blame("checker", "printed a number, not OK; try --style cms", said);
    }
    return {Verdict::WA, replace_all(said, "\n", " ")};
  }
  const std::optional<double> percent = trim(lines[2]).empty() ? 100 : finite_number(lines[2]);
  if (!percent) return blame("checker", "printed no percentage on its third line", said);
  return {.message = gist_of(lines[1]), .share = *percent / 100};
}

Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback) {
  const std::string said = gist_of(feedback);
  if (ended_abnormally(execution, limits)) {
    return blame(role, how_it_failed(execution, limits), said);
  }
  const int status = execution.exit_status;
  if (protocol == Protocol::testlib) {
    // The status of testlib's _pc(n) is n, so only the words tell it from any other end.
    if (has_line_starting(execution.errors, {"partially correct"})) return {Verdict::WA, said};
    if (status == 7 && has_line_starting(execution.errors, {"points "})) return {Verdict::AC, said};
    if (status == 0 && has_line_starting(execution.errors, {"wrong answer", "wrong output format",
                                                            "FAIL ", "points "})) {
      return blame(role, "exited with status 0, which accepts, but its words do not", said);
    }
  }
  if (const std::optional<Verdict> verdict = verdict_of_status(protocol, status)) {
    if (verdict == Verdict::AC) return {Verdict::AC, said};
    if (protocol == Protocol::testlib && execution.says(&CrashWords::crash)) {
      return {Verdict::JE, blame(role, "crashed", said).message +
                               "; to reject an output, it must exit with 1 itself"};
    }
    return {Verdict::WA, said.empty() ? "rejected by the " + std::string(role) : said};
  }
  const std::string exited = "exited with status " + std::to_string(status);
  if (protocol == Protocol::icpc) return blame(role, exited + ", not 42 or 43", said);
  if (status == 42 || status == 43) return blame(role, exited + "; try --style icpc", said);
  return blame(role, status == 7 ? exited + ", but gave no points" : exited, said);
}

Ruling read_score(const Execution& execution, const Limits& limits) {
  const std::string_view text = trim(execution.errors);
  const std::string said = gist_of(text);
  if (ended_abnormally(execution, limits)) {
    return blame("scorer", how_it_failed(execution, limits), "");
  }
  if (execution.exit_status != 0) {
    if (execution.says(&CrashWords::crash)) return {Verdict::JE, "the scorer crashed: " + said};
    return {Verdict::WA, fmt::format("the scorer exited with status {}{}", execution.exit_status,
                                     preceded(": ", said))};
  }
  std::vector<std::string_view> labelled;
  std::vector<std::string_view> bare;
  bool has_words = false;
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).starts_with("Score =")) {
      labelled.push_back(line);
    } else if (finite_number(line)) {
      bare.push_back(line);
    } else if (!trim(line).empty()) {
      has_words = true;
    }
  }
  std::optional<double> score;
  if (!labelled.empty()) {
    score = labelled_score(labelled.back());
  } else if (bare.size() == 1) {
    score = finite_number(bare[0]);
  }
  if (!score && (!bare.empty() || may_be_meant_as_score(text))) {
    return blame("scorer", "printed neither `Score = N` nor one line with just a number", said);
  }
  // AtCoder's tools say what is wrong with an output, and then give it 0 or no score.
  if (!score || (*score == 0 && has_words)) return {Verdict::WA, said};
  return {Verdict::AC, "score " + score_text(*score), score};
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
