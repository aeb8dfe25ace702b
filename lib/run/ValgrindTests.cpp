#include "run/ValgrindTests.h"

#include "model/Valgrind.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fep {

bool ranUnderValgrind(llvm::ArrayRef<Test> Tests, const Survey &Surveyed) {
  // Valgrind preloads libraries of its own, whatever script starts it.
  const auto IsOfValgrind = [](llvm::StringRef Path) {
    return Path.contains("/vgpreload_");
  };
  for (const auto &[T, Reference] : llvm::zip(Tests, Surveyed.References))
    if (Reference.takesPart() &&
        (Reference.Read ? llvm::any_of(llvm::make_first_range(*Reference.Read),
                                       IsOfValgrind)
                        : llvm::StringRef(T.Line).contains("valgrind")))
      return true;
  return false;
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
