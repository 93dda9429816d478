#include "base/yaml_file.hpp"
#include "platform/machine.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

fs::path settings_file() {
  return config_folder() / "settings.yaml";
}

UserSettings read_settings() {
  UserSettings settings;
  std::error_code unreachable;
  if (!fs::exists(settings_file(), unreachable)) return settings;
  const YamlFile yaml(settings_file());
  for (const auto& section : yaml.root()) {
    const std::string& key = section.first.Scalar();
    if (key == "sandbox") {
      settings.sandboxes_strangers = yaml.boolean(section.second);
    } else if (key == "languages" && (section.second.IsMap() || section.second.IsNull())) {
      settings.languages.merge(yaml);
    } else {
      yaml.reject(section.first, "expected 'languages:' and a map of languages, or 'sandbox:'");
    }
  }
  return settings;
}

}  // namespace judge
