#include "judging/drivers.hpp"

#include "base/notation.hpp"

namespace judge {
namespace {

using Function = Outline::Function;
using Functions = std::vector<Function>;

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
    const std::optional<ProgramSpec> found = grader(reach);
    if (is_program()) {
      if (found) {
        toolchain_.observer().note("{} has a main, so it is built without {}", name_,
                                   shown_path(found->source));
      }
      if (!problem_.function.empty()) {
        toolchain_.observer().note(name_ +
                                   " runs as a program, so --function does not apply to it");
      }
      return {};
    }
    if (found) return with_grader(*found);
    if (problem_.grader) {
      throw Unavailable("{} has no main, and the grader {} is in another language", name_,
                        shown_path(problem_.grader->source));
    }
    if (!language_.driver_files().empty() && (outline_.has_main || !outline_.reads_input) &&
        !problem_.is_interactive() && !candidates().empty()) {
      return {.call = choose_call(problem_, sources_, outline_, candidates())};
    }
    const bool has_calls = problem_.asks_for_function || has_notation();
    if (language_.driver_files().empty() && has_calls) {
      throw Unavailable(
          "{} is no whole program, and a function is called only in C++, Python and Java", name_);
    }
    // A compiler says so itself, after any other mistake.
    if (!language_.runs_from_source() || language_.driver_files().empty()) return {};
    if (outline_.functions.empty() && !has_calls) return {};
    if (outline_.functions.empty()) throw NoMain("{} has no main, and no function to call", name_);
    throw NoMain("{} has no main: nothing in it calls {}", name_,
                 listed(mapped(outline_.functions, &Function::name)));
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

Driver driver_to_compile_with(const Toolchain& toolchain, const Problem& problem,
                              const ProgramSpec& solution) {
  const Language* language = toolchain.sources_of(solution).language;
  if (language == nullptr || language->runs_from_source()) return {};
  return driver_for(toolchain, problem, solution);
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

}  // namespace judge
