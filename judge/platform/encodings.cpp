#include "platform/encodings.hpp"

#include <iconv.h>
#include <clocale>
#include <cstdint>

namespace judge {
namespace {

// From the first byte that cannot be converted, the text stays as it is.
std::string converted(std::string source, const char* from_encoding, const char* to_encoding) {
  std::string result(source.size() * 8, '\0');
  char* from = source.data();
  char* to = result.data();
  std::size_t unread = source.size();
  std::size_t room = result.size();
  if (iconv_t converter = iconv_open(to_encoding, from_encoding);
      reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  result.resize(result.size() - room);
  return result + source.substr(source.size() - unread);
}

}  // namespace

std::string transliterated(std::string_view utf8) {
  // The spellings come from the locale, and the user's may be plain C.
  const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(locale);
  std::string ascii = converted(std::string(utf8), "UTF-8", "ASCII//TRANSLIT");
  uselocale(before);
  if (locale != nullptr) freelocale(locale);
  return ascii;
}

}  // namespace judge
