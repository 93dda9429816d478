#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// A row of the table. The commands hold placeholders such as {source}.
struct Language {
  std::string key;
  std::string name;
  Words extensions;
  Words compile;
  Words run;
  Words static_flags;  // Left out with sanitizers, and where the static libraries are missing.
  Words debug_flags;
  std::string precompiled_header;
  std::string empty_program;
  std::int64_t runtime_memory_mib = 0;  // Allowed on top of the limit, for a virtual machine.

  // The first program that it needs and that is not installed.
  std::optional<std::string> missing_tool() const;
  // Whether its compiler lists the files that it read.
  bool reports_reads() const { return contains(join(compile, " "), "{deps}"); }
  bool runs_from_source() const {
    return contains(join(run, " "), "{source}") || contains(join(run, " "), "{sources}");
  }
  // In the ICPC package format.
  std::string code() const { return key == "python" || key == "pypy" ? "python3" : key; }
  bool has_includes() const { return key == "c" || key == "cpp"; }
};

class YamlFile;

// The built-in table, with the user's settings over it.
class Languages {
 public:
  Languages();
  void merge(const YamlFile& settings);

  const std::vector<Language>& all() const { return table_; }

  // Null if the extension is unknown.
  const Language* of_file(const fs::path& file) const;
  // By its key, or its code in the ICPC package format. Null if there is none.
  const Language* of_code(const std::string& code) const;

 private:
  std::vector<Language> table_;
};

}  // namespace judge
