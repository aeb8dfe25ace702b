#include "support/Error.h"

#include <cerrno>
#include <gtest/gtest.h>

namespace fep {
namespace {

TEST(Error, ReportPrintsCauseAndNotesAndReturnsTheExitCode) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(report(broken("the build failed", {"read its log"})), 3);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "error: the build failed\nnote: read its log\n");
}

TEST(Error, SystemErrorNamesTheActionAndTheReason) {
  errno = ENOENT;
  EXPECT_EQ(llvm::toString(systemError("read 'a.c'")),
            "cannot read 'a.c': No such file or directory");
}

} // namespace
} // namespace fep
