#pragma once

#include <mutex>

#include "base/file_text.hpp"
#include "execution/capture.hpp"
#include "model/problem.hpp"
#include "platform/writable_folder.hpp"

namespace judge {

// The folder of --outputs, which gets a file for each case. Threads may share it.
class KeptOutputs {
 public:
  // It is an error if the outputs could replace a file of the user's, or be taken for cases.
  KeptOutputs(const fs::path& folder, const Problem& problem);

  // A failure must not cost the case its verdict, so it waits for require_all_kept.
  void keep(const std::string& case_name, const Capture& output);
  void require_all_kept() const;

 private:
  WritableFolder folder_;
  std::mutex mutex_;
  std::string first_failure_;
};

}  // namespace judge
