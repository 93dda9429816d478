// A header is copied at every include that could take effect, and is left out only where it has
// certainly been read before: in this branch of the conditionals, or in one around it.
// `#pragma once` means nothing inside one file, so it becomes a guard of our own.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "languages/c/c.hpp"

namespace judge {
namespace {

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.argument == "once";
}

std::string macro_of(const Directive& directive) {
  return {directive.argument.begin(),
          std::ranges::find_if_not(directive.argument, is_word_character)};
}

// A header that a condition asks about with __has_include.
struct IncludeProbe {
  std::string expression;
  std::string written;
};

std::vector<IncludeProbe> find_include_probes(std::string_view condition) {
  constexpr std::string_view keyword = "__has_include";
  std::vector<IncludeProbe> probes;
  for (std::size_t at = 0; (at = condition.find(keyword, at)) != std::string_view::npos; ++at) {
    const std::string_view rest = trim(condition.substr(at + keyword.size()));
    if (!rest.starts_with('(') || !contains(rest, ")")) continue;
    probes.push_back({std::string(condition.substr(at, condition.find(')', at) + 1 - at)),
                      std::string(trim(rest.substr(1, rest.find(')') - 1)))});
  }
  return probes;
}

// An include that stays is usually a system header. If not, the compiler knows only the bundle's
// lines, and the user wants their own.
Bundle::Excuse excuse_for(const std::string& header, const std::string& place) {
  if (!header.starts_with('"') && !header.starts_with('<')) {
    return {{"#include " + header},
            fmt::format("{}: a header named by the macro {} cannot be bundled\n", place, header)};
  }
  const std::string name = header.substr(1, header.size() - 2);
  return {{' ' + name + ": No such file", "'" + name + "' file not found"},
          fmt::format("{}: cannot find the header {}; name its folder with -I\n", place, header)};
}

struct SourceText {
  fs::path path;
  std::string text;
  std::vector<Directive> directives = find_directives(text);

  // The macro of an include guard that covers all its code, or nothing.
  std::string guard() const {
    if (directives.size() < 3 || directives[1].name != "define") return {};
    const std::string macro = macro_of(directives[1]);
    std::string test = directives[0].name + directives[0].argument;
    std::erase_if(test, [](char c) { return is_blank(c) || c == '(' || c == ')'; });
    if (test != "ifndef" + macro && test != "if!defined" + macro) return {};
    int depth = 0;
    for (const Directive& directive : directives) {
      depth += directive.nesting();
      const bool has_other_branch = depth == 1 && directive.name.starts_with("el");
      if (has_other_branch || (depth == 0) != (&directive == &directives.back())) return {};
    }
    const std::string code = mask_non_code(text);
    return trim(code.substr(0, directives[0].begin) + code.substr(directives.back().end)).empty()
               ? macro
               : "";
  }
};

class Bundler {
 public:
  explicit Bundler(const IncludePaths& paths) : paths_(paths) {}

  Bundle bundle(const fs::path& source) {
    const std::string bytes = read_file(source);
    refuse_utf16(bytes, source);
    bundle_.text = bytes.substr(0, bytes.size() - without_bom(bytes).size());
    copy({source, std::string(without_bom(bytes))}, "");
    return std::move(bundle_);
  }

 private:
  // `once_guard` is what its `#pragma once` is to define; the main file's stays as it is.
  void copy(const SourceText& file, const std::string& once_guard,
            bool guard_is_transparent = false) {
    std::size_t copied = 0;
    for (const Directive& directive : file.directives) {
      const bool is_guard =
          &directive == &file.directives.front() || &directive == &file.directives.back();
      if (!(is_guard && guard_is_transparent)) track(directive);
      bundle_.text.append(file.text, copied, directive.begin - copied);
      copied = directive.end;
      if (!once_guard.empty() && is_pragma_once(directive)) {
        bundle_.text += "#define " + once_guard;
        defined_.back().push_back(once_guard);
      } else if (directive.name != "include" || !include(directive, file.path)) {
        bundle_.text +=
            with_probes_answered(file.text.substr(directive.begin, directive.end - directive.begin),
                                 directive, file.path);
      }
    }
    bundle_.text.append(file.text, copied);
  }

  void track(const Directive& directive) {
    const bool is_else = directive.name.starts_with("el");
    if ((is_else || directive.nesting() < 0) && defined_.size() > 1) defined_.pop_back();
    if (is_else || directive.nesting() > 0) defined_.emplace_back();
    if (directive.name == "define") {
      defined_.back().push_back(macro_of(directive));
      ever_defined_.push_back(macro_of(directive));
    }
    if (directive.name != "undef") return;
    for (Words& branch : defined_) std::erase(branch, macro_of(directive));
  }

  bool is_defined(const std::string& macro) const {
    return std::ranges::any_of(defined_,
                               [&](const Words& branch) { return contains(branch, macro); });
  }

  // False if the include is not of a local header.
  bool include(const Directive& directive, const fs::path& includer) {
    const std::string place = fmt::format("{}:{}", shown_path(includer), directive.line);
    const std::optional<fs::path> path = find_header(directive.argument, includer, paths_);
    if (!path) {
      bundle_.excuses.push_back(excuse_for(directive.argument, place));
      return false;
    }
    const SourceText header{*path, read_text(*path)};
    const std::string guard = header.guard();
    const bool has_pragma = std::ranges::any_of(header.directives, is_pragma_once);
    const std::string once_guard = has_pragma ? once_guard_of(*path) : "";
    if (is_defined(guard) || is_defined(once_guard)) return true;
    if (++depth_ > 100 || bundle_.text.size() > max_text_bytes) {
      throw Error("{}: the includes never end; does a header that includes itself lack a guard?",
                  place);
    }
    // If only this header ever defines its guard, then after this include it has been read, here
    // or earlier, and so has all that it includes.
    const bool owns_guard =
        !guard.empty() && (guard_owners_[guard] == *path || !contains(ever_defined_, guard));
    if (owns_guard) guard_owners_[guard] = *path;
    if (has_pragma) bundle_.text += "#ifndef " + once_guard + '\n';
    copy(header, once_guard, owns_guard);
    if (!header.text.ends_with('\n') || trim(header.text).ends_with('\\')) bundle_.text += '\n';
    if (has_pragma) bundle_.text += "#endif\n";
    --depth_;
    return true;
  }

  std::string once_guard_of(const fs::path& header) {
    const auto [entry, is_new] =
        once_guards_.try_emplace(fs::canonical(header), once_guards_.size() + 1);
    return fmt::format("BUNDLED_{}_{}", hash_of(read_file(header)).substr(0, 6), entry->second);
  }

  // Replaces __has_include of a local header with 1, since the bundle will have no file to find.
  std::string with_probes_answered(std::string text, const Directive& directive,
                                   const fs::path& includer) const {
    for (const IncludeProbe& probe : find_include_probes(directive.argument)) {
      if (find_header(probe.written, includer, paths_)) {
        text = replace_all(text, probe.expression, "1");
      }
    }
    return text;
  }

  const IncludePaths& paths_;
  Bundle bundle_;
  std::vector<Words> defined_{1};  // The macros that are certain, for each open branch.
  Words ever_defined_;
  std::map<std::string, fs::path> guard_owners_;
  std::map<fs::path, std::size_t> once_guards_;
  int depth_ = 0;
};

}  // namespace

std::optional<fs::path> find_header(std::string_view written, const fs::path& includer,
                                    const IncludePaths& paths) {
  const bool quoted = written.starts_with('"');
  if (!quoted && !written.starts_with('<')) return std::nullopt;
  const std::string_view name = written.substr(1, written.find(quoted ? '"' : '>', 1) - 1);
  Paths folders;
  if (quoted) {
    folders = paths.for_quotes;
    folders.insert(folders.begin(), includer.parent_path());
  }
  append(folders, paths.for_both);
  for (const fs::path& folder : folders) {
    std::error_code not_there;
    const fs::path header = folder / name;
    if (fs::is_regular_file(header, not_there)) {
      return fs::canonical(header.parent_path()) / header.filename();
    }
  }
  return std::nullopt;
}

Paths headers_of(const fs::path& source, const IncludePaths& paths) {
  IncludePaths all = paths;
  for (const fs::path& folder : paths.for_system) {
    if (!lies_in(folder, "/usr")) all.for_both.push_back(folder);
  }
  Paths files{full_path(source)};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const fs::path file = files[i];
    const auto reach = [&](std::string_view written) {
      const std::optional<fs::path> header = find_header(written, file, all);
      if (header && !contains(files, *header)) files.push_back(*header);
    };
    for (const Directive& directive : find_directives(read_text(file))) {
      if (directive.name == "include") reach(directive.argument);
      for (const IncludeProbe& probe : find_include_probes(directive.argument)) {
        reach(probe.written);
      }
    }
  }
  files.erase(files.begin());
  return files;
}

Bundle bundle_headers(const fs::path& source, const IncludePaths& paths) {
  return Bundler(paths).bundle(full_path(source));
}

}  // namespace judge
