#include "judging/pass.hpp"

#include "languages/languages.hpp"
#include "tests/playground.hpp"

namespace judge {
namespace {

std::string site_of(const std::string& errors, const Words& files) {
  const auto report = Languages().of_file(files[0])->crash_report(errors);
  const std::optional<CrashSite> site = report ? find_crash_site(*report, files) : std::nullopt;
  return site ? site->file + ':' + std::to_string(site->line) + ' ' + site->cause : "";
}

TEST(CrashSite, IsTheInnermostOwnFrameInEachRuntimesReport) {
  EXPECT_EQ(site_of("Traceback (most recent call last):\n  File \"/x/a.py\", line 9, in <module>\n "
                    " File \"/x/a.py\", line 2, in f\n"
                    "  File \"/usr/lib/data.py\", line 70\nKeyError: 3\n",
                    {"/x/a.py"}),
            "/x/a.py:2 KeyError: 3");
  EXPECT_EQ(site_of("Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\tat "
                    "Main.f(Main.java:4)\n\tat Main.main(Main.java:8)\n",
                    {"/Main.java"}),
            "/Main.java:4 java.lang.ArithmeticException: / by zero");
  EXPECT_EQ(
      site_of("thread 'main' panicked at /x/a.rs:3:5:\nattempt to divide by zero\n", {"/x/a.rs"}),
      "/x/a.rs:3 attempt to divide by zero");
  EXPECT_EQ(
      site_of(
          "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n\t/x/a.go:6 +0x1d\n",
          {"/x/a.go"}),
      "/x/a.go:6 index out of range");
}

TEST(CrashSite, DebugTextThatNamesALineIsNoReport) {
  EXPECT_EQ(site_of("a.cpp:12: x = 3\n", {"/a.cpp"}), "");
  EXPECT_EQ(site_of("a.cpp:12: x = 3\nprogram: /a.cpp:20: int main(): Assertion `x < 3' failed.\n",
                    {"/a.cpp"}),
            "/a.cpp:20 assertion `x < 3' failed");
}

}  // namespace
}  // namespace judge
