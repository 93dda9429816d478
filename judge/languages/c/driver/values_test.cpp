#include <gtest/gtest.h>

#include "languages/c/driver/judge_values.hpp"

namespace judge_driver {
namespace {

template <class T>
std::string read_and_written(Json json) {
  Encoder encoder;
  encoder.write(Decoder(json).read<T>());
  return encoder.json;
}

TEST(DriverValues, EachTypeIsWrittenAsItWasRead) {
  using Mixed = std::tuple<std::vector<std::vector<char>>, std::vector<bool>,
                           std::pair<long, double>, std::string>;
  const std::string json = R"([[["a","]"],[]],[true,false],[-9000000000,2.0],"\"\\,"])";
  EXPECT_EQ(read_and_written<Mixed>(json), json);
}

}  // namespace
}  // namespace judge_driver
