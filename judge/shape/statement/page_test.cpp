#include <gmock/gmock.h>

#include "base/error.hpp"
#include "shape/statement/statement.hpp"

namespace judge {
namespace {

using testing::HasSubstr;

// Each page is of the same problem, as one site or format lays it out.
void expect_the_problem(const std::string& source, const std::string& file,
                        bool has_limits = true) {
  SCOPED_TRACE(source);
  const Page page = read_page(source, file);
  ASSERT_EQ(page.samples.size(), 1);
  EXPECT_EQ(trim(page.samples[0].input), "2\n7 8");
  EXPECT_EQ(trim(page.samples[0].answer), "15");
  EXPECT_EQ(page.cpu_seconds, has_limits ? std::optional(1.5) : std::nullopt);
  EXPECT_EQ(page.memory_mib, has_limits ? std::optional(512.0) : std::nullopt);
  const Shape shape = read_shape(page, {page.samples[0].input}).value();
  EXPECT_EQ(shape_text(shape), "n in 1..200000\na[n] in 0..99\n");
  EXPECT_FALSE(shape.is_guess()) << join(shape.unread, "\n");
}

std::string codeforces_page(const std::string& bound) {
  return R"(<html><body><div class="problem-statement"><div class="header"><div class="title">A. Sum</div>
<div class="time-limit"><div class="property-title">time limit per test</div>1.5 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>512 megabytes</div>
<div class="input-file"><div class="property-title">input</div>standard input</div>
<div class="output-file"><div class="property-title">output</div>standard output</div></div>
<div><p>Add them up.</p></div><div><div class="section-title">Input</div>
<p>The first line contains $$$n$$$ ()" +
         bound + R"().</p>
<p>The second line contains $$$n$$$ integers $$$a_i$$$ ($$$0 \le a_i &lt; 100$$$).</p></div>
<div><div class="section-title">Output</div><p>Print the sum.</p></div>
<div class="section-title">Example</div><div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">2</div><div class="test-example-line">7 8</div></pre></div>
<div class="output"><div class="title">Output</div><pre>15<br></pre></div></div></body></html>)";
}

TEST(Page, EveryMarkupOfAFormulaReadsAlike) {
  const std::string tex = R"(1 \le n \le 2 \cdot 10^5)";
  const std::string mathml =
      "<mn>1</mn><mo>≤</mo><mi>n</mi><mo>≤</mo><mn>2</mn><mo>⋅</mo><msup><mn>10</mn><mn>5</mn></"
      "msup>";
  for (const std::string& bound : Words{
           "$$$" + tex + "$$$", '$' + tex + '$', "\\(" + tex + "\\)", "<var>" + tex + "</var>",
           R"(<span class="tex-span">1 ≤ <i>n</i> ≤ 2·10<sup class="upper-index">5</sup></span>)",
           R"(<span class="MathJax"><nobr>1≤n≤2⋅105</nobr></span><script type="math/tex">)" + tex +
               "</script>",
           fmt::format("<mjx-container><mjx-math>105</mjx-math><math>{}</math></mjx-container>",
                       mathml),
           fmt::format(
               R"(<span class="katex"><math><semantics><mrow>{}</mrow><annotation>{}</annotation>)"
               R"(</semantics></math><span class="katex-html">105</span></span>)",
               mathml, tex)}) {
    expect_the_problem(codeforces_page(bound), "page.html");
  }
  EXPECT_EQ(read_page(codeforces_page(tex), "no extension").title, "A. Sum");
}

TEST(Page, AtCoderKattisAndCses) {
  expect_the_problem(
      R"(<html><body><p>Time Limit: 1.5 sec / Memory Limit: 512 MiB</p><span class="lang-ja">
<h3>入力例 1</h3><pre>9</pre></span><span class="lang-en"><h3>Problem Statement</h3><p>Add.</p><h3>Constraints</h3>
<ul><li><var>1 \leq n \leq 2 \times 10^5</var></li><li><var>0 \leq a_i \leq 99</var></li><li>All input values are integers.</li></ul>
<h3>Input</h3><p>The input is given from Standard Input in the following format:</p><pre><var>n</var>
<var>a_1</var> <var>a_2</var> <var>\ldots</var> <var>a_n</var>
</pre><h3>Output</h3><p>Print it.</p><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2
7 8
</pre><h3>Sample Output 1</h3><pre>15
</pre><p>It is 7 + 8.</p></span></body></html>)",
      "a.html");
  expect_the_problem(
      R"(<!DOCTYPE html><h1>Sum</h1><p>Add.</p><h2>Input</h2><p>The first line of input contains an integer
<span class="tex2jax_process">$1 \le n \le 200\, 000$</span>. Then follows a line with $n$ integers $a_1, \ldots , a_ n$, each between $0$ and $99$.</p>
<h2>Output</h2><p>The sum.</p><table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>2
7 8
</pre></td><td><pre>15
</pre></td></tr></table><div><span>CPU Time limit</span><span>1.5 seconds</span></div><div><span>Memory limit</span> <span>512 MB</span></div>)",
      "k.html");
  expect_the_problem(
      R"(<html><h1>Sum</h1><ul><li><b>Time limit:</b> 1.50 s</li><li><b>Memory limit:</b> 512 MB</li></ul><p>Add.</p>
<h1 id="input">Input</h1><p>The first input line has an integer <span class="math math-inline">n</span>: the size of the array.</p>
<p>The next line has <span class="math">n</span> integers <span class="math">a_1,a_2,\dots,a_n</span>: the array values.</p>
<h1>Output</h1><p>Print the sum.</p><h1>Constraints</h1><ul><li><span class="math">1 \le n \le 2 \cdot 10^5</span></li>
<li><span class="math">0 \le a_i \le 99</span></li></ul><h1>Example</h1><p>Input:</p><pre>2
7 8
</pre><p>Output:</p><pre>15
</pre></html>)",
      "c.html");
}

TEST(Page, LatexMarkdownAndPastedText) {
  expect_the_problem(
      R"(\begin{problem}{Sum}{standard input}{standard output}{1.5 seconds}{512 megabytes}
Add. % It is guaranteed to be easy.

\InputFile
The first line contains $n$
($1 \le n \le 2 \cdot 10^5$). The second line contains $n$~integers $a_i$ ($0 \le a_i \le 99$).

\OutputFile
Print it.

\Example
\begin{example}
\exmp{2
7 8
}{15
}%
\end{example}
\end{problem})",
      "problem.tex");
  expect_the_problem(
      "Add.\n\n## Input\n\nThe first line has $n$\n($1 \\le n \\le 2 * 10^5$). The next line has "
      "$n$ integers $a_i$ "
      "($0 \\le a_i \\le 99$).\n\n## Output\n\nIt.\n\n```input1\n2\n7 "
      "8\n```\n\n```output1\n15\n```\n",
      "p.md", false);
  const std::string pasted =
      "A. Sum\ntime limit per test\n1.5 seconds\nmemory limit per test512 "
      "megabytes\ninput\nstandard input\noutput\nstandard output\n"
      "Add.\n\nInput\nThe first line contains an integer n\n (1≤n≤2⋅105\n).\n\nThe second line "
      "contains n\n integers a1,a2,…,an\n (0≤ai≤99\n).\n\n"
      "Output\nPrint it.\n\nExample\nInputCopy\n2\n7 8\nOutputCopy\n15\nNote\nEasy.\n";
  expect_the_problem(pasted, "pasted.txt");
  expect_the_problem(std::string(byte_order_mark) + replace_all(pasted, "\n", "\r\n"),
                     "pasted.txt");
}

TEST(Page, EachAnswerGoesWithItsOwnInputInAnyOrder) {
  const auto pairs_in = [](std::string_view order) {
    std::string page;
    for (const char part : order) {
      page += std::string(part < 'a' ? "```input\n" : "```output\n") + part + "\n```\n\n";
    }
    const auto both = [](const Page::Sample& sample) { return sample.input + sample.answer; };
    return replace_all(join(mapped(read_page(page, "p.md").samples, both), " "), "\n", "");
  };
  EXPECT_EQ(pairs_in("AaBb"), "Aa Bb");
  EXPECT_EQ(pairs_in("ABab"), "Aa Bb");
  EXPECT_EQ(pairs_in("ABb"), "A B");
}

TEST(Page, APowerThatPastingFlattenedIsReadButNotConfirmed) {
  const Page page = read_page("Input\nThe only line contains an integer n (1≤n≤109).\n", "");
  const Shape shape = read_shape(page, {"5\n"}).value();
  EXPECT_EQ(shape_text(shape), "n in 1..1000000000\n");
  EXPECT_THAT(shape.unread, testing::ElementsAre(HasSubstr("taken for a power")));
}

TEST(Page, SaysWhichOutputsAreRight) {
  const auto page_with = [](const std::string& output) {
    return read_page("Input\nn\nOutput\n" + output, "");
  };
  EXPECT_EQ(page_with("The absolute or relative error must not exceed $10^{-6}$.").tolerance,
            "1e-6");
  EXPECT_EQ(page_with("The error may be 10^{\u2009-\u20094}.").tolerance, "1e-4");
  const Page any_case = page_with("You can print each letter in any case (upper or lower).");
  EXPECT_TRUE(any_case.ignores_case);
  EXPECT_TRUE(page_with("Choose the case (lower or upper) as you like.").ignores_case);
  EXPECT_FALSE(page_with("The case of the letters matters.").ignores_case);
  for (const std::string words :
       {"letters (upper or lower)", "letters (lowercase or uppercase)", "case-insensitive names"}) {
    EXPECT_FALSE(read_page("Input\nIt has " + words + ".\nOutput\nPrint them.", "").ignores_case)
        << words;
  }
  EXPECT_TRUE(page_with("Say YES. Each letter can be printed in arbitrary case.").ignores_case);
  EXPECT_EQ(any_case.several_answers, "");
  EXPECT_EQ(page_with("If there are several, print any of them.").several_answers,
            "print any of them");
}

TEST(Page, WhatIsTooLargeOrNoTextIsRefused) {
  std::string deep;
  for (int depth = 0; depth < 600; ++depth) deep += "<div>";
  for (const auto& [source, cause] : std::vector<std::pair<std::string, std::string>>{
           {std::string(largest_statement + 1, 'x'), "8 MiB"},
           {"Input\n" + std::string(100'001, 'x'), "100,000 bytes"},
           {"<html>" + std::string(100'001, '<'), "100,000 tags"},
           {"<html>" + deep, "500 deep"},
           {"%PDF-1.5", "PDF"},
           {"Input\nn \xA3 5", "line 2 is not UTF-8"}}) {
    const auto read = [&text = source] { read_page(text, "page"); };
    EXPECT_THAT(read, testing::ThrowsMessage<Error>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace judge
