#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/strength.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Makes mistakes in one solution, and builds the mutants. Threads may share it.
class MutantBuilder {
 public:
  // Takes at most that many mistakes, evenly from each kind, and the same ones every time.
  MutantBuilder(OpenProblem& open, ProgramSpec solution, std::size_t most);

  const std::string& source() const { return source_; }
  std::size_t size() const { return mistakes_.size(); }
  std::size_t left_out() const { return left_out_; }
  bool has_switch(std::size_t mistake) const { return mistakes_[mistake].switched.has_value(); }
  Mutant describe(std::size_t mistake) const;

  // Before the first build.
  void precompile_headers() const;

  // Nothing if it does not compile.
  std::optional<Program> build_alone(std::size_t mistake) const;
  // The solution as it is, but copied and built as a mutant is.
  Build build_unchanged() const { return build_copy(source_); }

  // All the mistakes that have a switch, in one build.
  struct Switched {
    Program program;
    std::vector<Mistake> mistakes;  // Those that would not compile have lost their switch.

    // With no mistake, it should behave as the solution does.
    Program making(std::optional<std::size_t> mistake) const;
  };
  std::optional<Switched> build_switched() const;

 private:
  ProgramSpec copy_with(const std::string& text) const;
  Build build_copy(const std::string& text) const;

  OpenProblem& open_;
  ProgramSpec solution_;
  const Language& language_;
  std::string source_;
  std::vector<Mistake> mistakes_;
  std::size_t left_out_ = 0;
};

}  // namespace judge
