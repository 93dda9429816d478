#include "platform/encodings.hpp"

#include <iconv.h>
#include <clocale>
#include <cstdint>

namespace judge {

// From the first byte that cannot be converted, the text stays as it is.
std::string transliterated(std::string_view utf8) {
  // The spellings come from the locale, and the user's may be plain C.
  const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(locale);
  std::string source(utf8);
  std::string ascii(source.size() * 8, '\0');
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
  return std::string(ascii.data(), to) + std::string(from, unread);
}

}  // namespace judge
