#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

// What C++23 has as ranges::contains, append_range, and ranges::to on a filter or a transform.
namespace judge {

template <std::ranges::range Range, class Value, class Key = std::identity>
requires(!std::convertible_to<Range, std::string_view>) constexpr bool contains(const Range& range,
                                                                                const Value& value,
                                                                                Key key = {}) {
  return std::ranges::find(range, value, key) != std::end(range);
}

template <class Item, class Range = std::initializer_list<Item>>
void append(std::vector<Item>& list, const Range& more) {
  list.insert(list.end(), std::begin(more), std::end(more));
}

template <class Item, class Test>
std::vector<Item> filtered(std::vector<Item> list, const Test& keeps) {
  std::erase_if(list, std::not_fn(keeps));
  return list;
}

// Keeps those that pass the test, unless none does.
template <class Item, class Test>
void prefer(std::vector<Item>& list, const Test& test) {
  if (std::ranges::any_of(list, test)) list = filtered(std::move(list), test);
}

template <class Range, class Change>
auto mapped(const Range& range, const Change& change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *std::begin(range)))>> list;
  std::transform(std::begin(range), std::end(range), std::back_inserter(list),
                 [&](const auto& item) { return std::invoke(change, item); });
  return list;
}

}  // namespace judge
