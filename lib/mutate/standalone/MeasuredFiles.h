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

  /// Notes a declaration, at this token, that Clang warns about if it is
  /// unused.
  void addWarnable(unsigned Token) {
    FirstWarnable = std::min(FirstWarnable, Token);
  }
  /// Counts as measured the files in which the tokens \p Definition are
  /// written.
  void addDefinition(TokenRange Definition);

  /// Counts \p File as measured, because its text is used in other files'
  /// definitions or a mutant is shown in it.
  void addFile(clang::FileID File) { Measured.insert({File, false}); }

  /// Turns the sorted \p Edits into the edits and patches of \p M, whose
  /// `Where` must be set. Returns false if they would change a system header.
  bool setEdits(Mutant &M, llvm::ArrayRef<TokenEdit> Edits) const;

  void describe(Unit &Out) const;

private:
  const Tokens &Stream;
  const Inclusions &Files;
  /// The index of the first token of each inclusion that has any.
  llvm::DenseMap<clang::FileID, unsigned> FirstTokens;
  unsigned FirstWarnable = UINT32_MAX;
  /// The measured files, with the main file first. The value is each file's
  /// `SourceFile::FollowsDeclarations`.
  llvm::MapVector<clang::FileID, bool> Measured;
};

} // namespace fep

#endif
