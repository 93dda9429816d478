#include "report/exports.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace judge {
namespace {

using Json = nlohmann::ordered_json;

constexpr int json_format = 1;

// Names and messages may hold any bytes.
std::string dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

double to_microseconds(double ms) {
  return std::round(ms * 1000) / 1000;
}

Json case_json(const CaseResult& result) {
  Json object{{"name", result.test->name},
              {"verdict", name_of(result.verdict)},
              {"cpu_ms", to_microseconds(result.usage.cpu_ms)},
              {"wall_ms", to_microseconds(result.usage.wall_ms)},
              {"memory_kib", result.usage.memory_kib},
              {"message", result.message}};
  if (result.score) object["score"] = *result.score;
  if (result.share) object["share"] = *result.share;
  return object;
}

void add_scores(Json& object, const GroupResult& group) {
  object["score"] = group.score ? Json(*group.score) : Json();
  if (group.max_score) object["max_score"] = *group.max_score;
}

Json group_json(const GroupResult& group) {
  Json object{{"name", group.name},
              {"verdict", name_of(group.verdict)},
              {"passed", group.passed},
              {"judged", group.judged},
              {"message", group.message}};
  add_scores(object, group);
  return object;
}

Json tree_json(const Group& group) {
  const AggregationRule& rule = group.rule;
  Json object{{"name", group.name},
              {"scores", rule.scores},
              {"verdicts", rule.verdicts},
              {"accepts_if_any", rule.accepts_if_any},
              {"stops_at_failure", rule.stops_at_failure},
              {"ignores_sample", rule.ignores_sample},
              {"required_groups", rule.required_groups}};
  if (rule.min_score) object["min_score"] = *rule.min_score;
  if (rule.max_score) object["max_score"] = *rule.max_score;
  if (rule.scorer_arguments) object["scorer_arguments"] = *rule.scorer_arguments;
  Json& cases = object["cases"] = Json::array();
  for (const CaseRef& test : group.cases) {
    cases.push_back({{"name", test->name}});
    if (test->scoring && test->scoring->is_bounded) {
      cases.back()["max_score"] = test->scoring->accepted;
    }
  }
  object["groups"] = mapped(group.groups, tree_json);
  return object;
}

// A shard's run carries the groups and cases of all shards, so that `judge report` can score them.
Json whole_run_json(const RunResult& run) {
  return {{"minimises", run.minimises},
          {"needs_every_score", run.needs_every_score},
          {"selected", mapped(run.whole->selected, &TestCase::name)},
          {"root", tree_json(run.whole->root)}};
}

// The object with one more member: a list, an item a line. Items are dumped one at a time, since
// a tree of ten thousand cases is several times the size of its text.
template <class Item, class Dump>
std::string with_list(const Json& object, const std::string& key, const std::vector<Item>& items,
                      const Dump& dump_item) {
  std::string text = dump(object);
  text.back() = ',';
  text += dump(key) + ":[";
  for (const Item& item : items) text += (&item == items.data() ? "\n" : ",\n") + dump_item(item);
  return text + "]}";
}

std::string run_json(const RunResult& run) {
  Json heading{{"problem", run.problem},
               {"solution", run.solution},
               {"verdict", name_of(run.verdict())},
               {"message", run.message()},
               {"not_judged", run.gaps},
               {"time_limit_ms", to_microseconds(run.limits.cpu_seconds * 1000)},
               {"memory_limit_kib", run.limits.memory_mib * 1024},
               {"selected", run.selected}};
  if (run.is_scored) {
    add_scores(heading, run.total);
    Json& groups = heading["groups"] = Json::array();
    for (const GroupResult* group : run.total.descendants()) groups.push_back(group_json(*group));
  }
  if (!run.relative.empty()) heading["relative_score"] = run.mean_share();
  if (!run.remark.empty()) heading["remark"] = run.remark;
  if (run.whole) heading["whole"] = whole_run_json(run);
  return with_list(heading, "cases", run.cases, [&](const CaseResult& result) {
    Json object = case_json(result);
    if (!run.relative.empty()) {
      const RelativeScore& relative = run.relative[&result - run.cases.data()];
      object["best_score"] = relative.best ? Json(*relative.best) : Json();
      object["relative_score"] = relative.share;
    }
    return dump(object);
  });
}

Json strength_json(const Strength& strength) {
  constexpr std::array fates{"caught", "missed", "unexposed", "unsearched", "unfinished"};
  Json object{{"solution", strength.solution}, {"subtask", strength.subtask}};
  for (std::size_t fate = 0; fate < fates.size(); ++fate) {
    object[fates.at(fate)] = strength.count(static_cast<Mutant::Fate>(fate));
  }
  const auto mutant_json = [&](const Mutant& mutant) {
    return Json{{"line", mutant.line},
                {"mistake", mutant.mistake},
                {"original", mutant.original},
                {"changed", mutant.changed},
                {"fate", fates.at(static_cast<std::size_t>(mutant.fate))},
                {"failed_on", mutant.failed_on},
                {"verdict", mutant.failed_on.empty() ? "" : name_of(mutant.verdict)}};
  };
  const auto new_case_json = [](const MissingCase& added) {
    constexpr std::size_t longest_repeated = 65536;  // Of an input that is in a file too.
    const bool has_input = added.saved_as.empty() || added.input.size() <= longest_repeated;
    return Json{{"name", added.name},
                {"bound", added.bound},
                {"objection", added.objection},
                {"saved_as", added.saved_as},
                {"input", has_input ? Json(added.input) : Json()}};
  };
  object.update({{"untried", strength.untried},
                 {"inputs", strength.inputs},
                 {"seconds", to_microseconds(strength.seconds)},
                 {"interrupted", strength.was_interrupted},
                 {"mutants", mapped(strength.mutants, mutant_json)},
                 {"new_cases", mapped(strength.new_cases, new_case_json)}});
  return object;
}

}  // namespace

std::string report_as_json(const Report& report) {
  Json heading{{"format", json_format}};
  if (report.is_grades) heading["command"] = "grade";
  if (const std::optional<ShardLabel>& shard = report.shard) {
    heading["shard"] = {{"index", shard->index},
                        {"count", shard->count},
                        {"solutions_hash", shard->solutions_hash},
                        {"cases_hash", shard->cases_hash}};
  }
  return with_list(heading, "runs", report.runs, run_json) + '\n';
}

std::string verifications_as_json(const std::vector<Verification>& verifications) {
  constexpr std::array statuses{"ok", "partial", "failed", "failed"};
  Json problems = Json::array();
  std::vector<RunResult> runs;
  for (const Verification& verification : verifications) {
    Json submissions = Json::array();
    for (const SubmissionCheck& check : verification.submissions) {
      constexpr std::array outcomes{"as_expected", "missed", "skipped"};
      submissions.push_back({{"name", check.name},
                             {"outcome", outcomes.at(static_cast<std::size_t>(check.outcome))},
                             {"reason", check.reason}});
      if (check.run) runs.push_back(*check.run);
    }
    if (const std::string faults = verification.all_faults(); !faults.empty()) {
      runs.push_back({.problem = verification.problem, .judge_error = faults});
    }
    problems.push_back({{"problem", verification.problem},
                        {"status", statuses.at(static_cast<std::size_t>(verification.status()))},
                        {"not_judged", verification.gaps},
                        {"warnings", verification.inputs.warnings},
                        {"checks", submissions}});
    if (verification.strength) problems.back()["strength"] = strength_json(*verification.strength);
  }
  return with_list({{"format", json_format}, {"problems", problems}}, "runs", runs, run_json) +
         '\n';
}

std::string shape_as_json(const std::string& text, bool is_confirmed, const Words& unread,
                          const Words& guessed) {
  return dump({{"format", json_format},
               {"shape", text},
               {"confirmed", is_confirmed},
               {"unread", unread},
               {"guessed", guessed}}) +
         '\n';
}

std::string timing_as_json(const Timing& timing) {
  constexpr std::array measures{"cpu_ms", "instructions", "score"};
  Json heading{{"format", json_format},
               {"ratio", timing.ratio.value},
               {"low", timing.ratio.low},
               {"high", timing.ratio.high},
               {"finding", timing.finding_name()},
               {"measure", measures.at(static_cast<std::size_t>(timing.measure))},
               {"threshold_percent", timing.threshold * 100},
               {"pairs", timing.pairs},
               {"ratio_of_cycles", timing.is_in_cycles},
               {"startup_dominates", timing.startup_dominates()},
               {"problem", timing.problem},
               {"old",
                {{"solution", timing.old_name},
                 {"total", timing.total.before},
                 {"memory_kib", timing.old_memory_kib}}},
               {"new",
                {{"solution", timing.new_name},
                 {"total", timing.total.after},
                 {"memory_kib", timing.new_memory_kib}}}};
  if (timing.measure == Measure::score) {
    heading.update({{"wins", timing.wins}, {"losses", timing.losses}});
  }
  const auto dump_case = [](const CaseTiming& test) {
    return dump({{"name", test.name},
                 {"old", test.typical.before},
                 {"new", test.typical.after},
                 {"ratio", test.ratio.value},
                 {"low", test.ratio.low},
                 {"high", test.ratio.high}});
  };
  return with_list(heading, "cases", timing.cases, dump_case) + '\n';
}

}  // namespace judge
