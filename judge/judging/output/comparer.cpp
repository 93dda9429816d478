#include "judging/output/comparer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/file_text.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "judging/output/byte_stream.hpp"

namespace judge {
namespace {

using Spacing = Comparison::Spacing;

// Longer tokens are compared in pieces, and never as numbers.
constexpr std::size_t piece_bytes = 65536;
constexpr std::size_t quoted_bytes = 40;

bool in_token(int byte) {
  return byte != ByteStream::end && !is_blank(byte);
}

void read_piece(ByteStream& stream, std::string& piece) {
  piece.clear();
  for (; piece.size() < piece_bytes && in_token(stream.peek()); stream.advance()) {
    piece += static_cast<char>(stream.peek());
  }
}

// What comes next, in words if it cannot be seen.
std::string describe_next(ByteStream& stream) {
  switch (stream.peek()) {
    case ByteStream::end:
      return "the end of the output";
    case '\n':
      return "a line end (LF)";
    case '\r':
      return "a carriage return (CR)";
    case ' ':
      return "a space";
    case '\t':
      return "a tab";
    default:
      std::string token;
      read_piece(stream, token);
      return token.empty() ? first_glyph(stream.ahead()).shown
                           : printable(shortened(token, quoted_bytes));
  }
}

class Comparer {
 public:
  Comparer(const std::string& answer, const std::string& output, const Comparison& comparison)
      : answer_(answer), output_(output), comparison_(comparison) {
    if (comparison.spacing == Spacing::same) return;
    refuse_utf16(answer_.ahead(), answer);
    if (answer_.skip_byte_order_mark()) output_.skip_byte_order_mark();
  }

  std::optional<Mismatch> first_mismatch() {
    while (true) {
      skip_identical_tokens();
      if (std::optional<Mismatch> mismatch = compare_blanks()) return mismatch;
      if (answer_.peek() == ByteStream::end && output_.peek() == ByteStream::end) return {};
      if (answer_.peek() == ByteStream::end || output_.peek() == ByteStream::end) {
        return next_differs();
      }
      if (std::optional<Mismatch> mismatch = compare_tokens()) return mismatch;
    }
  }

 private:
  // The fast path: identical bytes match in every mode, and most of a right output is identical.
  void skip_identical_tokens() {
    const std::string_view a = answer_.ahead();
    const std::string_view b = output_.ahead();
    std::size_t length = 0;
    constexpr std::size_t block = 256;
    while (length + block <= a.size() && a.substr(length, block) == b.substr(length, block)) {
      length += block;
    }
    while (length < a.size() && length < b.size() && a[length] == b[length]) ++length;
    while (length > 0 && !is_blank(a[length - 1])) --length;
    answer_.skip(length);
    output_.skip(length);
  }

  std::optional<Mismatch> compare_blanks() {
    const auto matters = [&](int blank) {
      return comparison_.spacing == Spacing::same ||
             (comparison_.spacing == Spacing::lines && blank == '\n');
    };
    for (;; answer_.advance(), output_.advance()) {
      for (ByteStream* stream : {&answer_, &output_}) {
        while (is_blank(stream->peek()) && !matters(stream->peek())) stream->advance();
      }
      if (!is_blank(answer_.peek()) && !is_blank(output_.peek())) return std::nullopt;
      if (answer_.peek() != output_.peek()) break;
    }
    if (comparison_.spacing == Spacing::lines && ends_but_for_blanks()) return std::nullopt;
    return next_differs();
  }

  // Blank lines at the end do not count. If one stream has ended, this skips the other's.
  bool ends_but_for_blanks() {
    if (answer_.peek() != ByteStream::end && output_.peek() != ByteStream::end) return false;
    for (ByteStream* stream : {&answer_, &output_}) {
      while (is_blank(stream->peek())) stream->advance();
    }
    return answer_.peek() == output_.peek();
  }

  std::optional<Mismatch> compare_tokens() {
    for (bool first_piece = true;; first_piece = false) {
      const Position in_answer = answer_.position();
      const Position in_output = output_.position();
      read_piece(answer_, expected_);
      read_piece(output_, got_);
      const bool ends = !in_token(answer_.peek()) && !in_token(output_.peek());
      const std::size_t common = common_length();
      if (common == expected_.size() && common == got_.size()) {
        if (ends) return std::nullopt;
        continue;
      }
      const std::optional<long double> expected = parse_float(expected_);
      const std::optional<long double> got = parse_float(got_);
      if (!(first_piece && ends && comparison_.has_tolerance() && expected && got)) {
        Mismatch mismatch = tokens_differ(in_answer, in_output, common,
                                          !first_piece || names_a_cell(common, expected && got));
        mismatch.is_of_fractions = expected && got && contains(expected_ + got_, ".");
        return mismatch;
      }
      if (within_tolerance(*expected, *got, comparison_)) return std::nullopt;
      Mismatch mismatch = tokens_differ(in_answer, in_output, common, names_a_cell(common, true));
      mismatch.message += fmt::format(" (off by {:.3g})", std::abs(*got - *expected));
      return mismatch;
    }
  }

  std::size_t common_length() const {
    const auto same = [&](char a, char b) {
      return comparison_.case_sensitive ? a == b : to_lower(a) == to_lower(b);
    };
    return std::ranges::mismatch(expected_, got_, same).in1 - expected_.begin();
  }

  // Numbers and words are quoted whole. In the row of a grid, or a long token, the cell is named.
  bool names_a_cell(std::size_t common, bool are_numbers) const {
    if (expected_.size() > quoted_bytes) return true;
    const bool are_other_words = common == 0 && std::ranges::all_of(expected_ + got_, is_letter);
    return expected_.size() == got_.size() && !are_numbers && !are_other_words;
  }

  Mismatch tokens_differ(Position in_answer, Position in_output, std::size_t common,
                         bool by_cell) const {
    if (!by_cell) return mismatch(in_answer, in_output, printable(expected_), printable(got_));
    while (common > 0 && common < expected_.size() && (expected_[common] & 0xC0) == 0x80) --common;
    in_answer.column += common;
    in_output.column += common;
    const auto cell = [&](std::string_view token) {
      return common < token.size() ? first_glyph(token.substr(common)).shown
                                   : "the end of the token";
    };
    return mismatch(in_answer, in_output, cell(expected_), cell(got_));
  }

  Mismatch next_differs() {
    const Position in_answer = answer_.position();
    const Position in_output = output_.position();
    return mismatch(in_answer, in_output, describe_next(answer_), describe_next(output_));
  }

  static Mismatch mismatch(Position in_answer, Position in_output, const std::string& expected,
                           const std::string& got) {
    return {in_answer, in_output,
            fmt::format("line {}, column {}: expected {}, got {}", in_output.line, in_output.column,
                        expected, got)};
  }

  ByteStream answer_;
  ByteStream output_;
  const Comparison& comparison_;
  std::string expected_;
  std::string got_;
};

}  // namespace

bool within_tolerance(long double answer, long double output, const Comparison& comparison) {
  const long double allowed =
      std::max(comparison.absolute_tolerance.value_or(0),
               comparison.relative_tolerance.value_or(0) * std::abs(answer));
  // Decimals are rounded as they are read, which must not fail an error of exactly the tolerance.
  const long double rounding =
      std::numeric_limits<long double>::epsilon() * (std::abs(answer) + std::abs(output));
  return std::abs(output - answer) <= allowed + std::min(rounding, allowed);
}

std::optional<Mismatch> compare_files(const std::string& answer, const std::string& output,
                                      const Comparison& comparison) {
  return Comparer(answer, output, comparison).first_mismatch();
}

}  // namespace judge
