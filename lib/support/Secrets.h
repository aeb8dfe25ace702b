// Keeps the variables of our environment out of text that is stored. Any of
// them may be a secret, and builds and tests get them all.

#ifndef FEP_SUPPORT_SECRETS_H
#define FEP_SUPPORT_SECRETS_H

#include "llvm/ADT/STLFunctionalExtras.h"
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

/// Whether \p Value is too long to be in most texts by chance, and no path.
bool isDistinctive(llvm::StringRef Value);

/// Says of a name or a value whether it is to be hidden. Null hides all.
using SecretFilter = llvm::function_ref<bool(llvm::StringRef)>;

/// \p Text without the name and the value of each private variable that it
/// lists, as `env`, a shell or JSON would. Binary data keeps its length.
std::string hideEntries(llvm::StringRef Text, SecretFilter HidesName = nullptr);

/// \p Text without \p Value, or its first line, wherever only punctuation parts
/// it from \p Name. That is so in a listing of almost any layout.
std::string hideAfterName(llvm::StringRef Text, llvm::StringRef Name,
                          llvm::StringRef Value);

/// \p Text without the lines of \p Value. A distinctive one goes wherever it
/// stands. Another goes only if it is not the first and fills a line, as it
/// does in a sorted listing.
std::string hideLines(llvm::StringRef Text, llvm::StringRef Value,
                      SecretFilter HidesLine = nullptr);

/// All three, for text that only people read.
std::string hideSecrets(llvm::StringRef Text);

/// A digest of a test's \p Output, against which no guess at a variable that it
/// lists can be tested.
uint64_t digestOfOutput(llvm::StringRef Output);

} // namespace fep

#endif
