#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <initializer_list>
#include <string>

#include "base/file_text.hpp"
#include "cli/console.hpp"

namespace judge {

// An option such as --json FILE, where - is standard output.
class ReportFile {
 public:
  enum class Kind { json, junit, html, csv };

  ReportFile(CLI::App& parser, Kind kind);

  // Before the work: refuses a place that cannot take the report, or holds a file of the user's.
  static void prepare(Console& console, std::initializer_list<const ReportFile*> reports);

  bool is_wanted() const { return !file_.empty(); }

  bool goes_to(const fs::path& file) const { return is_wanted() && full_path(file_) == file; }

  // A failure is reported at once, and makes the command exit with 2 once it has written the rest.
  void write(Console& console, const std::function<std::string()>& render) const;

 private:
  void require_replaceable() const;

  Kind kind_;
  std::string file_;
};

}  // namespace judge
