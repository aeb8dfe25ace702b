#include "support/Subprocess.h"

#include <gtest/gtest.h>

namespace fep {
namespace {

TEST(Subprocess, CapturesBothStreamsInTheGivenDirectory) {
  const CommandResult Result =
      llvm::cantFail(runCommand({"sh", "-c", "pwd; echo bad >&2; cat"}, "/"));
  EXPECT_TRUE(Result.Succeeded);
  EXPECT_EQ(Result.Messages, "/\nbad\n");
}

TEST(Subprocess, AFailingCommandIsAResult) {
  EXPECT_FALSE(llvm::cantFail(runCommand({"false"})).Succeeded);
  EXPECT_FALSE(llvm::cantFail(runCommand({"sh", "-c", "kill $$"})).Succeeded);
}

TEST(Subprocess, ACommandThatCannotStartIsAnError) {
  EXPECT_EQ(llvm::toString(runCommand({"fep-absent"}, "/").takeError()),
            "cannot run 'fep-absent' in '/': No such file or directory");
}

} // namespace
} // namespace fep
