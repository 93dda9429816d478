#pragma once

#include <optional>
#include <string>

#include "model/result.hpp"
#include "model/test_case.hpp"

namespace judge {

bool within_tolerance(long double answer, long double output, const Comparison& comparison);

// The first place where the output file differs from the answer file. Memory use is constant.
std::optional<Mismatch> compare_files(const std::string& answer, const std::string& output,
                                      const Comparison& comparison);

// Many inputs start with a count t, and then hold t tests. This says in the mismatch which of them
// it is in, if the input and the answer can each be split in only one way.
void name_inner_test(Mismatch& mismatch, const std::string& input, const std::string& answer);

// A window that holds the position and stays in the range. A board of 30 x 30 fits whole.
Excerpt excerpt_around(const std::string& file, Position position = {}, LineRange range = {});

}  // namespace judge
