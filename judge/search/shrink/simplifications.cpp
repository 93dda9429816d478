#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "search/shrink/edits.hpp"

namespace judge::shrink {
namespace {

// An empty cell is the plainest, then a wall, then the others in their usual order.
int plainness_rank(char c) {
  return c == '.' ? -1 : static_cast<unsigned char>(c);
}

// Only characters that the table has, since any other may be against the rules.
std::string alphabet_of(const Table& table) {
  std::array<bool, 256> seen{};
  std::string alphabet;
  for (const Row& row : table.rows) {
    for (const char c : row[0]) {
      if (!std::exchange(seen.at(static_cast<unsigned char>(c)), true)) alphabet += c;
    }
  }
  std::ranges::sort(alphabet, {}, plainness_rank);
  return alphabet;
}

Edit change_characters(std::size_t table, Range range, const std::function<char(char)>& change) {
  return [=](Document& document) {
    std::size_t index = 0;
    for (Row& row : document.tables[table].rows) {
      row.edit([&](Words& tokens) {
        for (char& c : tokens[0]) c = range.holds(index++) ? change(c) : c;
      });
    }
  };
}

void add_character_edits(const Table& table, std::size_t t, int level, std::vector<Edit>& edits) {
  const std::string alphabet = alphabet_of(table);
  for (const Range range : parts_of(alphabet.size() > 1 ? table.cell_count() : 0, level)) {
    for (const char plain : alphabet.substr(0, 2)) {
      edits.push_back(change_characters(
          t, range, [=](char c) { return std::ranges::min(c, plain, {}, plainness_rank); }));
    }
  }
  // Whole letters are renamed last, when few are left.
  if (level != 4) return;
  for (const char old : alphabet) {
    const char first_of_kind = is_letter(old) ? static_cast<char>(old >= 'a' ? 'a' : 'A') : old;
    const std::string plainer = alphabet.substr(0, std::min<std::size_t>(alphabet.find(old), 3));
    for (const char plain :
         plainer + first_of_kind + static_cast<char>(std::min<int>(first_of_kind + 1, old))) {
      edits.push_back(change_characters(t, {0, table.cell_count()},
                                        [=](char c) { return c == old ? plain : c; }));
    }
  }
}

using NumberChange = long long (*)(long long value, long long floor);

constexpr std::array<NumberChange, 5> number_changes{
    [](long long value, long long floor) { return value == 0 ? 0 : floor; },
    [](long long value, long long) { return std::clamp(value, -1LL, 1LL); },
    [](long long value, long long floor) {
      return value > 0 ? std::max(value / 16, floor) : value / 16;
    },
    [](long long value, long long floor) {
      return value > 0 ? std::max(value / 2, floor) : value / 2;
    },
    // Counting down from a large number would take for ever.
    [](long long value, long long floor) {
      return value > floor && value <= 20 ? value - 1 : value;
    }};

void simplify_token(std::string& token, NumberChange change, long long floor) {
  if (const std::optional<long long> value = parse_number<long long>(token)) {
    token = std::to_string(change(*value, floor));
  } else if (const std::size_t point = token.find('.');
             point != std::string::npos && point > 0 && parse_number<double>(token)) {
    token.erase(point);
  }
}

Edit change_numbers(std::size_t table, Range range, const std::set<std::size_t>& fixed_columns,
                    const std::function<void(std::string&)>& change) {
  return [=](Document& document) {
    std::size_t index = 0;
    for (Row& row : document.tables[table].rows) {
      const std::size_t first = std::exchange(index, index + row.size());
      if (index <= range.first || first >= range.last) continue;
      row.edit([&](Words& tokens) {
        for (std::size_t column = 0; column < tokens.size(); ++column) {
          if (range.holds(first + column) && !fixed_columns.contains(column)) {
            change(tokens[column]);
          }
        }
      });
    }
  };
}

bool is_free_column(const Document& document, Column column, Care care) {
  for (CountId id = 0; id < document.counts.size(); ++id) {
    const Count& count = document.counts[id];
    if (count.place == column && document.is_structural(id)) return false;
    // A changed index may make a loop or a second edge, which only a validator would notice.
    if (care == Care::careful && std::ranges::count(count.indexes, column) > 0) return false;
  }
  return true;
}

void add_number_edits(const Document& document, std::size_t t, int level, Care care,
                      std::vector<Edit>& edits) {
  const Table& table = document.tables[t];
  const std::size_t width = table.columns();
  std::set<std::size_t> fixed;
  for (std::size_t column = 0; column < width && !table.width; ++column) {
    if (!is_free_column(document, {t, column}, care)) fixed.insert(column);
  }
  if (table.rows_count_themselves()) fixed.insert(0);
  if (fixed.size() == width) return;
  const bool has_zero = std::ranges::any_of(table.rows, [](const Row& row) {
    return std::ranges::any_of(
        row.tokens(), [](const std::string& token) { return token == "0" || token[0] == '-'; });
  });
  // Bold edits try both, because a lower bound of 1 is as common as one of 0.
  for (const long long floor : {0, 1}) {
    if (care == Care::careful && floor != (has_zero ? 0 : 1)) continue;
    for (const Range range : parts_of(table.cell_count(), level)) {
      for (const NumberChange change : number_changes) {
        edits.push_back(change_numbers(
            t, range, fixed, [=](std::string& token) { simplify_token(token, change, floor); }));
      }
    }
  }
}

// Copies one cell over another, or swaps the two.
void mix_cells(Table& table, std::mt19937_64& random) {
  Row& from = table.rows[random() % table.rows.size()];
  Row& to = table.rows[random() % table.rows.size()];
  const auto cells_in = [&](const Row& row) {
    return table.by_character ? row.text().size() : row.size();
  };
  if (cells_in(from) == 0 || cells_in(to) == 0) return;
  const auto cell = [&](const Row& row, std::size_t at) {
    return table.by_character ? row.text().substr(at, 1) : std::string(row[at]);
  };
  const auto put = [&](Row& row, std::size_t at, const std::string& value) {
    row.edit([&](Words& tokens) {
      table.by_character ? tokens[0].replace(at, 1, value) : tokens[at] = value;
    });
  };
  const std::size_t picked = random() % cells_in(from);
  const std::size_t replaced = random() % cells_in(to);
  const std::string previous = cell(to, replaced);
  put(to, replaced, cell(from, picked));
  if (random() % 2 == 0) put(from, picked, previous);
}

}  // namespace

std::vector<Edit> simplifications(const Document& document, int level, Care care) {
  std::vector<Edit> edits;
  if (document.sections && document.value(*document.sections) > 4) return edits;
  for (std::size_t t = 0; t < document.tables.size(); ++t) {
    const Table& table = document.tables[t];
    if (table.rows.empty()) continue;
    if (table.by_character) {
      add_character_edits(table, t, level, edits);
    } else {
      add_number_edits(document, t, level, care, edits);
    }
  }
  return edits;
}

void perturb(Document& document, std::mt19937_64& random) {
  for (Table& table : document.tables) {
    if (table.is_header || table.cell_count() == 0) continue;
    for (std::size_t changes = random() % 3; changes > 0; --changes) mix_cells(table, random);
  }
}

}  // namespace judge::shrink
