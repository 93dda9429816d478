#include "authoring/strength/mutant_builder.hpp"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/hash.hpp"
#include "shape/random.hpp"

namespace judge {
namespace {

// The kinds take turns, so that any first part of the list is a fair sample.
std::vector<Mistake> in_fair_order(const std::vector<Mistake>& mistakes) {
  Random random(1);
  std::set<std::tuple<std::size_t, std::size_t, std::string>> seen;
  std::map<Mistake::Kind, std::multimap<std::uint64_t, Mistake>> shuffled;
  for (const Mistake& mistake : mistakes) {
    if (!seen.emplace(mistake.place.begin, mistake.place.end, mistake.replacement).second) continue;
    shuffled[mistake.kind].emplace(random.seed(), mistake);
  }
  std::multimap<std::size_t, Mistake> by_turn;
  for (const auto& [kind, of_kind] : shuffled) {
    for (std::size_t turn = 0; const auto& [draw, mistake] : of_kind) {
      by_turn.emplace(turn++, mistake);
    }
  }
  return mapped(by_turn, [](const auto& entry) { return entry.second; });
}

std::string on_one_line(const std::string& text) {
  return join(
      mapped(split_lines(text), [](std::string_view line) { return std::string(trim(line)); }),
      " ");
}

// Returns whether the errors name any.
bool take_switches_from_blamed(std::vector<Mistake>& mistakes, const std::string& errors) {
  bool is_any_blamed = false;
  for (const Diagnostic& error : filtered(parse_diagnostics(errors), &Diagnostic::is_error)) {
    std::vector<Diagnostic::Line> lines{error.line};
    append(lines, error.steps);
    append(lines, error.notes);
    for (const Diagnostic::Line& line : lines) {
      const Words place = split_words(replace_all(last_part(line.place), ":", " "));
      const std::size_t number =
          place.size() < 3 ? 0 : parse_number<std::size_t>(place.end()[-2]).value_or(0);
      if (number < line_of_first_switch || number >= line_of_first_switch + mistakes.size()) {
        continue;
      }
      is_any_blamed =
          std::exchange(mistakes[number - line_of_first_switch].switched, {}) || is_any_blamed;
      break;
    }
  }
  return is_any_blamed;
}

}  // namespace

MutantBuilder::MutantBuilder(OpenProblem& open, ProgramSpec solution, std::size_t most)
    : open_(open),
      solution_(std::move(solution)),
      language_(*open.context().toolchain.sources_of(solution_).language),
      source_(tidied_text(read_text(solution_.source))),
      mistakes_(in_fair_order(language_.mistakes(
          copy_with(source_).source, open.context().toolchain.tools_for(solution_.strangers)))),
      left_out_(mistakes_.size() - std::min(most, mistakes_.size())) {
  mistakes_.resize(mistakes_.size() - left_out_);
}

Mutant MutantBuilder::describe(std::size_t mistake) const {
  const auto& [kind, place, replacement, switched, removed] = mistakes_[mistake];
  const std::size_t start = source_.rfind('\n', place.begin) + 1;
  const std::size_t end = source_.find('\n', place.end);
  return {names_of_mistakes.at(static_cast<std::size_t>(kind)),
          1 + static_cast<std::size_t>(std::count(source_.data(), &source_[start], '\n')),
          on_one_line(source_.substr(start, end - start)),
          on_one_line(source_.substr(start, place.begin - start) + replacement +
                      source_.substr(place.end, end - place.end))};
}

// The copy still finds the headers and the modules that lie beside the solution.
ProgramSpec MutantBuilder::copy_with(const std::string& text) const {
  ProgramSpec copy = solution_;
  copy.source = open_.context().toolchain.cache().place_with(
      hash_of(text) + "-mutant/" + solution_.source.filename().string(), text);
  copy.flags.push_back("-I" + solution_.source.parent_path().string());
  for (Stranger& author : copy.strangers) author.folders.push_back(copy.source.parent_path());
  return copy;
}

Build MutantBuilder::build_copy(const std::string& text) const {
  return open_.build(copy_with(text), {.shows_progress = false, .is_mutant = true});
}

void MutantBuilder::precompile_headers() const {
  Context& context = open_.context();
  const auto builds =
      std::ranges::count_if(mistakes_, [](const Mistake& each) { return !each.switched; });
  context.toolchain.precompile_shared_headers(
      Paths(builds + 1, solution_.source),
      {.flags = solution_.flags, .strangers = solution_.strangers}, context.workers);
}

std::optional<Program> MutantBuilder::build_alone(std::size_t mistake) const {
  const auto& [kind, place, replacement, switched, removed] = mistakes_[mistake];
  // The last comes first, so that the others stay in their places.
  std::map<std::pair<std::size_t, std::size_t>, std::string, std::greater<>> changes;
  changes[{place.begin, place.end}] = replacement;
  for (const auto& [begin, end] : removed) changes[{begin, end}] = "";
  std::string text = source_;
  for (const auto& [span, with] : changes) text.replace(span.first, span.second - span.first, with);
  return build_copy(text).program;
}

std::optional<MutantBuilder::Switched> MutantBuilder::build_switched() const {
  constexpr int most_builds = 4;
  std::vector<Mistake> mistakes = mistakes_;
  const auto is_switched = [](const Mistake& each) { return each.switched.has_value(); };
  for (int builds = 0; builds < most_builds && std::ranges::any_of(mistakes, is_switched);
       ++builds) {
    Build build = build_copy(language_.with_switches(source_, mistakes));
    if (build.program) return Switched{std::move(*build.program), std::move(mistakes)};
    if (!take_switches_from_blamed(mistakes, build.errors)) break;
  }
  return std::nullopt;
}

Program MutantBuilder::Switched::making(std::optional<std::size_t> mistake) const {
  Program chosen = program;
  chosen.pattern.overrides.push_back(
      fmt::format("{}={}", mistake_variable, mistake ? *mistake + 1 : 0));
  return chosen;
}

}  // namespace judge
