// Finds the functions that nothing in a unit leads to. Their sites and probes
// need not be compiled, which is most of the work where a unit includes a large
// header or a whole C file for the sake of a few functions.
//
// A function counts as called wherever its name appears, so the answer errs on
// the side of compiling.

#ifndef FEP_MUTATE_UNCALLEDFUNCTIONS_H
#define FEP_MUTATE_UNCALLEDFUNCTIONS_H

#include "model/Choice.h"
#include "mutate/syntax/Tokens.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

class UncalledFunctions {
public:
  UncalledFunctions(const Choice &Wanted, const clang::ASTContext &Context,
                    const Tokens &Stream);

  /// Whether nothing can call the function \p Name, in any unit.
  bool isDead(llvm::StringRef Name) const { return !Possible.contains(Name); }
  /// Whether only another unit could cause a call of \p Name, and
  /// `Choice::SparesUncalled` says to assume that none does.
  bool isSpared(llvm::StringRef Name) const {
    return Possible.contains(Name) && !Expected.contains(Name);
  }

private:
  void addRoots(const clang::Decl &D);
  void addDefinition(const clang::FunctionDecl &F);
  void expect(llvm::StringRef Name);
  void reach(llvm::StringRef Name, llvm::StringSet<> &Reached) const;

  const Choice &Wanted;
  const Tokens &Stream;
  llvm::StringMap<TokenRange> Bodies;
  /// The functions that may be called, and those among them that this unit
  /// expects to be.
  llvm::StringSet<> Possible, Expected;
  bool SparesLibrary = false;
};

} // namespace fep

#endif
