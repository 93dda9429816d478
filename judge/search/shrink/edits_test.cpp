#include <gmock/gmock.h>
#include <numeric>
#include <random>
#include <set>

#include "base/text.hpp"
#include "search/shrink/edits.hpp"
#include "shape/invent.hpp"
#include "tests/shape_samples.hpp"

namespace judge {
namespace {

// Reads an input strictly, as a validator would.
class Reader {
 public:
  explicit Reader(const std::string& text) {
    for (const std::string_view line : split_lines(text)) {
      lines_.push_back(split_words(replace_all(std::string(line), ",", " ")));
    }
  }

  std::vector<std::size_t> numbers(std::size_t count, std::size_t low = 1,
                                   std::size_t high = 1000) {
    std::vector<std::size_t> values;
    for (const std::string& token : line(count)) {
      values.push_back(parse_number<std::size_t>(token).value_or(high + 1));
      if (values.back() < low || values.back() > high) throw std::range_error(token);
    }
    return values;
  }

  void word(std::size_t length) {
    if (line(1)[0].size() != length) throw std::length_error("word");
  }

  Words line(std::size_t tokens) {
    if (lines_.at(next_).size() != tokens) {
      throw std::length_error("line " + std::to_string(next_ + 1));
    }
    return lines_[next_++];
  }

  void counted_line() { line(std::stoul(lines_.at(next_).at(0)) + 1); }
  bool at_end() const { return next_ == lines_.size(); }

 private:
  std::vector<Words> lines_;
  std::size_t next_ = 0;
};

// An input with the shape that is learned from it alone, under coarse edits at random.
class EditedInput {
 public:
  explicit EditedInput(const std::string& text) : EditedInput(learn_shape({text}).value(), text) {}
  EditedInput(Shape shape, const std::string& text)
      : shape_(std::move(shape)), instance_(read_instance(shape_, text).value()) {}

  void edit(Random& random, int step, int level) {
    const std::vector<Edit> edits =
        (step % 4 == 3 ? simplifications : removals)(shape_, instance_, level);
    if (edits.empty()) return;
    Instance edited = instance_;
    edits[random.below(edits.size())](edited);
    if (conform(shape_, edited, random) && instance_text(shape_, edited).size() <= text().size()) {
      instance_ = std::move(edited);
    }
  }

  std::string text() const { return instance_text(shape_, instance_); }

 private:
  Shape shape_;
  Instance instance_;
};

// One example does not show that a count may be below 2, so that is where they end.
void expect_edits_stay_valid(const std::string& text, const std::function<void(Reader&)>& read,
                             std::size_t most_tokens) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Random random(seed);
    EditedInput input(text);
    ASSERT_EQ(input.text(), text);
    for (int step = 0; step < 200; ++step) {
      input.edit(random, step, static_cast<int>(random.below(4)));
      Reader reader(input.text());
      ASSERT_NO_THROW(read(reader)) << "seed " << seed << '\n' << input.text();
      ASSERT_TRUE(reader.at_end()) << "seed " << seed << '\n' << input.text();
    }
    EXPECT_LE(split_words(input.text()).size(), most_tokens) << input.text();
  }
}

TEST(ShrinkShapes, TwoArraysOfOneLength) {
  expect_edits_stay_valid(
      "7 500\n5 9 14 2 8 30 1\n70 60 5 4 3 2 9\n",
      [](Reader& in) {
        const std::size_t size = in.numbers(2)[0];
        in.numbers(size);
        in.numbers(size);
      },
      6);
}

TEST(ShrinkShapes, AGridOfCharactersOrOfNumbers) {
  for (const char* text : {"3 5\nab.ab\n..#..\nbbbba\n", "4 4\n0110\n1111\n0000\n1001\n"}) {
    expect_edits_stay_valid(
        text,
        [](Reader& in) {
          const auto size = in.numbers(2);
          for (std::size_t row = 0; row < size[0]; ++row) in.word(size[1]);
        },
        4);
  }
  expect_edits_stay_valid(
      "4 3\n1 2 3\n40 5 6\n7 8 9\n1 1 1\n",
      [](Reader& in) {
        const auto size = in.numbers(2);
        for (std::size_t row = 0; row < size[0]; ++row) in.numbers(size[1]);
      },
      8);
}

TEST(ShrinkShapes, ASquareAndMovesOnOneLine) {
  expect_edits_stay_valid(
      "4\n1212\nRBBG\n0000\nXYGG\n3\n0 1,3 3,2 0\n",
      [](Reader& in) {
        const std::size_t size = in.numbers(1)[0];
        for (std::size_t row = 0; row < size; ++row) in.word(size);
        if (const std::size_t moves = in.numbers(1, 0)[0]) in.numbers(2 * moves, 0, size - 1);
      },
      8);
}

TEST(ShrinkShapes, AGraphKeepsItsEdgesInRangeAndFreeOfLoops) {
  for (const char* text :
       {"6 4\n1 2 70\n6 3 80\n2 5 90\n4 1 5\n", "4 4\n1 2 9\n2 3 9\n3 4 9\n4 1 9\n"}) {
    expect_edits_stay_valid(
        text,
        [](Reader& in) {
          const auto size = in.numbers(2, 0);
          for (std::size_t edge = 0; edge < size[1]; ++edge) {
            const auto ends = in.numbers(3);
            if (ends[0] == ends[1] || std::max(ends[0], ends[1]) > size[0]) {
              throw std::range_error("edge");
            }
          }
        },
        11);
  }
}

TEST(ShrinkShapes, ATreeStaysATree) {
  expect_edits_stay_valid(
      "7\n1 2\n2 3\n3 4\n7 4\n5 7\n6 2\n",
      [](Reader& in) {
        std::vector<std::size_t> colours(in.numbers(1)[0]);
        std::iota(colours.begin(), colours.end(), 0);
        for (std::size_t edge = 1; edge < colours.size(); ++edge) {
          const auto ends = in.numbers(2, 1, colours.size());
          const std::size_t from = colours[ends[0] - 1];
          const std::size_t to = colours[ends[1] - 1];
          if (from == to) throw std::range_error("cycle");
          std::ranges::replace(colours, from, to);
        }
      },
      3);
}

TEST(ShrinkShapes, AnArrayWithQueries) {
  expect_edits_stay_valid(
      "6 3\n10 20 30 40 50 60\n1 6\n2 2\n3 5\n",
      [](Reader& in) {
        const auto size = in.numbers(2, 0);
        in.numbers(size[0]);
        for (std::size_t query = 0; query < size[1]; ++query) in.numbers(2, 1, size[0]);
      },
      6);
}

TEST(ShrinkShapes, SeveralTestsInOneFile) {
  expect_edits_stay_valid(
      "3\n2\nab\n5\nbbaab\n1\nc\n",
      [](Reader& in) {
        for (std::size_t tests = in.numbers(1)[0]; tests > 0; --tests) in.word(in.numbers(1)[0]);
      },
      3);
  expect_edits_stay_valid(
      "2\n3\n4 5 6\n4\n9 9 8 1\n",
      [](Reader& in) {
        for (std::size_t tests = in.numbers(1)[0]; tests > 0; --tests) in.numbers(in.numbers(1)[0]);
      },
      4);
}

TEST(ShrinkShapes, RowsOfDifferentLengthsAndASecondMatrix) {
  expect_edits_stay_valid(
      "3\n2 50 60\n3 7 8 9\n2 30 40\n",
      [](Reader& in) {
        for (std::size_t rows = in.numbers(1)[0]; rows > 0; --rows) in.counted_line();
      },
      5);
  expect_edits_stay_valid(
      "4\n7\n8 9\n5 6 7\n9 9 8 8\n",
      [](Reader& in) {
        for (std::size_t rows = in.numbers(1)[0], row = 1; row <= rows; ++row) in.numbers(row);
      },
      4);
  expect_edits_stay_valid(
      "2\n5 6\n7 8\n9 9\n8 8\n",
      [](Reader& in) {
        for (std::size_t size = in.numbers(1)[0], row = 0; row < 2 * size; ++row) in.numbers(size);
      },
      9);
}

TEST(ShrinkShapes, LinesWithoutACount) {
  expect_edits_stay_valid(
      "mississippi\n", [](Reader& in) { in.line(1); }, 1);
  expect_edits_stay_valid(
      "900 800\n", [](Reader& in) { in.numbers(2); }, 2);
}

// "n m", then some of: n values, m edges, m weights on one line or in a column, n - 1 parents.
struct Graph {
  explicit Graph(std::mt19937& random) : parts(1 + random() % 31) {
    const std::size_t n = 20 + random() % 200;
    const std::size_t m = n + 1 + random() % 300;
    text = std::to_string(n) + ' ' + std::to_string(m) + '\n';
    const auto add = [&](std::size_t count, std::size_t most, std::size_t per_line) {
      for (std::size_t i = 1; i <= count; ++i) {
        text += std::to_string(1 + random() % most) + (i % per_line == 0 ? '\n' : ' ');
      }
    };
    if (has(0)) add(n, 1000, n);
    add(2 * m, n, 2);
    if (has(1)) add(m, 1000, m);
    if (has(2)) add(n, 1000, n);
    if (has(3)) add(m, 1000, 1);
    if (has(4)) add(n - 1, 1000, n - 1);
  }
  bool has(int part) const { return (parts >> part & 1) != 0; }

  void read(Reader& in) const {
    const auto size = in.numbers(2, 0);
    if (has(0)) in.line(size[0]);
    for (std::size_t edge = 0; edge < size[1]; ++edge) in.line(2);
    if (has(1)) in.line(size[1]);
    if (has(2)) in.line(size[0]);
    for (std::size_t edge = 0; has(3) && edge < size[1]; ++edge) in.line(1);
    if (has(4)) in.line(std::max<std::size_t>(size[0], 1) - 1);
    if (!in.at_end()) throw std::length_error("more lines");
  }

  std::size_t parts;
  std::string text;
};

TEST(SlowShrinkShapes, CountsMatchTheirTablesInInputsOfRealisticSize) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const Graph graph(random);
    EditedInput input(graph.text);
    Random choices(seed);
    for (int step = 0; step < 15; ++step) {
      input.edit(choices, step, static_cast<int>(1 + choices.below(3)));
      Reader reader(input.text());
      ASSERT_NO_THROW(graph.read(reader)) << "seed " << seed << '\n' << input.text();
    }
    EXPECT_LT(input.text().size(), graph.text.size() / 2) << "seed " << seed;
  }
}

TEST(ShrinkShapes, ExpressionsAndSumsAreKept) {
  for (const char* text : written_shapes) {
    const Shape shape = parse_shape(text, "s");
    const std::string start = instance_text(shape, invent_hard(shape, 1, 2).value());
    EditedInput input(shape, start);
    Random random(1);
    for (int step = 0; step < 100; ++step) {
      input.edit(random, step, static_cast<int>(random.below(4)));
      ASSERT_TRUE(has_shape(shape, input.text())) << text << input.text();
    }
    EXPECT_LT(input.text().size(), start.size() / 2) << text << input.text();
  }
}

TEST(ShrinkShapes, APermutationStaysOne) {
  expect_edits_stay_valid(
      "6\n3 6 1 5 2 4\n",
      [](Reader& in) {
        const std::size_t size = in.numbers(1)[0];
        const auto values = in.numbers(size, 1, size);
        if (std::set(values.begin(), values.end()).size() != size) throw std::range_error("twice");
      },
      3);
}

TEST(ShrinkShapes, AnyTextCanBeEditedForAValidator) {
  Random random(6);
  const Words pieces{"0", "1", "-4", "ab", "1.5", "99999999999999999999",
                     " ", " ", ",",  "\n", "\n"};
  const auto visible = [](std::string all) { return std::erase_if(all, is_blank), all; };
  for (int round = 0; round < 100; ++round) {
    std::string text = "x";
    for (std::size_t count = random.below(20); count > 0; --count) {
      text += pieces[random.below(pieces.size())];
    }
    EditedInput input(shape_of_any_text(), text);
    ASSERT_EQ(visible(input.text()), visible(text));
    for (int step = 0; step < 40; ++step) {
      input.edit(random, step, static_cast<int>(random.below(3)));
    }
    ASSERT_LE(visible(input.text()).size(), 1 + visible(text).size() / 2) << text;
  }
}

}  // namespace
}  // namespace judge
