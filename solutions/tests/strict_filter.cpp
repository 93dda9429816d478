// Link this with a solution to run it under a strict judge's system-call filter. From just before
// main, any call but those that stdio and malloc make kills the process with SIGSYS.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

[[gnu::constructor]] void install_filter() {
  std::vector<sock_filter> rules{{BPF_LD | BPF_W | BPF_ABS, 0, 0, offsetof(seccomp_data, nr)}};
  for (const std::uint32_t call : {SYS_read, SYS_write, SYS_lseek, SYS_fstat, SYS_newfstatat,
                                   SYS_brk, SYS_mmap, SYS_munmap, SYS_futex, SYS_exit_group}) {
    rules.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, call});
    rules.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
  }
  rules.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_KILL_PROCESS});
  const sock_fprog filter{static_cast<std::uint16_t>(rules.size()), rules.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    std::perror("cannot install the system-call filter");
    std::exit(2);
  }
}

}  // namespace
