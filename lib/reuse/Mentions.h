// Finds the names of environment variables in a program or a shell script. A
// name that is not there cannot be read, unless it is put together at run time.

#ifndef FEP_REUSE_MENTIONS_H
#define FEP_REUSE_MENTIONS_H

#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>

namespace fep {

/// The values of environment variables, by name.
using VariableTable = llvm::StringMap<std::string>;

/// The variables that a file names. The strings point into the keys of the
/// `VariableTable` that was searched for, so the table must outlive them.
struct Mentions {
  /// The variables that the file plainly asks for.
  std::set<llvm::StringRef> Read;
  /// The variables whose names may be in the file by chance. Some of `Read` may
  /// be here too.
  std::set<llvm::StringRef> Suspected;
  /// The file may have a shell list all variables, or put a name together.
  bool LetsShellReadAny = false;

  void operator+=(const Mentions &Other);
};

/// The variables of \p Wanted that \p Text mentions, if it is run as a shell
/// script.
Mentions mentionsInScript(llvm::StringRef Text, const VariableTable &Wanted);

/// The variables of \p Wanted that the ELF file \p Bytes mentions. A name
/// counts as read if it is a whole string there.
Mentions mentionsInProgram(llvm::StringRef Bytes, const VariableTable &Wanted);

} // namespace fep

#endif
