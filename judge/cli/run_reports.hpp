#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <initializer_list>
#include <string>

#include "base/file_text.hpp"
#include "cli/console.hpp"
#include "model/report.hpp"
#include "report/grade_table.hpp"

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

// The reports that test, grade and report all write.
class RunReports {
 public:
  explicit RunReports(CLI::App& parser);

  void prepare(Console& console) const {
    ReportFile::prepare(console, {&json_, &junit_, &html_, &csv_});
  }

  bool lists_cases() const { return json_.is_wanted() || junit_.is_wanted(); }
  bool go_to(const fs::path& file) const {
    return json_.goes_to(file) || junit_.goes_to(file) || html_.goes_to(file) || csv_.goes_to(file);
  }
  bool shows_failures() const { return html_.is_wanted(); }

  void write(Console& console, const Report& report) const;

  // Prints the table too. The report's runs are needed only if it lists cases.
  void write_grades(Console& console, const Report& report,
                    const std::vector<GradeRow>& rows) const;

 private:
  ReportFile json_;
  ReportFile junit_;
  ReportFile html_;
  ReportFile csv_;
};

}  // namespace judge
