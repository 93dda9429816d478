#include "authoring/case_survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judging/solution.hpp"
#include "platform/interrupt.hpp"

namespace judge {
namespace {

void add_cases_of(const Group& group, std::vector<CaseRef>& cases) {
  append(cases, group.cases);
  for (const Group& part : group.groups) add_cases_of(part, cases);
}

// The least gap that is allowed, between one that is refused and a greater one that is not.
Value least_allowed(Value refused, Value allowed, const std::function<bool(Value)>& is_allowed) {
  while (allowed - refused > 1) {
    const Value middle = refused + (allowed - refused) / 2;
    (is_allowed(middle) ? allowed : refused) = middle;
  }
  return allowed;
}

// A validator that takes any value draws no bound, and nor does one that takes huge inputs.
Value drawn_gap(Worker& worker, const StatedBounds& guesses, std::size_t bound,
                const Validators& validators, const TestCase& test) {
  constexpr std::size_t most_bytes = 8 * mib;
  Values gaps(guesses.size());
  std::size_t bytes = 0;
  const auto is_allowed = [&](Value gap) {
    gaps[bound] = gap;
    const std::optional<std::string> input = guesses.input_at(bound, gaps);
    bytes = input ? input->size() : 0;
    return input && accepts_probe(worker, validators, test, *input);
  };
  if (!guesses.is_constant(bound) || !is_allowed(0)) return StatedBounds::never_met;
  for (Value allowed = 0; allowed > -largest_value / 2 && bytes < most_bytes;
       allowed = 2 * allowed - 1) {
    if (!is_allowed(2 * allowed - 1)) return least_allowed(2 * allowed - 1, allowed, is_allowed);
  }
  return StatedBounds::never_met;
}

// Only the samples check how a statement is read, since any other case may be what breaks it.
std::optional<Shape> shape_to_hold_cases_to(OpenProblem& open) {
  const Problem& problem = open.problem();
  std::optional<ProblemShape> given =
      problem.statement.is_named ? std::nullopt : edited_shape(problem);
  if (given && !given->shape.is_guess()) return given->shape;
  Examples samples;
  for (const CaseRef& test : filtered(problem.cases, &TestCase::is_sample)) {
    samples.push_back({text_as_given(test->input, *test->settings), test->name});
  }
  given = stated_shape(open, samples);
  return given ? std::optional(given->shape) : std::nullopt;
}

// The problem's shape, with each guessed bound moved out to where the validators draw it.
std::optional<Shape> widened_to_validators(OpenProblem& open, const Validators& validators) {
  Context& context = open.context();
  Shape shape;
  try {
    shape = require_shape(open, examples_of(open, 1)).shape;
  } catch (const Error&) {
    context.observer.note(
        "the inputs fit no shape that the judge knows, so none is invented; `judge shape` says "
        "more");
    return std::nullopt;
  }
  shape.most_values = most_values_in_input;
  const StatedBounds guesses(std::move(shape), true);
  const TestCase test{.settings = open.problem().settings};
  Values gaps(guesses.size());
  context.workers.for_each(gaps.size(), [&](Worker& worker, std::size_t bound) {
    context.observer.status("asking the validators for the bounds of " + guesses.name(bound));
    gaps[bound] = drawn_gap(worker, guesses, bound, validators, test);
  });
  return guesses.narrowed(gaps);
}

}  // namespace

std::vector<CaseGroup> folders_of(const Problem& problem) {
  std::vector<CaseGroup> folders{{"secret", problem.root.cases}};
  const auto add = [&](const Group& group) {
    add_cases_of(group, is_kit_folder(group) ? folders[0].cases
                                             : folders.emplace_back(CaseGroup{group.name}).cases);
  };
  for (const Group& group : problem.root.groups) {
    if (group.name != "secret") {
      add(group);
      continue;
    }
    append(folders[0].cases, group.cases);
    std::ranges::for_each(group.groups, add);
  }
  return filtered(folders, [](const CaseGroup& folder) { return !folder.cases.empty(); });
}

std::vector<CaseGroup> groups_with_bounds(const Problem& problem) {
  std::vector<CaseGroup> groups;
  for (CaseGroup& folder : folders_of(problem)) {
    if (std::ranges::all_of(folder.cases, &TestCase::is_sample)) continue;
    const auto alike = std::ranges::find_if(groups, [&](const CaseGroup& other) {
      return !problem.is_scored && other.cases[0]->settings->validator_arguments ==
                                       folder.cases[0]->settings->validator_arguments;
    });
    if (alike != groups.end()) {
      alike->name += " and " + folder.name;
      append(alike->cases, folder.cases);
      continue;
    }
    const Group* own = problem.root.find(folder.name);
    for (const std::string& name : own == nullptr ? Words() : own->rule.required_groups) {
      if (const Group* required = problem.root.find(name)) add_cases_of(*required, folder.required);
    }
    groups.push_back(std::move(folder));
  }
  if (groups.size() <= 1) return {{"", problem.cases}};
  return groups;
}

CaseSurvey::CaseSurvey(OpenProblem& open, Guesses guesses, Validators validators)
    : context_(open.context()), validators_(std::move(validators)) {
  std::optional<Shape> shape = shape_to_hold_cases_to(open);
  is_confirmed_ = shape && !shape->is_guess();
  if (guesses == Guesses::ask_validators && has_guesses_to_ask()) {
    shape = widened_to_validators(open, validators_);
  }
  if (!shape) return;
  bounds_.emplace(std::move(*shape));
  read_cases(open.problem().cases);
}

// A case that cannot be read may reach any bound. Where the layout is a guess, that is the one to
// blame.
void CaseSurvey::read_cases(const std::vector<CaseRef>& cases) {
  const StatedBounds& bounds = bounds_.value();
  const auto is_huge = [](const CaseRef& test) {
    return fs::file_size(test->input) > largest_surveyed_input;
  };
  for (const CaseRef& test : cases) readings_[test] = {{}, Values(bounds.size())};
  context_.workers.for_each(cases.size(), [&](Worker&, std::size_t index) {
    const CaseRef& test = cases[index];
    context_.observer.status("reading " + test->name);
    throw_if_interrupted();
    if (!is_huge(test)) {
      readings_.at(test) = bounds.read(text_as_given(test->input, *test->settings));
    }
  });
  Words unread;
  for (const CaseRef& test : cases) {
    auto& [violations, gaps] = readings_.at(test);
    if (is_huge(test)) {
      unread.push_back(
          fmt::format("{}, which has over {} MiB", test->name, largest_surveyed_input / mib));
    } else if (!is_confirmed_ && contains(violations, Source::written, &Violation::source)) {
      unread.push_back(test->name + ", which does not fit what `judge shape` guesses");
      std::ranges::fill(gaps, 0);
    }
  }
  if (unread.empty() || bounds.size() == 0) return;
  context_.observer.note("no bound is called unreached in a group with a case such as {}",
                         unread[0]);
}

// A validator that accepts an input outweighs a layout that is only our reading.
std::optional<Violation> CaseSurvey::breach_among(const std::vector<Violation>& violations) const {
  for (const Violation& each : violations) {
    if (each.source == Source::stated ||
        (each.source == Source::written && (is_confirmed_ || validators_.empty()))) {
      return each;
    }
  }
  return std::nullopt;
}

Values CaseSurvey::reached_gaps(const CaseGroup& group) const {
  std::vector<CaseRef> cases = group.cases;
  append(cases, group.required);
  Values least(bounds_.value().size(), StatedBounds::never_met);
  for (const CaseRef& test : cases) {
    std::ranges::transform(least, readings_.at(test).gaps, least.begin(), std::ranges::min);
  }
  return least;
}

Values CaseSurvey::allowed_gaps(const CaseGroup& group) const {
  const Values reached = reached_gaps(group);
  Values allowed(reached.size());
  if (group.name.empty() || validators_.empty()) return allowed;
  context_.workers.for_each(allowed.size(), [&](Worker& worker, std::size_t bound) {
    context_.observer.status("asking the validators for the bounds of " + group.name);
    allowed[bound] = allowed_gap(worker, *group.cases[0], bound, reached);
  });
  return allowed;
}

// The inputs keep all other values within what the group's cases have. If the validators reject
// even the value that those reach, the group has a rule of another kind, and nothing is learned.
Value CaseSurvey::allowed_gap(Worker& worker, const TestCase& test, std::size_t bound,
                              Values gaps) const {
  const auto is_allowed = [&](Value gap) {
    gaps[bound] = gap;
    const std::optional<std::string> input = bounds_.value().input_at(bound, gaps);
    return input && accepts_probe(worker, validators_, test, *input);
  };
  const Value allowed = gaps[bound];
  if (allowed <= 0 || allowed == StatedBounds::never_met) return 0;
  if (!is_allowed(allowed - 1)) return is_allowed(allowed) ? allowed : 0;
  return is_allowed(0) ? 0 : least_allowed(0, allowed, is_allowed);
}

bool accepts_probe(Worker& worker, const Validators& validators, const TestCase& test,
                   std::string_view input) try {
  const double seconds = 1 + static_cast<double>(input.size()) / mib;
  return !validators.within(seconds).objection(worker, Capture::of(input).path(), test);
} catch (const Error&) {
  return false;
}

}  // namespace judge
