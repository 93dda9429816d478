#pragma once

#include <map>

#include "base/notation.hpp"
#include "shape/statement/draft.hpp"

// A function's shape is read in three steps. Its examples give the parameters and their types. Its
// constraints tie their lengths together, which gives the layout. The sentences are then put in
// terms of that layout's fields, and read like those of any other statement.
namespace judge {

// What the examples show of a parameter, or of one place in its tuples.
struct Parameter {
  enum class Leaf { unseen, number, text, truth, mixed };

  std::string name;
  int depth = 0;  // Of its lists.
  Leaf leaf = Leaf::unseen;
  int decimals = 0;
  bool has_null = false;
  Interval widths{};  // Of its inner lists.
  Interval text_lengths{};
  bool is_rectangular = true;        // In each example, its rows are all as long.
  std::vector<Parameter> columns{};  // The first few places of its inner lists.

  void see(std::string_view json, int level = 0);
  void see_list(const Items& items, int level);
};

struct Parameters {
  std::vector<Parameter> own;  // Of the function, or of the class's constructor.
  bool is_bare = false;
  std::string class_name{};
  std::map<std::string, std::vector<Parameter>> methods{};
};

// Nothing unless the examples are values, and as many in each. The story names those of a class.
std::optional<Parameters> parameters_of(const Samples& examples, const std::string& story);

// The constraints, a line each, without what only says how the arguments are laid out.
struct Constraints {
  struct Line {
    std::string text;
    std::string quote;
  };

  std::vector<Line> lines;
  std::string story;
  std::map<std::string, std::string> sizes{};  // Such as n-1 for edges.length.
  std::map<std::string, Words> columns{};      // Such as u_i and v_i for edges.
  Words trees{};
  bool has_rectangle = false;  // It speaks of a grid, or of equal lengths.

  bool mention(std::string_view text) const;
};

// Without `ties_sizes`, an equation between lengths stays a line like any other.
Constraints constraints_of(const Page& page, const Parameters& parameters, bool ties_sizes);

// A draft whose ranges are open, and the sentences that may narrow it.
struct FunctionDraft {
  ShapeDraft draft;
  Sentences sentences;
};

// Nothing if no shape holds such arguments, or the examples do not fit.
std::optional<FunctionDraft> draft_function(const Page& page, const Samples& examples);

}  // namespace judge
