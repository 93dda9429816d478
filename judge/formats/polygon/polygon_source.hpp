#pragma once

#include <pugixml.hpp>

#include <string>

#include "base/file_text.hpp"
#include "model/problem.hpp"

namespace judge {

// A package's problem.xml, which its readers share. Errors name the file and the line.
class PolygonSource {
 public:
  explicit PolygonSource(Problem& loaded);

  Problem& problem;

  pugi::xml_node root() const { return document_.document_element(); }
  pugi::xml_node resources() const { return root().child("files").child("resources"); }
  // A child that must be there.
  pugi::xml_node child(const pugi::xml_node& parent, const char* name) const;
  double number(const pugi::xml_node& place, const std::string& text) const;
  // A path that the node gives, which must stay inside the package.
  fs::path path(const pugi::xml_node& node, const std::string& relative) const;
  // The file of the Nth test, from 1, by the pattern in the testset's child of this name.
  fs::path test_file(const pugi::xml_node& testset, const char* pattern, int number) const;
  // From a node that has a <source>.
  ProgramSpec program(const pugi::xml_node& owner) const;

  std::string place(const pugi::xml_node& node) const { return place(node.offset_debug()); }
  [[noreturn]] void reject(const pugi::xml_node& node, const std::string& cause) const;

 private:
  std::string place(std::ptrdiff_t offset) const;

  std::string name_ = shown_path(problem.folder / "problem.xml");
  std::string text_ = read_text(problem.folder / "problem.xml");
  pugi::xml_document document_;
};

// Reads the testset into cases and groups. Those that are not stored go into the recipe.
void read_polygon_tests(const PolygonSource& package, const pugi::xml_node& testset);

}  // namespace judge
