// The variables of the environment that a program or a shell script spells out.

#ifndef FEP_REUSE_MENTIONS_H
#define FEP_REUSE_MENTIONS_H

#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>

namespace fep {

/// Values by name.
using VariableTable = llvm::StringMap<std::string>;

/// The names are keys of the table that was searched for.
struct Mentions {
  /// Those that it plainly asks for.
  std::set<llvm::StringRef> Read;
  /// Those that may be there by chance. It may repeat some of the others.
  std::set<llvm::StringRef> Suspected;
  /// It may have a shell list the variables, or put a name together.
  bool LetsShellReadAny = false;

  void operator+=(const Mentions &Other);
};

/// In \p Text, if a shell should run it.
Mentions mentionsInScript(llvm::StringRef Text, const VariableTable &Wanted);

/// In the ELF file \p Bytes. A name counts as read if it is a whole string.
Mentions mentionsInProgram(llvm::StringRef Bytes, const VariableTable &Wanted);

} // namespace fep

#endif
