#include "report/whole_run_json.hpp"

#include <map>

#include "base/error.hpp"
#include "report/json_member.hpp"

namespace judge {
namespace {

using nlohmann::ordered_json;

ordered_json tree_json(const Group& group) {
  const AggregationRule& rule = group.rule;
  ordered_json object{{"name", group.name},
                      {"scores", rule.scores},
                      {"verdicts", rule.verdicts},
                      {"accepts_if_any", rule.accepts_if_any},
                      {"stops_at_failure", rule.stops_at_failure},
                      {"ignores_sample", rule.ignores_sample},
                      {"required_groups", rule.required_groups}};
  if (rule.min_score) object["min_score"] = *rule.min_score;
  if (rule.max_score) object["max_score"] = *rule.max_score;
  if (rule.scorer_arguments) object["scorer_arguments"] = *rule.scorer_arguments;
  ordered_json& cases = object["cases"] = ordered_json::array();
  for (const CaseRef& test : group.cases) {
    cases.push_back({{"name", test->name}});
    if (test->scoring && test->scoring->is_bounded) {
      cases.back()["max_score"] = test->scoring->accepted;
    }
  }
  ordered_json& groups = object["groups"] = ordered_json::array();
  for (const Group& below : group.groups) groups.push_back(tree_json(below));
  return object;
}

// A case may be in several groups.
Group read_tree(const ordered_json& object, std::map<std::string, CaseRef>& cases) {
  Group group{
      object.at("name"),
      {object.at("scores"), object.at("verdicts"), object.at("accepts_if_any"),
       object.at("stops_at_failure"), object.at("ignores_sample"),
       member_if_any<double>(object, "min_score"), member_if_any<double>(object, "max_score"),
       object.at("required_groups").get<Words>(),
       member_if_any<Words>(object, "scorer_arguments")}};
  for (const ordered_json& entry : object.at("cases")) {
    const auto test = std::make_shared<TestCase>(TestCase{entry.at("name")});
    if (const auto most = member_if_any<double>(entry, "max_score")) {
      test->scoring =
          std::make_shared<CaseScoring>(CaseScoring{.accepted = *most, .is_bounded = true});
    }
    group.cases.push_back(cases.emplace(test->name, test).first->second);
  }
  for (const ordered_json& below : object.at("groups")) {
    group.groups.push_back(read_tree(below, cases));
  }
  return group;
}

void add_groups(const Group& group, std::map<std::string, const Group*>& groups) {
  groups[group.name] = &group;
  for (const Group& below : group.groups) add_groups(below, groups);
}

void require_needed_groups(const Group& root) {
  std::map<std::string, const Group*> groups;
  add_groups(root, groups);
  for (const auto& entry : groups) {
    for (const std::string& name : entry.second->rule.required_groups) {
      if (!groups.contains(name)) throw Error("there is no group " + name);
    }
  }
}

}  // namespace

ordered_json whole_run_json(const RunResult& run) {
  Words selected;
  for (const CaseRef& test : run.whole->selected) selected.push_back(test->name);
  return {{"minimises", run.minimises},
          {"needs_every_score", run.needs_every_score},
          {"selected", selected},
          {"root", tree_json(run.whole->root)}};
}

void read_whole_run(const ordered_json& object, RunResult& run) {
  std::map<std::string, CaseRef> cases;
  const auto whole = std::make_shared<WholeRun>(WholeRun{read_tree(object.at("root"), cases)});
  require_needed_groups(whole->root);
  for (const std::string& name : object.at("selected").get<Words>()) {
    if (!cases.contains(name)) throw Error("the case " + name + " is in no group");
    whole->selected.push_back(cases.at(name));
  }
  run.minimises = object.at("minimises");
  run.needs_every_score = object.at("needs_every_score");
  run.unselected = cases.size() - std::min(cases.size(), whole->selected.size());
  run.whole = whole;
}

}  // namespace judge
