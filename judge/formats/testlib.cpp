#include "formats/testlib.hpp"

#include <algorithm>

namespace judge {
namespace {

bool has_testlib(const fs::path& folder) {
  return fs::is_regular_file(folder / "testlib.h");
}

}  // namespace

bool program_mentions(const ProgramSpec& program, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(files_of(program.source), [&](const std::string& file) {
    return !file.ends_with("/testlib.h") && contains_any(read_start(file, max_text_bytes), phrases);
  });
}

void recognise_testlib(ProgramSpec& program, const std::vector<fs::path>& folders) {
  const fs::path& source = program.source;
  if (fs::exists(source / "build") || fs::exists(source / "run") ||
      !program_mentions(program, {"testlib.h"})) {
    return;
  }
  fs::path home = fs::is_directory(source) ? source : source.parent_path();
  if (const auto found = std::ranges::find_if(folders, has_testlib);
      !has_testlib(home) && found != folders.end()) {
    home = *found;
    program.flags.push_back("-I" + home.string());
  }
  const std::string header = read_start(home / "testlib.h", max_text_bytes);
  if (contains_any(header, {"judgemessage.txt", "OK_EXIT_CODE 42"})) {
    if (contains(header, "DOMJUDGE")) program.flags.emplace_back("-DDOMJUDGE");
  } else if (program_mentions(
                 program, {"registerTestlibCmd", "registerInteraction", "registerValidation"}) &&
             !program_mentions(program, {"OK_EXIT_CODE 42", "judgemessage.txt"})) {
    program.protocol = Protocol::testlib;
  }
}

}  // namespace judge
