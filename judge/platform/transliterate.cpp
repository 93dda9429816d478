#include "platform/transliterate.hpp"

#include <iconv.h>
#include <clocale>
#include <cstdint>

namespace judge {

std::string transliterated(std::string_view utf8) {
  // The spellings come from the locale, and the user's may be plain C.
  const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(locale);
  std::string ascii(utf8.size() * 8, '\0');
  std::string source(utf8);
  char* from = source.data();
  char* to = ascii.data();
  std::size_t unread = source.size();
  std::size_t room = ascii.size();
  if (iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
      reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
  }
  uselocale(before);
  if (locale != nullptr) freelocale(locale);
  ascii.resize(ascii.size() - room);
  return ascii + source.substr(source.size() - unread);
}

}  // namespace judge
