#pragma once

#include "judging/context.hpp"
#include "search/problem_shape.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// If the file is a package's statement, its placeholders get that package's values.
StatementFile named_statement(const fs::path& file);

// It is an error if the file has neither a section on the input nor a sample.
void require_statement(const fs::path& file);

// Adds what the page says about files and about comparing, unless the options say that already.
void take_output_rules(const Page& page, Overrides& options);

// Gives the problem the statement that the options name, and what it lacks of samples and limits.
void use_statement(Context& context, Problem& problem, Overrides& options);

// Saves a copy beside the file of remembered options, and returns its path.
fs::path keep_statement(const StatementFile& statement, const fs::path& options_file);

}  // namespace judge
