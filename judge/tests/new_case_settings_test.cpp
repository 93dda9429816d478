// A case that the judge saves or answers is treated as it will be when it is judged.

#include "tests/package_playground.hpp"

namespace judge {
namespace {

class NewCaseSettingsEndToEnd : public PackagePlayground {
 protected:
  NewCaseSettingsEndToEnd() {
    write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
    write("p/submissions/accepted/same.sh", "cat\n");
    write_case("p/data/secret/1", "1\n", "1\n");
  }
};

TEST_F(NewCaseSettingsEndToEnd, AnAddedInputIsValidatedWithTheArgumentsOfItsFolder) {
  write_script("p/input_validators/most.sh", "read n; [ $n -le ${1:-100} ] && exit 42; exit 43");
  for (const auto& [folder, options] :
       {std::pair{"sample", " --sample"}, {"secret/saved", ""}, {"secret/g1", " --name g1/x"}}) {
    SCOPED_TRACE(folder);
    const std::string group = std::string("p/data/") + folder;
    write(group + "/test_group.yaml", "input_validator_args: ['5']\n");
    const std::string add = std::string("add p") + options;
    EXPECT_TRUE(ended(judge(add, "6\n"), 2, "the input is invalid")) << "as the first case";
    write_case(group + "/first", "2\n", "2\n");
    EXPECT_TRUE(ended(judge(add, "6\n"), 2, "the input is invalid"));
    EXPECT_TRUE(ended(judge(add, "5\n"), 0, "saved as " + group));
  }
  EXPECT_TRUE(ended(judge("verify p"), 0));
}

TEST_F(NewCaseSettingsEndToEnd, TheReferenceGetsTheSameBytesAsASolution) {
  write("p/data/secret/exact/test_group.yaml", "output_validator_args: [space_change_sensitive]\n");
  for (const char* file : {"p/data/secret/exact/1.in", "p/data/secret/2.in"}) write(file, "a\r\n");
  EXPECT_TRUE(ended(judge("gen p"), 0, "2 answered"));
  EXPECT_EQ(read("p/data/secret/exact/1.ans"), "a\r\n");
  EXPECT_EQ(read("p/data/secret/2.ans"), "a\n");
  EXPECT_TRUE(ended(judge("verify p"), 0));
}

}  // namespace
}  // namespace judge
