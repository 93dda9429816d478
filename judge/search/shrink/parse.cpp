// Reads the shape of an input from the top. Each line is either explained by a count that came
// before it, or taken for a header that brings new counts.

#include <algorithm>

#include "base/text.hpp"
#include "search/shrink/document.hpp"

namespace judge::shrink {
namespace {

bool is_integer(const std::string& token) {
  return parse_number<long long>(token).has_value();
}

bool is_numeric(const Row& row) {
  return row.size() > 0 && std::ranges::all_of(row.tokens(), is_integer);
}

bool look_alike(const Row& a, const Row& b) {
  if (a.size() != b.size()) return false;
  // Rows of a grid may or may not be all digits.
  return a.size() != 1 || is_numeric(a) == is_numeric(b) ||
         (a[0].size() == b[0].size() && a[0].size() > 1);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : texts_(split_lines(text)) {
    lines_.reserve(texts_.size());
    for (const std::string_view line : texts_) lines_.push_back(Row::of_line(line));
    alike_.assign(lines_.size(), 1);
    for (std::size_t i = lines_.size(); i-- > 1;) {
      if (look_alike(lines_[i - 1], lines_[i])) alike_[i - 1] = alike_[i] + 1;
    }
  }

  Document parse() {
    if (!read_sections()) {
      document_ = {};
      open_.clear();
      at_ = section_ = 0;
      while (at_ < lines_.size()) {
        // Very many headers mean that the shape is not understood, and each one costs time.
        constexpr std::size_t most_counts = 200;
        if (!read_counted() && (open_.size() > most_counts || !read_header())) {
          add_table(open_.size() > most_counts ? lines_.size() - at_ : alike_[at_]);
        }
      }
    }
    return std::move(document_);
  }

 private:
  // "T, then T tests", if that accounts for every line and each test has counted data.
  bool read_sections() {
    if (lines_.empty() || lines_[0].size() != 1 || !read_header() || document_.counts.empty()) {
      return false;
    }
    document_.sections = 0;
    for (section_ = 1; section_ <= document_.value(0); ++section_) {
      open_.clear();
      if (at_ == lines_.size() || !read_header() || !read_counted()) return false;
      while (read_counted()) {
      }
    }
    return at_ == lines_.size();
  }

  bool read_header() {
    if (lines_[at_].size() > longest_tuple || !is_numeric(lines_[at_])) return false;
    // A long run of such lines with no count before it is data.
    const auto is_small = [&](const std::string& token) {
      return parse_number<std::size_t>(token).value_or(lines_.size()) < lines_.size() - at_;
    };
    if (alike_[at_] > 2 && std::ranges::none_of(lines_[at_].tokens(), is_small)) return false;
    Table& header = add_table(1);
    header.is_header = true;
    for (std::size_t i = 0; i < header.rows[0].size(); ++i) {
      if (!parse_number<std::size_t>(header.rows[0][i])) continue;
      open_.push_back(document_.counts.size());
      document_.counts.push_back({{document_.tables.size() - 1, i}});
    }
    return true;
  }

  // The guesses go from the surest to the weakest.
  bool read_counted() {
    if (at_ == lines_.size()) return false;
    const std::size_t run = alike_[at_];
    const bool has_pairs = lines_[at_].size() >= 2 && is_numeric(lines_[at_]);
    if (read_comma_list() || read_ragged_rows() || read_two_squares()) return true;
    if (run >= 2 && read_rows(run, unused(run, has_pairs && !any_count(lines_[at_].size())))) {
      return true;
    }
    if (has_pairs && lines_[at_].size() <= 3 && open_.size() == 1 &&
        read_rows(run, unused(run + 1))) {
      return document_.tables.back().is_tree = true;
    }
    if (read_grid() || read_second_list() || read_single_line() || read_scaled()) return true;
    for (auto count = open_.rbegin(); count != open_.rend(); ++count) {
      const std::size_t rows = document_.value(*count);
      const bool fits = (rows >= 1 && rows <= run) || rows == lines_.size() - at_;
      if (fits && !is_used(*count)) return read_rows(rows, *count);
    }
    return false;
  }

  bool read_two_squares() {
    const std::size_t side = lines_[at_].size();
    const std::optional<CountId> count = unused(side);
    if (side < 2 || alike_[at_] != 2 * side || !count || unused(2 * side) || open_.size() > 1) {
      return false;
    }
    for (int square = 0; square < 2; ++square) {
      Table& table = add_table(side);
      table.height = table.width = count;
    }
    return true;
  }

  // Rows that each start with their own length, or that make a triangle.
  bool read_ragged_rows() {
    return std::ranges::any_of(open_, [&](CountId count) {
      const std::size_t rows = document_.value(count);
      if (rows <= alike_[at_] || rows > lines_.size() - at_ || is_used(count)) return false;
      const auto first = lines_.begin() + static_cast<std::ptrdiff_t>(at_);
      const Table table{{first, first + static_cast<std::ptrdiff_t>(rows)}};
      return (table.rows_count_themselves() || (rows > 2 && table.is_triangle())) &&
             read_rows(rows, count);
    });
  }

  // A count may serve again, for a list that is too long to be a header and what follows it.
  bool read_second_list() {
    const std::size_t run = alike_[at_];
    const bool is_matrix = run > 1 && lines_[at_].size() > 1 && any_count(lines_[at_].size());
    return (run > longest_tuple || is_matrix) && read_rows(run, any_count(run));
  }

  // Such as the n - 1 parents of a tree, or 2n numbers.
  bool read_scaled() {
    const bool is_line = lines_[at_].size() > longest_tuple;
    if (!is_line && lines_[at_].size() != 1) return false;
    const std::size_t size = is_line ? lines_[at_].size() : alike_[at_];
    for (const Scale scale : {Scale{1, 1}, Scale{2, 0}}) {
      const std::optional<CountId> count = any_count((size + scale.less) / scale.times);
      if (size <= longest_tuple || size % scale.times != 0 || !count) continue;
      Table& table = add_table(is_line ? 1 : size);
      (is_line ? table.width : table.height) = count;
      table.scale = scale;
      return true;
    }
    return false;
  }

  bool read_comma_list() {
    const std::string_view text = texts_[at_];
    const std::size_t items = std::ranges::count(text, ',') + 1;
    const std::optional<CountId> count = unused(items, true);
    if (items == 1 || !count) return false;
    Table table{
        .row_separator = contains(text, ", ") ? ", " : ",", .height = count, .section = section_};
    for (std::size_t from = 0; from <= text.size();) {
      const std::size_t comma = std::min(text.find(',', from), text.size());
      table.rows.push_back(Row::of_line(text.substr(from, comma - from)));
      from = comma + 1;
    }
    document_.tables.push_back(std::move(table));
    ++at_;
    return true;
  }

  // A grid of digits may be followed by a number, which looks like one more row.
  bool read_grid() {
    std::size_t rows = 0;
    while (rows < alike_[at_] && lines_[at_].size() == 1 &&
           lines_[at_ + rows][0].size() == lines_[at_][0].size()) {
      ++rows;
    }
    if (rows < 2 || !any_count(lines_[at_][0].size())) return false;
    return read_rows(rows, unused(rows)) || read_rows(rows - 1, unused(rows - 1));
  }

  bool read_single_line() {
    const Row& line = lines_[at_];
    const bool is_text = line.size() == 1 && (line[0].size() > 1 || !is_numeric(line));
    const std::size_t width = is_text ? line[0].size() : line.size();
    // A count may serve again, as for a second array, unless the line could be a header.
    const bool is_long = line.size() > longest_tuple || !is_numeric(line);
    if (!unused(width) && !(is_long && any_count(width))) return false;
    // In "1 W" and then a row, the 1 is its height.
    const std::optional<CountId> one = is_text && open_.size() == 2 ? unused(1) : std::nullopt;
    add_table(1).height = one;
    bind_width(document_.tables.back());
    return true;
  }

  bool read_rows(std::size_t rows, std::optional<CountId> height) {
    if (!height) return false;
    Table& table = add_table(rows);
    table.height = height;
    bind_width(table);
    return true;
  }

  void bind_width(Table& table) {
    const Row& first = table.rows[0];
    const auto all_rows = [&](auto&& holds) { return std::ranges::all_of(table.rows, holds); };
    if (!all_rows([&](const Row& row) { return row.size() == first.size(); })) return;
    const bool is_grid =
        first.size() == 1 &&
        all_rows([&](const Row& row) { return row[0].size() == first[0].size(); }) &&
        any_count(first[0].size()) && (table.by_character || first[0].size() > 1);
    const std::size_t width = is_grid ? first[0].size() : first.size();
    if (table.by_character && !is_grid) return;
    table.by_character = is_grid;
    table.width = unused(width);
    // Two or three numbers a row are an edge or a move, even if some count happens to agree.
    const bool is_list = !is_grid && table.height && width <= 3;
    if (is_list && table.width < table.height) table.width.reset();
    if (!table.width && !is_list) table.width = any_count(width);
  }

  Table& add_table(std::size_t rows) {
    const auto first = lines_.begin() + static_cast<std::ptrdiff_t>(at_);
    Table table{.rows = {first, first + static_cast<std::ptrdiff_t>(rows)}, .section = section_};
    table.by_character =
        std::ranges::all_of(table.rows, [](const Row& row) { return row.size() == 1; }) &&
        !std::ranges::all_of(table.rows, is_numeric);
    at_ += rows;
    return document_.tables.emplace_back(std::move(table));
  }

  bool is_used(CountId count) const {
    // Only the tables of this test can use it, and a file may have very many tests.
    for (auto table = document_.tables.rbegin();
         table != document_.tables.rend() && table->section == section_; ++table) {
      if (table->height == count || table->width == count) return true;
    }
    return false;
  }

  // In "n m" with n = m, it is m that counts the edges, and n the rows of a grid.
  std::optional<CountId> unused(std::size_t value, bool prefer_last = false) const {
    std::optional<CountId> found;
    for (const CountId count : open_) {
      if (document_.value(count) == value && (!found || prefer_last) && !is_used(count)) {
        found = count;
      }
    }
    return found;
  }

  std::optional<CountId> any_count(std::size_t value) const {
    const auto found =
        std::ranges::find(open_, value, [&](CountId count) { return document_.value(count); });
    return found == open_.end() ? std::nullopt : std::optional(*found);
  }

  std::vector<std::string_view> texts_;
  std::vector<Row> lines_;
  std::vector<std::size_t> alike_;  // How many lines in a row look like this one, from it on.
  Document document_;
  std::vector<CountId> open_;  // The counts that may explain what comes next.
  std::size_t at_ = 0;
  std::size_t section_ = 0;
};

bool is_list_of_tuples(const Table& table) {
  const std::size_t width = table.columns();
  const bool is_scaled = table.scale.times > 1 || table.scale.less > 0;
  return !table.is_header && !table.by_character && !table.width && !is_scaled && width >= 2 &&
         width <= longest_tuple &&
         std::ranges::all_of(table.rows, [&](const Row& row) { return row.size() == width; });
}

// The least value in the column, if all could be indexes up to `count`.
std::optional<std::size_t> least_index(const Table& table, std::size_t column, std::size_t count) {
  std::size_t least = count;
  std::size_t most = 0;
  for (const Row& row : table.rows) {
    const std::size_t value = parse_number<std::size_t>(row[column]).value_or(count + 1);
    least = std::min(least, value);
    most = std::max(most, value);
  }
  const bool is_query_type = table.columns() > 2 && column == 0 && most <= 3 && count > 3;
  return most <= count && !is_query_type ? std::optional(least) : std::nullopt;
}

// An edge's ends, a query's bounds or a move's place: at most two columns of each list.
void find_indexes(Document& document, CountId id) {
  constexpr std::size_t most_indexed =
      1'000'000;  // Past this it is a bound, not a number of things.
  if (document.value(id) > most_indexed) return;
  Count& count = document.counts[id];
  const std::size_t section = document.tables[count.place.table].section;
  for (std::size_t t = count.place.table;
       t < document.tables.size() && document.tables[t].section == section; ++t) {
    const Table& table = document.tables[t];
    // Dropping an edge for the sake of another count would leave no tree.
    if (!is_list_of_tuples(table) || (table.is_tree && table.height != id)) continue;
    if (table.height == id && !table.is_tree) return count.indexes.clear();
    for (std::size_t column = 0, found = 0; column < table.columns() && found < 2; ++column) {
      const std::optional<std::size_t> least = least_index(table, column, document.value(id));
      if (!least) continue;
      ++found;
      count.indexes.push_back({t, column});
      if (*least == 0) count.first_index = 0;
    }
  }
}

}  // namespace

Document parse(std::string_view text) {
  Document document = Parser(text).parse();
  for (CountId id = document.sections ? 1 : 0; id < document.counts.size(); ++id) {
    find_indexes(document, id);
  }
  return document;
}

}  // namespace judge::shrink
