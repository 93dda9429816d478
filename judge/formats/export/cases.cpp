#include "formats/export/exported.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>
#include <algorithm>
#include <array>
#include <set>

#include "formats/export/stored_arguments.hpp"
#include "model/limits.hpp"

namespace judge {
namespace {

using Scores = AggregationRule::Scores;

// Exact, so that the shares of a group add up to its whole.
std::string exact_text(double number) {
  return fmt::to_string(number);
}

// The flags of the default validator that compare in this way.
Words flags_for(const Comparison& comparison) {
  Words flags;
  if (comparison.case_sensitive) flags.emplace_back("case_sensitive");
  if (comparison.spacing == Comparison::Spacing::same) flags.emplace_back("space_change_sensitive");
  for (const auto& [flag, tolerance] :
       {std::pair{"float_absolute_tolerance", comparison.absolute_tolerance},
        {"float_relative_tolerance", comparison.relative_tolerance}}) {
    if (tolerance) flags.insert(flags.end(), {flag, exact_text(static_cast<double>(*tolerance))});
  }
  return flags;
}

class CaseExport {
 public:
  explicit CaseExport(Exported& exported)
      : exported_(exported),
        problem_(exported.problem),
        is_wrapped_(!exported.wrapper.empty()),
        groups_give_flags_(!exported.is_for_domjudge() ||
                           (problem_.is_scored && !problem_.is_interactive())) {
    const auto compares_alike = [&](const CaseRef& test) {
      return flags_for(test->settings->comparison) ==
             flags_for(problem_.cases[0]->settings->comparison);
    };
    shares_flags_ =
        !is_wrapped_ && !exported.is_draft() && std::ranges::all_of(problem_.cases, compares_alike);
  }

  Words run() {
    if (problem_.aggregates_as_legacy) {
      copy_group(problem_.root);
    } else if (problem_.is_scored) {
      add_scored();
    } else {
      for (const CaseRef& test : problem_.cases) add_case(test, folder_of(*test));
    }
    write_group_files();
    if (shares_flags_) return flags_for(problem_.cases.at(0)->settings->comparison);
    if (!is_wrapped_) return {};
    std::string& script = exported_.files.at(exported_.wrapper).text;
    script = replace_all(script, "@ARGUMENTS@", stored_.as_shell());
    return exported_.is_for_domjudge() && exported_.validator_gives_scores ? Words{"--strict"}
                                                                           : Words();
  }

 private:
  static bool is_in_data_folder(const std::string& name) {
    return name.starts_with("sample/") || name.starts_with("secret/");
  }

  std::string folder_of(const TestCase& test) const {
    if (is_in_data_folder(test.name)) return test.name.substr(0, test.name.rfind('/'));
    const auto has_it = [&](const Group& group) {
      return std::ranges::count(group.cases, &test, &CaseRef::get) > 0;
    };
    const auto group = std::ranges::find_if(problem_.root.groups, has_it);
    if (test.is_sample) return "sample";
    return group == problem_.root.groups.end() ? "secret" : "secret/" + group->name;
  }

  std::map<std::string, std::string>& keys_of(const std::string& folder) {
    return folders_[exported_name(folder)];
  }

  // `pays` is for a case that must pass in full, and then earns what its whole group does.
  void add_case(const CaseRef& test, const std::string& folder, std::optional<double> pays = {}) {
    const std::string stem =
        exported_name("data/" + folder + '/' + test->name.substr(test->name.rfind('/') + 1));
    std::string unique = stem;
    while (exported_.files.contains(unique + ".in")) unique += '_';
    const CaseSettings& settings = *test->settings;
    const PackedFile& input = exported_.files[unique + ".in"] = as_judged(test->input, settings);
    PackedFile& answer = exported_.files[unique + ".ans"] =
        test->answer.empty() ? PackedFile() : as_judged(test->answer, settings);
    refuse_what_is_lost(*test);
    set_input_flags(folder, settings.validator_arguments);

    Words flags = is_wrapped_ ? settings.checker_arguments : flags_for(settings.comparison);
    if (is_wrapped_) {
      const bool has_worth = exported_.validator_gives_scores && test->scoring;
      flags.insert(flags.begin(), exact_text(has_worth ? test->scoring->accepted : 0));
      if (has_worth && pays) flags[0] += ':' + exact_text(*pays);
      stored_.add(input, answer, flags, !groups_give_flags_);
    }
    if (shares_flags_ || (is_wrapped_ && !groups_give_flags_)) return;
    if (!groups_give_flags_) {
      exported_.refusals.insert(
          "DOMjudge 9.0 compares all cases alike; give every group the same output_validator_args");
    } else if (!set_flags(folder, "output_validator_flags", flags)) {
      exported_.cannot_express(
          "output validator arguments that differ within a group, or that hold a space or a quote");
    }
  }

  void refuse_what_is_lost(const TestCase& test) {
    const CaseSettings& settings = *test.settings;
    if (!settings.solution_arguments.empty()) {
      exported_.cannot_express("the arguments that solutions get");
    }
    if (!test.files.empty()) exported_.cannot_express("the files that a case brings");
    if (!settings.input_file.empty() || !settings.output_file.empty()) {
      exported_.cannot_express("named files in place of the standard streams");
    }
    if (!is_wrapped_ && settings.comparison.spacing == Comparison::Spacing::lines) {
      exported_.cannot_express("comparing line by line");
    }
    if (exported_.is_for_domjudge() && test.scoring &&
        (test.scoring->rejected != 0 || test.scoring->accepted < 0)) {
      exported_.cannot_express("a reject_score, or a negative score");
    }
  }

  // These decide no verdict, and the zip's own verification shows whether it can do without them.
  void set_input_flags(const std::string& folder, const std::map<std::string, Words>& arguments) {
    if (exported_.is_for_domjudge()) return;
    const bool are_for_all =
        arguments.size() == 1 && (arguments.contains("") || problem_.validators.size() == 1);
    if (!set_flags(folder, "input_validator_flags",
                   are_for_all ? arguments.begin()->second : Words()) ||
        (!are_for_all && !arguments.empty())) {
      exported_.notes.insert("Kattis gives all input validators the same words for a whole group");
    }
  }

  // The judge tidies line ends before a program sees them, and the targets do not.
  static PackedFile as_judged(const std::string& file, const CaseSettings& settings) {
    const std::string text = read_file(file, helper_limits.output_bytes);
    const bool is_untidy = text.starts_with(byte_order_mark) || contains(text, "\r\n");
    if (!is_untidy || text.find('\0') != std::string::npos ||
        settings.comparison.spacing == Comparison::Spacing::same) {
      return {"", file};
    }
    return {tidied_text(text)};
  }

  // Returns whether the target will pass exactly these words.
  bool set_flags(const std::string& folder, const std::string& key, const Words& flags) {
    const std::string text = join(flags, " ");
    return keys_of(folder).try_emplace(key, text).first->second == text &&
           split_words(replace_all(replace_all(text, "'", ""), "\"", "")) == flags;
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
      keys_of(group.name)["grading"] = rule.scorer_arguments ? "custom" : "default";
    }
    refuse_legacy_rule(group);
    for (const CaseRef& test : group.cases) {
      const bool stands_alone = needs_group_per_case(group);
      const std::string folder = stands_alone ? test->name : group.name;
      add_case(test, folder);
      if (stands_alone) set_rule(folder, {"min"}, true, {}, {});
      if (!test->scoring) continue;
      keys_of(folder)["accept_score"] = exact_text(test->scoring->accepted);
      keys_of(folder)["reject_score"] = exact_text(test->scoring->rejected);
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
    auto& keys = keys_of(folder);
    keys["grader_flags"] = join(flags, " ");
    keys["on_reject"] = stops ? "break" : "continue";
    if (!problem_.is_scored) return;
    // DOMjudge refuses any range that is not finite and from 0.
    if (exported_.is_for_domjudge() && (!most || least.value_or(0) < 0)) return;
    keys["range"] =
        (least || exported_.is_for_domjudge() ? exact_text(least.value_or(0)) : "-inf") + ' ' +
        (most ? exact_text(*most) : "+inf");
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
        add_scored_group(below, folder + '/' + below.name.substr(below.name.rfind('/') + 1));
      }
    }
    set_rule(folder, takes_least ? Words{"min"} : Words{"sum", "accept_if_any_accepted"},
             takes_least, 0, rule.max_score);
  }

  // Each case has its own worth. Where those differ, each needs a group to hold it.
  void add_shares(const Group& group, const std::string& folder) {
    const auto differs = [&](const CaseRef& test) {
      return test->scoring->accepted != group.cases[0]->scoring->accepted;
    };
    const bool stand_alone =
        std::ranges::any_of(group.cases, differs) || needs_group_per_case(group);
    for (const CaseRef& test : group.cases) {
      const std::string own =
          stand_alone
              ? folder + '/' +
                    replace_all(test->name.substr(
                                    test->name.starts_with(folder + '/') ? folder.size() + 1 : 0),
                                "/", "-")
              : folder;
      add_case(test, own);
      set_accept_score(own, test->scoring->accepted);
    }
  }

  void add_paying(const std::string& folder, const std::vector<CaseRef>& cases, double worth) {
    for (const CaseRef& test : cases) add_case(test, folder, worth);
    set_accept_score(folder, worth);
  }

  void set_accept_score(const std::string& folder, double worth) {
    keys_of(folder)["accept_score"] = exact_text(worth);
    if (!keys_of(folder).contains("grader_flags")) {
      set_rule(folder, {"min"}, folder != "sample", {}, {});
    }
  }

  void add_required(const AggregationRule& rule, const std::string& folder, double worth,
                    std::set<std::string>& added) {
    for (const std::string& name : rule.required_groups) {
      if (!added.insert(name).second) continue;
      add_copies(*find_group(problem_.root, name), folder, worth, added);
    }
  }

  // Kattis validates the copies, and so needs them apart, under their own group's arguments.
  void add_copies(const Group& group, const std::string& folder, double worth,
                  std::set<std::string>& added) {
    add_paying(folder + "/needs-" + replace_all(group.name, "/", "-"), group.cases, worth);
    for (const Group& below : group.groups) add_copies(below, folder, worth, added);
    add_required(group.rule, folder, worth, added);
  }

  static const Group* find_group(const Group& group, const std::string& name) {
    if (group.name == name) return &group;
    for (const Group& below : group.groups) {
      if (const Group* found = find_group(below, name)) return found;
    }
    return nullptr;
  }

  // An empty key stays only if it has to undo an inherited one. DOMjudge refuses an empty file, and
  // Kattis a group without cases.
  void write_group_files() {
    if (exported_.is_for_domjudge() && !problem_.is_scored) return;
    if (exported_.is_for_domjudge()) {
      exported_.notes.insert("its scores need a DOMjudge later than 9.0");
    }
    const auto is_set_above = [&](fs::path folder, const std::string& key) {
      while (!folder.empty()) {
        const auto above = folders_.find(folder = folder.parent_path());
        if (above != folders_.end() && above->second.contains(key) && !above->second[key].empty()) {
          return true;
        }
      }
      return false;
    };
    for (const auto& [folder, keys] : folders_) {
      YAML::Node yaml;
      for (const auto& [key, value] : keys) {
        if (value.empty() && !is_set_above(folder, key)) continue;
        yaml[key] = key.ends_with("_score") ? yaml_number(std::stod(value)) : YAML::Node(value);
      }
      const std::string prefix = fs::path("data") / folder / "";
      const auto inside = exported_.files.lower_bound(prefix);
      if (yaml.size() > 0 && inside != exported_.files.end() && inside->first.starts_with(prefix)) {
        exported_.files[prefix + "testdata.yaml"] = {yaml_text(yaml)};
      }
    }
  }

  Exported& exported_;
  const Problem& problem_;
  bool is_wrapped_;
  bool groups_give_flags_;  // DOMjudge 9.0 reads no group's, and none gives flags to an interactor.
  bool shares_flags_;
  bool states_rules_ = false;
  std::map<std::string, std::map<std::string, std::string>>
      folders_;  // The keys of each one's file.
  StoredArguments stored_;
};

}  // namespace

Words export_cases(Exported& exported) {
  return CaseExport(exported).run();
}

}  // namespace judge
