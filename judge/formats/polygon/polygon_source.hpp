#pragma once

#include "formats/polygon/xml_file.hpp"
#include "model/problem.hpp"

namespace judge {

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

}  // namespace judge
