#pragma once

#include <memory>
#include <string>
#include <vector>

#include "languages/language.hpp"

namespace judge {

class YamlFile;

// The built-in languages, with the user's settings over them.
class Languages {
 public:
  Languages();

  void merge(const YamlFile& yaml);

  const std::vector<std::unique_ptr<Language>>& all() const { return table_; }

  // Null if the extension is unknown.
  const Language* of_file(const fs::path& file) const;

  // By its key, or by a package format's code. Null if there is none.
  const Language* of_code(const std::string& code) const;

  // Those of all languages, since a script or a tester may start a program in any.
  const std::shared_ptr<const CrashWords>& crash_words() const { return crash_words_; }

 private:
  std::vector<std::unique_ptr<Language>> table_;
  std::shared_ptr<const CrashWords> crash_words_;
};

std::unique_ptr<Language> make_bash();
std::unique_ptr<Language> make_c();
std::unique_ptr<Language> make_cargo();
std::unique_ptr<Language> make_cpp();
std::unique_ptr<Language> make_go();
std::unique_ptr<Language> make_java();
std::unique_ptr<Language> make_javascript();
std::unique_ptr<Language> make_kotlin();
std::unique_ptr<Language> make_pypy();
std::unique_ptr<Language> make_python();
std::unique_ptr<Language> make_rust();

}  // namespace judge
