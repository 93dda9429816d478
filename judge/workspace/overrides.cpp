#include "workspace/overrides.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

// What an option's value stands for in a table of names. No value stands for the first.
template <class Meaning, std::size_t size>
Meaning choice_of(const char* option, const std::string& value,
                  const std::array<std::pair<const char*, Meaning>, size>& choices) {
  Words names;
  for (const auto& [name, meaning] : choices) {
    if (value == name || value.empty()) return meaning;
    names.emplace_back(name);
  }
  throw Error("{} takes {}, not '{}'", option, join(names, " or "), value);
}

constexpr std::array<std::pair<const char*, Comparison>, 5> compare_modes{
    {{"tokens", {}},
     {"lines", {.spacing = Comparison::Spacing::lines}},
     {"exact", {.spacing = Comparison::Spacing::same}},
     {"unordered", {.order = Comparison::Order::any}},
     {"sets", {.order = Comparison::Order::any_inside}}}};

// Whether each minimises.
constexpr std::array<std::pair<const char*, bool>, 2> objectives{{{"max", false}, {"min", true}}};

long double parse_tolerance(const std::string& text) {
  const std::optional<long double> value = parse_float(text);
  if (!value) throw Error("--tolerance needs a number such as 1e-6, not '{}'", text);
  if (*value >= 0 && *value < 1) return *value;
  // 1e6 has lost its minus, -1e6 has it in the wrong place, and 6 is a count of digits.
  const long double size = std::abs(*value);
  const long double digits =
      size > 1 && size < 20 && !contains(lowercase(text), "e") ? size : std::abs(std::log10(size));
  throw Error("--tolerance {} is not between 0 and 1; did you mean 1e-{:.0f}?", text,
              digits < 1 ? 6 : digits);
}

template <class Change>
void change_settings(Problem& problem, const Change& change) {
  change(*problem.settings);
  for (const CaseRef& test : problem.cases) change(*test->settings);
  for (const auto& group : problem.save.groups) change(*group.second.settings);
}

void override_comparison(Problem& problem, const Overrides& overrides) {
  const Comparison mode = choice_of("--compare", overrides.compare, compare_modes);
  change_settings(problem, [&](CaseSettings& settings) {
    Comparison& comparison = settings.comparison;
    if (overrides.compare == "exact") comparison = {};
    if (!overrides.compare.empty()) {
      comparison.spacing = mode.spacing;
      comparison.order = mode.order;
      comparison.case_sensitive = true;
    }
    if (!overrides.tolerance.empty()) {
      comparison.absolute_tolerance = comparison.relative_tolerance =
          parse_tolerance(overrides.tolerance);
    }
    if (overrides.ignores_case) comparison.case_sensitive = false;
  });
  if (problem.is_interactive() || !overrides.interactor.empty()) {
    problem.remark("--compare, --tolerance and --ignore-case have no effect: the interactor rules");
  } else if (problem.has_checker() && (overrides.compare + overrides.tolerance).empty()) {
    problem.remark("--ignore-case has no effect: the problem's checker rules");
  } else if (problem.has_checker()) {
    problem.set_checkers({});
    problem.remark("--compare and --tolerance take the place of the problem's checker");
  }
}

ProgramSpec named_program(const Overrides& overrides, const char* key, const fs::path& source,
                          Protocol protocol) {
  return {.source = source,
          .protocol = protocol,
          .named_by_user = true,
          .strangers = overrides.strangers_of(key)};
}

// Overrides::check has refused the options that contradict each other.
void override_judgement(Problem& problem, const Overrides& overrides) {
  const auto named = [&](const char* key, const std::string& source, Protocol protocol) {
    return named_program(overrides, key, full_path(source), protocol);
  };
  const Protocol style = choice_of("--style", overrides.style, checker_styles);
  if (overrides.scores()) problem.set_checkers({});
  if (!overrides.checker.empty()) {
    problem.set_checkers({named("checker", overrides.checker, style)});
  }
  if (!overrides.interactor.empty()) {
    // With an objective and no scorer, the interactor gives the scores.
    const Protocol protocol =
        overrides.scores() && overrides.scorer.empty() ? Protocol::scorer : style;
    problem.judgement = Interactive{named("interactor", overrides.interactor, protocol),
                                    {problem.checkers().begin(), problem.checkers().end()}};
  }
  if (!overrides.tester.empty()) {
    problem.judgement = Tested{named("tester", overrides.tester, Protocol::scorer)};
  }
  if (overrides.scorer.empty()) return;
  const ProgramSpec scorer = named("scorer", overrides.scorer, Protocol::scorer);
  const ProgramSpec* interactor = problem.interactor();
  if (overrides.scorer_is_interactive ||
      (interactor != nullptr ? interactor->source == scorer.source : problem.is_interactive())) {
    problem.judgement = Interactive{scorer};
  } else {
    problem.set_checkers({scorer});
  }
}

// The problem's own groups and scores give way to the plain sum of the scorer's.
void score_each_case(Problem& problem) {
  problem.is_scored = true;
  for (CaseRef& test : problem.cases) {
    TestCase scored = *test;
    scored.scoring = scorers_scoring();
    test = make_case(std::move(scored));
  }
  problem.drop_groups();
}

// A solution that was run by hand has left its own output under the name of its output file.
void distrust_answers(Problem& problem, const std::string& output_file) {
  for (CaseRef& test : problem.cases) {
    if (test->answer.empty() || fs::path(test->answer).filename() != output_file) continue;
    problem.note_unused(shown_path(test->answer) +
                        " may be the solution's own output, so it is not taken for an "
                        "answer; rename it to end in .ans");
    auto unanswered = make_case(*test);
    unanswered->answer.clear();
    std::ranges::replace(problem.root.cases, CaseRef(test), CaseRef(unanswered));
    test = unanswered;
  }
}

GeneratorCall generator_call(const Overrides& overrides) {
  const Words words = split_generator(overrides.generator);
  GeneratorCall call{{.source = words[0], .strangers = overrides.strangers_of("generator")},
                     {words.begin() + 1, words.end()}};
  if (!contains_any(join(call.arguments, " "), {"{seed}", "{size}"})) {
    append(call.arguments, {"{seed}", "{size}"});
  }
  return call;
}

// Gives the folders of -I to the helpers that could use them. The others keep their cached builds.
void offer_libraries(Problem& problem, const Overrides& overrides, const Toolchain& toolchain) {
  const Words& folders = overrides.include_folders;
  if (folders.empty()) return;
  problem.for_each_helper([&](ProgramSpec& program) {
    ProgramSpec offered = program;
    for (const std::string& folder : folders) {
      const std::string flag = "-I" + full_path(folder).string();
      if (!contains(offered.flags, flag)) offered.flags.push_back(flag);
    }
    append(offered.strangers, overrides.strangers_of("include"));
    try {
      const Sources sources = toolchain.sources_of(offered);
      const bool takes_modules =
          sources.language != nullptr && sources.language->includes == Language::Includes::modules;
      if (takes_modules || sources.all != toolchain.sources_of(program).all) program = offered;
    } catch (const Error&) {
      // Its own build will say what is wrong with it.
    }
  });
}

}  // namespace

Words split_generator(const std::string& text) {
  std::error_code too_long;
  if (fs::exists(text, too_long)) return {text};
  const Words words = split_words(text);
  return words.empty() ? Words{text} : words;
}

Words Overrides::solution_flags() const {
  Words words = split_words(flags);
  for (const std::string& folder : include_folders) words.push_back("-I" + folder);
  return words;
}

Strangers Overrides::strangers_of(const std::string& key) const {
  return strangers.contains(key) ? strangers.at(key) : Strangers();
}

Strangers Overrides::flag_strangers() const {
  Strangers all = strangers_of("flags");
  append(all, strangers_of("include"));
  return all;
}

void Overrides::check() const {
  split_words(flags);
  split_generator(generator);
  choice_of("--compare", compare, compare_modes);
  choice_of("--style", style, checker_styles);
  choice_of("--objective", objective, objectives);
  if (!tolerance.empty()) parse_tolerance(tolerance);
  for (const std::string& name : {input_file, output_file}) {
    if (contains(name, "/") || name == "." || name == "..") {
      throw Error("'{}' is no plain name for a file in the solution's folder", name);
    }
  }
  const auto refuse_if = [](bool clash, const char* message) {
    if (clash) throw Error(message);
  };
  refuse_if(!function.empty() && !grader.empty(),
            "--grader makes the calls itself, so it allows no --function");
  refuse_if(compare == "exact" && !tolerance.empty(), "--compare exact allows no --tolerance");
  refuse_if(!checker.empty() && changes_comparison(),
            "--checker rules alone, so it allows no --compare, --tolerance or --ignore-case");
  refuse_if(
      scores() && (changes_comparison() || !checker.empty()),
      "a scorer rules alone, so it allows no --checker, --compare, --tolerance or --ignore-case");
  refuse_if(!tester.empty() && !(scorer + interactor + input_file + output_file).empty(),
            "--tester runs and scores the solution, so it allows no --scorer, --interactor or "
            "named files");
  refuse_if(!objective.empty() && (scorer + tester + interactor).empty(),
            "--objective needs --scorer, --tester or --interactor");
  refuse_if(scorer_is_interactive && (scorer.empty() || !interactor.empty()),
            "--interactive needs --scorer, and no --interactor");
  refuse_if(!interactor.empty() && is_one_of(style, {"cms", "oi"}),
            "the styles cms and oi are for checkers; an interactor's is testlib or icpc");
  refuse_if(!input_file.empty() && input_file == output_file,
            "--input-file and --output-file must differ");
}

void Overrides::name_what_is_called(Problem& problem) const {
  problem.function = function;
  problem.asks_for_function = problem.asks_for_function || !function.empty();
  if (grader.empty()) return;
  if (!fs::is_regular_file(grader)) throw Error("there is no file {}", grader);
  problem.grader = {.source = full_path(grader), .strangers = strangers_of("grader")};
  if (!problem.drivers.empty()) problem.remark("--grader takes the place of the problem's own");
  problem.drivers.clear();
}

void Overrides::apply_before_generating(Problem& problem, const Toolchain& toolchain) const {
  name_what_is_called(problem);
  change_settings(problem, [&](CaseSettings& settings) {
    if (!input_file.empty()) settings.input_file = input_file;
    if (!output_file.empty()) settings.output_file = output_file;
  });
  if (!problem.is_package) distrust_answers(problem, output_file);
  offer_libraries(problem, *this, toolchain);
}

void Overrides::apply_to(Problem& problem, const Toolchain& toolchain) const {
  if (cpu_seconds) problem.limits.cpu_seconds = cpu_seconds;
  if (memory_mib) problem.limits.memory_mib = memory_mib;
  if (output_mib) problem.limits.output_mib = output_mib;
  if (changes_comparison()) override_comparison(problem, *this);
  override_judgement(problem, *this);
  if (!style.empty() && (checker + interactor).empty()) {
    problem.remark("--style has no effect without --checker or --interactor");
  }
  if (!(checker + interactor + scorer + tester).empty()) {
    std::erase_if(problem.unused,
                  [](const Unused& unused) { return unused.kind == Unused::Kind::idle_program; });
  }
  if (scores()) {
    problem.minimises = choice_of("--objective", objective, objectives);
    score_each_case(problem);
  }
  if (!reference.empty()) {
    problem.reference = {.source = reference, .strangers = strangers_of("reference")};
  }
  if (!validator.empty()) {
    problem.validators = {named_program(*this, "validator", validator, Protocol::testlib)};
  }
  if (!shape.empty()) problem.stress_generators.clear();
  problem.shape = shape;
  if (!generator.empty()) problem.stress_generators = {generator_call(*this)};
  problem.solution_flags = solution_flags();
  problem.flag_strangers = flag_strangers();
  offer_libraries(problem, *this, toolchain);
  auto* tested = std::get_if<Tested>(&problem.judgement);
  if (tested == nullptr) return;
  // The tester starts each solution, so if any of those needs the sandbox, it does too.
  add_company(tested->tester.strangers, problem.flag_strangers);
  if (problem.is_package) add_company(tested->tester.strangers, problem.strangers);
}

}  // namespace judge
