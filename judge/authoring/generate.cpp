#include "authoring/making_cases.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "base/hash.hpp"
#include "formats/recipe.hpp"
#include "judging/solution.hpp"

namespace judge {
namespace {

// A case is current while its stamp holds. The stamp covers all that the case was made from, its
// checksums, and the files as they were left.
class Generation {
 public:
  Generation(Context& context, const Problem& problem, OnDrift on_drift)
      : context_(context),
        problem_(problem),
        on_drift_(on_drift),
        recipe_(*problem.recipe),
        cases_(folder_of_generated(problem, recipe_.stamps)),
        checksums_(read_case_table(recipe_.checksums, 2)),
        saved_checksums_(checksums_),
        stamps_(read_stamps(recipe_.stamps, 1)),
        saved_stamps_(stamps_),
        shared_fingerprint_(recipe_.lines.empty() ? "" : answering_fingerprint(context, problem)) {
    for (const RecipeLine& line : recipe_.lines) {
      if (!fingerprints_.contains(line.generator.source)) {
        fingerprints_[line.generator.source] =
            line.stored_input.empty()
                ? context.toolchain.fingerprint(line.generator, {recipe_.file, recipe_.checksums})
                : "";
      }
    }
  }

  GenerationCounts run() {
    remove_dropped_cases();
    std::vector<RecipeLine> stale = recipe_.lines;
    std::erase_if(stale, [&](const RecipeLine& line) {
      return stamps_.contains(line.name) && stamps_[line.name][0] == stamp_of(line);
    });
    counts_.current = recipe_.lines.size() - stale.size();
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
  std::string stamp_of(const RecipeLine& line) const {
    Words parts = line.arguments;
    append(parts, {fingerprints_.at(line.generator.source), content_stamp(line.stored_input),
                   line.written_file, join(line.sha256, " "), shared_fingerprint_,
                   line.test->settings->fingerprint(), file_stamp(line.test->input),
                   file_stamp(line.test->answer)});
    // An argument may name a file to read.
    for (const std::string& word : line.arguments) {
      std::error_code no_file;
      const fs::path file = recipe_.file.parent_path() / word;
      if (fs::is_regular_file(file, no_file)) parts.push_back(content_stamp(file));
    }
    if (const auto sums = checksums_.find(line.name); sums != checksums_.end()) {
      append(parts, sums->second);
    }
    return hash_of_parts(parts);
  }

  // Only a file with a stamp was made by the judge, and so may be removed.
  void remove_dropped_cases() {
    CaseTable listed;
    for (const RecipeLine& line : recipe_.lines) listed[line.name];
    const auto is_dropped = [&](const auto& row) { return !listed.contains(row.first); };
    for (const auto& row : stamps_) {
      if (!is_dropped(row)) continue;
      if (cases_.remove(row.first + ".in")) ++counts_.removed;
      cases_.remove(row.first + ".ans");
    }
    std::erase_if(stamps_, is_dropped);
    if (on_drift_ == OnDrift::update_checksums) std::erase_if(checksums_, is_dropped);
  }

  void make_all(const std::vector<RecipeLine>& stale) {
    std::map<fs::path, std::optional<Helper>> generators;
    std::optional<AnswerWriter> answers;
    std::vector<std::function<void()>> builds{[&] { answers.emplace(context_, problem_); }};
    for (const RecipeLine& line : stale) {
      if (!line.stored_input.empty() || !generators.try_emplace(line.generator.source).second) {
        continue;
      }
      builds.emplace_back([&] {
        generators.at(line.generator.source)
            .emplace(context_.toolchain, line.generator, "generator");
      });
    }
    context_.workers.all_of(builds);
    // The names are claimed first, so that even after SIGKILL every file here is known as ours.
    for (const RecipeLine& line : stale) stamps_[line.name] = {"unfinished"};
    save_stamps();
    context_.workers.for_each(stale.size(), [&](Worker& worker, std::size_t index) {
      const RecipeLine& line = stale[index];
      context_.observer.status(
          fmt::format("generating {} of {}  {}", index + 1, stale.size(), line.name));
      const Helper::Product made =
          line.stored_input.empty()
              ? generators.at(line.generator.source)->run(worker, line.arguments, line.written_file)
              : Helper::Product{
                    Capture::of(text_as_given(line.stored_input, *line.test->settings))};
      if (made.failure) throw Error(label_of(line) + ": " + *made.failure);
      store(line, made.output.text(),
            answers->answer(worker, made.output.path(), *line.test, label_of(line)));
    });
  }

  static std::string label_of(const RecipeLine& line) {
    return line.place + ": " + line.test->name;
  }

  // A case exists once its input does, so the old input is removed first and the new one written
  // last.
  void store(const RecipeLine& line, const std::string& input, const std::string& answer) {
    for (std::size_t i = 0; i < line.sha256.size(); ++i) {
      if (sha256_of(i == 0 ? input : answer) == line.sha256[i]) continue;
      throw Error("{}: its {} differs from the package's SHA-256 hash", label_of(line),
                  i == 0 ? "input" : "answer");
    }
    const Words sums{hash_of(input), hash_of(answer)};
    const auto known = saved_checksums_.find(line.name);
    if (known != saved_checksums_.end() && known->second != sums && on_drift_ == OnDrift::fail) {
      throw Error(
          "{}: its {} differs from the checksum in {}; if that is meant, run: judge "
          "gen {} --update-checksums",
          label_of(line), known->second[0] != sums[0] ? "input" : "answer",
          shown_path(recipe_.checksums), problem_.name);
    }
    cases_.remove(line.test->input);
    cases_.replace(line.test->answer, answer);
    cases_.replace(line.test->input, input);
    const std::scoped_lock lock(mutex_);
    if (!recipe_.checksums.empty()) checksums_[line.name] = sums;
    stamps_[line.name] = {stamp_of(line)};
    ++counts_.made;
  }

  void save_tables() {
    if (checksums_ != saved_checksums_) {
      WritableFolder(problem_.folder)
          .replace(
              recipe_.checksums,
              format_case_table(
                  checksums_,
                  "Written by `judge gen`: each case, then XXH128 of its input and its answer."));
    }
    save_stamps();
  }

  void save_stamps() {
    if (stamps_ == saved_stamps_) return;
    cases_.replace(recipe_.stamps, format_case_table(stamps_, "What `judge gen` has made here."));
    saved_stamps_ = stamps_;
  }

  Context& context_;
  const Problem& problem_;
  OnDrift on_drift_;
  const Recipe& recipe_;
  WritableFolder cases_;
  CaseTable checksums_;
  const CaseTable saved_checksums_;
  CaseTable stamps_;
  CaseTable saved_stamps_;
  std::string shared_fingerprint_;
  std::map<fs::path, std::string> fingerprints_;
  std::mutex mutex_;
  GenerationCounts counts_;
};

}  // namespace

GenerationCounts generate_cases(Context& context, const Problem& problem, OnDrift on_drift) {
  if (!problem.recipe) return {};
  if (!problem.recipe->error.empty()) throw Error(problem.recipe->error);
  const Descriptor lock = lock_folder(problem.recipe->file.parent_path());
  return Generation(context, problem, on_drift).run();
}

}  // namespace judge
