#include "judging/drivers.hpp"

#include <fmt/format.h>

#include "base/notation.hpp"
#include "judging/solution.hpp"

namespace judge {
namespace {

using Function = Outline::Function;
using Functions = std::vector<Function>;

// Keeps those that pass the test, unless none does.
void prefer(Functions& functions, const std::function<bool(const Function&)>& test) {
  if (std::ranges::any_of(functions, test)) functions = filtered(std::move(functions), test);
}

Words names_of(const Functions& functions) {
  Words names;
  for (const Function& function : functions) {
    if (!contains(names, function.name)) names.push_back(function.name);
  }
  return names;
}

bool names_parameters(const NamedValues& values, const Words& parameters) {
  return std::ranges::is_permutation(mapped(values, &NamedValue::name), parameters);
}

// Chooses what calls one solution.
class DriverChooser {
 public:
  DriverChooser(const Toolchain& toolchain, const Problem& problem, const ProgramSpec& solution,
                Sources sources)
      : toolchain_(toolchain),
        problem_(problem),
        sources_(std::move(sources)),
        language_(*sources_.language),
        name_(shown_path(sources_.entry)),
        outline_(language_.outline(sources_, toolchain.tools_for(solution.strangers))) {}

  // Many keep a main that only tries the function out. One that reads its input is taken for that
  // only if the problem asks for a function.
  bool is_program() const {
    if (!outline_.has_main) return false;
    if (candidates().empty()) return true;
    if (outline_.reads_input) {
      return !outline_.can_skip_main || !problem_.asks_for_function ||
             (problem_.function.empty() && !contains(outline_.classes, "Solution"));
    }
    return !outline_.is_pasted && !problem_.asks_for_function && !has_notation() &&
           !(problem_.grader && language_.runs_from_source());
  }

  // Whether the first case starts as a list, a string or a named value.
  bool has_notation() const {
    if (problem_.cases.empty()) return false;
    const std::string text = read_start(problem_.cases[0]->input, 100);
    const std::string start(trim(without_bom(text)));
    const std::size_t equals = start.find('=');
    return is_list(start) || is_string(start) ||
           (equals != std::string::npos && try_read_values(start.substr(0, equals) + "= 0"));
  }

  // One of its language: that which the user has named, or else one that lies beside that or it.
  std::optional<ProgramSpec> grader(Reach reach) const {
    ProgramSpec found = problem_.grader.value_or(ProgramSpec());
    if (language_.has_extension_of(found.source)) return found;
    Paths stems;
    if (problem_.grader) stems.push_back(fs::path(found.source).replace_extension());
    if (reach != Reach::itself && !(outline_.has_main && outline_.reads_input)) {
      stems.push_back(sources_.home / "grader");
    }
    for (const fs::path& stem : stems) {
      for (const std::string& extension : language_.extensions) {
        found.source = stem.native() + extension;
        if (found.source != sources_.entry && fs::is_regular_file(found.source)) return found;
      }
    }
    return std::nullopt;
  }

  Driver driver(Reach reach) const {
    if (is_program()) {
      if (const std::optional<ProgramSpec> unused = grader(reach)) {
        toolchain_.observer().note("{} has a main, so it is built without {}", name_,
                                   shown_path(unused->source));
      }
      if (!problem_.function.empty()) {
        toolchain_.observer().note(name_ +
                                   " runs as a program, so --function does not apply to it");
      }
      return {};
    }
    if (const std::optional<ProgramSpec> found = grader(reach)) return with_grader(*found);
    if (problem_.grader) {
      throw Unavailable("{} has no main, and the grader {} is in another language", name_,
                        shown_path(problem_.grader->source));
    }
    if (!language_.driver_files().empty() && (outline_.has_main || !outline_.reads_input) &&
        !problem_.is_interactive() && !candidates().empty()) {
      return {.call = call()};
    }
    if (language_.driver_files().empty() && (problem_.asks_for_function || has_notation())) {
      throw Unavailable(
          "{} is no whole program, and a function is called only in C++, Python and Java", name_);
    }
    // A compiler says so itself, after any other mistake.
    if (!language_.runs_from_source() || outline_.functions.empty()) return {};
    throw NoMain("{} has no main: nothing in it calls {}", name_,
                 listed(names_of(outline_.functions)));
  }

 private:
  Functions candidates() const {
    const Functions all = filtered(outline_.functions, [](const Function& function) {
      return function.name != "main" && (!function.parameters.empty() || !function.owner.empty());
    });
    const auto takes_nothing = [](const Function& function) { return function.parameters.empty(); };
    return std::ranges::all_of(all, takes_nothing) && !problem_.asks_for_function && !has_notation()
               ? Functions()
               : all;
  }

  // A grader that loads the solution by name gets any solution under that name. It is the name of
  // no file, or of one that defines the same function.
  Driver with_grader(const ProgramSpec& grader) const {
    const Sources own = toolchain_.sources_of(grader);
    Driver driver{.parts = own.all, .entries = {own.entry.filename()}, .authors = grader.strangers};
    const InstalledTools tools = toolchain_.tools_for(grader.strangers);
    const Outline outline = language_.outline(own, tools);
    // The compiler would look for the class that it lacks, and find another solution.
    const auto uses_solution = [&](const Function& function) {
      return std::ranges::find_first_of(function.mentions, outline_.classes) !=
             function.mentions.end();
    };
    if (language_.has_classes && std::ranges::none_of(outline.functions, uses_solution)) {
      throw Unavailable("the grader {} uses no class of {}; give the class the name that it uses",
                        shown_path(own.entry), name_);
    }
    for (const std::string& name : outline.imports) {
      const fs::path file = own.home / name;
      const auto is_rival = [&](const Function& function) {
        return contains(outline_.functions, function.name, &Function::name);
      };
      std::erase(driver.parts, file);
      if (fs::exists(file) &&
          std::ranges::none_of(language_.outline(toolchain_.sources_of(file), tools).functions,
                               is_rival)) {
        driver.parts.push_back(file);
      } else if (driver.solution_name.empty() || fs::exists(file)) {
        driver.solution_name = name;
      }
    }
    if (language_.runs_from_source() && driver.solution_name.empty()) {
      throw Unavailable("the grader {} imports no file like {}", shown_path(own.entry), name_);
    }
    return driver;
  }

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

  Call call() const {
    const std::optional<NamedValues> values = example();
    Functions left = candidates();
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

  // With no case to go by, a class that stands alone is taken for one that gets a list of calls.
  std::string sole_class() const {
    const bool is_alone = problem_.function.empty() && !outline_.classes.empty() &&
                          !contains(outline_.classes, "Solution") &&
                          !contains(candidates(), "", &Function::owner);
    return is_alone ? outline_.classes.back() : "";
  }

  // Code that takes no arguments only tries the function out.
  bool is_helper(const Function& function) const {
    return std::ranges::any_of(candidates(), [&](const Function& other) {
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
        !contains(candidates(), "", &Function::owner)) {
      throw Unavailable("the cases call the class {}, which {} does not have", design, name_);
    }
    if (left.empty()) {
      throw Unavailable("{}: cannot call {}({}) with the {} of the cases{}", name_, all[0].name,
                        listed(all[0].parameters), counted(values.size(), "value"),
                        is_bare ? "" : preceded(": ", listed(mapped(values, &NamedValue::name))));
    }
    // Another class's methods may be meant to work together, as a codec's do.
    if (is_one_of(left[0].owner, {"", "Solution"})) {
      prefer(left, [&](const Function& each) { return names_parameters(values, each.parameters); });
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

  const Toolchain& toolchain_;
  const Problem& problem_;
  Sources sources_;
  const Language& language_;
  std::string name_;
  Outline outline_;
};

std::optional<DriverChooser> chooser_for(const Toolchain& toolchain, const Problem& problem,
                                         const ProgramSpec& solution) {
  if (!solution.driver.parts.empty()) return std::nullopt;
  Sources sources = toolchain.sources_of(solution);
  if (sources.language == nullptr || sources.language->missing_tool() ||
      sources.compiled.size() > 1 ||
      (!problem.asks_for_function && !problem.grader &&
       sources.language->is_plainly_program(sources.entry))) {
    return std::nullopt;
  }
  return DriverChooser(toolchain, problem, solution, std::move(sources));
}

}  // namespace

Driver driver_for(const Toolchain& toolchain, const Problem& problem, const ProgramSpec& solution,
                  Reach reach) {
  const std::optional<DriverChooser> chooser = chooser_for(toolchain, problem, solution);
  return chooser ? chooser->driver(reach) : solution.driver;
}

void learn_from_solution(const Toolchain& toolchain, Problem& problem,
                         const ProgramSpec& solution) try {
  if (!problem.drivers.empty() || problem.grader) return;
  const std::optional<DriverChooser> chooser = chooser_for(toolchain, problem, solution);
  if (!chooser || chooser->is_program()) return;
  problem.grader = chooser->grader(Reach::nearby);
  problem.asks_for_function =
      problem.asks_for_function ||
      (!problem.grader && (chooser->has_notation() || chooser->driver(Reach::nearby).call));
} catch (const Error&) {
  // Its own build will say what is wrong with it.
}

std::string input_for(const Call& call, std::string_view text) try {
  NamedValues values = read_values(text);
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
  } else if (names_parameters(values, call.parameters)) {
    std::ranges::sort(values, {}, [&](const NamedValue& value) {
      return std::ranges::find(call.parameters, value.name);
    });
  }
  std::string lines;
  for (const NamedValue& value : values) lines.append(value.json) += '\n';
  return lines;
} catch (const Error& error) {
  throw Error("cannot call {} on this case: {}", call.label(), error.what());
}

}  // namespace judge
