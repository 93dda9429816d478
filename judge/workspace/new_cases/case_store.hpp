#pragma once

#include <optional>
#include <string>

#include "judging/context.hpp"
#include "model/problem.hpp"

namespace judge {

struct SavedCase {
  fs::path input;
  bool is_new;
};

// "saved as X", or that it already was.
std::string saved_text(const SavedCase& saved);

// Nothing if another case has the name. No file is ever replaced.
std::optional<SavedCase> save_case(const CaseFolder& folder, const std::string& name,
                                   std::string_view input, std::optional<std::string_view> answer);

// As STEM1, STEM2, ..., whichever is free first, unless one of those is this very case.
SavedCase save_numbered_case(const CaseFolder& folder, const std::string& stem,
                             std::string_view input, std::optional<std::string_view> answer);

// Refuses a folder of --save that can take no file. An empty name is no folder, and passes.
void require_save_folder(const fs::path& folder);

// Where a search puts what it has found.
struct FindsFolder {
  CaseFolder folder;
  bool is_judged = false;  // It is among the problem's cases.
};

// That is `chosen` if the user named a folder. Otherwise a find joins the cases only if it
// `is_fit`, being surely valid and having its answer, and if it would count there as it should.
FindsFolder folder_for_finds(const Problem& problem, const fs::path& chosen, bool is_fit);

// The next two save an input that would be costly to lose. If the folder cannot take it, they say
// so and use the cache. If that fails too, they show the input.

// Saves a numbered case, or returns nothing.
std::optional<SavedCase> keep_case(Context& context, const CaseFolder& folder,
                                   const std::string& stem, std::string_view input,
                                   std::optional<std::string_view> answer);

// Writes an input that cannot be a case to STEM-N.txt, and returns a sentence that says so.
std::string keep_aside(Context& context, const fs::path& folder, const std::string& stem,
                       std::string_view input);

}  // namespace judge
