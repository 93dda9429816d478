#include <tuple>
#include "tests/package_playground.hpp"

namespace judge {
namespace {

using ForeignEndToEnd = PackagePlayground;

TEST_F(ForeignEndToEnd, APolygonPackageIsJudgedAndLeftAsItIs) {
  write_polygon();
  const Words before = files_of(path("p"));
  EXPECT_TRUE(ended(judge("gen p"), 0, "4 generated"));
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK  submissions: 2 as expected"));
  EXPECT_EQ(result_of(run_of("p/solutions/small.sh", "")), "WA 65.0");
  write("near.sh", "read n; echo $((2 * n + n / 20))");
  EXPECT_EQ(result_of(run_of("near.sh")), "AC 70.0");
  write("no_sample.sh", "read n; echo $((n == 1 ? 0 : 2 * n))");
  EXPECT_EQ(result_of(run_of("no_sample.sh")), "WA 60.0");
  EXPECT_TRUE(
      ended(judge("stress p/solutions/small.sh --seed 1"), 1, "saved as counterexample-1.in"));
  EXPECT_TRUE(ended(judge("add p", "1"), 2, "cannot take new cases"));
  EXPECT_EQ(files_of(path("p")), before);
}

TEST_F(ForeignEndToEnd, PolygonsNamedFilesAndInteractorsWork) {
  write_polygon("input-file='in.txt' output-file='out.txt'");
  write("p/solutions/main.sh", "echo $((2 * $(cat in.txt))) > out.txt");
  EXPECT_EQ(result_of(run_of("p/solutions/main.sh")), "AC 100.0");
  EXPECT_TRUE(ended(judge("test p/solutions/small.sh"), 1, "it wrote no out.txt"));
  write_polygon("", "<interactor><source path='files/talk.c'/></interactor>");
  write_program("p/files/talk.c",
                "registerInteraction(v); printf(\"%d\\n\", readInt(inf)); fflush(stdout); "
                "fprintf(tout, \"%d\\n\", readInt(ouf));");
  EXPECT_EQ(result_of(run_of("p/solutions/small.sh")), "WA 65.0");
}

TEST_F(ForeignEndToEnd, PolygonsGroupsPayTheirLowestPercentage) {
  write_polygon("treat-points-from-checker-as-percent='true'");
  write("p/problem.xml",
        replace_all(read("p/problem.xml"), R"(<group name="b" points-policy="each-test"/>)",
                    R"(<group name="b" points-policy="complete-group"><dependencies>)"
                    R"(<dependency group="a"/></dependencies></group>)"));
  write_program(
      "p/check.c",
      "registerTestlibCmd(v); int off = readInt(ouf) - readInt(ans); if (off < 0 || off > 1) "
      "quit(1, \"wrong answer\"); quit(7, off ? \"points 50\" : \"points 100\");");
  const auto when_near_on = [&](const std::string& number) {
    write("a.sh", "read n; echo $((2 * n + (n == " + number + ")))");
    return result_of(run_of("a.sh"));
  };
  EXPECT_EQ(when_near_on("0"), "AC 100.0");
  EXPECT_EQ(when_near_on("20"), "AC 70.0");
  EXPECT_EQ(when_near_on("2"), "AC 50.0");
  EXPECT_EQ(when_near_on("1"), "AC 50.0");
  for (const std::string part : {"1", "2"}) {
    judge(join({"test a.sh --cases p --shard ", part, "/2 --json ", part, ".json"}, ""));
  }
  EXPECT_TRUE(ended(judge("report 1.json 2.json"), 0, "score 50 of 100"));
  EXPECT_EQ(result_of(run_of("p/solutions/small.sh")), "WA 40.0");
}

TEST_F(ForeignEndToEnd, OnlyPolygonsCheckerIsToldTheGroup) {
  write_polygon("", "<interactor><source path='files/talk.c'/></interactor>");
  write_program("p/files/talk.c",
                "if (n > 4) return 3; registerInteraction(v); printf(\"%d\\n\", readInt(inf)); "
                "fflush(stdout); fprintf(tout, \"%d\\n\", readInt(ouf));");
  write_program("p/check.c",
                "/* checker.group() */ if (n < 8) return 3; registerTestlibCmd(v); "
                "return readInt(ouf) != readInt(ans);");
  EXPECT_EQ(result_of(run_of("p/solutions/main.sh")), "AC 100.0");
}

TEST_F(ForeignEndToEnd, AMalformedPolygonPackageNamesItsLine) {
  write_polygon();
  const std::string xml = read("p/problem.xml");
  for (const auto& [from, to, line] : {std::tuple{">1000<", ">1 s<", ":3: "},
                                       {"tests/%02d<", "../%02d<", ":4: "},
                                       {"gen 2\"", "gem 2\"", ":5: "},
                                       {"</groups>", "</group>", ":8: "},
                                       {"wrong-answer", "wrong", ":14: "},
                                       {"t>4<", "t>5<", ":3: "}}) {
    write("p/problem.xml", replace_all(xml, from, to));
    EXPECT_TRUE(ended(judge("verify p"), 2, std::string("p/problem.xml") + line));
  }
}

TEST_F(ForeignEndToEnd, ALibraryCheckerProblemIsHeldToItsHashes) {
  write_library_checker();
  const Words before = files_of(path("p"));
  EXPECT_TRUE(ended(judge("verify p"), 0, "OK  submissions: 2 as expected"));
  EXPECT_TRUE(ended(judge("stress p/sol/wa.cpp --shrink-seconds 0"), 1, "saved as"));
  EXPECT_EQ(files_of(path("p")), before);
  write("p/info.toml", replace_all(read("p/info.toml"), "1_0", "11"));
  EXPECT_TRUE(ended(judge("verify p"), 2,
                    "info.toml:6: random_00: its input differs from the package's SHA-256"));
  write("p/info.toml", "title = 'a'\ntimelimit = ");
  EXPECT_TRUE(ended(judge("verify p"), 2, "info.toml:2: "));
}

class ZipEndToEnd : public PackagePlayground {
 protected:
  // `entries` is Python that fills the archive z.
  void write_zip(const std::string& entries) const {
    write("make.py", "import zipfile, os\nwith zipfile.ZipFile('a.zip', 'w') as z:\n  " + entries);
    ASSERT_TRUE(ended(run("python3 make.py"), 0));
  }
};

TEST_F(ZipEndToEnd, AZipServesWhereverAFolderDoes) {
  write_solution("right.sh");
  for (const std::string answer : {"2", "3"}) {
    write_zip("z.writestr('tests\\\\1.in', '1'); z.writestr('tests/1.out', '" + answer +
              "'); z.writestr('__MACOSX/._1.in', '')");
    EXPECT_THAT(judge("test right.sh --cases a.zip --json -").verdicts(),
                ElementsAre(answer == "2" ? "1 AC" : "1 WA"));
  }
  write_subtasks();
  ASSERT_TRUE(ended(run("python3 -m zipfile -c p.zip p"), 0));
  EXPECT_TRUE(ended(judge("verify p.zip"), 0, "3 as expected"));
  write_zip("z.writestr('problem.yaml', 'name: a\\nlimits: ]')");
  EXPECT_TRUE(ended(judge("verify a.zip"), 2, "a.zip/problem.yaml:2"));
}

TEST_F(ZipEndToEnd, OneThatPointsOutsideOrIsHugeIsRefused) {
  const std::string link = "l = zipfile.ZipInfo('l'); l.external_attr = 0o120777 << 16; ";
  for (const auto& [entries, said] :
       {std::pair<std::string, std::string>{"z.writestr('a/../../x', '')", "points outside"},
        {"z.writestr(zipfile.ZipInfo('" + path("x").string() + "'), '')", "points outside"},
        {link + "z.writestr(l, '../x')", "points outside"},
        {link + "z.writestr(l, '.'); z.writestr('l/x', '')", "both a link and a folder"},
        {"z.writestr('x', ''); z.filelist[0].file_size = 5 << 30", "more than 4 GiB"}}) {
    write_zip(entries);
    EXPECT_TRUE(ended(judge("verify a.zip"), 2, said));
  }
  EXPECT_FALSE(exists("x"));
  write("a.zip", "not a zip");
  EXPECT_TRUE(ended(judge("verify a.zip"), 2, "cannot open a.zip"));
}

}  // namespace
}  // namespace judge
