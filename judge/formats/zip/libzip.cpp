#include "formats/zip/libzip.hpp"

#include "base/error.hpp"

namespace judge {

const Libzip& libzip() {
  static const Libzip loaded;
  return loaded;
}

Archive open_archive(const fs::path& file, int flags) {
  int code = 0;
  Archive archive(libzip().open(file.c_str(), flags, &code), libzip().discard);
  if (archive) return archive;
  zip_error_t error;
  libzip().error_init_with_code(&error, code);
  const std::string cause = libzip().error_strerror(&error);
  libzip().error_fini(&error);
  throw Error("cannot open " + shown_path(file) + ": " + cause);
}

}  // namespace judge
