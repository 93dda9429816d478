#include "formats/polygon/polygon_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {

PolygonSource::PolygonSource(Problem& loaded) : problem(loaded) {
  const pugi::xml_parse_result result =
      document_.load_buffer(text_.data(), text_.size(),
                            pugi::parse_default | pugi::parse_trim_pcdata, pugi::encoding_utf8);
  if (!result) throw Error(place(result.offset) + ": " + lowercase(result.description()));
}

pugi::xml_node PolygonSource::child(const pugi::xml_node& parent, const char* name) const {
  const pugi::xml_node found = parent.child(name);
  if (!found) reject(parent, std::string("<") + parent.name() + "> has no <" + name + '>');
  return found;
}

double PolygonSource::number(const pugi::xml_node& place, const std::string& text) const {
  const std::optional<long double> value = parse_float(std::string(trim(text)));
  if (!value || *value < 0) reject(place, "expected a number from 0, not '" + text + "'");
  return static_cast<double>(*value);
}

void PolygonSource::reject(const pugi::xml_node& node, const std::string& cause) const {
  throw Error(place(node) + ": " + cause);
}

std::string PolygonSource::place(std::ptrdiff_t offset) const {
  const std::string_view before =
      std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
  return name_ + ':' + std::to_string(std::ranges::count(before, '\n') + 1);
}

fs::path PolygonSource::path(const pugi::xml_node& node, const std::string& relative) const {
  const fs::path inside = fs::path(replace_all(relative, "\\", "/")).lexically_normal();
  if (inside.empty() || inside.is_absolute() || *inside.begin() == "..") {
    reject(node, "'" + relative + "' is no path inside the package");
  }
  return problem.folder / inside;
}

fs::path PolygonSource::test_file(const pugi::xml_node& testset, const char* pattern,
                                  int number) const {
  const pugi::xml_node node = child(testset, pattern);
  const std::string text = node.text().get();
  const std::size_t start = text.find('%');
  const std::size_t end = text.find('d', start);
  const std::optional<unsigned char> width =
      end == std::string::npos
          ? std::nullopt
          : parse_number<unsigned char>('0' + text.substr(start + 1, end - start - 1));
  if (!width) reject(node, "expected a pattern such as tests/%02d, not '" + text + "'");
  return path(node, fmt::format("{}{:0{}}{}", text.substr(0, start), number,
                                std::max<int>(*width, 1), text.substr(end + 1)));
}

ProgramSpec PolygonSource::program(const pugi::xml_node& owner) const {
  const pugi::xml_node source = child(owner, "source");
  ProgramSpec spec{path(source, source.attribute("path").value()), Protocol::testlib};
  if (!fs::exists(spec.source)) reject(source, "there is no file " + shown_path(spec.source));
  const std::string type = source.attribute("type").value();
  if (type.starts_with("python") && spec.source.extension() == ".py") {
    if (contains(type, "pypy")) spec.language = "pypy3";
    if (type.ends_with('2')) spec.language = "python2";
  }
  for (const pugi::xml_node& resource : resources().children("file")) {
    const std::string flag =
        "-I" + path(resource, resource.attribute("path").value()).parent_path().string();
    if (!contains(spec.flags, flag)) spec.flags.push_back(flag);
  }
  return spec;
}

}  // namespace judge
