#pragma once

#include <string>
#include <string_view>

namespace judge {

// The end of what two programs said to each other, with a mark before each line.
class Transcript {
 public:
  void add(char speaker, std::string_view bytes);
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  char speaker_ = 0;
};

}  // namespace judge
