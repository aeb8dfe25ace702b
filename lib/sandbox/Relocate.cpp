#include "sandbox/Relocate.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

void relocate(Test &T, llvm::StringRef From, llvm::StringRef To) {
  if (T.isFromPool())
    return;
  const auto Move = [&](std::string &Text) {
    llvm::SmallVector<llvm::StringRef> Parts;
    llvm::StringRef(Text).split(Parts, From);
    Text = llvm::join(Parts, To);
  };
  Move(T.Command.Executable);
  llvm::for_each(T.Arguments, Move);
  llvm::for_each(T.Command.Environment, Move);
}

} // namespace fep
