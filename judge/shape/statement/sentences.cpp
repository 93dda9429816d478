#include "shape/statement/draft.hpp"

#include "base/error.hpp"

namespace judge {
namespace {

// Each formula in one plain notation, and a ¶ between the sentences of a line.
std::string normalised(std::string text, bool has_bare_formulas) {
  text = rewritten("text", std::move(text));
  if (has_bare_formulas) text = rewritten("bare", rewritten("powers", std::move(text)));
  std::string result;
  for (const std::string& part : split_at(rewritten("numbers", std::move(text)), "⟨")) {
    const std::size_t end = part.find("⟩");
    result += end == std::string::npos
                  ? part
                  : "⟨" + rewritten("formula", part.substr(0, end)) + part.substr(end);
  }
  return rewritten("sentences", std::move(result));
}

// A sentence that is too long or too tangled for the rules is not understood.
std::vector<Mark> marks_of(const std::string& sentence, bool is_story) try {
  constexpr std::size_t longest_sentence = 2000;
  if (sentence.size() > longest_sentence) return {{"doubt"}};
  return marks_in(rewritten(is_story ? "story" : "doubts", rewritten("phrases", sentence)));
} catch (const Error&) {
  return {{"doubt"}};
}

Words bases_on(const Sentence& line) {
  return mapped(line.marks, [](const Mark& mark) { return Symbol::of(mark[0]).base; });
}

// A format block shows repeated lines by the first few, dots, and the last. This makes the first of
// them stand for all, and empties the others.
void fold_repeats(Sentences& lines, std::size_t dots) {
  Sentence& last = lines[dots + 1];
  std::size_t first = dots;
  while (first > 0 && lines[first - 1].has("format") &&
         bases_on(lines[first - 1]) == bases_on(last)) {
    --first;
  }
  if (first == dots || last.marks.size() < 2) return;
  std::vector<Mark>& marks = lines[first].marks;
  const Series rows = Series::of(marks[1][0], last.marks[1][0]);
  for (std::size_t place = 1; place < marks.size(); ++place) {
    Words& names = marks[place].arguments;
    for (std::size_t end = 0; end < names.size(); ++end) {
      const Symbol item = Series::of(names[end], last.marks[place][end]).item;
      names[end] = item.base + '[' + join(item.subscripts, ",") + ']';
    }
  }
  marks.insert(marks.begin() + 1,
               {"rows", {rows.count.empty() ? "?" : rows.count, std::to_string(rows.first_index)}});
  for (std::size_t line = first + 1; line <= dots + 1; ++line) lines[line].marks.clear();
}

}  // namespace

Sentences sentences_in(std::string text, bool is_story, bool has_bare_formulas) {
  const std::string lines = replace_all(normalised(std::move(text), has_bare_formulas), "¶", "\n");
  Sentences sentences;
  for (const std::string& line : split_at(lines, "\n")) {
    if (trim(line).empty()) continue;
    sentences.push_back({std::string(trim(rewritten("quote", line))),
                         marks_of(std::string(trim(line)), is_story), is_story});
  }
  return sentences;
}

Sentences sentences_of(const Page& page) {
  const bool has_bare_formulas = !contains(rewritten("text", page.input), "⟨");
  Sentences input = sentences_in(page.input, false, has_bare_formulas);
  for (std::size_t line = 0; line + 1 < input.size(); ++line) {
    if (input[line].has("dots") && input[line + 1].has("format")) fold_repeats(input, line);
  }
  // A format block may show a test twice.
  for (Sentence& line : input) {
    const auto is_earlier_copy = [&](const Sentence& other) {
      return &other < &line && other.marks == line.marks;
    };
    if (line.has("format") && std::ranges::any_of(input, is_earlier_copy)) line.marks.clear();
  }
  Sentences all = sentences_in(page.story, true, has_bare_formulas);
  // Some pages have the section on the input twice.
  std::erase_if(
      all, [&](const Sentence& each) { return contains(input, each.quote, &Sentence::quote); });
  append(all, input);
  return all;
}

}  // namespace judge
