#pragma once

#include <pugixml.hpp>

#include <string>

#include "base/file_text.hpp"
#include "model/problem.hpp"

namespace judge {

// An XML document whose errors name the file and the line.
class XmlFile {
 public:
  explicit XmlFile(const fs::path& file);

  pugi::xml_node root() const { return document_.document_element(); }
  // A child that must be there.
  pugi::xml_node child(const pugi::xml_node& parent, const char* name) const;
  double number(const pugi::xml_node& place, const std::string& text) const;

  std::string place(const pugi::xml_node& node) const { return place(node.offset_debug()); }
  [[noreturn]] void reject(const pugi::xml_node& node, const std::string& cause) const;

 private:
  std::string place(std::ptrdiff_t offset) const;

  std::string name_;
  std::string text_;
  pugi::xml_document document_;
};

// What the readers of one Polygon package share.
struct PolygonSource {
  Problem& problem;
  XmlFile xml{problem.folder / "problem.xml"};

  // A path that the node gives, which must stay inside the package.
  fs::path path(const pugi::xml_node& node, const std::string& relative) const;
  // The file of the Nth test, from 1, by the pattern in the testset's child of this name.
  fs::path test_file(const pugi::xml_node& testset, const char* pattern, int number) const;
  // From a node that has a <source>.
  ProgramSpec program(const pugi::xml_node& owner) const;
};

// Reads the testset into cases and groups. Those that are not stored go into the recipe.
void read_polygon_tests(const PolygonSource& package, const pugi::xml_node& testset);

}  // namespace judge
