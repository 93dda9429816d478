#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "formats/kit.hpp"
#include "formats/zip/zip.hpp"
#include "judging/context.hpp"
#include "model/problem.hpp"
#include "toolchain/cache.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// A solution, and where its cases are.
struct Target {
  std::string typed;  // What names it on a command line.
  fs::path solution;
  std::optional<fs::path> folder;  // Without one, the solution's place and name decide.

  std::string error{};  // Why the name stands for no solution. The others can still be judged.

  Strangers strangers{};  // Of a solution that came in a zip.

  ProgramSpec program() const { return {.source = solution, .strangers = strangers}; }

  // Decides, too, whose the problem is. A user who vouches for it makes it their own.
  Problem load(const Cache& cache, bool is_vouched_for = false) const;
  // For a report on a problem that could not be loaded.
  std::string problem_name() const { return folder ? folder->filename() : fs::path(typed).stem(); }
};

// A problem of the kit by its name, or any folder.
fs::path find_problem_folder(const std::string& name_or_folder);

// A problem or a folder as above, or else a solution that has its cases nearby.
Target find_cases_of(Context& context, const std::string& name);

// Those named, or all the kit's if none is, as targets without a solution. A contest's folder
// stands for the packages in it.
std::vector<Target> find_problems(Observer& observer, const Words& names);

// A problem's name stands for its solutions, and no name for the whole kit. `cases` may be empty.
std::vector<Target> find_targets(Context& context, const Words& names, const std::string& cases);
Target find_target(Context& context, const std::string& name, const std::string& cases);

// Calls `run`, and again whenever a source, a header or a case is saved. It looks at the files'
// stamps instead of asking for events, which works with editors that rename, and on network and
// Windows drives.
[[noreturn]] void rerun_on_change(const Toolchain& toolchain, const std::vector<Target>& targets,
                                  const Overrides& typed, const std::function<void()>& run);

// What the user starts each solution from, if anything. Its extension chooses the language.
std::optional<fs::path> users_template(const Kit& kit);

// Whether the solution still is what `judge new` or an import made.
bool is_untouched_solution(const Kit& kit, const fs::path& solution);

// The user's own are their kit and the folders that they have trusted. Their kit is the one around
// the current folder, or the one that holds the solution that they named.
bool is_users_own(const fs::path& place, const fs::path& solution);

// Decides whose the problem and its remembered options are, and marks each of its programs. `place`
// is the folder or the zip that it came from, and `contents` is that folder or the unpacked zip.
void mark_strangers(Problem& problem, const fs::path& place, const fs::path& contents,
                    const fs::path& solution);

// The judge itself reads cases and included files, and hands them to programs. So it is an error if
// a stranger's link leads one of those to a file that could be private.
void refuse_private_links(const Problem& problem, const Stranger& stranger);

// A zip's contents, in a folder of its name in the cache. If it holds just one folder, that one.
fs::path unpacked(const fs::path& zip, const Cache& cache, OutwardLinks links,
                  std::int64_t most_bytes = 4096 * mib);

// The zip that the problem came from; empty if there is none.
fs::path zip_of(const Problem& problem);

// The text, with the zip's own path in place of the folder that it is unpacked in.
std::string as_in_zip(const std::string& text, const fs::path& folder, const fs::path& zip);

}  // namespace judge
