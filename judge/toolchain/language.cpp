#include "toolchain/language.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/machine.hpp"

namespace judge {

std::string_view embedded_languages();

namespace {

[[noreturn]] void reject_setting(const YAML::Node& node, const std::string& cause) {
  throw YAML::Exception(node.Mark(), cause);
}

std::string setting_text(const YAML::Node& node) {
  if (!node.IsScalar()) reject_setting(node, "expected text; put a word like {source} in quotes");
  return node.Scalar();
}

Words setting_words(const YAML::Node& node) {
  if (node.IsNull()) return {};
  if (!node.IsSequence()) return split_words(setting_text(node));
  Words words;
  for (const YAML::Node& item : node) words.push_back(setting_text(item));
  return words;
}

void set_field(Language& language, const YAML::Node& key, const YAML::Node& value) {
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
    *lists.at(name) = setting_words(value);
  } else if (texts.contains(name)) {
    *texts.at(name) = value.IsNull() ? "" : setting_text(value);
  } else if (name == "runtime_memory") {
    const auto mebibytes = parse_number<std::uint16_t>(setting_text(value));
    if (!mebibytes) reject_setting(value, "runtime_memory must be a whole number of MiB");
    language.runtime_memory_mib = *mebibytes;
  } else {
    reject_setting(key, "a language has no setting '" + name + "'");
  }
}

void merge_language(std::vector<Language>& table, const YAML::Node& key, const YAML::Node& fields) {
  auto row = std::ranges::find(table, key.Scalar(), &Language::key);
  if (row == table.end()) row = table.insert(row, {.key = key.Scalar(), .name = key.Scalar()});
  if (!fields.IsMap()) reject_setting(key, "expected the settings of " + key.Scalar());
  for (const auto& field : fields) set_field(*row, field.first, field.second);
  if (row->run.empty() || row->extensions.empty()) {
    reject_setting(key, "a language needs at least 'extensions' and 'run'");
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

fs::path settings_file() {
  return config_folder() / "settings.yaml";
}

Languages::Languages(const fs::path& settings) {
  merge(std::string(embedded_languages()), "the built-in languages");
  std::error_code unreachable;
  if (fs::exists(settings, unreachable)) merge(read_text(settings), shown_path(settings));
}

void Languages::merge(const std::string& yaml, const std::string& origin) {
  try {
    const YAML::Node root = YAML::Load(yaml);
    if (!root.IsNull() && !root.IsMap()) reject_setting(root, "expected 'languages:'");
    for (const auto& section : root) {
      if (section.first.Scalar() != "languages" ||
          !(section.second.IsMap() || section.second.IsNull())) {
        reject_setting(section.first, "expected 'languages:', and a map of languages under it");
      }
      for (const auto& entry : section.second) merge_language(table_, entry.first, entry.second);
    }
  } catch (const YAML::Exception& error) {
    throw Error(fmt::format("{}:{}: {}{}", origin, error.mark.line + 1, error.msg,
                            unseen_cause(yaml, error.mark.line)));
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

}  // namespace judge
