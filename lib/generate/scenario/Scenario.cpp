#include "generate/scenario/Scenario.h"

#include "llvm/ADT/StringExtras.h"

namespace fep {

std::string withSubject(llvm::StringRef Path, llvm::StringRef Subject) {
  return llvm::join(llvm::split(Path, '@'), Subject);
}

} // namespace fep
