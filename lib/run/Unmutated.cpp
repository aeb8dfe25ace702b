#include "run/Unmutated.h"

#include "model/Language.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include <set>

namespace fep {

std::vector<std::string> unmutatedFilesOf(const std::string &Executable) {
  using namespace llvm::object;
  const auto Program =
      llvm::expectedToOptional(ObjectFile::createObjectFile(Executable));
  if (!Program)
    return {};
  std::set<std::string> Names;
  for (const SymbolRef &Symbol : Program->getBinary()->symbols()) {
    llvm::StringRef Name =
        llvm::expectedToOptional(Symbol.getName()).value_or("");
    if (Name.consume_front(AssemblySymbol)) {
      if (std::string File; llvm::tryGetFromHex(Name, File))
        Names.insert(File);
    } else if (isPassedThrough(languageOf(Name)) &&
               llvm::expectedToOptional(Symbol.getType()) ==
                   SymbolRef::ST_File) {
      Names.insert(llvm::sys::path::filename(Name).str());
    }
  }
  return {Names.begin(), Names.end()};
}

} // namespace fep
