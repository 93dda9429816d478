#include "formats/zip/pack.hpp"

#include <set>

#include "base/error.hpp"
#include "formats/zip/libzip.hpp"

namespace judge {
namespace {

constexpr std::string_view own_comment = "Exported by Rubble Kit";

}  // namespace

void pack_zip(const fs::path& zip, const PackedFiles& files) {
  Archive archive = open_archive(zip, ZIP_CREATE | ZIP_TRUNCATE);
  const auto check = [&](bool succeeded) {
    if (!succeeded) {
      throw Error("cannot write " + shown_path(zip) + ": " + libzip().strerror(archive.get()));
    }
  };
  // DOMjudge finds a submission of several files by its folder's entry.
  std::set<std::string> folders;
  for (const auto& [name, file] : files) {
    for (std::size_t slash = 0; (slash = name.find('/', slash + 1)) != std::string::npos;) {
      if (folders.insert(name.substr(0, slash)).second) {
        check(libzip().dir_add(archive.get(), name.substr(0, slash).c_str(), ZIP_FL_ENC_UTF_8) >=
              0);
      }
    }
    zip_source_t* source =
        file.source.empty()
            ? libzip().source_buffer(archive.get(), file.text.data(), file.text.size(), 0)
            : libzip().source_file(archive.get(), file.source.c_str(), 0, 0);
    check(source != nullptr);
    const zip_int64_t index =
        libzip().file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) libzip().source_free(source);
    check(index >= 0);
    const zip_uint32_t mode = file.is_executable ? 0100755 : 0100644;
    check(libzip().file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                                mode << 16) == 0);
  }
  check(libzip().set_archive_comment(archive.get(), own_comment.data(), own_comment.size()) == 0);
  zip_t* closing = archive.release();
  if (libzip().close(closing) == 0) return;
  archive.reset(closing);
  check(false);
}

void require_own_zip(const fs::path& zip) {
  if (!fs::exists(zip)) return;
  int length = 0;
  if (read_start(zip, 2) == "PK") {
    const Archive archive = open_archive(zip, ZIP_RDONLY);
    const char* comment = libzip().get_archive_comment(archive.get(), &length, 0);
    if (comment != nullptr && std::string_view(comment, length) == own_comment) return;
  }
  throw Error(shown_path(zip) +
              " exists and is no earlier export; name another file with --output");
}

}  // namespace judge
