// A binary of a Cargo package, which may use crates. Cargo answers in JSON, which is YAML too.

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <iterator>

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
    throw Unavailable(fmt::format("cargo cannot build {}{}:\n{}",
                                  shown_path(package_ / "Cargo.toml"),
                                  compilation_.sandbox ? " in the sandbox" : "", trim(said)));
  }

  std::string binary_name() {
    const Compiled asked =
        cargo({compilation_.words[0], "metadata", "--offline", "--no-deps", "--format-version=1"});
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
    throw Unavailable(shown_path(entry) + " is no binary of " +
                      shown_path(package_ / "Cargo.toml"));
  }

  void take_results(Compiled& compiled) const {
    fs::path binary;
    for (const std::string_view line : split_lines(printed_)) {
      // Other crates come from a registry or from git, and the lock file pins those.
      if (!line.starts_with(R"({"reason":"compiler-artifact")") || !contains(line, "path+file:")) {
        continue;
      }
      const YAML::Node artifact = YAML::Load(std::string(line));
      compiled.read.emplace_back(artifact["manifest_path"].as<std::string>(""));
      if (!artifact["executable"].IsNull()) binary = artifact["executable"].Scalar();
    }
    // A macro that runs in the sandbox could print a line that names any file.
    if (binary.empty() || (compilation_.sandbox && !really_lies_in(binary, compilation_.folder))) {
      refuse("it made no program");
    }
    const WritableFolder files(compilation_.folder);
    files.replace("program", read_file(binary, cargo_limits.output_bytes));
    files.make_executable("program");
    std::ranges::copy(read_dependencies(binary.string() + ".d", place_),
                      std::back_inserter(compiled.read));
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
    sandbox.readable.insert(sandbox.readable.end(),
                            {cargo_home() / "registry", cargo_home() / "git"});
  }

  Bundle bundle(const Sources& sources, const Tools& tools) const override {
    Bundle bundle = Rust::bundle(sources, tools);
    bundle.needs_project = true;
    bundle.note =
        "it needs the online judge to have the crates that it uses; none is put inside it";
    return bundle;
  }
};

}  // namespace

std::unique_ptr<Language> make_cargo() {
  return std::make_unique<Cargo>();
}

}  // namespace judge
