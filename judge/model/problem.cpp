#include "model/problem.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {

void Problem::note_unused(std::string_view reason, Words files, Unused::Kind kind) {
  if (files.empty()) return;
  constexpr std::size_t named = 10;
  std::ranges::sort(files, natural_less);
  const std::string rest =
      files.size() > named ? fmt::format(" and {} more", files.size() - named) : "";
  files.resize(std::min(files.size(), named));
  unused.push_back({fmt::format("{}: {}{}", reason, join(files, ", "), rest), kind});
}

Words GeneratorCall::arguments_for(std::uint64_t seed, std::size_t size) const {
  Words words = arguments;
  for (std::string& word : words) {
    word = replace_all(replace_all(word, "{seed}", std::to_string(seed)), "{size}",
                       std::to_string(size));
  }
  return words;
}

void Problem::for_each_program(const std::function<void(ProgramSpec&)>& visit) {
  for (auto* programs : {&checkers, &validators, &answer_validators}) {
    std::ranges::for_each(*programs, visit);
  }
  for (auto* program : {&interactor, &tester, &group_scorer, &reference}) {
    if (*program) visit(**program);
  }
  for (GeneratorCall& call : stress_generators) visit(call.generator);
  for (Submission& submission : submissions) visit(submission.program);
  if (!recipe) return;
  for (RecipeLine& line : recipe->lines) {
    if (!line.generator.source.empty()) visit(line.generator);
  }
}

Words Problem::subtasks() const {
  Words names;
  const auto secret = std::ranges::find(root.groups, "secret", &Group::name);
  if (!is_scored || secret == root.groups.end()) return names;
  for (const Group& group : secret->groups) {
    const std::string last = fs::path(group.name).filename();
    if (!is_one_of(last, {"saved", "generated"})) names.push_back(last);
  }
  std::ranges::sort(names, natural_less);
  return names;
}

void Problem::drop_groups() {
  static const AggregationRule usual;
  root.rule = usual;
  root.groups.clear();
  root.cases = cases;
}

}  // namespace judge
