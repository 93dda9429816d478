#include "search/worst/work_meter.hpp"

#include <fmt/format.h>
#include <cstring>

#include "base/hash.hpp"
#include "execution/faults.hpp"
#include "judging/solution.hpp"
#include "platform/machine.hpp"

namespace judge {

std::string_view embedded_work_counter();

namespace {

constexpr const char* counts_file = "judge-work";

// GCC can count blocks only by calling a function in each, which makes a tight loop several times
// slower. The GNU assembler for x86-64 reads this first, and puts an increment in place of each
// such call. That changes the flags, as the call could have. The `?` lets the linker drop
// a slot together with a spare copy of an inline function.
constexpr std::string_view counting_in_place = R"(
.macro call target:vararg
  .ifc "\target", "__sanitizer_cov_trace_pc@PLT"
    judge_count_block
  .else
    .ifc "\target", "__sanitizer_cov_trace_pc"
      judge_count_block
    .else
      callq \target
    .endif
  .endif
.endm

.macro judge_count_block
  .pushsection judge_slots, "aw?", @progbits
  .balign 16
.Ljudge_slot\@:
  .quad .Ljudge_block\@, 0
  .popsection
  incq .Ljudge_slot\@ + 8(%rip)
  movq $.Ljudge_slot\@, judge_latest_slot(%rip)
.Ljudge_block\@:
.endm
)";

Cost cost_of(const Execution& execution) {
  const auto file = execution.files.find(counts_file);
  const std::string bytes = file == execution.files.end() ? "" : read_file(file->second);
  Cost cost{.spots = std::vector<Spot>(bytes.size() / sizeof(Spot)), .usage = execution.usage};
  if (!cost.spots.empty()) {
    std::memcpy(cost.spots.data(), bytes.data(), cost.spots.size() * sizeof(Spot));
  }
  for (const Spot& spot : cost.spots) cost.work += static_cast<double>(spot.count);
  return cost;
}

}  // namespace

WorkMeter::WorkMeter(OpenProblem& open, Program ordinary, const ProgramSpec& source,
                     BuildOptions options, double search_seconds)
    : open_(open),
      case_judge_(open.case_judge()),
      ordinary_(std::move(ordinary)),
      counting_(counting_build(source, std::move(options))),
      search_seconds_(search_seconds),
      confirmer_({open.context().workers.size() > 1, case_judge_.is_interactive()}) {}

std::optional<Program> WorkMeter::counting_build(const ProgramSpec& source,
                                                 BuildOptions options) const {
  Toolchain& toolchain = open_.context().toolchain;
  const Language* language = toolchain.sources_of(source).language;
  if (language == nullptr || !language->has_headers() || case_judge_.is_interactive() ||
      open_.problem().has_tester() || ordinary_.instrumented) {
    return std::nullopt;
  }
  const std::string_view text = embedded_work_counter();
  const fs::path counter = toolchain.cache().place_with(
      hash_of(text) + "-counter/work_counter" + language->extensions[0], text);
  append(options.flags, {"-fsanitize-coverage=trace-pc", "-g1", "-gdwarf-4", "-no-pie", "-w",
                         "-Wl,--wrap=memmove,--wrap=memcpy,--wrap=memset,--wrap=strlen", counter});
  const fs::path macros = toolchain.cache().place_with(
      hash_of(counting_in_place) + "-counter/in_place.s", counting_in_place);
  BuildOptions in_place = options;
  append(in_place.flags, {"-Xassembler", macros});
  Build build = open_.build(source, in_place);
  if (!build.program) build = open_.build(source, options);
  if (!build.program) {
    toolchain.observer().note("this compiler cannot count work, so the search goes by CPU time");
  }
  return std::move(build.program);
}

Execution WorkMeter::execute(Worker& worker, const Program& program, const Limits& limits,
                             const Capture& input) const {
  const TestCase test{.input = input.path(), .settings = open_.problem().settings};
  input.seal();
  const InputFile file(test.input, InputFile::Form::as_saved);
  const Capture output(limits.output_bytes);
  Job job = solution_job(program, limits, test, file, output);
  job.out = {counts_file};
  return worker.runner.run(job);
}

CaseResult WorkMeter::run(Worker& worker, const Capture& input) const {
  const auto as_case = [&] {
    CaseResult result = case_judge_.judge(
        worker, ordinary_, make_case({.input = input.path(), .settings = open_.problem().settings}),
        no_evidence);
    // A checker may reject only for want of an answer, so it rules once the search is over.
    const bool has_checker = open_.problem().has_verdict_checker();
    if (result.verdict == Verdict::AC || (result.verdict == Verdict::WA && has_checker)) {
      static_cast<Ruling&>(result) = {Verdict::RAN};
    }
    return result;
  };
  return confirmer_.judge([&] {
    if (case_judge_.is_interactive() || open_.problem().has_tester()) return as_case();
    const Execution execution = execute(worker, ordinary_, case_judge_.limits(), input);
    CaseResult result{find_fault(execution, ordinary_.allowed(case_judge_.limits()))
                          .value_or(Ruling{Verdict::RAN}),
                      nullptr, execution.usage, execution.stop};
    if (result.verdict != Verdict::RTE) return result;
    // A case's message leads with the line of the crash.
    const CaseResult again = as_case();
    return again.verdict == Verdict::RTE || again.verdict == Verdict::JE ? again : result;
  });
}

std::optional<Cost> WorkMeter::try_measure(Worker& worker, const Capture& input,
                                           double counting_seconds) const {
  if (!counts()) {
    const Cost cost = measure(worker, input);
    return cost.failure ? std::nullopt : std::optional(cost);
  }
  // The counters take a little memory of their own.
  Limits limits = case_judge_.limits();
  limits.memory_mib += 4;
  limits.cpu_seconds = counting_seconds;
  const Execution execution = execute(worker, counting_.value(), limits, input);
  const bool ends_well =
      execution.succeeded() && execution.usage.memory_kib <= case_judge_.limits().memory_mib * 1024;
  return ends_well ? std::optional(cost_of(execution)) : std::nullopt;
}

Cost WorkMeter::measure_forked(Worker& worker, const Capture& input) const {
  return worker.screened(
      [&] { return measure(worker, input); },
      [](const Cost& cost) { return cost.failure && cost.failure->stop == Stop::none; });
}

Cost WorkMeter::measure(Worker& worker, const Capture& input) const {
  Limits limits = case_judge_.limits();
  const double first_try = std::min(limits.cpu_seconds, std::max(search_seconds_ / 8, 0.5));
  if (auto cost = counts() ? try_measure(worker, input, first_try) : std::nullopt) return *cost;
  const CaseResult result = run(worker, input);
  if (result.verdict == Verdict::JE) throw Error("the solution {}", result.message);
  if (is_failure(result.verdict)) return {.failure = result};
  if (!counts()) return {result.usage.cpu_ms, {}, result.usage};
  // Counting slows it down, and only that took it past the limit.
  limits.cpu_seconds = std::min(limits.cpu_seconds * 20, search_seconds_ / 2);
  limits.memory_mib *= 2;
  if (limits.cpu_seconds <= first_try) throw TooSlowToCount();
  const Execution execution = execute(worker, counting_.value(), limits, input);
  if (!execution.succeeded()) throw TooSlowToCount();
  return cost_of(execution);
}

std::string WorkMeter::place_of(const Spot& spot) const {
  const std::optional<fs::path> tool = find_program("addr2line");
  if (!tool || !counting_) return {};
  const Command command{.words = {*tool, "--inlines", "--exe", counting_->pattern.words[0],
                                  fmt::format("{:#x}", spot.address - 1)},
                        .sandbox = also_showing(counting_->pattern.sandbox, *tool)};
  const std::string frames = run_for_output({command, helper_limits}).output;
  std::string in_library;
  // From the innermost of the functions that were inlined there.
  for (std::string_view frame : split_lines(frames)) {
    frame = frame.substr(0, frame.find(" ("));
    const fs::path file = frame.substr(0, frame.rfind(':'));
    const std::string line(frame.substr(file.native().size()));
    if (line.size() < 2 || !is_digit(line[1]) || line == ":0") continue;
    if (counting_->call && file.parent_path().filename() == "driver") return {};
    if (!file.native().starts_with("/usr/")) {
      return shown_path(file) + line + preceded(", in ", in_library);
    }
    in_library = file.filename();
  }
  return in_library.empty() ? "" : "the library's " + in_library;
}

}  // namespace judge
