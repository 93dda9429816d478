#include "tests/playground.hpp"

namespace judge {
namespace {

// A package as AtCoder's tools lay it out. Its one crate is local, so nothing is downloaded.
class SlowCargo : public Playground {
 protected:
  SlowCargo() {
    environment["CARGO_NET_OFFLINE"] = "true";
    write("Cargo.toml",
          "[package]\nname = \"abc\"\nversion = \"0.1.0\"\nedition = \"2021\"\n"
          "[dependencies]\nfactor = { path = \"factor\" }\n"
          "[[bin]]\nname = \"abc-a\"\npath = \"src/bin/a.rs\"\n");
    write("factor/Cargo.toml", "[package]\nname = \"factor\"\nversion = \"0.1.0\"\n");
    write("factor/src/lib.rs", "pub const FACTOR: u8 = 2;");
    write("src/bin/a.rs", solution);
    write_case("test/1", "3\n", "6\n");
  }

  const std::string solution = R"(fn main() {
  let mut line = String::new();
  std::io::stdin().read_line(&mut line).unwrap();
  println!("{}", line.trim().parse::<u8>().unwrap() * factor::FACTOR);
})";
};

TEST_F(SlowCargo, ABinaryIsBuiltWithItsCratesAndAgainWhenOneChanges) {
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 0, "AC"));
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 0, "AC"));
  write("factor/src/lib.rs", "pub const FACTOR: u8 = 3;");
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 1, "got 9"));
}

TEST_F(SlowCargo, AFileThatIsReplacedByAnOlderOneIsNoticed) {
  const auto restore = [&](const std::string& name, const std::string& text) {
    write(name, text);
    fs::last_write_time(path(name), fs::file_time_type::clock::now() - std::chrono::hours(1));
  };
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 0, "AC"));
  restore("factor/src/lib.rs", "pub const FACTOR: u8 = 3;");
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 1, "got 9"));
  restore("src/bin/a.rs", replace_all(solution, "* factor", "+ 1 + factor"));
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 1, "got 7"));
  restore("factor/src/lib.rs", "pub const FACTOR: u8 = 4;");
  write("src/bin/a.rs", solution);
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 1, "got 12"));
}

TEST_F(SlowCargo, OnlyTheSolutionsOwnErrorIsACompileError) {
  write("src/bin/b.rs", "fn main() { missing(); }");
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 0, "AC"));
  EXPECT_TRUE(ended(judge("test src/bin/b.rs --cases test"), 1, "src/bin/b.rs:1:13"));
  fs::remove_all(path("factor"));
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 2, "cargo cannot build Cargo.toml"));
}

TEST_F(SlowCargo, DebugNamesTheLineOfAnOverflow) {
  write_case("test/1", "200\n", "400\n");
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test"), 1, "got 144"));
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test --debug"), 1,
                    "src/bin/a.rs:4: attempt to multiply with overflow"));
}

TEST_F(SlowCargo, AFileThatIsNoBinaryOfThePackageIsBuiltAlone) {
  write("brute.rs", "fn main() { println!(\"6\"); }");
  EXPECT_TRUE(ended(judge("test brute.rs --cases test"), 0, "AC"));
  EXPECT_FALSE(exists("target"));
}

TEST_F(SlowCargo, TheSandboxLeavesThePackageAsItIs) {
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test --sandbox"), 0, "AC"));
  EXPECT_FALSE(exists("target") || exists("Cargo.lock"));
  write("factor/src/lib.rs", "pub const FACTOR: u8 = 3;");
  EXPECT_TRUE(ended(judge("test src/bin/a.rs --cases test --sandbox"), 1, "got 9"));
}

TEST_F(SlowCargo, AStudentMayHandInAPackage) {
  fs::create_directories(path("in/ann/src"));
  fs::rename(path("factor"), path("in/ann/factor"));
  write("in/ann/Cargo.toml", replace_all(read("Cargo.toml"), "src/bin/a.rs", "src/main.rs"));
  write("in/ann/src/main.rs", solution);
  EXPECT_TRUE(ended(judge("grade in --cases test"), 0, "1 AC"));
}

TEST_F(SlowCargo, ABundleMayUseARegistrysCratesButNoLocalOne) {
  EXPECT_TRUE(ended(judge("bundle src/bin/a.rs"), 2, "uses the local crate factor"));
  write("src/lib.rs", "pub fn nothing() {}");
  write("src/bin/b.rs", "fn main() { abc::nothing(); }");
  EXPECT_TRUE(ended(judge("bundle src/bin/b.rs"), 2, "uses the local crate abc"));

  write("Cargo.toml", replace_all(read("Cargo.toml"), "{ path = \"factor\" }", "\"0.1\""));
  write(".cargo/config.toml",
        "[source.crates-io]\nreplace-with = 'own'\n[source.own]\ndirectory = 'registry'\n");
  fs::create_directory(path("registry"));
  fs::rename(path("factor"), path("registry/factor"));
  write("registry/factor/.cargo-checksum.json", R"({"files": {}})");
  const Outcome outcome = judge("bundle src/bin/a.rs");
  EXPECT_TRUE(ended(outcome, 0, "needs the online judge to have the crates"));
  EXPECT_EQ(outcome.out, solution);

  const Outcome gate = judge("submit src/bin/a.rs --cases test --to kattis");
  EXPECT_TRUE(ended(gate, 2, "the original is built here in place of the bundle"));
  EXPECT_THAT(gate.out, testing::HasSubstr("src/bin/a.rs  2 s"));
}

}  // namespace
}  // namespace judge
