// The files that hold a unit's measured code, and its mutants' edits of them.

#ifndef FEP_MUTATE_STANDALONE_MEASUREDFILES_H
#define FEP_MUTATE_STANDALONE_MEASUREDFILES_H

#include "mutate/syntax/Inclusions.h"
#include "mutate/syntax/Tokens.h"
#include "llvm/ADT/MapVector.h"

namespace fep {

class MeasuredFiles {
public:
  MeasuredFiles(const Tokens &Stream, const Inclusions &Files);

  /// Notes a declaration, at this token, of which Clang warns if it is unused.
  void addWarnable(unsigned Token) {
    FirstWarnable = std::min(FirstWarnable, Token);
  }
  /// Measures the files that a definition with these tokens is written in.
  void addDefinition(TokenRange Definition);

  /// Measures a file whose text stands in other definitions, or shows a mutant.
  void addFile(clang::FileID File) { Measured.insert({File, false}); }

  /// Gives \p M, which has its place, the sorted \p Edits. Fails if they would
  /// change a system header.
  bool setEdits(Mutant &M, llvm::ArrayRef<TokenEdit> Edits) const;

  void describe(Unit &Out) const;

private:
  const Tokens &Stream;
  const Inclusions &Files;
  /// The index of the first token of each inclusion that has any.
  llvm::DenseMap<clang::FileID, unsigned> FirstTokens;
  unsigned FirstWarnable = UINT32_MAX;
  /// The main file is first. Each says if it `FollowsDeclarations`.
  llvm::MapVector<clang::FileID, bool> Measured;
};

} // namespace fep

#endif
