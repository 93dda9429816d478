#include "judging/targets/unpacked.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "formats/zip/unpack.hpp"
#include "platform/files.hpp"

namespace judge {

fs::path unpacked(const fs::path& zip, const Cache& cache, std::int64_t most_bytes) {
  const std::string key = hash_of_parts({"zip", zip, content_stamp(zip)});
  std::optional<fs::path> entry = cache.find(key);
  if (!entry) {
    TemporaryFolder draft = cache.draft(key);
    fs::create_directory(draft.path() / zip.stem());
    unpack_zip(zip, draft.path() / zip.stem(), most_bytes);
    entry = cache.publish(key, draft, {}, now_ns());
  }
  const fs::path folder = *entry / zip.stem();
  std::vector<fs::path> inside = list_folder(folder);
  std::erase(inside, folder / "__MACOSX");
  return inside.size() == 1 && fs::is_directory(inside[0]) && !is_package(folder) ? inside[0]
                                                                                  : folder;
}

}  // namespace judge
