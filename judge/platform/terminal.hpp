#pragma once

#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

namespace judge {

bool is_terminal(std::FILE* stream);

// The columns and the rows, if the stream is a terminal.
std::optional<std::pair<std::size_t, std::size_t>> terminal_size(std::FILE* stream);

// From standard input: one line with its end, or everything up to the end of the input.
// A terminal can be read again after that.
std::string read_input_line();
std::string read_all_input(std::size_t limit);

}  // namespace judge
