#include "support/Folders.h"

#include <gtest/gtest.h>

namespace fep {

TEST(Folders, NameOnlyWholeFoldersAtTheStartOfPaths) {
  Folders Named;
  Named.name("/src", "project");
  Named.name("/src/.fep/build", "work");
  for (const auto &[Real, Portable] :
       {std::pair{"/src", "<project>"},
        {"/src/.fep/build/src/a.c", "<work>/src/a.c"},
        {"/usr/src/a.c", "/usr/src/a.c"},
        {"/srcs/src", "/srcs/src"},
        {"/a/-b/src", "/a/-b/src"},
        {"-I/src/include", "-I<project>/include"},
        {"PATH=/src/bin:/src", "PATH=<project>/bin:<project>"},
        {"\"/src/a\"", "\"<project>/a\""}}) {
    EXPECT_EQ(Named.portable(Real), Portable);
    EXPECT_EQ(Named.real(Portable), Real);
  }
}

} // namespace fep
