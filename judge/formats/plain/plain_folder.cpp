#include "formats/plain/plain_folder.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/text.hpp"

namespace judge {
namespace {

enum class Role { none, input, answer };

constexpr std::array input_words{"in", "inp", "input", "inputs"};
// Best first, because people keep their own output as X.out beside the answer X.ans.
constexpr std::array answer_words{"ans", "answer", "answers", "a",      "ok",     "expected",
                                  "exp", "sol",    "out",     "output", "outputs"};

std::size_t rank_among(const auto& words, std::string_view word) {
  return std::ranges::find(words, word) - words.begin();
}

Role role_of_extension(std::string_view word) {
  if (rank_among(input_words, word) < input_words.size()) return Role::input;
  return rank_among(answer_words, word) < answer_words.size() ? Role::answer : Role::none;
}

// Inside a name, "a", "ok", "sol" and "exp" seldom mean an answer.
Role role_of_word(std::string_view word) {
  return word == "a" || word == "ok" || word == "sol" || word == "exp" ? Role::none
                                                                       : role_of_extension(word);
}

struct CaseFile {
  std::string path;
  std::string stem;     // The path without its extension.
  std::string pattern;  // The stem with a star for each word like "input" or "out".
  Role role = Role::none;
  std::size_t rank = 0;
  bool paired = false;
};

// The last such word decides, so a file's own name counts for more than its folder's.
void read_role_words(CaseFile& file) {
  const std::string lower = lowercase(file.stem);
  for (auto at = lower.begin(); at != lower.end();) {
    const auto end = is_letter(*at) ? std::find_if_not(at, lower.end(), is_letter) : at + 1;
    const std::string_view word(at, end);
    const Role role = role_of_word(word);
    file.pattern += role == Role::none ? word : "*";
    if (role != Role::none) {
      file.role = role;
      file.rank = rank_among(answer_words, word);
    }
    at = end;
  }
}

bool is_numeral(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

CaseFile classify(const std::string& path) {
  const std::size_t name_start = path.rfind('/') + 1;
  const std::size_t dot = path.rfind('.');
  const bool has_dot = dot != std::string::npos && dot > name_start;
  // In X.in.3 the number is part of the name.
  const bool has_extension = has_dot && !is_numeral(path.substr(dot + 1));
  const std::string extension = has_extension ? lowercase(path.substr(dot + 1)) : "";
  CaseFile file{.path = path, .stem = has_extension ? path.substr(0, dot) : path};
  read_role_words(file);
  if (const Role role = role_of_extension(extension); role != Role::none) {
    file.role = role;
    file.rank = rank_among(answer_words, extension);
  } else if (has_extension && extension != "txt" && extension != "dat") {
    file.role = Role::none;
    file.stem.clear();
  } else if (file.role == Role::none && is_numeral(path.substr(name_start))) {
    file.role = Role::input;
  }
  return file;
}

bool is_binary_program(const fs::path& file) {
  const std::string start = read_start(file, 8);
  return start.starts_with("\177ELF") || start == "!<arch>\n";
}

using AnswerIndex = std::unordered_map<std::string_view, std::vector<CaseFile*>>;

// Takes the best answer under the key. The others under it are not reported as left over.
std::string take_answer(const AnswerIndex& answers, std::string_view key) {
  const auto found = answers.find(key);
  if (found == answers.end()) return {};
  const CaseFile* best = nullptr;
  for (CaseFile* answer : found->second) {
    if (!answer->paired && (best == nullptr || answer->rank < best->rank)) best = answer;
    answer->paired = true;
  }
  return best == nullptr ? "" : best->path;
}

}  // namespace

void pair_plain_files(Problem& problem, const Words& files) {
  std::vector<CaseFile> all;
  all.reserve(files.size());
  for (const std::string& path : files) {
    // a.out is the compiler's, unless it is the answer to a.in.
    if (!path.ends_with("a.out") || !is_binary_program(problem.folder / path)) {
      all.push_back(classify(path));
    }
  }
  AnswerIndex by_stem;
  AnswerIndex by_pattern;
  for (CaseFile& file : all) {
    if (file.role != Role::answer) continue;
    by_stem[file.stem].push_back(&file);
    by_pattern[file.pattern].push_back(&file);
  }

  // Equal stems pair first, so that fan-in.in and fan-out.in each keep their own answer.
  std::vector<std::pair<const CaseFile*, std::string>> pairs;
  for (const CaseFile& file : all) {
    if (file.role == Role::answer) continue;
    std::string answer = take_answer(by_stem, file.stem);
    if (file.role == Role::input || !answer.empty()) pairs.emplace_back(&file, std::move(answer));
  }
  const std::string root = problem.folder / "";
  for (auto& [input, answer] : pairs) {
    if (answer.empty()) answer = take_answer(by_pattern, input->pattern);
    problem.cases.push_back(std::make_shared<TestCase>(TestCase{input->stem, root + input->path,
                                                                answer.empty() ? "" : root + answer,
                                                                "", problem.settings}));
  }
  std::ranges::sort(problem.cases, natural_less, &TestCase::name);
  problem.root.cases = problem.cases;
  const auto has_out = [](const CaseRef& test) { return test->answer.ends_with(".out"); };
  problem.save.cases = problem.save.samples = {
      problem.folder, "", std::ranges::any_of(problem.cases, has_out) ? ".out" : ".ans"};

  Words strays;
  for (const CaseFile& file : all) {
    if (file.role == Role::answer && !file.paired && !is_binary_program(root + file.path)) {
      strays.push_back(file.path);
    }
  }
  problem.note_unused("an answer without an input is not judged", strays);
}

}  // namespace judge
