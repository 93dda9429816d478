#include "execution/transcript.hpp"

#include <algorithm>

namespace judge {

void Transcript::add(char speaker, std::string_view bytes) {
  constexpr std::size_t kept = 2048;
  for (const char c : bytes.substr(bytes.size() - std::min(bytes.size(), kept))) {
    const bool at_line_start = text_.empty() || text_.back() == '\n';
    if (!at_line_start && speaker != speaker_) text_ += '\n';
    if (at_line_start || speaker != speaker_) text_ += {speaker, ' '};
    speaker_ = speaker;
    text_ += c;
  }
  if (text_.size() > 4 * kept) text_.erase(0, text_.size() - 2 * kept);
}

}  // namespace judge
