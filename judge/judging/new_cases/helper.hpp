#pragma once

#include <optional>
#include <string>

#include "execution/capture.hpp"
#include "execution/worker_pool.hpp"
#include "model/problem.hpp"
#include "model/test_case.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// A program that makes cases: a generator, or a reference solution.
class Helper {
 public:
  Helper(Toolchain& toolchain, const ProgramSpec& spec, std::string_view role,
         const Limits& limits = helper_limits);

  struct Product {
    Capture output;
    std::optional<std::string> failure;  // A sentence that names the program.
  };

  Product run(Worker& worker, const Words& arguments, const Descriptor* input = nullptr,
              const std::string& files = "") const;

  // Runs it as a solution on the input file, with the folder of `files` copied beside it.
  Product answer(Worker& worker, const std::string& input, const CaseSettings& settings,
                 const std::string& files = "") const;

 private:
  std::string label_;
  Program program_;
  Limits limits_;
};

}  // namespace judge
