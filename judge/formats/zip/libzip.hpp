#pragma once

#include <zip.h>
#include <memory>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/shared_library.hpp"

namespace judge {

struct Libzip {
  static LazySymbol symbol(const char* name) { return {RUBBLE_ZIP_LIBRARY, name, "a zip"}; }

  decltype(&zip_close) close = symbol("zip_close");
  decltype(&zip_dir_add) dir_add = symbol("zip_dir_add");
  decltype(&zip_discard) discard = symbol("zip_discard");
  decltype(&zip_error_fini) error_fini = symbol("zip_error_fini");
  decltype(&zip_error_init_with_code) error_init_with_code = symbol("zip_error_init_with_code");
  decltype(&zip_error_strerror) error_strerror = symbol("zip_error_strerror");
  decltype(&zip_fclose) fclose = symbol("zip_fclose");
  decltype(&zip_file_add) file_add = symbol("zip_file_add");
  decltype(&zip_file_get_external_attributes) file_get_external_attributes =
      symbol("zip_file_get_external_attributes");
  decltype(&zip_file_set_external_attributes) file_set_external_attributes =
      symbol("zip_file_set_external_attributes");
  decltype(&zip_file_strerror) file_strerror = symbol("zip_file_strerror");
  decltype(&zip_fopen_index) fopen_index = symbol("zip_fopen_index");
  decltype(&zip_fread) fread = symbol("zip_fread");
  decltype(&zip_get_archive_comment) get_archive_comment = symbol("zip_get_archive_comment");
  decltype(&zip_get_num_entries) get_num_entries = symbol("zip_get_num_entries");
  decltype(&zip_open) open = symbol("zip_open");
  decltype(&zip_set_archive_comment) set_archive_comment = symbol("zip_set_archive_comment");
  decltype(&zip_source_buffer) source_buffer = symbol("zip_source_buffer");
  decltype(&zip_source_file) source_file = symbol("zip_source_file");
  decltype(&zip_source_free) source_free = symbol("zip_source_free");
  decltype(&zip_stat_index) stat_index = symbol("zip_stat_index");
  decltype(&zip_strerror) strerror = symbol("zip_strerror");
};

inline const Libzip& libzip() {
  static const Libzip loaded;
  return loaded;
}

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

// With zip_open's flags. Changes are dropped unless it is released to zip_close.
inline Archive open_archive(const fs::path& file, int flags) {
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
