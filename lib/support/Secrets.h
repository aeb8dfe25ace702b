// Keeps the variables of fep's environment out of text that is stored. Builds
// and tests inherit all of those variables, and any of them may be a secret.

#ifndef FEP_SUPPORT_SECRETS_H
#define FEP_SUPPORT_SECRETS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <string>

namespace fep {

/// Whether libc, shells or builds read the variable \p Name as a matter of
/// course, as they do `PATH`, `LANG` and `CFLAGS`.
bool isStandardVariable(llvm::StringRef Name);

/// The values of the *private* variables, by name. Every variable of our
/// environment that is not standard is private.
const llvm::StringMap<std::string> &privateVariables();

/// Whether \p Text lists the whole environment of a command that fep started.
/// Such a listing shows a variable that fep sets and that no command would ask
/// for by name.
bool listsEnvironment(llvm::StringRef Text);

/// Whether \p Value is too long to appear in a text by chance, and is not the
/// path of an existing file.
bool isDistinctive(llvm::StringRef Value);

/// Says whether to hide a name or a value. A null filter hides everything.
using SecretFilter = llvm::function_ref<bool(llvm::StringRef)>;

/// Hides the name and the value of each private variable that \p Text lists in
/// the way that `env`, a shell or JSON would. Binary data keeps its length.
std::string hideEntries(llvm::StringRef Text, SecretFilter HidesName = nullptr);

/// Hides \p Value, or its first line, wherever it follows \p Name in \p Text
/// with only punctuation between them. That covers listings of almost any
/// layout.
std::string hideAfterName(llvm::StringRef Text, llvm::StringRef Name,
                          llvm::StringRef Value);

/// Hides the lines of \p Value in \p Text. A distinctive line is hidden
/// wherever it appears. Any other line but the value's first is hidden only
/// where it fills a whole line of the text, as it does in a sorted listing.
std::string hideLines(llvm::StringRef Text, llvm::StringRef Value,
                      SecretFilter HidesLine = nullptr);

/// Combines `hideEntries`, `hideAfterName` and `hideLines`. Use it for text
/// that only people read.
std::string hideSecrets(llvm::StringRef Text);

/// A digest of a test's \p Output. Private variables that the output lists are
/// hidden first, so nobody can use the digest to check a guess at one.
uint64_t digestOfOutput(llvm::StringRef Output);

} // namespace fep

#endif
