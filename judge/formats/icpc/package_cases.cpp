#include "formats/icpc/package_cases.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/yaml_file.hpp"
#include "formats/icpc/unread.hpp"
#include "formats/icpc/validator_flags.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/recipe.hpp"

namespace judge {
namespace {

using Settings = std::shared_ptr<CaseSettings>;

YAML::Node either_key(const YamlFile& yaml, const char* modern, const char* legacy) {
  return yaml.find(yaml.has(modern) ? modern : legacy);
}

// A list for all validators, a map by validator, or the legacy map of `name` and `flags`.
std::map<std::string, Words> arguments_by_validator(const YamlFile& yaml, const YAML::Node& node) {
  if (!node.IsMap()) return {{"", yaml.words(node)}};
  if (node["flags"]) return {{node["name"].as<std::string>(""), yaml.words(node["flags"])}};
  std::map<std::string, Words> arguments;
  for (const auto& entry : node) arguments[entry.first.Scalar()] = yaml.words(entry.second);
  return arguments;
}

// Lexicographic within each folder, which is not the same as over whole paths.
bool in_package_order(const CaseRef& a, const CaseRef& b) {
  const auto weight = [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); };
  return std::ranges::lexicographical_compare(a->name, b->name, {}, weight, weight);
}

class CaseReader {
 public:
  CaseReader(Problem& problem, bool legacy, const Words& problem_flags)
      : problem_(problem),
        legacy_(legacy),
        problem_flags_(problem_flags),
        data_(problem.folder / "data") {
    set_output_flags(*problem.root.settings, {}, shown_path(problem.folder / "problem.yaml"));
    read_group_file(problem.root);
    for (std::string& file : files_of(data_, Naming::relative)) files_.insert(std::move(file));
    if (problem.recipe && problem.recipe->error.empty()) list_generated_files(*problem.recipe);
  }

  void read() {
    for (const std::string& file : files_) {
      const std::string top = file.substr(0, file.find('/'));
      const std::string name = file.substr(0, file.rfind('.'));
      if (top == "invalid_input" && file.ends_with(".in")) {
        problem_.invalid_inputs.push_back(std::make_shared<TestCase>(
            TestCase{file, data_ / file, "", "", group("secret").settings}));
      }
      if (is_one_of(top, {"invalid_input", "invalid_output", "invalid_answer", "valid_output"})) {
        continue;
      }
      if (const std::size_t at = file.find(".files/"); at != std::string::npos) {
        if (!files_.contains(file.substr(0, at) + ".in")) unknown_.push_back(file);
        continue;
      }
      if (!file.ends_with(".in")) account_for(file, files_.contains(name + ".in"));
      if (!file.ends_with(".in")) continue;
      if (top == "sample" || top == "secret") {
        add_case(name);
      } else {
        outside_.push_back(file);
      }
    }
    std::ranges::sort(problem_.cases, in_package_order);
    problem_.settings = group("secret").settings;
    if (problem_.recipe) {
      for (RecipeLine& line : problem_.recipe->lines) {
        line.test = by_name_.at(generated + line.name);
      }
    }
    problem_.note_unused("an answer without an input is not judged", strays_);
    problem_.note_unused("outside data/sample and data/secret, and so not judged", outside_);
    problem_.note_unused("not judged, because it is no X.in or X.ans", unknown_);
    problem_.note_unused("no .ans, so the .out is taken for the answer", answered_by_out_,
                         Unused::Kind::remark);
  }

 private:
  static constexpr const char* generated = "secret/generated/";

  // Lists the files as they will be once the recipe has been followed.
  void list_generated_files(const Recipe& recipe) {
    for (const char* extension : {".in", ".ans"}) {
      for (const auto& made : read_stamps(recipe.stamps, 1)) {
        files_.erase(generated + made.first + extension);
      }
      for (const RecipeLine& line : recipe.lines) files_.insert(generated + line.name + extension);
    }
  }

  void account_for(const std::string& file, bool has_input) {
    const fs::path path = file;
    const std::string extension = path.extension();
    if (is_one_of(path.filename().native(), {"testdata.yaml", "test_group.yaml"}) ||
        is_one_of(extension, {".interaction", ".statement", ".download"})) {
      return;
    }
    if (extension == ".ans" || extension == ".out") {
      if (!has_input) strays_.push_back(file);
    } else if (extension == ".yaml" ? !has_input : !is_known_not_a_case(data_ / file)) {
      unknown_.push_back(file);
    }
  }

  void add_case(const std::string& name) {
    const std::string stem = data_.string() + '/' + name;
    Group& owner = group(parent_of(name));
    TestCase test{.name = name,
                  .input = stem + ".in",
                  .settings = owner.settings,
                  .is_sample = name.starts_with("sample/")};
    if (files_.contains(name + ".ans")) {
      test.answer = stem + ".ans";
    } else if (files_.contains(name + ".out")) {
      test.answer = stem + ".out";
      answered_by_out_.push_back(name);
    }
    if (files_.contains(name + ".yaml")) test.settings = overridden(test.settings, stem + ".yaml");
    const auto extra = files_.lower_bound(name + ".files/");
    if (extra != files_.end() && extra->starts_with(name + ".files/")) test.files = stem + ".files";
    problem_.cases.push_back(
        by_name_[name] = owner.cases.emplace_back(std::make_shared<TestCase>(std::move(test))));
  }

  static std::string parent_of(const std::string& name) {
    const std::size_t slash = name.rfind('/');
    return slash == std::string::npos ? "" : name.substr(0, slash);
  }

  Group& group(const std::string& name) {
    if (name.empty()) return problem_.root;
    Group& parent = group(parent_of(name));
    const auto found = std::ranges::find(parent.groups, name, &Group::name);
    if (found != parent.groups.end()) return *found;
    read_group_file(parent.groups.emplace_back(Group{.name = name, .settings = parent.settings}));
    return parent.groups.back();
  }

  // Either file name is taken in every version, because real packages mix them.
  void read_group_file(Group& group) {
    fs::path file = data_ / group.name / "test_group.yaml";
    const fs::path legacy = data_ / group.name / "testdata.yaml";
    if (fs::exists(file) && fs::exists(legacy)) {
      problem_.unused.push_back({shown_path(legacy) + " is not used beside test_group.yaml"});
    }
    if (!fs::exists(file)) file = legacy;
    if (fs::exists(file)) group.settings = overridden(group.settings, file);
  }

  Settings overridden(const Settings& inherited, const fs::path& file) {
    const YamlFile yaml(file);
    note_unread_keys(problem_, yaml, yaml.root(),
                     "args output_validator_args output_validator_flags input_validator_args "
                     "input_validator_flags on_reject grading "
                     "grader_flags accept_score reject_score range max_score score_aggregation "
                     "require_pass full_feedback hint description "
                     "input_visualizer_args output_visualizer_args static_validator_args "
                     "static_validation_score answer_validator_args");
    for (const std::string side : {"input", "output"}) {
      if (!yaml.has(side + "_validator_args") || !yaml.has(side + "_validator_flags")) continue;
      problem_.unused.push_back(
          {fmt::format("{0}: {1}_validator_flags is not used beside {1}_validator_args",
                       shown_path(file), side)});
    }
    CaseSettings settings = *inherited;
    if (yaml.has("args")) settings.solution_arguments = yaml.words(yaml.find("args"));
    const YAML::Node output = either_key(yaml, "output_validator_args", "output_validator_flags");
    if (!output.IsNull()) {
      const auto flags = arguments_by_validator(yaml, output);
      set_output_flags(settings, flags.empty() ? Words() : flags.begin()->second,
                       yaml.place(output));
    }
    const YAML::Node input = either_key(yaml, "input_validator_args", "input_validator_flags");
    if (!input.IsNull()) settings.validator_arguments = arguments_by_validator(yaml, input);
    for (const auto& entry :
         input.IsNull() ? std::map<std::string, Words>() : settings.validator_arguments) {
      const auto is_meant = [&](const ProgramSpec& validator) {
        return validator.is_called(entry.first);
      };
      if (entry.first.empty() || std::ranges::any_of(problem_.validators, is_meant)) continue;
      problem_.unused.push_back(
          {yaml.place(input) + ": there is no input validator '" + entry.first + "'",
           Unused::Kind::gap_in_verify});
    }
    const std::string grading = yaml.text("grader_flags");
    if (contains(grading, "accept") || contains(grading, "ignore_sample")) {
      problem_.unused.push_back({"not supported: the grader_flags of " + shown_path(file) +
                                 "; a run passes if all its cases do"});
    }
    return std::make_shared<CaseSettings>(std::move(settings));
  }

  void set_output_flags(CaseSettings& settings, const Words& flags,
                        const std::string& place) const {
    Words& all = settings.checker_arguments = problem_flags_;
    all.insert(all.end(), flags.begin(), flags.end());
    if (!problem_.checkers.empty() || problem_.interactive) return;
    settings.comparison = parse_validator_flags(all, !legacy_, place);
  }

  Problem& problem_;
  bool legacy_;
  const Words& problem_flags_;
  fs::path data_;
  std::set<std::string> files_;
  std::map<std::string, CaseRef> by_name_;
  Words strays_;
  Words outside_;
  Words unknown_;
  Words answered_by_out_;
};

}  // namespace

void read_package_cases(Problem& problem, bool legacy, const Words& problem_flags) {
  CaseReader(problem, legacy, problem_flags).read();
}

}  // namespace judge
