#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <memory>
#include <set>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/shared_library.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "formats/zip/pack.hpp"
#include "formats/zip/unpack.hpp"

namespace judge {
namespace {

// libzip is loaded on first use, so that commands that meet no zip start without it.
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

const Libzip& libzip() {
  static const Libzip loaded;
  return loaded;
}

using Archive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

// With zip_open's flags. Changes are dropped unless it is released to zip_close.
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
    throw Error(fmt::format("{}: the entry {} {}", shown_path(zip_), shortened(entry, 200), cause));
  }

  std::vector<ZipEntry> list(std::int64_t most_bytes) const {
    constexpr zip_int64_t most_entries = 200'000;
    const zip_int64_t count = libzip().get_num_entries(archive_.get(), 0);
    if (count > most_entries) throw Error(shown_path(zip_) + " has more than 200,000 entries");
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
        throw Error(shown_path(zip_) + " holds more than " +
                    (most_bytes < 1024 * mib ? memory_text(most_bytes / 1024)
                                             : std::to_string(most_bytes / 1024 / mib) + " GiB"));
      }
      room -= entry.size;
    }
    return entries;
  }

  ZipEntry entry_at(zip_uint64_t index) const {
    zip_stat_t status{};
    if (libzip().stat_index(archive_.get(), index, 0, &status) != 0) {
      refuse(std::to_string(index + 1), "is damaged");
    }
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    libzip().file_get_external_attributes(archive_.get(), index, 0, &system, &attributes);
    const zip_uint32_t mode = system == ZIP_OPSYS_UNIX ? attributes >> 16 : 0;
    const std::string name =
        replace_all(status.name, "\\", "/");  // As some Windows tools write them.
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
        libzip().fopen_index(archive_.get(), entry.index, 0), libzip().fclose);
    if (!file) {
      refuse(entry.name, std::string("cannot be read: ") + libzip().strerror(archive_.get()));
    }
    std::array<char, 65536> chunk;
    zip_uint64_t total = 0;
    while (const zip_int64_t count = libzip().fread(file.get(), chunk.data(), chunk.size())) {
      if (count < 0) {
        refuse(entry.name, std::string("cannot be read: ") + libzip().file_strerror(file.get()));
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
