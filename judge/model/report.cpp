#include "model/report.hpp"

#include "base/text.hpp"

namespace judge {

std::optional<Shard> Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const std::size_t index = parse_number<std::size_t>(text.substr(0, slash)).value_or(0);
  const std::size_t count = parse_number<std::size_t>(text.substr(slash + 1)).value_or(0);
  return index >= 1 && index <= count ? std::optional(Shard{index, count}) : std::nullopt;
}

}  // namespace judge
