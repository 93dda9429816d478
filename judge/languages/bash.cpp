#include "languages/languages.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

class Bash : public Language {
 public:
  Bash()
      : Language({.key = "bash",
                  .name = "Bash",
                  .extensions = {".sh", ".bash"},
                  .compile = {"bash", "-n", "{source}"},
                  .run = {"bash", "{source}"},
                  .empty_program = ":"}) {
    is_shell = true;
    crash_words = {
        .crash = {": No such file or directory", ": command not found", ": Syntax error: "}};
  }

  // A script's own first line may name any shell, so one that can start itself is left to do so.
  void complete(Sources& sources, const Languages& /*languages*/) const override {
    if (is_executable(sources.root) && read_start(sources.root, 2) == "#!") {
      sources.language = nullptr;
    }
  }

  // The CR of a Windows line end would become part of the line's last word.
  std::optional<std::string> mended(const fs::path& source) const override {
    const std::string text = read_start(source, max_text_bytes);
    if (!contains(text, "\r\n") || text.find('\0') != std::string::npos) return std::nullopt;
    return tidied_text(text);
  }

  std::optional<ShellLines> shell_lines(const Words& files,
                                        const std::string& /*binary*/) const override {
    return ShellLines{"", "bash \"$here\"/" + files[0]};
  }
};

}  // namespace

std::unique_ptr<Language> make_bash() {
  return std::make_unique<Bash>();
}

}  // namespace judge
