#include "toolchain/precompiled_header.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "execution/runner.hpp"
#include "languages/flags.hpp"
#include "languages/installations.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

PrecompiledHeader::PrecompiledHeader(const Cache& cache, const Language& language, Words headers,
                                     Command compile)
    : files_(cache.files()),
      headers_(std::move(headers)),
      text_("#include <" + join(headers_, ">\n#include <") + ">\n" +
            std::string(language.precompiled_ending)),
      compile_(std::move(compile)) {
  Command key = compile_.with({text_, tool_stamp(compile_.words[0])});
  for (const std::string& name : language.library_variables) {
    key.words.push_back(environment_variable(name.c_str()).value_or(""));
  }
  place_ = cache.place(hash_of_parts(key.words) + "-header");
}

std::optional<fs::path> PrecompiledHeader::folder() const {
  const std::optional<std::int64_t> made = changed_at_ns(place_ / (headers_[0] + ".gch"));
  const auto is_newer = [&](const fs::path& input) { return changed_at_ns(input) > made; };
  const Paths read = inputs();
  if (!made || read.empty() || !fs::exists(place_ / headers_[0]) ||
      std::ranges::any_of(read, is_newer)) {
    return std::nullopt;
  }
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
  // At a second include of the header, GCC looks for its text in this folder.
  files_.replace(draft / headers_[0],
                 "#pragma GCC system_header\n#include_next <" + headers_[0] + ">\n");
  files_.replace(draft / "all.hpp", text_);
  Command command = compile_.with({"-c"});
  for (std::string& word : command.words) {
    if (word == "{sources}" || word == "{source}") word = draft / "all.hpp";
    word = replace_all(word, "{binary}", target.string());
    word = replace_all(word, "{deps}", (draft / "deps").string());
  }
  return Job{.command = command, .limits = compiler_limits, .folder = draft};
}

// The header, if it would help and is ready. If it is not ready, it is noted as wanted.
std::optional<PrecompiledHeader> Toolchain::header_for(const Sources& sources,
                                                       const Command& compile,
                                                       const Strangers& strangers) {
  const std::vector<Words> choices =
      sources.language->headers_to_precompile(sources, compile.words[0]);
  for (const Words& names : choices) {
    if (PrecompiledHeader header(cache_, *sources.language, names, compile); header.folder()) {
      return header;
    }
  }
  // Nothing that runs on after the judge has a sandbox, so it may get no flag of a stranger's.
  const auto chose_flags = [](const Stranger& stranger) {
    return !IncludePaths(stranger.flags).other_flags.empty();
  };
  const bool needs_sandbox =
      gate_.mode() == Sandboxing::all ||
      (gate_.wants(strangers) && std::ranges::any_of(strangers, chose_flags));
  if (!needs_sandbox && !choices.empty() && choices[0][0] == sources.language->precompiled_header) {
    const std::scoped_lock lock(mutex_);
    wanted_headers_.emplace_back(cache_, *sources.language, choices[0], compile);
  }
  return std::nullopt;
}

void Toolchain::precompile_headers() {
  const std::scoped_lock lock(mutex_);
  for (const PrecompiledHeader& header : std::exchange(wanted_headers_, {})) {
    try {
      header.make_in_background();
    } catch (const std::exception&) {
      // Ctrl-C may come even now. The next compile is only slower without it.
    }
  }
}

void Toolchain::precompile_shared_headers(const Paths& programs, const BuildOptions& options,
                                          WorkerPool& workers) {
  constexpr int least_users = 6;
  const bool is_sandboxed = gate_.wants(options.strangers);
  // By the language, the compiler's words and the headers.
  std::map<std::tuple<const Language*, Words, Words>, int> users;
  for (const fs::path& program : programs) {
    throw_if_interrupted();
    try {
      Sources sources = sources_of(program, options.flags);
      if (sources.language == nullptr || sources.language->precompiled_header.empty()) continue;
      if (!sources.language->can_start(sources.entry)) sources.call.emplace();
      const Command compile =
          CompileCommand(sources, options.debug, tools_for(options.strangers)).for_header();
      if (compile.words.empty()) continue;
      const std::vector<Words> choices =
          sources.language->headers_to_precompile(sources, compile.words[0]);
      if (!choices.empty()) ++users[{sources.language, compile.words, choices[0]}];
    } catch (const std::runtime_error&) {
      // Its own build will say what is wrong with it.
    }
  }
  for (const auto& [wanted, count] : std::map(users)) {
    const auto& [language, compile, names] = wanted;
    if (count < least_users && names.size() > 1) users[{language, compile, {names[0]}}] += count;
  }
  std::vector<std::function<void()>> jobs;
  for (const auto& [wanted, count] : users) {
    if (count < least_users) continue;
    jobs.emplace_back([this, is_sandboxed, header = wanted] {
      const auto& [language, compile, names] = header;
      observer_.status("precompiling <" + names[0] + '>');
      PrecompiledHeader(cache_, *language, names, {compile})
          .make_now(is_sandboxed ? std::make_shared<Sandbox>(sandbox_policy_.for_tool(compile[0]))
                                 : nullptr);
    });
  }
  workers.all_of(jobs);
}

}  // namespace judge
