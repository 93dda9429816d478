#include "formats/kit.hpp"

namespace judge {

std::optional<Kit> Kit::find(const fs::path& start) {
  for (fs::path folder = full_path(start);; folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::is_directory(folder / "solutions", unreadable) &&
        fs::is_directory(folder / "cases", unreadable)) {
      return Kit{folder};
    }
    if (folder == folder.root_path()) return std::nullopt;
  }
}

bool Kit::has_problem(const std::string& name) const {
  return !name.empty() && !name.starts_with('.') && !contains(name, "/") &&
         fs::is_directory(cases_of(name));
}

Words Kit::problem_names() const {
  return names_in(root / "cases", [](const fs::path& entry) { return fs::is_directory(entry); });
}

Paths Kit::solutions_of(const std::string& name) const {
  return filtered(list_folder(solutions_folder()), [&](const fs::path& file) {
    return file.stem() == name && file.has_extension();
  });
}

void require_known_format(const YamlFile& yaml) {
  if (yaml.has("format") && yaml.text("format") != "1") {
    yaml.reject(yaml.find("format"), "this judge reads only format 1");
  }
}

std::vector<ImportRecord> read_imports(const Kit& kit) {
  const YamlFile yaml(imports_file(kit));
  require_known_format(yaml);
  std::vector<ImportRecord> records;
  for (const YAML::Node& entry : yaml.find("imports")) {
    if (!entry.IsMap()) yaml.reject(yaml.find("imports"), "expected a list of problems");
    const auto field = [&](const char* key) { return entry[key] ? yaml.scalar(entry[key]) : ""; };
    if (kit.has_problem(field("name"))) {
      records.push_back({field("name"), field("contest"), field("label"), field("former_name")});
    }
  }
  return records;
}

std::string imports_yaml(const std::vector<ImportRecord>& records) {
  YAML::Node yaml;
  yaml["format"] = 1;
  for (const ImportRecord& record : records) {
    YAML::Node entry;
    entry["name"] = record.name;
    entry["contest"] = record.contest;
    entry["label"] = record.label;
    if (!record.former_name.empty()) entry["former_name"] = record.former_name;
    entry.SetStyle(YAML::EmitterStyle::Flow);
    yaml["imports"].push_back(entry);
  }
  return YAML::Dump(yaml) + '\n';
}

std::string problem_with_label(const Kit& kit, const std::string& label) {
  std::vector<ImportRecord> records = read_imports(kit);
  std::erase_if(records, [](const ImportRecord& record) { return record.label.empty(); });
  std::string found;
  for (const ImportRecord& record : records) {
    if (record.contest == records.back().contest && record.label == lowercase(label)) {
      found = record.name;
    }
  }
  return found;
}

Words problems_called(const Kit& kit, const std::string& word) {
  if (kit.has_problem(word)) return {word};
  if (word.empty()) return {};
  if (const std::string labelled = problem_with_label(kit, word); !labelled.empty()) {
    return {labelled};
  }
  Words found;
  const std::vector<ImportRecord> records = read_imports(kit);
  for (const ImportRecord& record : records) {
    if (record.former_name == lowercase(word)) return {record.name};
  }
  // Problem C may come as C1 and C2.
  for (const char part : {'1', '2', '3'}) {
    if (const std::string name = problem_with_label(kit, word + part); !name.empty()) {
      found.push_back(name);
    }
  }
  if (!found.empty()) return found;
  for (const std::string& name : kit.problem_names()) {
    if (lowercase(name) == lowercase(word)) return {name};
    if (lowercase(name).starts_with(lowercase(word))) found.push_back(name);
  }
  return found;
}

}  // namespace judge
