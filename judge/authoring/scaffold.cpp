#include "authoring/scaffold.hpp"

#include <cmath>

#include "authoring/statement_import.hpp"
#include "base/printable.hpp"
#include "base/units.hpp"
#include "base/url.hpp"
#include "formats/icpc/new_package.hpp"
#include "formats/load.hpp"
#include "formats/plain/plain_cases.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "platform/writable_folder.hpp"
#include "workspace/new_cases/case_store.hpp"
#include "workspace/overrides.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

std::string letters_and_digits(std::string_view text) {
  std::string name = lowercase(text);
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return name.substr(0, 40);
}

bool is_label(std::string_view word) {
  return word == "Ex" || (!word.empty() && word.size() <= 2 && word[0] >= 'A' && word[0] <= 'Z' &&
                          (word.size() == 1 || is_digit(word[1])));
}

struct Title {
  std::string label;
  std::string rest;
};

// Titles start like "B. ", "Problem 2. ", "C - ", "#17. " or "1150: ".
Title split_title(const std::string& title) {
  std::string_view rest = title;
  const bool says_problem = rest.starts_with("Problem ");
  if (says_problem) rest.remove_prefix(8);
  const bool has_hash = rest.starts_with('#');
  if (has_hash) rest = trim(rest.substr(1));
  const std::string word(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
  const bool is_number = !word.empty() && is_digit(word.back()) && (has_hash || is_digit(word[0]));
  rest.remove_prefix(word.size());
  for (const std::string_view mark : {".", ":", ")", " - ", " – ", "："}) {
    if (!rest.starts_with(mark) || !(is_label(word) || is_number)) continue;
    return {is_label(word) || says_problem ? lowercase(word) : "",
            std::string(rest.substr(mark.size()))};
  }
  return {"", title};
}

// Its letter in its contest, such as b or c2; empty if it has none.
std::string contest_label(const ImportedProblem& problem) {
  if (std::string label = split_title(problem.title).label; !label.empty()) return label;
  const PageAddress page(problem.url);
  const std::string last = page.path.empty() ? "" : page.path.back();
  return page.path.size() > 2 && is_label(last) ? lowercase(last) : "";
}

std::string first_number_in(const Words& parts) {
  const auto found = std::ranges::find_if(
      parts, [](const std::string& part) { return parse_number<unsigned>(part).has_value(); });
  return found == parts.end() ? "" : *found;
}

// For the judges whose problems are known by their ids.
std::string name_from_address(const ImportedProblem& problem) {
  const PageAddress page(problem.url);
  if (page.path.empty()) return {};
  const std::string label = contest_label(problem);
  const std::string number = first_number_in(page.path);
  if (contains(page.host, "codeforces.") && !number.empty()) {
    if (page.after("acmsguru")) return "sgu" + page.path.back();
    return (page.path[0] == "gym" ? "gym" : "cf") + number +
           (label.empty() && page.path.back() != number ? page.path.back() : label);
  }
  if (page.is_on("atcoder.jp") && page.after("contests")) {
    return label.empty() ? page.path.back() : *page.after("contests") + label;
  }
  if (page.is_on("kattis.com")) return page.after("problems").value_or("");
  if (page.is_on("acmicpc.net") && page.after("problem")) return "boj" + number;
  if (contains(page.host, "vjudge.") && page.after("problem")) {
    return replace_all(page.path.back(), "CodeForces", "cf");
  }
  for (const char* site : {"codechef.com", "spoj.com", "dmoj.ca", "yosupo.jp", "luogu.com.cn"}) {
    if (page.is_on(site) && page.path.size() > 1) return page.path.back();
  }
  return {};
}

// Such as uoj495, where the title gives no name.
std::string site_and_number(const ImportedProblem& problem) {
  Words parts = split_words(replace_all(PageAddress(problem.url).host, ".", " "));
  if (parts.empty()) return {};
  if (parts.size() > 1) parts.pop_back();
  while (parts.size() > 1 && is_one_of(parts.back(), {"ac", "edu", "com", "co", "org"})) {
    parts.pop_back();
  }
  const std::string site = letters_and_digits(parts.back());
  const std::string_view path =
      std::string_view(problem.url).substr(std::min(problem.url.find('/', 8), problem.url.size()));
  const std::size_t end = path.find_last_of("0123456789") + 1;
  const std::size_t start = end == 0 ? 0 : path.find_last_not_of("0123456789", end - 1) + 1;
  return site + std::string(path.substr(start, std::min<std::size_t>(end - start, 8))) +
         contest_label(problem);
}

// Lower-case letters and digits, such as cf1234b, abc300c or twosum.
std::string short_name(const ImportedProblem& problem) {
  if (std::string name = letters_and_digits(name_from_address(problem)); !name.empty()) {
    return name;
  }
  const std::string ascii = transliterated(replace_all(split_title(problem.title).rest, "?", ""));
  std::string name;
  const std::string words = replace_all(replace_all(ascii, "+", "plus"), " ", "\n");
  // Whole words, up to a length that is still easy to type.
  for (const std::string_view word : split_lines(words)) {
    const std::string part = letters_and_digits(word);
    if (name.size() >= 8 && name.size() + part.size() > 20) break;
    name += part;
  }
  const auto letters = std::ranges::count_if(name, is_letter);
  if (letters >= 3 && letters > std::ranges::count(ascii, '?')) return name.substr(0, 40);
  std::string numbered = site_and_number(problem);
  if (!numbered.empty()) return numbered;
  return name.empty() ? "problem" + contest_label(problem) : name;
}

// An import changes no file, so the user must hear where the page now says something else.
Words changes_since(const fs::path& folder, const ImportedProblem& page) {
  const Problem kept = load_problem(folder, temporary_root());
  Words notes;
  if (page.cpu_seconds &&
      std::abs(*page.cpu_seconds - kept.limits.cpu_seconds.value_or(0)) > 1e-6) {
    notes.push_back("the page's time limit is " + number_text(*page.cpu_seconds) +
                    " s; the one here is left as it is");
  }
  if (page.memory_mib && std::ceil(*page.memory_mib) != kept.limits.memory_mib) {
    notes.push_back("the page's memory limit is " + number_text(*page.memory_mib) +
                    " MiB; the one here is left as it is");
  }
  for (const CaseRef& test : kept.cases) {
    const auto contradicts = [&](const ImportedProblem::Sample& sample) {
      return tidied_text(sample.input) == read_start(test->input, mib) &&
             tidied_text(sample.answer) != read_start(test->answer, mib);
    };
    if (test->is_sample && std::ranges::any_of(page.samples, contradicts)) {
      notes.push_back("the page has another answer for " + test->name + "; both are kept");
    }
  }
  return notes;
}

std::string name_for_import(const Kit& kit, const ImportedProblem& problem,
                            const std::vector<ImportRecord>& records) {
  for (const std::string& name : kit.problem_names()) {
    if (is_import_of(kit.cases_of(name), problem)) return name;
  }
  const auto is_taken = [&](const std::string& name) {
    return fs::exists(fs::symlink_status(kit.cases_of(name))) ||
           contains(records, name, &ImportRecord::former_name);
  };
  const std::string stem = short_name(problem);
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = stem + std::to_string(number);
  return name;
}

}  // namespace

void require_problem_name(const std::string& name) {
  const auto is_allowed = [](char c) { return is_word_character(c) || c == '-'; };
  if (name.empty() || name.size() > 100 || name[0] == '-' ||
      !std::ranges::all_of(name, is_allowed)) {
    throw Error("'{}' is no name for a problem; use up to 100 letters, digits, _ and -", name);
  }
}

OpenedKit open_or_start_kit() {
  if (std::optional<Kit> kit = Kit::find(".")) return {*kit, false};
  const Kit kit{fs::current_path()};
  WritableFolder(kit.solutions_folder()).make_folder(".");
  WritableFolder(kit.cases_of("")).create(".gitignore", Kit::ignored_by_git);
  return {kit, true};
}

Scaffolded scaffold_problem(const Kit& kit, const std::string& name,
                            const ImportedProblem& problem) {
  Scaffolded made{name};
  if (const Paths solutions = kit.solutions_of(name); !solutions.empty()) {
    made.solution = solutions[0];
  } else {
    const std::optional<fs::path> own = users_template(kit);
    made.solution =
        kit.solutions_folder() / (name + (own ? own->extension().string() : template_extension));
    made.solution_is_new =
        WritableFolder(kit.solutions_folder())
            .create(made.solution, own ? read_file(*own) : embedded_solution_template());
  }
  // A folder of plain cases must not turn into a package, which would hide them.
  const fs::path root = kit.cases_of(name);
  made.package_is_new = list_folder(root).empty();
  if (made.package_is_new) {
    for (const auto& [file, text] : new_package_files(problem)) {
      WritableFolder(root).create(file, text);
    }
  }
  for (const auto& [input, answer] : problem.samples) {
    save_numbered_case(sample_folder(root), "", tidied_text(input), tidied_text(answer));
  }
  return made;
}

Scaffolded import_statement(const Kit& kit, const std::string& name, const fs::path& file,
                            const std::string& url) {
  const StatementFile statement = named_statement(file);
  const Page page = page_of(statement);
  ImportedProblem problem{.title = page.title.empty() ? name : page.title,
                          .url = url,
                          .cpu_seconds = page.cpu_seconds,
                          .memory_mib = page.memory_mib,
                          .interactive = page.is_interactive};
  for (const auto& [input, answer] : page.samples) problem.samples.push_back({input, answer});
  const fs::path folder = kit.cases_of(name);
  const Words notes = kit.has_problem(name) ? changes_since(folder, problem) : Words();
  Scaffolded made = scaffold_problem(kit, name, problem);
  made.notes = notes;
  made.samples = page.samples.size();
  Overrides options{.statement = keep_statement(statement, folder / options_file_name)};
  take_output_rules(page, options);
  if (!WritableFolder(folder).create(options_file_name, options_yaml(options, folder))) {
    made.notes.push_back(fmt::format(
        "its {} is left as it is; --statement with --remember changes that", options_file_name));
  }
  return made;
}

Scaffolded import_problem(const Kit& kit, const ImportedProblem& problem) {
  std::vector<ImportRecord> records = read_imports(kit);
  ImportRecord record{name_for_import(kit, problem, records), printable(problem.group),
                      contest_label(problem)};
  if (const auto earlier = std::ranges::find(records, record.name, &ImportRecord::name);
      earlier != records.end()) {
    record.former_name = earlier->former_name;
    records.erase(earlier);
  }
  const Words notes =
      kit.has_problem(record.name) ? changes_since(kit.cases_of(record.name), problem) : Words();
  Scaffolded made = scaffold_problem(kit, record.name, problem);
  made.notes = notes;
  if (!problem.input_file.empty() || !problem.output_file.empty()) {
    const fs::path folder = kit.cases_of(record.name);
    WritableFolder(folder).create(
        options_file_name,
        options_yaml({.input_file = problem.input_file, .output_file = problem.output_file},
                     folder));
  }
  records.push_back(record);
  WritableFolder(kit.root).replace(imports_file(kit), imports_yaml(records));
  return made;
}

}  // namespace judge
