#include "authoring/making_cases.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "formats/recipe.hpp"
#include "judging/solution.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

std::string answer_stamp(const std::string& programs, const TestCase& test) {
  Words parts{programs, test.settings->fingerprint(), content_stamp(test.input)};
  append(parts, mapped(files_of(test.files), content_stamp));
  return hash_of_parts(parts);
}

// Says which answers the judge wrote, and from what. Of two lines on a case the later counts, so
// each new answer only adds a line.
class AnswerStamps {
 public:
  explicit AnswerStamps(const Problem& problem)
      : problem_(problem), file_(problem.save.answer_stamps), rows_(read_stamps(file_, 2)) {}

  bool empty() const { return rows_.empty(); }

  bool is_stale(const std::string& programs, const TestCase& test) const {
    const auto row = rows_.find(hash_of(test.name));
    return row != rows_.end() && row->second[0] != answer_stamp(programs, test) &&
           row->second[1] == content_stamp(test.answer);
  }

  // Drops the lines that no longer count, or that are damaged. Call it before the first `add`.
  void compact() const {
    folder_of_generated(problem_, file_)
        .replace(file_, format_case_table(rows_, "The answers that the judge has written."));
  }

  void add(const std::string& programs, const TestCase& test, const fs::path& answer) const {
    folder_of_generated(problem_, file_)
        .append(file_, fmt::format("{} {} {}\n", hash_of(test.name), answer_stamp(programs, test),
                                   content_stamp(answer)));
  }

 private:
  const Problem& problem_;
  const fs::path& file_;
  CaseTable rows_;
};

}  // namespace

WritableFolder folder_of_generated(const Problem& problem, const fs::path& stamps) {
  return WritableFolder(lies_in(stamps, problem.workspace) ? problem.workspace : problem.folder)
      .part(stamps.parent_path());
}

AnswerWriter::AnswerWriter(Context& context, const Problem& problem)
    : validators_(context, problem.validators) {
  if (problem.is_interactive() && !problem.has_checker()) return;
  if (!problem.reference) {
    throw Error("{} needs a reference solution to write its answers; put one in {}", problem.name,
                shown_path(problem.save.reference));
  }
  reference_ = build_reference(context.toolchain, problem);
  if (problem.is_interactive()) interaction_.emplace(context.toolchain, problem, helper_limits);
}

std::string AnswerWriter::answer(Worker& worker, const std::string& input, const TestCase& test,
                                 const std::string& label) const {
  if (const auto objection = validators_.objection(worker, input, test)) {
    throw Error("{} is invalid: {}", label, *objection);
  }
  if (!reference_) return {};
  const Helper::Product product =
      interaction_ ? reference_answer(worker, *reference_, *interaction_, input, test)
                   : reference_->answer(worker, input, test);
  if (product.failure) throw Error(label + ": " + *product.failure);
  return product.output.text();
}

std::string answering_fingerprint(Context& context, const Problem& problem) {
  Words parts{problem.is_interactive() ? "interactive" : "batch", included_fingerprint(problem)};
  if (problem.interactor() != nullptr && problem.has_checker()) {
    parts.push_back(context.toolchain.fingerprint(*problem.interactor()));
  }
  for (const ProgramSpec& validator : problem.validators) {
    parts.push_back(context.toolchain.fingerprint(validator));
  }
  if (problem.reference) {
    parts.push_back(context.toolchain.fingerprint(spec_for(
        problem,
        {.source = problem.reference->only_source(), .strangers = problem.reference->strangers})));
  }
  return hash_of_parts(parts);
}

void keep_answer_current(Context& context, const Problem& problem, const fs::path& input) {
  const auto test = std::ranges::find(problem.cases, input.native(), &TestCase::input);
  if (problem.save.answer_stamps.empty() || test == problem.cases.end()) return;
  const AnswerStamps stamps(problem);
  stamps.compact();
  stamps.add(answering_fingerprint(context, problem), **test, (*test)->answer);
}

std::size_t answer_saved_cases(Context& context, const Problem& problem, Answers wanted) {
  if (problem.save.answer_stamps.empty()) return 0;
  const AnswerStamps stamps(problem);
  if (wanted == Answers::stale && (stamps.empty() || !problem.reference)) return 0;
  const std::string programs = answering_fingerprint(context, problem);
  std::vector<CaseRef> open = problem.cases;
  std::erase_if(open, [&](const CaseRef& test) {
    return test->answer.empty() ? wanted == Answers::stale : !stamps.is_stale(programs, *test);
  });
  if (open.empty()) return 0;

  const AnswerWriter writer(context, problem);
  const WritableFolder package(problem.folder);
  stamps.compact();
  context.workers.for_each(open.size(), [&](Worker& worker, std::size_t index) {
    const TestCase& test = *open[index];
    context.observer.status("answering " + test.name);
    const std::string answer =
        writer.answer(worker, open_input(test.input, *test.settings).path(), test, test.name);
    fs::path file = test.answer;
    if (file.empty()) {
      file = fs::path(test.input).replace_extension(problem.save.cases.answer_extension);
      if (!package.create(file, answer)) return;
    } else if (content_stamp(file) != hash_of(answer)) {
      package.replace(file, answer);
      context.observer.note("{}: {} has a new answer, because what made the old one has changed",
                            problem.name, test.name);
    }
    stamps.add(programs, test, file);
  });
  return open.size();
}

}  // namespace judge
