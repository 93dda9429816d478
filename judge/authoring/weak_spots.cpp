#include "authoring/weak_spots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/printable.hpp"
#include "judging/selection.hpp"
#include "judging/solution.hpp"
#include "platform/files.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// The first few, and how many more there are.
Words first_of(Words warnings, std::string_view rest) {
  constexpr std::size_t most = 5;
  if (warnings.size() <= most + 1) return warnings;
  warnings[most] = fmt::format("and {} more {}", warnings.size() - most, rest);
  warnings.resize(most + 1);
  return warnings;
}

class WeakSpots {
 public:
  WeakSpots(OpenProblem& open, const CaseSurvey& survey, const std::vector<CaseRef>& cases)
      : context_(open.context()),
        problem_(open.problem()),
        validators_(survey.validators()),
        cases_(cases),
        chosen_(cases.begin(), cases.end()),
        survey_(survey),
        bounds_(survey_.bounds()) {}

  void add_to(InputCheck& check) const {
    append(check.warnings, identical_inputs());
    const Words breaches = breaches_of_statement();
    if (problem_.statement.is_named && survey_.is_confirmed()) {
      append(check.faults, breaches);
    } else {
      const std::string verb = survey_.is_confirmed() ? "breaks" : "may break";
      const auto warning = [&](const std::string& breach) {
        return "a case " + verb + " the statement: " + breach;
      };
      append(check.warnings, first_of(mapped(breaches, warning), "such cases"));
    }
    if (problem_.statement.is_named && bounds_ != nullptr && !survey_.is_confirmed()) {
      context_.observer.note("the statement's shape is not confirmed; `judge shape` says why");
    }
    for (const CaseGroup& group : groups_with_bounds(problem_)) {
      if (only_chosen(group.cases).empty()) continue;
      Words unreached = unreached_in_statement(group);
      if (!survey_.is_confirmed()) append(unreached, unreached_in_validators(group));
      for (const std::string& bound : unreached) {
        check.warnings.push_back(group.name.empty() ? bound : "in " + group.name + ", " + bound);
      }
    }
    append(check.warnings, accepted_but_invalid());
  }

 private:
  std::vector<CaseRef> only_chosen(const std::vector<CaseRef>& cases) const {
    return filtered(cases, [&](const CaseRef& test) { return chosen_.contains(test); });
  }

  Words identical_inputs() const {
    Words warnings;
    for (const CaseGroup& folder : folders_of(problem_)) {
      const std::vector<CaseRef> cases = only_chosen(folder.cases);
      Words keys(cases.size());
      context_.workers.for_each(cases.size(), [&](Worker&, std::size_t index) {
        const TestCase& test = *cases[index];
        const std::string content = fs::file_size(test.input) > largest_surveyed_input
                                        ? file_stamp(test.input)
                                        : hash_of(text_as_given(test.input, *test.settings));
        keys[index] = hash_of_parts({content, test.files, test.settings->fingerprint()});
      });
      std::map<std::string, Words> alike;
      for (std::size_t i = 0; i < cases.size(); ++i) alike[keys[i]].push_back(cases[i]->name);
      for (const std::string& key : keys) {
        const Words names = std::exchange(alike[key], {});
        if (names.size() > 1) warnings.push_back("identical inputs: " + listed(names));
      }
    }
    return first_of(warnings, "sets of identical inputs");
  }

  Words breaches_of_statement() const {
    Words breaches;
    for (const CaseRef& test : bounds_ == nullptr ? std::vector<CaseRef>() : cases_) {
      if (const auto breach = survey_.breach_among(survey_.violations_of(test))) {
        breaches.push_back(fmt::format("{}, line {}: {}", test->name, breach->line, breach->rule));
      }
    }
    return breaches;
  }

  std::string reach_text(std::size_t bound, Value reached, Value allowed) const {
    const std::string& name = bounds_->name(bound);
    if (reached == StatedBounds::never_met) return name + " occurs in no case";
    const bool is_upper = bounds_->is_upper(bound);
    return fmt::format("{} reaches {}{}{} {}", name, is_upper ? "" : "down to ",
                       bounds_->text(bound, reached),
                       is_upper && bounds_->is_constant(bound) ? " of" : ", but never",
                       bounds_->text(bound, allowed));
  }

  // A bound such as u <= n is out of reach if v must be greater than u.
  Words unreached_in_statement(const CaseGroup& group) const {
    if (bounds_ == nullptr) return {};
    const Values reached = survey_.reached_gaps(group);
    const Values allowed = survey_.allowed_gaps(group);
    Words unreached;
    for (std::size_t bound = 0; bound < reached.size(); ++bound) {
      if (reached[bound] <= allowed[bound] ||
          (!bounds_->is_constant(bound) && !bounds_->input_at(bound, allowed))) {
        continue;
      }
      const std::string warning = reach_text(bound, reached[bound], allowed[bound]);
      if (!contains(unreached, warning)) unreached.push_back(warning);
    }
    return unreached;
  }

  bool is_stated(const std::string& name, bool is_upper) const {
    for (std::size_t bound = 0; bounds_ != nullptr && bound < bounds_->size(); ++bound) {
      if (lowercase(bounds_->name(bound)) == lowercase(name) &&
          bounds_->is_upper(bound) == is_upper) {
        return true;
      }
    }
    return false;
  }

  // Each line of testlib's log is a variable and its ends that were hit: "n": min-value-hit
  Words unreached_in_validators(const CaseGroup& group) const {
    const std::vector<CaseRef>& cases = group.cases;
    Words logs(cases.size());
    context_.workers.for_each(cases.size(), [&](Worker& worker, std::size_t index) {
      logs[index] = validators_.overview_log(worker, *cases[index]);
    });
    std::map<std::string, std::string> hits;
    for (const std::string& log : logs) {
      for (const std::string_view line : split_lines(log)) {
        const std::size_t end = line.rfind("\":");
        if (!line.starts_with('"') || end == 0 || end == std::string_view::npos) continue;
        hits[std::string(line.substr(1, end - 1))] += line.substr(end);
      }
    }
    if (hits.empty() && bounds_ == nullptr && !problem_.statement.file.empty() &&
        placeholder_statements(problem_).empty()) {
      context_.observer.note(
          "{}: the statement gives no shape, so nothing shows whether the cases reach its "
          "bounds; `judge shape --save` lets you write them",
          problem_.name);
    }
    Words unreached;
    for (const auto& [name, ends] : hits) {
      for (const bool is_upper : {true, false}) {
        if (contains(ends, is_upper ? "max-value-hit" : "min-value-hit") ||
            is_stated(name, is_upper)) {
          continue;
        }
        unreached.push_back(fmt::format("{} never reaches the validator's {} bound", name,
                                        is_upper ? "upper" : "lower"));
      }
    }
    return unreached;
  }

  // Inputs that no validator should accept, and what is wrong with them.
  struct Probe {
    Words inputs{};
    std::string fault{};
  };

  // To pass a bound such as l <= r may pass 1 <= r too, so that takes a few tries.
  Probe past(std::size_t bound) const {
    Values gaps(bounds_->size());
    gaps[bound] = -1;
    Probe probe{{},
                fmt::format("{} = {}, though it should be at {} {}", bounds_->name(bound),
                            bounds_->text(bound, -1), bounds_->is_upper(bound) ? "most" : "least",
                            bounds_->text(bound, 0))};
    if (const auto input = bounds_->input_at(bound, gaps)) probe.inputs.push_back(*input);
    constexpr std::uint64_t tries = 4;
    constexpr std::size_t size = 25;
    for (std::uint64_t seed = 1; seed <= tries && !bounds_->is_constant(bound); ++seed) {
      const auto invent = [&](const Shape& shape, std::uint64_t attempt) {
        return invent_small(shape, tries * seed + attempt, size);
      };
      if (const auto input = bounds_->input_at(bound, gaps, invent)) probe.inputs.push_back(*input);
    }
    return probe;
  }

  // Any text may be valid where the problem is about text, which only a shape can tell.
  Probe junk(const CaseRef& valid, bool follows_case) const {
    const std::string line = "~junk~ \x01 #?% 1e -\n";
    if (follows_case && (bounds_ == nullptr || !survey_.violations_of(valid).empty() ||
                         fs::file_size(valid->input) > largest_surveyed_input)) {
      return {};
    }
    const std::string input =
        follows_case ? text_as_given(valid->input, *valid->settings) + line : line;
    if (bounds_ != nullptr && bounds_->read(input).violations.empty()) return {};
    return {{input}, follows_case ? "junk after the end of " + valid->name : "plain junk"};
  }

  Words accepted_but_invalid() const {
    if (validators_.empty() || cases_.empty()) return {};
    std::map<std::map<std::string, Words>, CaseRef> by_arguments;
    for (const CaseRef& test : simplest_first(cases_)) {
      by_arguments.try_emplace(test->settings->validator_arguments, test);
    }
    constexpr std::size_t kinds_of_junk = 2;
    Words warnings(kinds_of_junk + (bounds_ == nullptr ? 0 : bounds_->size()));
    context_.workers.for_each(warnings.size(), [&](Worker& worker, std::size_t index) {
      context_.observer.status("trying the validators on invalid inputs");
      Probe probe = index < kinds_of_junk ? Probe() : past(index - kinds_of_junk);
      for (const auto& group : by_arguments) {
        if (index < kinds_of_junk) probe = junk(group.second, index == 1);
        const auto is_accepted = [&](const std::string& input) {
          return accepts_probe(worker, validators_, *group.second, input);
        };
        if (std::ranges::any_of(probe.inputs, is_accepted)) {
          warnings[index] = "the validators accept " + probe.fault;
        }
      }
    });
    std::erase(warnings, "");
    return warnings;
  }

  Context& context_;
  const Problem& problem_;
  const Validators& validators_;
  const std::vector<CaseRef>& cases_;
  std::set<CaseRef> chosen_;
  const CaseSurvey& survey_;
  const StatedBounds* bounds_;
};

}  // namespace

void find_weak_spots(OpenProblem& open, const CaseSurvey& survey, const std::vector<CaseRef>& cases,
                     InputCheck& check) {
  WeakSpots(open, survey, cases).add_to(check);
  append(check.warnings, placeholder_statements(open.problem()));
}

Words placeholder_statements(const Problem& problem) {
  Words sentences;
  for (const fs::path& file : problem.publication.statements) {
    const std::string start = read_start(file, 4096);
    if (is_one_of(trim(without_bom(start)), {"", printable(problem.title), printable(problem.name),
                                             printable(problem.url)})) {
      sentences.push_back("the statement " + shown_path(file) + " is still the placeholder");
    }
  }
  return sentences;
}

}  // namespace judge
