#include "execution/supervisor/supervisor.hpp"

#include <elf.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <array>
#include <cstddef>
#include <cstring>

namespace judge::supervisor {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t architecture = 0;  // Matches no call, so nothing is trapped.
#endif

constexpr std::uint32_t low_half_of_argument(std::uint32_t index) {
  return offsetof(seccomp_data, args) + 8 * index;
}

}  // namespace

std::uint64_t machine_memory_bytes() {
  struct sysinfo machine {};
  sysinfo(&machine);
  return (std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit;
}

int trap_huge_requests() {
  const std::uint64_t most = machine_memory_bytes();
  const auto high = static_cast<std::uint32_t>(most >> 32);
  const auto low = static_cast<std::uint32_t>(most);
  constexpr std::uint16_t load = BPF_LD | BPF_W | BPF_ABS;
  // Sanitizers and runtimes reserve far more, but never as writable and reserved memory.
  // The last two numbers of a jump are the instructions that it skips if true, and if false.
  auto filter = std::to_array<sock_filter>({
      BPF_STMT(load, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, architecture, 0, 12),
      BPF_STMT(load, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_mmap, 0, 10),
      BPF_STMT(load, low_half_of_argument(2)),
      BPF_JUMP(BPF_JMP | BPF_JSET, PROT_WRITE, 0, 8),
      BPF_STMT(load, low_half_of_argument(3)),
      BPF_JUMP(BPF_JMP | BPF_JSET, MAP_NORESERVE, 6, 0),
      BPF_STMT(load, low_half_of_argument(1) + 4),
      BPF_JUMP(BPF_JMP | BPF_JGT, high, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ, high, 0, 3),
      BPF_STMT(load, low_half_of_argument(1)),
      BPF_JUMP(BPF_JMP | BPF_JGT, low, 0, 1),
      BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
  });
  const sock_fprog program{filter.size(), filter.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Without SPEC_ALLOW, older kernels slow every filtered process down to guard against Spectre.
  return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                  SECCOMP_FILTER_FLAG_SPEC_ALLOW | SECCOMP_FILTER_FLAG_NEW_LISTENER,
                                  &program));
}

bool has_huge_image(const char* program) {
  struct {
    Elf64_Ehdr header;
    std::array<Elf64_Phdr, 32> segments;
  } image{};
  const int file = open(program, O_RDONLY | O_CLOEXEC);
  const bool is_elf = read(file, &image, sizeof image) > 0 &&
                      std::memcmp(image.header.e_ident, ELFMAG, SELFMAG) == 0 &&
                      image.header.e_phoff == sizeof image.header;
  close(file);
  for (std::size_t i = 0; is_elf && i < image.header.e_phnum && i < image.segments.size(); ++i) {
    if (image.segments[i].p_memsz > machine_memory_bytes()) return true;
  }
  return false;
}

}  // namespace judge::supervisor
