#include "cli/shown_shape.hpp"

#include "base/printable.hpp"
#include "shape/shape_text.hpp"

namespace judge {

void show_shape(Console& console, const ProblemShape& shape) {
  const std::string heading = "the shape of the inputs, " + shape.origin +
                              (shape.is_guess ? "; the statement may say otherwise" : "");
  std::string text = "  " + console.screen().paint(Colour::faint, printable(heading)) + '\n';
  const std::string lines = shape_text(shape.shape);
  for (const std::string_view line : split_lines(lines)) text += "    " + printable(line) + '\n';
  console.print(text);
}

std::string bounds_advice(const ProblemShape& shape, const FollowUp& follow_up) {
  return printable(
             "  for the statement's sizes, raise the bounds, and check the lower ones, in " +
             (shape.is_learned ? "the file of: " + follow_up.shape + " --save" : "that file")) +
         '\n';
}

}  // namespace judge
