#include "languages/language.hpp"

#include <algorithm>
#include <map>

#include "base/yaml_file.hpp"
#include "languages/built_in_languages.hpp"
#include "platform/machine.hpp"

namespace judge {

namespace {

void set_field(const YamlFile& yaml, Language& language, const YAML::Node& key,
               const YAML::Node& value) {
  const std::map<std::string, Words*> lists{{"extensions", &language.extensions},
                                            {"compile", &language.compile},
                                            {"run", &language.run},
                                            {"static_flags", &language.static_flags},
                                            {"debug_flags", &language.debug_flags}};
  const std::map<std::string, std::string*> texts{
      {"name", &language.name},
      {"precompiled_header", &language.precompiled_header},
      {"empty_program", &language.empty_program}};
  const std::string& name = key.Scalar();
  if (lists.contains(name)) {
    *lists.at(name) = yaml.words(value);
  } else if (texts.contains(name)) {
    *texts.at(name) = yaml.scalar(value);
  } else if (name == "runtime_memory") {
    const auto mebibytes = parse_number<std::uint16_t>(yaml.scalar(value));
    if (!mebibytes) yaml.reject(value, "runtime_memory must be a whole number of MiB");
    language.runtime_memory_mib = *mebibytes;
  } else {
    yaml.reject(key, "a language has no setting '" + name + "'");
  }
}

void merge_language(const YamlFile& yaml, std::vector<Language>& table, const YAML::Node& key,
                    const YAML::Node& fields) {
  // Settings from before these were built in define them whole, and must inherit nothing.
  if (is_one_of(key.Scalar(), {"pypy", "kotlin", "bash", "checktestdata"}) && fields.IsMap() &&
      fields["extensions"] && fields["run"]) {
    std::erase_if(table, [&](const Language& language) { return language.key == key.Scalar(); });
  }
  auto row = std::ranges::find(table, key.Scalar(), &Language::key);
  if (row == table.end()) row = table.insert(row, {.key = key.Scalar(), .name = key.Scalar()});
  if (!fields.IsMap()) yaml.reject(key, "expected the settings of " + key.Scalar());
  for (const auto& field : fields) set_field(yaml, *row, field.first, field.second);
  if (row->run.empty() || row->extensions.empty()) {
    yaml.reject(key, "a language needs at least 'extensions' and 'run'");
  }
  for (std::string& extension : row->extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
}

}  // namespace

std::optional<std::string> Language::missing_tool() const {
  for (const Words* command : {&compile, &run}) {
    if (command->empty() || contains(command->front(), "{")) continue;
    if (!find_program(command->front())) return command->front();
  }
  return std::nullopt;
}

Languages::Languages() : table_(built_in_languages()) {}

void Languages::merge(const YamlFile& settings) {
  for (const auto& entry : settings.map("languages")) {
    merge_language(settings, table_, entry.first, entry.second);
  }
}

// From the end, so that a language that the user adds takes an extension over.
const Language* Languages::of_file(const fs::path& file) const {
  const std::string extension = file.extension();
  const auto found = std::find_if(table_.rbegin(), table_.rend(), [&](const Language& language) {
    return std::ranges::count(language.extensions, extension) > 0;
  });
  return found == table_.rend() ? nullptr : &*found;
}

const Language* Languages::of_code(const std::string& code) const {
  if (code == "python2") return of_file("a.py2");
  const std::map<std::string, std::string> keys{{"python3", "python"},
                                                {"python3numpy", "python"},
                                                {"pypy3", "pypy"},
                                                {"cppgmp", "cpp"},
                                                {"cgmp", "c"}};
  const auto found =
      std::ranges::find(table_, keys.contains(code) ? keys.at(code) : code, &Language::key);
  return found == table_.end() ? nullptr : &*found;
}

}  // namespace judge
