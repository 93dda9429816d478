#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/load.hpp"
#include "platform/files.hpp"
#include "platform/interrupt.hpp"
#include "workspace/targets.hpp"

namespace judge {

fs::path unpacked(const fs::path& zip, const Cache& cache, OutwardLinks links,
                  std::int64_t most_bytes) {
  const std::string key = hash_of_parts(
      {links == OutwardLinks::refused ? "zip" : "zipped program", zip, content_stamp(zip)});
  const fs::path entry = cache.find_or_make(key, [&](const fs::path& draft) {
    const fs::path top = draft / zip.stem();
    cache.files().make_folder(top);
    try {
      const WritableFolder files(top);
      unpack_zip(
          zip,
          {top, [&](const fs::path& name) { files.make_folder(name); },
           [&](const fs::path& name, std::string_view piece) {
             throw_if_interrupted();
             files.append(name, piece);
           },
           [&](const fs::path& name) { files.make_executable(name); },
           [&](const fs::path& name, const std::string& to) { files.make_link(name, to); }, links},
          most_bytes);
    } catch (const Error& failure) {
      const std::string said = replace_all(failure.what(), shown_path(top), shown_path(zip));
      throw Error(replace_all(said, shown_path(draft), shown_path(zip)));
    }
  });
  const fs::path folder = entry / zip.stem();
  const Paths inside = list_folder(folder);
  return inside.size() == 1 && fs::is_directory(inside[0]) && !is_package(folder) ? inside[0]
                                                                                  : folder;
}

fs::path zip_of(const Problem& problem) {
  return !problem.read_from.empty() && is_zip(problem.read_from[0]) ? problem.read_from[0] : "";
}

std::string as_in_zip(const std::string& text, const fs::path& folder, const fs::path& zip) {
  if (zip.empty()) return text;
  return replace_all(replace_all(text, folder.native(), shown_path(zip)), shown_path(folder),
                     shown_path(zip));
}

}  // namespace judge
