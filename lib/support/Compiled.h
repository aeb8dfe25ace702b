// Recognizes the output of a compiler or a linker: an object, an archive, a
// program or a shared library.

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
