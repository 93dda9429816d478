#include "execution/supervisor/process_tree.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include "platform/remove_tree.hpp"

namespace judge::supervisor {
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

struct Status {
  std::int64_t parent = 0;
  std::int64_t cpu_ticks = 0;  // With the children that it has waited for.
  std::int64_t resident_pages = 0;
};

Status status_of(pid_t pid) {
  const std::string text = read_proc(proc_folder(pid) + "/stat");
  const std::size_t name_end = text.rfind(") ");
  if (name_end == std::string::npos) return {};
  const std::vector<std::int64_t> numbers = numbers_in(text.c_str() + name_end + 3);
  if (numbers.size() < 21) return {};
  const auto field = [&](std::size_t as_in_proc_5) { return numbers[as_in_proc_5 - 4]; };
  return {field(4), field(14) + field(15) + field(16) + field(17), field(24)};
}

template <class Visit>
void for_each_thread_file(pid_t pid, const char* file, const Visit& visit) {
  const std::string tasks = proc_folder(pid) + "/task/";
  for_each_entry(opendir(tasks.c_str()), [&](const char* thread) {
    visit(numbers_in(read_proc(tasks + thread + file).c_str()));
  });
}

}  // namespace

std::vector<pid_t> children_of(pid_t parent) {
  std::vector<pid_t> children;
  if (access("/proc/thread-self/children", F_OK) == 0) {
    for_each_thread_file(parent, "/children", [&](const std::vector<std::int64_t>& pids) {
      for (const std::int64_t pid : pids) children.push_back(static_cast<pid_t>(pid));
    });
    return children;
  }
  // Some kernels are built without that list.
  for_each_entry(opendir("/proc"), [&](const char* name) {
    const auto pid = static_cast<pid_t>(std::strtol(name, nullptr, 10));
    if (pid > 0 && status_of(pid).parent == parent) children.push_back(pid);
  });
  return children;
}

ProcessTree::ProcessTree() : members_(children_of(getpid())) {
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Status status = status_of(members_[i]);
    const std::int64_t kib = status.resident_pages * (sysconf(_SC_PAGESIZE) / 1024);
    cpu_seconds_ +=
        static_cast<double>(status.cpu_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    resident_kib_ += kib;
    largest_kib_ = std::max(largest_kib_, kib);
    for (const pid_t child : children_of(members_[i])) members_.push_back(child);
  }
}

std::int64_t ProcessTree::memory_kib(std::int64_t limit_kib) const {
  if (resident_kib_ <= limit_kib || largest_kib_ > limit_kib) return largest_kib_;
  std::int64_t shares = 0;
  for (const pid_t pid : members_) {
    const std::string text = read_proc(proc_folder(pid) + "/smaps_rollup");
    const std::size_t label = text.find("\nPss:");
    if (label != std::string::npos) shares += std::strtoll(text.c_str() + label + 5, nullptr, 10);
  }
  return shares;
}

double ProcessTree::queued_seconds() const {
  std::int64_t nanoseconds = 0;
  for (const pid_t pid : members_) {
    for_each_thread_file(pid, "/schedstat", [&](const std::vector<std::int64_t>& numbers) {
      if (numbers.size() > 1) nanoseconds += numbers[1];
    });
  }
  return static_cast<double>(nanoseconds) / 1e9;
}

}  // namespace judge::supervisor
