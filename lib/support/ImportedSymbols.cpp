#include "support/ImportedSymbols.h"

#include "llvm/Object/ELFObjectFile.h"

namespace fep {

std::vector<llvm::StringRef> importedSymbols(llvm::StringRef Bytes) {
  using namespace llvm::object;
  const auto File =
      llvm::expectedToOptional(ObjectFile::createELFObjectFile({Bytes, ""}));
  if (!File)
    return {};
  std::vector<llvm::StringRef> Names;
  for (const ELFSymbolRef &Symbol :
       llvm::cast<ELFObjectFileBase>(**File).getDynamicSymbolIterators())
    if (const uint32_t Flags =
            llvm::expectedToOptional(Symbol.getFlags()).value_or(0);
        (Flags & SymbolRef::SF_Undefined) && !(Flags & SymbolRef::SF_Weak))
      Names.push_back(llvm::expectedToOptional(Symbol.getName()).value_or(""));
  return Names;
}

} // namespace fep
