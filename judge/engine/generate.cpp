#include "engine/generate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/helper.hpp"
#include "engine/validators.hpp"
#include "problem/package.hpp"
#include "problem/recipe.hpp"
#include "process/input_file.hpp"
#include "toolchain/hash.hpp"

namespace judge {
namespace {

// Checks inputs and writes their answers. An interactive problem's answers are empty.
class Examiner {
 public:
  Examiner(Workshop& workshop, const Problem& problem) : validators_(workshop, problem) {
    if (problem.interactive) return;
    const std::optional<fs::path> reference = reference_of(problem);
    if (!reference) {
      throw Error(problem.name + " needs a reference solution to write its answers; put one in " +
                  shown_path(problem.root / "submissions/accepted"));
    }
    reference_.emplace(workshop.toolchain, *reference, "reference");
  }

  std::string answer(Worker& worker, const std::string& input, const CaseSettings& settings,
                     const std::string& label) const {
    if (const auto objection = validators_.objection(worker, input, settings)) {
      throw Error(label + " is invalid: " + *objection);
    }
    if (!reference_) return {};
    const Helper::Product product = reference_->answer(worker, input, settings);
    if (product.failure) throw Error(label + ": " + *product.failure);
    return product.output.text();
  }

 private:
  Validators validators_;
  std::optional<Helper> reference_;
};

// A case is current while its stamp holds. The stamp covers all that the case was made from, its
// checksums, and the files as they were left.
class Generation {
 public:
  Generation(Workshop& workshop, const Problem& problem, OnDrift on_drift)
      : workshop_(workshop),
        problem_(problem),
        on_drift_(on_drift),
        folder_(generated_folder(problem)),
        recipe_(read_recipe(problem)),
        checksums_(read_case_table(checksum_file(problem), 2)),
        saved_checksums_(checksums_),
        stamps_(read_case_table(folder_ / ".stamps", 1)),
        saved_stamps_(stamps_) {
    std::vector<fs::path> shared = input_validators_of(problem);
    if (const std::optional<fs::path> reference = reference_of(problem)) {
      shared.push_back(*reference);
    }
    for (const fs::path& program : shared) shared_fingerprint_ += fingerprint_of(program);
    for (const RecipeLine& line : recipe_) {
      if (!fingerprints_.contains(line.generator)) {
        fingerprints_[line.generator] = fingerprint_of(line.generator);
      }
    }
  }

  GenerationCounts run() {
    remove_dropped_cases();
    std::vector<RecipeLine> stale = recipe_;
    std::erase_if(stale, [&](const RecipeLine& line) {
      return stamps_.contains(line.name) && stamps_[line.name][0] == stamp_of(line);
    });
    counts_.current = recipe_.size() - stale.size();
    try {
      if (!stale.empty()) make_all(stale);
    } catch (...) {
      save_tables();
      throw;
    }
    save_tables();
    return counts_;
  }

 private:
  std::string fingerprint_of(const fs::path& program) const {
    try {
      return workshop_.toolchain.sources_of(program).fingerprint();
    } catch (const Unavailable&) {
      return {};  // It is not run, so it decides nothing.
    }
  }

  fs::path input_of(const std::string& name) const { return folder_ / (name + ".in"); }
  fs::path answer_of(const std::string& name) const { return folder_ / (name + ".ans"); }

  std::string stamp_of(const RecipeLine& line) const {
    Words parts = line.arguments;
    parts.insert(parts.end(), {fingerprints_.at(line.generator), shared_fingerprint_,
                               file_stamp(input_of(line.name)), file_stamp(answer_of(line.name))});
    if (const auto sums = checksums_.find(line.name); sums != checksums_.end()) {
      parts.insert(parts.end(), sums->second.begin(), sums->second.end());
    }
    return hash_of_parts(parts);
  }

  // Only files that have a stamp are ours to remove.
  void remove_dropped_cases() {
    CaseTable listed;
    for (const RecipeLine& line : recipe_) listed[line.name];
    const auto is_dropped = [&](const auto& row) { return !listed.contains(row.first); };
    for (const auto& row : stamps_) {
      if (!is_dropped(row)) continue;
      fs::remove(input_of(row.first));
      fs::remove(answer_of(row.first));
    }
    counts_.removed = std::erase_if(stamps_, is_dropped);
    if (on_drift_ == OnDrift::update_checksums) std::erase_if(checksums_, is_dropped);
  }

  void make_all(const std::vector<RecipeLine>& stale) {
    std::map<fs::path, std::optional<Helper>> generators;
    for (const RecipeLine& line : stale) generators[line.generator];
    std::optional<Examiner> examiner;
    std::vector<std::function<void()>> builds{[&] { examiner.emplace(workshop_, problem_); }};
    for (auto& entry : generators) {
      builds.emplace_back(
          [&] { entry.second.emplace(workshop_.toolchain, entry.first, "generator"); });
    }
    workshop_.crew.all_of(builds);
    workshop_.crew.for_each(stale.size(), [&](Worker& worker, std::size_t index) {
      const RecipeLine& line = stale[index];
      workshop_.observer.status(
          fmt::format("generating {} of {}  {}", index + 1, stale.size(), line.name));
      const Helper::Product made = generators.at(line.generator)->run(worker, line.arguments);
      if (made.failure) throw Error(label_of(line) + ": " + *made.failure);
      store(line, made.output.text(),
            examiner->answer(worker, made.output.path(), *problem_.settings, label_of(line)));
      return Next::go_on;
    });
  }

  static std::string label_of(const RecipeLine& line) {
    return fmt::format("{}: secret/generated/{}", line.place, line.name);
  }

  // A case exists once its input does, so the input goes first and comes last.
  void store(const RecipeLine& line, const std::string& input, const std::string& answer) {
    const Words sums{hash_of(input), hash_of(answer)};
    const auto known = saved_checksums_.find(line.name);
    if (known != saved_checksums_.end() && known->second != sums && on_drift_ == OnDrift::fail) {
      throw Error(
          fmt::format("{}: its {} differs from the checksum in {}; if that is meant, run: judge "
                      "gen {} --update-checksums",
                      label_of(line), known->second[0] != sums[0] ? "input" : "answer",
                      shown_path(checksum_file(problem_)), problem_.name));
    }
    fs::remove(input_of(line.name));
    replace_file(answer_of(line.name), answer);
    replace_file(input_of(line.name), input);
    const std::scoped_lock lock(mutex_);
    checksums_[line.name] = sums;
    stamps_[line.name] = {stamp_of(line)};
    ++counts_.made;
  }

  void save_tables() const {
    if (checksums_ != saved_checksums_) {
      replace_file(
          checksum_file(problem_),
          format_case_table(
              checksums_,
              "Written by `judge gen`: each case, then XXH128 of its input and its answer."));
    }
    if (stamps_ != saved_stamps_) {
      replace_file(folder_ / ".stamps",
                   format_case_table(stamps_, "What `judge gen` has made here."));
    }
  }

  Workshop& workshop_;
  const Problem& problem_;
  OnDrift on_drift_;
  fs::path folder_;
  std::vector<RecipeLine> recipe_;
  CaseTable checksums_;
  const CaseTable saved_checksums_;
  CaseTable stamps_;
  const CaseTable saved_stamps_;
  std::map<fs::path, std::string> fingerprints_;
  std::string shared_fingerprint_;
  std::mutex mutex_;
  GenerationCounts counts_;
};

}  // namespace

GenerationCounts generate_cases(Workshop& workshop, const Problem& problem, OnDrift on_drift) {
  if (!problem.is_package() || !fs::exists(recipe_file(problem))) return {};
  const Descriptor lock = lock_folder(recipe_file(problem).parent_path());
  return Generation(workshop, problem, on_drift).run();
}

std::size_t answer_saved_cases(Workshop& workshop, const Problem& problem) {
  std::vector<TestCase> open = problem.cases;
  std::erase_if(open, [](const TestCase& test) { return !test.answer.empty(); });
  if (open.empty() || !problem.is_package()) return 0;
  const Examiner examiner(workshop, problem);
  workshop.crew.for_each(open.size(), [&](Worker& worker, std::size_t index) {
    const TestCase& test = open[index];
    const InputFile input(test.input, InputFile::Form::tidied);
    create_file(fs::path(test.input).replace_extension(".ans"),
                examiner.answer(worker, input.path(), *test.settings, test.name));
    return Next::go_on;
  });
  return open.size();
}

}  // namespace judge
