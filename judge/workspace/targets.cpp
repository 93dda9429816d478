#include "workspace/targets.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/icpc/new_package.hpp"
#include "formats/load.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

Kit require_kit() {
  if (std::optional<Kit> kit = Kit::find(".")) return *kit;
  throw Error(
      "no folder from {} upward has solutions/ and cases/; name what to work on, or start a kit "
      "with `judge new`",
      fs::current_path().string());
}

std::string known_problems(const std::optional<Kit>& kit) {
  if (!kit) return "";
  return kit->problem_names().empty() ? "; the kit has none"
                                      : "; the kit has " + listed(kit->problem_names(), 300);
}

// The problem that a label or a short name stands for. A word that names a file stays as it is.
std::string full_name(const std::optional<Kit>& kit, const std::string& word) {
  if (!kit || fs::exists(word)) return word;
  const Words names = problems_called(*kit, word);
  if (names.size() > 1) throw Error("'{}' could be {}", word, join(names, ", "));
  return names.empty() ? word : names[0];
}

std::vector<Target> targets_of_problem(Context& context, const Kit& kit, const std::string& name) {
  Paths solutions = kit.solutions_of(name);
  // A file in no known language is skipped only if another solution can be judged.
  const auto is_unknown = [&](const fs::path& file) {
    return context.toolchain.languages().of_file(file) == nullptr;
  };
  if (!std::ranges::all_of(solutions, is_unknown)) {
    for (const fs::path& file : solutions) {
      if (is_unknown(file)) {
        context.observer.note(shown_path(file) + " is in no known language, and is skipped");
      }
    }
    std::erase_if(solutions, is_unknown);
  }
  const auto is_untouched = [&](const fs::path& file) { return is_untouched_solution(kit, file); };
  if (solutions.size() > 1 && !std::ranges::all_of(solutions, is_untouched)) {
    std::erase_if(solutions, is_untouched);
  }
  return mapped(solutions, [&](const fs::path& solution) {
    return Target{solutions.size() > 1 ? shown_path(solution) : name, solution, kit.cases_of(name)};
  });
}

std::vector<Target> targets_named(Context& context, const std::string& name) {
  const std::optional<Kit> kit = Kit::find(".");
  const bool names_its_folder = kit && full_path(name) == kit->cases_of(full_path(name).filename());
  const std::string problem =
      names_its_folder ? full_path(name).filename().string() : full_name(kit, name);
  if (const std::string labelled = kit && name.size() <= 2 ? problem_with_label(*kit, name) : "";
      !labelled.empty() && labelled != problem) {
    context.observer.note("{0} is taken as a name; problem {0} of the latest contest is {1}", name,
                          labelled);
  }
  if (kit && kit->has_problem(problem)) {
    std::vector<Target> targets = targets_of_problem(context, *kit, problem);
    if (!targets.empty()) return targets;
    if (!fs::is_regular_file(name)) {
      throw Error("{0} has no solution: there is no solutions/{0}.cpp or the like", problem);
    }
  }
  if (!fs::exists(name)) {
    throw Error("'{}' is neither a file nor a problem{}", name, known_problems(kit));
  }
  const fs::path solution =
      is_zip(name) ? unpacked(full_path(name), context.toolchain.cache(), OutwardLinks::broken)
                   : full_path(name);
  if (is_package(solution)) {
    throw Error("{0} is a package; use `judge verify {0}`, or `judge test SOLUTION --cases {0}`",
                name);
  }
  Target target{name, solution};
  if (is_zip(name) && !is_trusted(full_path(name))) {
    target.strangers = {{full_path(name), {solution}}};
  }
  return {target};
}

std::vector<Target> targets_of_kit(Context& context) {
  const Kit kit = require_kit();
  std::vector<Target> targets;
  for (const std::string& name : kit.problem_names()) {
    const std::vector<Target> more = targets_of_problem(context, kit, name);
    if (more.empty()) {
      context.observer.note(name + " has no solution in solutions/, and is skipped");
    }
    append(targets, more);
  }
  for (const fs::path& file : list_folder(kit.solutions_folder())) {
    if (context.toolchain.languages().of_file(file) == nullptr || kit.has_problem(file.stem())) {
      continue;
    }
    context.observer.note(shown_path(file) + " has no folder in cases/, and is skipped");
  }
  if (targets.empty()) throw Error("the kit at {} has nothing to judge", kit.root.string());
  return targets;
}

Problem load_zip(const fs::path& zip, const fs::path& solution, const Cache& cache) {
  const fs::path inside = unpacked(zip, cache, OutwardLinks::refused);
  try {
    Problem problem = load_problem(inside, cache.place(""));
    for (Unused& unused : problem.unused) unused.message = as_in_zip(unused.message, inside, zip);
    for (Submission& submission : problem.submissions) {
      submission.label = as_in_zip(submission.source, inside, zip);
    }
    problem.no_cases_message = as_in_zip(problem.no_cases_message, inside, zip);
    problem.name = zip.stem();
    // What the zip holds is read as in a folder, but nothing is written into it.
    if (fs::exists(problem.save.best_scores)) {
      problem.remark("in a zip, best_scores.yaml is not applied");
    }
    problem.save.cases = problem.save.samples = {};
    problem.save.best_scores = "";
    for (fs::path* record : {&problem.save.options, &problem.save.shape}) {
      if (!fs::exists(*record)) record->clear();
    }
    problem.read_from = {zip};
    mark_strangers(problem, zip, inside, solution);
    return problem;
  } catch (const Error& failure) {
    throw Error(as_in_zip(failure.what(), inside, zip));
  }
}

// A contest may keep its problems one folder down, as Polygon's and a kit do. A zip with a folder's
// name is that problem again.
Paths packages_in(const fs::path& folder) {
  Paths near = filtered(list_folder(folder), [&](const fs::path& entry) {
    return is_package(entry) || (is_zip(entry) && !is_package(folder / entry.stem()));
  });
  if (!near.empty()) return near;
  Paths deeper;
  for (const fs::path& part : list_folder(folder)) {
    append(deeper, filtered(list_folder(part), is_package));
  }
  return deeper;
}

// The problems of a contest, or else the folder itself.
Paths problems_in(Observer& observer, const fs::path& folder) {
  Paths packages = is_package(folder) ? Paths() : packages_in(folder);
  if (packages.empty()) return {folder};
  const Words others = names_in(packages[0].parent_path(), [&](const fs::path& entry) {
    return (fs::is_directory(entry) || is_zip(entry)) && !contains(packages, entry);
  });
  if (!others.empty()) {
    observer.note("not taken for problems of {}: {}", shown_path(folder), listed(others));
  }
  return packages;
}

// What a command works on if no problem is named.
Words problems_here() {
  if (is_package(".") || (!Kit::find(".") && !packages_in(".").empty())) return {"."};
  return require_kit().problem_names();
}

Paths templates_in(const fs::path& folder) {
  return filtered(list_folder(folder), [](const fs::path& file) {
    return file.stem() == "template" && file.has_extension();
  });
}

}  // namespace

Problem Target::load(const Cache& cache, bool is_vouched_for) const {
  if (!error.empty()) throw Error(error);
  if (folder && is_zip(*folder)) return load_zip(*folder, solution, cache);
  Problem problem = folder ? load_problem(*folder, cache.place(""), solution)
                           : load_problem_of(solution, cache.place(""));
  if (!is_vouched_for) mark_strangers(problem, problem.folder, problem.folder, solution);
  // Cases that come from an editor's file lie in a cache entry of their own.
  if (!problem.derived.empty()) Cache::mark_used(problem.derived.back().path.parent_path());
  return problem;
}

fs::path find_problem_folder(const std::string& name_or_folder) {
  const std::optional<Kit> kit = Kit::find(".");
  if (const std::string name = full_name(kit, name_or_folder); kit && kit->has_problem(name)) {
    return kit->cases_of(name);
  }
  if (fs::is_directory(name_or_folder) || is_zip(name_or_folder)) return full_path(name_or_folder);
  throw Error("'{}' is neither a folder nor a problem{}", name_or_folder, known_problems(kit));
}

Target find_cases_of(Context& context, const std::string& name) {
  const auto is_source = [&](const fs::path& file) {
    return context.toolchain.languages().of_file(file) != nullptr && fs::is_regular_file(file);
  };
  Target solution{name, full_path(name)};
  if (is_source(name) || (is_executable(name) && !is_zip(name))) return solution;
  Target problem{.folder = find_problem_folder(name)};
  // A program of several files has its cases where `judge test` looks for them.
  const Cache& cache = context.toolchain.cache();
  const bool is_program = !is_package(*problem.folder) && problem.folder == solution.solution &&
                          std::ranges::any_of(files_of(name), is_source) &&
                          problem.load(cache).cases.empty() && !solution.load(cache).cases.empty();
  return is_program ? solution : problem;
}

std::vector<Target> find_problems(Observer& observer, const Words& names) {
  std::vector<Target> problems;
  for (const std::string& name : names.empty() ? problems_here() : names) {
    try {
      for (const fs::path& folder : problems_in(observer, find_problem_folder(name))) {
        problems.push_back({.typed = name, .folder = folder});
      }
    } catch (const Error& error) {
      problems.push_back({.typed = name, .error = error.what()});
    }
  }
  if (problems.empty()) throw Error("the kit has no problem; start one with `judge new`");
  return problems;
}

std::vector<Target> find_targets(Context& context, const Words& names, const std::string& cases) {
  if (names.empty() && cases.empty()) return targets_of_kit(context);
  const std::optional<Kit> kit = Kit::find(".");
  if (names.empty() && !(kit && kit->has_problem(full_name(kit, cases)))) {
    throw Error("name a solution to judge on {}", cases);
  }
  std::vector<Target> targets;
  for (const std::string& name : names.empty() ? Words{cases} : names) {
    try {
      for (Target& target : targets_named(context, name)) {
        if (!cases.empty()) target.folder = find_problem_folder(cases);
        targets.push_back(std::move(target));
      }
    } catch (const Error& error) {
      targets.push_back({.typed = name, .solution = name, .error = error.what()});
    }
  }
  return targets;
}

Target find_target(Context& context, const std::string& name, const std::string& cases) {
  const std::vector<Target> targets = find_targets(context, {name}, cases);
  if (!targets[0].error.empty()) throw Error(targets[0].error);
  if (targets.size() == 1) return targets[0];
  throw Error("{} has several solutions; name one, such as {}", name, targets[0].typed);
}

std::optional<fs::path> users_template(const Kit& kit) {
  for (const fs::path& folder : {kit.root / ".judge", config_folder()}) {
    const Paths found = templates_in(folder);
    if (!found.empty()) {
      return ProgramSpec{.source = found[0], .rivals = {found.begin() + 1, found.end()}}
          .only_source();
    }
  }
  return std::nullopt;
}

bool is_untouched_solution(const Kit& kit, const fs::path& solution) {
  const auto is_its_origin = [&](const fs::path& file) {
    return is_untouched_copy(solution, read_start(file, max_text_bytes));
  };
  return is_stub(solution) ||
         std::ranges::any_of(templates_in(kit.root / ".judge"), is_its_origin) ||
         std::ranges::any_of(templates_in(config_folder()), is_its_origin);
}

}  // namespace judge
