#include <fmt/core.h>

#include <algorithm>

#include "base/printable.hpp"
#include "base/units.hpp"
#include "report/exports.hpp"
#include "report/groups.hpp"
#include "report/panels.hpp"
#include "report/terminal.hpp"

namespace judge {

std::string_view embedded_page_style();

namespace {

std::string page(std::string_view title, const std::string& body) {
  return fmt::format(R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Rubble Kit: {0}</title>
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>{1}</style>
<body><h1>Rubble Kit: {0}</h1>
{2}</body></html>
)",
                     title, embedded_page_style(), body);
}

std::string cell_html(const TableCell& cell) {
  std::string text = printable_markup(cell.text);
  if (cell.colour == Colour::none) return text;
  return fmt::format("<b class={}>{}</b>", tone_of(cell.colour), text);
}

std::string verdict_html(Verdict verdict) {
  return cell_html(verdict_cell(verdict));
}

std::string block_html(std::string_view title, const std::string& markup) {
  return markup.empty() ? "" : fmt::format("<div><h4>{}</h4><pre>\n{}</pre></div>", title, markup);
}

std::string text_html(std::string_view title, std::string_view text) {
  return block_html(title, printable_markup(text));
}

std::string evidence_html(const Evidence& evidence) {
  std::string panels;
  for (const Panel& panel : panels_of(evidence)) {
    std::string markup;
    for (const Panel::Row& row : panel.rows) {
      for (const auto& [glyph, marked] : row) {
        const std::string shown = escape_markup(glyph.shown);
        markup += marked ? fmt::format("<mark>{}</mark>", shown) : shown;
      }
      markup += '\n';
    }
    panels += block_html(panel.title, markup);
  }
  return text_html("source", evidence.source_line) + "<div class=panels>" + panels + "</div>" +
         text_html("transcript (&lt; interactor, &gt; solution)", evidence.transcript) +
         text_html("stderr", evidence.errors);
}

// The evidence of each case that has some, failures first. The first three failures are unfolded.
std::string details_html(const RunResult& run) {
  std::string html;
  int opened = 0;
  for (const bool failures : {true, false}) {
    for (const CaseResult& result : run.cases) {
      if (!result.evidence || is_failure(result.verdict) != failures) continue;
      html += fmt::format(
          "<details{}><summary>{} {} <span class=faint>{}</span></summary>{}</details>\n",
          failures && opened++ < 3 ? " open" : "", verdict_html(result.verdict),
          printable_markup(result.test->name), printable_markup(result.message),
          evidence_html(*result.evidence));
    }
  }
  return html;
}

// A browser does not lay out what is folded away, which keeps ten thousand cases quick.
std::string case_tables_html(const RunResult& run) {
  constexpr std::size_t per_table = 500;
  std::string html;
  for (std::size_t first = 0; first < run.cases.size(); first += per_table) {
    const std::size_t last = std::min(first + per_table, run.cases.size());
    std::string rows;
    int failed = 0;
    for (std::size_t i = first; i < last; ++i) {
      const CaseResult& result = run.cases[i];
      failed += is_failure(result.verdict) ? 1 : 0;
      rows += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}\n", verdict_html(result.verdict),
                          printable_markup(result.test->name), duration_text(result.usage.cpu_ms),
                          memory_text(result.usage.memory_kib), printable_markup(result.message));
    }
    html += fmt::format(
        "<details{}><summary>Cases {} to {} <span class=faint>{} failed</span></summary>"
        "<table><tr><th>Verdict<th>Case<th>CPU<th>Memory<th>Message\n{}</table></details>\n",
        run.cases.size() <= 30 ? " open" : "", first + 1, last, failed, rows);
  }
  return html;
}

std::string groups_html(const RunResult& run) {
  if (!run.is_scored || run.total.groups.empty()) return {};
  std::string rows;
  for (const GroupResult* group : run.total.descendants()) {
    rows += fmt::format("<tr><td>{}<td>{}<td>{}<td>{} of {}<td>{}\n", verdict_html(group->verdict),
                        printable_markup(group->name), score_of(*group), group->passed,
                        group->judged, printable_markup(group->message));
  }
  return "<table><tr><th>Verdict<th>Group<th>Score<th>Passed<th>\n" + rows + "</table>\n";
}

std::string miss_html(const Strength& strength, const Mutant& mutant) {
  const MissingCase& added =
      *std::ranges::find(strength.new_cases, mutant.failed_on, &MissingCase::name);
  return fmt::format(
      "<details open><summary><b class=bad>missed</b> {}: <code>{}</code></summary>{}</details>",
      mutant.mistake, printable_markup(mutant.changed),
      text_html(fmt::format("{} on this input", name_of(mutant.verdict)),
                shortened(added.input, 2000)));
}

// Beside each line, how many of its mutants the cases catch. Below it, those that they miss.
std::string strength_html(const Strength& strength) {
  std::string html =
      fmt::format("<h4>Small mistakes in {}</h4><p>{}{}.</p>\n<table class=source>",
                  printable_markup(strength.solution), printable_markup(strength_share(strength)),
                  preceded(": ", join(strength_sentences(strength), ", ")));
  auto next = strength.mutants.begin();
  for (std::size_t number = 0; const std::string_view line : split_lines(strength.source)) {
    ++number;
    std::size_t all = 0;
    std::size_t caught = 0;
    std::string misses;
    for (; next != strength.mutants.end() && next->line == number; ++next, ++all) {
      if (next->fate == Mutant::Fate::caught) ++caught;
      if (next->fate == Mutant::Fate::missed) misses += miss_html(strength, *next);
    }
    const Colour colour = !misses.empty() ? Colour::red
                          : caught < all  ? Colour::yellow
                                          : Colour::green;
    html += fmt::format("\n<tr><td class=faint>{}<td>{}<td><code>{}</code>{}", number,
                        all == 0 ? "" : cell_html({fmt::format("{}/{}", caught, all), colour}),
                        printable_markup(line), misses);
  }
  return html + "</table>\n";
}

std::string verification_html(const Verification& verification) {
  std::string html = fmt::format("<h2>{} {}</h2>\n", cell_html(status_cell(verification)),
                                 printable_markup(verification.problem));
  Words misses;
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.reason.empty()) misses.push_back(check.name + ": " + check.reason);
  }
  html += text_html("faults", verification.all_faults()) +
          text_html("missed or skipped", join(misses, "\n")) +
          text_html("warnings", join(verification.inputs.warnings, "\n")) +
          text_html("not checked", join(verification.gaps, "\n"));
  const Table table = group_table(verification);
  if (table.size() == 1) return html;
  html += "<table>";
  for (const TableRow& row : table) {
    const char* tag = &row == table.data() ? "<th>" : "<td>";
    html += "\n<tr>";
    for (const TableCell& cell : row) html += tag + cell_html(cell);
  }
  html += "</table>\n" + submission_chart(verification);
  for (const std::string& sentence : time_limit_sentences(verification)) {
    html += "<p>The time limit should be " + printable_markup(sentence) + ".</p>\n";
  }
  return html + (verification.strength ? strength_html(*verification.strength) : "");
}

std::string run_html(const RunResult& run) {
  std::string heading =
      fmt::format("<h2>{} {} <small>{}</small></h2>\n", verdict_html(run.verdict()),
                  printable_markup(run.problem), printable_markup(run.solution));
  heading += text_html(run.compile_error ? "compiler" : "the judge", run.message()) +
             text_html("not judged", join(run.gaps, "\n"));
  if (run.compile_error || (run.judge_error && run.cases.empty())) return heading;
  return heading +
         fmt::format("<p>{}. Limits: {}.</p>\n", printable_markup(run_totals(run)),
                     limits_text(run.limits)) +
         groups_html(run) + time_chart(run) + details_html(run) + case_tables_html(run);
}

}  // namespace

std::string runs_as_html(const std::vector<RunResult>& runs) {
  return page("verdicts", join(mapped(runs, run_html), ""));
}

std::string grades_as_html(const std::vector<GradeRow>& rows) {
  const Table table = grade_cells(rows);
  std::string body = "<p>" + grade_totals(rows) + ".</p>\n" +
                     text_html("not judged", join(grade_gaps(rows), "\n")) +
                     "<table class=grades><tr>";
  for (const TableCell& heading : table[0]) body += "<th>" + cell_html(heading);
  std::string failures;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const GradeRow& row = rows[index];
    const TableRow& cells = table[index + 1];
    const std::string name = printable_markup(row.name);
    const bool has_more = row.first_failure || !row.message.empty();
    body += "\n<tr><td>" + (has_more ? fmt::format("<a href=#row{}>{}</a>", index, name) : name);
    for (std::size_t i = 1; i < cells.size(); ++i) body += "<td>" + cell_html(cells[i]);
    if (!has_more) continue;
    failures += fmt::format("<h2 id=row{}>{} {}</h2>\n", index, verdict_html(row.verdict), name);
    failures += text_html("reason", row.message);
    if (const std::optional<CaseResult>& failure = row.first_failure) {
      failures += fmt::format("<p>{} {} <span class=faint>{}</span></p>{}\n",
                              verdict_html(failure->verdict), printable_markup(failure->test->name),
                              printable_markup(failure->message),
                              failure->evidence ? evidence_html(*failure->evidence) : "");
    }
  }
  return page("grades", body + "</table>\n" + failures);
}

std::string verifications_as_html(const std::vector<Verification>& verifications) {
  return page("verification", join(mapped(verifications, verification_html), ""));
}

std::string timing_as_html(const Timing& timing) {
  return page(
      "comparison",
      fmt::format("<h2><b class={}>{}</b> {} <small>{} &rarr; {}</small></h2>\n"
                  "<p>New over old: {}; {}: {} &rarr; {}{}. Peak memory: {} &rarr; {}.</p>\n"
                  "<p class=open>{}</p>\n{}"
                  "<p class=faint>Lines are 95% intervals, and the band is the threshold of {}%. "
                  "The cases that changed most come first.</p>\n",
                  tone_of(colour_of(timing.finding())), timing.finding_name(),
                  printable_markup(timing.problem), printable_markup(timing.old_name),
                  printable_markup(timing.new_name), ratio_text(timing.ratio),
                  measure_name(timing.measure), amount_text(timing.total.before, timing.measure),
                  amount_text(timing.total.after, timing.measure),
                  timing.measure == Measure::score ? "; the new one " + wins_text(timing) : "",
                  memory_text(timing.old_memory_kib), memory_text(timing.new_memory_kib),
                  timing_advice(timing), ratio_chart(timing), number_text(timing.threshold * 100)));
}

}  // namespace judge
