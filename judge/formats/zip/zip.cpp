#include <zip.h>

#include <array>
#include <memory>
#include <set>
#include <tuple>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "formats/zip/zip.hpp"

namespace judge {
namespace {

// libzip is loaded on first use, so that commands that meet no zip start without it.
#define LIBZIP(function) LAZY_FUNCTION(RUBBLE_ZIP_LIBRARY, "a zip", function)

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

// With zip_open's flags. Changes are dropped unless it is released to zip_close.
Archive open_archive(const fs::path& file, int flags) {
  int code = 0;
  Archive archive(LIBZIP(zip_open)(file.c_str(), flags, &code), LIBZIP(zip_discard));
  if (archive) return archive;
  zip_error_t error;
  LIBZIP(zip_error_init_with_code)(&error, code);
  const std::string cause = LIBZIP(zip_error_strerror)(&error);
  LIBZIP(zip_error_fini)(&error);
  throw Error("cannot open {}: {}", shown_path(file), cause);
}

constexpr std::string_view own_comment = "Exported by Rubble Kit";

struct ZipEntry {
  zip_uint64_t index;
  fs::path name;
  zip_uint64_t size;
  bool is_folder;
  bool is_link;
  bool is_executable;
};

bool points_outside(const fs::path& relative) {
  const fs::path normal = relative.lexically_normal();
  return relative.is_absolute() || (!normal.empty() && *normal.begin() == "..");
}

class Unpacker {
 public:
  Unpacker(const fs::path& zip, const ZipDestination& destination)
      : zip_(zip),
        destination_(destination),
        folder_(fs::canonical(destination.folder)),
        archive_(open_archive(zip, ZIP_RDONLY)) {}

  // Links come last, so that nothing is written through one.
  void unpack(std::int64_t most_bytes) const {
    const std::vector<ZipEntry> entries = list(most_bytes);
    for (const ZipEntry& entry : entries) {
      if (entry.is_folder || entry.is_link) {
        destination_.make_folder(entry.is_folder ? entry.name : entry.name.parent_path());
      } else {
        write(entry);
      }
    }
    for (const ZipEntry& entry : entries) {
      if (!entry.is_link) continue;
      std::string target;
      read(entry, [&](std::string_view bytes) { target += bytes; });
      if (fs::exists(fs::symlink_status(folder_ / entry.name))) {
        refuse(entry.name, "is both a link and a folder");
      }
      if (points_outside(entry.name.parent_path() / target)) {
        if (destination_.outward_links == OutwardLinks::refused) {
          refuse(entry.name, "is a link that points outside it");
        }
        target = ".outside the zip";
      }
      destination_.make_link(entry.name, target);
    }
    for (const ZipEntry& entry : entries) {
      std::error_code circular;
      if (entry.is_link &&
          points_outside(
              fs::weakly_canonical(folder_ / entry.name, circular).lexically_relative(folder_))) {
        refuse(entry.name, "is a link that points outside it");
      }
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& entry, const std::string& cause) const {
    throw Error("{}: the entry {} {}", shown_path(zip_), shortened(entry, 200), cause);
  }

  std::vector<ZipEntry> list(std::int64_t most_bytes) const {
    constexpr zip_int64_t most_entries = 200'000;
    const zip_int64_t count = LIBZIP(zip_get_num_entries)(archive_.get(), 0);
    if (count > most_entries) throw Error("{} has more than 200,000 entries", shown_path(zip_));
    std::vector<ZipEntry> entries;
    std::set<fs::path> names;
    zip_uint64_t room = most_bytes;
    for (zip_int64_t index = 0; index < count; ++index) {
      const ZipEntry& entry = entries.emplace_back(entry_at(index));
      if (points_outside(entry.name)) refuse(entry.name, "points outside it");
      if (std::ranges::count(entry.name.native(), '/') >= std::ptrdiff_t{deepest_walk}) {
        refuse(entry.name, "lies more than 64 folders deep");
      }
      if (!entry.is_folder && !names.insert(entry.name).second) {
        refuse(entry.name, "is there twice");
      }
      if (entry.is_link && entry.size > 4096) refuse(entry.name, "is too long for a link");
      if (entry.size > room) {
        throw Error("{} holds more than {}", shown_path(zip_),
                    most_bytes < 1024 * mib ? memory_text(most_bytes / 1024)
                                            : std::to_string(most_bytes / 1024 / mib) + " GiB");
      }
      room -= entry.size;
    }
    return entries;
  }

  ZipEntry entry_at(zip_uint64_t index) const {
    zip_stat_t status{};
    if (LIBZIP(zip_stat_index)(archive_.get(), index, 0, &status) != 0) {
      refuse(std::to_string(index + 1), "is damaged");
    }
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    LIBZIP(zip_file_get_external_attributes)(archive_.get(), index, 0, &system, &attributes);
    const zip_uint32_t mode = system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
    // Some Windows tools write backslashes.
    const std::string name = replace_all(status.name, "\\", "/");
    return {index,
            fs::path(name).lexically_normal(),
            status.size,
            name.ends_with('/'),
            (mode & 0170000) == 0120000,
            (mode & 0100) != 0};
  }

  template <class Take>
  void read(const ZipEntry& entry, const Take& take) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        LIBZIP(zip_fopen_index)(archive_.get(), entry.index, 0), LIBZIP(zip_fclose));
    if (!file) {
      refuse(entry.name, std::string("cannot be read: ") + LIBZIP(zip_strerror)(archive_.get()));
    }
    std::array<char, 65536> chunk;
    zip_uint64_t total = 0;
    while (const zip_int64_t count = LIBZIP(zip_fread)(file.get(), chunk.data(), chunk.size())) {
      if (count < 0) {
        refuse(entry.name, std::string("cannot be read: ") + LIBZIP(zip_file_strerror)(file.get()));
      }
      if ((total += count) > entry.size) refuse(entry.name, "is larger than it says");
      take(std::string_view(chunk.data(), count));
    }
  }

  void write(const ZipEntry& entry) const {
    if (entry.size == 0) destination_.append(entry.name, "");
    read(entry, [&](std::string_view bytes) { destination_.append(entry.name, bytes); });
    if (entry.is_executable) destination_.make_executable(entry.name);
  }

  const fs::path& zip_;
  const ZipDestination& destination_;
  fs::path folder_;
  Archive archive_;
};

}  // namespace

bool is_zip(const fs::path& file) {
  return is_one_of(lowercase(file.extension().native()), {".zip", ".kpp"}) &&
         fs::is_regular_file(file);
}

void unpack_zip(const fs::path& zip, const ZipDestination& destination, std::int64_t most_bytes) {
  Unpacker(zip, destination).unpack(most_bytes);
}

void pack_zip(const fs::path& zip, const PackedFiles& files) {
  Archive archive = open_archive(zip, ZIP_CREATE | ZIP_TRUNCATE);
  const auto check = [&](bool succeeded) {
    if (!succeeded) {
      throw Error("cannot write {}: {}", shown_path(zip), LIBZIP(zip_strerror)(archive.get()));
    }
  };
  // DOMjudge finds a submission of several files by its folder's entry.
  std::set<std::string> folders;
  for (const auto& [name, file] : files) {
    for (std::size_t slash = 0; (slash = name.find('/', slash + 1)) != std::string::npos;) {
      const auto [folder, is_new] = folders.insert(name.substr(0, slash));
      if (is_new) check(LIBZIP(zip_dir_add)(archive.get(), folder->c_str(), ZIP_FL_ENC_UTF_8) >= 0);
    }
    zip_source_t* source =
        file.source.empty()
            ? LIBZIP(zip_source_buffer)(archive.get(), file.text.data(), file.text.size(), 0)
            : LIBZIP(zip_source_file)(archive.get(), file.source.c_str(), 0, 0);
    check(source != nullptr);
    const zip_int64_t index =
        LIBZIP(zip_file_add)(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) LIBZIP(zip_source_free)(source);
    check(index >= 0);
    const zip_uint32_t mode = file.is_executable ? 0100755 : 0100644;
    check(LIBZIP(zip_file_set_external_attributes)(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                                   mode << 16) == 0);
  }
  check(LIBZIP(zip_set_archive_comment)(archive.get(), own_comment.data(), own_comment.size()) ==
        0);
  check(LIBZIP(zip_close)(archive.get()) == 0);
  std::ignore = archive.release();  // Closing it has freed it.
}

void require_own_zip(const fs::path& zip) {
  if (!fs::exists(zip)) return;
  int length = 0;
  if (read_start(zip, 2) == "PK") {
    const Archive archive = open_archive(zip, ZIP_RDONLY);
    const char* comment = LIBZIP(zip_get_archive_comment)(archive.get(), &length, 0);
    if (comment != nullptr && std::string_view(comment, length) == own_comment) return;
  }
  throw Error("{} exists and is no earlier export; name another file with --output",
              shown_path(zip));
}

}  // namespace judge
