#include "formats/export/exported.hpp"

#include <fmt/format.h>
#include <cmath>

#include "base/hash.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

// It depends only on the problem's names, so that a second export is the same problem to Kattis.
std::string uuid_for(const Problem& problem) {
  const std::string hash = hash_of_parts({problem.name, problem.title, problem.source});
  return fmt::format("{}-{}-8{}-8{}-{}", hash.substr(0, 8), hash.substr(8, 4), hash.substr(13, 3),
                     hash.substr(17, 3), hash.substr(20));
}

void require_valid_credits(Exported& exported, std::map<std::string, std::string> credits) {
  const std::string uuid = replace_all(lowercase(credits["uuid"]), "-", "");
  if (uuid.size() != 32 || uuid.find_first_not_of("0123456789abcdef") != std::string::npos) {
    exported.refusals.insert("Kattis does not take the uuid " + credits["uuid"]);
  }
  const std::string& license = credits["license"];
  const bool has_owner =
      !(credits["rights_owner"] + credits["author"] + exported.problem.source).empty();
  const bool is_valid =
      is_one_of(license, {"", "unknown"}) ||
      (license == "public domain" && credits["rights_owner"].empty()) ||
      (has_owner && is_one_of(license, {"cc0", "cc by", "cc by-sa", "educational", "permission"}));
  if (is_valid) return;
  exported.refusals.insert(
      "Kattis does not take the license '" + license +
      "': it must be one of the format's, with a rights_owner unless it is public domain");
}

void add_credits(Exported& exported, YAML::Node& yaml) {
  const Problem& problem = exported.problem;
  std::map<std::string, std::string> credits = problem.publication.credits;
  if (credits["uuid"].empty()) credits["uuid"] = uuid_for(problem);
  if (!exported.is_for_domjudge()) require_valid_credits(exported, credits);
  for (const auto& [key, value] : credits) {
    if (!value.empty()) yaml[key == "author" && exported.is_draft() ? "credits" : key] = value;
  }
  if (problem.source.empty()) return;
  yaml["source"] = problem.source;
  if (!problem.url.empty() && !exported.is_draft()) yaml["source_url"] = problem.url;
}

// DOMjudge knows `validation` by three exact phrases, and the rest by `type`.
void add_type(Exported& exported, YAML::Node& yaml) {
  const Problem& problem = exported.problem;
  Words type{problem.is_scored ? "scoring" : "pass-fail"};
  if (problem.is_interactive()) type.emplace_back("interactive");
  if (problem.max_passes > 1) type.emplace_back("multi-pass");
  if (problem.minimises && (exported.is_for_domjudge() || exported.is_draft())) {
    exported.cannot_express("that a lower score is better");
  }
  if (exported.is_draft()) {
    yaml["type"] = type;
    return;
  }
  if (problem.is_scored || problem.max_passes > 1) {
    yaml["type"] = exported.is_for_domjudge() ? join(type, " ") : type[0];
  }
  if (problem.minimises) yaml["grading"]["objective"] = "min";
  if (!problem.is_interactive() && !problem.has_checker()) return;
  std::string validation = problem.is_interactive() ? "custom interactive" : "custom";
  if (problem.max_passes > 1 && !problem.is_interactive()) validation += " multi-pass";
  if (exported.validator_gives_scores && !exported.is_for_domjudge()) validation += " score";
  yaml["validation"] = validation;
}

void add_limits(Exported& exported, const Limits& limits, YAML::Node& yaml) {
  const Problem& problem = exported.problem;
  const StatedLimits& stated = problem.limits;
  const std::string seconds = number_text(limits.cpu_seconds);
  YAML::Node keys = yaml["limits"];
  keys["memory"] = yaml_number(static_cast<double>(limits.memory_mib));
  keys["output"] = yaml_number(std::ceil(static_cast<double>(limits.output_bytes) / mib));
  for (const auto& [key, limit] : {std::pair{"code", stated.code_kib},
                                   {"validation_time", stated.checker_seconds},
                                   {"validation_memory", stated.checker_mib}}) {
    if (limit) keys[key] = yaml_number(std::ceil(*limit));
  }
  if (problem.max_passes > 1) keys["validation_passes"] = yaml_number(problem.max_passes);
  if (stated.code_kib && exported.is_for_domjudge()) {
    exported.cannot_express("limits.code, since it has one limit for all problems");
  }
  if (exported.is_draft()) {
    if (!problem.languages.empty()) yaml["languages"] = problem.languages;
    yaml["allow_file_writing"] = stated.may_create_files;
    keys["time_limit"] = yaml_number(limits.cpu_seconds);
    keys["time_multipliers"]["ac_to_time_limit"] = yaml_number(stated.accepted_margin);
    keys["time_multipliers"]["time_limit_to_tle"] = yaml_number(stated.too_slow_margin);
    return;
  }
  if (!problem.languages.empty()) exported.cannot_express("the list of languages");
  // DOMjudge forbids it anyway.
  if (!stated.may_create_files && !exported.is_for_domjudge()) {
    exported.cannot_express("allow_file_writing: false");
  }
  keys["time_multiplier"] = yaml_number(stated.accepted_margin);
  keys["time_safety_margin"] = yaml_number(stated.too_slow_margin);
  exported.files[".timelimit"] = {seconds + '\n'};
  if (exported.is_for_domjudge()) {
    exported.files["domjudge-problem.ini"] = {"timelimit = " + seconds + '\n'};
  } else {
    exported.notes.insert("Kattis works out its own time limit; the " + seconds +
                          " s are in .timelimit, for other tools");
  }
}

// Kattis allows no folder here, and DOMjudge keeps only the last file of each name.
void add_attachments(Exported& exported) {
  for (const fs::path& attachment : exported.problem.publication.attachments) {
    for (const fs::path file : files_of(attachment)) {
      const std::string name = "attachments/" + file.filename().string();
      const std::string path = file.lexically_relative(attachment.parent_path());
      const bool is_taken =
          exported.files.contains(exported_name(name)) ||
          (file != attachment && fs::exists(attachment.parent_path() / file.filename()));
      exported.add_copy(file, is_taken ? "attachments/" + replace_all(path, "/", "-") : name);
    }
  }
}

}  // namespace

void export_description(Exported& exported, const Limits& limits, const Words& validator_flags) {
  const Problem& problem = exported.problem;
  YAML::Node yaml;
  const std::map<std::string, std::string> titles = export_statements(exported);
  if (exported.is_draft()) {
    yaml["problem_format_version"] = "2023-07-draft";
    yaml["name"] = titles;
  } else {
    yaml["name"] = problem.title_in("en");
  }
  add_credits(exported, yaml);
  add_type(exported, yaml);
  if (!validator_flags.empty()) yaml["validator_flags"] = join(validator_flags, " ");
  add_limits(exported, limits, yaml);
  exported.add("problem.yaml", {yaml_text(yaml)});
  add_attachments(exported);
}

std::string package_name_for(const Problem& problem) {
  std::string name = lowercase(problem.name);
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return name.empty() ? "problem" : name;
}

}  // namespace judge
