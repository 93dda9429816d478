#include "workspace/open_problem.hpp"

#include <fmt/format.h>
#include <map>

#include "base/hash.hpp"
#include "base/yaml_file.hpp"
#include "formats/kit.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

struct BestScore {
  std::string name;
  double score;
};

// By the way of scoring, and then by the input's hash.
using BestScores = std::map<std::string, std::map<std::string, BestScore>>;

BestScores read_best_scores(const fs::path& file) {
  const YamlFile yaml(file);
  require_known_format(yaml);
  BestScores all;
  for (const auto& scoring : yaml.map("best")) {
    if (!scoring.second.IsMap()) yaml.reject(scoring.first, "expected a line for each input");
    for (const auto& entry : scoring.second) {
      if (!entry.second.IsSequence() || entry.second.size() != 2) {
        yaml.reject(entry.first, "expected [NAME, SCORE]");
      }
      all[scoring.first.Scalar()][entry.first.Scalar()] = {yaml.scalar(entry.second[0]),
                                                           yaml.number(entry.second[1])};
    }
  }
  return all;
}

std::string best_scores_yaml(const BestScores& all) {
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1 << "best" << YAML::BeginMap;
  for (const auto& [scoring, best] : all) {
    if (best.empty()) continue;
    out << scoring << YAML::BeginMap;
    for (const auto& [input, entry] : best) {
      out << input << YAML::Flow << YAML::BeginSeq << entry.name << fmt::to_string(entry.score)
          << YAML::EndSeq;
    }
    out << YAML::EndMap;
  }
  out << YAML::EndMap << YAML::EndMap;
  return std::string(out.c_str()) + '\n';
}

// Of the files around it only those that it is known to import count, since solutions lie there
// too.
std::string scorer_fingerprint(const Toolchain& toolchain, const ProgramSpec& scorer) {
  const Sources sources = toolchain.sources_of(scorer.source);
  Words parts{sources.fingerprint()};
  for (const fs::path& file : toolchain.imports_of(scorer)) {
    if (!contains(sources.all, file)) parts.push_back(content_stamp(file));
  }
  return hash_of_parts(parts);
}

// The smaller magnitude over the larger, which suits either objective and either sign.
double share_of_best(double score, double best) {
  if (score == best) return 1;
  return score * best <= 0 ? 0 : std::min(score / best, best / score);
}

}  // namespace

void require_readable_best_scores(const Problem& problem) {
  if (problem.is_heuristic()) read_best_scores(problem.save.best_scores);
}

void rank_against_best(Context& context, const Problem& problem, RunResult& run) {
  if (!problem.is_heuristic() || run.cases.empty()) return;
  const fs::path& file = problem.save.best_scores;
  if (file.empty()) context.observer.note("best scores cannot be kept in a zip");
  const Descriptor lock = file.empty() ? Descriptor() : lock_folder(file.parent_path());
  BestScores all = file.empty() ? BestScores() : read_best_scores(file);
  const std::string scoring = (problem.minimises ? "min by " : "max by ") +
                              scorer_fingerprint(context.toolchain, *problem.scorer());
  if (!all.empty() && !all.contains(scoring)) {
    context.observer.note(
        "the scorer or the objective has changed, so the best scores start afresh; the others stay "
        "in {}",
        shown_path(file));
  }
  std::map<std::string, BestScore>& best = all[scoring];
  bool has_changed = false;
  for (const CaseResult& result : run.cases) {
    const std::string input =
        hash_of(tidied_text(read_file(result.test->input, helper_limits.output_bytes)));
    RelativeScore& relative = run.relative.emplace_back();
    if (result.verdict == Verdict::AC) {
      const double score = result.score.value();
      const auto [entry, is_new] = best.try_emplace(input, BestScore{result.test->name, score});
      relative.is_record =
          problem.minimises ? score < entry->second.score : score > entry->second.score;
      if (relative.is_record) entry->second.score = score;
      relative.share = share_of_best(score, entry->second.score);
      has_changed = has_changed || is_new || relative.is_record;
    }
    if (best.contains(input)) relative.best = best[input].score;
  }
  if (!has_changed || file.empty()) return;
  try {
    WritableFolder(file.parent_path()).replace(file, best_scores_yaml(all));
  } catch (const std::runtime_error& error) {
    context.observer.note(std::string("the best scores are not kept: ") + error.what());
  }
}

}  // namespace judge
