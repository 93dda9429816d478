#pragma once

#include <sched.h>

namespace judge {

// Keeps the calling thread on one core for a while. A runner and its supervisor take turns, and to
// wake an idle core for each turn costs a third of a tiny case, at least in a virtual machine.
class CorePin {
 public:
  CorePin()
      : is_usable_(sched_getaffinity(0, sizeof allowed_, &allowed_) == 0 &&
                   CPU_COUNT(&allowed_) > 1) {}
  CorePin(const CorePin&) = delete;
  CorePin& operator=(const CorePin&) = delete;
  ~CorePin() { release(); }

  // A negative number is no core.
  void move_to(int core) {
    if (!is_usable_ || core == core_) return;
    if (core < 0 || core >= CPU_SETSIZE) return release();
    cpu_set_t one{};
    CPU_SET(core, &one);
    if (sched_setaffinity(0, sizeof one, &one) == 0) core_ = core;
  }

  void release() {
    release_in_child();
    core_ = -1;
  }

  // A child inherits the pin. This changes no memory, so it can follow a vfork.
  void release_in_child() const {
    if (core_ >= 0) sched_setaffinity(0, sizeof allowed_, &allowed_);
  }

 private:
  cpu_set_t allowed_{};
  bool is_usable_;
  int core_ = -1;
};

}  // namespace judge
