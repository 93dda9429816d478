#pragma once

#include "languages/language.hpp"

namespace judge {

// One file, built by rustc. Cargo shares all of this but the build.
class Rust : public Language {
 public:
  explicit Rust(LanguageSettings settings);

  void complete(Sources& sources, const Languages& languages) const override;
  Imports imports(const Sources& sources, const Tools& tools) const override;
  Words compile_command(const Words& flags) const override;
  Compiled build(const Compilation& compilation) const override;
  std::optional<CrashReport> crash_report(std::string_view errors) const override;
  Bundle bundle(const Sources& sources, const Tools& tools) const override;
};

// The source, with each `mod name;` replaced by the module's own file, which joins `files`. Only a
// nightly rustc could be asked for this.
std::string with_rust_modules(const fs::path& source, Paths& files);

}  // namespace judge
