#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/verdict.hpp"

namespace judge {

// An accepted solution with one small mistake in it.
struct Mutant {
  enum class Fate {
    caught,      // It fails on a case.
    missed,      // It passes every case, and fails on a new, valid input.
    unexposed,   // It passes every case, and every input that was tried. It may be harmless.
    unsearched,  // It passes every case, and the time ran out early in the search.
    unfinished,  // The time ran out before it had run on every case.
  };

  std::string mistake;  // Such as "a dropped statement".
  std::size_t line;
  std::string original;  // The line, or the lines, before and after the change.
  std::string changed;
  Fate fate = Fate::unfinished;
  std::string failed_on{};  // The name of that case or new input.
  Verdict verdict = Verdict::AC;
};

// An input that the cases lack.
struct MissingCase {
  std::string name;  // "bound", "mistake" or "unshrunk", and a number: "bound-2".
  std::string input;
  std::string answer;
  std::string bound{};      // If that is what it is for: "n = 200000".
  std::string objection{};  // Why the package would no longer verify with it.
  std::string saved_as{};

  std::string kind() const { return name.substr(0, name.find('-')); }
};

// What `judge verify --strength` found.
struct Strength {
  std::string solution;
  std::string source;
  std::string subtask{};          // If only its cases count.
  std::vector<Mutant> mutants{};  // By line.
  std::vector<MissingCase> new_cases{};
  std::size_t untried = 0;  // Mistakes that there was no time to make.
  std::size_t inputs = 0;   // How many new ones each unexposed mutant has passed, at least.
  double seconds = 0;
  bool has_tried_bounds = false;  // To make an input for each that is unreached.
  bool was_interrupted = false;

  std::size_t count(Mutant::Fate fate) const {
    return std::ranges::count(mutants, fate, &Mutant::fate);
  }
};

}  // namespace judge
