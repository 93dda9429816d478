#include "formats/polygon/xml_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {

XmlFile::XmlFile(const fs::path& file) : name_(shown_path(file)), text_(read_text(file)) {
  const pugi::xml_parse_result result =
      document_.load_buffer(text_.data(), text_.size(),
                            pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) throw Error(place(result.offset) + ": " + lowercase(result.description()));
}

pugi::xml_node XmlFile::child(const pugi::xml_node& parent, const char* name) const {
  const pugi::xml_node found = parent.child(name);
  if (!found) reject(parent, std::string("<") + parent.name() + "> has no <" + name + '>');
  return found;
}

double XmlFile::number(const pugi::xml_node& place, const std::string& text) const {
  const std::optional<long double> value = parse_float(std::string(trim(text)));
  if (!value || *value < 0) reject(place, "expected a number from 0, not '" + text + "'");
  return static_cast<double>(*value);
}

void XmlFile::reject(const pugi::xml_node& node, const std::string& cause) const {
  throw Error(place(node) + ": " + cause);
}

std::string XmlFile::place(std::ptrdiff_t offset) const {
  const std::string_view before =
      std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
  return name_ + ':' + std::to_string(std::ranges::count(before, '\n') + 1);
}

}  // namespace judge
