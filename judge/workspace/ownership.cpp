#include "workspace/targets.hpp"

#include "base/environment.hpp"
#include "base/error.hpp"
#include "formats/load.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/plain/plain_cases.hpp"
#include "toolchain/trust.hpp"
#include "toolchain/visible_files.hpp"

namespace judge {
namespace {

bool is_in_kit(const fs::path& folder, const std::optional<Kit>& kit) {
  return kit && (lies_in(folder, kit->cases_of("")) || lies_in(folder, kit->solutions_folder())) &&
         !is_package(kit->root);
}

// A problem's own folder holds only the stranger's files. A folder in which some cases happen to
// lie, or the home folder, holds the user's files too.
Stranger stranger_of(const fs::path& place, const fs::path& folder, bool is_the_problems) {
  Stranger stranger{place};
  if (is_the_problems && !really_lies_in(home_folder(), folder)) stranger.folders = {folder};
  return stranger;
}

class LinkCheck {
 public:
  LinkCheck(const fs::path& folder, const Stranger& stranger)
      : folder_(folder), stranger_(stranger) {}

  // Problems may share cases, wherever those lie.
  void check_case_file(const fs::path& file) const {
    if (leaves(file) &&
        !is_one_of(fs::weakly_canonical(file).extension().native(), {".in", ".ans", ".out"})) {
      refuse(file);
    }
  }

  void check_case(const TestCase& test) const {
    check_case_file(test.input);
    check_case_file(test.answer);
    check_copied(test.files);
  }

  // Checks a file, or all below a folder. The problems of one contest may share sources.
  void check_copied(const fs::path& path) const {
    const auto check = [&](const fs::path& file) {
      if (leaves(file) &&
          !(is_source_name(fs::weakly_canonical(file)) && lies_near(file, stranger_.place))) {
        refuse(file);
      }
    };
    if (!fs::is_directory(path)) return check(path);
    walk_folder(path, Hidden::included,
                [&](const fs::directory_entry& entry, const std::string& name) {
                  if (!entry.is_directory()) check(path / name);
                });
  }

 private:
  bool leaves(const fs::path& file) const {
    return lies_in(file, folder_) && !really_lies_in(file, folder_) && !stranger_.holds(file);
  }

  [[noreturn]] void refuse(const fs::path& file) const {
    throw Error("{} leads out of the problem, through a link to {}.\n{}", shown_path(file),
                shown_path(fs::weakly_canonical(file)), advice_to_trust(stranger_));
  }

  const fs::path& folder_;
  const Stranger& stranger_;
};

}  // namespace

bool is_users_own(const fs::path& place, const fs::path& solution) {
  if (fs::is_directory(place)) {
    const std::optional<Kit> beside = solution.empty() ? std::nullopt : Kit::find(solution);
    if (is_in_kit(place, Kit::find(".")) ||
        (is_in_kit(place, beside) && lies_in(solution, beside->solutions_folder()))) {
      return true;
    }
  }
  return is_trusted(place);
}

void mark_strangers(Problem& problem, const fs::path& place, const fs::path& contents,
                    const fs::path& solution) {
  const fs::path& options = problem.save.options;
  const bool is_zipped = place != contents;
  if (const fs::path home = is_zipped ? place : options.parent_path();
      fs::exists(options) && !is_users_own(home, solution)) {
    problem.options_strangers = {
        stranger_of(home, is_zipped ? contents : home, options.filename() == options_file_name)};
  }
  if (is_users_own(place, solution)) return;
  // Only cases that lie beside a solution have no workspace.
  Stranger stranger = stranger_of(place, contents, !problem.workspace.empty());
  if (!problem.workspace.empty()) stranger.folders.push_back(problem.workspace);
  problem.strangers = {stranger};
  problem.for_each_program([&](ProgramSpec& program) {
    program.strangers = {stranger};
    program.strangers[0].flags = program.flags;
  });
}

void refuse_private_links(const Problem& problem, const Stranger& stranger) {
  const LinkCheck links(problem.folder, stranger);
  for (const auto* cases :
       {&problem.cases, &problem.valid_inputs, &problem.invalid_inputs, &problem.invalid_answers}) {
    for (const CaseRef& test : *cases) links.check_case(*test);
  }
  for (const OutputCheck& check : problem.output_checks) {
    links.check_case(*check.test);
    links.check_case_file(check.output);
  }
  for (const auto& language : problem.drivers) {
    for (const fs::path& part : language.second.parts) links.check_copied(part);
  }
  for (const Submission& submission : problem.submissions) {
    for (const fs::path& part : submission.program.driver.parts) links.check_copied(part);
  }
  for (const DerivedFile& copy : problem.derived) links.check_copied(copy.original);
  if (!problem.recipe) return;
  for (const RecipeLine& line : problem.recipe->lines) links.check_case_file(line.stored_input);
}

}  // namespace judge
