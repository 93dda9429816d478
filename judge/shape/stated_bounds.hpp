#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shape/instance.hpp"

namespace judge {

// The bounds of a shape that are no guess, by number. A *gap* is how far a value stays inside its
// bound: n = 829 leaves a gap of 171 to n <= 1000, and n = 1001 one of -1.
class StatedBounds {
 public:
  static constexpr Value never_met = std::numeric_limits<Value>::max();

  // It can hold the guessed bounds instead, for a caller that is to find the real ones.
  explicit StatedBounds(Shape shape, bool of_guesses = false);
  StatedBounds(const StatedBounds&) = delete;
  StatedBounds& operator=(const StatedBounds&) = delete;

  const Shape& shape() const { return shape_; }
  std::size_t size() const { return ends_.size(); }
  const std::string& name(std::size_t bound) const { return ends_[bound].name; }
  bool is_upper(std::size_t bound) const { return ends_[bound].is_upper; }
  bool is_constant(std::size_t bound) const { return !ends_[bound].bound->value.field; }

  struct Reading {
    std::vector<Violation> violations;
    Values gaps;  // The least for each bound.
  };
  Reading read(std::string_view input) const;

  // The bound, moved inward by the gap: "829", or "n-2".
  std::string text(std::size_t bound, Value gap) const;

  // The shape with each bound moved inward by its gap. Any but one of `never_met` counts as stated.
  Shape narrowed(const Values& gaps) const;

  // An input of that narrowed shape which leaves just that gap to the one bound, if one can be
  // found. It is one that `invent` gives, with one value changed. By default that is a small one.
  using Inventor = std::function<std::optional<Instance>(const Shape&, std::uint64_t attempt)>;
  std::optional<std::string> input_at(std::size_t bound, const Values& gaps,
                                      const Inventor& invent = invent_ever_larger) const;

 private:
  struct End {
    std::string name;  // Such as "n", "len(s)" or "the sum of n".
    Bound* bound;      // These two point into the shape.
    Bound* opposite;   // Null for a sum over the tests.
    bool is_upper;
    std::optional<FieldId> field;  // If it bounds that field's values.
  };

  void add_range(const std::string& name, Range& range, std::optional<FieldId> field = {});
  void move_inward(const Values& gaps);
  static std::optional<Instance> invent_ever_larger(const Shape& shape, std::uint64_t attempt);
  bool put_at(const End& end, Instance& instance) const;

  Shape shape_;
  bool of_guesses_;
  std::vector<End> ends_;
};

}  // namespace judge
