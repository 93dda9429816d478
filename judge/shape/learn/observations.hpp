#pragma once

#include <map>
#include <set>

#include "shape/instance.hpp"
#include "shape/random.hpp"

namespace judge {

// The third step of learning: what the values of all the examples have in common.

struct Extent {
  Value low = largest_value;
  Value high = -largest_value;

  bool is_empty() const { return low > high; }
  void add(Value value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

struct FieldFacts {
  // The value minus another field's.
  struct Difference : Extent {
    bool is_ever_zero = false;
  };

  Extent values;
  Extent lengths;
  std::size_t runs = 0;
  std::size_t count = 0;
  std::size_t longest_run = 0;
  std::size_t steps = 0;  // Between neighbours that differ.
  std::map<FieldId, Difference> differences;
  bool ascends = true;
  bool descends = true;
  bool is_distinct = true;
  bool is_consecutive = true;  // Each run has as many values as its least and greatest span.
  Extent least_of_run;
  bool are_numerals = true;
  std::vector<Extent> symbol_counts;  // In each section.
};

// Of the first two fields of a block's lines.
struct PairFacts {
  bool are_distinct = true;
  bool are_simple = true;
  std::map<FieldId, bool>
      connect;  // By earlier field: whether they join that many vertices in one.
};

class Observations {
 public:
  explicit Observations(const Shape& shape);
  void add(const Instance& instance);

  std::vector<FieldFacts> fields;
  std::vector<PairFacts> pairs;  // By block.
  std::vector<Extent> rows;      // By block.
  Value most_values = 0;

 private:
  void prepare_field(FieldId id, const Block& block, std::vector<FieldId>& visible);
  void add_differences(FieldId id, const Section& section, const Scope& scope);
  void add_run(FieldId id, const Values& run);
  void add_symbols(FieldId id, const Column& column);
  void add_pairs(std::size_t block, const Section& section, const Scope& scope);

  const Shape& shape_;
};

// Whether its lines all start with two whole numbers.
bool has_pairs(const Shape& shape, const Block& block);

}  // namespace judge
