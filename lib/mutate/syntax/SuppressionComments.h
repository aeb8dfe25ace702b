// Comments that switch mutation off. docs/choosing.md describes them.
//
// A file is read whole, whatever `#if` says, so all units read it alike.

#ifndef FEP_MUTATE_SYNTAX_SUPPRESSIONCOMMENTS_H
#define FEP_MUTATE_SYNTAX_SUPPRESSIONCOMMENTS_H

#include "model/Operator.h"
#include "mutate/syntax/Inclusions.h"
#include "mutate/syntax/Tokens.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class Comments {
public:
  struct Rule {
    Location Where;
    /// Empty for all.
    std::vector<Operator> Operators;
    /// The bytes that it covers. For a function's, those in which the function
    /// may have a part.
    unsigned Begin = 0, End = 0;
    bool IsForFunction = false;
    /// It stands in or before a function, or in code that is not compiled.
    bool IsAttached = false;

    bool covers(Operator Op) const {
      return Operators.empty() || llvm::is_contained(Operators, Op);
    }
  };
  using Rules = llvm::SmallVector<const Rule *, 2>;

  Comments(const Tokens &Stream, const Inclusions &Files);

  /// The rules for the whole of the function with these tokens.
  Rules forFunction(TokenRange Definition);
  /// The rules for where a token was written, and for each macro call that
  /// brought it here. None reaches through an `#include`.
  Rules forToken(unsigned Index) const;

  /// Once all functions have been asked about.
  std::vector<Warning> takeWarnings();

private:
  void addRulesAt(clang::SourceLocation Loc, Rules &Found) const;

  const Tokens &Stream;
  llvm::StringMap<std::vector<Rule>> ByPath;
  /// Only for files that have any.
  llvm::DenseMap<clang::FileID, std::vector<Rule> *> ByInclusion;
  std::vector<Warning> Warnings;
};

} // namespace fep

#endif
