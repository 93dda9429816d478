#include <nlohmann/json.hpp>

#include <map>

#include "base/error.hpp"
#include "report/exports.hpp"

namespace judge {
namespace {

using Object = nlohmann::ordered_json;

// Nothing if the member is absent or null.
template <class Value>
std::optional<Value> member_if_any(const Object& object, const char* key) {
  if (!object.contains(key) || object.at(key).is_null()) return std::nullopt;
  return object.at(key).get<Value>();
}

Verdict verdict_in(const Object& object) {
  const std::string name = object.at("verdict");
  for (int index = 0; index <= static_cast<int>(Verdict::RAN); ++index) {
    if (name_of(static_cast<Verdict>(index)) == name) return static_cast<Verdict>(index);
  }
  throw Error("there is no verdict '{}'", shortened(name, 20));
}

GroupResult group_in(const Object& object) {
  return {.verdict = verdict_in(object),
          .score = member_if_any<double>(object, "score"),
          .max_score = member_if_any<double>(object, "max_score")};
}

// Rebuilds the tree from a flat list, in which each group comes before its subgroups.
void read_groups(const Object& list, GroupResult& root) {
  for (const Object& object : list) {
    GroupResult group = group_in(object);
    group.name = object.at("name");
    group.message = object.at("message");
    group.passed = object.at("passed");
    group.judged = object.at("judged");
    GroupResult* above = &root;
    while (!above->groups.empty() && group.name.starts_with(above->groups.back().name + '/')) {
      above = &above->groups.back();
    }
    above->groups.push_back(std::move(group));
  }
}

// Collects the cases, which several groups may share, and whether each group that is named exists.
Group read_tree(const Object& object, std::map<std::string, CaseRef>& cases,
                std::map<std::string, bool>& exists) {
  Group group{
      object.at("name"),
      {object.at("scores"), object.at("verdicts"), object.at("accepts_if_any"),
       object.at("stops_at_failure"), object.at("ignores_sample"),
       member_if_any<double>(object, "min_score"), member_if_any<double>(object, "max_score"),
       object.at("required_groups").get<Words>(),
       member_if_any<Words>(object, "scorer_arguments")}};
  for (const Object& entry : object.at("cases")) {
    const auto test = make_case({entry.at("name")});
    if (const auto most = member_if_any<double>(entry, "max_score")) {
      test->scoring =
          std::make_shared<CaseScoring>(CaseScoring{.accepted = *most, .is_bounded = true});
    }
    group.cases.push_back(cases.emplace(test->name, test).first->second);
  }
  for (const Object& below : object.at("groups")) {
    group.groups.push_back(read_tree(below, cases, exists));
  }
  exists[group.name] = true;
  for (const std::string& name : group.rule.required_groups) exists.try_emplace(name, false);
  return group;
}

void read_whole_run(const Object& object, RunResult& run) {
  std::map<std::string, CaseRef> cases;
  std::map<std::string, bool> groups;
  const auto whole =
      std::make_shared<WholeRun>(WholeRun{read_tree(object.at("root"), cases, groups)});
  for (const auto& [name, exists] : groups) {
    if (!exists) throw Error("there is no group {}", name);
  }
  for (const std::string& name : object.at("selected").get<Words>()) {
    if (!cases.contains(name)) throw Error("the case {} is in no group", name);
    whole->selected.push_back(cases.at(name));
  }
  run.minimises = object.at("minimises");
  run.needs_every_score = object.at("needs_every_score");
  run.unselected = cases.size() - std::min(cases.size(), whole->selected.size());
  run.whole = whole;
}

RunResult run_in(const Object& object) {
  RunResult run{.problem = object.at("problem"),
                .solution = object.at("solution"),
                .limits = {object.at("time_limit_ms").get<double>() / 1000,
                           object.at("memory_limit_kib").get<std::int64_t>() / 1024},
                .total = group_in(object),
                .gaps = object.value("not_judged", Words()),
                .is_scored = object.contains("groups")};
  if (const std::string message = object.at("message"); run.total.verdict == Verdict::CE) {
    run.compile_error = message;
  } else if (!message.empty()) {
    run.judge_error = message;
  }
  for (const Object& test : object.at("cases")) {
    run.cases.push_back(
        {{verdict_in(test), test.at("message"), member_if_any<double>(test, "score")},
         make_case({test.at("name")}),
         {test.at("cpu_ms"), test.at("wall_ms"), test.at("memory_kib")}});
    run.cases.back().share = member_if_any<double>(test, "share");
    if (object.contains("relative_score")) {
      run.relative.push_back(
          {member_if_any<double>(test, "best_score"), test.at("relative_score")});
    }
  }
  run.selected = std::max(object.value("selected", run.cases.size()), run.cases.size());
  run.remark = object.value("remark", "");
  if (run.is_scored) read_groups(object.at("groups"), run.total);
  if (object.contains("whole")) read_whole_run(object.at("whole"), run);
  return run;
}

Report report_in(const Object& object) {
  if (!object.contains("format") || !object.contains("runs") || object.contains("problems")) {
    throw Error("it is no report of `judge test` or `judge grade`");
  }
  if (object.at("format") != 1) {
    throw Error("it has the format {}, and this judge reads format 1", object.at("format").dump());
  }
  Report report{.is_grades = object.value("command", "") == "grade"};
  for (const Object& run : object.at("runs")) report.runs.push_back(run_in(run));
  if (report.runs.empty() && !object.contains("shard")) throw Error("it holds no run");
  if (!object.contains("shard")) return report;
  const Object& shard = object.at("shard");
  const std::optional<Shard> place =
      Shard::parse(shard.at("index").dump() + '/' + shard.at("count").dump());
  if (!place) throw Error("its shard is not K of N, with K from 1 to N");
  report.shard = {*place, shard.at("solutions_hash"), shard.at("cases_hash")};
  return report;
}

}  // namespace

Report read_report(const fs::path& file) {
  const std::string text = read_file(file, 1024 * mib);
  refuse_utf16(text, shown_path(file));
  const auto refuse_depth = [](int depth, Object::parse_event_t, const Object&) {
    if (depth > 200) throw Error("it is nested too deeply to be a report");
    return true;
  };
  try {
    Report report = report_in(Object::parse(text, refuse_depth));
    report.file = shown_path(file);
    return report;
  } catch (const Object::exception& error) {
    const std::string_view cause = error.what();
    throw Error("{} is no whole report: {}", shown_path(file),
                shortened(cause.substr(cause.find(' ') + 1), 200));
  } catch (const Error& error) {
    throw Error(shown_path(file) + ": " + error.what());
  }
}

}  // namespace judge
