#include "toolchain/cache.hpp"

#include "tests/playground.hpp"

namespace judge {
namespace {

using CacheFolder = Playground;

TEST_F(CacheFolder, TheLongestUnusedEntriesGoWhenItIsFull) {
  const Cache cache(path("cache"), 3 * mib);
  for (const int hours : {1, 2, 3, 4}) {
    const std::string entry = "cache/" + std::to_string(hours);
    write(entry + "/program", std::string(mib, 'x'));
    fs::last_write_time(path(entry), fs::file_time_type::clock::now() - std::chrono::hours(hours));
  }
  Cache::mark_used(path("cache/4"));
  cache.prune();
  EXPECT_THAT(list_folder(path("cache")), ElementsAre(path("cache/1"), path("cache/4")));
}

TEST_F(CacheFolder, AnInputThatChangedDuringTheBuildIsNotTrusted) {
  const Cache cache(path("cache"));
  write("header", "");
  const std::int64_t changed = changed_at_ns(path("header")).value();
  for (const bool raced : {true, false}) {
    TemporaryFolder draft = cache.draft("key");
    EXPECT_TRUE(fs::exists(
        cache.publish("key", draft, {path("header")}, raced ? changed - 1 : changed + 1)));
    EXPECT_EQ(cache.find("key").has_value(), !raced);
  }
}

}  // namespace
}  // namespace judge
