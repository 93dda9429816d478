#pragma once

#include "execution/capture.hpp"
#include "execution/execution.hpp"
#include "execution/supervisor_process.hpp"

namespace judge {

// Keeps a command's standard error apart from that of the program which is to start it.
class ErrorDiverter {
 public:
  ErrorDiverter() { program_.seal(); }
  Words command_for(const Words& words) const {
    return Command{{program_.path(), "--errors-to", errors_.path()}}.with(words).words;
  }
  std::string errors() const { return errors_.abridged(); }

 private:
  Capture program_ = Capture::of(embedded_supervisor());
  Capture errors_;
};

}  // namespace judge
