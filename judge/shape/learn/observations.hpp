#pragma once

#include <map>

#include "shape/instance.hpp"

namespace judge {

// The third step of learning: what the values of all the examples have in common.

struct FieldFacts {
  // What is left when another field's value is subtracted from this one's.
  struct Difference : Interval {
    bool is_ever_zero = false;
  };

  Interval values;
  Interval lengths;
  std::size_t runs = 0;
  std::size_t count = 0;
  std::size_t longest_run = 0;
  std::size_t steps = 0;  // How many neighbours differ.
  std::map<FieldId, Difference> differences;
  bool ascends = true;
  bool descends = true;
  bool is_distinct = true;
  bool is_consecutive = true;  // The values of each run have no gaps.
  Interval least_of_run;
  bool are_numerals = true;
  std::vector<Interval> symbol_counts;  // How often each symbol occurs in one section.
};

// Of the first two fields of a block's lines.
struct PairFacts {
  bool are_distinct = true;
  bool are_simple = true;
  // For each earlier field, whether they are edges that connect that many vertices.
  std::map<FieldId, bool> connect;
};

class Observations {
 public:
  explicit Observations(const Shape& shape);
  void add(const Instance& instance);

  std::vector<FieldFacts> fields;
  std::vector<PairFacts> pairs;  // By block.
  std::vector<Interval> rows;    // By block.
  Value most_values = 0;

 private:
  void prepare_field(FieldId id, const Block& block, std::vector<FieldId>& visible);
  void add_differences(FieldId id, const Section& section, const Scope& scope);
  void add_run(FieldId id, const Values& run);
  void add_symbols(FieldId id, const Column& column);
  void add_pairs(std::size_t block, const Section& section, const Scope& scope);

  const Shape& shape_;
};

inline bool has_whole_pairs(const Shape& shape, const Block& block) {
  return shape.has_pairs(block) && shape.fields[block.first_field()].decimals == 0 &&
         shape.fields[block.first_field() + 1].decimals == 0;
}

// The last step of learning: narrows the shape's open ranges to what was observed.
Shape constrained(Shape shape, const Observations& seen);

}  // namespace judge
