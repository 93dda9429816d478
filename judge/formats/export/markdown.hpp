#pragma once

#include <string>

#include "base/text.hpp"

namespace judge {

struct Rendered {
  std::string text;
  Words images;            // The files that it shows.
  bool has_table = false;  // It is left as text, because CommonMark has none.
};

// Mathematics between dollar signs stays LaTeX. For HTML, the commonest commands become characters.
Rendered markdown_as_latex(const std::string& markdown);
Rendered markdown_as_html(const std::string& markdown);

}  // namespace judge
