#include "project/UnrunPrograms.h"

#include "contract/stub.h"
#include "support/Compiled.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

/// Whether \p File is a program with fep's stub in it. A program that came with
/// the checkout has none.
static bool isInstrumentedProgram(const fs::directory_entry &File) {
  static const llvm::Regex Library("\\.(a|o|so)(\\.[0-9.]+)?$");
  std::error_code Absent;
  const fs::file_status Status = File.symlink_status(Absent);
  return fs::is_regular_file(Status) &&
         (Status.permissions() & fs::perms::owner_exec) != fs::perms::none &&
         !Library.match(File.path().native()) && isCompiled(File.path()) &&
         llvm::StringRef(
             llvm::expectedToOptional(readFile(File.path())).value_or(""))
             .contains(FEP_RUNTIME_LIBRARY);
}

std::vector<std::string> builtPrograms(const Workspace &In) {
  std::vector<std::string> Paths;
  std::error_code Problem;
  for (fs::recursive_directory_iterator Each(In.sources(), Problem), End;
       !Problem && Each != End; Each.increment(Problem))
    if (Each->path().filename().native().starts_with("."))
      Each.disable_recursion_pending();
    else if (isInstrumentedProgram(*Each))
      Paths.push_back(Each->path().lexically_relative(In.sources()));
  llvm::sort(Paths);
  return Paths;
}

FoundTests takeProgramsAsTests(const Workspace &In) {
  static const llvm::Regex OfTest(
      "(^|[-_./])((all|run|self|unit)?test|check([-_./]|$))",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex OfOther("bench|example|fuzz",
                                   llvm::Regex::IgnoreCase);
  FoundTests Found;
  for (const std::string &Path : builtPrograms(In))
    if (OfTest.match(Path) && !OfOther.match(Path)) {
      const std::string Command = shellWord("./" + Path);
      Found.Runners.push_back(
          {{{makeShellTest(Command, Command, In.sources())}}});
    }
  return Found;
}

bool namesUnrunProgram(llvm::StringRef Name) {
  return Name.ltrim('\'').starts_with("./");
}

} // namespace fep
