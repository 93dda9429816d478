#include "shape/function/trees.hpp"

#include "base/error.hpp"

namespace judge {
namespace {

// The nodes have their numbers in level order, so 0 is no child.
using Links = std::vector<std::array<std::size_t, 2>>;

std::vector<std::size_t> from_left_to_right(const Links& links) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> above;
  const auto go_left_from = [&](std::size_t node) {
    for (above.push_back(node); links[above.back()][0] != 0;) {
      above.push_back(links[above.back()][0]);
    }
  };
  if (!links.empty()) go_left_from(0);
  while (!above.empty()) {
    order.push_back(above.back());
    above.pop_back();
    if (const std::size_t right = links[order.back()][1]) go_left_from(right);
  }
  return order;
}

}  // namespace

TreeLists tree_lists(std::string_view json) {
  const Items items = items_of(json);
  Items values;
  Links links;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (items[at] == "null") continue;
    if (at > 2 * links.size()) throw Error("a value in the tree has no parent");
    if (at > 0) links[(at - 1) / 2].at((at - 1) % 2) = links.size();
    links.emplace_back();
    values.push_back(items[at]);
  }
  return {mapped(from_left_to_right(links),
                 [&](std::size_t node) { return std::string(values[node]); }),
          mapped(links, [](const auto& link) {
            return Value{(link[0] != 0 ? 1 : 0) + (link[1] != 0 ? 2 : 0)};
          })};
}

std::string tree_json(const TreeLists& tree) {
  const std::size_t count = tree.values.size();
  if (count == 0) return "[]";
  Links links(count);
  for (std::size_t node = 0, next = 1; next < count; ++node) {
    Value children = node < tree.children.size() ? tree.children[node] & 3 : 0;
    if (children == 0 && next == node + 1) children = 1;
    if (children % 2 == 1) links[node][0] = next++;
    if (children >= 2 && next < count) links[node][1] = next++;
  }
  std::vector<std::size_t> place(count);
  for (std::size_t rank = 0; const std::size_t node : from_left_to_right(links)) {
    place[node] = rank++;
  }
  Words items{tree.values[place[0]]};
  for (const auto& link : links) {
    for (const std::size_t child : link) {
      items.push_back(child == 0 ? "null" : tree.values[place[child]]);
    }
  }
  while (items.size() > 1 && items.back() == "null") items.pop_back();
  return list_of(items);
}

}  // namespace judge
