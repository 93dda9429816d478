#include "workspace/shards.hpp"

#include <fmt/format.h>

#include <fstream>

#include "base/hash.hpp"
#include "languages/flags.hpp"

namespace judge {
namespace {

std::string hash_in_chunks(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string chunk(1 << 16, '\0');
  std::string hash;
  while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    hash = hash_of_parts({hash, chunk.substr(0, stream.gcount())});
  }
  return hash;
}

void add_rules(const Group& group, Words& parts) {
  const AggregationRule& rule = group.rule;
  append(parts, {group.name, hash_of_parts(rule.required_groups),
                 hash_of_parts(rule.scorer_arguments.value_or(Words{"none"})),
                 fmt::format("{} {} {} {} {} {} {}", static_cast<int>(rule.scores),
                             static_cast<int>(rule.verdicts), rule.accepts_if_any,
                             rule.stops_at_failure, rule.ignores_sample,
                             rule.min_score.value_or(-1), rule.max_score.value_or(-1))});
  for (const Group& below : group.groups) add_rules(below, parts);
}

// Of a solution's files, with the headers and modules that it imports.
std::string solution_hash(const Toolchain& toolchain, const fs::path& solution,
                          const BuildOptions& options) {
  Words parts = IncludePaths(options.flags).other_flags;
  append(parts, {options.debug ? "debug" : "", solution.extension(), content_hash(solution)});
  for (const fs::path& file : toolchain.imports_of(
           {.source = solution, .flags = options.flags, .strangers = options.strangers})) {
    parts.push_back(content_hash(file));
  }
  return hash_of_parts(parts);
}

}  // namespace

std::string content_hash(const fs::path& path) {
  Words parts;
  for (const fs::path file : files_of(path)) {
    append(parts, {file.lexically_relative(path), hash_in_chunks(file)});
  }
  return hash_of_parts(parts);
}

std::string cases_hash(const Problem& problem, const std::vector<CaseRef>& cases) {
  Words parts;
  for (const CaseRef& test : cases) {
    const CaseSettings& settings = *test->settings;
    append(parts, {test->name, content_hash(test->input), content_hash(test->answer),
                   content_hash(test->files), settings.fingerprint(),
                   hash_of_parts(settings.checker_arguments), settings.comparison.fingerprint(),
                   test->scoring ? number_text(test->scoring->accepted) : ""});
    parts = {hash_of_parts(parts)};
  }
  parts.push_back(problem.limits.output_mib ? number_text(*problem.limits.output_mib) : "");
  append(parts, {number_text(problem.limits.code_kib.value_or(0)), hash_of_parts(problem.languages),
                 std::to_string(problem.max_passes)});
  if (problem.allows_other_answers()) parts.emplace_back("several answers");
  if (problem.minimises) parts.emplace_back("minimises");
  for (const auto& [language, driver] : problem.drivers) {
    for (const fs::path& file : driver.parts) parts.push_back(language + content_hash(file));
  }
  if (problem.grader) parts.push_back(content_hash(problem.grader->source));
  if (!problem.function.empty()) parts.push_back(problem.function);
  add_rules(problem.root, parts);
  for (const ProgramSpec& checker : problem.checkers()) {
    parts.push_back(content_hash(checker.source));
  }
  for (const ProgramSpec* program : {problem.interactor(), problem.tester_program()}) {
    parts.push_back(program != nullptr ? content_hash(program->source) : "");
  }
  parts.push_back(problem.group_scorer ? content_hash(problem.group_scorer->source) : "");
  return hash_of_parts(parts);
}

std::shared_ptr<const WholeRun> label_shard(ShardLabel& label, const OpenProblem& open,
                                            const fs::path& solution, const BuildOptions& options,
                                            const std::vector<CaseRef>& cases) {
  label.solutions_hash =
      hash_of(label.solutions_hash + solution_hash(open.context().toolchain, solution, options));
  label.cases_hash = hash_of(label.cases_hash + cases_hash(open.problem(), cases));
  return std::make_shared<WholeRun>(WholeRun{open.problem().root, cases});
}

}  // namespace judge
