#include "toolchain/precompiled_header.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "execution/runner.hpp"
#include "languages/version_managers.hpp"

namespace judge {

PrecompiledHeader::PrecompiledHeader(const Cache& cache, const Language& language, Words headers,
                                     Command compile)
    : files_(cache.files()), headers_(std::move(headers)), compile_(std::move(compile)) {
  Command key = compile_.with({join(headers_, " "), tool_stamp(compile_.words[0])});
  for (const std::string& name : language.library_variables) {
    key.words.push_back(environment_variable(name.c_str()).value_or(""));
  }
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

}  // namespace judge
