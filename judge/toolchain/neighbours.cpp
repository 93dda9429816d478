#include "toolchain/neighbours.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/environment.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

class NeighbourSearch {
 public:
  NeighbourSearch(const Sources& sources, const std::vector<fs::path>& more_folders)
      : sources_(sources) {
    const fs::path home = sources.entry.parent_path();
    enter(home, Take::language);
    for (const fs::path& folder : more_folders) enter(folder, Take::named);
    for (const char* name : {"PYTHONPATH", "NODE_PATH", "CLASSPATH"}) {
      for (const fs::path& folder : path_list_variable(name)) enter(folder, Take::named);
    }
    for (fs::path above = home; has_extension(".go") && above.has_relative_path();
         above = above.parent_path()) {
      if (!fs::exists(above / "go.mod")) continue;
      found_.insert(above / "go.mod");
      enter(above, Take::named);
    }
    for (const fs::path& file : sources.all) read(file);
  }

  std::vector<fs::path> run() {
    for (std::size_t known = 0; known != read_.size() + folders_.size();) {
      known = read_.size() + folders_.size();
      for (const auto& [path, folder] : folders_) {
        for (const fs::path& entry : folder.entries) consider(entry, folder.take);
      }
    }
    return {found_.begin(), found_.end()};
  }

 private:
  // What a folder gives besides the sources whose name is mentioned.
  enum class Take { sources, named, language, package };
  struct Folder {
    Take take;
    std::vector<fs::path> entries;
  };

  void consider(const fs::path& entry, Take take) {
    const std::string name = entry.filename();
    const bool is_mentioned =
        words_.contains({name.begin(), std::ranges::find_if_not(name, is_word_character)});
    std::error_code unreadable;
    if (is_mentioned && fs::is_directory(entry, unreadable)) {
      if (contains(text_, name)) enter(entry, take == Take::sources ? take : Take::package);
      return;
    }
    const bool is_source = has_extension(entry.extension());
    const bool takes_all = is_source && !sources_.language->reports_reads();
    const bool is_named = is_mentioned && contains(text_, name);
    const bool is_used =
        is_named || (is_mentioned && is_source && !sources_.language->has_includes());
    if (is_source && (is_used || (takes_all && take == Take::package))) read(entry);
    if ((is_source ? is_used : is_named && entry.has_extension() && take != Take::sources) ||
        (takes_all && take >= Take::language)) {
      found_.insert(entry);
    }
  }

  bool has_extension(const std::string& extension) const {
    return sources_.language != nullptr &&
           std::ranges::count(sources_.language->extensions, extension) > 0;
  }

  void enter(const fs::path& folder, Take take) {
    constexpr std::size_t most_folders = 200;
    try {
      const fs::path real = fs::canonical(folder);
      const bool is_system = is_one_of(real.native(), {"/", "/usr", "/dev", "/proc", "/sys"});
      if (is_system || folders_.contains(real) || folders_.size() > most_folders) return;
      folders_[real] = {take, list_folder(real)};
    } catch (const fs::filesystem_error&) {
      // What the judge cannot open, the program cannot either.
    }
  }

  void read(const fs::path& file) {
    std::error_code unreadable;
    if (!fs::is_regular_file(file, unreadable) || !read_.insert(file).second) return;
    const std::string text = read_start(file, 1 << 20);
    if (text.find('\0') != std::string::npos) return;
    text_ += text;
    for (const std::string_view word : identifiers_in(text)) words_.emplace(word);
    if (contains_any(text, {"../", "..'", "..\"", ".parent", "dirname"})) {
      fs::path above = file.parent_path();
      for (int level = 0; level < 8; ++level) enter(above = above.parent_path(), Take::named);
    }
    // A library may be anywhere, by its full path in quotes.
    for (std::size_t at = 0; (at = text.find('/', at + 1)) != std::string::npos;) {
      if (text[at - 1] != '"' && text[at - 1] != '\'') continue;
      const fs::path named = text.substr(at, text.find_first_of("\"'\n", at) - at);
      enter(fs::is_directory(named, unreadable) ? named : named.parent_path(), Take::sources);
    }
  }

  const Sources& sources_;
  std::map<fs::path, Folder> folders_;
  std::set<fs::path> read_;
  std::set<fs::path> found_;
  std::string text_;
  std::set<std::string> words_;
};

}  // namespace

std::vector<fs::path> find_neighbours(const Sources& sources,
                                      const std::vector<fs::path>& more_folders) {
  return NeighbourSearch(sources, more_folders).run();
}

}  // namespace judge
