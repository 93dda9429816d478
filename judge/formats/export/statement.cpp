#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/markdown.hpp"
#include "formats/export/exported.hpp"
#include "formats/icpc/package_source.hpp"

namespace judge {

std::string_view embedded_statement_page();
std::string_view embedded_katex();

namespace {

// One statement for each language. Of several, the one whose extension is listed first wins.
std::map<std::string, fs::path> statements_as(const Problem& problem, const Words& extensions) {
  std::map<std::string, fs::path> chosen;
  for (const std::string& extension : extensions) {
    for (const fs::path& file : problem.publication.statements) {
      const std::string language = file.stem().extension();
      if (file.extension() != extension) continue;
      chosen.try_emplace(language.empty() ? "en" : language.substr(1), file);
    }
  }
  return chosen;
}

std::string markdown_of(const Problem& problem, const fs::path& file) {
  return fill_in_constants(tidied_text(read_text(file)), problem.publication.constants);
}

// Only a file in the statement's folder counts, since neither target fetches one from elsewhere.
fs::path image_of(const fs::path& statement, const std::string& address) {
  fs::path image = (statement.parent_path() / address).lexically_normal();
  if (contains(files_of(statement.parent_path()), image.native())) return image;
  throw Error("not exported, because {} shows {}, which is no file in its folder",
              shown_path(statement), address);
}

std::string data_address_of(const fs::path& image) {
  // A browser tells every other kind of image by its content.
  const std::string type = image.extension() == ".svg" ? "svg+xml" : "png";
  const std::string bytes = read_file(image);
  return "data:image/" + type + ";base64," +
         YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Paths interactions_of(const Problem& problem) {
  return filtered(list_folder(problem.folder / "data/sample"),
                  [](const fs::path& file) { return file.extension() == ".interaction"; });
}

Words samples_as_html(const Problem& problem) {
  const auto part = [](std::string_view name, const fs::path& file) {
    return fmt::format("<h2>Sample {}</h2>\n<pre>{}</pre>\n", name, escape_markup(read_text(file)));
  };
  Words samples;
  for (const fs::path& file : interactions_of(problem)) {
    samples.push_back(part("interaction", file));
  }
  if (problem.is_interactive() || problem.max_passes > 1) return samples;
  for (const CaseRef& test : problem.cases) {
    if (test->is_sample) {
      samples.push_back(part("input", test->input) + part("output", test->answer));
    }
  }
  return samples;
}

// Each {{nextsample}} takes a sample, and the rest go to {{remainingsamples}} or to the end.
std::string statement_as_html(const Problem& problem, const std::string& language,
                              const fs::path& file) {
  std::string html = markdown_as_html(markdown_of(problem, file), [&](const std::string& address) {
    return data_address_of(image_of(file, address));
  });
  constexpr std::string_view next = "{{nextsample}}";
  constexpr std::string_view remaining = "{{remainingsamples}}";
  if (!contains(html, remaining)) html += remaining;
  for (const std::string& sample : samples_as_html(problem)) {
    const std::size_t at = std::min(html.find(next), html.find(remaining));
    html.replace(at, at == html.find(next) ? next.size() : 0, sample);
  }
  return fmt::format("<article lang=\"{}\">\n<h1>{}</h1>\n{}</article>\n", exported_name(language),
                     escape_markup(problem.title_in(language)),
                     replace_all(replace_all(html, next, ""), remaining, ""));
}

// DOMjudge takes one statement, so all languages in Markdown share a page. If there are several
// files, the English one is the statement and the others become attachments.
void add_domjudge_statements(Exported& exported) {
  const Problem& problem = exported.problem;
  const auto by_language = statements_as(problem, {".pdf", ".html", ".md", ".txt"});
  for (const auto& [language, file] : statements_as(problem, {".tex"})) {
    if (by_language.contains(language)) continue;
    exported.notes.insert("DOMjudge shows no LaTeX; put a PDF beside " + shown_path(file));
  }
  if (by_language.empty()) {
    exported.notes.insert(
        "there is no statement in Markdown, PDF, HTML or plain text, so the zip has none");
    return;
  }
  const std::string first = by_language.contains("en") ? "en" : by_language.begin()->first;
  std::string articles;
  for (const auto& [language, file] : by_language) {
    if (file.extension() == ".md") {
      articles.insert(language == first ? 0 : articles.size(),
                      statement_as_html(problem, language, file));
    } else {
      exported.add_copy(file, (language == first ? "problem_statement/problem"
                                                 : "attachments/problem." + language) +
                                  file.extension().string());
    }
  }
  if (articles.empty()) return;
  exported.add(
      by_language.at(first).extension() == ".md" ? "problem_statement/problem.html"
                                                 : "attachments/problem.html",
      {fmt::format(fmt::runtime(embedded_statement_page()), escape_markup(problem.title_in(first)),
                   articles, contains(articles, "class=\"math") ? embedded_katex() : "")});
}

std::string as_latex_text(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (contains("\\^~", {&c, 1})) {
      escaped += fmt::format("\\symbol{{{}}}", int{c});
    } else {
      escaped += contains("&%#_{}$", {&c, 1}) ? std::string{'\\', c} : std::string{c};
    }
  }
  return escaped;
}

// problemtools puts all samples after the statement, and has no commands to place them.
std::string statement_as_latex(Exported& exported, const fs::path& file,
                               const std::string& folder) {
  const Problem& problem = exported.problem;
  if (file.extension() == ".md") {
    const std::string markdown = fill_in_constants(markdown_of(problem, file),
                                                   {{"nextsample", ""}, {"remainingsamples", ""}});
    return markdown_as_latex(markdown, [&](const std::string& address) {
      const fs::path image = image_of(file, address);
      if (!is_one_of(lowercase(image.extension().native()), {".png", ".jpg", ".jpeg", ".pdf"})) {
        exported.cannot_express("an image other than PNG, JPEG or PDF: " + shown_path(image));
      }
      const std::string name = image.lexically_relative(file.parent_path());
      exported.add_copy(image, folder + name);
      return exported_name(name);
    });
  }
  std::string latex = read_text(file);
  for (const auto& [name, value] : problem.publication.constants) {
    latex = replace_all(latex, fmt::format("\\constant{{{}}}", name), value);
  }
  for (const char* command : {"\\problemname{}", "\\nextsample", "\\remainingsamples"}) {
    latex = replace_all(latex, command, "");
  }
  if (file.parent_path() == problem.folder) return latex;
  for (const std::string& name : files_of(file.parent_path(), Naming::relative)) {
    if (name.starts_with("problem.")) continue;
    exported.add_copy(file.parent_path() / name, folder + name);
    latex =
        replace_all(latex, fmt::format("{{{}}}", name), fmt::format("{{{}}}", exported_name(name)));
  }
  return latex;
}

}  // namespace

std::map<std::string, std::string> export_statements(Exported& exported) {
  if (exported.is_for_domjudge()) {
    add_domjudge_statements(exported);
    return {};
  }
  const Problem& problem = exported.problem;
  const std::string folder = exported.is_draft() ? "statement/" : "problem_statement/";
  for (const auto& [language, file] : statements_as(problem, {".pdf"})) {
    exported.add_copy(file, fmt::format("{}problem.{}.pdf", folder, language));
  }
  for (const fs::path& file : interactions_of(problem)) {
    exported.add_copy(file, "data/sample/" + file.filename().string());
  }
  std::map<std::string, fs::path> sources = statements_as(problem, {".tex", ".md"});
  if (sources.empty()) {
    sources["en"] = "";
    exported.notes.insert("there is no statement in Markdown or in the format's LaTeX, so " +
                          folder + "problem.en.tex has only the title");
  }
  std::map<std::string, std::string> titles;
  for (const auto& [language, file] : sources) {
    const std::string title = titles[language] = problem.title_in(language);
    std::string latex = file.empty() ? "" : statement_as_latex(exported, file, folder);
    if (!contains(latex, "\\problemname")) {
      latex.insert(0, fmt::format("%% plainproblemname: {}\n\\problemname{{{}}}\n\n",
                                  replace_all(title, "\n", " "), as_latex_text(title)));
    }
    exported.add(fmt::format("{}problem.{}.tex", folder, language), {latex});
  }
  return titles;
}

}  // namespace judge
