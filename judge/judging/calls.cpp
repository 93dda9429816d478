#include "judging/drivers.hpp"

#include <span>

#include "base/notation.hpp"
#include "judging/solution.hpp"

namespace judge {
namespace {

using Function = Outline::Function;
using Functions = std::vector<Function>;

Words names_of(const Functions& functions) {
  Words names;
  for (const Function& function : functions) {
    if (!contains(names, function.name)) names.push_back(function.name);
  }
  return names;
}

class CallChooser {
 public:
  CallChooser(const Problem& problem, const Sources& sources, const Outline& outline,
              const Functions& candidates)
      : problem_(problem), sources_(sources), outline_(outline), candidates_(candidates) {}

  Call call() const {
    const std::optional<NamedValues> values = example();
    Functions left = candidates_;
    const std::string design = values ? called_class(*values) : sole_class();
    if (contains(outline_.classes, design)) return class_call(design);
    // The reference may have its own name for it.
    const bool is_reference =
        problem_.reference && full_path(problem_.reference->source) == sources_.root;
    const auto is_named = [&](const Function& each) { return each.name == problem_.function; };
    if (!problem_.function.empty() && !is_reference && std::ranges::none_of(left, is_named)) {
      throw Unavailable("{} has no function {}, only {}", name_, problem_.function,
                        listed(names_of(left)));
    }
    prefer(left, is_named);
    prefer(left, [](const Function& each) { return each.name != each.owner; });
    prefer(left, [](const Function& each) { return each.owner == "Solution"; });
    prefer(left, [](const Function& each) { return each.owner.empty(); });
    prefer(left, [](const Function& each) { return !each.parameters.empty(); });
    prefer(left, [](const Function& each) { return each.is_public; });
    prefer(left, [&](const Function& each) { return !is_helper(each); });
    if (values) left = fitting(left, *values, design);
    if (names_of(left).size() > 1) {
      throw Unavailable(
          "{} has several functions that could be meant: {}; name one with --function", name_,
          listed(names_of(left)));
    }
    const Function& chosen = left[0];
    return {.space = chosen.space,
            .owner = chosen.owner,
            .function = chosen.name,
            .parameters = chosen.parameters,
            .optional = chosen.optional,
            .returns_nothing = chosen.owner == "Solution"
                                   ? problem_.changes_argument.value_or(chosen.returns_nothing)
                                   : chosen.returns_nothing,
            .is_public = chosen.is_public,
            .signature = chosen.signature,
            .needs = outline_.needs};
  }

 private:
  // Those of the first case that has any. One case with a slip must not stop the others.
  std::optional<NamedValues> example() const {
    std::string fault;
    for (const CaseRef& test :
         std::span(problem_.cases).first(std::min<std::size_t>(problem_.cases.size(), 3))) {
      try {
        return read_values(text_as_given(test->input, *test->settings));
      } catch (const Error& error) {
        if (fault.empty()) fault = test->name + ": " + error.what();
      }
    }
    if (fault.empty()) return std::nullopt;
    if (problem_.asks_for_function) throw Unavailable("cannot read the arguments in case " + fault);
    throw NoMain("{} has no main, and the cases hold no arguments such as `a = [1, 2], k = 3`; {}",
                 name_, fault);
  }

  // With no case to go by, a class that stands alone is taken for one that gets a list of calls.
  std::string sole_class() const {
    const bool is_alone = problem_.function.empty() && !outline_.classes.empty() &&
                          !contains(outline_.classes, "Solution") &&
                          !contains(candidates_, "", &Function::owner);
    return is_alone ? outline_.classes.back() : "";
  }

  // Code that takes no arguments only tries the function out.
  bool is_helper(const Function& function) const {
    return std::ranges::any_of(candidates_, [&](const Function& other) {
      return other.name != function.name &&
             (!other.parameters.empty() || other.name == other.owner) &&
             contains(other.mentions, function.name);
    });
  }

  Functions fitting(const Functions& all, const NamedValues& values,
                    const std::string& design) const {
    Functions left = filtered(all, [&](const Function& each) { return each.takes(values.size()); });
    const bool is_bare = !values.empty() && values[0].name.empty();
    if (!design.empty() && is_bare && (left.empty() || left[0].owner != "Solution") &&
        !contains(candidates_, "", &Function::owner)) {
      throw Unavailable("the cases call the class {}, which {} does not have", design, name_);
    }
    if (left.empty()) {
      throw Unavailable("{}: cannot call {}({}) with the {} of the cases{}", name_, all[0].name,
                        listed(all[0].parameters), counted(values.size(), "value"),
                        is_bare ? "" : preceded(": ", listed(mapped(values, &NamedValue::name))));
    }
    // Another class's methods may be meant to work together, as a codec's do.
    if (is_one_of(left[0].owner, {"", "Solution"})) {
      prefer(left, [&](const Function& each) { return has_names(values, each.parameters); });
    }
    return left;
  }

  Call class_call(const std::string& owner) const {
    Call call{.owner = owner, .needs = outline_.needs};
    for (const Function& function : outline_.functions) {
      if (function.owner != owner) continue;
      call.space = function.space;
      append(call.signature, function.signature);
      if (function.name != owner && !contains(call.methods, function.name)) {
        call.methods.push_back(function.name);
      }
    }
    return call;
  }

  const Problem& problem_;
  const Sources& sources_;
  const Outline& outline_;
  const Functions& candidates_;
  std::string name_ = shown_path(sources_.entry);
};

}  // namespace

Call choose_call(const Problem& problem, const Sources& sources, const Outline& outline,
                 const Functions& candidates) {
  return CallChooser(problem, sources, outline, candidates).call();
}

std::string input_for(const Call& call, std::string_view text) try {
  const NamedValues values = read_values(text);
  if (call.function.empty()) {
    if (called_class(values) != call.owner) {
      throw Error("it needs a list of calls that starts with \"{}\", and one of their arguments",
                  call.owner);
    }
    const Items names = items_of(values[0].json);
    for (const std::string_view name : std::span(names).subspan(1)) {
      if (!contains(call.methods, string_in(name))) throw Error("it has no method {}", name);
    }
  } else if (values.size() > call.parameters.size() ||
             values.size() + call.optional < call.parameters.size()) {
    throw Error("it takes {}, and the case has {}", listed(call.parameters),
                counted(values.size(), "value"));
  }
  std::string lines;
  for (const std::string_view json : in_order_of(values, call.parameters)) {
    lines.append(json) += '\n';
  }
  return lines;
} catch (const Error& error) {
  throw Error("cannot call {} on this case: {}", call.label(), error.what());
}

}  // namespace judge
