#pragma once

#include "cli/report_file.hpp"
#include "model/report.hpp"
#include "report/grade_table.hpp"

namespace judge {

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
