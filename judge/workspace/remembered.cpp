#include "workspace/overrides.hpp"

#include <variant>

#include "base/error.hpp"
#include "base/units.hpp"
#include "base/yaml_file.hpp"
#include "formats/kit.hpp"
#include "formats/plain/plain_cases.hpp"
#include "platform/writable_folder.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

struct RememberedOption {
  enum class Holds { text, path, command };

  const char* key;
  std::variant<std::optional<double> Overrides::*, std::string Overrides::*, bool Overrides::*,
               Words Overrides::*>
      member;
  Holds holds = Holds::text;

  bool is_flag() const { return std::holds_alternative<bool Overrides::*>(member); }
  std::string typed_name() const {
    return std::string_view(key) == "include" ? "-I" : std::string("--") + key;
  }
};

using Holds = RememberedOption::Holds;

constexpr std::array<RememberedOption, 24> remembered_options{
    {{"time-limit", &Overrides::cpu_seconds},
     {"memory-limit", &Overrides::memory_mib},
     {"output-limit", &Overrides::output_mib},
     {"compare", &Overrides::compare},
     {"tolerance", &Overrides::tolerance},
     {"ignore-case", &Overrides::ignores_case},
     {"checker", &Overrides::checker, Holds::path},
     {"interactor", &Overrides::interactor, Holds::path},
     {"style", &Overrides::style},
     {"scorer", &Overrides::scorer, Holds::path},
     {"tester", &Overrides::tester, Holds::path},
     {"objective", &Overrides::objective},
     {"interactive", &Overrides::scorer_is_interactive},
     {"input-file", &Overrides::input_file},
     {"output-file", &Overrides::output_file},
     {"reference", &Overrides::reference, Holds::path},
     {"validator", &Overrides::validator, Holds::path},
     {"generator", &Overrides::generator, Holds::command},
     {"shape", &Overrides::shape, Holds::path},
     {"statement", &Overrides::statement, Holds::path},
     {"function", &Overrides::function},
     {"grader", &Overrides::grader, Holds::path},
     {"flags", &Overrides::flags},
     {"include", &Overrides::include_folders, Holds::path}}};

Words as_words(const std::optional<double>& number) {
  return number ? Words{number_text(*number)} : Words();
}
Words as_words(const std::string& text) {
  return text.empty() ? Words() : Words{text};
}
Words as_words(bool flag) {
  return flag ? Words{"true"} : Words();
}
Words as_words(const Words& list) {
  return list;
}

// The list is empty if the option is not given.
Words values_of(const RememberedOption& option, const Overrides& options) {
  return std::visit([&](auto member) { return as_words(options.*member); }, option.member);
}

// Applies `change` to the path in an option's value, if it has one. That path starts from `home`.
std::string with_path(const RememberedOption& option, const std::string& value,
                      const std::function<std::string(const fs::path&)>& change,
                      const fs::path& home = {}) {
  if (option.holds == Holds::text) return value;
  std::error_code too_long;
  if (option.holds == Holds::path || fs::exists(home / value, too_long)) {
    return change(home / value);
  }
  Words words = split_generator(value);
  words[0] = change(home / words[0]);
  return join(mapped(words, shell_quote), " ");
}

void read_option(const YamlFile& yaml, const YAML::Node& node, const RememberedOption& option,
                 const fs::path& folder, Overrides& options) {
  const auto text_of = [&](const YAML::Node& part) {
    return with_path(
        option, yaml.scalar(part),
        [](const fs::path& path) { return fs::weakly_canonical(path).string(); }, folder);
  };
  if (const auto* number = std::get_if<std::optional<double> Overrides::*>(&option.member)) {
    options.** number = yaml.number(node);
    if (options.**number < 0.001 || options.**number > 1e6) {
      yaml.reject(node, "this limit is out of range");
    }
  } else if (const auto* text = std::get_if<std::string Overrides::*>(&option.member)) {
    options.** text = text_of(node);
  } else if (const auto* flag = std::get_if<bool Overrides::*>(&option.member)) {
    options.** flag = yaml.boolean(node);
  } else if (node.IsSequence()) {
    for (const YAML::Node& part : node) options.include_folders.push_back(text_of(part));
  } else {
    options.include_folders = {text_of(node)};
  }
}

Overrides read_options(const YamlFile& yaml, const fs::path& folder) {
  require_known_format(yaml);
  Overrides options;
  Words seen;
  for (const auto& entry : yaml.root()) {
    const std::string& key = entry.first.Scalar();
    if (contains(seen, key)) yaml.reject(entry.first, "'" + key + "' is given twice");
    seen.push_back(key);
    const auto* option = std::ranges::find(remembered_options, key, &RememberedOption::key);
    if (option != remembered_options.end()) {
      read_option(yaml, entry.second, *option, folder, options);
    } else if (key != "format") {
      yaml.reject(entry.first, "there is no option '" + key + "' to remember");
    }
  }
  return options;
}

// A typed way to rule on the output takes the place of the other remembered ways.
Overrides without_replaced(Overrides kept, const Overrides& typed) {
  const bool checks = !typed.checker.empty();
  // After an interactor nothing is compared, so a comparison can replace no checker or scorer.
  const bool compares = typed.changes_comparison() && kept.interactor.empty();
  if (checks || typed.scores()) {
    kept.compare = kept.tolerance = "";
    kept.ignores_case = false;
  }
  if (!typed.compare.empty()) kept.ignores_case = false;
  if (!typed.shape.empty()) kept.generator = "";
  if (typed.compare == "exact") kept.tolerance = "";
  if (!typed.tolerance.empty() && kept.compare == "exact") kept.compare = "";
  if (checks || typed.scores() || compares) kept.checker = "";
  if (checks || compares || !(typed.scorer + typed.tester).empty()) {
    kept.scorer = kept.tester = "";
    kept.scorer_is_interactive = kept.scorer_is_interactive && !typed.scorer.empty();
  }
  if (checks || compares) kept.objective = "";
  if (kept.checker.empty() && (kept.interactor.empty() || !typed.interactor.empty())) {
    kept.style = "";
  }
  return kept;
}

// The authors of a stranger's judge.yaml, with the flags and folders that this option gives them.
Strangers strangers_behind(const RememberedOption& option, const Overrides& kept,
                           const YamlFile& yaml, Strangers strangers) {
  const std::string_view key = option.key;
  for (Stranger& stranger : strangers) {
    if (key == "flags" || key == "include") stranger.part = Stranger::Part::flags;
    if (key == "flags") stranger.flags = split_words(kept.flags);
    if (key != "include") continue;
    const YAML::Node written = yaml.find(key);
    for (std::size_t i = 0; i < kept.include_folders.size(); ++i) {
      stranger.flags.push_back("-I" + kept.include_folders[i]);
      // Only a relative path can name a library that came together with the file.
      if (!yaml.scalar(written.IsSequence() ? written[i] : written).starts_with('/')) {
        stranger.libraries.emplace_back(kept.include_folders[i]);
      }
    }
  }
  return strangers;
}

// Null if the option is not given. A path is relative, so that the problem can be moved or
// committed, unless it is far away.
YAML::Node stored_value(const RememberedOption& option, const Overrides& options,
                        const fs::path& folder) {
  const auto from_folder = [&](const fs::path& path) {
    const fs::path real = fs::weakly_canonical(full_path(path));
    const std::string relative = real.lexically_relative(fs::weakly_canonical(folder));
    return relative.starts_with("../../../..") ? real.string() : relative;
  };
  YAML::Node node;
  for (const std::string& value : values_of(option, options)) {
    if (std::holds_alternative<Words Overrides::*>(option.member)) {
      node.push_back(with_path(option, value, from_folder));
    } else {
      node = with_path(option, value, from_folder);
    }
  }
  return node;
}

// What must change in the text of a file of options, for it to hold just these.
std::vector<KeyChange> changes_for(const Overrides& wanted, const std::string& text,
                                   const fs::path& file) {
  const fs::path folder = file.parent_path();
  const Overrides held = read_options({shown_path(file), std::string(without_bom(text))}, folder);
  std::vector<KeyChange> changes;
  for (const RememberedOption& option : remembered_options) {
    const YAML::Node value = stored_value(option, wanted, folder);
    if (YAML::Dump(value) != YAML::Dump(stored_value(option, held, folder))) {
      changes.emplace_back(option.key, value);
    }
  }
  return changes;
}

std::string with_options(const std::string& text, const Overrides& options, const fs::path& file) {
  std::string changed = with_keys_changed(text, changes_for(options, text, file));
  try {
    if (changes_for(options, changed, file).empty()) return changed;
  } catch (const Error&) {
    // The edit has broken it, which the user's file is not to blame for.
  }
  throw Error("nothing is remembered, because {} cannot be changed line by line; edit it yourself",
              shown_path(file));
}

constexpr const char* new_options_file =
    "# Options for `judge`, as --remember keeps them. Paths start from this folder.\nformat: 1\n";

std::string text_to_remember(const Overrides& typed, const Problem& problem) {
  const fs::path& file = problem.save.options;
  const std::string old = fs::exists(file) ? read_file(file) : "";
  return with_options(trim(old).empty() ? new_options_file : old,
                      with_remembered(typed, problem, nullptr), file);
}

std::string as_typed(const RememberedOption& option, const std::string& value) {
  return option.typed_name() +
         (option.is_flag() ? "" : ' ' + shell_quote(with_path(option, value, shown_path)));
}

// Each option that the file holds, as it would be typed.
Words options_in(const fs::path& file) {
  if (!fs::exists(file)) return {};
  const Overrides held = read_options(YamlFile(file), file.parent_path());
  Words all;
  for (const RememberedOption& option : remembered_options) {
    for (const std::string& value : values_of(option, held)) all.push_back(as_typed(option, value));
  }
  return all;
}

// Problems may share their options through a link, but it leads to no other kind of file.
WritableFolder folder_of_options(const fs::path& file) {
  return YamlFile(file).root().size() > 0 ? WritableFolder::around(file)
                                          : WritableFolder(file.parent_path());
}

}  // namespace

Overrides with_remembered(const Overrides& typed, const Problem& problem, Observer* observer) {
  const fs::path& file = problem.save.options;
  if (file.empty() || !fs::exists(file)) {
    typed.check();
    return typed;
  }
  const auto for_user = [&](const std::string& text) {
    return as_in_zip(text, problem.folder, zip_of(problem));
  };
  const std::string name = for_user(shown_path(file));
  const YamlFile yaml(name, read_text(file));
  const Overrides kept = without_replaced(read_options(yaml, file.parent_path()), typed);
  Overrides all = typed;
  Words shown;
  std::vector<const RememberedOption*> applied;
  for (const RememberedOption& option : remembered_options) {
    const Words values = values_of(option, kept);
    if (values.empty() || !values_of(option, typed).empty()) continue;
    std::visit([&](auto member) { all.*member = kept.*member; }, option.member);
    applied.push_back(&option);
    for (const std::string& value : values) shown.push_back(as_typed(option, value));
  }
  try {
    all.check();
    for (const RememberedOption* option : applied) {
      all.strangers[option->key] = strangers_behind(*option, kept, yaml, problem.options_strangers);
    }
  } catch (const Error& error) {
    throw Error("{}, with the options in {}", error.what(), name);
  }
  if (observer != nullptr && !shown.empty()) {
    observer->note("remembered in {}: {}", name, for_user(join(shown, " ")));
  }
  return all;
}

void require_rememberable(const Overrides& typed, const Problem& problem) {
  const fs::path& file = problem.save.options;
  if (!zip_of(problem).empty()) throw Error("--remember cannot write into a zip; unpack it first");
  for (const RememberedOption& option : remembered_options) {
    for (const std::string& value : values_of(option, typed)) {
      with_path(option, value, [](const fs::path& path) {
        if (!fs::exists(path)) {
          throw Error("nothing is remembered, because there is no {}", path.string());
        }
        return path.string();
      });
    }
  }
  text_to_remember(typed, problem);
  folder_of_options(file).require_writable(file);
}

void remember_options(const Overrides& typed, const Problem& problem, Observer& observer) {
  const fs::path& file = problem.save.options;
  const std::string text = text_to_remember(typed, problem);
  Words lost = options_in(file);
  if (text != read_start(file, max_text_bytes)) folder_of_options(file).replace(file, text);
  for (const std::string& option : options_in(file)) std::erase(lost, option);
  if (!lost.empty()) observer.note("no longer remembered: " + join(lost, " "));
  observer.note("the options are kept in {}; edit or delete it to forget them", shown_path(file));
}

std::string options_yaml(const Overrides& options, const fs::path& folder) {
  return with_options(new_options_file, options, folder / options_file_name);
}

}  // namespace judge
