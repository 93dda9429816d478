// Reads the statement of a problem that asks for a function. Its examples are values after
// `Input:` and `Output:`, and its constraints follow them.

#include "base/notation.hpp"
#include "shape/statement/page.hpp"
#include "shape/statement/phrases.hpp"

namespace judge {
namespace {

// A label such as "Input:", and the lines up to the next one.
struct Passage {
  std::string label;
  Words lines{};
};

std::vector<Passage> passages_of(const std::vector<Paragraph>& paragraphs) {
  std::string text;
  for (const Paragraph& paragraph : paragraphs) text += paragraph.text + '\n';
  std::vector<Passage> passages{{"story"}};
  for (std::string line : split_at(rewritten("labels", std::move(text)), "\n")) {
    if (line.starts_with("⟦")) {
      passages.push_back({marks_in(line).at(0).kind});
      line.erase(0, line.find("⟧") + std::string_view("⟧").size());
    }
    if (!trim(line).empty()) passages.back().lines.emplace_back(trim(line));
  }
  return passages;
}

// A remark may follow the values without a label. If no lines are values, the first stands for
// them.
std::string values_in(const Passage& passage) {
  std::string text;
  constexpr int most_tries = 200;
  int tries = 0;
  std::ptrdiff_t depth = 0;
  std::optional<std::string> found;
  for (const std::string& line : split_at(rewritten("example", join(passage.lines, "\n")), "\n")) {
    text += line + '\n';
    depth += std::ranges::count(line, '[') - std::ranges::count(line, ']');
    const bool may_end = depth <= 0 || contains_any(line, {"\"[", "[\""});
    if (!may_end || ++tries > most_tries || !try_read_values(text)) continue;
    found = text;
    if (passage.label == "output") break;
  }
  return found.value_or(text.substr(0, text.find('\n') + 1));
}

bool is_of_function(const Page::Sample& sample) {
  const NamedValues values = try_read_values(sample.input).value_or(NamedValues());
  return !values.empty() && (!values[0].name.empty() || values[0].json.starts_with("[\"") ||
                             contains(values[0].json, ","));
}

void read_result_rules(const std::string& prose, Page& page) {
  const std::vector<Mark> marks = marks_in(rewritten("result", prose));
  // An example's other answers may differ only in their order, or be other ways to one number.
  const std::string_view answer =
      trim(page.samples.empty() ? std::string_view() : page.samples[0].answer);
  const bool may_have_others =
      !contains(marks, "any-order", &Mark::kind) && (is_list(answer) || is_string(answer));
  for (const Mark& mark : marks) {
    if (mark.kind == "tolerance") page.tolerance = mark[0];
    if (mark.kind == "refusal") page.refusals.push_back(mark[0]);
    if (mark.kind == "any-order") {
      page.order = contains(marks, "sets", &Mark::kind) ? "sets" : "unordered";
    }
    if (mark.kind == "several" || (mark.kind == "also" && may_have_others) ||
        (mark.kind == "random" && is_list(answer))) {
      page.several_answers = mark[0];
    }
  }
}

}  // namespace

std::optional<Page> read_function_page(const std::vector<Paragraph>& paragraphs) {
  Page page{.asks_for_function = true};
  std::string remarks;
  for (const Passage& passage : passages_of(paragraphs)) {
    const std::string text = join(passage.lines, "\n") + '\n';
    if (passage.label == "end" && !page.samples.empty()) break;
    if (passage.label == "input") {
      page.samples.push_back({values_in(passage)});
    } else if (passage.label == "output" && !page.samples.empty()) {
      page.samples.back().answer = values_in(passage);
      remarks += text;
    } else if (passage.label == "constraints") {
      page.input += text;
    } else {
      (page.samples.empty() ? page.story : remarks) += text;
    }
  }
  // On any other page, the first "Input" heads a description.
  if (page.samples.empty() || !is_of_function(page.samples[0])) return std::nullopt;
  std::erase_if(page.samples, [](const Page::Sample& sample) {
    return sample.answer.empty() && !try_read_values(sample.input);
  });
  const auto title = std::ranges::find(paragraphs, true, &Paragraph::is_title);
  if (title != paragraphs.end()) page.title = title->text;
  const std::vector<Mark> task = marks_in(rewritten("task", page.story));
  if (!task.empty()) page.changes_argument = !contains(task, "returns", &Mark::kind);
  read_result_rules(page.story + page.input + remarks, page);
  return page;
}

}  // namespace judge
