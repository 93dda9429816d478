#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <initializer_list>
#include <map>
#include <string>

#include "base/file_text.hpp"
#include "cli/console.hpp"
#include "model/report.hpp"
#include "report/grade_table.hpp"

namespace judge {

// A command's options such as --json FILE, where - is standard output.
class RunReports {
 public:
  enum Kind { json, junit, html, csv };

  explicit RunReports(CLI::App& parser,
                      std::initializer_list<Kind> kinds = {json, junit, html, csv});

  // Before the work: refuses a place that cannot take its report, or holds a file of the user's.
  void prepare(Console& console) const;

  bool lists_cases() const { return !files_.at(json).empty() || !files_.at(junit).empty(); }
  bool shows_failures() const { return !files_.at(html).empty(); }
  bool take_standard_output() const;
  bool go_to(const fs::path& file) const;

  // A failure is reported at once, and makes the command exit with 2 once it has written the rest.
  void write(Console& console, Kind kind, const std::function<std::string()>& render) const;
  void write(Console& console, const Report& report) const;

  // Prints the table too. The report's runs are needed only if it lists cases.
  void write_grades(Console& console, const Report& report,
                    const std::vector<GradeRow>& rows) const;

 private:
  std::map<Kind, std::string> files_;  // A name is empty if the report is not wanted.
};

}  // namespace judge
