#include "authoring/export.hpp"

#include "authoring/program_tools.hpp"
#include "formats/export/cases.hpp"
#include "formats/export/description.hpp"

namespace judge {

void export_problem(OpenProblem& open, const Verification& verification, ExportTarget target,
                    const fs::path& zip) {
  Context& context = open.context();
  const Problem& problem = open.problem();
  context.observer.status("writing " + shown_path(zip));
  Exported exported{problem, target};
  const ProgramTools tools = program_tools(context.toolchain);
  export_problem_programs(exported, tools);
  export_submissions(exported, tools, verification);
  const Words validator_flags = export_cases(exported);
  export_description(exported, open.limits(), validator_flags);
  for (const std::string& note : exported.notes) context.observer.note(problem.name + ": " + note);

  PackedFiles files;
  const std::string top = target == ExportTarget::kattis ? package_name_for(problem) + '/' : "";
  for (auto& [name, file] : exported.files) files[top + name] = std::move(file);
  fs::create_directories(zip.parent_path());
  pack_zip(zip, files);
}

}  // namespace judge
