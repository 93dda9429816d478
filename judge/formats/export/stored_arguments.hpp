#pragma once

#include <map>
#include <string>

#include "base/text.hpp"
#include "formats/zip/pack.hpp"

namespace judge {

// Each case's arguments, kept inside output_validator.sh for a judge that does not pass them.
class StoredArguments {
 public:
  // If an equal case has other arguments and the two must be told apart, the answer gains newlines,
  // which the script takes off again.
  void add(const PackedFile& input, PackedFile& answer, const Words& arguments,
           bool must_tell_apart);

  // Shell commands that set the arguments of the current case.
  std::string as_shell() const;

 private:
  std::map<std::string, std::string> commands_;  // By the hash of the input and the answer.
};

}  // namespace judge
