#include "base/shared_library.hpp"

#include <dlfcn.h>

#include "base/error.hpp"

namespace judge {

LazySymbol::LazySymbol(const char* library, const char* name, const char* purpose) {
  void* handle = dlopen(library, RTLD_LAZY);
  address_ = handle == nullptr ? nullptr : dlsym(handle, name);
  if (address_ == nullptr) {
    throw Error(std::string(purpose) + " needs " + library + ": " + dlerror());
  }
}

}  // namespace judge
