#include "formats/plain/plain_cases.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "formats/plain/case_file.hpp"

namespace judge {
namespace {

struct PairedFile : CaseFile {
  const PairedFile* answer = nullptr;
  bool is_taken = false;                     // As an answer.
  const PairedFile* outranked_by = nullptr;  // Another answer to the same input.

  bool is_free() const { return answer == nullptr && !is_taken && extension != Extension::opaque; }
  bool is_case() const {
    return answer != nullptr ||
           (!is_taken && role == FileRole::input && extension == Extension::of_cases);
  }
};

// Pairs files in rounds, from the surest likeness of names to the loosest. So fan-in.in and
// fan-out.in each keep their own answer, and so do in/A.txt and in/a.txt.
class Pairing {
 public:
  Pairing(const fs::path& folder, const Words& paths) {
    const std::unordered_set<std::string_view> known(paths.begin(), paths.end());
    files_.reserve(paths.size());
    for (const std::string& path : paths) {
      // a.out is the compiler's, unless it is the answer to a.in.
      if (path.ends_with("a.out") && is_known_not_a_case(folder / path)) continue;
      files_.push_back({classify_file(
          path, path.ends_with(".a") && known.contains(path.substr(0, path.size() - 2)))});
    }
    for (PairedFile& file : files_) {
      if (file.extension == CaseFile::Extension::unknown && is_binary(folder / file.path)) {
        file.extension = CaseFile::Extension::opaque;
      }
      // In a folder called in/, a file needs no telling name of its own.
      if (file.role == FileRole::none &&
          is_one_of(lowercase(folder.filename().native()), {"in", "input", "inputs"}) &&
          !is_known_not_a_case(folder / file.path)) {
        file.role = FileRole::input;
      }
    }
    // Polygon calls its files X and X.a. If there is an X.in too, they are two different cases.
    const auto stem = [&](const CaseFile& file) {
      const bool is_polygons = file.path == file.stem || file.path == file.stem + ".a";
      return is_polygons && known.contains(file.stem) && known.contains(file.stem + ".in")
                 ? file.stem + '/'
                 : file.stem;
    };
    const auto sure_role = [](const CaseFile& file) {
      return file.extension == CaseFile::Extension::of_cases ? std::optional(file.role)
                                                             : std::nullopt;
    };
    pair(stem, sure_role, FileRole::input);
    pair(&CaseFile::part_pattern, &CaseFile::part_role, FileRole::input);
    pair(&CaseFile::pattern, &CaseFile::role, FileRole::input);
    pair([](const CaseFile& file) { return lowercase(file.pattern); }, &CaseFile::role,
         FileRole::input);
    pair(stem, sure_role, FileRole::none);
    pair_twins(folder);
  }

  const std::vector<PairedFile>& files() const { return files_; }

 private:
  void pair(const std::function<std::string(const CaseFile&)>& key_of,
            const std::function<std::optional<FileRole>(const CaseFile&)>& role_of,
            FileRole input_role) {
    std::unordered_map<std::string, std::vector<PairedFile*>> answers;
    for (PairedFile& file : files_) {
      if (file.is_free() && file.outranked_by == nullptr && role_of(file) == FileRole::answer) {
        answers[key_of(file)].push_back(&file);
      }
    }
    for (PairedFile& file : files_) {
      if (answers.empty() || !file.is_free() || role_of(file) != input_role) continue;
      const auto candidates = answers.extract(key_of(file));
      if (!candidates) continue;
      PairedFile* best = std::ranges::min(candidates.mapped(), {}, &PairedFile::rank);
      for (PairedFile* other : candidates.mapped()) other->outranked_by = best;
      best->is_taken = true;
      file.answer = best;
    }
  }

  // Twins are two names that differ in just one word, and have no third like them. They are a case
  // if those words tell which is the answer, as in I.1 and O.1, or data1.txt and result1.txt.
  void pair_twins(const fs::path& folder) {
    std::map<std::string, std::vector<std::pair<std::string, PairedFile*>>> alike;
    for (PairedFile& file : files_) {
      if (!file.is_free() || file.outranked_by != nullptr) continue;
      const std::string& path = file.path;
      for (auto at = path.begin(); (at = std::find_if(at, path.end(), is_letter)) != path.end();) {
        const auto end = std::find_if_not(at, path.end(), is_letter);
        alike[std::string(path.begin(), at) + '*' + std::string(end, path.end())].emplace_back(
            lowercase({at, end}), &file);
        at = end;
      }
    }
    for (auto& [pattern, twins] : alike) {
      if (twins.size() != 2) continue;
      if (role_of_abbreviation(twins[0].first) == FileRole::answer) std::swap(twins[0], twins[1]);
      const auto& [input_word, input] = twins[0];
      const auto& [answer_word, answer] = twins[1];
      const FileRole role = role_of_abbreviation(input_word);
      const bool is_input_by_default = role == FileRole::none && answer_word.size() > 2 &&
                                       input->extension == CaseFile::Extension::of_cases &&
                                       std::ranges::any_of(pattern, is_digit);
      if ((role == FileRole::input || is_input_by_default) && input->role != FileRole::answer &&
          role_of_abbreviation(answer_word) == FileRole::answer &&
          (answer->role != FileRole::input || answer->is_only_numbered) && input->is_free() &&
          answer->is_free() && !is_program(folder / answer->path)) {
        input->answer = answer;
        answer->is_taken = true;
      }
    }
  }

  std::vector<PairedFile> files_;
};

bool hold_the_same(const fs::path& a, const fs::path& b) {
  return fs::file_size(a) == fs::file_size(b) &&
         read_start(a, max_text_bytes) == read_start(b, max_text_bytes);
}

Words name_leftovers(Problem& problem, const std::vector<PairedFile>& files) {
  Words strays;
  Words rivals;
  Words unknown;
  Words programs;
  for (const PairedFile& file : files) {
    if (file.is_case() || file.is_taken) continue;
    const fs::path path = problem.folder / file.path;
    if (file.outranked_by != nullptr) {
      if (!hold_the_same(path, problem.folder / file.outranked_by->path)) {
        rivals.push_back(file.outranked_by->path + " and not " + file.path);
      }
    } else if (is_program(path)) {
      programs.push_back(file.path);
    } else if (!is_for_people(path) && path != problem.save.options &&
               path != problem.save.best_scores) {
      const bool is_answer =
          file.role == FileRole::answer && file.extension == CaseFile::Extension::of_cases;
      (is_answer ? strays : unknown).push_back(file.path);
    }
  }
  problem.note_unused("an answer without an input is not judged", strays);
  problem.note_unused(
      "not judged and not applied, because the name shows neither an input nor its answer",
      unknown);
  problem.note_unused("of two answers that differ, the judge takes", rivals, Unused::Kind::remark);
  return programs;
}

}  // namespace

Words inputs_among(const fs::path& folder, const Words& files) {
  const Pairing pairing(folder, files);
  return mapped(filtered(pairing.files(), &PairedFile::is_case), &PairedFile::path);
}

Words pair_plain_files(Problem& problem, const Words& files) {
  const Pairing pairing(problem.folder, files);
  const std::string root = problem.folder / "";
  std::unordered_set<std::string_view> names;
  for (const PairedFile& file : pairing.files()) {
    if (!file.is_case()) continue;
    const std::string& name = names.insert(file.name()).second ? file.name() : file.path;
    problem.cases.push_back(
        make_case({name, root + file.path, file.answer == nullptr ? "" : root + file.answer->path,
                   "", problem.settings}));
  }
  std::ranges::sort(problem.cases, natural_less, &TestCase::name);
  problem.root.cases = problem.cases;
  const auto has_out = [](const CaseRef& test) { return test->answer.ends_with(".out"); };
  problem.save.cases =
      problem.save.samples = {problem.folder, problem.folder, "",
                              std::ranges::any_of(problem.cases, has_out) ? ".out" : ".ans"};
  return name_leftovers(problem, pairing.files());
}

}  // namespace judge
