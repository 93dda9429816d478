#include "judging/checker.hpp"

#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

using Given = CaseScoring::Given;

// In a problem without scores a checker may give any score, but a part of the marks is a failure.
constexpr CaseScoring without_scores{.given = Given::always};

double number_in(std::string_view text, const std::string& source) {
  if (const std::optional<double> number = finite_number(text)) return *number;
  throw Error("gave no number in {}: '{}'", source, shortened(text, 40));
}

std::optional<double> score_from_files(const Ruling& ruling, const Execution& execution,
                                       const CaseScoring& scoring) {
  const bool has_score = execution.files.contains("score.txt");
  const bool has_multiplier = execution.files.contains("score_multiplier.txt");
  if (!has_score && !has_multiplier) return std::nullopt;
  const std::string file = has_score ? "score.txt" : "score_multiplier.txt";
  if (has_score && has_multiplier) throw Error("wrote both score.txt and score_multiplier.txt");
  if (ruling.verdict != Verdict::AC) throw Error("rejected the output, but wrote {}", file);
  if (scoring.given == Given::never) {
    throw Error("wrote {} for a case that only passes or fails", file);
  }
  const double number = number_in(read_start(execution.files.at(file), 4096), file);
  if (has_score) return number;
  if (!scoring.is_bounded) {
    throw Error("wrote {} for a case that has no maximum score", file);
  }
  if (number < 0 || number > 1) {
    throw Error("wrote a multiplier of {}, which is not from 0 to 1", score_text(number));
  }
  return number * scoring.accepted;
}

// testlib's quitp exits with 7, and says "points 2.5" and a message.
std::optional<double> points_of(const Execution& execution, const CaseScoring& scoring) {
  if (execution.exit_status != 7) return std::nullopt;
  const std::string said = '\n' + execution.errors;
  const std::size_t at = said.rfind("\npoints ");
  if (at == std::string::npos) return std::nullopt;
  const std::string_view rest = trim(std::string_view(said).substr(at + 8));
  const double points = number_in(rest.substr(0, rest.find_first_of(" \n")), "its points");
  if (scoring.given == Given::never) {
    throw Error("gave points for a case that only passes or fails");
  }
  return points;
}

// Where a case only passes or fails, a part of the marks is a failure.
void apply_share(Ruling& ruling, double share, const CaseScoring& scoring) {
  if (share < 0 || share > 1) throw Error("gave {}% of the marks", score_text(100 * share));
  const bool takes_parts = scoring.given == Given::optionally;
  if (share == 0 || (share < 1 && !takes_parts)) {
    ruling.verdict = Verdict::WA;
    if (share > 0) ruling.message.insert(0, "only " + score_text(100 * share) + "% of the marks: ");
  } else if (takes_parts) {
    ruling.share = share;
    ruling.score = share * scoring.accepted;
  }
}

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

// Sets the ruling's score, if the checker gave one: the ruling's share, testlib's points, score.txt
// or score_multiplier.txt. A score that the case cannot take is an Error that says what it did.
void apply_given_score(Ruling& ruling, Protocol protocol, const Execution& execution,
                       const CaseScoring& scoring) {
  if (const std::optional<double> share = std::exchange(ruling.share, std::nullopt)) {
    return apply_share(ruling, *share, scoring);
  }
  if (scoring.given == Given::ignored) return;
  const std::optional<double> score = protocol == Protocol::icpc
                                          ? score_from_files(ruling, execution, scoring)
                                          : points_of(execution, scoring);
  if (!score) return;
  if (scoring.points_are_percent && protocol == Protocol::testlib) {
    return apply_share(ruling, *score / 100, scoring);
  }
  if (*score < 0 && !scoring.may_be_negative) {
    throw Error("gave {}, and a score cannot be negative", score_text(*score));
  }
  if (scoring.is_bounded && *score > scoring.accepted + 1e-6) {
    throw Error("gave {} on a case that is worth {}", score_text(*score),
                score_text(scoring.accepted));
  }
  ruling.score = score;
  if (protocol == Protocol::testlib && *score == 0) ruling.verdict = Verdict::WA;
}

}  // namespace

void complete_score(Ruling& ruling, const CaseScoring* scoring) {
  if (scoring == nullptr || ruling.verdict == Verdict::JE || ruling.verdict == Verdict::RAN) return;
  if (ruling.verdict != Verdict::AC) {
    ruling.score = scoring->rejected;
  } else if (!ruling.score && scoring->given == Given::always) {
    ruling = {Verdict::JE, "the case has no maximum score, and no validator wrote a score.txt"};
  } else if (!ruling.score) {
    ruling.score = scoring->accepted;
  }
}

Checker::Checker(Toolchain& toolchain, const ProgramSpec& spec, std::string role,
                 const Limits& limits)
    : role_(std::move(role)),
      protocol_(spec.protocol),
      program_(toolchain.build_helper(spec, role_)),
      limits_(limits) {}

Job Checker::job(const Files& files, const CaseSettings& settings) const {
  const Words& arguments = settings.checker_arguments;
  Words words{files.input, files.output, files.answer};
  if (protocol_ == Protocol::scorer) words = {files.input, files.output};
  if (protocol_ == Protocol::icpc) words = {files.input, files.answer, files.feedback / ""};
  if (protocol_ == Protocol::cms) words = {files.input, files.answer, files.output};
  // testlib would take any word but an option for the name of a report.
  const bool are_options = (protocol_ == Protocol::testlib || protocol_ == Protocol::oi) &&
                           role_ == "checker" && !arguments.empty() &&
                           arguments[0].starts_with("--");
  if (protocol_ == Protocol::icpc || are_options) append(words, arguments);
  Job job = program_.job(words, limits_);
  job.out = {next_pass_file, "score.txt", "score_multiplier.txt"};
  append(job.out, feedback_files);
  return job;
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
    apply_given_score(ruling, protocol_, execution, scoring != nullptr ? *scoring : without_scores);
  } catch (const Error& fault) {
    return {Verdict::JE, "the " + role_ + " " + fault.what()};
  }
  return ruling;
}

}  // namespace judge
