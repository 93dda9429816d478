#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/icpc/package_source.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/recipe.hpp"

namespace judge {
namespace {

// The keys that a case's own file may have, and those that only a group's may.
constexpr std::string_view case_keys =
    "args output_validator_args output_validator_flags input_validator_args input_validator_flags "
    "answer_validator_args input_visualizer_args output_visualizer_args full_feedback hint "
    "description";
constexpr std::string_view group_keys =
    "on_reject grading grader_flags accept_score reject_score range max_score score_aggregation "
    "require_pass scoring static_validator_args static_validation_score";

// Lexicographic within each folder, which is not the same as over whole paths.
bool comes_before(std::string_view a, std::string_view b) {
  const auto weight = [](char c) { return c == '/' ? 0 : static_cast<unsigned char>(c); };
  return std::ranges::lexicographical_compare(a, b, {}, weight, weight);
}

std::string parent_of(const std::string& name) {
  const std::size_t slash = name.rfind('/');
  return slash == std::string::npos ? "" : name.substr(0, slash);
}

void sort_groups(Group& group) {
  std::ranges::sort(group.groups, comes_before, &Group::name);
  for (Group& below : group.groups) sort_groups(below);
}

class CaseReader {
 public:
  explicit CaseReader(PackageSource& package)
      : package_(package), problem_(package.problem), data_(problem_.folder / "data") {
    set_output_flags(package, *problem_.root.settings, {},
                     shown_path(problem_.folder / "problem.yaml"));
    read_group_file(problem_.root);
    tests_of_programs_.settings = problem_.root.settings;
    for (std::string& file : files_of(data_, Naming::relative)) {
      if (!package.ignores(data_ / file)) files_.insert(std::move(file));
    }
    if (problem_.recipe && problem_.recipe->error.empty()) add_generated_cases(*problem_.recipe);
  }

  void read() {
    for (const std::string& file : files_) read_file_name(file);
    std::ranges::sort(problem_.cases, comes_before, &TestCase::name);
    problem_.settings = group("secret").settings;
    sort_groups(problem_.root);
    read_scoring(package_, group_files_);
    name_empty_groups();
    find_folders_for_new_cases();
    problem_.note_unused("an answer without an input is not judged", strays_);
    problem_.note_unused("outside data/sample and data/secret, and so not judged", outside_);
    problem_.note_unused("not judged, because it is no X.in or X.ans", unknown_);
    problem_.note_unused("no .ans, so the .out is taken for the answer", answered_by_out_,
                         Unused::Kind::remark);
    problem_.note_unused("not checked, because it lacks an .ans or an .out", incomplete_,
                         Unused::Kind::gap_in_verify);
  }

 private:
  // Generated cases lie in one folder that git ignores. A name such as small/1 chooses the group.
  void add_generated_cases(Recipe& recipe) {
    const std::string folder = "secret/generated/";
    for (const auto& made : read_stamps(recipe.stamps, 1)) {
      for (const char* extension : {".in", ".ans"}) files_.erase(folder + made.first + extension);
    }
    for (RecipeLine& line : recipe.lines) {
      for (const char* extension : {".in", ".ans"}) files_.erase(folder + line.name + extension);
      const bool is_whole_name =
          line.name.starts_with("sample/") || line.name.starts_with("secret/");
      const std::string name =
          is_whole_name ? line.name : (contains(line.name, "/") ? "secret/" : folder) + line.name;
      if (files_.contains(name + ".in")) {
        recipe.error = line.place + ": there is a saved case " + name + " already";
      }
      TestCase test = test_named(name, group(parent_of(name)));
      test.input = data_ / (folder + line.name + ".in");
      test.answer = data_ / (folder + line.name + ".ans");
      line.test = add_case(std::move(test));
      generated_.insert(name);
    }
  }

  void read_file_name(const std::string& file) {
    const std::string top = file.substr(0, file.find('/'));
    const std::size_t folder = file.find(".files/");
    const std::string name = file.substr(0, folder == std::string::npos ? file.rfind('.') : folder);
    const bool has_input = files_.contains(name + ".in") || generated_.contains(name);
    if (folder != std::string::npos) {
      if (!has_input) unknown_.push_back(file);
    } else if (!file.ends_with(".in")) {
      account_for(file, has_input);
    } else if (top == "sample" || top == "secret") {
      add_stored_case(name);
    } else if (is_one_of(top,
                         {"invalid_input", "invalid_answer", "invalid_output", "valid_output"})) {
      add_test_of_programs(top, name);
    } else {
      outside_.push_back(file);
    }
  }

  void name_empty_groups() {
    Words empty;
    for (const std::string& file : files_) {
      const std::string folder = parent_of(file);
      const bool is_below_top = folder.starts_with("secret/") || folder.starts_with("sample/");
      if (is_below_top && is_group_file(file) && !group_files_.contains(folder)) {
        empty.push_back(folder);
      }
    }
    problem_.note_unused("a group without cases is not judged", empty);
  }

  void find_folders_for_new_cases() {
    SavePaths& save = problem_.save;
    save.samples = case_folder("sample", problem_.root.settings);
    save.cases = case_folder("secret/saved", problem_.settings);
    for (const fs::path& folder : list_folder(data_ / "secret")) {
      const std::string name = folder.filename();
      if (!fs::is_directory(folder) || name == "generated") continue;
      save.groups[name] =
          name == "saved" ? save.cases : case_folder("secret/" + name, problem_.settings);
    }
  }

  // A folder without cases is no group yet, but its file will hold for the first of them.
  CaseFolder case_folder(const std::string& name, const std::shared_ptr<CaseSettings>& inherited) {
    const Group* known = problem_.root.find(name);
    Group future{.name = name, .settings = known != nullptr ? known->settings : inherited};
    if (known == nullptr) read_group_file(future);
    return {.home = problem_.folder, .path = data_ / name, .settings = future.settings};
  }

  static bool is_group_file(const fs::path& file) {
    return is_one_of(file.filename().native(), {"testdata.yaml", "test_group.yaml"});
  }

  void account_for(const std::string& file, bool has_input) {
    const fs::path path = file;
    const std::string extension = path.extension();
    if (is_group_file(path) || is_one_of(extension, {".interaction", ".statement", ".download"})) {
      return;
    }
    if (extension == ".ans" || extension == ".out") {
      if (!has_input) strays_.push_back(file);
    } else if (extension == ".yml") {
      problem_.note_unused("data/" + file + " is not read; the format's files end in .yaml");
    } else if (extension == ".yaml" ? !has_input : !is_known_not_a_case(data_ / file)) {
      unknown_.push_back(file);
    }
  }

  std::string path_if_present(const std::string& file) const {
    return files_.contains(file) ? data_.string() + '/' + file : "";
  }

  TestCase test_named(const std::string& name, const Group& owner) {
    TestCase test{name,           path_if_present(name + ".in"), path_if_present(name + ".ans"), "",
                  owner.settings, name.starts_with("sample/")};
    if (files_.contains(name + ".yaml")) {
      const YamlFile yaml = package_.read_yaml(data_ / (name + ".yaml"));
      note_unread_keys(problem_, yaml, yaml.root(), case_keys);
      test.settings = overridden_settings(package_, *test.settings, yaml);
    }
    const auto extra = files_.lower_bound(name + ".files/");
    if (extra != files_.end() && extra->starts_with(name + ".files/")) {
      test.files = data_ / (name + ".files");
    }
    return test;
  }

  CaseRef add_case(TestCase test) {
    if (problem_.is_scored) test.scoring = std::make_shared<CaseScoring>();
    Group& owner = group(parent_of(test.name));
    return problem_.cases.emplace_back(owner.cases.emplace_back(make_case(std::move(test))));
  }

  void add_stored_case(const std::string& name) {
    TestCase test = test_named(name, group(parent_of(name)));
    const std::string output = path_if_present(name + ".out");
    if (test.answer.empty() && !output.empty()) {
      test.answer = output;
      answered_by_out_.push_back(name);
    }
    const CaseRef added = add_case(std::move(test));
    // What the statement shows of a sample must pass.
    if (!added->is_sample || added->answer.empty() || problem_.is_interactive() ||
        problem_.max_passes > 1) {
      return;
    }
    const bool shows_answer = problem_.has_checker() && !files_.contains(name + ".ans.statement");
    if (!output.empty() || shows_answer) {
      problem_.output_checks.push_back({added, output.empty() ? added->answer : output});
    }
  }

  void add_test_of_programs(const std::string& top, const std::string& name) {
    // Unless their folder has a group file, these tests have the settings of the secret cases.
    if (!contains(tests_of_programs_.groups, top, &Group::name)) {
      tests_of_programs_.settings = group("secret").settings;
    }
    TestCase test = test_named(name, group_below(tests_of_programs_, parent_of(name)));
    const std::string output = path_if_present(name + ".out");
    if (top == "invalid_input") {
      test.name += ".in";
      problem_.invalid_inputs.push_back(make_case(test));
    } else if (test.answer.empty() || (output.empty() && top != "invalid_answer") ||
               problem_.is_interactive()) {
      incomplete_.push_back(name);
    } else if (top == "invalid_answer") {
      problem_.invalid_answers.push_back(make_case(test));
    } else {
      problem_.output_checks.push_back({make_case(test), output, top == "valid_output", true});
    }
  }

  Group& group(const std::string& name) { return group_below(problem_.root, name); }

  Group& group_below(Group& root, const std::string& name) {
    if (name.empty()) return root;
    Group& parent = group_below(root, parent_of(name));
    const auto found = std::ranges::find(parent.groups, name, &Group::name);
    if (found != parent.groups.end()) return *found;
    read_group_file(parent.groups.emplace_back(Group{.name = name, .settings = parent.settings}));
    return parent.groups.back();
  }

  // Either file name is taken in every version, because real packages mix them.
  void read_group_file(Group& group) {
    const fs::path modern = data_ / group.name / "test_group.yaml";
    const fs::path legacy = data_ / group.name / "testdata.yaml";
    if (fs::exists(modern) && fs::exists(legacy)) {
      problem_.note_unused(shown_path(legacy) + " is not used beside test_group.yaml");
    }
    const fs::path& file = fs::exists(modern) ? modern : legacy;
    if (!fs::exists(file)) return;
    const YamlFile& yaml = group_files_.emplace(group.name, package_.read_yaml(file)).first->second;
    note_unread_keys(problem_, yaml, yaml.root(), fmt::format("{} {}", case_keys, group_keys));
    group.settings = overridden_settings(package_, *group.settings, yaml);
  }

  PackageSource& package_;
  Problem& problem_;
  fs::path data_;
  std::set<std::string> files_;
  std::set<std::string> generated_;
  GroupFiles group_files_;
  Group tests_of_programs_;  // Only for the settings of invalid_input/ and the like.
  Words strays_;
  Words outside_;
  Words unknown_;
  Words answered_by_out_;
  Words incomplete_;
};

}  // namespace

void read_package_cases(PackageSource& package) {
  CaseReader(package).read();
}

}  // namespace judge
