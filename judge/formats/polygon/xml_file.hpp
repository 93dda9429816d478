#pragma once

#include <pugixml.hpp>
#include <string>

#include "base/file_text.hpp"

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

}  // namespace judge
