#pragma once

#include <dlfcn.h>

#include "base/error.hpp"

namespace judge {

// A function of a library that is loaded on first use. Linking it would load it, and all that it
// needs, at the start of every command, which takes longer than judging one case.
class LazySymbol {
 public:
  // If the library is missing, the error reads "PURPOSE needs LIBRARY".
  LazySymbol(const char* library, const char* name, const char* purpose) {
    void* handle = dlopen(library, RTLD_LAZY);
    address_ = handle == nullptr ? nullptr : dlsym(handle, name);
    if (address_ == nullptr) {
      throw Error("{} needs {}: {}", purpose, library, dlerror());
    }
  }

  template <class Function>
  operator Function*() const {
    return reinterpret_cast<Function*>(address_);
  }

 private:
  void* address_;
};

// Stands for a function of the library, which it looks up once.
#define LAZY_FUNCTION(library, purpose, function)                                       \
  ([] {                                                                                 \
    static const decltype(&(function)) found = LazySymbol(library, #function, purpose); \
    return found;                                                                       \
  }())

}  // namespace judge
