#include "toolchain/precompiled_header.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "execution/runner.hpp"
#include "toolchain/compiler_run.hpp"
#include "toolchain/directives.hpp"
#include "toolchain/tools.hpp"

namespace judge {
namespace {

bool mentions(const Sources& sources, const std::string& header) {
  return std::ranges::any_of(
      sources.all, [&](const fs::path& file) { return contains(read_start(file, mib), header); });
}

// The standard headers that come before all else. Only the first must keep its place.
Words leading_headers(const fs::path& source) {
  const std::string code = without_comments(without_bom(read_start(source, 65536)));
  Words names;
  std::size_t end = 0;
  for (const Directive& directive : find_directives(code)) {
    const std::string& written = directive.argument;
    const bool is_standard = directive.name == "include" && written.size() > 2 &&
                             written.starts_with('<') && written.ends_with('>') &&
                             std::all_of(written.begin() + 1, written.end() - 1, is_word_character);
    if (!is_standard || !trim(code.substr(end, directive.begin - end)).empty()) break;
    names.push_back(written.substr(1, written.size() - 2));
    end = directive.end;
  }
  if (!names.empty()) std::sort(names.begin() + 1, names.end());
  return names;
}

}  // namespace

PrecompiledHeader::PrecompiledHeader(const Cache& cache, Words headers, Command compile)
    : files_(cache.files()), headers_(std::move(headers)), compile_(std::move(compile)) {
  const Command key = compile_.with({join(headers_, " "), tool_stamp(compile_.words[0]),
                                     environment_variable("CPATH").value_or(""),
                                     environment_variable("CPLUS_INCLUDE_PATH").value_or("")});
  place_ = cache.place(hash_of_parts(key.words) + "-header");
}

std::optional<fs::path> PrecompiledHeader::folder() const {
  const std::optional<std::int64_t> made = changed_at_ns(place_ / (headers_[0] + ".gch"));
  const auto is_newer = [&](const fs::path& input) { return changed_at_ns(input) > made; };
  const std::vector<fs::path> read = inputs();
  if (!made || read.empty() || std::ranges::any_of(read, is_newer)) return std::nullopt;
  Cache::mark_used(place_);
  return place_;
}

void PrecompiledHeader::discard() const {
  files_.remove(place_);
}

void PrecompiledHeader::make_in_background() const {
  if (const std::optional<Job> job = prepare_job()) Runner::run_in_background(*job, place_);
}

void PrecompiledHeader::make_now(const SandboxRef& sandbox) const {
  std::optional<Job> job = prepare_job();
  if (!job) return;
  job->command.sandbox = sandbox;
  job->writable = job->folder;
  try {
    if (Runner().run(*job).succeeded()) files_.move(job->folder, place_);
  } catch (...) {
    files_.remove(job->folder);
    throw;
  }
  files_.remove(job->folder);
}

std::optional<Job> PrecompiledHeader::prepare_job() const {
  if (folder()) return std::nullopt;
  // The draft folder serves as a lock. After ten minutes, the compile that made it must have died.
  const fs::path draft = place_.string() + "-draft";
  constexpr std::int64_t abandoned_ns = 600'000'000'000;
  if (changed_at_ns(draft).value_or(now_ns()) < now_ns() - abandoned_ns) {
    files_.remove(draft);
  }
  if (!files_.make_folder(draft)) return std::nullopt;
  files_.remove(place_);

  const fs::path target = draft / (headers_[0] + ".gch");
  files_.make_folder(target.parent_path());
  files_.replace(draft / "all.hpp", "#include <" + join(headers_, ">\n#include <") + ">\n");
  Command command = compile_.with({"-c"});
  for (std::string& word : command.words) {
    if (word == "{sources}" || word == "{source}") word = draft / "all.hpp";
    word = replace_all(word, "{binary}", target.string());
    word = replace_all(word, "{deps}", (draft / "deps").string());
  }
  return Job{.command = command, .limits = compiler_limits, .folder = draft};
}

std::vector<Words> headers_to_precompile(const Sources& sources, const Command& compile) {
  const std::string& usual = sources.language->precompiled_header;
  const std::string compiler = compile.words.empty() ? "" : fs::path(compile.words[0]).filename();
  if (usual.empty() || !contains(compiler, "g++") || contains(compiler, "clang")) return {};
  const Words names = mentions(sources, usual) ? Words{usual} : leading_headers(sources.entry);
  // A user's own copy of a header must not lose to the system's.
  const auto is_own_copy = [&](const fs::path& file) {
    return std::ranges::any_of(
        names, [&](const std::string& name) { return file.native().ends_with(name); });
  };
  if (names.empty() || std::ranges::any_of(sources.all, is_own_copy)) return {};
  return {names, Words{names[0]}};
}

}  // namespace judge
