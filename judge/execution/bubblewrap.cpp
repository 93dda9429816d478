#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/error.hpp"
#include "execution/sandbox.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// Of /etc, only what the loader needs.
constexpr std::array system_paths{"/usr",
                                  "/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib32",
                                  "/lib64",
                                  "/nix/store",
                                  "/etc/alternatives",
                                  "/etc/ld.so.cache"};

enum class Mount { shown, link, hidden };

// Every mount lies at a real path. The links that lead to one are made again as links.
class Mounts {
 public:
  explicit Mounts(const Sandbox& sandbox) {
    std::error_code absent;
    for (const fs::path& folder : sandbox.hidden) {
      if (const fs::path real = fs::canonical(folder, absent); !absent) all_[real] = Mount::hidden;
    }
    Paths shown = sandbox.readable;
    shown.insert(shown.begin(), system_paths.begin(), system_paths.end());
    for (const fs::path& path : shown) {
      if (fs::exists(path, absent)) all_[follow(path)] = Mount::shown;
    }
  }

  // Keeps each link on the way to a path that exists, and returns where they lead.
  fs::path follow(const fs::path& path) {
    fs::path real = "/";
    for (const fs::path& part : path.relative_path()) {
      if (part.empty() || part == ".") continue;
      real = part == ".." ? real.parent_path() : real / part;
      if (!fs::is_symlink(real)) continue;
      all_[real] = Mount::link;
      real = follow(real.parent_path() / fs::read_symlink(real));
    }
    return real;
  }

  // A folder sorts before what it holds, so each mount need only differ from the nearest above it.
  void add_to(Words& words, Words& to_seal) const {
    std::vector<std::pair<fs::path, Mount>> above;
    for (const auto& [path, mount] : all_) {
      while (!above.empty() && !lies_in(path, above.back().first)) above.pop_back();
      const bool is_shown = !above.empty() && above.back().second == Mount::shown;
      if (is_shown != (mount == Mount::hidden)) continue;
      above.emplace_back(path, mount);
      if (mount == Mount::shown) {
        append(words, {"--ro-bind", path, path});
      } else if (mount == Mount::link) {
        append(words, {"--symlink", fs::canonical(path), path});
      } else {
        append(words, {"--tmpfs", to_seal.emplace_back(path)});
      }
    }
  }

 private:
  std::map<fs::path, Mount> all_;
};

}  // namespace

Words bubblewrap_words(const Sandbox& sandbox, const SandboxFolders& folders) {
  const std::optional<fs::path> program = find_program("bwrap");
  if (!program) throw Error(sandbox_failure({}));
  Words words{*program};
  const auto add = [&](const Words& more) { append(words, more); };
  // In a user namespace of its own, a program could mount folders of any size.
  add({"--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--as-pid-1",
       "--hostname", "judge"});
  Words path = sandbox.path_folders;
  path.emplace_back("/usr/local/bin:/usr/bin:/bin");
  add({"--clearenv", "--setenv", "PATH", join(path, ":"), "--setenv", "HOME", "/tmp", "--setenv",
       "USER", "judge", "--setenv", "LANG", "C.UTF-8"});
  for (const auto& [name, value] : sandbox.variables) add({"--setenv", name, value});
  add({"--proc", "/proc", "--dev", "/dev"});
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    add({"--size", std::to_string(folders.temporary_bytes), "--tmpfs", folder});
  }
  Words to_seal{"/", "/proc", "/dev"};
  Mounts mounts(sandbox);
  Words folder_words{"--size",  std::to_string(folders.own_bytes),
                     "--tmpfs", mounts.follow(folders.own),
                     "--dir",   mounts.follow(folders.current)};
  for (const fs::path& folder : sandbox.folders) {
    append(folder_words, {"--dir", mounts.follow(folder)});
  }
  mounts.add_to(words, to_seal);
  add(folder_words);
  for (const std::string& folder : to_seal) add({"--remount-ro", folder});
  add({"--chdir", "/", "--"});
  return words;
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(system_paths,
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
