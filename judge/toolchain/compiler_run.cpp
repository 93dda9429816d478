#include "toolchain/compiler_run.hpp"

#include "execution/faults.hpp"
#include "execution/machine_faults.hpp"
#include "execution/runner.hpp"
#include "platform/machine.hpp"
#include "toolchain/sources.hpp"

namespace judge {

std::string from_current_folder(const std::string& said) {
  const std::string here = fs::current_path() / "";
  return here == "/" ? said : replace_all(said, here, "");
}

Compiled run_compiler(const Command& command, const fs::path& folder, const fs::path& draft) {
  const Capture words(compiler_limits.output_bytes);
  Execution execution = Runner().run({.command = command,
                                      .limits = compiler_limits,
                                      .streams = {.errors = &words.descriptor()},
                                      .folder = folder,
                                      .writable = draft});
  // An error in a template may lie below pages of notes.
  execution.errors = words.abridged(128 << 10);
  const std::optional<Ruling> fault = find_fault(execution, compiler_limits);
  if (!fault) return {false, execution.errors};
  if (const auto cause = machine_fault(execution, compiler_limits)) {
    throw Error("cannot compile: " + *cause);
  }
  // The compiler has removed its files by now, so some room may be free again. Its message may not
  // have fitted either.
  const bool blames_disk = execution.errors.empty() ||
                           contains_any(execution.errors, {"No space left", "quota exceeded"});
  for (const fs::path& used : {temporary_root(), cache_folder()}) {
    if (blames_disk ? is_full(used, 64 * mib) : is_full(used)) {
      throw Error("cannot compile: No space left in " + used.string());
    }
  }
  if (fault->verdict == Verdict::JE) throw Unavailable("the compiler " + fault->message);
  const std::string said = from_current_folder(execution.errors);
  const bool explains = execution.exited() && !said.empty();
  return {true, explains ? said : said + "the compiler failed: " + fault->message,
          !execution.exited()};
}

}  // namespace judge
