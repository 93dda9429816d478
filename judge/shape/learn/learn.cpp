#include "shape/learn/learn.hpp"

#include <set>

#include "shape/learn/constraints.hpp"
#include "shape/learn/fields.hpp"
#include "shape/learn/names.hpp"

namespace judge {
namespace {

std::optional<Shape> open_shape(const std::vector<Example>& examples,
                                const std::set<std::size_t>& chosen) {
  std::set<std::string> texts;
  for (const std::size_t index : chosen) texts.insert(examples[index].text());
  const std::optional<Layout> layout =
      learn_layout(std::vector<std::string_view>(texts.begin(), texts.end()));
  return layout ? std::optional(shape_with_fields(*layout)) : std::nullopt;
}

}  // namespace

std::optional<Shape> learn_shape(std::vector<Example> examples) {
  if (examples.empty()) return std::nullopt;
  std::ranges::stable_sort(examples, {}, &Example::bytes);
  // The layout comes from a few small examples. Any other that it does not fit joins them.
  constexpr std::size_t few = 12;
  std::set<std::size_t> chosen{0};
  for (std::size_t step = 1; step < few; ++step) {
    const std::size_t index = examples.size() <= few ? std::min(step, examples.size() - 1)
                                                     : step * (examples.size() - 1) / (few - 1);
    if (examples[index].bytes < 20'000) chosen.insert(index);
  }
  for (std::size_t round = 0; round < few; ++round) {
    const std::optional<Shape> open = open_shape(examples, chosen);
    if (!open) return std::nullopt;
    Observations seen(*open);
    const auto misfit = std::ranges::find_if(examples, [&](const Example& example) {
      const std::optional<Instance> instance = read_instance(*open, example.text());
      if (instance) seen.add(*instance);
      return !instance;
    });
    if (misfit == examples.end()) {
      Shape shape = constrained(*open, seen);
      name_fields(shape);
      return shape;
    }
    if (!chosen.insert(misfit - examples.begin()).second) break;
  }
  return std::nullopt;
}

}  // namespace judge
