#include "model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {

std::string CaseSettings::fingerprint() const {
  Words parts{hash_of_parts(solution_arguments), input_file, output_file,
              comparison.spacing == Comparison::Spacing::same ? "as saved" : "tidied"};
  for (const auto& [validator, words] : validator_arguments) {
    append(parts, {validator, hash_of_parts(words)});
  }
  return hash_of_parts(parts);
}

std::string Comparison::fingerprint() const {
  return fmt::format("{} {} {} {}", static_cast<int>(spacing), case_sensitive,
                     absolute_tolerance.value_or(-1), relative_tolerance.value_or(-1)) +
         std::string(static_cast<std::size_t>(order), '~');
}

const Group* Group::find(const std::string& wanted) const {
  if (name == wanted) return this;
  for (const Group& below : groups) {
    if (const Group* found = below.find(wanted)) return found;
  }
  return nullptr;
}

bool Group::uses_group_scorer() const {
  return rule.scorer_arguments || std::ranges::any_of(groups, &Group::uses_group_scorer);
}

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

std::span<const ProgramSpec> Problem::checkers() const {
  if (const auto* checked = std::get_if<Checked>(&judgement)) return checked->checkers;
  if (const auto* interactive = std::get_if<Interactive>(&judgement)) return interactive->checkers;
  if (const auto* scored = std::get_if<Scored>(&judgement)) return {&scored->scorer, 1};
  return {};
}

const ProgramSpec* Problem::interactor() const {
  const auto* interactive = std::get_if<Interactive>(&judgement);
  return interactive != nullptr && interactive->interactor ? &*interactive->interactor : nullptr;
}

const ProgramSpec* Problem::tester_program() const {
  return has_tester() ? &std::get<Tested>(judgement).tester : nullptr;
}

const ProgramSpec* Problem::scorer() const {
  for (const auto* program : {has_checker() ? checkers().data() : interactor(), tester_program()}) {
    if (program != nullptr && program->protocol == Protocol::scorer) return program;
  }
  return nullptr;
}

std::vector<ProgramSpec> Problem::ruling_programs() const {
  std::vector<ProgramSpec> programs(checkers().begin(), checkers().end());
  for (const ProgramSpec* program : {interactor(), tester_program()}) {
    if (program != nullptr) programs.push_back(*program);
  }
  return programs;
}

void Problem::set_checkers(std::vector<ProgramSpec> programs) {
  if (auto* interactive = std::get_if<Interactive>(&judgement)) {
    interactive->checkers = std::move(programs);
  } else if (programs.empty()) {
    judgement = Compared{};
  } else if (programs[0].protocol == Protocol::scorer) {
    judgement = Scored{programs[0]};
  } else {
    judgement = Checked{std::move(programs)};
  }
}

std::string Problem::title_in(const std::string& language) const {
  const auto own = publication.titles.find(language);
  if (own != publication.titles.end() && !own->second.empty()) return own->second;
  return title.empty() ? name : title;
}

void Problem::for_each_helper(const std::function<void(ProgramSpec&)>& visit) {
  if (auto* checked = std::get_if<Checked>(&judgement)) {
    std::ranges::for_each(checked->checkers, visit);
  }
  if (auto* scored = std::get_if<Scored>(&judgement)) visit(scored->scorer);
  if (auto* tested = std::get_if<Tested>(&judgement)) visit(tested->tester);
  if (auto* interactive = std::get_if<Interactive>(&judgement)) {
    std::ranges::for_each(interactive->checkers, visit);
    if (interactive->interactor) visit(*interactive->interactor);
  }
  std::ranges::for_each(validators, visit);
  std::ranges::for_each(answer_validators, visit);
  if (group_scorer) visit(*group_scorer);
  if (reference) visit(*reference);
  for (GeneratorCall& call : stress_generators) visit(call.generator);
  if (!recipe) return;
  for (RecipeLine& line : recipe->lines) {
    if (!line.generator.source.empty()) visit(line.generator);
  }
}

void Problem::for_each_program(const std::function<void(ProgramSpec&)>& visit) {
  for_each_helper(visit);
  for (Submission& submission : submissions) visit(submission.program);
}

Words Problem::subtasks() const {
  Words names;
  const auto secret = std::ranges::find(root.groups, "secret", &Group::name);
  if (!is_scored || secret == root.groups.end()) return names;
  for (const Group& group : secret->groups) {
    if (!is_kit_folder(group)) names.push_back(last_part(group.name));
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
