#include "remote/libcurl.hpp"

#include <dlfcn.h>

#include <string>

#include "base/error.hpp"

namespace judge {

Libcurl::Symbol::Symbol(const char* name) {
  void* library = dlopen("libcurl.so.4", RTLD_LAZY);
  address = library == nullptr ? nullptr : dlsym(library, name);
  if (address == nullptr) throw Error(std::string("submitting needs libcurl: ") + dlerror());
}

const Libcurl& libcurl() {
  static const Libcurl loaded;
  return loaded;
}

}  // namespace judge
