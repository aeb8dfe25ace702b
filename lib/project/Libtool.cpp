#include "project/Libtool.h"

#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace fep {

/// What the one group of \p Pattern matches in a whole line of \p Script.
static std::string captured(llvm::StringRef Script,
                            const std::string &Pattern) {
  llvm::SmallVector<llvm::StringRef> Parts;
  return llvm::Regex("^ *" + Pattern + "$", llvm::Regex::Newline)
                 .match(Script, &Parts)
             ? Parts[1].str()
             : "";
}

void skipLibtoolWrapper(Test &T) {
  TestCommand &Rules = T.Command;
  const std::string Bytes =
      llvm::expectedToOptional(readFile(Rules.Executable)).value_or("");
  const llvm::StringRef Script = Bytes;
  // The script itself must run if it links the program again, or if it is given
  // options of its own.
  if (!Script.starts_with("#!") || !Script.contains("\nrelink_command=\"\"") ||
      llvm::any_of(T.Arguments, [](llvm::StringRef Argument) {
        return Argument.starts_with("--lt-");
      }))
    return;
  const std::string Program =
      llvm::sys::path::parent_path(Rules.Executable).str() + "/" +
      captured(Script, "# .* - temporary wrapper script for (.+)");
  const std::string Folders =
      captured(Script, R"(LD_LIBRARY_PATH="([^$`\"]+):\$LD_LIBRARY_PATH")");
  if (Folders.empty() || !llvm::sys::fs::is_regular_file(Program))
    return;
  const std::string Others = valueOf("LD_LIBRARY_PATH", Rules.Environment);
  Rules.Executable = Program;
  Rules.Environment.push_back("LD_LIBRARY_PATH=" + Folders +
                              (Others.empty() ? "" : ":") + Others);
}

} // namespace fep
