#pragma once

#include <fmt/format.h>

#include <string>

namespace judge {

// How work in progress speaks to the user. Any thread may call it.
class Observer {
 public:
  virtual ~Observer() = default;

  // What is happening now; the next status replaces it.
  virtual void status(const std::string& text) = 0;

  // Something that the user should read.
  virtual void note(const std::string& text) = 0;
  template <class First, class... Rest>
  void note(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
    note(fmt::vformat(format, fmt::make_format_args(first, rest...)));
  }

  // Whether the user says yes. Where nobody can be asked, the answer is no.
  virtual bool confirm(const std::string& /*question*/) { return false; }
};

}  // namespace judge
