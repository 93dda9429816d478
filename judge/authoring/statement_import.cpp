#include "authoring/statement_import.hpp"

#include "base/hash.hpp"
#include "formats/load.hpp"
#include "formats/plain/plain_cases.hpp"
#include "platform/machine.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

void add_samples(const Cache& cache, Problem& problem, const Page& page) {
  const auto keep = [&](const std::string& text) {
    return trim(text).empty() ? fs::path()
                              : cache.place_with("statements/" + hash_of(text), tidied_text(text));
  };
  std::size_t number = 0;
  for (const auto& [input, answer] : page.samples) {
    std::string name = fmt::format("sample/{}", ++number);
    const std::string own = tidied_text(input);
    const auto is_it = [&](const CaseRef& test) {
      return !test->answer.empty() && tidied_text(read_start(test->input, 2 * own.size())) == own;
    };
    if (page.asks_for_function && std::ranges::any_of(problem.cases, is_it)) continue;
    if (contains(problem.cases, name, &TestCase::name)) name = fmt::format("example/{}", number);
    problem.cases.push_back(problem.root.cases.emplace_back(
        make_case({name, keep(input), keep(answer), "", problem.settings, true})));
  }
}

}  // namespace

StatementFile named_statement(const fs::path& file) {
  StatementFile statement{.file = full_path(file), .is_named = true};
  for (const fs::path& folder :
       {statement.file.parent_path(), statement.file.parent_path().parent_path()}) {
    if (!is_package(folder)) continue;
    const StatementFile own = load_problem(folder, temporary_root()).statement;
    if (own.file.parent_path() == statement.file.parent_path()) statement.values = own.values;
  }
  return statement;
}

void require_statement(const fs::path& file) {
  const Page page = page_of(named_statement(file));
  if (!page.input.empty() || !page.samples.empty()) return;
  throw Error("{} has no section on the input and no sample; is it the problem's page?",
              shown_path(file));
}

void take_output_rules(const Page& page, Overrides& options) {
  if ((options.input_file + options.output_file + options.tester).empty() &&
      page.input_file != page.output_file) {
    options.input_file = page.input_file;
    options.output_file = page.output_file;
  }
  if (options.scores() || !options.checker.empty() || page.is_interactive) return;
  if (!options.changes_comparison()) {
    options.tolerance = page.tolerance;
    options.ignores_case = page.ignores_case;
  }
  if (options.compare.empty()) options.compare = page.order;
}

void use_statement(Context& context, Problem& problem, Overrides& options) {
  problem.statement = named_statement(options.statement);
  problem.read_from.push_back(problem.statement.file);
  const Page page = page_of(problem.statement);
  problem.asks_for_function = page.asks_for_function;
  problem.changes_argument = page.changes_argument;
  // A function's own cases are few, and only add to the examples. What a search has saved must not
  // displace the samples that it started from.
  const auto is_find = [](const CaseRef& test) {
    return contains_any(test->name, {"counterexample-", "original-", "worst-"});
  };
  if ((page.asks_for_function && !problem.is_package) ||
      std::ranges::all_of(problem.cases, is_find)) {
    add_samples(context.toolchain.cache(), problem, page);
  }
  if (page.samples.empty()) problem.no_cases_message += "; the statement shows no sample";
  const bool is_compared = std::holds_alternative<Compared>(problem.judgement) &&
                           !options.scores() && (options.checker + options.interactor).empty();
  if (is_compared && options.compare.empty() && !page.several_answers.empty()) {
    problem.judgement = Compared{page.several_answers, page.refusals};
  }
  // A package has its own rules.
  if (problem.is_package) return;
  if (!problem.limits.cpu_seconds) problem.limits.cpu_seconds = page.cpu_seconds;
  if (!problem.limits.memory_mib) problem.limits.memory_mib = page.memory_mib;
  if (is_compared && page.is_interactive) problem.judgement = Interactive();
  if (!problem.has_checker()) take_output_rules(page, options);
}

fs::path keep_statement(const StatementFile& statement, const fs::path& options_file) {
  const std::string text = statement_text(statement);
  // A name such as a.txt could be taken for a case. The hash keeps any earlier copy whole.
  const std::string extension = lowercase(statement.file.extension().native());
  fs::path copy = options_file;
  copy.replace_extension(
      fmt::format("statement-{}{}", hash_of(text).substr(0, 8),
                  is_one_of(extension, {".html", ".htm", ".md", ".tex"}) ? extension : ""));
  WritableFolder(copy.parent_path()).create(copy, text);
  return copy;
}

}  // namespace judge
