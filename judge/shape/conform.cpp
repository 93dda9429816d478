#include "shape/conform.hpp"

#include "shape/traits.hpp"

namespace judge {
namespace {

class Conformer {
 public:
  Conformer(const Shape& shape, Random& random, const SizeChooser& choose_size)
      : shape_(shape),
        random_(random),
        choose_size_(choose_size),
        scope_{Values(shape.fields.size())},
        room_(shape.most_values) {}

  bool run(Instance& instance) {
    if (instance.empty()) instance.emplace_back(shape_);
    if (!conform_section(instance[0], 0)) return false;
    const Value tests = shape_.tests ? scope_(*shape_.tests) : 0;
    if (tests < 0 || tests > std::min(room_, most_tests)) return false;
    instance.resize(tests + 1, Section(shape_));
    for (std::size_t index = 1; index < instance.size(); ++index) {
      if (!conform_section(instance[index], index)) return false;
    }
    return true;
  }

 private:
  static constexpr Value most_tests = 1'000'000;

  bool conform_section(Section& section, std::size_t index) {
    section_ = &section;
    for (auto [block, end] = shape_.blocks_of(index); block < end; ++block) {
      if (!conform_block(block)) return false;
    }
    return true;
  }

  Bounds bounds_of(const AmountRange& range) const {
    return {scope_(range.low), scope_(range.high)};
  }

  Value new_size(std::size_t key, Bounds bounds) const {
    return choose_size_ ? choose_size_(key, bounds) : bounds.low;
  }

  // Negative if there is none.
  Value size_within(const AmountRange& range, std::size_t present, std::size_t key) const {
    const Bounds bounds = bounds_of(range);
    if (bounds.low >= bounds.high) return bounds.low == bounds.high ? bounds.low : -1;
    return present == 0 ? new_size(key, bounds)
                        : std::clamp(static_cast<Value>(present), bounds.low, bounds.high);
  }

  bool conform_block(std::size_t index) {
    const Block& block = shape_.blocks[index];
    Values& kinds = section_->rows[index];
    const Value rows =
        block.rows ? size_within(*block.rows, kinds.size(), shape_.fields.size() + index) : 1;
    if (rows < 0 || rows > room_) return false;
    kinds.resize(rows, unset);
    const auto last_kind = static_cast<Value>(block.kinds.size()) - 1;
    for (Value& kind : kinds) {
      kind = kind == unset ? random_.between(0, last_kind) : std::clamp<Value>(kind, 0, last_kind);
    }
    for (Value kind = 0; kind <= last_kind; ++kind) {
      const std::size_t count = std::ranges::count(kinds, kind);
      for (const FieldId id : block.kinds[kind]) {
        first_of_line_ = block.kinds[kind][0];
        if (!(shape_.fields[id].is_scalar() ? conform_scalars(id, count)
                                            : conform_lists(id, count))) {
          return false;
        }
        if (!block.rows) scope_.values[id] = amount_at(shape_.fields[id], section_->columns[id], 0);
        if (id == first_of_line_ + 1 && !conform_pairs(block)) return false;
      }
    }
    return true;
  }

  // Puts what comes before the field on this line into the scope.
  void enter_row(FieldId id, std::size_t row) {
    scope_.item = static_cast<Value>(row) + 1;
    for (FieldId before = first_of_line_; before < id; ++before) {
      scope_.values[before] = amount_at(shape_.fields[before], section_->columns[before], row);
    }
  }

  bool conform_scalars(FieldId id, std::size_t rows) {
    const Field& field = shape_.fields[id];
    Values& run = section_->columns[id][0];
    if ((room_ -= static_cast<Value>(rows)) < 0) return false;
    run.resize(rows, unset);
    const bool is_size = shape_.is_size(id);
    if (!mend_run(field, run, bounds_of(field.range), random_)) return false;
    for (std::size_t row = 0; row < rows; ++row) {
      enter_row(id, row);
      const Bounds own = leaving_room_for_next(id, bounds_of(field.range));
      const Bounds bounds = is_size ? within_graphs(id, own) : own;
      if (is_size && run[row] == unset && bounds.low <= bounds.high) {
        run[row] = new_size(id, bounds);
      }
      if (!bring_within(field, run[row], bounds)) return false;
    }
    return keeps_order(field, run);
  }

  bool conform_lists(FieldId id, std::size_t rows) {
    const Field& field = shape_.fields[id];
    Column& column = section_->columns[id];
    column.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      enter_row(id, row);
      Values& run = column[row];
      const Value length = size_within(field.length.value(), run.size(), id);
      if (length < 0 || (room_ -= length) < 0) return false;
      run.resize(length, unset);
      Bounds bounds = bounds_of(field.range);
      if (!mend_run(field, run, bounds, random_)) return false;
      const bool varies = field.range.uses(item_number);
      for (Value place = 0; place < length; ++place) {
        scope_.item = place + 1;
        if (varies) bounds = bounds_of(field.range);
        if (!bring_within(field, run[place], bounds)) return false;
      }
      if (!keeps_order(field, run)) return false;
    }
    return mend_symbols(field, column, random_);
  }

  bool bring_within(const Field& field, Value& value, Bounds bounds) const {
    if (bounds.low > bounds.high) return false;
    value = value == unset ? random_.between(bounds.low, bounds.high)
                           : std::clamp(value, bounds.low, bounds.high);
    if (!field.differs_from || value != scope_.values[*field.differs_from]) return true;
    value += value < bounds.high ? 1 : -1;
    return bounds.holds(value);
  }

  // In `l in 1..n, r in l+1..n`, l cannot be n.
  Bounds leaving_room_for_next(FieldId id, Bounds bounds) const {
    if (id + 1 == shape_.fields.size()) return bounds;
    const auto& [low, high] = shape_.fields[id + 1].range;
    if (low == Amount{low.add, id} && !high.uses(id) &&
        &shape_.block_of(id) == &shape_.block_of(id + 1)) {
      bounds.high = std::min(bounds.high, scope_(high) - low.add);
    }
    return bounds;
  }

  // A connected graph needs enough edges for its vertices, and a simple one has only so many.
  Bounds within_graphs(FieldId id, Bounds bounds) const {
    for (const Block& block : shape_.blocks) {
      if (!block.is_connected && block.pairs != Block::Pairs::simple) continue;
      const Amount& edges = block.rows.value().low;
      const AmountRange& ends = shape_.fields[block.kinds[0][1]].range;
      if (edges != Amount{.of = edges.of} || !edges.of || !ends.high.of ||
          ends.high.of >= edges.of) {
        continue;
      }
      if (id == ends.high.of && block.is_connected) {
        bounds.high = std::min(bounds.high, shape_.greatest(edges) + 1);
      }
      if (id != edges.of) continue;
      const Value vertices = std::min(scope_.values[*ends.high.of], most_values_in_input);
      if (block.is_connected) bounds.low = std::max(bounds.low, vertices - 1);
      if (block.pairs == Block::Pairs::simple) {
        bounds.high = std::min(bounds.high, vertices * (vertices - 1) / 2);
      }
    }
    return bounds;
  }

  bool conform_pairs(const Block& block) {
    if (block.pairs == Block::Pairs::any && !block.is_connected) return true;
    const FieldId first = block.kinds[0][0];
    const Field& from = shape_.fields[first];
    const Field& to = shape_.fields[first + 1];
    const auto allows = [&](std::size_t row, Value u, Value v) {
      scope_.item = static_cast<Value>(row) + 1;
      scope_.values[first] = u;
      return bounds_of(from.range).holds(u) && bounds_of(to.range).holds(v) &&
             (u != v || to.differs_from != first);
    };
    Values& starts = section_->columns[first][0];
    Values& ends = section_->columns[first + 1][0];
    // The ends of one edge may bound each other, so the vertices reach from the least to the
    // greatest of both.
    Bounds vertices{largest_value, -largest_value};
    for (const Value row : {Value{1}, std::max<Value>(1, static_cast<Value>(starts.size()))}) {
      scope_.item = row;
      const Bounds own = bounds_of(from.range);
      for (const Value u : {own.low, own.high}) {
        scope_.values[first] = u;
        const Bounds other = bounds_of(to.range);
        vertices = {std::min({vertices.low, own.low, other.low}),
                    std::max({vertices.high, own.high, other.high})};
      }
    }
    return mend_edges(block, {starts, ends, vertices, allows}, random_) &&
           keeps_order(from, starts) && keeps_order(to, ends);
  }

  const Shape& shape_;
  Random& random_;
  const SizeChooser& choose_size_;
  Scope scope_;
  Value room_;  // How many more values the input may have.
  Section* section_ = nullptr;
  FieldId first_of_line_ = 0;
};

}  // namespace

bool conform(const Shape& shape, Instance& instance, Random& random,
             const SizeChooser& choose_size) {
  return Conformer(shape, random, choose_size).run(instance);
}

bool has_shape(const Shape& shape, std::string_view text) {
  const std::optional<Instance> instance = read_instance(shape, text);
  if (!instance) return false;
  Instance mended = *instance;
  Random random(0);
  return conform(shape, mended, random) && mended == *instance;
}

}  // namespace judge
