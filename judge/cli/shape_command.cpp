#include <fmt/format.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "formats/zip/zip.hpp"
#include "platform/writable_folder.hpp"
#include "report/exports.hpp"
#include "search/problem_shape.hpp"
#include "shape/instance.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

class ShapeCommand {
 public:
  explicit ShapeCommand(CLI::App& parser) : judging_(parser), reports_(parser, {RunReports::json}) {
    add_context_options(parser, settings_);
    add_option(parser, "target", target_, "",
               "A problem's name, a source file or a folder of cases (default: this folder)");
    parser.add_flag("--save", saves_, "Write it into the problem's folder, to edit it there");
    add_option(parser, "--invent", seed_, "SEED", "Print an input of the shape instead")
        ->check(number_between(0, 1e18))
        ->excludes("--save");
    add_option(parser, "--size", size_, "N", "That input's size, from 1 to 100 (default: 100)")
        ->check(number_between(1, 100))
        ->needs("--invent");
    add_option(parser, "--check", checked_, "FILE",
               "Say on which lines this input breaks the shape")
        ->check(CLI::ExistingFile)
        ->excludes("--save", "--invent");
  }

  Exit run(Console& console) const {
    console.yield_standard_output();
    reports_.prepare(console);
    if (reports_.take_standard_output() && (seed_ || checked_)) {
      throw Error("--json - would share standard output with {}; name a file for it",
                  seed_ ? "--invent" : "--check");
    }
    Context context(console, settings_);
    const bool is_source = fs::is_regular_file(target_) && !is_zip(target_);
    const Target target = is_source || !judging_.cases().empty()
                              ? find_target(context, target_, judging_.cases())
                              : find_cases_of(context, target_);
    OpenProblem open = open_problem(context, target, judging_.given);
    const Examples examples = examples_of(open);
    const ProblemShape found = require_shape(open, examples);
    const Shape& shape = found.shape;
    reports_.write(console, RunReports::json, [&] {
      return shape_as_json(shape_text(shape), !shape.is_guess(), shape.unread,
                           shape.guessed_names());
    });
    if (checked_) return show_violations(console, found.shape);
    if (seed_) {
      const std::optional<Instance> instance = invent_small(found.shape, *seed_, size_);
      if (!instance) {
        throw Error("no input has this shape: its ranges and traits do not go together");
      }
      console.print_raw(instance_text(found.shape, *instance));
      return Exit::ok;
    }
    if (found.source != Source::guessed) note_misfits(console, found.shape, examples);
    const std::string text = shape_file_text(found);
    if (!reports_.take_standard_output()) console.print_raw(text);
    if (saves_) save(console, open.problem().save.shape, text);
    return Exit::ok;
  }

 private:
  static void note_misfits(Console& console, const Shape& shape, const Examples& examples) {
    Words names;
    for (const auto& [text, name] : examples) {
      if (!name.empty() && !check(shape, text).empty()) names.push_back(name);
    }
    if (names.empty()) return;
    console.note("these cases do not have this shape: {}; --check FILE says why", listed(names));
  }

  Exit show_violations(Console& console, const Shape& shape) const {
    const std::vector<Violation> violations =
        check(shape, read_file(*checked_, helper_limits.output_bytes));
    for (const auto& [line, rule, source] : violations) {
      console.print_raw(printable(fmt::format("{}:{}: {}", *checked_, line, rule)) + '\n');
    }
    return violations.empty() ? Exit::ok : Exit::solution_failed;
  }

  static void save(Console& console, const fs::path& file, const std::string& text) {
    if (file.empty()) throw Error("--save cannot write into a zip; unpack it first");
    if (!WritableFolder(file.parent_path()).create(file, text)) {
      throw Error("{} is there already, and is left as it is", shown_path(file));
    }
    console.print("saved as " + printable(shown_path(file)) + "; it applies from now on\n");
  }

  Context::Settings settings_;
  JudgingOptions judging_;
  RunReports reports_;
  std::string target_ = ".";
  bool saves_ = false;
  std::optional<std::uint64_t> seed_;
  std::size_t size_ = 100;
  std::optional<std::string> checked_;
};

}  // namespace

Subcommand add_shape_command(CLI::App& app) {
  return subcommand<ShapeCommand>(
      app, "shape", "Print the shape of a problem's inputs, from its statement or its cases",
      R"(  judge shape --statement page.html
  judge shape b --save                         then edit it, as to raise n
  judge shape b --invent 7 --size 20
  judge shape b --check big.in)");
}

}  // namespace judge
