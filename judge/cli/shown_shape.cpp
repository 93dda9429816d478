#include "cli/shown_shape.hpp"

#include "base/printable.hpp"
#include "search/shape/shape_text.hpp"

namespace judge {

void show_shape(Console& console, const ProblemShape& shape) {
  const std::string heading = "the shape of the inputs, " + shape.origin +
                              (shape.is_learned ? "; the statement may say otherwise" : "");
  std::string text = "  " + console.screen().paint(Colour::faint, printable(heading)) + '\n';
  const std::string lines = shape_text(shape.shape);
  for (const std::string_view line : split_lines(lines)) text += "    " + printable(line) + '\n';
  console.print(text);
}

}  // namespace judge
