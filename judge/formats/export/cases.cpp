#include "formats/export/cases.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>
#include <algorithm>
#include <array>
#include <set>

#include "model/limits.hpp"

namespace judge {
namespace {

using Scores = GradingRule::Scores;

// Exact, so that the shares of a group add up to its whole.
std::string exact_text(double number) {
  return fmt::to_string(number);
}

class CaseExport {
 public:
  explicit CaseExport(Exported& exported) : exported_(exported), problem_(exported.problem) {
    const Words& first = problem_.cases.at(0)->settings->checker_arguments;
    const auto has_those = [&](const CaseRef& test) {
      return test->settings->checker_arguments == first;
    };
    shares_flags_ = std::ranges::all_of(problem_.cases, has_those) &&
                    !exported.validator_is_wrapped && !exported.is_draft();
  }

  Words run() {
    if (problem_.is_graded_as_legacy) {
      copy_group(problem_.root);
    } else if (problem_.is_scored) {
      add_scored();
    } else {
      for (const CaseRef& test : problem_.cases) add_case(test, folder_of(*test));
    }
    write_group_files();
    for (const std::string& loss : losses_) exported_.cannot_express(loss);
    return shares_flags_ ? problem_.cases[0]->settings->checker_arguments : Words();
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

  void add_case(const CaseRef& test, const std::string& folder, const std::string& prefix = "",
                std::optional<double> worth = {}) {
    const std::string stem = exported_name("data/" + folder + '/' + prefix +
                                           test->name.substr(test->name.rfind('/') + 1));
    std::string unique = stem;
    while (exported_.files.contains(unique + ".in")) unique += '_';
    const CaseSettings& settings = *test->settings;
    exported_.files[unique + ".in"] = as_judged(test->input, settings);
    exported_.files[unique + ".ans"] =
        test->answer.empty() ? PackedFile() : as_judged(test->answer, settings);
    if (!settings.solution_arguments.empty()) losses_.insert("the arguments that solutions get");
    if (!test->files.empty()) losses_.insert("the files that a case brings");
    if (!settings.input_file.empty() || !settings.output_file.empty()) {
      losses_.insert("named files: solutions must use the standard streams there");
    }

    Words flags = shares_flags_ ? Words() : settings.checker_arguments;
    if (exported_.validator_is_wrapped) {
      flags.insert(flags.begin(),
                   exact_text(worth.value_or(test->scoring ? test->scoring->accepted : 0)));
    }
    set_flags(folder, "output_validator_flags", flags);
    if (exported_.is_for_domjudge() || settings.validator_arguments.empty()) return;
    if (settings.validator_arguments.size() > 1 ||
        (!settings.validator_arguments.contains("") && problem_.validators.size() > 1)) {
      losses_.insert("arguments for just one of several input validators");
    } else {
      set_flags(folder, "input_validator_flags", settings.validator_arguments.begin()->second);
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

  void set_flags(const std::string& folder, const std::string& key, const Words& flags) {
    const std::string text = join(flags, " ");
    if (split_words(replace_all(replace_all(text, "'", ""), "\"", "")) != flags) {
      losses_.insert("an argument that holds a space or a quote");
    }
    if (keys_of(folder).try_emplace(key, text).first->second != text) {
      losses_.insert("arguments for a single case");
    }
  }

  void copy_group(const Group& group) {
    const GradingRule& rule = group.rule;
    constexpr std::array score_flags{"sum", "min", "max", "avg"};
    constexpr std::array verdict_flags{"first_error", "worst_error", "always_accept"};
    Words flags{score_flags.at(static_cast<std::size_t>(rule.scores)),
                verdict_flags.at(static_cast<std::size_t>(rule.verdicts))};
    if (rule.accepts_if_any) flags.emplace_back("accept_if_any_accepted");
    if (rule.ignores_sample) flags.emplace_back("ignore_sample");
    const bool is_usual = rule.verdicts == GradingRule::Verdicts::worst_error &&
                          flags.size() == 2 && rule.stops_at_failure && !rule.grader_arguments;
    if (problem_.is_scored || !is_usual || states_rules_) {
      states_rules_ = true;  // Otherwise the groups below would inherit these.
      set_rule(group.name, rule.grader_arguments.value_or(flags), rule.stops_at_failure,
               rule.min_score, rule.max_score);
      keys_of(group.name)["grading"] = rule.grader_arguments ? "custom" : "default";
    }
    if (exported_.is_for_domjudge() &&
        (rule.grader_arguments || (!problem_.is_scored && !is_usual && flags.size() > 2))) {
      losses_.insert("the graders' verdicts");
    }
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
    if (!exported_.is_for_domjudge() || !problem_.is_scored || group.name == "sample") return false;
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

  void add_scored_group(const Group& group, const std::string& folder) {
    const GradingRule& rule = group.rule;
    const bool takes_least = rule.scores != Scores::sum;
    if (rule.scores == Scores::all_or_nothing && group.groups.empty()) {
      add_paying(folder, group.cases, rule.max_score.value_or(0));
    } else {
      if (rule.scores == Scores::all_or_nothing) {
        losses_.insert("a pass-fail group that has groups");
      }
      add_shares(group, folder);
      for (const Group& below : group.groups) {
        add_scored_group(below, folder + '/' + below.name.substr(below.name.rfind('/') + 1));
      }
    }
    set_rule(folder, takes_least ? Words{"min"} : Words{"sum", "accept_if_any_accepted"},
             takes_least, 0, rule.max_score);
    if (rule.required_groups.empty()) return;
    if (!takes_least || !group.groups.empty() || !rule.max_score) {
      losses_.insert("that " + group.name + " needs " + join(rule.required_groups, " and "));
      return;
    }
    std::set<std::string> required;
    add_required(rule, folder, *rule.max_score, required);
    exported_.notes.push_back(
        fmt::format("{} has no dependencies between groups, so {} gets copies of the cases of {}",
                    exported_.target_name(), group.name, fmt::join(required, " and ")));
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
      add_paying(own, {test}, test->scoring->accepted);
    }
  }

  void add_paying(const std::string& folder, const std::vector<CaseRef>& cases, double worth,
                  const std::string& prefix = "") {
    for (const CaseRef& test : cases) add_case(test, folder, prefix, worth);
    keys_of(folder)["accept_score"] = exact_text(worth);
    if (!keys_of(folder).contains("grader_flags")) {
      set_rule(folder, {"min"}, folder != "sample", {}, {});
    }
  }

  void add_required(const GradingRule& rule, const std::string& folder, double worth,
                    std::set<std::string>& added) {
    for (const std::string& name : rule.required_groups) {
      if (!added.insert(name).second) continue;
      const Group& required = *find_group(problem_.root, name);
      // Kattis validates the copies, and so needs them apart, under their own group's arguments.
      const std::string label = "needs-" + name.substr(name.rfind('/') + 1);
      if (exported_.is_for_domjudge()) {
        add_paying(folder, required.cases, worth, label + '-');
      } else {
        add_paying(fs::path(folder) / label, required.cases, worth);
      }
      add_required(required.rule, folder, worth, added);
    }
  }

  static const Group* find_group(const Group& group, const std::string& name) {
    if (group.name == name) return &group;
    for (const Group& below : group.groups) {
      if (const Group* found = find_group(below, name)) return found;
    }
    return nullptr;
  }

  // An empty key stays only if it has to undo an inherited one. DOMjudge refuses an empty file.
  void write_group_files() {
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
        if (!value.empty() || is_set_above(folder, key)) yaml[key] = value;
      }
      if (yaml.size() == 0) continue;
      exported_.files[fs::path("data") / folder / "testdata.yaml"] = {YAML::Dump(yaml) + '\n'};
      if (exported_.is_for_domjudge()) {
        exported_.notes.push_back(fmt::format("its groups' {} need a DOMjudge later than 9.0",
                                              problem_.is_scored ? "scores and flags" : "flags"));
      }
    }
  }

  Exported& exported_;
  const Problem& problem_;
  bool shares_flags_;
  bool states_rules_ = false;
  std::map<std::string, std::map<std::string, std::string>>
      folders_;  // The keys of each one's file.
  std::set<std::string> losses_;
};

}  // namespace

Words export_cases(Exported& exported) {
  return CaseExport(exported).run();
}

}  // namespace judge
