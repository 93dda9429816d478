#include "languages/languages.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/yaml_file.hpp"

namespace judge {
namespace {

std::unique_ptr<Language> make_checktestdata() {
  auto language =
      std::make_unique<Language>(LanguageSettings{.key = "checktestdata",
                                                  .name = "Checktestdata",
                                                  .extensions = {".ctd"},
                                                  .run = {"checktestdata", "{source}"}});
  language->is_grammar = true;
  return language;
}

constexpr std::array built_in_languages{make_cpp,  make_c,      make_python, make_java,
                                        make_rust, make_cargo,  make_go,     make_javascript,
                                        make_pypy, make_kotlin, make_bash,   make_checktestdata};

void set_field(const YamlFile& yaml, LanguageSettings& language, const YAML::Node& key,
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

// One that takes over an extension, as another compiler for C++ does, behaves like the built-in
// one.
std::unique_ptr<Language> added_language(const LanguageSettings& settings) {
  for (const auto make : built_in_languages) {
    std::unique_ptr<Language> language = make();
    const Words& taken = language->extensions;
    if (std::ranges::find_first_of(taken, settings.extensions) == taken.end()) continue;
    static_cast<LanguageSettings&>(*language) = settings;
    return language;
  }
  return std::make_unique<Language>(settings);
}

}  // namespace

// They are in code, because parsing them as settings would be a sixth of the time to judge one
// case.
Languages::Languages() {
  auto words = std::make_shared<CrashWords>();
  for (const auto make : built_in_languages) words->add(table_.emplace_back(make())->crash_words);
  crash_words_ = words;
}

void Languages::merge(const YamlFile& yaml) {
  for (const auto& entry : yaml.map("languages")) {
    const std::string& key = entry.first.Scalar();
    const YAML::Node& fields = entry.second;
    if (!fields.IsMap()) yaml.reject(entry.first, "expected the settings of " + key);
    const auto has_key = [&](const auto& language) { return language->key == key; };
    // Settings from before these were built in define them whole, and must inherit nothing.
    if (is_one_of(key, {"pypy", "kotlin", "bash", "checktestdata", "cargo"}) &&
        fields["extensions"] && fields["run"]) {
      std::erase_if(table_, has_key);
    }
    const auto known = std::ranges::find_if(table_, has_key);
    LanguageSettings added{.key = key, .name = key};
    LanguageSettings& settings = known == table_.end() ? added : **known;
    for (const auto& field : fields) set_field(yaml, settings, field.first, field.second);
    if (settings.run.empty() || (settings.extensions.empty() && known == table_.end())) {
      yaml.reject(entry.first, "a language needs at least 'extensions' and 'run'");
    }
    for (std::string& extension : settings.extensions) {
      if (!extension.starts_with('.')) extension.insert(0, ".");
    }
    if (known == table_.end()) table_.push_back(added_language(added));
  }
}

// From the end, so that a language that the user adds takes an extension over.
const Language* Languages::of_file(const fs::path& file) const {
  const std::string extension = file.extension();
  const auto found = std::find_if(table_.rbegin(), table_.rend(), [&](const auto& language) {
    return contains(language->extensions, extension);
  });
  return found == table_.rend() ? nullptr : found->get();
}

const Language* Languages::of_code(const std::string& code) const {
  if (code == "python2") return of_file("a.py2");
  auto found = std::ranges::find(table_, code, &Language::key);
  if (found == table_.end()) {
    found = std::ranges::find_if(
        table_, [&](const auto& language) { return contains(language->codes, code); });
  }
  return found == table_.end() ? nullptr : found->get();
}

}  // namespace judge
