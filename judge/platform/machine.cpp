#include "platform/machine.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/units.hpp"
#include "platform/files.hpp"

namespace judge {
namespace {

struct ResourceFacts {
  decltype(RLIMIT_AS) id;
  const char* subject;
};

const ResourceFacts& facts_about(Resource resource) {
  static constexpr std::array<ResourceFacts, 5> all{{{RLIMIT_AS, "address space (ulimit -v)"},
                                                     {RLIMIT_DATA, "data (ulimit -d)"},
                                                     {RLIMIT_FSIZE, "file size (ulimit -f)"},
                                                     {RLIMIT_STACK, "the stack (ulimit -s)"},
                                                     {RLIMIT_CPU, "CPU time (ulimit -t)"}}};
  return all.at(static_cast<std::size_t>(resource));
}

fs::path xdg_folder(const char* variable, const char* below_home) {
  const std::optional<std::string> set = environment_variable(variable);
  return (set ? full_path(*set) : home_folder() / below_home) / "rubble-kit";
}

}  // namespace

fs::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path cache_folder() {
  fs::path usual = xdg_folder("XDG_CACHE_HOME", ".cache");
  std::error_code seen_by_access;
  fs::create_directories(usual, seen_by_access);
  if (access(usual.c_str(), W_OK) == 0) return usual;

  // Programs are run from the cache, so in a shared place it must be ours alone.
  fs::path spare = temporary_root() / ("rubble-kit-" + std::to_string(getuid()));
  mkdir(spare.c_str(), S_IRWXU);
  struct stat status {};
  if (lstat(spare.c_str(), &status) == 0 && status.st_mode == (S_IFDIR | S_IRWXU) &&
      status.st_uid == getuid()) {
    return spare;
  }
  throw Error("cannot write to {}; set XDG_CACHE_HOME to a folder of yours", usual.string());
}

bool is_executable(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file);
}

std::optional<fs::path> find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    return is_executable(name) ? std::optional(full_path(name)) : std::nullopt;
  }
  for (const fs::path& folder : path_list_variable("PATH", "/usr/bin:/bin")) {
    const fs::path candidate = folder / name;
    if (is_executable(candidate)) return full_path(candidate);
  }
  return std::nullopt;
}

int available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void lift_soft_limits() {
  for (const auto id : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_CPU}) {
    rlimit limit{};
    getrlimit(id, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(id, &limit);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, and its error says why.
}

std::optional<std::int64_t> inherited_limit(Resource resource) {
  rlimit limit{};
  getrlimit(facts_about(resource).id, &limit);
  if (limit.rlim_max == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_max;
}

std::string inherited_limit_text(Resource resource) {
  const std::int64_t value = inherited_limit(resource).value_or(0);
  const std::string amount =
      resource == Resource::cpu_time ? std::to_string(value) + " s" : memory_text(value / 1024);
  return "the inherited limit of " + amount + " on " + facts_about(resource).subject;
}

bool is_full(const fs::path& folder, std::int64_t bytes) {
  std::string name = folder / "judge-XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0) return errno == ENOSPC || errno == EDQUOT;
  unlink(name.c_str());
  const int error = posix_fallocate(file, 0, bytes);
  close(file);
  return error == ENOSPC || error == EDQUOT;
}

// From the first byte that cannot be converted, the text stays as it is.
std::string transliterated(std::string_view utf8) {
  // The spellings come from the locale, and the user's may be plain C.
  const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(locale);
  std::string source(utf8);
  std::string ascii(source.size() * 8, '\0');
  char* from = source.data();
  char* to = ascii.data();
  std::size_t unread = source.size();
  std::size_t room = ascii.size();
  if (iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
      reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  uselocale(before);
  if (locale != nullptr) freelocale(locale);
  return std::string(ascii.data(), to) + std::string(from, unread);
}

}  // namespace judge
