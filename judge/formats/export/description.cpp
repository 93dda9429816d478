#include "formats/export/description.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>
#include <algorithm>
#include <cmath>

#include "base/units.hpp"
#include "formats/export/markdown.hpp"
#include "formats/icpc/package_source.hpp"

namespace judge {
namespace {

std::string title_of(const Problem& problem) {
  return problem.title.empty() ? problem.name : problem.title;
}

void add_credits(const Exported& exported, YAML::Node& yaml) {
  const Problem& problem = exported.problem;
  for (const auto& [key, value] : problem.publication.credits) {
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
  if (problem.interactive) type.emplace_back("interactive");
  if (problem.max_passes > 1) type.emplace_back("multi-pass");
  if (exported.is_draft()) {
    yaml["type"] = type;
    return;
  }
  if (problem.is_scored || problem.max_passes > 1) {
    yaml["type"] = exported.is_for_domjudge() ? join(type, " ") : type[0];
  }
  if (problem.minimises && exported.is_for_domjudge()) {
    exported.cannot_express("that a lower score is better");
  }
  if (problem.minimises) yaml["grading"]["objective"] = "min";
  if (!problem.interactive && problem.checkers.empty()) return;
  std::string validation = problem.interactive ? "custom interactive" : "custom";
  if (problem.max_passes > 1 && !problem.interactive) validation += " multi-pass";
  if (exported.validator_gives_scores && !exported.is_for_domjudge()) validation += " score";
  yaml["validation"] = validation;
}

void add_limits(Exported& exported, const Limits& limits, YAML::Node& yaml) {
  const Problem& problem = exported.problem;
  const StatedLimits& stated = problem.limits;
  const std::string seconds = number_text(limits.cpu_seconds);
  YAML::Node keys = yaml["limits"];
  keys["memory"] = limits.memory_mib;
  keys["output"] = (limits.output_bytes + mib - 1) / mib;
  if (stated.code_kib) keys["code"] = std::lround(*stated.code_kib);
  if (problem.max_passes > 1) keys["validation_passes"] = problem.max_passes;
  if (stated.code_kib && exported.is_for_domjudge()) {
    exported.cannot_express("a limit on code for one problem");
  }
  if (!problem.languages.empty()) exported.cannot_express("the list of languages");
  if (exported.is_draft()) {
    keys["time_limit"] = seconds;
    return;
  }
  keys["time_multiplier"] = number_text(stated.accepted_margin);
  keys["time_safety_margin"] = number_text(stated.too_slow_margin);
  exported.files[".timelimit"] = {seconds + '\n'};
  if (exported.is_for_domjudge()) {
    exported.files["domjudge-problem.ini"] = {"timelimit = " + seconds + '\n'};
  } else {
    exported.notes.push_back("Kattis works out its own time limit; the " + seconds +
                             " s are in .timelimit, for other tools");
  }
}

std::string markdown_of(const Problem& problem, const fs::path& file) {
  return fill_in_constants(tidied_text(read_text(file)), problem.publication.constants);
}

std::string as_html_text(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

std::string statement_page(Exported& exported, const fs::path& file) {
  const Problem& problem = exported.problem;
  Rendered body = markdown_as_html(markdown_of(problem, file));
  if (!body.images.empty() || body.has_table) {
    exported.cannot_express(
        "the statement's images and tables; a problem.en.pdf beside it would be used");
  }
  for (const CaseRef& test : problem.cases) {
    if (!test->is_sample || problem.interactive || problem.max_passes > 1) continue;
    body.text +=
        fmt::format("<h2>Sample input</h2>\n<pre>{}</pre>\n<h2>Sample output</h2>\n<pre>{}</pre>\n",
                    as_html_text(read_text(test->input)), as_html_text(read_text(test->answer)));
  }
  return fmt::format(
      "<!doctype html>\n<html><head><meta "
      "charset=\"utf-8\"><title>{0}</title></head>\n<body>\n<h1>{0}</h1>\n{1}</body></html>\n",
      as_html_text(title_of(problem)), body.text);
}

// It takes one statement, and English comes first.
void add_domjudge_statement(Exported& exported) {
  std::vector<fs::path> statements = exported.problem.publication.statements;
  std::stable_partition(statements.begin(), statements.end(),
                        [](const fs::path& file) { return file.stem().extension() == ".en"; });
  for (const std::string extension : {".pdf", ".html", ".md", ".txt"}) {
    const auto found = std::ranges::find(
        statements, extension, [](const fs::path& file) { return file.extension().string(); });
    if (found == statements.end()) continue;
    if (extension == ".md") {
      exported.files["problem_statement/problem.html"] = {statement_page(exported, *found)};
    } else {
      exported.add_copy(*found, "problem_statement/problem" + extension);
    }
    return;
  }
  exported.notes.emplace_back(
      "there is no statement in Markdown, PDF, HTML or plain text, so the zip has none");
}

std::string as_latex_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    escaped += contains("&%#_{}$", {&c, 1}) ? std::string{'\\', c} : std::string{c};
  }
  return escaped;
}

void add_kattis_statements(Exported& exported) {
  const Problem& problem = exported.problem;
  const std::string folder = exported.is_draft() ? "statement/" : "problem_statement/";
  const std::string heading = "\\problemname{" + as_latex_text(title_of(problem)) + "}\n\n";
  bool has_latex = false;
  for (const fs::path& file : problem.publication.statements) {
    const std::string stem =
        folder + (file.stem().has_extension() ? file.stem().string() : "problem.en");
    if (file.extension() == ".pdf") exported.add_copy(file, stem + ".pdf");
    if (file.extension() != ".md" && file.extension() != ".tex") continue;
    has_latex = true;
    for (const fs::path& beside : list_folder(file.parent_path())) {
      if (file.parent_path() != problem.folder &&
          !beside.filename().native().starts_with("problem.")) {
        exported.add_copy(beside, folder + beside.filename().string());
      }
    }
    Rendered latex = file.extension() == ".md" ? markdown_as_latex(markdown_of(problem, file))
                                               : Rendered{read_text(file)};
    if (latex.has_table) exported.cannot_express("the tables of a Markdown statement");
    for (const auto& [name, value] : problem.publication.constants) {
      latex.text = replace_all(latex.text, "\\constant{" + name + '}', value);
    }
    latex.text = replace_all(latex.text, "\\problemname{}", "");
    exported.files[stem + ".tex"] = {contains(latex.text, "\\problemname") ? latex.text
                                                                           : heading + latex.text};
  }
  if (has_latex) return;
  exported.files[folder + "problem.en.tex"] = {heading};
  exported.notes.emplace_back("there is no statement in Markdown or in the format's LaTeX, so " +
                              folder + "problem.en.tex has only the title");
}

}  // namespace

void export_description(Exported& exported, const Limits& limits, const Words& validator_flags) {
  const Problem& problem = exported.problem;
  YAML::Node yaml;
  if (exported.is_draft()) yaml["problem_format_version"] = "2023-07-draft";
  yaml["name"] = title_of(problem);
  add_credits(exported, yaml);
  add_type(exported, yaml);
  if (!validator_flags.empty()) yaml["validator_flags"] = join(validator_flags, " ");
  add_limits(exported, limits, yaml);
  exported.files["problem.yaml"] = {YAML::Dump(yaml) + '\n'};

  if (exported.is_for_domjudge()) {
    add_domjudge_statement(exported);
  } else {
    add_kattis_statements(exported);
  }
  for (const fs::path& file : problem.publication.attachments) {
    exported.add_copy(file, exported_name("attachments/" + file.filename().string()));
  }
}

std::string package_name_for(const Problem& problem) {
  std::string name = lowercase(problem.name);
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return name.empty() ? "problem" : name;
}

}  // namespace judge
