// Turns JSON without blanks into C++ values, and back. It is C++17, since a user's flags may be.

#pragma once

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <tuple>
#include <typeinfo>
#include <vector>

namespace judge_driver {

using Json = std::string_view;

// The judge knows this line, and gives no verdict on the solution.
[[noreturn]] inline void refuse(const std::string& reason) {
  std::fprintf(stderr, "\njudge: cannot call it: %s\n", reason.c_str());
  std::exit(2);
}

template <class T>
std::string type_name() {
  const std::string name = abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr);
  return std::is_same_v<T, std::string> ? "string" : name.substr(0, name.find('<'));
}

template <template <class> class Use, class T, class = void>
inline constexpr bool allows = false;
template <template <class> class Use, class T>
inline constexpr bool allows<Use, T, std::void_t<Use<T>>> = true;

// Nodes are known by their members, since a solution may define its own.
template <class T>
using AsTree = decltype(T()->val, T()->left, T()->right);
template <class T>
using AsChain = decltype(T()->val, T()->next);
template <class T>
using AsList = decltype(std::declval<T&>().push_back(*std::declval<T&>().begin()));
template <class T>
using AsRange = decltype(typename T::value_type(), std::declval<T&>().begin());
template <class T>
using AsTuple = decltype(std::tuple_size<T>::value);

// Reads values from the front of a text.
class Decoder {
 public:
  explicit Decoder(Json json) : rest_(json) {}

  template <class T>
  T read() {
    if constexpr (std::is_same_v<T, bool>) {
      return take("true") || (!take("false") && (reject<T>(), false));
    } else if constexpr (std::is_same_v<T, char>) {
      const Decoder before = *this;
      const std::string text = read_string();
      if (text.size() != 1) before.reject<T>();
      return text[0];
    } else if constexpr (std::is_arithmetic_v<T>) {
      return read_number<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
      return read_string();
    } else if constexpr (std::is_same_v<T, std::string_view>) {
      return *new std::string(read_string());
    } else if constexpr (allows<AsTree, T>) {
      return read_tree<std::remove_cv_t<std::remove_pointer_t<T>>>();
    } else if constexpr (allows<AsChain, T>) {
      return read_chain<std::remove_cv_t<std::remove_pointer_t<T>>>();
    } else if constexpr (allows<AsList, T>) {
      T list;
      for_each_item<T>([&] { list.push_back(read<typename T::value_type>()); });
      return list;
    } else if constexpr (allows<AsTuple, T>) {
      return read_tuple<T>();
    } else {
      refuse("the judge cannot build the type " + type_name<T>());
    }
  }

  // The items of a list, for a caller that does not know their types yet.
  std::vector<Json> split() {
    std::vector<Json> items;
    for_each_item<std::vector<Json>>([&] { items.push_back(skip_value()); });
    return items;
  }

 private:
  bool take(Json start) {
    if (rest_.substr(0, start.size()) != start) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  Json skip_value() {
    const Json before = rest_;
    if (rest_[0] == '[') {
      split();
    } else if (rest_[0] == '"') {
      read_string();
    } else {
      rest_.remove_prefix(std::min(rest_.find_first_of(",]"), rest_.size()));
    }
    return before.substr(0, before.size() - rest_.size());
  }

  template <class T>
  [[noreturn]] void reject() const {
    refuse("it takes a value of type " + type_name<T>() + " where the case has " +
           std::string(Decoder(rest_).skip_value().substr(0, 40)));
  }

  template <class T, class Read>
  void for_each_item(const Read& read_item) {
    if (!take("[")) reject<T>();
    for (; !take("]"); take(",")) read_item();
  }

  template <class T>
  T read_number() {
    T number{};
    const char* end = rest_.data() + rest_.size();
    const auto [stop, error] = std::from_chars(rest_.data(), end, number);
    if (error != std::errc() || (stop != end && *stop != ',' && *stop != ']')) reject<T>();
    rest_.remove_prefix(static_cast<std::size_t>(stop - rest_.data()));
    return number;
  }

  std::string read_string() {
    if (!take("\"")) reject<std::string>();
    std::string text;
    for (; !take("\""); rest_.remove_prefix(1)) {
      if (take("\\") && take("u")) {
        text += static_cast<char>(std::stoi(std::string(rest_.substr(0, 4)), nullptr, 16));
        rest_.remove_prefix(3);
      } else {
        text += rest_[0];
      }
    }
    return text;
  }

  template <class T>
  T read_tuple() {
    T tuple;
    const Decoder before = *this;
    const std::vector<Json> items = split();
    if (items.size() != std::tuple_size_v<T>) before.reject<T>();
    auto item = items.begin();
    std::apply([&](auto&... part) { (..., (part = Decoder(*item++).read_like(part))); }, tuple);
    return tuple;
  }

  template <class T>
  T read_like(const T& /*model*/) {
    return read<T>();
  }

  template <class Node>
  Node* read_node() {
    if constexpr (std::is_constructible_v<Node, decltype(Node::val)>) {
      return new Node(read<decltype(Node::val)>());
    } else {
      Node* node = new Node();
      node->val = read_like(node->val);
      return node;
    }
  }

  template <class Node>
  Node* read_chain() {
    Node* head = nullptr;
    Node** end = &head;
    for_each_item<Node>([&] { end = &(*end = read_node<Node>())->next; });
    return head;
  }

  // Level by level, with null for each missing child of a node.
  template <class Node>
  Node* read_tree() {
    Node* root = nullptr;
    std::vector<Node**> places{&root};
    std::size_t next = 0;
    for_each_item<Node>([&] {
      const std::size_t place = next++;
      if (take("null")) return;
      if (place >= places.size()) refuse("a value in the case's tree has no parent");
      Node* node = *places[place] = read_node<Node>();
      places.insert(places.end(), {&node->left, &node->right});
    });
    return root;
  }

  Json rest_;
};

class Encoder {
 public:
  std::string json;

  template <class T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      json += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
      write_string({&value, 1});
    } else if constexpr (std::is_arithmetic_v<T>) {
      write_number(value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      write_string(value);
    } else if constexpr (allows<AsTree, T>) {
      write_list([&] { write_tree(value); });
    } else if constexpr (allows<AsChain, T>) {
      write_list([&] { write_chain(value); });
    } else if constexpr (allows<AsRange, T>) {
      write_list([&] {
        for (const auto& item : value) write_item<typename T::value_type>(item);
      });
    } else if constexpr (allows<AsTuple, T>) {
      write_list(
          [&] { std::apply([this](auto&... part) { (..., this->write_item(part)); }, value); });
    } else {
      refuse("the judge cannot read the type " + type_name<T>());
    }
  }

  // Each item that `write_items` adds is followed by a comma.
  template <class Write>
  void write_list(const Write& write_items) {
    json += '[';
    write_items();
    if (json.back() == ',') json.pop_back();
    json += ']';
  }

 private:
  template <class T>
  void write_item(const T& item) {
    write(item);
    json += ',';
  }

  template <class T>
  void write_number(T number) {
    std::array<char, 64> room{};
    char* end = std::to_chars(room.data(), room.data() + room.size(), number).ptr;
    const Json digits(room.data(), static_cast<std::size_t>(end - room.data()));
    json += digits;
    if (std::is_floating_point_v<T> && digits.find_first_of(".en") == Json::npos) json += ".0";
  }

  void write_string(std::string_view text) {
    json += '"';
    for (const char c : text) {
      if (c == '"' || c == '\\' || c == '\n') json += '\\';
      json += c == '\n' ? 'n' : c;
    }
    json += '"';
  }

  void count_node() {
    if (++nodes_ <= 2'000'000) return;
    std::fputs("the result has over 2,000,000 nodes; do they form a cycle?\n", stderr);
    std::exit(1);
  }

  template <class Node>
  void write_chain(const Node* node) {
    for (; node != nullptr; node = node->next) {
      count_node();
      write_item(node->val);
    }
  }

  template <class Node>
  void write_tree(const Node* root) {
    std::vector<const Node*> order{root};
    for (std::size_t at = 0; at < order.size(); ++at) {
      if (const Node* node = order[at]) {
        count_node();
        order.insert(order.end(), {node->left, node->right});
      }
    }
    while (!order.empty() && order.back() == nullptr) order.pop_back();
    for (const Node* node : order) {
      if (node == nullptr) {
        json += "null,";
      } else {
        write_item(node->val);
      }
    }
  }

  int nodes_ = 0;
};

}  // namespace judge_driver
