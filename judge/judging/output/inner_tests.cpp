#include "judging/output/comparer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// The numbers of a test that could count its lines: the first four on its first line, and the
// latest one that stands alone on a line. A token that is no such number gives 0.
using Sizes = std::array<std::uint32_t, 5>;

struct TokenLine {
  std::string_view text;
  std::size_t number = 0;
  std::size_t width = 0;  // In tokens.
  Sizes sizes{};

  bool is_word() const { return !is_digit(text[0]) && text[0] != '-'; }
};

// The lines that are not blank.
std::vector<TokenLine> token_lines(std::string_view text) {
  std::vector<TokenLine> lines;
  std::size_t number = 0;
  for (const std::string_view whole : split_lines(without_bom(text))) {
    TokenLine line{trim(whole), ++number};
    for (std::string_view rest = line.text; !rest.empty(); ++line.width) {
      const std::string_view token(rest.begin(), std::ranges::find_if(rest, is_blank));
      if (line.width < 4) line.sizes[line.width] = parse_number<std::uint32_t>(token).value_or(0);
      rest = trim(rest.substr(token.size()));
    }
    if (line.width > 0) lines.push_back(line);
  }
  return lines;
}

// The index of each test's first line, and then that of the end.
using Split = std::vector<std::size_t>;

// Tries every form that a test could have. A form is a row of parts, such as "a line, then n lines,
// then a line", and it must fit all tests and leave no line over.
class Splitter {
 public:
  Splitter(const std::vector<TokenLine>& lines, std::size_t first, std::size_t tests, int most_runs)
      : lines_(lines), first_(first), tests_(tests), steps_left_(100'000 + 20 * lines.size()) {
    try_with({}, most_runs);
    if (steps_left_ == 0) splits.clear();
  }

  std::set<Split> splits;
  std::vector<Sizes> sizes;  // Of each test, under the form that gave the last split.

 private:
  struct Part {
    std::optional<std::size_t> size;  // For a run of lines, which of the sizes is its length.
    std::size_t fewer = 0;            // A tree has n - 1 lines.
    std::size_t model = 0;            // Its first line in the first test.
  };

  void try_with(Part part, int runs_left) {
    constexpr std::size_t most_parts = 12;
    part.model = first_;
    Sizes known{};
    if (!read_test(part.model, known) || (part.size && known[*part.size] == 0)) return;
    form_.push_back(part);
    try_form();
    if (form_.size() < most_parts) try_with({}, runs_left);
    for (std::size_t size = 0; size < known.size() && runs_left > 0 && form_.size() < 5; ++size) {
      for (const std::size_t fewer : {0, 1}) try_with({size, fewer}, runs_left - 1);
    }
    form_.pop_back();
  }

  void try_form() {
    Split split{first_};
    std::vector<Sizes> found;
    for (std::size_t at = first_; found.size() < tests_; split.push_back(at)) {
      if (!read_test(at, found.emplace_back())) return;
    }
    if (split.back() == lines_.size() && splits.insert(split).second) sizes = found;
  }

  bool read_test(std::size_t& at, Sizes& known) {
    for (const Part& part : form_) {
      const std::size_t start = at;
      at += part.size ? std::max<std::size_t>(known[*part.size], part.fewer) - part.fewer : 1;
      if (at > lines_.size()) return false;
      for (std::size_t i = start; i < at; ++i) {
        if (steps_left_ == 0 || --steps_left_ == 0) return false;
        if (!is_like(lines_[i], lines_[part.size ? start : part.model], known, part)) return false;
      }
      if (&part == form_.data()) known = lines_[start].sizes;
      if (!part.size && lines_[start].width == 1) known.back() = lines_[start].sizes[0];
    }
    return true;
  }

  // A line fits if it has as many tokens as the model line, or if both start with their own length,
  // or if it is an array whose length is one of the known sizes.
  static bool is_like(const TokenLine& line, const TokenLine& model, const Sizes& known,
                      const Part& part) {
    const auto is_counted = [](const TokenLine& each) {
      return !each.is_word() && each.width == each.sizes[0] + 1U;
    };
    const auto is_its_size = [&](std::size_t n) {
      return line.width == n || line.width + 1 == n || line.width == 2 * n;
    };
    return line.is_word() == model.is_word() &&
           (line.width == model.width || (is_counted(line) && is_counted(model)) ||
            (!part.size && std::ranges::any_of(known, is_its_size)));
  }

  const std::vector<TokenLine>& lines_;
  std::size_t first_;
  std::size_t tests_;
  std::size_t steps_left_;  // Very many forms fit an input whose numbers are all alike.
  std::vector<Part> form_;
};

// Splits the answer at lines such as "Case #1:" and "Case #2:".
Split split_at_labels(const std::vector<TokenLine>& lines) {
  const std::string label(lines[0].text.begin(), std::ranges::find_if(lines[0].text, is_digit));
  Split split;
  for (std::size_t i = 0; i < lines.size() && lines[0].is_word(); ++i) {
    if (!lines[i].text.starts_with(label)) continue;
    const std::string_view rest = lines[i].text.substr(label.size());
    const std::string_view number(rest.begin(), std::ranges::find_if_not(rest, is_digit));
    if (parse_number<std::size_t>(number) == split.size() + 1) split.push_back(i);
  }
  split.push_back(lines.size());
  return split;
}

std::set<Split> answer_splits(const std::vector<TokenLine>& lines, const Splitter& input) {
  const std::size_t tests = input.sizes.size();
  if (const Split split = split_at_labels(lines); split.size() == tests + 1) return {split};
  std::set<Split> splits = Splitter(lines, 0, tests, 0).splits;
  // Lines that all look alike may be answers to queries. Where the tests differ in length, such
  // lines divide evenly among them only by chance.
  const Split& starts = *input.splits.begin();
  const auto is_other_length = [&](std::size_t a, std::size_t b) { return b - a != starts[1] - 1; };
  const auto differ = [](const TokenLine& a, const TokenLine& b) { return a.width != b.width; };
  const bool are_alike = std::ranges::adjacent_find(lines, differ) == lines.end();
  if (lines.size() > tests && are_alike &&
      std::ranges::adjacent_find(starts, is_other_length) != starts.end()) {
    splits.clear();
  }
  // A size in the input may be the number of the test's lines in the answer. Unless those lines
  // look alike, such a split is not believed, and only makes another one ambiguous.
  if (splits.empty() && !are_alike) return splits;
  for (std::size_t size = 0; size < Sizes().size(); ++size) {
    Split split{0};
    for (const Sizes& sizes : input.sizes) split.push_back(split.back() + sizes[size]);
    if (split.back() == lines.size() && std::ranges::adjacent_find(split) == split.end()) {
      splits.insert(split);
    }
  }
  return splits;
}

// A board of n lines and its answer of n lines look much like n tests.
bool is_square_board(const std::vector<TokenLine>& lines, std::size_t first, std::size_t side) {
  const auto is_row = [&](const TokenLine& line) {
    return side > 1 && (line.width == 1 ? line.text.size() : line.width) == side;
  };
  return lines.size() == first + side &&
         std::all_of(lines.end() - static_cast<std::ptrdiff_t>(side), lines.end(), is_row);
}

}  // namespace

void name_inner_test(Mismatch& mismatch, const std::string& input, const std::string& answer) {
  // Where the output has gained or lost lines, the fault may lie in an earlier test.
  if (mismatch.in_answer.line != mismatch.in_output.line) return;
  const std::string start = read_start(input, 32);
  const std::size_t tests =
      parse_number<std::size_t>(trim(start.substr(0, start.find('\n')))).value_or(0);
  if (tests < 2) return;
  constexpr std::size_t most_bytes = 4 << 20;
  const std::string input_text = read_start(input, most_bytes);
  const std::string answer_text = read_start(answer, most_bytes);
  if (input_text.size() == most_bytes || answer_text.size() == most_bytes) return;
  const std::vector<TokenLine> given = token_lines(input_text);
  const std::vector<TokenLine> expected = token_lines(answer_text);
  if (expected.size() < tests || mismatch.in_answer.line > expected.back().number ||
      (is_square_board(given, 1, tests) && is_square_board(expected, 0, tests))) {
    return;
  }
  const Splitter splitter(given, 1, tests, 2);
  if (splitter.splits.size() != 1) return;
  const std::set<Split> splits = answer_splits(expected, splitter);
  if (splits.size() != 1) return;

  std::size_t test = 1;
  const auto lines_of = [&](const std::vector<TokenLine>& lines, const Split& split) {
    return LineRange{lines[split[test - 1]].number, lines[split[test] - 1].number};
  };
  while (lines_of(expected, *splits.begin()).last < mismatch.in_answer.line) ++test;
  mismatch.input_lines = lines_of(given, *splitter.splits.begin());
  mismatch.answer_lines = lines_of(expected, *splits.begin());
  // With exact comparison, the difference may be in a blank line before the test.
  mismatch.answer_lines.first = std::min(mismatch.answer_lines.first, mismatch.in_answer.line);
  mismatch.message.insert(0, fmt::format("test {}, ", test));
}

}  // namespace judge
