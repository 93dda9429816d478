#include "toolchain/visible_files.hpp"

#include "base/environment.hpp"
#include "execution/sandbox.hpp"
#include "languages/flags.hpp"
#include "languages/languages.hpp"

namespace judge {
namespace {

bool lies_in_any(const fs::path& file, const Paths& folders) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return really_lies_in(file, folder); });
}

bool is_systems(const fs::path& file) {
  return is_system_path(fs::weakly_canonical(file));
}

Paths include_folders_in(const Words& flags) {
  const IncludePaths paths(with_response_files(flags));
  Paths folders = paths.for_both;
  append(folders, paths.for_quotes);
  append(folders, paths.for_system);
  return folders;
}

class FileChooser {
 public:
  FileChooser(const Sources& sources, const ProgramAccess& access, const Languages& languages,
              const Tools& tools)
      : sources_(sources), access_(access), languages_(languages), tools_(tools) {
    if (sources.language != nullptr && !sources.language->compile.empty()) {
      words_.assign(sources.language->compile.begin() + 1, sources.language->compile.end());
    }
    const Paths from_settings = include_folders_in(words_);
    append(words_, sources.flags);
    for (const Stranger& stranger : access.strangers) {
      if (stranger.part == Stranger::Part::sources) author_ = &stranger;
      append(foreign_words_, stranger.flags);
    }
    const Paths foreign = include_folders_in(foreign_words_);
    for (const fs::path& folder : include_folders_in(words_)) {
      const bool is_foreign = contains(foreign, folder) && !contains(from_settings, folder);
      (is_foreign ? foreign_folders_ : own_folders_).push_back(folder);
    }
    if (sources.language == nullptr || access.reach == Reach::itself) return;
    for (const fs::path& folder : sources.library_folders()) {
      if (!contains(foreign, folder)) own_folders_.push_back(folder);
    }
  }

  VisibleFiles choose() {
    add_program();
    Paths named_folders = own_folders_;
    append(named_folders, foreign_folders_);
    for (const fs::path& folder : named_folders) {
      if (fs::is_directory(folder) && !is_systems(folder)) {
        chosen_.include_folders.push_back(folder);
      }
    }
    add_files_of_flags();
    if (sources_.language != nullptr &&
        (access_.reach != Reach::itself || !named_folders.empty())) {
      add_imports();
    }
    return std::move(chosen_);
  }

 private:
  // By what it really is, whatever a link calls it.
  bool is_source(const fs::path& file) const {
    return sources_.language != nullptr && sources_.language->is_source(fs::weakly_canonical(file));
  }

  bool is_code(const fs::path& file) const {
    const std::string start = read_start(file, 4);
    return is_source(file) || languages_.of_file(fs::weakly_canonical(file)) != nullptr ||
           start == "\177ELF" || start.starts_with("#!");
  }

  bool is_held(const fs::path& file) const {
    return std::ranges::any_of(access_.strangers,
                               [&](const Stranger& stranger) { return stranger.holds(file); });
  }

  // Where code may come from that the program has or imports, without any flag.
  bool is_nearby(const fs::path& file) const {
    if (access_.reach == Reach::itself) return false;
    if (author_ != nullptr) {
      return is_held(file) || std::ranges::any_of(access_.strangers, [&](const Stranger& stranger) {
               return stranger.part == Stranger::Part::sources && lies_near(file, stranger.place);
             });
    }
    return really_lies_in(file, sources_.root.parent_path()) ||
           really_lies_in(file, sources_.home) ||
           std::ranges::any_of(access_.problem_folders, [&](const fs::path& folder) {
             return foreign_words_.empty() ? lies_near(file, folder) : really_lies_in(file, folder);
           });
  }

  // A link shows what it leads to. Hidden files count too, since the judge copies the whole folder.
  void add_program() {
    const auto add = [&](const fs::path& file) {
      const bool is_in_place =
          is_systems(file) ||
          (author_ != nullptr ? is_held(file) : really_lies_in(file, sources_.root));
      if (!is_in_place && !(is_code(file) && is_nearby(file))) refuse(file);
      if (!really_lies_in(file, sources_.root)) chosen_.shown.push_back(file);
    };
    if (fs::is_directory(sources_.root)) {
      walk_folder(sources_.root, Hidden::included,
                  [&](const fs::directory_entry& entry, const std::string& name) {
                    if (entry.exists() && !entry.is_directory()) add(sources_.root / name);
                  });
    } else {
      add(sources_.root);
    }
    chosen_.shown.push_back(sources_.root);
    if (author_ != nullptr && access_.reach == Reach::problem) {
      append(chosen_.shown, author_->folders);
    }
  }

  [[noreturn]] void refuse(const fs::path& file) const {
    throw Error("{} {} a place that the sandbox does not show{}", shown_path(file),
                fs::canonical(file) == file ? "lies in" : "is a link to",
                author_ == nullptr ? "" : ".\n" + advice_to_trust(*author_));
  }

  void add_files_of_flags() {
    const Paths foreign = files_named_by(foreign_words_);
    for (const fs::path& file : files_named_by(words_)) {
      const bool is_withheld = contains(foreign, file) && !is_held(file) && !is_systems(file) &&
                               !(is_source(file) && is_offered(file));
      (is_withheld ? chosen_.withheld_by_flags : chosen_.shown).push_back(file);
    }
  }

  // Whether a stranger's flag may lead to this source file.
  bool is_offered(const fs::path& file) const {
    return is_held(file) || std::ranges::any_of(access_.strangers, [&](const Stranger& stranger) {
             return really_lies_in(file, stranger.place) ||
                    (lies_in_any(file, stranger.libraries) && lies_near(file, stranger.place));
           });
  }

  void add_imports() {
    // Each file is a mount of its own, and a folder may hold thousands of other solutions.
    constexpr std::size_t most_possible_imports = 500;
    Imports imports = sources_.language->imports(sources_, tools_);
    std::erase_if(imports.files,
                  [&](const fs::path& file) { return lies_in_any(file, chosen_.shown); });
    if (access_.trusts_own_code && author_ == nullptr && !imports.files.empty()) find_own_imports();
    if (!imports.are_certain) {
      std::erase_if(imports.files, [&](const fs::path& file) { return !may_import(file); });
      imports.files.resize(std::min(imports.files.size(), most_possible_imports));
    }
    for (const fs::path& file : imports.files) {
      if (may_import(file)) {
        chosen_.shown.push_back(file);
        add_ways_through_links(file);
      } else if (!is_systems(file)) {
        (lies_in_any(file, foreign_folders_) ? chosen_.withheld_by_flags : chosen_.withheld_imports)
            .push_back(file);
      }
    }
  }

  // What the program would import without a stranger's flags.
  void find_own_imports() {
    ProgramSpec alone{sources_.root};
    for (const fs::path& folder : own_folders_) alone.flags.push_back("-I" + folder.string());
    const Sources own = find_sources(alone, languages_, tools_);
    if (own.language != nullptr) own_imports_ = own.language->imports(own, tools_).files;
  }

  bool may_import(const fs::path& file) const {
    return contains(own_imports_, file) ||
           (is_source(file) && (lies_in_any(file, own_folders_) || is_nearby(file) ||
                                (lies_in_any(file, foreign_folders_) && is_offered(file))));
  }

  // The compiler may come to the file through a link to its library, as in atcoder/dsu.
  void add_ways_through_links(const fs::path& file) {
    if (!linked_folders_) {
      linked_folders_.emplace();
      Paths searched = chosen_.include_folders;
      searched.push_back(sources_.root.parent_path());
      for (const fs::path& folder : searched) {
        std::ranges::copy_if(list_folder(folder), std::back_inserter(*linked_folders_),
                             [](const fs::path& entry) { return fs::is_symlink(entry); });
      }
    }
    for (const fs::path& link : *linked_folders_) {
      if (!really_lies_in(file, link) || !fs::is_directory(link)) continue;
      chosen_.shown.push_back(link / fs::canonical(file).lexically_relative(fs::canonical(link)));
    }
  }

  const Sources& sources_;
  const ProgramAccess& access_;
  const Languages& languages_;
  const Tools& tools_;
  const Stranger* author_ = nullptr;  // Null if the code is the user's own.
  Words words_;                       // All that the compiler gets.
  Words foreign_words_;
  Paths own_folders_;  // Of -I and the like.
  Paths foreign_folders_;
  Paths own_imports_;
  std::optional<Paths> linked_folders_;
  VisibleFiles chosen_;
};

}  // namespace

bool lies_near(const fs::path& file, const fs::path& problem_folder) {
  if (!fs::is_directory(problem_folder)) return false;
  const fs::path real = fs::weakly_canonical(file);
  const fs::path problem = fs::canonical(problem_folder);
  std::error_code absent;
  const fs::path home = fs::canonical(home_folder(), absent);
  if (lies_in(real, home) && !lies_in(problem, home)) return false;
  fs::path top = problem.parent_path().parent_path();
  const bool is_too_wide = top == "/" || (lies_in(problem, home) && lies_in(home, top));
  if (is_too_wide && real.parent_path() != top) top = problem.parent_path();
  return top != "/" && lies_in(real, top) &&
         std::ranges::none_of(real.lexically_relative(top), is_hidden);
}

VisibleFiles visible_files(const Sources& sources, const ProgramAccess& access,
                           const Languages& languages, const Tools& tools) {
  return FileChooser(sources, access, languages, tools).choose();
}

}  // namespace judge
