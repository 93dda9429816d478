#include "cli/options.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/machine.hpp"

namespace judge {

CLI::Validator number_between(double low, double high) {
  return {[=](const std::string& text) {
            const std::optional<double> value = parse_number<double>(text);
            if (value && *value >= low && *value <= high) return std::string();
            return fmt::format("expected a number from {} to {}, not '{}'", low, high, text);
          },
          ""};
}

CLI::Option* add_repeated_option(CLI::App& parser, const char* name, Words& values,
                                 const char* type, const char* help) {
  return add_option(parser, name, values, type, help)->allow_extra_args(false);
}

CLI::Option* add_choice_option(CLI::App& parser, const char* name, std::string& value,
                               const char* choices, const char* help) {
  return add_option(parser, name, value, choices, help)
      ->check(CLI::IsMember(split_words(replace_all(choices, "|", " "))).description(""));
}

void add_target_argument(CLI::App& parser, std::string& target) {
  add_option(parser, "target", target, "", "A problem's name, a source file or an executable")
      ->required();
}

void add_limit_options(CLI::App& parser, Overrides& limits) {
  const auto add = [&](const char* name, auto& value, const char* unit, double least,
                       const char* help) {
    add_option(parser, name, value, unit, help)
        ->group(judging_group)
        ->check(number_between(least, 1e6));
  };
  add("-t,--time-limit", limits.cpu_seconds, "SECONDS", 0.001,
      "CPU time (default: the problem's, else 2)");
  add("-m,--memory-limit", limits.memory_mib, "MIB", 1,
      "Memory (default: the problem's, else 256)");
  add("--output-limit", limits.output_mib, "MIB", 0.001,
      "Output (default: the problem's, else 64)");
}

void add_sandbox_options(CLI::App& parser, Sandboxing& sandboxing) {
  const auto add = [&](const char* name, Sandboxing chosen, const std::string& help) {
    return parser
        .add_flag_callback(
            name, [&sandboxing, chosen] { sandboxing = chosen; }, help)
        ->group(judging_group);
  };
  const std::string usual =
      sandboxing == Sandboxing::all ? "the default" : "default: only other people's";
  add("--sandbox", Sandboxing::all, "Build and run every program in a sandbox (" + usual + ')')
      ->excludes(add("--no-sandbox", Sandboxing::none, "Give every program all of your rights"));
}

void add_remember_option(CLI::App& parser, Overrides& given) {
  parser.add_flag(
      "--remember", given.remembers,
      "Keep these options in the problem's judge.yaml, and trust its folder as your own");
}

void add_context_options(CLI::App& parser, Context::Settings& settings) {
  add_sandbox_options(parser, settings.sandboxing);
  settings.jobs = available_cores();
  add_option(parser, "-j,--jobs", settings.jobs, "N",
             "How many programs run at once (default: one a core)")
      ->check(number_between(1, 256));
}

void add_only_option(CLI::App& parser, Words& patterns) {
  add_repeated_option(parser, "--only", patterns, "GLOB",
                      "Only the cases whose name matches; may be repeated");
}

void add_shard_option(CLI::App& parser, std::optional<Shard>& shard, const char* help) {
  const auto parse = [&shard](const std::string& text) {
    shard = Shard::parse(text);
    if (!shard) throw Error("--shard needs K/N with K from 1 to N, not '{}'", text);
  };
  parser.add_option_function<std::string>("--shard", parse, help)->type_name("K/N");
}

void add_flags_options(CLI::App& parser, Overrides& given) {
  add_option(parser, "--flags", given.flags, "\"...\"", "More compiler flags for the solution")
      ->group(judging_group);
  add_repeated_option(parser, "-I", given.include_folders, "DIR",
                      "A folder of headers, for every program; may be repeated")
      ->group(judging_group);
}

void add_call_options(CLI::App& parser, Overrides& given) {
  add_option(parser, "--function", given.function, "NAME",
             "The function to call, where several could be meant")
      ->group(judging_group);
  add_option(parser, "--grader", given.grader, "SOURCE",
             "It calls a solution that has no main (default: grader.EXT beside that)")
      ->group(judging_group);
}

JudgingOptions::JudgingOptions(CLI::App& parser) : parser_(parser) {
  const auto add = [&](const char* name, std::string& value, const char* type, const char* help) {
    add_option(parser, name, value, type, help)->group(judging_group);
  };
  const auto add_flag = [&](const char* name, bool& value, const char* help) {
    parser.add_flag(name, value, help)->group(judging_group);
  };
  add("--cases", cases_, "NAME|DIR",
      "A problem of the kit, a package, or a plain folder or zip of cases");
  add_limit_options(parser, given);
  add("--compare", given.compare, "tokens|lines|exact|unordered|sets",
      "What must match (default: tokens, or as a package says)");
  add("--tolerance", given.tolerance, "E", "Accept numbers within this absolute or relative error");
  add_flag("--ignore-case", given.ignores_case, "Accept Yes for YES");
  add("--checker", given.checker, "SOURCE", "A program that rules on the output");
  add("--interactor", given.interactor, "SOURCE", "A program that talks with the solution");
  add("--style", given.style, "testlib|icpc|cms|oi", "How to call those two (default: testlib)");
  add("--scorer", given.scorer, "SOURCE", "Called as `scorer INPUT OUTPUT`; it prints `Score = N`");
  add_flag("--interactive", given.scorer_is_interactive, "The scorer talks with the solution");
  add("--tester", given.tester, "SOURCE",
      "A scorer that starts the solution, as AtCoder's `tester` does");
  add("--objective", given.objective, "max|min", "Which scores are better (default: max)");
  add("--input-file", given.input_file, "NAME", "The solution reads this file, not standard input");
  add("--output-file", given.output_file, "NAME",
      "The solution writes this file, not standard output");
  add("--generator", given.generator, "\"SOURCE WORDS\"",
      "Gets the words, then SEED and SIZE from 1 to 100, unless {seed} or {size} places them");
  add_option(parser, "--shape", given.shape, "FILE",
             "The shape of the inputs (default: the saved one, the statement's, or a learned one)");
  add_statement_option(parser, given.statement);
  add_call_options(parser, given);
  add_flags_options(parser, given);
  add_flag("--debug", debug_, "Build with sanitizers and checked containers");
  add_remember_option(parser, given);
}

void JudgingOptions::add_seeds_option() {
  add_option(parser_, "--seeds", given.seeds, "FIRST-LAST",
             "Judge on the generator's inputs for these seeds")
      ->group(judging_group);
}

std::string JudgingOptions::test_command(const Console& console, const std::string& target,
                                         const fs::path& cases) const {
  if (target.empty()) return {};
  std::string typed = console.program_name() + " test " + shell_quote(target);
  if (cases_.empty() && !cases.empty()) typed += " --cases " + shell_quote(shown_path(cases));
  for (const CLI::Option* option : parser_.get_options()) {
    // With --seeds these make the cases. Without it, they leave the verdict alone.
    const bool makes_cases =
        is_one_of(option->get_name(), {"--generator", "--reference", "--validator"});
    if (makes_cases ? given.seeds.empty() : option->get_group() != judging_group) continue;
    for (const std::string& value : option->results()) {
      typed += option->get_snames().empty() ? " --" + option->get_lnames()[0]
                                            : " -" + option->get_snames()[0];
      if (option->get_expected() > 0) typed += ' ' + shell_quote(value);
    }
  }
  return typed;
}

FollowUp JudgingOptions::follow_up(const Console& console, const std::string& target) const {
  const std::string& problem = cases_.empty() ? target : cases_;
  const std::string statement =
      given.statement.empty() ? "" : " --statement " + shell_quote(given.statement);
  return {test_command(console, target), console.program_name() + " add " + shell_quote(problem),
          console.program_name() + " shape " + shell_quote(problem) + statement};
}

}  // namespace judge
