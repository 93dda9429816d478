// Calls a function on the values of standard input, a line for each, and prints its result.

#pragma once

#include <unistd.h>

#include <functional>
#include <map>
#include <memory>

#include "judge_values.hpp"

namespace judge_driver {

// Becomes whatever type the function asks for, so overloads and constructors need no signature. It
// is never `Class`, or it could be meant for that class's copy constructor.
template <class Class>
class Argument {
 public:
  explicit Argument(Json json) : json_(json) {}

  template <class Wanted, class T = std::remove_cv_t<Wanted>,
            class = std::enable_if_t<!std::is_same_v<T, Class>>>
  operator Wanted&() {
    const std::shared_ptr<T> value(new T(Decoder(json_).read<T>()));
    write = [value](Encoder& encoder) { encoder.write(*value); };
    return *value;
  }

  std::function<void(Encoder&)> write;  // Its value as it is now.

 private:
  Json json_;
};

template <class Class>
using Arguments = std::vector<Argument<Class>>;

// The result says whether the function returned a value.
template <class Class, class Function, class... Taken>
bool call(const Function& function, Arguments<Class>& all, Encoder& result, Taken&... taken) {
  constexpr std::size_t count = sizeof...(Taken);
  if constexpr (count < 12) {
    if (count < all.size()) return call(function, all, result, taken..., all[count]);
  }
  if constexpr (!std::is_invocable_v<Function, Taken&...>) {
    refuse("it cannot be called with the case's " + std::to_string(all.size()) + " arguments");
  } else if constexpr (std::is_void_v<std::invoke_result_t<Function, Taken&...>>) {
    function(taken...);
    return false;
  } else {
    result.write(function(taken...));
    return true;
  }
}

// From its making on, what the solution prints goes to standard error.
class Streams {
 public:
  Streams() : result_(fdopen(dup(STDOUT_FILENO), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  }

  std::vector<Json> read_lines() {
    std::array<char, 65536> piece;
    for (ssize_t size = 0; (size = ::read(STDIN_FILENO, piece.data(), piece.size())) > 0;) {
      input_.append(piece.data(), static_cast<std::size_t>(size));
    }
    std::vector<Json> lines;
    for (Json rest = input_; !rest.empty(); rest.remove_prefix(lines.back().size() + 1)) {
      lines.push_back(rest.substr(0, rest.find('\n')));
    }
    return lines;
  }

  void write(const Encoder& result) {
    std::fwrite(result.json.data(), 1, result.json.size(), result_);
    std::fputc('\n', result_);
  }

 private:
  std::FILE* result_;
  std::string input_;
};

// It is made before the solution's own globals, which may print.
inline Streams streams;

// A function that returns nothing has changed its first argument.
template <class Function>
void run_function(const Function& function) {
  const std::vector<Json> lines = streams.read_lines();
  Arguments<void> arguments(lines.begin(), lines.end());
  Encoder result;
  if (!call(function, arguments, result)) arguments.at(0).write(result);
  streams.write(result);
}

template <class Class>
using Method = std::function<bool(Class&, Arguments<Class>&, Encoder&)>;

template <class Class, class Function>
Method<Class> method(Function function) {
  return [function](Class& object, Arguments<Class>& arguments, Encoder& result) {
    const auto bound = [&](auto&... taken) -> decltype(function(object, taken...)) {
      return function(object, taken...);
    };
    return call(bound, arguments, result);
  };
}

// The first line names the class and then the methods, and the second lists their arguments.
template <class Class>
void run_class(const std::map<std::string, Method<Class>>& methods) {
  const std::vector<Json> lines = streams.read_lines();
  const auto names = Decoder(lines.at(0)).read<std::vector<std::string>>();
  const std::vector<Json> lists = Decoder(lines.at(1)).split();
  Class* object = nullptr;
  const auto construct = [&](auto&... taken) -> decltype(void(new Class(taken...))) {
    object = new Class(taken...);
  };
  // The object may keep a reference to what it was made from.
  Arguments<Class> kept;
  Encoder result;
  result.write_list([&] {
    for (std::size_t step = 0; step < names.size(); ++step) {
      const std::vector<Json> values = Decoder(lists[step]).split();
      Arguments<Class> arguments(values.begin(), values.end());
      const bool has_value = step == 0 ? call(construct, kept = arguments, result)
                                       : methods.at(names[step])(*object, arguments, result);
      result.json += has_value ? "," : "null,";
    }
  });
  streams.write(result);
}

}  // namespace judge_driver
