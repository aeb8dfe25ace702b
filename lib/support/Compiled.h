// Tells what a compiler or a linker has made from other files.

#ifndef FEP_SUPPORT_COMPILED_H
#define FEP_SUPPORT_COMPILED_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/BinaryFormat/Magic.h"

namespace fep {

inline bool isCompiled(const std::string &Path) {
  using Magic = llvm::file_magic;
  Magic Kind;
  return !llvm::identify_magic(Path, Kind) &&
         llvm::is_contained({Magic::archive, Magic::elf_relocatable,
                             Magic::elf_executable, Magic::elf_shared_object},
                            Kind);
}

} // namespace fep

#endif
