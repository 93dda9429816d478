#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/yaml_file.hpp"
#include "formats/icpc/package_source.hpp"
#include "formats/plain/case_file.hpp"

namespace judge {
namespace {

void note_unknown_files(Problem& problem) {
  const Words known = split_words(
      "data statement problem_statement solution problem_slide attachments submissions generators "
      "input_validators input_format_validators answer_validators output_validator "
      "output_validators static_validator graders include visualizers input_visualizer "
      "output_visualizer domjudge-problem.ini");
  Words could_rule;  // A folder or a program may be a misplaced checker, or hold cases.
  Words others;
  for (const fs::path& part : list_folder(problem.folder)) {
    if (contains(known, part.filename().string()) || is_header_name(part)) continue;
    if (fs::is_directory(part) || is_program(part)) {
      could_rule.push_back(part.filename());
    } else if (!is_known_not_a_case(part)) {
      others.push_back(part.filename());
    }
  }
  const char* reason = "not part of the package format, and so not used";
  problem.note_unused(reason, could_rule);
  problem.note_unused(reason, others, Unused::Kind::remark);
  if (fs::exists(problem.folder / "static_validator")) {
    problem.note_unused("not supported: static_validator/; it is not run");
  }
  for (const std::string name :
       {"problem.yml", "submissions/submissions.yml", "generators/generators.yml"}) {
    if (!fs::exists(problem.folder / name)) continue;
    problem.note_unused(name + " is not read; the format's files end in .yaml");
  }
  problem.note_unused("in submissions/ but in no verdict's folder, and so not run",
                      names_in(problem.folder / "submissions", is_source_name),
                      Unused::Kind::gap_in_verify);
}

// DOMjudge's special_compare and special_run name programs that are installed on its server. Its
// own exports have a copy of them as the output validator.
void note_domjudge_programs(Problem& problem) {
  const fs::path file = problem.folder / "domjudge-problem.ini";
  if (!fs::exists(file) || fs::exists(problem.folder / "output_validators") ||
      fs::exists(problem.folder / "output_validator")) {
    return;
  }
  const std::string text = read_text(file);
  for (const std::string_view line : split_lines(text)) {
    if (trim(line).starts_with("special_") && identifiers_in(line).size() > 1) {
      problem.note_unused("not applied, in domjudge-problem.ini: " + shortened(line, 80));
    }
  }
}

// A number, a list, or a range such as 1..=5.
std::size_t copies_of(const YAML::Node& count) {
  constexpr std::size_t most = 10'000;
  if (count.IsSequence()) return count.size();
  const std::string& text = count.Scalar();
  const std::size_t dots = text.find("..=");
  if (dots == std::string::npos) return std::min(parse_number<std::size_t>(text).value_or(1), most);
  const auto end = [](std::string_view part) { return parse_number<int>(trim(part)).value_or(0); };
  return std::min<std::size_t>(
      std::int64_t{end(text.substr(dots + 3))} - end(text.substr(0, dots)) + 1, most);
}

void list_cases(const std::string& name, const YAML::Node& node, Words& names) {
  if (names.size() > most_walked_entries) throw Error("generators.yaml lists over 500,000 cases");
  if (node.IsScalar()) names.push_back(name);
  if (!node.IsMap()) return;
  if (node["generate"] || node["copy"] || node["in"]) {
    names.insert(names.end(), node["count"] ? copies_of(node["count"]) : 1, name.substr(0, 255));
    return;
  }
  const auto list_entries = [&](const YAML::Node& map) {
    for (const auto& entry : map.IsMap() ? map : YAML::Node()) {
      list_cases(entry.first.Scalar(), entry.second, names);
    }
  };
  const YAML::Node data = node["data"] ? node["data"] : YAML::Node();
  list_entries(data);
  for (const YAML::Node& item : data.IsSequence() ? data : YAML::Node()) list_entries(item);
}

}  // namespace

void note_unread_keys(Problem& problem, const YamlFile& yaml, const YAML::Node& map,
                      std::string_view known) {
  if (!map.IsMap()) return;
  const Words names = split_words(known);
  std::set<std::string> seen;
  for (const auto& entry : map) {
    const std::string& key = entry.first.Scalar();
    const bool is_new = seen.insert(key).second;
    if (is_new && contains(names, key)) continue;
    problem.note_unused(fmt::format("{}: the {} key '{}' is ignored", yaml.place(entry.first),
                                    is_new ? "unknown" : "repeated", key));
  }
}

void note_unread_parts(const PackageSource& package) {
  Problem& problem = package.problem;
  const YamlFile& yaml = package.yaml;
  note_unread_keys(
      problem, yaml, yaml.root(),
      "problem_format_version type name uuid version author credits source source_url license "
      "rights_owner embargo_until limits validation validator_flags grading scoring keywords "
      "languages libraries allow_file_writing constants");
  const std::string margins =
      package.is_legacy ? "time_multiplier time_safety_margin" : "time_multipliers";
  note_unread_keys(problem, yaml, yaml.find("limits"),
                   margins +
                       " time_limit time_resolution memory output code compilation_time "
                       "compilation_memory validation_time validation_memory validation_output "
                       "validation_passes");
  note_unread_keys(problem, yaml, yaml.find("limits.time_multipliers"),
                   "ac_to_time_limit time_limit_to_tle");
  for (const char* key : {"grading", "scoring"}) {
    note_unread_keys(problem, yaml, yaml.find(key), "objective show_test_data_groups");
  }
  for (const std::string key :
       {"limits.compilation_time", "limits.compilation_memory", "limits.validation_output"}) {
    if (yaml.has(key)) problem.remark("not supported: " + key + "; it is not applied");
  }
  note_domjudge_programs(problem);
  note_unknown_files(problem);
}

void check_listed_cases(Problem& problem) {
  const fs::path file = problem.folder / "generators/generators.yaml";
  if (!fs::exists(file)) return;
  const YamlFile yaml(file);
  std::size_t listed = 0;
  std::size_t missing = 0;
  for (const std::string top : {"sample", "secret"}) {
    Words wanted;
    list_cases(top, yaml.find("data." + top), wanted);
    Words stored;
    for (const CaseRef& test : problem.cases) {
      if (test->name.starts_with(top + '/')) {
        stored.push_back(last_part(test->name));
      }
    }
    // A stored name may have gained a number. Long names choose first, since an empty one fits any.
    std::ranges::sort(wanted, std::greater(), &std::string::size);
    for (const std::string& name : wanted) {
      const auto found =
          std::ranges::find_if(stored, [&](const std::string& own) { return contains(own, name); });
      missing += found == stored.end() ? 1 : 0;
      if (found != stored.end()) stored.erase(found);
    }
    listed += wanted.size();
  }
  if (missing == 0) return;
  problem.missing_cases =
      fmt::format("{} of the {} in {} are missing; make them with BAPCtools: bt generate", missing,
                  counted(listed, "case"), shown_path(file));
  problem.no_cases_message = problem.missing_cases;
}

}  // namespace judge
