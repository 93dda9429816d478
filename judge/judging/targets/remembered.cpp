#include "judging/targets/remembered.hpp"

#include <fmt/format.h>
#include <variant>

#include "base/error.hpp"
#include "base/units.hpp"
#include "base/yaml_file.hpp"
#include "platform/files.hpp"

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
  std::string typed_name() const { return member.index() == 3 ? "-I" : std::string("--") + key; }
};

using Holds = RememberedOption::Holds;

constexpr std::array<RememberedOption, 21> remembered_options{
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

// None if the option is not given.
Words values_of(const RememberedOption& option, const Overrides& options) {
  return std::visit([&](auto member) { return as_words(options.*member); }, option.member);
}

// The value, with the path in it changed. `home` is where that path starts.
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
  std::ranges::transform(words, words.begin(), shell_quote);
  return join(words, " ");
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
    if (!YAML::convert<bool>::decode(node, options.**flag)) {
      yaml.reject(node, "expected true or false");
    }
  } else if (node.IsSequence()) {
    for (const YAML::Node& part : node) options.include_folders.push_back(text_of(part));
  } else {
    options.include_folders = {text_of(node)};
  }
}

Overrides read_options(const fs::path& file) {
  const YamlFile yaml(file);
  if (yaml.has("format") && yaml.text("format") != "1") {
    yaml.reject(yaml.find("format"), "this judge reads only format 1");
  }
  Overrides options;
  Words seen;
  for (const auto& entry : yaml.root()) {
    const std::string& key = entry.first.Scalar();
    if (std::ranges::count(seen, key) > 0) yaml.reject(entry.first, "'" + key + "' is given twice");
    seen.push_back(key);
    const auto* option = std::ranges::find(remembered_options, key, &RememberedOption::key);
    if (option != remembered_options.end()) {
      read_option(yaml, entry.second, *option, file.parent_path(), options);
    } else if (key != "format") {
      yaml.reject(entry.first, "there is no option '" + key + "' to remember");
    }
  }
  return options;
}

// A typed way to rule on the output takes the place of the other remembered ways.
Overrides without_replaced(Overrides kept, const Overrides& typed) {
  const bool checks = !typed.checker.empty();
  if (checks || typed.scores()) {
    kept.compare = kept.tolerance = "";
    kept.ignores_case = false;
  }
  if (!typed.compare.empty()) kept.ignores_case = false;
  if (!typed.shape.empty()) kept.generator = "";
  if (typed.compare == "exact") kept.tolerance = "";
  if (!typed.tolerance.empty() && kept.compare == "exact") kept.compare = "";
  if (checks || typed.scores() || typed.changes_comparison()) kept.checker = "";
  if (checks || typed.changes_comparison() || !(typed.scorer + typed.tester).empty()) {
    kept.scorer = kept.tester = "";
    kept.scorer_is_interactive = kept.scorer_is_interactive && !typed.scorer.empty();
  }
  if (checks || typed.changes_comparison()) kept.objective = "";
  if (kept.checker.empty() && (kept.interactor.empty() || !typed.interactor.empty())) {
    kept.style = "";
  }
  return kept;
}

}  // namespace

Overrides with_remembered(const Overrides& typed, const Problem& problem, Observer* observer) {
  const fs::path& file = problem.save.options;
  if (file.empty() || !fs::exists(file)) {
    typed.check();
    return typed;
  }
  const Overrides kept = without_replaced(read_options(file), typed);
  Overrides all = typed;
  Words shown;
  for (const RememberedOption& option : remembered_options) {
    const Words values = values_of(option, kept);
    if (values.empty() || !values_of(option, typed).empty()) continue;
    std::visit([&](auto member) { all.*member = kept.*member; }, option.member);
    for (const std::string& value : values) {
      shown.push_back(option.typed_name());
      if (!option.is_flag()) shown.push_back(shell_quote(with_path(option, value, shown_path)));
    }
  }
  try {
    all.check();
  } catch (const Error& error) {
    throw Error(fmt::format("{}, with the options in {}", error.what(), shown_path(file)));
  }
  if (observer != nullptr && !shown.empty()) {
    observer->note(fmt::format("remembered in {}: {}", shown_path(file), join(shown, " ")));
  }
  return all;
}

void remember_options(const Overrides& typed, const Problem& problem, Observer& observer) {
  const fs::path& file = problem.save.options;
  if (file.empty()) throw Error("--remember cannot write into a zip; unpack it first");
  for (const RememberedOption& option : remembered_options) {
    for (const std::string& value : values_of(option, typed)) {
      with_path(option, value, [&](const fs::path& path) {
        if (!fs::exists(path)) {
          throw Error(fmt::format("nothing is remembered, because there is no {}", path.string()));
        }
        return path.string();
      });
    }
  }
  const std::string old = fs::exists(file) ? read_text(file) : "";
  std::string text = options_yaml(with_remembered(typed, problem, nullptr), file.parent_path());
  for (const std::string_view line : split_lines(old)) {
    const std::size_t at = (' ' + std::string(line)).find(" #");
    if (at != std::string::npos && !contains(text, line.substr(at))) {
      text += std::string(line.substr(at)) + '\n';
    }
  }
  if (old != text) replace_file(file, text);
  observer.note("the options are kept in " + shown_path(file) +
                "; edit or delete it to forget them");
}

std::string options_yaml(const Overrides& options, const fs::path& folder) {
  // Relative, so that the problem can be moved or committed, unless it is far away.
  const auto from_folder = [&](const fs::path& path) {
    const std::string relative =
        fs::weakly_canonical(full_path(path)).lexically_relative(fs::weakly_canonical(folder));
    return relative.starts_with("../../../..") ? full_path(path).string() : relative;
  };
  YAML::Node yaml;
  yaml["format"] = 1;
  for (const RememberedOption& option : remembered_options) {
    for (const std::string& value : values_of(option, options)) {
      if (std::holds_alternative<Words Overrides::*>(option.member)) {
        yaml[option.key].push_back(with_path(option, value, from_folder));
      } else {
        yaml[option.key] = with_path(option, value, from_folder);
      }
    }
  }
  return "# Options for `judge`, as --remember keeps them. Paths start from this folder.\n" +
         YAML::Dump(yaml) + '\n';
}

}  // namespace judge
