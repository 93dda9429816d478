#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/export/exported.hpp"

namespace judge {
namespace {

using Scores = AggregationRule::Scores;

// The targets know only the legacy format's rules. Other rules are imitated with more groups, and
// with copies of cases.
class GroupTranslator {
 public:
  explicit GroupTranslator(Exported& exported) : exported_(exported), problem_(exported.problem) {}

  DataLayout run() {
    if (problem_.aggregates_as_legacy) {
      copy_group(problem_.root);
    } else if (problem_.is_scored) {
      add_scored();
    } else {
      for (const CaseRef& test : problem_.cases) add_case(test, folder_of(*test));
    }
    return std::move(layout_);
  }

 private:
  static bool is_in_data_folder(const std::string& name) {
    return name.starts_with("sample/") || name.starts_with("secret/");
  }

  std::string folder_of(const TestCase& test) const {
    if (is_in_data_folder(test.name)) return test.name.substr(0, test.name.rfind('/'));
    const auto has_it = [&](const Group& group) {
      return contains(group.cases, &test, &CaseRef::get);
    };
    const auto group = std::ranges::find_if(problem_.root.groups, has_it);
    if (test.is_sample) return "sample";
    return group == problem_.root.groups.end() ? "secret" : "secret/" + group->name;
  }

  void add_case(const CaseRef& test, const std::string& folder, std::optional<double> pays = {}) {
    layout_.cases.push_back({test, folder, pays});
  }

  void refuse_legacy_rule(const Group& group) {
    const AggregationRule& rule = group.rule;
    if (rule.scorer_arguments && (exported_.is_for_domjudge() || !problem_.is_scored)) {
      exported_.cannot_express("the program in graders/ for this problem");
    }
    if (group.name.empty() && rule.ignores_sample && rule.stops_at_failure) {
      exported_.cannot_express("ignore_sample without `on_reject: continue`");
    }
    if (!exported_.is_for_domjudge()) return;
    if (!problem_.is_scored && (rule.accepts_if_any || rule.ignores_sample ||
                                rule.verdicts == AggregationRule::Verdicts::always_accept)) {
      exported_.cannot_express("grader_flags that forgive a failed case");
    }
    // DOMjudge goes on with a failed group while a later one is open, and counts all that it ran.
    for (const Group& below : group.groups) {
      if (problem_.is_scored && !rule.stops_at_failure && !group.name.empty() &&
          below.rule.stops_at_failure && below.rule.scores != Scores::min &&
          below.cases.size() + below.groups.size() > 1) {
        exported_.cannot_express("`on_reject: break` without `min`, in " + below.name);
      }
    }
  }

  void copy_group(const Group& group) {
    const AggregationRule& rule = group.rule;
    constexpr std::array score_flags{"sum", "min", "max", "avg"};
    constexpr std::array verdict_flags{"first_error", "worst_error", "always_accept"};
    Words flags{score_flags.at(static_cast<std::size_t>(rule.scores)),
                verdict_flags.at(static_cast<std::size_t>(rule.verdicts))};
    if (rule.accepts_if_any) flags.emplace_back("accept_if_any_accepted");
    if (rule.ignores_sample && group.name.empty()) flags.emplace_back("ignore_sample");
    const bool is_usual = rule.verdicts == AggregationRule::Verdicts::worst_error &&
                          flags.size() == 2 && rule.stops_at_failure && !rule.scorer_arguments;
    if (problem_.is_scored || !is_usual || states_rules_) {
      states_rules_ = true;  // Otherwise the groups below would inherit these.
      set_rule(group.name, rule.scorer_arguments.value_or(flags), rule.stops_at_failure,
               rule.min_score, rule.max_score);
      layout_.keys_of(group.name)["grading"] = rule.scorer_arguments ? "custom" : "default";
    }
    refuse_legacy_rule(group);
    const bool stands_alone = needs_group_per_case(group);
    for (const CaseRef& test : group.cases) {
      const std::string folder = stands_alone ? test->name : group.name;
      add_case(test, folder);
      if (stands_alone) set_rule(folder, {"min"}, true, {}, {});
      if (!test->scoring) continue;
      layout_.keys_of(folder)["accept_score"] = fmt::to_string(test->scoring->accepted);
      layout_.keys_of(folder)["reject_score"] = fmt::to_string(test->scoring->rejected);
    }
    for (const Group& below : group.groups) copy_group(below);
  }

  // DOMjudge pays accept_score once for a whole group, and overlooks cases that lie beside groups.
  bool needs_group_per_case(const Group& group) const {
    if (!exported_.is_for_domjudge() || !problem_.is_scored) return false;
    if (group.name == "sample" && problem_.root.rule.ignores_sample) return false;
    return !group.groups.empty() ||
           (group.rule.scores != Scores::min && !exported_.validator_gives_scores);
  }

  void set_rule(const std::string& folder, const Words& flags, bool stops,
                std::optional<double> least, std::optional<double> most) {
    auto& keys = layout_.keys_of(folder);
    keys["grader_flags"] = join(flags, " ");
    keys["on_reject"] = stops ? "break" : "continue";
    if (!problem_.is_scored) return;
    // DOMjudge refuses any range that is not finite and from 0.
    if (exported_.is_for_domjudge() && (!most || least.value_or(0) < 0)) return;
    keys["range"] =
        (least || exported_.is_for_domjudge() ? fmt::to_string(least.value_or(0)) : "-inf") + ' ' +
        (most ? fmt::to_string(*most) : "+inf");
  }

  void add_scored() {
    const auto secret = std::ranges::find(problem_.root.groups, "secret", &Group::name);
    const bool has_secret =
        secret != problem_.root.groups.end() && is_in_data_folder(problem_.cases[0]->name);
    set_rule("", {"ignore_sample"}, false, 0, problem_.root.rule.max_score);
    for (const CaseRef& test : problem_.cases) {
      if (test->is_sample) add_paying("sample", {test}, 0);
    }
    add_scored_group(has_secret ? *secret : problem_.root, "secret");
    for (const Group& other : problem_.root.groups) {
      if (has_secret && other.name.starts_with("secret/")) add_scored_group(other, other.name);
    }
  }

  void add_scored_group(const Group& group, std::string folder) {
    const AggregationRule& rule = group.rule;
    const bool takes_least = rule.scores != Scores::sum;
    if (!rule.required_groups.empty()) {
      // A percentage on a copy caps the group, which is right only for one that pays the lowest.
      const bool would_be_capped =
          rule.scores != Scores::lowest_share && problem_.cases[0]->scoring->points_are_percent;
      if (!rule.max_score || would_be_capped) {
        exported_.cannot_express("that " + group.name + " needs other groups");
      }
      set_rule(folder, {"min"}, true, 0, rule.max_score);
      std::set<std::string> required;
      add_required(rule, folder, rule.max_score.value_or(0), required);
      exported_.notes.insert(
          fmt::format("{} has no dependencies between groups, so {} gets copies of the cases of {}",
                      exported_.target_name(), group.name, fmt::join(required, " and ")));
      folder += "/own";  // It sorts after the copies, so their failure comes first.
    }
    if ((rule.scores == Scores::all_or_nothing || rule.scores == Scores::lowest_share) &&
        group.groups.empty()) {
      add_paying(folder, group.cases, rule.max_score.value_or(0));
    } else {
      if (rule.scores == Scores::all_or_nothing) {
        exported_.cannot_express("a pass-fail group that has groups");
      }
      add_shares(group, folder);
      for (const Group& below : group.groups) {
        add_scored_group(below, folder + '/' + last_part(below.name));
      }
    }
    set_rule(folder, takes_least ? Words{"min"} : Words{"sum", "accept_if_any_accepted"},
             takes_least, 0, rule.max_score);
  }

  // A legacy group gives all its cases one worth, so cases that differ each need their own group.
  void add_shares(const Group& group, const std::string& folder) {
    const auto differs = [&](const CaseRef& test) {
      return test->scoring->accepted != group.cases[0]->scoring->accepted;
    };
    const bool stand_alone =
        std::ranges::any_of(group.cases, differs) || needs_group_per_case(group);
    for (const CaseRef& test : group.cases) {
      const std::string below =
          test->name.substr(test->name.starts_with(folder + '/') ? folder.size() + 1 : 0);
      const std::string own = stand_alone ? folder + '/' + replace_all(below, "/", "-") : folder;
      add_case(test, own);
      set_accept_score(own, test->scoring->accepted);
    }
  }

  void add_paying(const std::string& folder, const std::vector<CaseRef>& cases, double worth) {
    for (const CaseRef& test : cases) add_case(test, folder, worth);
    set_accept_score(folder, worth);
  }

  void set_accept_score(const std::string& folder, double worth) {
    layout_.keys_of(folder)["accept_score"] = fmt::to_string(worth);
    if (!layout_.keys_of(folder).contains("grader_flags")) {
      set_rule(folder, {"min"}, folder != "sample", {}, {});
    }
  }

  void add_required(const AggregationRule& rule, const std::string& folder, double worth,
                    std::set<std::string>& added) {
    for (const std::string& name : rule.required_groups) {
      if (!added.insert(name).second) continue;
      add_copies(*problem_.root.find(name), folder, worth, added);
    }
  }

  // Kattis validates the copies, and so needs them apart, under their own group's arguments.
  void add_copies(const Group& group, const std::string& folder, double worth,
                  std::set<std::string>& added) {
    add_paying(folder + "/needs-" + replace_all(group.name, "/", "-"), group.cases, worth);
    for (const Group& below : group.groups) add_copies(below, folder, worth, added);
    add_required(group.rule, folder, worth, added);
  }

  Exported& exported_;
  const Problem& problem_;
  DataLayout layout_;
  bool states_rules_ = false;
};

}  // namespace

DataLayout lay_out_groups(Exported& exported) {
  return GroupTranslator(exported).run();
}

}  // namespace judge
