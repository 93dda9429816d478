#include "authoring/answers.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <mutex>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "execution/input_file.hpp"
#include "formats/recipe.hpp"
#include "judging/solution_build.hpp"
#include "platform/files.hpp"

namespace judge {

namespace {

std::string answer_stamp(const std::string& programs, const TestCase& test) {
  Words parts{programs, test.settings->fingerprint(), content_stamp(test.input)};
  for (const std::string& file : files_of(test.files)) parts.push_back(content_stamp(file));
  return hash_of_parts(parts);
}

void add_stamp(const Problem& problem, CaseTable& stamps, const std::string& programs,
               const TestCase& test, const fs::path& answer) {
  stamps[hash_of(test.name)] = {answer_stamp(programs, test), content_stamp(answer)};
  replace_file(problem.save.answer_stamps,
               format_case_table(stamps, "The answers that the judge has written."));
}

}  // namespace

AnswerWriter::AnswerWriter(Context& context, const Problem& problem)
    : validators_(context, problem.validators) {
  if (problem.interactive && problem.checkers.empty()) return;
  if (!problem.reference) {
    throw Error(problem.name + " needs a reference solution to write its answers; put one in " +
                shown_path(problem.save.reference));
  }
  reference_ = build_reference(context.toolchain, problem);
  if (problem.interactive) interaction_.emplace(context.toolchain, problem, helper_limits);
}

std::string AnswerWriter::answer(Worker& worker, const std::string& input, const TestCase& test,
                                 const std::string& label) const {
  if (const auto objection = validators_.objection(worker, input, test)) {
    throw Error(label + " is invalid: " + *objection);
  }
  if (!reference_) return {};
  const Helper::Product product =
      interaction_ ? reference_answer(worker, *reference_, *interaction_, input, test)
                   : reference_->answer(worker, input, test);
  if (product.failure) throw Error(label + ": " + *product.failure);
  return product.output.text();
}

std::string answering_fingerprint(Context& context, const Problem& problem) {
  Words parts{problem.interactive ? "interactive" : "batch", included_fingerprint(problem)};
  if (problem.interactor && !problem.checkers.empty()) {
    parts.push_back(context.toolchain.fingerprint(*problem.interactor));
  }
  for (const ProgramSpec& validator : problem.validators) {
    parts.push_back(context.toolchain.fingerprint(validator));
  }
  if (problem.reference) {
    parts.push_back(
        context.toolchain.fingerprint(spec_for(problem, {problem.reference->only_source()})));
  }
  return hash_of_parts(parts);
}

void keep_answer_current(Context& context, const Problem& problem, const fs::path& input) {
  const auto test = std::ranges::find(problem.cases, input.native(), &TestCase::input);
  if (problem.save.answer_stamps.empty() || test == problem.cases.end()) return;
  CaseTable stamps = read_stamps(problem.save.answer_stamps, 2);
  add_stamp(problem, stamps, answering_fingerprint(context, problem), **test, (*test)->answer);
}

std::size_t answer_saved_cases(Context& context, const Problem& problem, Answers wanted) {
  if (problem.save.answer_stamps.empty()) return 0;
  CaseTable stamps = read_stamps(problem.save.answer_stamps, 2);
  if (wanted == Answers::stale && (stamps.empty() || !problem.reference)) return 0;
  const std::string programs = answering_fingerprint(context, problem);
  std::vector<CaseRef> open = problem.cases;
  std::erase_if(open, [&](const CaseRef& test) {
    if (test->answer.empty()) return wanted == Answers::stale;
    const auto row = stamps.find(hash_of(test->name));
    return row == stamps.end() || row->second[0] == answer_stamp(programs, *test) ||
           row->second[1] != content_stamp(test->answer);
  });
  if (open.empty()) return 0;

  const AnswerWriter writer(context, problem);
  std::mutex mutex;
  context.workers.for_each(open.size(), [&](Worker& worker, std::size_t index) {
    const TestCase& test = *open[index];
    context.observer.status("answering " + test.name);
    const std::string answer = writer.answer(
        worker, InputFile(test.input, InputFile::Form::tidied).path(), test, test.name);
    fs::path file = test.answer;
    if (file.empty()) {
      file = fs::path(test.input).replace_extension(problem.save.cases.answer_extension);
      if (!create_file(file, answer)) return Next::go_on;
    } else if (content_stamp(file) != hash_of(answer)) {
      replace_file(file, answer);
      context.observer.note(
          fmt::format("{}: {} has a new answer, because what made the old one has changed",
                      problem.name, test.name));
    }
    const std::scoped_lock lock(mutex);
    add_stamp(problem, stamps, programs, test, file);
    return Next::go_on;
  });
  return open.size();
}

}  // namespace judge
