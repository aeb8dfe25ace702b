// Finds the code that a user names on the command line.

#ifndef FEP_RESULTS_LOOKUP_H
#define FEP_RESULTS_LOOKUP_H

#include "model/Results.h"

namespace fep {

/// `file:line` of \p Code, which is one of the ways to name it.
std::string fileAndLine(const Component &Code);

/// The component whose id or key is \p Name. If a statement and its block have
/// the same id, the result is the statement.
std::optional<ComponentRef> findComponent(const Program &Subject,
                                          llvm::StringRef Name);

/// The functions that \p Name stands for. It may be a function's name, id or
/// `file:line`, or `file:name`, or the path of a whole file.
std::vector<ComponentRef> functionsNamed(const Program &Subject,
                                         const std::string &Name);

/// The name and the file of every function, to suggest one from.
std::vector<std::string> functionNames(const Program &Subject);

/// What the user may have meant by an \p Id that names nothing: the nearest
/// statement in the same file, or else the most similar name of any kind.
std::string nearestId(const Results &Run, llvm::StringRef Id);

/// \p Id, with the path of its file spelled as \p Subject has it. Shells and
/// editors complete a path in other ways, as with `./` or from the root.
std::string withStoredPath(const Program &Subject, llvm::StringRef Id);

/// Those of \p All that lie in \p Functions, or all if no function is given.
std::vector<ComponentRef> inFunctions(std::vector<ComponentRef> All,
                                      const Program &Subject,
                                      llvm::ArrayRef<ComponentRef> Functions);

} // namespace fep

#endif
