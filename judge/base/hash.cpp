#include "base/hash.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <xxhash.h>
#include <array>

#include "base/shared_library.hpp"

namespace judge {

std::string hash_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string hash_of_parts(const Words& parts) {
  std::string all;
  for (const std::string& part : parts) all += fmt::format("{}:{}", part.size(), part);
  return hash_of(all);
}

std::string sha256_of(std::string_view bytes) {
  static const decltype(&SHA256) digest =
      LazySymbol(RUBBLE_CRYPTO_LIBRARY, "SHA256", "checking hashes");
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  digest(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), hash.data());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace judge
