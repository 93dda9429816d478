#include "workspace/overrides.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>
#include <utility>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

void require_choice(const char* option, const std::string& value, const Words& choices) {
  if (value.empty() || std::ranges::count(choices, value) > 0) return;
  throw Error(fmt::format("{} takes {}, not '{}'", option, join(choices, " or "), value));
}

Protocol protocol_of_style(const std::string& style) {
  Words names;
  for (const auto& [name, protocol] : checker_styles) {
    if (style == name) return protocol;
    names.emplace_back(name);
  }
  require_choice("--style", style, names);
  return Protocol::testlib;
}

long double parse_tolerance(const std::string& text) {
  const std::optional<long double> value = parse_float(text);
  if (!value) throw Error("--tolerance needs a number such as 1e-6, not '" + text + "'");
  if (*value >= 0 && *value < 1) return *value;
  // 1e6 has lost its minus, -1e6 has it in the wrong place, and 6 is a count of digits.
  const long double size = std::abs(*value);
  const long double digits =
      size > 1 && size < 20 && !contains(lowercase(text), "e") ? size : std::abs(std::log10(size));
  throw Error(fmt::format("--tolerance {} is not between 0 and 1; did you mean 1e-{:.0f}?", text,
                          digits < 1 ? 6 : digits));
}

template <class Change>
void change_settings(Problem& problem, const Change& change) {
  change(*problem.settings);
  for (const CaseRef& test : problem.cases) change(*test->settings);
}

void override_comparison(Problem& problem, const Overrides& overrides) {
  using enum Comparison::Spacing;
  const std::map<std::string, Comparison::Spacing> spacings{
      {"tokens", any}, {"lines", lines}, {"exact", same}};
  change_settings(problem, [&](CaseSettings& settings) {
    Comparison& comparison = settings.comparison;
    if (overrides.compare == "exact") comparison = {};
    if (!overrides.compare.empty()) {
      comparison.spacing = spacings.at(overrides.compare);
      comparison.case_sensitive = true;
    }
    if (!overrides.tolerance.empty()) {
      comparison.absolute_tolerance = comparison.relative_tolerance =
          parse_tolerance(overrides.tolerance);
    }
    if (overrides.ignores_case) comparison.case_sensitive = false;
  });
  if (overrides.compare.empty() && overrides.tolerance.empty() && !problem.checkers.empty()) {
    problem.unused.push_back(
        {"--ignore-case has no effect: the problem's checker rules", Unused::Kind::remark});
  } else if (!std::exchange(problem.checkers, {}).empty()) {
    problem.unused.push_back({"--compare and --tolerance take the place of the problem's checker",
                              Unused::Kind::remark});
  }
  if (problem.interactive || !overrides.interactor.empty()) {
    problem.unused.push_back(
        {"--compare, --tolerance and --ignore-case have no effect: the interactor rules",
         Unused::Kind::remark});
  }
}

// The problem's own groups and scores give way to the plain sum of the scorer's.
void override_scoring(Problem& problem, const Overrides& overrides) {
  auto [source, key] = std::pair(overrides.interactor, "interactor");
  if (!overrides.tester.empty()) std::tie(source, key) = std::pair(overrides.tester, "tester");
  if (!overrides.scorer.empty()) std::tie(source, key) = std::pair(overrides.scorer, "scorer");
  const ProgramSpec scorer{.source = full_path(source),
                           .protocol = Protocol::scorer,
                           .named_by_user = true,
                           .strangers = overrides.strangers_of(key)};
  problem.checkers.clear();
  if (!overrides.tester.empty()) {
    problem.tester = scorer;
    problem.interactor.reset();
    problem.interactive = false;
  } else if (overrides.scorer_is_interactive ||
             (problem.interactor ? problem.interactor->source == scorer.source
                                 : problem.interactive)) {
    problem.interactor = scorer;
  } else {
    problem.checkers = {scorer};
  }
  problem.scorer = scorer.source;
  problem.is_scored = true;
  problem.minimises = overrides.objective == "min";

  for (CaseRef& test : problem.cases) {
    TestCase scored = *test;
    scored.scoring = scorers_scoring();
    test = std::make_shared<TestCase>(std::move(scored));
  }
  problem.drop_groups();
}

// A run by hand leaves the solution's own output under that name.
void distrust_answers(Problem& problem, const std::string& output_file) {
  for (CaseRef& test : problem.cases) {
    if (test->answer.empty() || fs::path(test->answer).filename() != output_file) continue;
    problem.unused.push_back({shown_path(test->answer) +
                              " may be the solution's own output, so it is not taken for an "
                              "answer; rename it to end in .ans"});
    auto unanswered = std::make_shared<TestCase>(*test);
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
    call.arguments.insert(call.arguments.end(), {"{seed}", "{size}"});
  }
  return call;
}

// Of C and C++ programs, only to those that would find a header there, so that no other is built
// again.
void offer_headers(Problem& problem, const Overrides& overrides) {
  const Words& folders = overrides.include_folders;
  if (folders.empty()) return;
  const auto offer = [&](ProgramSpec& program) {
    Words flags = program.flags;
    for (const std::string& folder : folders) {
      const std::string flag = "-I" + full_path(folder).string();
      if (std::ranges::count(flags, flag) == 0) flags.push_back(flag);
    }
    for (const fs::path file : files_of(program.source)) {
      const bool is_c = file.extension().native().starts_with(".c") || file.extension() == ".C";
      if (file.extension() == ".py" || (is_c && IncludePaths(flags).headers_of(file) !=
                                                    IncludePaths(program.flags).headers_of(file))) {
        program.flags = flags;
        return add_strangers(program.strangers, overrides.strangers_of("include"));
      }
    }
  };
  for (auto* programs : {&problem.checkers, &problem.validators}) {
    std::ranges::for_each(*programs, offer);
  }
  for (auto* program : {&problem.reference, &problem.interactor, &problem.tester}) {
    if (*program) offer(**program);
  }
  for (GeneratorCall& call : problem.stress_generators) offer(call.generator);
  if (!problem.recipe) return;
  for (RecipeLine& line : problem.recipe->lines) {
    if (!line.generator.source.empty()) offer(line.generator);
  }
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
  add_strangers(all, strangers_of("include"));
  return all;
}

void Overrides::check() const {
  split_words(flags);
  split_generator(generator);
  require_choice("--compare", compare, {"tokens", "lines", "exact"});
  protocol_of_style(style);
  require_choice("--objective", objective, {"max", "min"});
  if (!tolerance.empty()) parse_tolerance(tolerance);
  for (const std::string& name : {input_file, output_file}) {
    if (contains(name, "/") || name == "." || name == "..") {
      throw Error("'" + name + "' is no plain name for a file in the solution's folder");
    }
  }
  const auto refuse_if = [](bool clash, const char* message) {
    if (clash) throw Error(message);
  };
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

void Overrides::apply_before_generating(Problem& problem) const {
  change_settings(problem, [&](CaseSettings& settings) {
    if (!input_file.empty()) settings.input_file = input_file;
    if (!output_file.empty()) settings.output_file = output_file;
  });
  if (!problem.is_package) distrust_answers(problem, output_file);
  offer_headers(problem, *this);
}

void Overrides::apply_to(Problem& problem) const {
  if (cpu_seconds) problem.limits.cpu_seconds = cpu_seconds;
  if (memory_mib) problem.limits.memory_mib = memory_mib;
  if (output_mib) problem.limits.output_mib = output_mib;
  if (changes_comparison()) override_comparison(problem, *this);
  const Protocol protocol = protocol_of_style(style);
  const auto named = [&](const fs::path& source, Protocol style_of_call, const char* key) {
    return ProgramSpec{.source = source,
                       .protocol = style_of_call,
                       .named_by_user = true,
                       .strangers = strangers_of(key)};
  };
  if (!style.empty() && (checker + interactor).empty()) {
    problem.unused.push_back(
        {"--style has no effect without --checker or --interactor", Unused::Kind::remark});
  }
  if (!checker.empty()) problem.checkers = {named(full_path(checker), protocol, "checker")};
  if (!interactor.empty()) {
    problem.interactor = named(full_path(interactor), protocol, "interactor");
  }
  if (!(checker + interactor + scorer + tester).empty()) {
    std::erase_if(problem.unused,
                  [](const Unused& unused) { return unused.kind == Unused::Kind::idle_program; });
  }
  if (scores()) override_scoring(problem, *this);
  problem.interactive = problem.interactive || problem.interactor;
  if (!reference.empty()) {
    problem.reference = {.source = reference, .strangers = strangers_of("reference")};
  }
  if (!validator.empty()) problem.validators = {named(validator, Protocol::testlib, "validator")};
  if (!shape.empty()) problem.stress_generators.clear();
  problem.shape = shape;
  if (!generator.empty()) problem.stress_generators = {generator_call(*this)};
  problem.solution_flags = solution_flags();
  problem.flag_strangers = flag_strangers();
  offer_headers(problem, *this);
  if (!problem.tester) return;
  // The tester starts each solution, so if any of those needs the sandbox, it does too.
  add_company(problem.tester->strangers, problem.flag_strangers);
  if (problem.is_package) add_company(problem.tester->strangers, problem.strangers);
}

}  // namespace judge
