#include "formats/export/exported.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"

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

void Exported::add(const std::string& name, const PackedFile& file) {
  const auto [entry, is_new] = files.try_emplace(exported_name(name), file);
  if (!is_new && (entry->second.text != file.text || entry->second.source != file.source)) {
    throw Error("cannot export two different files as {}", entry->first);
  }
}

void Exported::add_copy(const fs::path& source, const std::string& name) {
  for (const fs::path file : files_of(source)) {
    const bool is_executable =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    add(name + file.native().substr(source.native().size()), {"", file, is_executable});
  }
}

std::string exported_name(const std::string& path) {
  constexpr std::size_t longest = 240;  // Leaves room for the hash and a case's extension.
  const auto is_forbidden = [](char c) { return !is_word_character(c) && c != '.' && c != '-'; };
  fs::path result;
  for (const fs::path& part : fs::path(path)) {
    std::string name = part.native().substr(0, longest);
    std::ranges::replace_if(name, is_forbidden, '_');
    if (!name.empty() && !is_word_character(name[0])) name[0] = '_';
    if (name != part.native()) {
      name.insert(std::min(name.rfind('.'), name.size()),
                  '_' + hash_of(part.native()).substr(0, 6));
    }
    result /= name;
  }
  return result;
}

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
