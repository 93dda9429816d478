#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"
#include "model/program_spec.hpp"

namespace judge {

// The programs in a folder of a package. Each is a file or a subfolder.
std::vector<ProgramSpec> programs_in(const fs::path& folder);

// The name may lack the extension. If it fits several programs, the others are the first's rivals.
std::optional<ProgramSpec> program_named(const fs::path& folder, const std::string& name);

// Finds the generator and the reference, which a plain folder may have too.
void find_stress_programs(Problem& problem);

// All in the folder but its documents, so that one in an unknown language is reported, not missed.
std::vector<ProgramSpec> submissions_in(const fs::path& folder);

// Adds a file, or a folder's files. The ICPC format starts a solution from an included main.*, and
// Polygon and the olympiads from grader.*.
void add_to_driver(Driver& driver, const fs::path& part);

// If the program is written with testlib, sets its protocol and adds the -I that finds the
// package's testlib.h. A testlib.h that was adapted to the ICPC protocol keeps that protocol.
void recognise_testlib(ProgramSpec& program, const fs::path& package);

// Whether any of its files has one of the phrases. testlib.h itself does not count.
bool program_mentions(const ProgramSpec& program, std::initializer_list<std::string_view> phrases);

}  // namespace judge
