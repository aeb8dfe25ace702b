#include "run/ValgrindTests.h"

#include "model/Valgrind.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

llvm::Error stopAtValgrind(const ReferenceRun &Reference) {
  return Reference.UsesValgrind && Reference.takesPart() && !Reference.Fails
             ? llvm::make_error<MetValgrind>()
             : llvm::Error::success();
}

bool ranUnderValgrind(const Survey &Surveyed) {
  return llvm::any_of(Surveyed.References, [](const ReferenceRun &Reference) {
    return Reference.takesPart() && Reference.UsesValgrind;
  });
}

bool isBuiltForValgrind(const Survey &Surveyed) {
  return llvm::all_of(Surveyed.Units, [](const Unit &U) {
    return U.Mutants.empty() ||
           llvm::any_of(U.Command.Flags, [](llvm::StringRef Flag) {
             return Flag.contains(ForValgrind);
           });
  });
}

static std::string valgrindSignOf(const std::string &Store) {
  return Store + "/uses-valgrind";
}

bool expectsValgrind(const std::string &Store) {
  return llvm::sys::fs::exists(valgrindSignOf(Store));
}

llvm::Error setExpectsValgrind(const std::string &Store, bool Expects) {
  const std::string Sign = valgrindSignOf(Store);
  if (Expects)
    return writeFile(Sign, "");
  const std::error_code Problem = llvm::sys::fs::remove(Sign);
  return Problem ? llvm::createFileError(Sign, Problem)
                 : llvm::Error::success();
}

} // namespace fep
