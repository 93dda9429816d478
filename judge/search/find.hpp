#pragma once

#include "workspace/new_cases/case_store.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Where an input that a search has found was saved, and how far it can be trusted.
struct Find {
  bool is_guess = false;  // The problem may not allow it.
  std::optional<SavedCase> saved{};
  bool is_among_cases = false;
  bool is_kept_apart = false;  // It is neither there nor in a folder that the user chose.
};

// A guess never joins the cases, nor does an input that lacks the answer it needs, since either
// could later fail a right solution.
inline Find keep_find(OpenProblem& open, const fs::path& chosen, const std::string& stem,
                      std::string_view input, std::optional<std::string_view> answer, bool is_guess,
                      bool lacks_answer = false) {
  const auto [folder, is_judged] =
      folder_for_finds(open.problem(), chosen, !is_guess && !lacks_answer);
  Find find{is_guess, keep_case(open.context(), folder, stem, input, answer)};
  find.is_among_cases = find.saved && is_judged && lies_in(find.saved->input, folder.path);
  find.is_kept_apart = find.saved && !find.is_among_cases && chosen.empty();
  return find;
}

}  // namespace judge
