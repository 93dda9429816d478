#pragma once

#include <functional>
#include <string>

namespace judge {

// From the address that the Markdown gives an image to the one that the result is to have.
using ImageAddress = std::function<std::string(const std::string&)>;

// Both read GitHub's tables, and mathematics between dollar signs. In HTML a formula is left as
// LaTeX inside an element of the class `math`, and `display` too if it has a line to itself.
std::string markdown_as_html(const std::string& markdown, const ImageAddress& address);
std::string markdown_as_latex(const std::string& markdown, const ImageAddress& address);

}  // namespace judge
