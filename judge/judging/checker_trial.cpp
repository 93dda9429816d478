#include "judging/checker_trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/hash.hpp"
#include "execution/capture.hpp"
#include "judging/selection.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

constexpr std::size_t longest_imitated = 4 * mib;

struct Exhibit {
  const TestCase* test;
  std::string right;  // An output that should pass.
};

// The text with each digit and letter moved on by `step`: "10 Yes" becomes "21 Zft". It is wrong
// but well formed, so even a checker that crashes on junk gets as far as its verdict.
std::string shifted(std::string text, int step) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    char& c = text[at];
    const bool leads_number = at + 1 < text.size() && is_digit(text[at + 1]) && c != '0';
    const char first = is_digit(c) ? (leads_number ? '1' : '0') : (c == to_lower(c) ? 'a' : 'A');
    const int count = is_digit(c) ? '9' + 1 - first : 26;
    if (is_digit(c) || is_letter(c)) c = static_cast<char>(first + (c - first + step) % count);
  }
  return text;
}

// The same, but the first line stays as it is, or the first word if there is only one line. A
// checker often reads only that much of the answer.
std::string shifted_after_start(const std::string& text, int step) {
  const std::string_view whole = trim(text);
  const std::size_t start = std::min(text.find(contains(whole, "\n") ? '\n' : ' '), text.size());
  return text.substr(0, start) + shifted(text.substr(start), step);
}

// Puts outputs before a checker, and tells from its rulings whether it checks anything.
class Hearing {
 public:
  Hearing(const CheckerTrial::Ruler& rule, bool accepts_with_zero)
      : rule_(rule), accepts_with_zero_(accepts_with_zero) {}

  // Several tests need the same ruling, and each costs a run of the checker.
  const Ruling& ruling_on(const TestCase& test, const std::string& text) {
    const auto [entry, is_new] = rulings_.try_emplace({&test, hash_of(text)});
    if (is_new) entry->second = rule_(test, text);
    return entry->second;
  }

  // What the checker does wrong, if anything.
  std::optional<std::string> fault(const std::vector<Exhibit>& exhibits, bool is_interactive) {
    bool refuses = false;
    bool accepts_lookalikes = false;
    for (std::size_t index = 0; index < exhibits.size() && !is_interactive; ++index) {
      const auto& [test, right] = exhibits[index];
      if (takes_answer_for_output(*test, right)) {
        return "seems to take its arguments in the order INPUT ANSWER OUTPUT";
      }
      if (refuses) continue;
      first_words_.clear();
      refuses = refuses_lookalike(*test, right);
      accepts_lookalikes = accepts_lookalikes || shifted(right, 1) != right;
      // Another case's answer may be wrong in a way that no mere change of letters is.
      for (const std::string& text :
           std::set{right, exhibits[(index + 1) % exhibits.size()].right}) {
        if (accepts_with_zero_) add_first_word(ruling_on(*test, text));
      }
      if (first_words_.size() > 1) {
        return fmt::format("exits with 0, which accepts, whether it says '{}' or '{}'",
                           *first_words_.begin(), *first_words_.rbegin());
      }
    }
    if (refuses || refuses_junk(exhibits, accepts_lookalikes)) return std::nullopt;
    return "accepts outputs that are plainly wrong";
  }

 private:
  bool refuses_lookalike(const TestCase& test, const std::string& right) {
    bool refuses = false;
    for (const std::string& wrong : {shifted(right, 1), shifted(right, 7)}) {
      if (wrong == right) continue;
      const Ruling& ruling = ruling_on(test, wrong);
      refuses = refuses || !accepts(test, ruling);
      add_first_word(ruling);
    }
    return refuses;
  }

  bool refuses_junk(const std::vector<Exhibit>& exhibits, bool accepts_lookalikes) {
    for (const Exhibit& exhibit : exhibits) {
      for (const char* junk : {"plainly wrong -918273645\n", ""}) {
        const Ruling& ruling = ruling_on(*exhibit.test, junk);
        // A crash on junk shows no checking if every well-formed wrong output has passed.
        const bool merely_crashes = ruling.verdict == Verdict::JE && accepts_lookalikes;
        if (!accepts(*exhibit.test, ruling) && !merely_crashes) return true;
      }
    }
    return false;
  }

  // A checker that accepts a spoilt text as the output, but objects when the same text is given as
  // the answer, is examining the wrong one of its files.
  bool takes_answer_for_output(const TestCase& test, const std::string& right) {
    const auto passes = [&](const std::string& text) {
      const Ruling& ruling = ruling_on(test, text);
      return ruling.verdict == Verdict::AC && !ruling.score;
    };
    const auto is_telling = [&](const std::string& spoilt) {
      if (spoilt == right || !passes(spoilt)) return false;
      const Capture answer = Capture::of(spoilt);
      TestCase reversed = test;
      reversed.answer = answer.path();
      return rule_(reversed, right).verdict != Verdict::AC;
    };
    return accepts_with_zero_ && !test.answer.empty() &&
           ((is_telling(shifted(right, 1)) && is_telling(shifted(right, 7))) ||
            (is_telling(shifted_after_start(right, 1)) &&
             is_telling(shifted_after_start(right, 7)))) &&
           passes(right);
  }

  // A checker that gives scores may accept anything, as long as the score depends on the output.
  bool accepts(const TestCase& test, const Ruling& ruling) {
    if (ruling.verdict != Verdict::AC) return false;
    if (!ruling.score) return true;
    const bool is_bounded = test.scoring && test.scoring->is_bounded;
    const double most = is_bounded ? test.scoring->accepted
                                   : first_scores_.try_emplace(&test, *ruling.score).first->second;
    return *ruling.score == most && ruling.share.value_or(1) == 1 && (most != 0 || ruling.share);
  }

  void add_first_word(const Ruling& ruling) {
    if (!accepts_with_zero_ || ruling.verdict != Verdict::AC || ruling.score) return;
    first_words_.insert(
        shortened(ruling.message.substr(0, ruling.message.find_first_of(" \n;")), 40));
  }

  const CheckerTrial::Ruler& rule_;
  bool accepts_with_zero_;
  std::map<std::pair<const TestCase*, std::string>, Ruling> rulings_;  // By the text's hash.
  std::map<const TestCase*, double> first_scores_;
  std::set<std::string> first_words_;  // Of its messages that accepted, on the current case.
};

// The simplest cases are quick to check, but may be so trivial that anything passes. So the few
// cases of the trial are spread over all sizes.
std::vector<Exhibit> exhibits_among(const std::vector<CaseRef>& cases) {
  constexpr std::size_t few = 4;
  std::vector<CaseRef> usable = simplest_first(cases);
  std::erase_if(usable, [](const CaseRef& test) {
    std::error_code absent;
    return !fs::exists(test->input) ||
           (!test->answer.empty() && fs::file_size(test->answer, absent) > longest_imitated);
  });
  std::vector<Exhibit> exhibits;
  const std::size_t count = std::min(few, usable.size());
  for (std::size_t step = 0; step < count; ++step) {
    const TestCase* test = usable[step * usable.size() / count].get();
    exhibits.push_back({test, read_start(test->answer, longest_imitated)});
  }
  return exhibits;
}

}  // namespace

CheckerTrial::CheckerTrial(const Toolchain& toolchain, const Problem& problem, std::string builds)
    : toolchain_(toolchain),
      programs_(problem.ruling_programs()),
      builds_(std::move(builds)),
      cases_(problem.cases),
      is_interactive_(problem.is_interactive()) {}

std::optional<std::string> CheckerTrial::doubt(const TestCase& test, const std::string& output,
                                               const Ruler& rule) {
  const std::scoped_lock lock(mutex_);
  if (is_over_) return doubt_;
  // Only a pass is remembered, since other cases may yet show what a checker rejects.
  if (const std::string entry = cache_entry(test); !toolchain_.cache().recall(entry)) {
    Hearing hearing(rule, programs_[0].protocol == Protocol::testlib);
    std::vector<Exhibit> exhibits = exhibits_among(cases_);
    // Where a checker fails even on the answer, its failure on a wrong output shows nothing.
    std::erase_if(exhibits, [&](const Exhibit& exhibit) {
      return !is_interactive_ &&
             hearing.ruling_on(*exhibit.test, exhibit.right).verdict == Verdict::JE;
    });
    exhibits.push_back(
        {&test, read_start(test.answer.empty() ? output : test.answer, longest_imitated)});
    if (const auto fault = hearing.fault(exhibits, is_interactive_)) {
      doubt_ = fmt::format("the {} {}, so it is being called wrongly or checks nothing{}",
                           is_interactive_ ? "interactor" : "checker", *fault, advice());
    } else {
      toolchain_.cache().remember(entry, "passed");
    }
  }
  is_over_ = true;
  return doubt_;
}

std::string CheckerTrial::cache_entry(const TestCase& test) const {
  Words parts{RUBBLE_KIT_VERSION, builds_};
  append(parts, test.settings->checker_arguments);
  for (const ProgramSpec& program : programs_) {
    parts.push_back(std::to_string(static_cast<int>(program.protocol)));
    append(parts, mapped(toolchain_.inputs_of(program), file_stamp));
  }
  return hash_of_parts(parts) + ".trial";
}

std::string CheckerTrial::advice() const {
  if (!programs_[0].named_by_user) return {};
  Words others;
  for (const auto& [name, protocol] : checker_styles) {
    const bool suits =
        !is_interactive_ || protocol == Protocol::testlib || protocol == Protocol::icpc;
    if (protocol != programs_[0].protocol && suits) {
      others.push_back(std::string("--style ") + name);
    }
  }
  return "; try " + join(others, ", or ") +
         (programs_[0].protocol == Protocol::testlib && !is_interactive_
              ? ", or make it take INPUT OUTPUT ANSWER and reject with status 1"
              : "");
}

}  // namespace judge
