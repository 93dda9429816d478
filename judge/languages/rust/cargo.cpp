// A binary of a Cargo package, which may use crates. Cargo answers in JSON, which is YAML too.

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <chrono>

#include "base/environment.hpp"
#include "languages/languages.hpp"
#include "languages/rust/rust.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {
namespace {

// The first build compiles every crate that the package lists.
constexpr Limits cargo_limits{.cpu_seconds = 1800, .memory_mib = 16384, .output_bytes = 1024 * mib};

fs::path cargo_home() {
  return environment_variable("CARGO_HOME").value_or(home_folder() / ".cargo");
}

Words metadata_question(const std::string& cargo) {
  return {cargo, "metadata", "--offline", "--no-deps", "--format-version=1"};
}

// Whether the file changed after the artifact was made, but bears an earlier date, as a restored
// backup does. Cargo goes by the date alone.
bool changed_unnoticed(const fs::path& file, const fs::path& artifact) {
  std::error_code absent;
  const fs::file_time_type made = fs::last_write_time(artifact, absent);
  const std::chrono::nanoseconds made_ns = std::chrono::file_clock::to_sys(made).time_since_epoch();
  return changed_at_ns(file) > made_ns.count() && fs::last_write_time(file, absent) <= made;
}

// One build. It happens in the package itself, so that it shares the crates that the user has
// built. In the sandbox, where cargo cannot write there, it happens in a copy of the files that are
// shown.
class CargoBuild {
 public:
  explicit CargoBuild(const Compilation& compilation)
      : compilation_(compilation), package_(compilation.sources.home), place_(package_) {
    if (!compilation.sandbox) return;
    place_ = compilation.folder / "package";
    for (const Paths* files : {&compilation.sources.all, &compilation.sandbox->readable}) {
      for (const fs::path& file : *files) {
        if (!lies_in(file, package_) || !fs::is_regular_file(file)) continue;
        WritableFolder(compilation.folder)
            .replace(place_ / file.lexically_relative(package_), read_file(file));
      }
    }
    variables_ = {"CARGO_HOME=" + cargo_home().string(), "CARGO_BUILD_JOBS=4"};
  }

  Compiled run() {
    // Another judge could put a build with other flags in the place of ours before it is copied.
    const Descriptor lock = lock_folder(place_);
    Words words = compilation_.words;
    splice(words, "{bin}", {binary_name()});
    words.insert(words.begin() + 2, {"--quiet", "--message-format=json-render-diagnostics"});
    Words offline = words;
    offline.insert(offline.begin() + 2, "--offline");
    Compiled compiled = cargo(offline);
    const auto lacks_crates = [&] {
      return compiled.failed && !contains(compiled.said, "could not compile");
    };
    if (lacks_crates() && !compilation_.sandbox) compiled = cargo(words);
    if (lacks_crates()) refuse(compiled.said);
    if (!compiled.failed && clean_stale_packages(words)) compiled = cargo(offline);
    if (!compiled.failed) take_results(compiled);
    WritableFolder(compilation_.folder).remove("package");
    return compiled;
  }

 private:
  Compiled cargo(Words words) {
    words.insert(words.begin() + 2, {"--manifest-path", place_ / "Cargo.toml"});
    const Capture printed(cargo_limits.output_bytes);
    Compiled compiled = run_compiler({words, {}, compilation_.sandbox, variables_},
                                     compilation_.sandbox ? compilation_.folder : package_,
                                     compilation_.folder, cargo_limits, &printed);
    printed_ = printed.text();
    return compiled;
  }

  [[noreturn]] void refuse(const std::string& said) const {
    throw Unavailable("cargo cannot build {}{}:\n{}", shown_path(package_ / "Cargo.toml"),
                      compilation_.sandbox ? " in the sandbox" : "", trim(said));
  }

  std::string binary_name() {
    const Compiled asked = cargo(metadata_question(compilation_.words[0]));
    if (asked.failed) refuse(asked.said);
    const fs::path& entry = compilation_.sources.entry;
    for (const YAML::Node& package : YAML::Load(printed_)["packages"]) {
      for (const YAML::Node& target : package["targets"]) {
        std::error_code absent;
        if (target["kind"][0].Scalar() == "bin" &&
            fs::equivalent(target["src_path"].Scalar(), place_ / entry.lexically_relative(package_),
                           absent)) {
          return target["name"].Scalar();
        }
      }
    }
    throw Unavailable("{} is no binary of {}", shown_path(entry),
                      shown_path(package_ / "Cargo.toml"));
  }

  // Other crates come from a registry or from git, and the lock file pins those.
  std::vector<YAML::Node> local_artifacts() const {
    std::vector<YAML::Node> artifacts;
    for (const std::string_view line : split_lines(printed_)) {
      if (line.starts_with(R"({"reason":"compiler-artifact")") && contains(line, "path+file:")) {
        artifacts.push_back(YAML::Load(std::string(line)));
      }
    }
    return artifacts;
  }

  fs::path built_binary() const {
    for (const YAML::Node& artifact : local_artifacts()) {
      if (artifact["executable"].IsNull()) continue;
      fs::path binary = artifact["executable"].Scalar();
      // A macro that runs in the sandbox could print a line that names any file.
      if (!compilation_.sandbox || really_lies_in(binary, compilation_.folder)) return binary;
    }
    refuse("it made no program");
  }

  // Says whether cargo took any package for fresh that is not.
  bool clean_stale_packages(const Words& build) {
    const Paths sources = read_dependencies(built_binary().string() + ".d", place_);
    Words stale;
    for (const YAML::Node& artifact : local_artifacts()) {
      const auto outdates_it = [&](const fs::path& file) {
        return changed_unnoticed(file, artifact["filenames"][0].Scalar());
      };
      if (!artifact["fresh"].as<bool>() || std::ranges::none_of(sources, outdates_it)) continue;
      const std::string id = artifact["package_id"].Scalar();
      append(stale, {"-p", id.substr(0, id.find(' '))});
    }
    if (stale.empty()) return false;
    if (contains(build, "--release")) stale.emplace_back("--release");
    const Compiled cleaned = cargo(Command{{build[0], "clean", "--offline"}}.with(stale).words);
    if (cleaned.failed) refuse(cleaned.said);
    return true;
  }

  void take_results(Compiled& compiled) const {
    const fs::path binary = built_binary();
    for (const YAML::Node& artifact : local_artifacts()) {
      compiled.read.emplace_back(artifact["manifest_path"].as<std::string>(""));
    }
    const WritableFolder files(compilation_.folder);
    files.replace("program", read_file(binary, cargo_limits.output_bytes));
    files.make_executable("program");
    append(compiled.read, read_dependencies(binary.string() + ".d", place_));
    for (fs::path& file : compiled.read) {
      if (lies_in(file, place_)) file = package_ / file.lexically_relative(place_);
    }
    compiled.read.push_back(cargo_home() / "config.toml");
    for (fs::path folder = package_; folder.has_relative_path(); folder = folder.parent_path()) {
      for (const char* name : {"Cargo.toml", "Cargo.lock", ".cargo/config.toml", ".cargo/config",
                               "rust-toolchain", "rust-toolchain.toml"}) {
        compiled.read.push_back(folder / name);
      }
    }
  }

  const Compilation& compilation_;
  fs::path package_;
  fs::path place_;  // The package, or its copy.
  Words variables_;
  std::string printed_;  // By its last run.
};

// The libraries that no online judge has: the package's own, and those that it names by a path.
Words local_crates(const std::string& metadata) {
  Words names;
  for (const YAML::Node& package : YAML::Load(metadata)["packages"]) {
    for (const YAML::Node& target : package["targets"]) {
      if (target["kind"][0].Scalar() == "lib") names.push_back(target["name"].Scalar());
    }
    for (const YAML::Node& crate : package["dependencies"]) {
      if (crate["path"]) {
        names.push_back(crate[crate["rename"].IsNull() ? "name" : "rename"].Scalar());
      }
    }
  }
  for (std::string& name : names) std::ranges::replace(name, '-', '_');
  return names;
}

class Cargo : public Rust {
 public:
  Cargo()
      : Rust({.key = "cargo",
              .name = "Rust with Cargo",
              .compile =
                  split_words("cargo rustc --release --bin {bin} -- --cfg ONLINE_JUDGE {flags}")}) {
    build_variables = {"RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET", "CARGO_HOME"};
  }

  bool is_source(const fs::path& file) const override {
    return file.extension() == ".rs" || file.stem() == "Cargo";
  }

  void complete(Sources& sources, const Languages& /*languages*/) const override {
    sources.home = sources.compiler_folder =
        folder_with("Cargo.toml", sources.entry.parent_path()).value_or(sources.home);
  }

  Imports imports(const Sources& sources, const Tools& /*tools*/) const override {
    return {sources.within_reach(), false};
  }

  bool reports_reads(const Sources& /*sources*/) const override { return true; }
  Compiled build(const Compilation& compilation) const override {
    return CargoBuild(compilation).run();
  }

  void add_packages(Sandbox& sandbox) const override {
    append(sandbox.readable, {cargo_home() / "registry", cargo_home() / "git"});
  }

  Bundle bundle(const Sources& sources, const Tools& tools) const override {
    Bundle bundle = Rust::bundle(sources, tools);
    const Words where{"--manifest-path", sources.home / "Cargo.toml"};
    const std::string metadata =
        tools.ask(Command{metadata_question(compile[0])}.with(where).words);
    for (const std::string& crate : local_crates(metadata)) {
      const auto names_it = [&](std::string_view word) {
        const std::size_t at = word.data() - bundle.text.data();
        return word == crate && (bundle.text.compare(at + word.size(), 2, "::") == 0 ||
                                 bundle.text.substr(0, at).ends_with("extern crate "));
      };
      if (std::ranges::any_of(identifiers_in(bundle.text), names_it)) {
        throw Error(
            "{} cannot stand alone, because it uses the local crate {}; only "
            "`mod` files are bundled",
            shown_path(sources.entry), crate);
      }
    }
    bundle.needs_project = true;
    bundle.note =
        "it needs the online judge to have the crates that it uses; none is put inside it, "
        "so the original is built here in place of the bundle";
    return bundle;
  }
};

}  // namespace

std::unique_ptr<Language> make_cargo() {
  return std::make_unique<Cargo>();
}

}  // namespace judge
