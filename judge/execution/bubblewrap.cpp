#include "execution/bubblewrap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/error.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// Of /etc, only what loaders and runtimes need. Debian links Java's settings from there.
std::vector<fs::path> system_paths() {
  std::vector<fs::path> paths{"/usr",
                              "/bin",
                              "/sbin",
                              "/lib",
                              "/lib32",
                              "/lib64",
                              "/nix/store",
                              "/etc/alternatives",
                              "/etc/ld.so.cache"};
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator("/etc", unreadable)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("java") || name.starts_with("python") || name == "fpc.cfg" ||
        name == "mono") {
      paths.push_back(entry.path());
    }
  }
  std::erase_if(paths, [&](const fs::path& path) { return !fs::exists(path, unreadable); });
  return paths;
}

const std::vector<fs::path>& system_view() {
  static const std::vector<fs::path> paths = system_paths();
  return paths;
}

enum class Mount { shown, link, hidden };

std::map<fs::path, Mount> mounts_of(const Sandbox& sandbox) {
  std::map<fs::path, Mount> mounts;
  for (const fs::path& folder : sandbox.hidden) mounts[folder] = Mount::hidden;
  for (const fs::path& path : system_view()) {
    mounts[path] = fs::is_symlink(path) ? Mount::link : Mount::shown;
  }
  for (const fs::path& path : sandbox.readable) mounts[path] = Mount::shown;
  for (const fs::path& path : sandbox.links) mounts[path] = Mount::link;
  return mounts;
}

// A folder sorts before what it holds, so each mount need only differ from the nearest above it.
void add_mounts(const Sandbox& sandbox, Words& words, Words& to_seal) {
  std::vector<std::pair<fs::path, Mount>> above;
  for (const auto& [path, mount] : mounts_of(sandbox)) {
    while (!above.empty() && !lies_in(path, above.back().first)) above.pop_back();
    const bool is_shown = !above.empty() && above.back().second != Mount::hidden;
    if (is_shown != (mount == Mount::hidden) || !fs::exists(path)) continue;
    above.emplace_back(path, mount);
    if (mount == Mount::shown) words.insert(words.end(), {"--ro-bind", path, path});
    if (mount == Mount::link) words.insert(words.end(), {"--symlink", fs::canonical(path), path});
    if (mount == Mount::hidden) words.insert(words.end(), {"--tmpfs", to_seal.emplace_back(path)});
  }
}

}  // namespace

Words bubblewrap_words(const Sandbox& sandbox, const SandboxFolders& folders) {
  const std::optional<fs::path> program = find_program("bwrap");
  if (!program) throw Error(sandbox_failure({}));
  Words words{*program};
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  // In a user namespace of its own, a program could mount folders of any size.
  add({"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--as-pid-1",
       "--hostname", "judge"});
  Words path = sandbox.path_folders;
  path.emplace_back("/usr/local/bin:/usr/bin:/bin");
  add({"--clearenv", "--setenv", "PATH", join(path, ":"), "--setenv", "HOME", "/tmp", "--setenv",
       "USER", "judge", "--setenv", "LANG", "C.UTF-8"});
  add({"--proc", "/proc", "--dev", "/dev"});
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    add({"--size", std::to_string(folders.temporary_bytes), "--tmpfs", folder});
  }
  Words to_seal{"/", "/proc", "/dev"};
  add_mounts(sandbox, words, to_seal);
  add({"--size", std::to_string(folders.own_bytes), "--tmpfs", folders.own, "--dir",
       folders.current});
  for (const fs::path& folder : sandbox.folders) add({"--dir", folder});
  for (const std::string& folder : to_seal) add({"--remount-ro", folder});
  add({"--chdir", "/", "--"});
  return words;
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(system_view(),
                             [&](const fs::path& shown) { return lies_in(path, shown); });
}

std::string sandbox_failure(std::string_view said) {
  std::string cause = shortened(said, 400);
  std::string advice;
  if (!find_program("bwrap")) {
    cause = "bubblewrap is not installed";
    advice = "On Debian: sudo apt-get install bubblewrap. ";
  } else if (contains(said, "Unknown option")) {
    advice = "It needs bubblewrap 0.8 or later. ";
  } else if (contains_any(said, {"namespace", "uid map", "not permitted", "Permission denied"})) {
    advice =
        "It needs user namespaces: see the sysctls user.max_user_namespaces and "
        "kernel.apparmor_restrict_unprivileged_userns, or a container's seccomp profile. ";
  }
  return fmt::format(
      "the sandbox cannot start: {}\n{}With --no-sandbox, programs run with all of your rights.",
      cause.empty() ? "bubblewrap ended without a word" : cause, advice);
}

}  // namespace judge
