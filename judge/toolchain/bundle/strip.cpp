#include "toolchain/bundle/strip.hpp"

#include <optional>

#include "toolchain/directives.hpp"

namespace judge {
namespace {

class UnsetMacros {
 public:
  UnsetMacros(const std::vector<Directive>& directives, const Words& flags) : flags_(flags) {
    for (const Directive& directive : directives) {
      if (directive.name == "define") {
        defined_.emplace_back(directive.argument.begin(),
                              std::ranges::find_if_not(directive.argument, is_word_character));
      }
    }
  }

  // Nothing unless it is certain.
  std::optional<bool> value_of(const Directive& directive) const {
    std::string test = directive.argument;
    std::erase_if(test, [](char c) { return is_blank(c) || c == '(' || c == ')'; });
    bool value = directive.name == "ifndef";
    if (directive.name == "if") {
      if (test == "0") return false;
      if ((value = test.starts_with('!'))) test.erase(0, 1);
      if (test.starts_with("defined")) test.erase(0, 7);
    }
    return is_unset(test) ? std::optional(value) : std::nullopt;
  }

 private:
  bool is_unset(const std::string& macro) const {
    if (!std::ranges::all_of(macro, is_word_character) || std::ranges::count(defined_, macro) > 0) {
      return false;
    }
    if (std::ranges::count(flags_, "-U" + macro) > 0 || macro == "_MSC_VER") return true;
    const auto defines_it = [&](const std::string& flag) { return flag.starts_with("-D" + macro); };
    return contains_any(macro, {"LOCAL", "DEBUG"}) &&
           !contains_any(macro, {"NDEBUG", "GLIBCXX", "LIBCPP", "LOCALE", "THREAD"}) &&
           std::ranges::none_of(flags_, defines_it);
  }

  const Words& flags_;
  Words defined_;
};

// Of an open conditional: not ours to decide, in its false branch, in its true one, or past that.
enum class Branch { open, searching, taken, done };

// Moves on to the branch that an #else or an #elif starts, and returns what is left of that line.
std::string enter_next_branch(Branch& branch, const Directive& directive,
                              const std::string& written) {
  if (branch == Branch::searching && directive.name != "else") {
    branch = Branch::open;
    return '#' + written.substr(written.find("el") + 2);
  }
  branch = branch == Branch::searching ? Branch::taken : Branch::done;
  return {};
}

std::string without_dead_branches(const std::string& code, const Words& flags) {
  const std::vector<Directive> directives = find_directives(code);
  const UnsetMacros unset(directives, flags);
  std::vector<Branch> branches;
  const auto is_live = [&] {
    return std::ranges::all_of(
        branches, [](Branch branch) { return branch == Branch::open || branch == Branch::taken; });
  };
  std::string text;
  std::size_t copied = 0;
  for (const Directive& directive : directives) {
    if (is_live()) text.append(code, copied, directive.begin - copied);
    copied = directive.end;
    std::string written = code.substr(directive.begin, directive.end - directive.begin);
    if (directive.name.starts_with("if")) {
      const std::optional<bool> value = unset.value_of(directive);
      if (value) written.clear();
      branches.push_back(Branch::open);
      if (value) branches.back() = *value ? Branch::taken : Branch::searching;
    } else if (directive.name == "endif" && !branches.empty()) {
      if (branches.back() != Branch::open) written.clear();
      branches.pop_back();
    } else if (directive.name.starts_with("el") && !branches.empty() &&
               branches.back() != Branch::open) {
      written = enter_next_branch(branches.back(), directive, written);
    }
    if (is_live()) text += written;
  }
  return text + code.substr(copied);
}

}  // namespace

std::string stripped_source(const std::string& source, const Words& flags) {
  const std::string code = without_dead_branches(without_comments(without_bom(source)), flags);
  // Blanks inside a literal are masked as a sign, and so stay.
  const std::string masked = mask_non_code(code, '@');
  std::string text;
  for (const std::string_view line : split_lines(masked)) {
    const std::string_view kept = trim(line);
    if (!kept.empty()) text += code.substr(kept.data() - masked.data(), kept.size()) + '\n';
  }
  return text;
}

}  // namespace judge
