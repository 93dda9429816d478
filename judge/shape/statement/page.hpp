#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge {

constexpr std::size_t largest_statement = 8 << 20;

// A problem's statement, without its markup. In its texts, each paragraph is one line.
struct Page {
  struct Sample {
    std::string input;
    std::string answer{};
  };

  std::string title{};
  std::string input{};  // The sections on the input and its constraints.
  std::string story{};  // What comes before those, and the section on the output.
  std::vector<Sample> samples{};
  std::optional<double> cpu_seconds{};
  std::optional<double> memory_mib{};
  std::string input_file{};  // Empty for the standard streams.
  std::string output_file{};
  bool is_interactive = false;
  bool asks_for_function = false;  // Its samples are then values, and `input` its constraints.

  // What it says about right outputs.
  std::string tolerance{};
  std::optional<bool> changes_argument{};  // Whether a function works in place, if it says.
  bool ignores_case = false;
  std::string order{};  // As --compare has it, if a function's result may be in any order.
  std::string several_answers{};  // The words that allow them.
  Words refusals{};               // What to print if there is no answer, in lower case.
};

// The file's extension says whether it is HTML, Markdown, LaTeX or plain text, or else its content.
// It is an error if it is too large, or no text.
Page read_page(std::string_view source, const std::string& file);

// A line of plain text, or a paragraph of a web page, with its formulas as ⟨…⟩ and its code as ‹…›.
struct Paragraph {
  std::string text;
  bool is_preformatted = false;
  bool is_title = false;
  bool is_cell = false;  // Of a table.
};

std::vector<Paragraph> paragraphs_of_html(const std::string& html);

// Nothing unless the examples are a function's arguments.
std::optional<Page> read_function_page(const std::vector<Paragraph>& paragraphs);

}  // namespace judge
