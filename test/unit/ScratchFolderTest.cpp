#include "support/ScratchFolder.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

ScratchFolder makeFolder() { return llvm::cantFail(ScratchFolder::create()); }

TEST(ScratchFolder, GoesWithItsOwnerButFollowsNoLink) {
  const ScratchFolder Kept = makeFolder();
  std::ofstream(Kept.path("file")) << "kept";
  std::string Path;
  {
    const ScratchFolder Folder = makeFolder();
    Path = Folder.path();
    EXPECT_EQ(Path.size(), Kept.path().size());
    for (int I = 0; I < 100; ++I)
      fs::create_directories(Folder.path("locked/" + std::to_string(I)));
    fs::permissions(Folder.path("locked"), fs::perms::none);
    fs::create_directory_symlink(Kept.path(), Folder.path("link"));
  }
  EXPECT_FALSE(fs::exists(Path));
  EXPECT_TRUE(fs::exists(Kept.path("file")));
}

TEST(ScratchFolder, GoesOnAnInterruptionOfTheProcessThatMadeIt) {
  const ScratchFolder Parent = makeFolder();
  EXPECT_EXIT(
      {
        setenv("TMPDIR", Parent.path().c_str(), 1);
        const ScratchFolder Folder = makeFolder();
        std::raise(SIGTERM);
      },
      testing::KilledBySignal(SIGTERM), "");
  ASSERT_TRUE(fs::exists(Parent.path()));
  EXPECT_TRUE(fs::is_empty(Parent.path()));
}

} // namespace
} // namespace fep
