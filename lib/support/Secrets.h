// Keeps the variables of our environment out of text that is stored. Any of
// them may be a secret, and builds and tests get them all.

#ifndef FEP_SUPPORT_SECRETS_H
#define FEP_SUPPORT_SECRETS_H

#include "llvm/ADT/StringMap.h"
#include <string>

namespace fep {

/// Whether libc, shells or builds read the variable \p Name as a matter of
/// course, as they do `PATH`, `LANG` and `CFLAGS`.
bool isStandardVariable(llvm::StringRef Name);

/// The values of all our other variables, by name.
const llvm::StringMap<std::string> &privateVariables();

/// Whether \p Text lists the whole environment of a command that fep started.
/// It then has a variable that fep sets, and that nothing asks for by name.
bool listsEnvironment(llvm::StringRef Text);

/// \p Text without the name and the value of each private variable that it
/// lists, as `env`, a shell or JSON would. Binary data keeps its length.
std::string hideEntries(llvm::StringRef Text);

/// The same for text that only people read. Long values go wherever they stand.
std::string hideSecrets(llvm::StringRef Text);

/// A digest of a test's \p Output, against which no guess at a variable that it
/// lists can be tested.
uint64_t digestOfOutput(llvm::StringRef Output);

} // namespace fep

#endif
