// Reads the `fep:` comments that switch mutation off. docs/choosing.md
// describes them.
//
// The whole of each file is read, whatever `#if` says, so all units find the
// same comments in it.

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
    /// The operators to switch off. Empty for all of them.
    std::vector<Operator> Operators;
    /// The bytes that the rule covers. A rule for a function covers any
    /// function that overlaps these bytes.
    unsigned Begin = 0, End = 0;
    bool IsForFunction = false;
    /// The comment stands in or before a function, or in code that is not
    /// compiled. A rule for a function gets a warning if this stays false.
    bool IsAttached = false;

    bool covers(Operator Op) const {
      return Operators.empty() || llvm::is_contained(Operators, Op);
    }
  };
  using Rules = llvm::SmallVector<const Rule *, 2>;

  Comments(const Tokens &Stream, const Inclusions &Files);

  /// The rules for the whole of the function with these tokens.
  Rules forFunction(TokenRange Definition);
  /// The rules that cover the place where the token was written, or any macro
  /// call that brought it here. No rule reaches through an `#include`.
  Rules forToken(unsigned Index) const;

  /// Call this only after `forFunction` has been called for every function.
  std::vector<Warning> takeWarnings();

private:
  void addRulesAt(clang::SourceLocation Loc, Rules &Found) const;

  const Tokens &Stream;
  llvm::StringMap<std::vector<Rule>> ByPath;
  /// The rules of each inclusion. A file with no rules has no entry.
  llvm::DenseMap<clang::FileID, std::vector<Rule> *> ByInclusion;
  std::vector<Warning> Warnings;
};

} // namespace fep

#endif
