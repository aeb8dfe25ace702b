#include "verify/MakeOmissions.h"

#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

/// A script that marks an Automake test as skipped. It replaces the shell in
/// the recipe for the test's log, and gets the log's path as its argument.
static constexpr const char *SkipAutomakeTest = R"sh(#!/bin/sh
mkdir -p "$(dirname "$1")" && : >"$1" &&
  echo ':test-result: SKIP' >"${1%.log}.trs"
)sh";

static llvm::Error writeScript(const std::string &Path, const char *Text) {
  removeTree(Path);
  if (llvm::Error Problem = writeFile(Path, Text))
    return Problem;
  std::error_code Refused;
  fs::permissions(Path, fs::perms::owner_all, Refused);
  return llvm::errorCodeToError(Refused);
}

std::vector<std::string> automakeFiles(const std::string &Path,
                                       const char *Extension) {
  std::vector<std::string> Paths = {Path + Extension};
  if (fs::path(Path).has_extension())
    Paths.push_back(fs::path(Path).replace_extension(Extension));
  return Paths;
}

/// Whether \p Name is an Automake test. That is so if the nearest Makefile has
/// Automake's harness, and \p Name is not a target there, as `check-local`
/// would be.
static bool isOfAutomake(const ProjectCopy &Copy, const fs::path &Name) {
  for (fs::path Folder = Name.parent_path();; Folder = Folder.parent_path()) {
    if (const auto Text = llvm::expectedToOptional(
            readFile(Copy.placeOf(Folder / "Makefile"))))
      return llvm::StringRef(*Text).contains("\nTEST_SUITE_LOG =") &&
             !llvm::StringRef(*Text).contains("\n" + Name.filename().native() +
                                              ":");
    if (!Folder.has_relative_path())
      return false;
  }
}

/// Sets a variable for the recipe of the target at \p Path, and not for those
/// of its prerequisites.
static std::string assignment(const std::string &Path, const char *Variable,
                              const std::string &Value) {
  return fmt::format("$(patsubst $(CURDIR)/%,%,{}): private {} = {}\n", Path,
                     Variable, Value);
}

llvm::Expected<std::string> omitFromMake(const ProjectCopy &Copy,
                                         llvm::ArrayRef<std::string> Names) {
  const std::string Skip = Copy.workspace().root() + "/skip-test";
  if (llvm::Error Problem = writeScript(Skip, SkipAutomakeTest))
    return Problem;
  std::string Rules, PutBack;
  for (const std::string &Name : Names) {
    const std::string Path = fs::path(Copy.placeOf(Name)).lexically_normal();
    std::error_code Absent;
    const fs::path Folder = fs::canonical(fs::path(Path).parent_path(), Absent);
    // Such a name is a command, or leads out of the copy.
    if (Name.find_first_of(" \t\n#$%:;=(),") != std::string::npos ||
        !(Folder / "").native().starts_with(Copy.placeOf("")))
      continue;
    if (isOfAutomake(Copy, Name)) {
      for (const std::string &Log : automakeFiles(Path, ".log"))
        Rules += assignment(Log, "SHELL", Skip) +
                 assignment(Log, ".SHELLFLAGS", "$@");
      continue;
    }
    // A target's recipe does nothing. If it would have built a program, a
    // script that passes stays in that program's place.
    Rules += assignment(Path, "SHELL", "true");
    if (fs::is_directory(Path, Absent))
      continue;
    if (llvm::Error Problem = writeScript(Path, "#!/bin/sh\n"))
      return Problem;
    // Another target's recipe may build the program too.
    PutBack +=
        fmt::format("rm -f {0} && echo '#!/bin/sh' >{0} && chmod +x {0}\n",
                    shellWord(Path));
  }
  if (llvm::Error Problem = writeFile(Copy.afterCompiler(), PutBack))
    return Problem;
  const std::string File = Copy.workspace().root() + "/omissions.mk";
  if (llvm::Error Problem = writeFile(File, Rules))
    return Problem;
  return "MAKEFILES=" + File;
}

} // namespace fep
