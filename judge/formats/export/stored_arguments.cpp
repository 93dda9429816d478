#include "formats/export/stored_arguments.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/hash.hpp"
#include "model/limits.hpp"

namespace judge {

void StoredArguments::add(const PackedFile& input, PackedFile& answer, const Words& arguments,
                          bool must_tell_apart) {
  const auto bytes_of = [](const PackedFile& file) {
    return file.source.empty() ? file.text : read_file(file.source, helper_limits.output_bytes);
  };
  std::string setting = "set --";
  for (const std::string& argument : arguments) setting += ' ' + shell_quote(argument);
  const std::string original = bytes_of(answer);
  for (std::string command = setting;;) {
    const std::string hash = sha256_of(bytes_of(input) + bytes_of(answer)).substr(0, 16);
    if (commands_.try_emplace(hash, command).first->second == command || !must_tell_apart) return;
    answer = {bytes_of(answer) + '\n'};
    command = fmt::format("cut_answer_to {}; {}", original.size(), setting);
  }
}

std::string StoredArguments::as_shell() const {
  const std::string& first = commands_.begin()->second;
  if (std::ranges::all_of(commands_, [&](const auto& entry) { return entry.second == first; })) {
    return "  " + first;
  }
  std::string lines = "  case $(hash_of_case) in\n";
  for (const auto& [hash, command] : commands_) {
    lines += fmt::format("    {}) {} ;;\n", hash, command);
  }
  return lines + "    *) echo 'this case was not in the exported problem' >&2; exit 1 ;;\n  esac";
}

}  // namespace judge
