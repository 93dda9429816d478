#include <algorithm>
#include <set>

#include "base/file_text.hpp"
#include "base/hash.hpp"
#include "classroom/classroom.hpp"
#include "formats/zip/zip.hpp"
#include "languages/flags.hpp"
#include "platform/machine.hpp"
#include "workspace/shards.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

constexpr std::int64_t largest_submission = 64 * mib;
constexpr std::size_t most_submitted_files = 2000;

bool is_test(const fs::path& relative) {
  const std::string stem = relative.stem();
  const auto holds_tests = [](const fs::path& folder) {
    return folder == "test" || folder == "tests";
  };
  const fs::path above = relative.parent_path();
  return stem.starts_with("test_") || stem.ends_with("_test") || stem.ends_with("Test") ||
         stem.ends_with(".test") || std::any_of(above.begin(), above.end(), holds_tests);
}

class FileSorter {
 public:
  FileSorter(const Toolchain& toolchain, const fs::path& root)
      : toolchain_(toolchain), root_(root) {
    visit(fs::directory_entry(root));
    const auto could_run = [&](const fs::path& file) {
      return is_source(file) || is_zip(file) || is_executable(file);
    };
    if (!link_.empty() && std::ranges::none_of(kept_, could_run)) {
      throw Error("{} is a link", shown_path(link_));
    }
    if (bytes_ == 0 && kept_.size() < 2) {
      throw Error(skips_any_ ? "it is empty, but for hidden files or the folders of tools"
                             : "it is empty");
    }
    leave_out_tests();
  }

  // The one zip, if the program can only be in that.
  std::optional<fs::path> zip() const {
    if (std::ranges::count_if(kept_, is_zip) != 1 ||
        std::ranges::any_of(kept_, [&](const fs::path& file) { return is_source(file); })) {
      return std::nullopt;
    }
    return *std::ranges::find_if(kept_, is_zip);
  }

  // The names of all its other files.
  Words all_but(const fs::path& used) const {
    Words names = left_out_;
    for (const fs::path& file : kept_) {
      if (file != used) names.push_back(file.lexically_relative(root_));
    }
    return names;
  }

  SubmissionFiles tidied(const fs::path& submission) const {
    const auto is_untidy = [&](const fs::path& file) {
      return tidy_name(file) != file || tidy_text(file).has_value();
    };
    if (root_ == submission && !skips_any_ && std::ranges::none_of(kept_, is_untidy)) {
      return {root_};
    }
    const fs::path name =
        fs::is_directory(root_) ? submission.filename() : tidy_name(root_).filename();
    Words parts{"submission", name};
    for (const fs::path& file : kept_) append(parts, {file, content_stamp(file)});
    const Cache& cache = toolchain_.cache();
    const auto copy_into = [&](const fs::path& draft) {
      for (const fs::path& file : kept_) {
        const fs::path copy =
            draft / (file == root_ ? name : name / tidy_name(file).lexically_relative(root_));
        const std::optional<std::string> tidy = tidy_text(file);
        if (!cache.files().create(copy, tidy ? *tidy : read_file(file, largest_submission))) {
          throw Error("two of its files are called {}", copy.filename().string());
        }
        if (is_executable(file)) cache.files().make_executable(copy);
      }
    };
    return {cache.find_or_make(hash_of_parts(parts), copy_into) / name, left_out_};
  }

 private:
  void visit(const fs::directory_entry& entry) {
    if (entry.path() != root_ &&
        (is_hidden(entry) || (entry.is_directory() && is_made_by_tool(entry)))) {
      skips_any_ = true;
      if (!is_hidden(entry)) left_out_.push_back(entry.path().lexically_relative(root_));
      return;
    }
    if (entry.is_symlink()) {
      skips_any_ = true;
      link_ = entry;
      left_out_.push_back("the link " + link_.lexically_relative(root_).string());
      return;
    }
    if (entry.is_directory()) {
      for (const fs::directory_entry& below :
           std::set<fs::directory_entry>(fs::directory_iterator(entry), {})) {
        visit(below);
      }
      return;
    }
    if (!entry.is_regular_file()) throw Error("{} is no ordinary file", shown_path(entry));
    if ((bytes_ += entry.file_size()) > largest_submission) throw Error("it is larger than 64 MiB");
    if (kept_.size() == most_submitted_files) throw Error("it has more than 2,000 files");
    kept_.push_back(entry);
  }

  void leave_out_tests() {
    const auto is_test_source = [&](const fs::path& file) {
      return is_source(file) && is_test(file.lexically_relative(root_));
    };
    const auto is_other_source = [&](const fs::path& file) {
      return is_source(file) && !is_test_source(file);
    };
    if (std::ranges::none_of(kept_, is_other_source)) return;
    for (const fs::path& file : kept_) {
      if (is_test_source(file)) left_out_.push_back(file.lexically_relative(root_));
    }
    skips_any_ = std::erase_if(kept_, is_test_source) > 0 || skips_any_;
  }

  fs::path tidy_name(const fs::path& file) const {
    fs::path lowered = fs::path(file).replace_extension(lowercase(file.extension().native()));
    const Languages& languages = toolchain_.languages();
    return languages.of_file(file) == nullptr && languages.of_file(lowered) != nullptr ? lowered
                                                                                       : file;
  }

  bool is_source(const fs::path& file) const {
    return toolchain_.languages().of_file(tidy_name(file)) != nullptr;
  }

  // Nothing if it can stay as it is.
  std::optional<std::string> tidy_text(const fs::path& file) const {
    const Language* language = toolchain_.languages().of_file(tidy_name(file));
    return language == nullptr ? std::nullopt : language->mended(file);
  }

  const Toolchain& toolchain_;
  fs::path root_;
  Paths kept_;
  Words left_out_;
  fs::path link_;  // One of those that are left out.
  bool skips_any_ = false;
  std::uintmax_t bytes_ = 0;
};

}  // namespace

SubmissionFiles submission_files(const Toolchain& toolchain, const fs::path& submission) {
  const FileSorter outer(toolchain, submission);
  const std::optional<fs::path> zip = outer.zip();
  if (!zip) return outer.tidied(submission);
  const FileSorter inner(
      toolchain, unpacked(*zip, toolchain.cache(), OutwardLinks::broken, largest_submission));
  SubmissionFiles files = inner.tidied(submission);
  append(files.left_out, outer.all_but(*zip));
  return files;
}

std::string submissions_hash(const Toolchain& toolchain, const Paths& submissions,
                             const BuildOptions& options) {
  Words parts = IncludePaths(options.flags).other_flags;
  if (options.debug) parts.emplace_back("debug");
  for (const fs::path& submission : submissions) {
    parts.push_back(submission.filename());
    try {
      parts.push_back(content_hash(submission_files(toolchain, submission).root));
    } catch (const std::runtime_error&) {
      // It is not judged, whatever it holds.
    }
  }
  return hash_of_parts(parts);
}

}  // namespace judge
