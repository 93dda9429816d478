#include "formats/export/exported.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/hash.hpp"

namespace judge {
namespace {

// The flags of the default validator that compare in this way.
Words flags_for(const Comparison& comparison) {
  Words flags;
  if (comparison.case_sensitive) flags.emplace_back("case_sensitive");
  if (comparison.spacing == Comparison::Spacing::same) flags.emplace_back("space_change_sensitive");
  for (const auto& [flag, tolerance] :
       {std::pair{"float_absolute_tolerance", comparison.absolute_tolerance},
        {"float_relative_tolerance", comparison.relative_tolerance}}) {
    if (tolerance) {
      append(flags, {flag, fmt::to_string(static_cast<double>(*tolerance))});
    }
  }
  return flags;
}

// Writes the cases into their folders, and gives the validators each case's arguments.
class CasePacker {
 public:
  explicit CasePacker(Exported& exported)
      : exported_(exported),
        problem_(exported.problem),
        layout_(lay_out_groups(exported)),
        is_wrapped_(!exported.wrapper.empty()),
        groups_give_flags_(!exported.is_for_domjudge() ||
                           (problem_.is_scored && !problem_.is_interactive())) {
    const auto compares_alike = [&](const CaseRef& test) {
      return flags_for(test->settings->comparison) ==
             flags_for(problem_.cases[0]->settings->comparison);
    };
    shares_flags_ =
        !is_wrapped_ && !exported.is_draft() && std::ranges::all_of(problem_.cases, compares_alike);
  }

  Words run() {
    for (const DataLayout::Placed& placed : layout_.cases) add_case(placed);
    write_group_files();
    if (shares_flags_) return flags_for(problem_.cases.at(0)->settings->comparison);
    if (!is_wrapped_) return {};
    std::string& script = exported_.files.at(exported_.wrapper).text;
    script = replace_all(script, "@ARGUMENTS@", stored_arguments_as_shell());
    return exported_.is_for_domjudge() && exported_.validator_gives_scores ? Words{"--strict"}
                                                                           : Words();
  }

 private:
  void add_case(const DataLayout::Placed& placed) {
    const auto& [test, folder, pays] = placed;
    const std::string stem = exported_name("data/" + folder + '/' + last_part(test->name));
    std::string unique = stem;
    while (exported_.files.contains(unique + ".in")) unique += '_';
    const CaseSettings& settings = *test->settings;
    const PackedFile& input = exported_.files[unique + ".in"] = as_judged(test->input, settings);
    PackedFile& answer = exported_.files[unique + ".ans"] =
        test->answer.empty() ? PackedFile() : as_judged(test->answer, settings);
    refuse_what_is_lost(*test);
    set_input_flags(folder, settings.validator_arguments);

    Words flags = is_wrapped_ ? settings.checker_arguments : flags_for(settings.comparison);
    if (is_wrapped_) {
      const bool has_worth = exported_.validator_gives_scores && test->scoring;
      flags.insert(flags.begin(), fmt::to_string(has_worth ? test->scoring->accepted : 0));
      if (has_worth && pays) flags[0] += ':' + fmt::to_string(*pays);
      store_arguments(input, answer, flags, !groups_give_flags_);
    }
    if (shares_flags_ || (is_wrapped_ && !groups_give_flags_)) return;
    if (!groups_give_flags_) {
      exported_.refusals.insert(
          "DOMjudge 9.0 compares all cases alike; give every group the same output_validator_args");
    } else if (!set_flags(folder, "output_validator_flags", flags)) {
      exported_.cannot_express(
          "output validator arguments that differ within a group, or that hold a space or a quote");
    }
  }

  // Keeps a case's arguments for output_validator.sh, which knows the case by its hash. If an equal
  // case has other arguments and the two must be told apart, the answer gains newlines, which the
  // script takes off again.
  void store_arguments(const PackedFile& input, PackedFile& answer, const Words& arguments,
                       bool must_tell_apart) {
    const auto bytes_of = [](const PackedFile& file) {
      return file.source.empty() ? file.text : read_file(file.source, helper_limits.output_bytes);
    };
    std::string setting = "set --";
    for (const std::string& argument : arguments) setting += ' ' + shell_quote(argument);
    const std::string original = bytes_of(answer);
    for (std::string command = setting;;) {
      const std::string hash = sha256_of(bytes_of(input) + bytes_of(answer)).substr(0, 16);
      if (stored_arguments_.try_emplace(hash, command).first->second == command ||
          !must_tell_apart) {
        return;
      }
      answer = {bytes_of(answer) + '\n'};
      command = fmt::format("cut_answer_to {}; {}", original.size(), setting);
    }
  }

  // Shell commands that set the arguments of the current case.
  std::string stored_arguments_as_shell() const {
    const std::string& first = stored_arguments_.begin()->second;
    if (std::ranges::all_of(stored_arguments_,
                            [&](const auto& entry) { return entry.second == first; })) {
      return "  " + first;
    }
    std::string lines = "  case $(hash_of_case) in\n";
    for (const auto& [hash, command] : stored_arguments_) {
      lines += fmt::format("    {}) {} ;;\n", hash, command);
    }
    return lines + "    *) echo 'this case was not in the exported problem' >&2; exit 1 ;;\n  esac";
  }

  void refuse_what_is_lost(const TestCase& test) {
    const CaseSettings& settings = *test.settings;
    if (!settings.solution_arguments.empty()) {
      exported_.cannot_express("the arguments that solutions get");
    }
    if (!test.files.empty()) exported_.cannot_express("the files that a case brings");
    if (!settings.input_file.empty() || !settings.output_file.empty()) {
      exported_.cannot_express("named files in place of the standard streams");
    }
    if (!is_wrapped_ && settings.comparison.spacing == Comparison::Spacing::lines) {
      exported_.cannot_express("comparing line by line");
    }
    if (exported_.is_for_domjudge() && test.scoring &&
        (test.scoring->rejected != 0 || test.scoring->accepted < 0)) {
      exported_.cannot_express("a reject_score, or a negative score");
    }
  }

  // These flags decide no verdict, and verifying the zip shows whether it can do without them.
  void set_input_flags(const std::string& folder, const std::map<std::string, Words>& arguments) {
    if (exported_.is_for_domjudge()) return;
    const bool are_for_all =
        arguments.size() == 1 && (arguments.contains("") || problem_.validators.size() == 1);
    if (!set_flags(folder, "input_validator_flags",
                   are_for_all ? arguments.begin()->second : Words()) ||
        (!are_for_all && !arguments.empty())) {
      exported_.notes.insert("Kattis gives all input validators the same words for a whole group");
    }
  }

  // The judge tidies line ends before a program sees them, and the targets do not.
  static PackedFile as_judged(const std::string& file, const CaseSettings& settings) {
    const std::string text = read_file(file, helper_limits.output_bytes);
    const bool is_untidy = text.starts_with(byte_order_mark) || contains(text, "\r\n");
    if (!is_untidy || text.find('\0') != std::string::npos ||
        settings.comparison.spacing == Comparison::Spacing::same) {
      return {"", file};
    }
    return {tidied_text(text)};
  }

  // Returns whether the target will pass exactly these words.
  bool set_flags(const std::string& folder, const std::string& key, const Words& flags) {
    const std::string text = join(flags, " ");
    return layout_.keys_of(folder).try_emplace(key, text).first->second == text &&
           split_words(replace_all(replace_all(text, "'", ""), "\"", "")) == flags;
  }

  // An empty key stays only if it has to undo an inherited one. DOMjudge refuses an empty file, and
  // Kattis a group without cases.
  void write_group_files() {
    if (exported_.is_for_domjudge() && !problem_.is_scored) return;
    if (exported_.is_for_domjudge()) {
      exported_.notes.insert("its scores need a DOMjudge later than 9.0");
    }
    const auto is_set_above = [&](fs::path folder, const std::string& key) {
      while (!folder.empty()) {
        const auto above = layout_.folders.find(folder = folder.parent_path());
        if (above != layout_.folders.end() && above->second.contains(key) &&
            !above->second[key].empty()) {
          return true;
        }
      }
      return false;
    };
    for (const auto& [folder, keys] : layout_.folders) {
      YAML::Node yaml;
      for (const auto& [key, value] : keys) {
        if (value.empty() && !is_set_above(folder, key)) continue;
        yaml[key] = key.ends_with("_score") ? yaml_number(std::stod(value)) : YAML::Node(value);
      }
      const std::string prefix = fs::path("data") / folder / "";
      const auto inside = exported_.files.lower_bound(prefix);
      if (yaml.size() > 0 && inside != exported_.files.end() && inside->first.starts_with(prefix)) {
        exported_.files[prefix + "testdata.yaml"] = {yaml_text(yaml)};
      }
    }
  }

  Exported& exported_;
  const Problem& problem_;
  DataLayout layout_;
  bool is_wrapped_;
  bool groups_give_flags_;  // DOMjudge 9.0 reads no group's, and none gives flags to an interactor.
  bool shares_flags_;
  std::map<std::string, std::string> stored_arguments_;  // By the hash of the input and the answer.
};

}  // namespace

Words export_cases(Exported& exported) {
  return CasePacker(exported).run();
}

}  // namespace judge
