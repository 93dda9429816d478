#include "shape/statement/phrases.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <map>
#include <memory>

#include "base/error.hpp"

namespace judge {

std::string_view embedded_phrases();

namespace {

PCRE2_SPTR units_of(const std::string& text) {
  return reinterpret_cast<PCRE2_SPTR>(text.data());
}

class Rewrite {
 public:
  Rewrite(const std::string& pattern, std::string_view replacement, bool repeats)
      : replacement_(replacement), repeats_(repeats) {
    int code = 0;
    std::size_t offset = 0;
    pattern_.reset(pcre2_compile(units_of(pattern), pattern.size(), PCRE2_UTF | PCRE2_MULTILINE,
                                 &code, &offset, nullptr),
                   pcre2_code_free);
    if (!pattern_) throw Error("phrases.txt: error {} at byte {} of {}", code, offset, pattern);
  }

  // `spare` is room for the result. It is kept between calls, since most rules change nothing.
  void apply(std::string& text, std::string& spare) const {
    constexpr int most_rounds = 12;
    for (int round = 0; round < (repeats_ ? most_rounds : 1);) {
      std::size_t size = spare.size();
      const int count =
          pcre2_substitute(pattern_.get(), units_of(text), text.size(), 0,
                           PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_EXTENDED |
                               PCRE2_SUBSTITUTE_UNSET_EMPTY | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH,
                           nullptr, nullptr, units_of(replacement_), replacement_.size(),
                           reinterpret_cast<PCRE2_UCHAR*>(spare.data()), &size);
      if (count == PCRE2_ERROR_NOMEMORY && size > spare.size()) {
        spare.resize(2 * size);
        continue;
      }
      if (count < 0) throw Error("cannot read the text at `{}`", shortened(text, 60));
      if (count == 0) return;
      text.assign(spare, 0, size);
      ++round;
    }
  }

 private:
  std::shared_ptr<pcre2_code> pattern_;
  std::string replacement_;
  bool repeats_;
};

using Sections = std::map<std::string, std::vector<Rewrite>, std::less<>>;

// The top of phrases.txt describes its form.
Sections read_phrases() {
  Sections sections;
  std::vector<std::pair<std::string, std::string>> macros;
  Words heading;
  for (std::string line :
       split_at(replace_all(std::string(embedded_phrases()), "\n    ", ""), "\n")) {
    if (line.empty() || line[0] == '#') continue;
    for (const auto& [name, pattern] : macros) line = replace_all(line, name, pattern);
    if (const std::size_t arrow = line.find("  =>"); arrow != std::string::npos) {
      const std::string pattern = "(?:" + line.substr(0, arrow) + ')';
      const bool repeats = line[arrow + 4] == '*';
      sections[heading.at(1)].emplace_back(
          heading.back() == "words" ? R"((?i)(?!(?<=[\w⟦¦])\w))" + pattern + R"((?!(?<=\w)\w))"
                                    : pattern,
          trim(line.substr(arrow + (repeats ? 5 : 4))), repeats);
    } else if (line.starts_with("== ")) {
      heading = split_at(line, " ");
    } else {
      const std::size_t equals = line.find(" = ");
      macros.emplace_back('{' + line.substr(0, equals) + '}',
                          "(?:" + line.substr(equals + 3) + ')');
    }
  }
  return sections;
}

}  // namespace

std::string rewritten(std::string_view section, std::string text) {
  static const Sections sections = read_phrases();
  std::string spare(text.size() + 256, ' ');
  for (const Rewrite& rewrite : sections.find(section)->second) rewrite.apply(text, spare);
  return text;
}

std::vector<Mark> marks_in(std::string_view text) {
  std::vector<Mark> marks;
  for (const std::string& part : split_at(text, "⟦")) {
    const std::size_t end = part.find("⟧");
    if (end == std::string::npos) continue;
    const Words words = split_at(part.substr(0, end), "¦");
    marks.push_back({words[0], {words.begin() + 1, words.end()}});
  }
  return marks;
}

}  // namespace judge
