#include "execution/process_tree.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>

#include "platform/remove_tree.hpp"

namespace judge {
namespace {

std::string proc_folder(pid_t pid) {
  return "/proc/" + std::to_string(pid);
}

std::string read_proc(const std::string& path) {
  std::string text;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return text;
  std::array<char, 1024> chunk;
  for (ssize_t count = 0; (count = read(file, chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.data(), count);
  }
  close(file);
  return text;
}

std::vector<std::int64_t> numbers_in(const char* text) {
  std::vector<std::int64_t> numbers;
  for (char* end = nullptr;; text = end) {
    const std::int64_t number = std::strtoll(text, &end, 10);
    if (end == text) return numbers;
    numbers.push_back(number);
  }
}

struct ProcessStatus {
  bool runnable = false;
  std::int64_t parent = 0;
  std::int64_t cpu_ticks = 0;  // With the children that it has waited for.
  std::int64_t threads = 0;
  std::int64_t resident_pages = 0;
};

// Of a process or a thread, by its folder in /proc.
ProcessStatus status_in(const std::string& folder) {
  const std::string text = read_proc(folder + "/stat");
  const std::size_t name_end = text.rfind(") ");
  if (name_end == std::string::npos) return {};
  const std::vector<std::int64_t> numbers = numbers_in(text.c_str() + name_end + 3);
  if (numbers.size() < 21) return {};
  const auto field = [&](std::size_t as_in_proc_5) { return numbers[as_in_proc_5 - 4]; };
  return {text[name_end + 2] == 'R', field(4), field(14) + field(15) + field(16) + field(17),
          field(20), field(24)};
}

template <class Visit>
void for_each_thread(pid_t pid, const Visit& visit) {
  const std::string tasks = proc_folder(pid) + "/task/";
  for_each_entry(opendir(tasks.c_str()), [&](const char* thread) { visit(tasks + thread); });
}

// How far below the end of its mapping the stack pointer is, if all of that is in use.
std::int64_t stack_depth_kib(const std::string& thread) {
  // This file ends with the stack pointer and the program counter.
  std::string call = read_proc(thread + "/syscall");
  for (int tries = 0; tries < 500 && call.starts_with("running"); ++tries) {
    usleep(1000);
    call = read_proc(thread + "/syscall");
  }
  // Only now has the stack stopped growing.
  const std::string mappings = read_proc(thread + "/smaps");
  const std::size_t at = call.rfind(" 0x", call.rfind(" 0x") - 1);
  const std::uint64_t pointer = at == std::string::npos ? 0 : std::strtoull(&call[at], nullptr, 16);
  for (std::size_t line = 0; mappings.find("\nRss:", line) != std::string::npos;
       line = mappings.find('\n', line) + 1) {
    char* rest = nullptr;
    const std::uint64_t start = std::strtoull(&mappings[line], &rest, 16);
    const std::uint64_t end = *rest == '-' ? std::strtoull(rest + 1, nullptr, 16) : 0;
    if (pointer < start || pointer >= end) continue;
    const auto depth = static_cast<std::int64_t>((end - pointer) / 1024);
    const std::int64_t resident =
        std::strtoll(&mappings[mappings.find("\nRss:", line) + 5], nullptr, 10);
    return std::abs(resident - depth) < depth / 20 ? depth : 0;
  }
  return 0;
}

// From a line such as "Pss: 120 kB".
std::int64_t labelled_kib(const std::string& file, std::string_view label) {
  const std::string text = read_proc(file);
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoll(text.c_str() + at + label.size(), nullptr, 10);
}

// The size of each memfd that a process has open, by its inode. Unless such a file is mapped, its
// pages are in nobody's resident size.
void add_memory_files(pid_t pid, std::map<ino_t, std::int64_t>& sizes_kib) {
  const std::string folder = proc_folder(pid) + "/fd/";
  for_each_entry(opendir(folder.c_str()), [&](const char* number) {
    constexpr std::string_view mark = "/memfd:";
    std::array<char, mark.size()> start{};
    const std::string link = folder + number;
    struct stat status {};
    if (readlink(link.c_str(), start.data(), start.size()) > 0 && std::ranges::equal(start, mark) &&
        stat(link.c_str(), &status) == 0) {
      sizes_kib[status.st_ino] = status.st_blocks / 2;
    }
  });
}

}  // namespace

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  if (access("/proc/thread-self/children", F_OK) == 0) {
    for_each_thread(parent, [&](const std::string& thread) {
      for (const std::int64_t pid : numbers_in(read_proc(thread + "/children").c_str())) {
        children.push_back(static_cast<pid_t>(pid));
      }
    });
    return children;
  }
  // Some kernels are built without that list.
  for_each_entry(opendir("/proc"), [&](const char* name) {
    const auto pid = static_cast<pid_t>(std::strtol(name, nullptr, 10));
    if (pid > 0 && status_in(proc_folder(pid)).parent == parent) children.push_back(pid);
  });
  return children;
}

ProcessTree::ProcessTree(pid_t root, int most_tasks) : members_(children_of(root)) {
  for (std::size_t i = 0; i < members_.size() && tasks_ <= most_tasks; ++i) {
    const ProcessStatus status = status_in(proc_folder(members_[i]));
    runnable_ = runnable_ || status.runnable;
    tasks_ += status.threads;
    if (status.threads > 1) threaded_.push_back(members_[i]);
    const std::int64_t kib = status.resident_pages * (sysconf(_SC_PAGESIZE) / 1024);
    cpu_seconds_ +=
        static_cast<double>(status.cpu_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    resident_kib_ += kib;
    largest_kib_ = std::max(largest_kib_, kib);
    for (const pid_t child : children_of(members_[i])) members_.push_back(child);
  }
}

std::int64_t ProcessTree::memory_kib(std::int64_t limit_kib, std::int64_t detached_kib) const {
  if (largest_kib_ > limit_kib) return largest_kib_;
  const std::int64_t held_kib =
      detached_kib + memory_files_kib(limit_kib - resident_kib_ - detached_kib);
  if (resident_kib_ + held_kib <= limit_kib) return largest_kib_;
  std::int64_t shares = 0;
  std::int64_t mapped_kib = 0;  // What is held may be mapped too, and must not count twice.
  for (const pid_t pid : members_) {
    const std::string totals = proc_folder(pid) + "/smaps_rollup";
    shares += labelled_kib(totals, "\nPss:");
    if (held_kib > 0) mapped_kib += labelled_kib(totals, "\nPss_Shmem:");
  }
  return shares + std::max<std::int64_t>(held_kib - mapped_kib, 0);
}

// The input and the output are such files too, but the judge or the supervisor has those open. That
// takes longer to find out, so up to `harmless_kib` they are left in.
std::int64_t ProcessTree::memory_files_kib(std::int64_t harmless_kib) const {
  std::map<ino_t, std::int64_t> theirs;
  for (const pid_t pid : members_) add_memory_files(pid, theirs);
  std::int64_t total = 0;
  for (const auto& file : theirs) total += file.second;
  if (total <= harmless_kib) return total;
  std::map<ino_t, std::int64_t> ours;
  for (const pid_t pid : {getpid(), getppid()}) add_memory_files(pid, ours);
  for (const auto& [inode, kib] : theirs) total -= ours.contains(inode) ? kib : 0;
  return total;
}

std::int64_t ProcessTree::stack_kib() const {
  std::int64_t largest = 0;
  for (const pid_t pid : members_) {
    largest = std::max(largest, labelled_kib(proc_folder(pid) + "/status", "\nVmStk:"));
  }
  return largest;
}

std::int64_t ProcessTree::deepest_thread_stack_kib() const {
  std::int64_t deepest = 0;
  for (const pid_t pid : threaded_) {
    kill(pid, SIGSTOP);
    for_each_thread(pid, [&](const std::string& thread) {
      deepest = std::max(deepest, stack_depth_kib(thread));
    });
  }
  return deepest;
}

bool ProcessTree::is_runnable() const {
  bool runnable = runnable_;
  for (const pid_t pid : threaded_) {
    for_each_thread(
        pid, [&](const std::string& thread) { runnable = runnable || status_in(thread).runnable; });
  }
  return runnable;
}

bool ProcessTree::sleeps_on_timer() const {
  return std::ranges::any_of(members_, [](pid_t pid) {
    return read_proc(proc_folder(pid) + "/wchan").find("nanosleep") != std::string::npos;
  });
}

}  // namespace judge
