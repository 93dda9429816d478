#include "formats/export/yaml_text.hpp"

#include <fmt/format.h>

namespace judge {
namespace {

constexpr const char* number_tag = "number";

void emit_quoting(YAML::Emitter& out, const YAML::Node& node) {
  if (node.IsScalar()) {
    out << (node.Tag() == number_tag ? YAML::Auto : YAML::DoubleQuoted) << node.Scalar();
  } else if (node.IsSequence()) {
    out << YAML::BeginSeq;
    for (const YAML::Node& item : node) emit_quoting(out, item);
    out << YAML::EndSeq;
  } else {
    out << YAML::BeginMap;
    for (const auto& entry : node) {
      bool truth = false;  // The key of Norwegian, `no`, would be read as false.
      if (YAML::convert<bool>::decode(entry.first, truth)) out << YAML::DoubleQuoted;
      out << entry.first.Scalar();
      emit_quoting(out, entry.second);
    }
    out << YAML::EndMap;
  }
}

}  // namespace

YAML::Node yaml_number(double number) {
  YAML::Node node(fmt::to_string(number));
  node.SetTag(number_tag);
  return node;
}

std::string yaml_text(const YAML::Node& node) {
  YAML::Emitter out;
  emit_quoting(out, node);
  return std::string(out.c_str()) + '\n';
}

}  // namespace judge
