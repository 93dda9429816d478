#include "judging/targets/unpacked.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/zip/unpack.hpp"
#include "platform/files.hpp"
#include "platform/interrupt.hpp"

namespace judge {
namespace {

void unpack_into(const fs::path& folder, const fs::path& zip, std::int64_t most_bytes) {
  const WritableFolder files(folder);
  unpack_zip(zip,
             {folder, [&](const fs::path& name) { files.make_folder(name); },
              [&](const fs::path& name, std::string_view piece) {
                throw_if_interrupted();
                files.append(name, piece);
              },
              [&](const fs::path& name) { files.make_executable(name); },
              [&](const fs::path& name, const std::string& to) { files.make_link(name, to); }},
             most_bytes);
}

}  // namespace

fs::path unpacked(const fs::path& zip, const Cache& cache, std::int64_t most_bytes) {
  const std::string key = hash_of_parts({"zip", zip, content_stamp(zip)});
  std::optional<fs::path> entry = cache.find(key);
  if (!entry) {
    TemporaryFolder draft = cache.draft(key);
    const fs::path top = draft.path() / zip.stem();
    cache.files().make_folder(top);
    try {
      unpack_into(top, zip, most_bytes);
      entry = cache.publish(key, draft, {}, now_ns());
    } catch (const Error& failure) {
      const std::string said = replace_all(failure.what(), shown_path(top), shown_path(zip));
      throw Error(replace_all(said, shown_path(draft.path()), shown_path(zip)));
    }
  }
  const fs::path folder = *entry / zip.stem();
  std::vector<fs::path> inside = list_folder(folder);
  std::erase(inside, folder / "__MACOSX");
  return inside.size() == 1 && fs::is_directory(inside[0]) && !is_package(folder) ? inside[0]
                                                                                  : folder;
}

}  // namespace judge
