#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

// An input to learn from. Its text is asked for again when needed, so that large ones are not all
// held.
struct Example {
  std::size_t bytes;
  std::function<std::string()> text;

  static Example of(const std::string& text) {
    return {text.size(), [text] { return text; }};
  }
};

// The narrowest shape that every example has, if there is one.
std::optional<Shape> learn_shape(std::vector<Example> examples);

}  // namespace judge
